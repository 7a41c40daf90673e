"""stage.toml as a tree of keys, and what changed in it."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tui_editor.core.base.schema import parse_toml
from tui_editor.core.base.text import shortened
from tui_editor.core.stage.formats.folder import MANIFEST

Tree = dict[str, Any]  # as parsed, except that the chapters are a table too
KeyPath = tuple[str, ...]


def read_tree(data: bytes, base: Tree | None = None) -> Tree:
    """A valid stage.toml. Chapters are keyed by name; a renamed one keeps its key in `base`."""
    tree = parse_toml(data)
    chapters, seen = {}, Counter[str]()
    for chapter in tree.get("chapters", ()):
        seen[chapter["name"]] += 1
        chapters[f"{seen[chapter['name']]} {chapter['name']}"] = chapter
    before = base["chapters"] if base else {}
    holders = {str(chapter["screens"]): key for key, chapter in before.items()}
    tree["chapters"] = keyed = {}
    for key, chapter in chapters.items():
        # A renamed chapter keeps its screens, and comes before any new one that took its name.
        old = holders.get(str(chapter["screens"]))
        is_renamed = (
            old
            and old not in keyed
            and str(chapters.get(old, {}).get("screens")) != str(chapter["screens"])
        )
        if key not in before and is_renamed:
            key = str(old)
        keyed[f"new {key}" if key in keyed else key] = chapter
    tree.setdefault("objects", {})
    return tree


def spelled(value: object) -> str:
    """A value as text, which also tells apart what `==` doesn't: 1, 1.0 and true."""
    return _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=str)


def quoted_value(value: object) -> str:
    return shortened(spelled(value), 60)


def place_name(path: KeyPath, *trees: Tree) -> str:
    """`columns`, `object 3 (cloud)`, `chapter Quayside, music`."""
    if len(path) < 2:
        return path[0]
    entry = next(tree[path[0]][path[1]] for tree in trees if path[1] in tree[path[0]])
    name = shortened(entry["name"])
    owner = f"object {path[1]} ({name})" if path[0] == "objects" else f"chapter {name}"
    return ", ".join(filter(None, (owner, ".".join(path[2:]))))


def manifest_differences(old_data: bytes, new_data: bytes) -> list[str]:
    old = read_tree(old_data)
    new = read_tree(new_data, old)
    lines = [_worded(path, a, b, old, new) for path, a, b in changed_keys(old, new)]
    orders = [
        [key for key in a["chapters"] if key in b["chapters"]] for a, b in ((old, new), (new, old))
    ]
    if orders[0] != orders[1]:
        lines.append("reordered the chapters")
    if not lines and old_data != new_data:
        lines.append("changed comments or layout")
    return [f"{MANIFEST}: {line}" for line in lines]


def changed_keys(old: Tree, new: Tree, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any, Any]]:
    """Each key that differs, with its two values; None where it is missing."""
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            if repr(before) != repr(after):
                yield from changed_keys(before, after, (*path, key))
        elif spelled(before) != spelled(after):
            yield (*path, key), before, after


def _worded(path: KeyPath, before: Any, after: Any, old: Tree, new: Tree) -> str:
    place = place_name(path, old, new)
    if after is None:
        return f"removed {place}"
    if len(path) == 2:
        detail = f"art {after['art']}" if path[0] == "objects" else f"screens {after['screens']}"
        return f"added {place} with {detail}"
    if before is None:
        return f"set {place} to {quoted_value(after)}"
    return f"changed {place} from {quoted_value(before)} to {quoted_value(after)}"
