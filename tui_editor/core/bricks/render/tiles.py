"""A board as cells. Every type and floor has a glyph of its own as well as a colour."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.bricks.model.board import EAST, NORTH, SOUTH, WEST, Board, BrickType, Floor
from tui_editor.core.graphics.cells import BOLD, UNDERLINE, Cell, Grid, Row, text_cells
from tui_editor.core.graphics.theme import DARK, Theme


class TileStyle(NamedTuple):
    glyph: str
    ink: int
    papers: tuple[int, ...]  # neighbours of one type differ in shade
    texture: bool = False  # the glyph covers the whole brick


BRICK_STYLES: dict[BrickType | None, TileStyle] = {
    "master": TileStyle("★", 0xFFD7D7, (0xD70000, 0xAF0000)),
    "plain": TileStyle("•", 0x5F0000, (0xD7AF5F, 0xAF875F, 0xD7AF87)),
    "magic": TileStyle("◆", 0xFFD7FF, (0x8700AF, 0xAF5FD7)),
    "horizontal": TileStyle("↔", 0x005F00, (0x5FD75F, 0x87D75F)),
    "vertical": TileStyle("↕", 0x005F5F, (0x5FD7D7, 0x5FAFAF)),
    "frame": TileStyle("▒", 0x767676, (0x4E4E4E,), texture=True),
    "water": TileStyle("≈", 0x5FAFFF, (0x0000AF,), texture=True),
    None: TileStyle("?", 0x000000, (0xBCBCBC,)),
}
FLOOR_STYLES: dict[Floor | None, TileStyle] = {
    "target": TileStyle("◎", 0x87FF87, (0x005F00,)),
    "gate": TileStyle("≡", 0x87FFFF, (0x005F5F,)),
    "trap": TileStyle("×", 0xFFAF5F, (0x5F0000,)),
    "hole": TileStyle("●", 0x8A8A8A, (0x000000,)),
    None: TileStyle("¿", 0xFFFFFF, (0x5F005F,)),
}
_GROUND = {"dark": (0x262626, 0x303030), "light": (0xE4E4E4, 0xDADADA)}
_HEAVY = str.maketrans("╭╮╰╯─│ ", "┏┓┗┛━┃░")
_SELECTED_INK, _SELECTED_PAPER = 0xFFFFFF, 0x0087D7
_SIDES = NORTH | EAST | SOUTH | WEST
_DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class TileFace(NamedTuple):
    """All that decides how a tile looks."""

    brick: TileStyle | None
    shade: int
    form: int
    filled_corners: tuple[bool, ...]  # in reading order: whether the brick is on that diagonal
    floor: TileStyle | None
    selected: bool = False


def draw_board(
    board: Board, zoom: int, theme: Theme = DARK, selected: frozenset[Point] = frozenset()
) -> Grid:
    """The whole board at `zoom` rows a tile."""
    rows: list[Row] = []
    for y in range(board.side):
        faces = [face_at(board, (x, y), (x, y) in selected) for x in range(board.side)]
        drawn = [tile_cells(face, zoom, theme) for face in faces]
        rows += (Row(chain.from_iterable(line)) for line in zip(*drawn, strict=True))
    return Grid(rows, 2 * zoom * board.side)


def face_at(board: Board, tile: Point, selected: bool = False) -> TileFace:
    x, y = tile
    brick, floor = board.id_at(tile), board.floor_at(tile)
    floor_style = None if floor == "none" else FLOOR_STYLES[floor]
    if not brick:
        return TileFace(None, (x + y) % 2, 0, (), floor_style, selected)
    style, form = BRICK_STYLES[board.type_of(brick)], board.form_at(tile) & _SIDES
    corners = tuple(board.id_at((x + dx, y + dy)) == brick for dx, dy in _DIAGONALS) if form else ()
    return TileFace(style, brick % len(style.papers), form, corners, floor_style, selected)


@lru_cache(maxsize=4096)
def tile_cells(face: TileFace, zoom: int, theme: Theme) -> list[list[Cell]]:
    style = face.brick or face.floor or TileStyle("·", theme.line, _GROUND[theme.name])
    ink, paper = style.ink, style.papers[face.shade % len(style.papers)]
    lines = _lines(face, style, zoom)
    if face.selected:
        lines = _as_selected(lines, style, zoom)
        ink, paper = _SELECTED_INK, _SELECTED_PAPER
    if zoom == 1 and face.brick and not face.form & SOUTH:  # no room for an outline
        ink |= UNDERLINE
    rows = [[(glyph, ink, paper) for glyph in line] for line in lines]
    middle = rows[(zoom - 1) // 2]
    starts_a_part = not face.form & (NORTH | WEST)
    if not face.brick or (starts_a_part and not style.texture):
        middle[zoom - 1] = (style.glyph, ink | BOLD if face.brick or face.floor else ink, paper)
    if face.brick and face.floor:
        middle[zoom] = (face.floor.glyph, face.floor.ink | BOLD, face.floor.papers[0])
    return rows


def _lines(face: TileFace, style: TileStyle, zoom: int) -> list[str]:
    if zoom == 1:
        ends_here = face.brick and not face.form & EAST
        return [style.glyph + ("▕" if ends_here else _fill(style))]
    if not face.brick:
        return [" " * 2 * zoom] * zoom
    lines = list(_outlined(face, zoom, _fill(style)))
    if style is BRICK_STYLES["water"]:  # or thin water, all outline, would pass for frame
        return [line.replace("─", style.glyph) for line in lines]
    return lines


def _as_selected(lines: list[str], style: TileStyle, zoom: int) -> list[str]:
    """A heavy outline and a shade inside, which show without colour too."""
    lines = [style.glyph + "░"] if zoom == 1 else [line.translate(_HEAVY) for line in lines]
    if style.texture:
        return [line.replace(style.glyph, "░") for line in lines]
    return lines


def swatch(style: TileStyle) -> tuple[Cell, ...]:
    """A sample of a type or floor, for the legend."""
    return text_cells(_fill(style) + style.glyph + _fill(style), style.ink, style.papers[0])


def _fill(style: TileStyle) -> str:
    return style.glyph if style.texture else " "


def _outlined(face: TileFace, zoom: int, fill: str) -> Iterator[str]:
    """A tile's share of its brick's outline, from the form bits."""
    inside = 2 * zoom - 2

    def corner(index: int, upright: int, level: int) -> str:
        if face.form & upright and face.form & level:
            return fill if face.filled_corners[index] else "╯╰╮╭"[index]
        if face.form & upright:
            return "│"
        return "─" if face.form & level else "╭╮╰╯"[index]

    def edge(side: int, glyph: str) -> str:
        return fill if face.form & side else glyph

    yield corner(0, NORTH, WEST) + edge(NORTH, "─") * inside + corner(1, NORTH, EAST)
    for _ in range(zoom - 2):
        yield edge(WEST, "│") + fill * inside + edge(EAST, "│")
    yield corner(2, SOUTH, WEST) + edge(SOUTH, "─") * inside + corner(3, SOUTH, EAST)
