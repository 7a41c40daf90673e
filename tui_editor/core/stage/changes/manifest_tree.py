"""stage.toml as a tree of keys, which a diff and a merge compare."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from tui_editor.core.base.schema import parse_toml
from tui_editor.core.base.text import shortened

Tree = dict[str, Any]  # as parsed, except that the chapters are a table too
KeyPath = tuple[str, ...]


class ChangedKey(NamedTuple):
    path: KeyPath
    before: Any  # None where the key is missing
    after: Any


def read_tree(data: bytes, base: Tree | None = None) -> Tree:
    """A valid stage.toml. Chapters are keyed by name; a renamed one keeps its key in `base`."""
    tree = parse_toml(data)
    chapters = _keyed_by_name(tree.get("chapters", []))
    tree["chapters"] = _with_old_keys(chapters, base["chapters"]) if base else chapters
    tree.setdefault("objects", {})
    return tree


def _keyed_by_name(chapters: list[Tree]) -> Tree:
    """Chapters may share a name, so each key starts with a count."""
    keyed = {}
    seen: Counter[str] = Counter()
    for chapter in chapters:
        name = chapter["name"]
        seen[name] += 1
        keyed[f"{seen[name]} {name}"] = chapter
    return keyed


def _with_old_keys(chapters: Tree, old_chapters: Tree) -> Tree:
    """A renamed chapter keeps its screens, and comes before any new one that took its name."""
    old_keys = {str(chapter["screens"]): key for key, chapter in old_chapters.items()}
    keyed: Tree = {}
    for key, chapter in chapters.items():
        screens = str(chapter["screens"])
        old_key = old_keys.get(screens)
        if key not in old_chapters and old_key is not None and old_key not in keyed:
            namesake = chapters.get(old_key)
            if namesake is None or str(namesake["screens"]) != screens:
                key = old_key
        keyed[f"new {key}" if key in keyed else key] = chapter
    return keyed


def changed_keys(old: Tree, new: Tree, path: KeyPath = ()) -> Iterator[ChangedKey]:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            if repr(before) != repr(after):
                yield from changed_keys(before, after, (*path, key))
        elif spelled(before) != spelled(after):
            yield ChangedKey((*path, key), before, after)


def spelled(value: object) -> str:
    """A value as text, which also tells apart what `==` doesn't: 1, 1.0 and true."""
    return _speller()(value)


@cache
def _speller() -> Callable[[object], str]:
    import json  # an edit to stage.toml compares no values, and this takes 2 ms to import

    return json.JSONEncoder(ensure_ascii=False, sort_keys=True, default=str).encode


def quoted_value(value: object) -> str:
    return shortened(spelled(value), 60)


def place_name(path: KeyPath, *trees: Tree) -> str:
    """`walker.jump`, `object 3 (cloud)`, `chapter Quayside, music`."""
    if len(path) == 1 or path[0] not in ("objects", "chapters"):
        return ".".join(path)
    table, key, *inner_keys = path
    entry = next(tree[table][key] for tree in trees if key in tree[table])
    name = shortened(entry["name"])
    owner = f"object {key} ({name})" if table == "objects" else f"chapter {name}"
    inner = ".".join(inner_keys)
    return f"{owner}, {inner}" if inner else owner
