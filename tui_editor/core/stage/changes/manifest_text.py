"""Weaving three texts of stage.toml into one that says what a merge decided.

The text is cut into statements, each a header or a key with its comments, and those are merged
by their key paths. The cut is by pattern, so the result is parsed again, and whatever it gets
wrong (a table that one side wrote inline, say) is then edited with tomlkit.
"""

import codecs
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.documents.merge.ordering import merged_order
from tui_editor.core.documents.merge.three_way import both_changed, three_way
from tui_editor.core.stage.formats.toml_text import Statement, inline, statements

from .manifest_tree import ChangedKey, KeyPath, Tree, changed_keys, read_tree, spelled

_Section = dict[KeyPath, Statement]  # by their keys
_HEADER: KeyPath = ()  # the key of a section's header
_TOP: KeyPath = ()  # the section before any header
_END: KeyPath = ("", "end")  # the section of the comments that close the file
_NO_STATEMENT = Statement("", "", "")


class ManifestText(NamedTuple):
    """One version of stage.toml: what it means, and how it is written."""

    tree: Tree
    sections: dict[KeyPath, _Section]

    @classmethod
    def of(cls, data: bytes, tree: Tree) -> ManifestText:
        section: _Section = {}
        sections = {_TOP: section}
        chapter_keys = iter(tree["chapters"])
        *body, end = statements(plain_text(data))
        for statement in body:
            path = statement.path
            if not statement.is_header:
                section[path] = statement
                continue
            if path == ("chapters",):
                path = ("chapters", next(chapter_keys, ""))
            section = sections.setdefault(path, {})
            section[_HEADER] = statement
        return cls(tree, sections | {_END: {_HEADER: end}})

    @property
    def headers(self) -> list[KeyPath]:
        return [path for path in self.sections if path not in (_TOP, _END)]

    def renumbered(self, numbers: Mapping[str, str]) -> ManifestText:
        """With some objects under other numbers."""
        sections = {}
        for path, section in self.sections.items():
            match path:
                case ("objects", old, *inner_keys) if old in numbers:
                    header = section[_HEADER]
                    header = header._replace(code=header.code.replace(old, numbers[old], 1))
                    sections["objects", numbers[old], *inner_keys] = section | {_HEADER: header}
                case _:
                    sections[path] = section
        objects = {numbers.get(key, key): entry for key, entry in self.tree["objects"].items()}
        return ManifestText(self.tree | {"objects": objects}, sections)


def plain_text(data: bytes) -> str:
    """With no byte order mark, and Unix line ends."""
    return decode_text(data).replace("\r\n", "\n")


def saved_like(text: str, base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Plain text, with the line ends and the byte order mark that the versions have."""
    versions = base, ours, theirs
    if three_way(*(b"\r\n" in data for data in versions)):
        text = text.replace("\n", "\r\n")
    if three_way(*(data.startswith(codecs.BOM_UTF8) for data in versions)):
        return codecs.BOM_UTF8 + text.encode()
    return text.encode()


def renumbered(data: bytes, numbers: Mapping[int, int]) -> str:
    """The plain text of a stage.toml, with some objects under other numbers."""
    keys = {str(old): str(new) for old, new in numbers.items()}
    moved = ManifestText.of(data, read_tree(data)).renumbered(keys)
    return woven([moved, moved, moved], moved.tree, fallback=data)


def woven(versions: Sequence[ManifestText], tree: Tree, fallback: bytes) -> str:
    """The plain text of `tree`, with the comments and order of the base, ours and theirs."""
    order = [_TOP, *merged_order(version.headers for version in versions), _END]
    text = "".join(
        statement.text for path in order for statement in _woven_section(versions, path, tree)
    )
    try:
        written = parse_toml(text.encode())
    except FormatError:
        text, written = plain_text(fallback), parse_toml(fallback)
    wanted = tree | {"chapters": list(tree["chapters"].values())}
    if corrections := _corrections(written, wanted):
        text = _corrected(text, corrections)
        if _corrections(parse_toml(text.encode()), wanted):
            raise FormatError("can't write the merged text in this layout")
    return text


def _corrections(written: Tree, wanted: Tree) -> list[ChangedKey]:
    """An empty directory or list of chapters needn't be written."""
    changes = changed_keys(written, wanted)
    return [change for change in changes if len(change.path) > 1 or change.before or change.after]


def _value(tree: Any, path: KeyPath) -> Any:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _woven_section(
    versions: Sequence[ManifestText], path: KeyPath, tree: Tree
) -> Iterator[Statement]:
    if path != _END and _value(tree, path) is None:
        return
    base, ours, theirs = sections = [version.sections.get(path, {}) for version in versions]
    if base == ours == theirs:
        yield from ours.values()
        return
    _, our_version, their_version = versions
    for key in sorted(merged_order(sections), key=lambda key: key != _HEADER):
        wanted = _value(tree, path + key)
        if path + key == ("chapters",):  # written inline
            wanted = list(wanted.values())
        if key != _HEADER and wanted is None:
            continue
        right_codes = []  # of the sides that have the wanted value
        for section, version in ((ours, our_version), (theirs, their_version)):
            if key not in section:
                continue
            if key == _HEADER or spelled(_value(version.tree, path + key)) == spelled(wanted):
                right_codes.append(section[key].code)
        old, mine, other = base.get(key, _NO_STATEMENT), ours.get(key), theirs.get(key)
        if mine and other:
            if right_codes:
                code = three_way(old.code, right_codes[0], right_codes[-1])
            else:
                code = mine.code_for(wanted)
            above = _comment(old.above, mine.above, other.above)
            yield Statement(above, code, _comment(old.beside, mine.beside, other.beside))
        elif only := mine or other:
            yield only if right_codes else only._replace(code=only.code_for(wanted))


def _comment(base: str, ours: str, theirs: str) -> str:
    """Comments never conflict: where both sides wrote one, both are kept."""
    if not both_changed(base, ours, theirs):
        return three_way(base, ours, theirs)
    old, mine, other = (text.splitlines(keepends=True) for text in (base, ours, theirs))
    known, dropped = {*old, *mine}, set(old) - set(other)
    kept = [line for line in mine if line not in dropped]
    added = [line for line in other if line not in known]
    return "".join(kept + added)


def _corrected(text: str, corrections: Iterable[ChangedKey]) -> str:
    import tomlkit  # slow to import, and most merges need no correction
    from tomlkit.exceptions import TOMLKitError
    from tomlkit.items import AoT, InlineTable, Table

    try:
        document: Any = tomlkit.parse(text)
        for correction in corrections:
            table, key = _value(document, correction.path[:-1]), correction.path[-1]
            value = correction.after
            if value is None:
                del table[key]
            elif isinstance(table, InlineTable) or not isinstance(tomlkit.item(value), Table | AoT):
                table[key] = tomlkit.value(inline(value))
            else:
                table[key] = value
        return tomlkit.dumps(document)
    except (TOMLKitError, ValueError) as error:
        raise FormatError(f"can't write the merged text: {error}") from None
