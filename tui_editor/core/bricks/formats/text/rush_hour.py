"""Rush Hour: 36 characters, six rows of six, or database lines of moves, board and states.

The red car keeps to its lane, but a master may go any way. So the master gets a second part,
which runs in a closed rail below the grid and holds it to the same moves.
"""

import re
from collections.abc import Iterator

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.bricks.model.board import FRAME_ID

from .lines import TextLine, Token, empty_marks, located, tokens
from .sketch import ParsedBoard, Sketch

_SIDE = 6
_RAIL = _SIDE + 1
_MASTER = "A"
_ONE_LINE = re.compile(r"\s*(?:[0-9]+[\s,;]+)?(?P<grid>[^\s,;]{30,42})(?:[\s,;]+[0-9]+)?")


def looks_like_rush_hour(lines: list[TextLine], codes: bytes) -> bool:
    """Whether there is a board on one line, or six rows that pass for nothing else."""
    if any(_ONE_LINE.fullmatch(line.text) for line in lines[:3]):
        return True
    text = "".join(line.text for line in lines[-_SIDE:])
    if len(text) in range(34, 39) and text.lower().count("o") > 3 and not set(text) & set("#*."):
        return True
    try:
        return bool(list(read_rush_hour(lines, codes)))
    except FormatError:
        return False


def read_rush_hour(lines: list[TextLine], codes: bytes) -> Iterator[ParsedBoard]:
    title = ""
    rows: list[list[Token]] = []
    lines = [line for line in lines if line.text]
    for line in lines:
        if match := _ONE_LINE.fullmatch(line.text):
            _require_whole(rows)
            tiles = tokens(line, ".", match.start("grid"))[: len(match["grid"])]
            _require_length(tiles, _SIDE**2)
            rows = [tiles[at : at + _SIDE] for at in range(0, len(tiles), _SIDE)]
        elif line is lines[0] and _is_title(lines):
            title = line.text.strip().removeprefix("# ")
        else:
            rows.append(tokens(line, r"\S"))
            _require_length(rows[-1], _SIDE)
        if len(rows) == _SIDE:
            yield _sketch(rows, title).parsed(codes)
            rows = []
    _require_whole(rows)


def _is_title(lines: list[TextLine]) -> bool:
    return len(lines) > 1 and (len(lines) % _SIDE == 1 or bool(_ONE_LINE.fullmatch(lines[1].text)))


def _require_length(tiles: list[Token], length: int) -> None:
    if len(tiles) != length:
        first_extra_or_last = tiles[min(length, len(tiles) - 1)]
        raise first_extra_or_last.error(f"expected {length} tiles, found {len(tiles)}")


def _require_whole(rows: list[list[Token]]) -> None:
    if rows:
        raise rows[-1][0].error(f"the board ends after {len(rows)} of its {_SIDE} rows")


def _sketch(rows: list[list[Token]], title: str) -> Sketch:
    sketch = Sketch(rows, title)
    empty = empty_marks(rows, ".o", "O0_-")
    walls = "x#X" if "O" in empty else "x#"  # the whole grid was put in capitals
    for tile, token in located(rows):
        if token.text in walls:
            sketch.put(FRAME_ID, tile, token)
        elif token.text not in empty:
            if not (token.text.isascii() and token.text.isalpha()):
                raise token.unexpected("a car's letter, 'x' for a wall, or '.' or 'o' for no car")
            sketch.put(token.text, tile, token)
    for name, tiles in sketch.bricks.items():
        if name != FRAME_ID:
            bounds = Rect.around(tiles)
            if len(tiles) < 2 or sorted([bounds.width, bounds.height]) != [1, len(tiles)]:
                x, y = tiles[-1]
                raise rows[y][x].error(
                    f"car {name} must be one straight line of 2 tiles or more; "
                    "write '.' for an empty tile and 'x' for a wall"
                )
            sketch.types[name] = "horizontal" if bounds.height == 1 else "vertical"
    master = _MASTER if _MASTER in sketch.bricks else _MASTER.lower()
    if sketch.types.get(master) != "horizontal":
        token = sketch.first_tokens.get(master, rows[0][0])
        raise token.error(
            f"the board needs a car {_MASTER} that lies across, to leave by the right"
        )
    _add_rail(sketch, master)
    return sketch


def _add_rail(sketch: Sketch, master: str) -> None:
    car, token = list(sketch.bricks[master]), sketch.first_tokens[master]
    sketch.height = _RAIL + 1
    sketch.types[master] = "master"
    sketch.meant_apart.add(master)
    for x in range(_SIDE):
        sketch.put(FRAME_ID, (x, _SIDE), token)
    for behind, (x, y) in enumerate(car, 1):
        sketch.put(master, (x, _RAIL), token)
        sketch.floors[_SIDE - behind, y] = sketch.floors[_SIDE - behind, _RAIL] = "target"
