"""The three-way merge of stage.toml, by key."""

import codecs
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from tui_editor.core.base.text import shortened
from tui_editor.core.documents.merge.three_way import (
    Conflict,
    Merged,
    Referee,
    both_changed,
    three_way,
)
from tui_editor.core.stage.changes.manifest_diff import (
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
from .manifest_text import Version, woven
from .ordering import merged_order


def merge_manifest(
    base: bytes | None, ours: bytes, theirs: bytes, take_theirs: Collection[int]
) -> Merged:
    for data in (ours, theirs) if base is None else (base, ours, theirs):
        decode_manifest(data)
    referee = Referee(take_theirs)
    versions = _versions(base, ours, theirs)
    versions[1:] = _with_numbers_apart(versions, referee)
    trees = [version.tree for version in versions]
    tree = _merged_table(trees, (), trees, referee)
    order = merged_order(each["chapters"] for each in trees)
    tree["chapters"] = {key: tree["chapters"][key] for key in order if key in tree["chapters"]}
    settle_chapters(tree["chapters"], trees, referee)
    data = _saved_like(woven(versions, tree, ours), base or ours, ours, theirs)
    decode_manifest(data)
    return referee.merged(data)


def renumbered(data: bytes, numbers: Mapping[int, int]) -> bytes:
    """A stage.toml with some objects under other numbers."""
    keys = {str(old): str(new) for old, new in numbers.items()}
    moved = Version.of(data, read_tree(data)).renumbered(keys)
    return _saved_like(woven([moved] * 3, moved.tree, data), data, data, data)


def _versions(base: bytes | None, ours: bytes, theirs: bytes) -> list[Version]:
    old = Version.of(base or b"", read_tree(base or b""))
    return [old, *(Version.of(data, read_tree(data, old.tree)) for data in (ours, theirs))]


def _with_numbers_apart(versions: Sequence[Version], referee: Referee) -> tuple[Version, Version]:
    """Where the sides gave one number to different objects, the loser takes a new number.

    That is a conflict, not a quiet fix, since the loser's level files still use the old one.
    """
    _, ours, theirs = versions
    old, mine, other = (version.tree["objects"] for version in versions)
    taken = set(map(int, old | mine | other))
    numbers: tuple[dict[str, str], dict[str, str]] = {}, {}
    for key in mine:
        if key in old or key not in other or _identity(mine[key]) == _identity(other[key]):
            continue
        entries = mine[key], other[key]
        spares = [new_number(entry["name"], entry["art"].encode(), taken) for entry in entries]
        taken.update(spares)
        names = [shortened(entry["name"]) for entry in entries]
        if names[0] == names[1]:
            names = [f"{names[0]} ({shortened(entry['art'])})" for entry in entries]
        here, there = (
            f"added {winner}, which every placed {loser} then becomes"
            for winner, loser in (names, names[::-1])
        )
        place = f"object {key} (to keep both, undo the merge and use 'object-renumber' on one side)"
        loser = referee.pick(Conflict(place, here, there), 1, 0)
        numbers[loser][key] = str(spares[loser])
    return ours.renumbered(numbers[0]), theirs.renumbered(numbers[1])


def _identity(entry: Tree) -> tuple[str, str]:
    return entry["name"], entry["art"]


def _are_two_types(path: KeyPath, values: Sequence[Any]) -> bool:
    """Whether one side's entry may be a new type, under the number of one that it removed."""
    old, *sides = values
    if path[:-1] != ("objects",) or not old or _identity(sides[0]) == _identity(sides[1]):
        return False
    return any(old["name"] != new["name"] and old["art"] != new["art"] for new in sides)


def _merged_table(
    tables: Sequence[Tree], path: KeyPath, trees: Sequence[Tree], referee: Referee
) -> Tree:
    merged = {}
    for key in tables[1] | tables[2]:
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
    if path[:1] + path[2:] == ("chapters", "screens"):
        return merged_screens(base, ours, theirs)
    if path[2:] == ("properties",):  # the editor removes this table with its last key
        return _merged_table([value or {} for value in values], path, trees, referee) or None
    conflict = Conflict(place_name(path, *trees), _edit(base, ours), _edit(base, theirs))
    return referee.pick(conflict, ours, theirs)


def _edit(old: Any, new: Any) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        keys = ", ".join(".".join(path) for path, _, _ in changed_keys(old, new))
        return f"changed its {shortened(keys, 60)}"
    return "removed it" if new is None else f"set it to {quoted_value(new)}"


def _saved_like(text: str, *versions: bytes) -> bytes:
    """With the line endings and byte order mark that the versions have."""
    is_crlf = three_way(*(b"\r\n" in data for data in versions))
    is_marked = three_way(*(data.startswith(codecs.BOM_UTF8) for data in versions))
    return codecs.BOM_UTF8 * is_marked + text.replace("\n", "\r\n" if is_crlf else "\n").encode()
