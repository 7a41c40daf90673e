"""Weaving three texts of stage.toml into one that says what the merge decided.

The text is cut into statements, each a header or a key with its comments, and those are merged
by their key paths. The cut is by pattern, so the result is parsed again, and whatever it gets
wrong (a table that one side wrote inline, say) is then edited with tomlkit.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.documents.merge.three_way import both_changed, three_way
from tui_editor.core.stage.changes.manifest_diff import KeyPath, Tree, changed_keys, spelled
from tui_editor.core.stage.formats.toml_text import Statement, inline, statements

from .ordering import merged_order

_Section = dict[KeyPath, Statement]  # its header comes first, under the empty path
_END = ("", "end")  # the section of the comments that close the file


class Version(NamedTuple):
    tree: Tree
    sections: dict[KeyPath, _Section]

    @classmethod
    def of(cls, data: bytes, tree: Tree) -> "Version":
        sections: dict[KeyPath, _Section] = {(): {}}
        section, chapters = sections[()], iter(tree["chapters"])
        *body, end = statements(decode_text(data).replace("\r\n", "\n"))
        for statement in body:
            path = statement.path
            if statement.is_header:
                if path == ("chapters",):
                    path = (*path, next(chapters, ""))
                section, path = sections.setdefault(path, {}), ()
            section[path] = statement
        return cls(tree, sections | {_END: {(): end}})

    def renumbered(self, numbers: Mapping[str, str]) -> "Version":
        """With some objects under other numbers."""
        sections = {}
        for path, section in self.sections.items():
            if path[:1] == ("objects",) and path[1:] and (number := numbers.get(path[1])):
                header = section[()]._replace(code=section[()].code.replace(path[1], number, 1))
                path, section = ("objects", number, *path[2:]), section | {(): header}
            sections[path] = section
        objects = {numbers.get(key, key): entry for key, entry in self.tree["objects"].items()}
        return Version(self.tree | {"objects": objects}, sections)


def woven(versions: Sequence[Version], tree: Tree, fallback: bytes) -> str:
    """The text of `tree`, with the comments and order of the base, ours and theirs."""
    order = merged_order(list(version.sections)[1:-1] for version in versions)
    text = "".join(line for path in ((), *order, _END) for line in _section(versions, path, tree))
    try:
        draft = parse_toml(text.encode())
    except FormatError:
        text, draft = decode_text(fallback).replace("\r\n", "\n"), parse_toml(fallback)
    wanted = tree | {"chapters": list(tree["chapters"].values())}
    if corrections := _differing(draft, wanted):
        text = _corrected(text, corrections)
        if _differing(parse_toml(text.encode()), wanted):
            raise FormatError("can't write the merged text in this layout")
    return text


def _differing(draft: Tree, wanted: Tree) -> list[tuple[KeyPath, Any, Any]]:
    """An empty directory or list of chapters needn't be written."""
    changes = changed_keys(draft, wanted)
    return [(path, old, new) for path, old, new in changes if path[1:] or old or new]


def _value(tree: Any, path: KeyPath) -> Any:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _section(versions: Sequence[Version], path: KeyPath, tree: Tree) -> Iterable[str]:
    if path != _END and _value(tree, path) is None:
        return
    base, ours, theirs = sections = [version.sections.get(path, {}) for version in versions]
    if base == ours == theirs:
        yield from (statement.text for statement in ours.values())
        return
    for key in sorted(merged_order(sections), key=bool):
        old, mine, other = found = [section.get(key) for section in sections]
        wanted = _value(tree, path + key)
        if path + key == ("chapters",):  # written inline
            wanted = list(wanted.values())
        if key and wanted is None:
            continue
        # Of the sides that have the right value, the one that changed the line.
        right = [
            statement.code
            for statement, version in zip(found[1:], versions[1:], strict=True)
            if statement
            and (not key or spelled(_value(version.tree, path + key)) == spelled(wanted))
        ]
        if mine and other:
            above = _comment(old.above if old else "", mine.above, other.above)
            beside = _comment(old.beside if old else "", mine.beside, other.beside)
            code = (
                three_way(old.code if old else "", right[0], right[-1])
                if right
                else mine.code_for(wanted)
            )
            yield Statement(above, code, beside).text
        elif statement := mine or other:
            yield statement._replace(code=right[0] if right else statement.code_for(wanted)).text


def _comment(base: str, ours: str, theirs: str) -> str:
    """Comments never conflict: where both sides wrote one, both are kept."""
    if not both_changed(base, ours, theirs):
        return three_way(base, ours, theirs)
    old, mine, other = (text.splitlines(keepends=True) for text in (base, ours, theirs))
    known, dropped = {*old, *mine}, set(old) - set(other)
    return "".join(
        [line for line in mine if line not in dropped]
        + [line for line in other if line not in known]
    )


def _corrected(text: str, corrections: Iterable[tuple[KeyPath, Any, Any]]) -> str:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError
    from tomlkit.items import AoT, InlineTable, Table

    try:
        document: Any = tomlkit.parse(text)
        for path, _, value in corrections:
            table = _value(document, path[:-1])
            if value is None:
                del table[path[-1]]
            elif isinstance(table, InlineTable) or not isinstance(tomlkit.item(value), Table | AoT):
                table[path[-1]] = tomlkit.value(inline(value))
            else:
                table[path[-1]] = value
        return tomlkit.dumps(document)
    except (TOMLKitError, ValueError) as error:
        raise FormatError(f"can't write the merged text: {error}") from None
