"""A board as cells. Every type and floor has a glyph of its own as well as a colour."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.bricks.model.board import EAST, NORTH, SOUTH, WEST, Board, BrickType, Floor
from tui_editor.core.graphics.cells import BOLD, UNDERLINE, Cell, Grid, text_cells
from tui_editor.core.graphics.theme import DARK, Theme


class Style(NamedTuple):
    glyph: str
    ink: int
    papers: tuple[int, ...]  # neighbours of one type differ in shade
    texture: bool = False  # the glyph covers the whole brick


BRICK_STYLES: dict[BrickType | None, Style] = {
    "master": Style("★", 0xFFD7D7, (0xD70000, 0xAF0000)),
    "plain": Style("•", 0x5F0000, (0xD7AF5F, 0xAF875F, 0xD7AF87)),
    "magic": Style("◆", 0xFFD7FF, (0x8700AF, 0xAF5FD7)),
    "horizontal": Style("↔", 0x005F00, (0x5FD75F, 0x87D75F)),
    "vertical": Style("↕", 0x005F5F, (0x5FD7D7, 0x5FAFAF)),
    "frame": Style("▒", 0x767676, (0x4E4E4E,), texture=True),
    "water": Style("≈", 0x5FAFFF, (0x0000AF,), texture=True),
    None: Style("?", 0x000000, (0xBCBCBC,)),
}
FLOOR_STYLES: dict[Floor | None, Style] = {
    "target": Style("◎", 0x87FF87, (0x005F00,)),
    "gate": Style("≡", 0x87FFFF, (0x005F5F,)),
    "trap": Style("×", 0xFFAF5F, (0x5F0000,)),
    "hole": Style("●", 0x8A8A8A, (0x000000,)),
    None: Style("¿", 0xFFFFFF, (0x5F005F,)),
}
_GROUND = {"dark": (0x262626, 0x303030), "light": (0xE4E4E4, 0xDADADA)}
_HEAVY = str.maketrans("╭╮╰╯─│ ", "┏┓┗┛━┃░")
_DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Tile(NamedTuple):
    """All that decides how a tile looks."""

    brick: Style | None
    shade: int
    form: int
    filled_corners: tuple[bool, ...]  # in reading order: whether the brick is on that diagonal
    floor: Style | None
    selected: bool = False


@lru_cache(maxsize=8)
def draw_board(
    board: Board, zoom: int, theme: Theme = DARK, selected: frozenset[Point] = frozenset()
) -> Grid:
    """The whole board at `zoom` rows a tile. The grid is shared: copy it to draw on it."""
    rows: list[list[Cell]] = []
    for y in range(board.side):
        tiles = [tile_at(board, (x, y), (x, y) in selected) for x in range(board.side)]
        drawn = [tile_cells(tile, zoom, theme) for tile in tiles]
        rows += (list(chain.from_iterable(line)) for line in zip(*drawn, strict=True))
    return Grid(rows, 2 * zoom * board.side)


def tile_at(board: Board, at: Point, selected: bool = False) -> Tile:
    (x, y), brick, floor = at, board.id_at(at), board.floor_at(at)
    floor_style = None if floor == "none" else FLOOR_STYLES[floor]
    if not brick:
        return Tile(None, (x + y) % 2, 0, (), floor_style, selected)
    style, form = BRICK_STYLES[board.type_of(brick)], board.form_at(at) & 15
    corners = tuple(board.id_at((x + dx, y + dy)) == brick for dx, dy in _DIAGONALS) if form else ()
    return Tile(style, brick % len(style.papers), form, corners, floor_style, selected)


@lru_cache(maxsize=4096)
def tile_cells(tile: Tile, zoom: int, theme: Theme) -> list[list[Cell]]:
    style = tile.brick or tile.floor or Style("·", theme.line, _GROUND[theme.name])
    ink, paper = style.ink, style.papers[tile.shade % len(style.papers)]
    if zoom == 1:
        lines = [style.glyph + ("▕" if tile.brick and not tile.form & EAST else _fill(style))]
        ink |= UNDERLINE if tile.brick and not tile.form & SOUTH else 0
    elif tile.brick:
        lines = list(_outlined(tile, zoom, _fill(style)))
        if style is BRICK_STYLES["water"]:  # or thin water, all outline, would pass for frame
            lines = [line.replace("─", style.glyph) for line in lines]
    else:
        lines = [" " * 2 * zoom] * zoom
    if tile.selected:
        lines = [line.translate(_HEAVY) for line in lines] if zoom > 1 else [style.glyph + "░"]
        lines = [line.replace(style.glyph * style.texture or "░", "░") for line in lines]
        ink, paper = 0xFFFFFF | ink & UNDERLINE, 0x0087D7
    rows = [[(glyph, ink, paper) for glyph in line] for line in lines]
    middle = rows[(zoom - 1) // 2]
    starts_a_part = not tile.form & (NORTH | WEST)
    if not tile.brick or (starts_a_part and not style.texture):
        middle[zoom - 1] = (style.glyph, ink | BOLD * bool(tile.brick or tile.floor), paper)
    if tile.brick and tile.floor:
        middle[zoom] = (tile.floor.glyph, tile.floor.ink | BOLD, tile.floor.papers[0])
    return rows


def swatch(style: Style) -> tuple[Cell, ...]:
    """A sample of a type or floor, for the legend."""
    return text_cells(_fill(style) + style.glyph + _fill(style), style.ink, style.papers[0])


def _fill(style: Style) -> str:
    return style.glyph if style.texture else " "


def _outlined(tile: Tile, zoom: int, fill: str) -> Iterator[str]:
    """A tile's share of its brick's outline, from the form bits."""
    inside, filled = 2 * zoom - 2, tile.filled_corners or (False,) * 4

    def corner(index: int, upright: int, level: int) -> str:
        if tile.form & upright and tile.form & level:
            return fill if filled[index] else "╯╰╮╭"[index]
        return "│" if tile.form & upright else "─" if tile.form & level else "╭╮╰╯"[index]

    def edge(side: int, glyph: str) -> str:
        return fill if tile.form & side else glyph

    yield corner(0, NORTH, WEST) + edge(NORTH, "─") * inside + corner(1, NORTH, EAST)
    for _ in range(zoom - 2):
        yield edge(WEST, "│") + fill * inside + edge(EAST, "│")
    yield corner(2, SOUTH, WEST) + edge(SOUTH, "─") * inside + corner(3, SOUTH, EAST)
