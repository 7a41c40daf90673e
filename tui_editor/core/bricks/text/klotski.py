"""GNOME Klotski's grids, alone or collected in a .kts file, and plain letter grids."""

import re
from collections.abc import Iterator

from ...base.errors import EditorError, FormatError
from ...base.geometry import Point, Rect, connected
from ..model import FRAME_ID, Board, Floor
from .grid import (
    Line,
    Sketch,
    Word,
    checked_title,
    enough_rows,
    located,
    picture_rows,
    quoted,
    require_equal,
    trimmed,
    words,
)

_FLOORS: dict[str, Floor] = {"-": "gate", ".": "target"}
_KTS_NAME = re.compile(r"\s*<(.*)>")


def looks_like_kts(lines: list[Line]) -> bool:
    return any(_KTS_NAME.fullmatch(line.text) for line in lines) and any(
        line.text.lstrip().startswith("@") for line in lines
    )


def looks_like_gnome(lines: list[Line]) -> bool:
    """Whether there is a master, and a sign that `.` doesn't stand for an empty tile."""
    _, lines = _titled(lines)
    rows, indent = [line.text for line in lines], min(line.indent for line in lines)
    text = "".join(row[indent:] for row in rows)
    spaced_out = all(set(row[indent + 1 :: 2]) <= {" "} for row in rows)
    return "*" in text and not spaced_out and (" " in text or "-" in text or "." not in text)


def read_gnome(lines: list[Line], codes: bytes) -> Board:
    title, lines = _titled(lines)
    return _gnome_sketch([words(line, ".") for line in enough_rows(lines)], title).board(codes)


def read_kts(lines: list[Line], codes: bytes) -> Iterator[Board]:
    for title, rows in _kts_entries(lines):
        require_equal(rows)
        sketch = _gnome_sketch(rows, title)
        for letter in [name for name in sketch.bricks if name != FRAME_ID]:
            _part(sketch, str(letter))
        yield sketch.board(codes)


def read_letters(lines: list[Line], master: str | None, target: str | None, codes: bytes) -> Board:
    if not master or not target:
        raise EditorError(
            "a letter grid doesn't say what must go where; give --master LETTER and --target X,Y"
        )
    title, lines = _titled(lines)
    rows = picture_rows(lines)
    sketch = Sketch(rows, title)
    for tile, word in located(rows):
        if word.text not in ("#", ".", "*") and not word.text.isalnum():
            raise word.unexpected("a letter, a digit, '.' or '#'")
        if word.text != ".":
            sketch.put(FRAME_ID if word.text == "#" else word.text, tile, word)
    masters = master.replace(",", " ").split()
    for name in masters:
        if name not in sketch.bricks:
            raise EditorError(f"the grid has no brick {quoted(name)} to be the master")
        sketch.types[name] = "master"
    tiles = [tile for name in masters for tile in sketch.bricks[name]]
    sketch.floors = dict.fromkeys(_target_tiles(sketch, target, tiles), "target")
    return sketch.board(codes)


def _titled(lines: list[Line]) -> tuple[str, list[Line]]:
    """Part a grid from a first line that is plainly no row of it."""
    if len(lines) < 3:
        return "", lines
    first, rest = lines[0], lines[1:]
    if named := _KTS_NAME.fullmatch(first.text):
        return checked_title(first, named[1]), trimmed(rest)
    wordy = re.search(r"[^\W\d_]", first.text) and not re.search(r"\*|#\S|\S#", first.text)
    width = max(len(line.text) for line in rest)
    apart = not rest[0].text or set(rest[0].text.strip()) == {"#"}
    prose = len(first.text) > width + 1 and len(set(first.text)) > 4
    if wordy and (apart or prose):
        return checked_title(first, first.text.strip().removeprefix("# ")), trimmed(rest)
    return "", lines


def _gnome_sketch(rows: list[list[Word]], title: str) -> Sketch:
    sketch = Sketch(rows, title)
    sketch.types["*"] = "master"
    for tile, word in located(rows):
        if not word.text.isprintable():
            raise word.unexpected("a space or a visible character")
        if word.text in _FLOORS:
            sketch.floors[tile] = _FLOORS[word.text]
        elif word.text != " ":
            sketch.put(FRAME_ID if word.text == "#" else word.text, tile, word)
    return sketch


def _kts_entries(lines: list[Line]) -> Iterator[tuple[str, list[list[Word]]]]:
    """Each board's title and rows. Other lines are remarks, unless they lie between rows."""
    names = [index for index, line in enumerate(lines) if _KTS_NAME.fullmatch(line.text)]
    if not names:
        raise FormatError("there is no <Name> line, which starts each board of a .kts file")
    for line in filter(_is_kts_row, lines[: names[0]]):
        raise line.error(line.indent, "expected a <Name> line before the first row")
    for start, end in zip(names, [*names[1:], len(lines)], strict=True):
        name = lines[start]
        marked = [index for index in range(start + 1, end) if _is_kts_row(lines[index])]
        if not marked:
            raise name.error(name.indent, "no rows such as @#ab#@ follow this name")
        filled = [line for line in lines[marked[0] : marked[-1] + 1] if line.text]
        rows = [_kts_row(line) for line in enough_rows(filled)]
        yield checked_title(name, name.text.strip()[1:-1].strip()), rows


def _is_kts_row(line: Line) -> bool:
    return line.text.lstrip().startswith("@") or line.text.endswith("@")


def _kts_row(line: Line) -> list[Word]:
    row = words(line, ".", line.indent)
    if row[0].text != "@":
        raise row[0].unexpected("'@' to start the row")
    if len(row) < 3 or row[-1].text != "@":
        raise line.error(len(line.text), "expected tiles, then '@' to end the row")
    return row[1:-1]


def _part(sketch: Sketch, letter: str) -> None:
    """Make a brick of each connected part of a letter."""
    tiles = sketch.bricks.pop(letter)
    left = set(tiles)
    for tile in tiles:
        if tile in left:
            part = connected(tile, left)
            left -= part
            sketch.bricks[tile] = sorted(part)
            sketch.types[tile] = sketch.types.get(letter, "plain")
            sketch.first_words[tile] = sketch.first_words[letter]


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
