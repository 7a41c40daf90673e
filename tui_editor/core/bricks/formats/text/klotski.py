"""GNOME Klotski's grids, alone or collected in a .kts file, and plain letter grids."""

import re
from collections.abc import Hashable, Iterator

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.bricks.model.board import FRAME_ID, Floor

from .lines import (
    TextLine,
    Token,
    TooLargeError,
    empty_marks,
    enough_rows,
    located,
    picture_rows,
    quoted,
    require_equal,
    tokens,
    trimmed,
)
from .sketch import ParsedBoard, Remark, Sketch, connected_parts

_FLOORS: dict[str, Floor] = {"-": "gate", ".": "target"}
_MASTER = "*"
_KTS_NAME = re.compile(r"\s*<(.*)>")
_KTS_ROW = re.compile(r"\s*@(.+)@")
_FULL = Remark("boards with no empty tile", "every letter and digit is a brick; write '.' for none")


def looks_like_kts(lines: list[TextLine]) -> bool:
    return any(_KTS_NAME.fullmatch(line.text) for line in lines) and any(
        line.text.lstrip().startswith("@") for line in lines
    )


def looks_like_gnome(lines: list[TextLine]) -> bool:
    """Whether there is a master, and a sign that `.` doesn't stand for an empty tile."""
    _, lines = _titled(lines)
    rows, indent = [line.text for line in lines], min(line.indent for line in lines)
    text = "".join(row[indent:] for row in rows)
    spaced_out = all(set(row[indent + 1 :: 2]) <= {" "} for row in rows)
    return "*" in text and not spaced_out and (" " in text or "-" in text or "." not in text)


def read_gnome(lines: list[TextLine], codes: bytes) -> ParsedBoard:
    title, lines = _titled(lines)
    return _gnome_sketch([tokens(line, ".") for line in enough_rows(lines)], title).parsed(codes)


def read_kts(lines: list[TextLine], codes: bytes) -> Iterator[ParsedBoard]:
    for title, row_lines in _kts_entries(lines):
        try:
            rows = [_kts_row(line) for line in enough_rows(row_lines)]
            require_equal(rows)
            sketch = _gnome_sketch(rows, title)
            for letter in [name for name in sketch.bricks if name != FRAME_ID]:
                _split_letter(sketch, letter)
            yield sketch.parsed(codes)
        except TooLargeError as error:
            yield ParsedBoard(title, error.with_traceback(None))


def read_letters(
    lines: list[TextLine], master: str | None, target: str | None, codes: bytes
) -> ParsedBoard:
    if not master or not target:
        raise EditorError(
            "a letter grid doesn't say what must go where; give --master LETTER and --target X,Y"
        )
    title, lines = _titled(lines)
    rows = picture_rows(lines)
    sketch = Sketch(rows, title)
    empty = empty_marks(rows, ".", "@_-· ")
    for tile, token in located(rows):
        if token.text in empty:
            continue
        if token.text not in ("#", "*") and not token.text.isalnum():
            raise token.unexpected(
                "a brick's letter or digit, '.' for an empty tile or '#' for a wall"
            )
        sketch.put(FRAME_ID if token.text == "#" else token.text, tile, token)
    masters = master.replace(",", " ").split()
    for name in masters:
        if name not in sketch.bricks:
            raise EditorError(f"the grid has no brick {quoted(name)} to be the master")
        sketch.types[name] = "master"
    tiles = [tile for name in masters for tile in sketch.bricks[name]]
    sketch.floors = dict.fromkeys(_target_tiles(sketch, target, tiles), "target")
    parsed = sketch.parsed(codes)
    if any(token.text in empty for row in rows for token in row):
        return parsed
    return parsed._replace(remarks=(*parsed.remarks, _FULL))


def _titled(lines: list[TextLine]) -> tuple[str, list[TextLine]]:
    """Part a grid from a first line that is plainly no row of it."""
    if len(lines) < 3:
        return "", lines
    first, rest = lines[0], lines[1:]
    if named := _KTS_NAME.fullmatch(first.text):
        return named[1], trimmed(rest)
    wordy = re.search(r"[^\W\d_]", first.text) and not re.search(r"\*|#\S|\S#", first.text)
    width = max(len(line.text) for line in rest)
    apart = not rest[0].text or set(rest[0].text.strip()) == {"#"}
    prose = len(first.text) > width + 1 and len(set(first.text)) > 4
    in_other_script = not any(map(str.isascii, first.text.strip())) and all(
        line.text.isascii() for line in rest
    )
    if wordy and (apart or prose or in_other_script):
        return first.text.strip().removeprefix("# "), trimmed(rest)
    return "", lines


def _gnome_sketch(rows: list[list[Token]], title: str) -> Sketch:
    sketch = Sketch(rows, title)
    sketch.types[_MASTER] = "master"
    for tile, token in located(rows):
        if not token.text.isprintable():
            raise token.unexpected("a space or a visible character")
        if token.text in _FLOORS:
            sketch.floors[tile] = _FLOORS[token.text]
        elif token.text != " ":
            sketch.put(FRAME_ID if token.text == "#" else token.text, tile, token)
    return sketch


def _kts_entries(lines: list[TextLine]) -> Iterator[tuple[str, list[TextLine]]]:
    """Each board's title and rows. Other lines are remarks, unless they lie between rows."""
    names = [index for index, line in enumerate(lines) if _KTS_NAME.fullmatch(line.text)]
    if not names:
        raise FormatError("there is no <Name> line, which starts each board of a .kts file")
    for line in lines[: names[0]]:
        if _KTS_ROW.fullmatch(line.text):
            raise line.error(line.indent, "expected a <Name> line before the first row")
    for start, end in zip(names, [*names[1:], len(lines)], strict=True):
        name, body = lines[start], [line for line in lines[start + 1 : end] if line.text]
        width = next((len(found[1]) for line in body if (found := _KTS_ROW.match(line.text))), 0)
        marked = [index for index, line in enumerate(body) if _is_meant_as_row(line, width)]
        if not marked:
            raise name.error(name.indent, "no rows such as @#ab#@ follow this name")
        yield name.text.strip()[1:-1].strip(), body[marked[0] : marked[-1] + 1]


def _is_meant_as_row(line: TextLine, width: int) -> bool:
    """A row that has lost one of its marks is a typo, and no remark."""
    text = line.text.lstrip()
    return text.startswith("@") or (text.endswith("@") and width - 1 <= len(text) - 1 <= width + 1)


def _kts_row(line: TextLine) -> list[Token]:
    """The tiles between the marks. A remark may follow them."""
    if found := _KTS_ROW.match(line.text):
        return tokens(line._replace(text=line.text[: found.end(1)]), ".", found.start(1))
    if line.text[line.indent] != "@":
        raise Token(line, line.indent, line.text[line.indent]).unexpected("'@' to start the row")
    raise line.error(len(line.text), "expected tiles, then '@' to end the row")


def _split_letter(sketch: Sketch, letter: Hashable) -> None:
    """Make a brick of each connected part of a letter. The master is one, whatever its parts."""
    tiles = sketch.bricks.pop(letter)
    parts = [tiles] if letter == _MASTER else connected_parts(tiles)
    for part in parts:
        sketch.types[part[0]] = sketch.types.get(letter, "plain")
        sketch.bricks[part[0]] = part
        sketch.first_tokens[part[0]] = sketch.first_tokens[letter]


def _target_tiles(sketch: Sketch, target: str, master: list[Point]) -> list[Point]:
    """One X,Y is where the master's top left corner must go; several are the tiles themselves."""
    pairs = re.findall(r"([0-9]{1,3})\s*,\s*([0-9]{1,3})", target)
    if not pairs or not master or len(re.findall(r"[^\s,;()]+", target)) != 2 * len(pairs):
        raise EditorError(f"expected the target as X,Y from 0,0 at top left, not {quoted(target)}")
    tiles = [(int(x), int(y)) for x, y in pairs]
    if len(tiles) == 1:
        (left, top), bounds = tiles[0], Rect.around(master)
        tiles = [(x - bounds.x + left, y - bounds.y + top) for x, y in master]
    for x, y in tiles:
        if x >= sketch.width or y >= sketch.height:
            size = f"{sketch.width}×{sketch.height}"
            raise EditorError(f"the target's tile {x},{y} is outside the {size} grid")
    return tiles
