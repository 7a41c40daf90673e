"""What changed in stage.toml, in a designer's words."""

from tui_editor.core.stage.formats.folder import MANIFEST

from .manifest_tree import ChangedKey, Tree, changed_keys, place_name, quoted_value, read_tree


def manifest_differences(old_data: bytes, new_data: bytes) -> list[str]:
    old = read_tree(old_data)
    new = read_tree(new_data, old)
    lines = [_worded(change, old, new) for change in changed_keys(old, new)]
    if _shared_chapters(old, new) != _shared_chapters(new, old):
        lines.append("reordered the chapters")
    if not lines and old_data != new_data:
        lines.append("changed comments or layout")
    return [f"{MANIFEST}: {line}" for line in lines]


def _shared_chapters(tree: Tree, other: Tree) -> list[str]:
    """In the order of the first tree."""
    return [key for key in tree["chapters"] if key in other["chapters"]]


def _worded(change: ChangedKey, old: Tree, new: Tree) -> str:
    place = place_name(change.path, old, new)
    if change.after is None:
        return f"removed {place}"
    match change.path:
        case ("objects", _):
            return f"added {place} with art {change.after['art']}"
        case ("chapters", _):
            return f"added {place} with screens {change.after['screens']}"
    if change.before is None:
        return f"set {place} to {quoted_value(change.after)}"
    return f"changed {place} from {quoted_value(change.before)} to {quoted_value(change.after)}"
