"""The three-way merge of stage.toml, by key."""

from collections.abc import Collection, Sequence
from typing import Any

from tui_editor.core.base.text import shortened
from tui_editor.core.documents.merge.ordering import merged_order
from tui_editor.core.documents.merge.three_way import (
    Conflict,
    Merged,
    Referee,
    both_changed,
)
from tui_editor.core.stage.changes.manifest_text import ManifestText, saved_like, woven
from tui_editor.core.stage.changes.manifest_tree import (
    KeyPath,
    Tree,
    changed_keys,
    place_name,
    quoted_value,
    read_tree,
    spelled,
)
from tui_editor.core.stage.changes.type_numbers import new_number
from tui_editor.core.stage.formats.manifest_file import decode_manifest

from .chapters import merged_screens, settle_chapters
from .sides import OURS, THEIRS


def merge_manifest(
    base: bytes | None, ours: bytes, theirs: bytes, take_theirs: Collection[int]
) -> Merged:
    for version in (base, ours, theirs):
        if version is not None:
            decode_manifest(version)  # the merge takes each to be valid
    referee = Referee(take_theirs)
    versions = _with_numbers_apart(_versions(base or b"", ours, theirs), referee)
    trees = [version.tree for version in versions]
    tree = _merged_table(trees, (), trees, referee)
    order = merged_order(each["chapters"] for each in trees)
    tree["chapters"] = {key: tree["chapters"][key] for key in order if key in tree["chapters"]}
    settle_chapters(tree["chapters"], trees, referee)
    data = saved_like(woven(versions, tree, ours), base or ours, ours, theirs)
    decode_manifest(data)
    return referee.merged(data)


def _versions(base: bytes, ours: bytes, theirs: bytes) -> list[ManifestText]:
    old = ManifestText.of(base, read_tree(base))
    return [old, *(ManifestText.of(data, read_tree(data, old.tree)) for data in (ours, theirs))]


def _with_numbers_apart(versions: Sequence[ManifestText], referee: Referee) -> list[ManifestText]:
    """Where the sides gave one number to different objects, the loser takes a new number.

    That is a conflict, not a quiet fix, since the loser's level files still use the old one.
    """
    base, ours, theirs = versions
    old, mine, other = (version.tree["objects"] for version in versions)
    taken = set(map(int, old | mine | other))
    our_numbers, their_numbers = {}, {}
    for key in mine:
        if key in old or key not in other or _identity(mine[key]) == _identity(other[key]):
            continue
        our_spare, their_spare = _spare_number(mine[key], taken), _spare_number(other[key], taken)
        taken |= {our_spare, their_spare}
        if referee.pick(_shared_number_conflict(key, mine[key], other[key]), OURS, THEIRS) == OURS:
            their_numbers[key] = str(their_spare)
        else:
            our_numbers[key] = str(our_spare)
    return [base, ours.renumbered(our_numbers), theirs.renumbered(their_numbers)]


def _spare_number(entry: Tree, taken: set[int]) -> int:
    return new_number(entry["name"], entry["art"].encode(), taken)


def _shared_number_conflict(key: str, ours: Tree, theirs: Tree) -> Conflict:
    our_name, their_name = shortened(ours["name"]), shortened(theirs["name"])
    if our_name == their_name:
        our_name += f" ({shortened(ours['art'])})"
        their_name += f" ({shortened(theirs['art'])})"
    return Conflict(
        f"object {key} (to keep both, undo the merge and use 'object-renumber' on one side)",
        f"added {our_name}, which every placed {their_name} then becomes",
        f"added {their_name}, which every placed {our_name} then becomes",
    )


def _identity(entry: Tree) -> tuple[str, str]:
    return entry["name"], entry["art"]


def _are_two_types(path: KeyPath, values: Sequence[Any]) -> bool:
    """Whether one side's entry may be a new type, under the number of one that it removed."""
    old, ours, theirs = values
    is_object = path[:-1] == ("objects",)
    if not is_object or not old or _identity(ours) == _identity(theirs):
        return False
    return any(old["name"] != new["name"] and old["art"] != new["art"] for new in (ours, theirs))


def _merged_table(
    tables: Sequence[Tree], path: KeyPath, trees: Sequence[Tree], referee: Referee
) -> Tree:
    merged = {}
    _, ours, theirs = tables
    for key in ours | theirs:
        values = [table.get(key) for table in tables]
        value = _merged_value(values, (*path, key), trees, referee)
        if value is not None:
            merged[key] = value
    return merged


def _merged_value(
    values: Sequence[Any], path: KeyPath, trees: Sequence[Tree], referee: Referee
) -> Any:
    base, ours, theirs = values
    old, mine, other = map(spelled, values)
    if not both_changed(old, mine, other):
        return theirs if mine == old else ours
    if isinstance(ours, dict) and isinstance(theirs, dict) and not _are_two_types(path, values):
        tables = [base if isinstance(base, dict) else {}, ours, theirs]
        return _merged_table(tables, path, trees, referee)
    match path:
        case ("chapters", _, "screens"):
            return merged_screens(base, ours, theirs)
        case ("objects", _, "properties") | ("walker",):  # such a table goes with its last key
            return _merged_table([value or {} for value in values], path, trees, referee) or None
    conflict = Conflict(place_name(path, *trees), _edit(base, ours), _edit(base, theirs))
    return referee.pick(conflict, ours, theirs)


def _edit(old: Any, new: Any) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        keys = ", ".join(".".join(change.path) for change in changed_keys(old, new))
        return f"changed its {shortened(keys, 60)}"
    return "removed it" if new is None else f"set it to {quoted_value(new)}"
