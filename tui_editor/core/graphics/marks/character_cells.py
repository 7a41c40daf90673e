"""A character in cells. Where it is too small for eyes, an arrow shows the way that it faces."""

from collections.abc import Iterable

from tui_editor.core.base.geometry import Direction, Point, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import (
    BOLD,
    PIXELS,
    REVERSE,
    Cell,
    Grid,
    channels,
    dimmed,
    ground_colours,
    mean_colour,
)
from tui_editor.core.graphics.picture import Character
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .character_look import DARK, LEAST_SIDE, patches_of

_ARROWS: dict[Direction, str] = {"left": "◂", "right": "▸", "up": "▴", "down": "▾"}
_LIKE = 96  # colours whose channels all differ by less would run together
_MARGIN_SHADE = 0.35


def draw_character(
    grid: Grid, character: Character, camera: Camera, capabilities: Capabilities
) -> None:
    """Only the rows that it is on are replaced."""
    dots = character.dots(camera, least=(1, 2))
    cells = dots.squares_under(camera.cell_dots)
    if not (shown := cells.shared_with(Rect(0, 0, grid.width, grid.height))):
        return
    arrow: Cell = (_ARROWS[character.facing], character.ink | REVERSE | BOLD, DARK)
    if capabilities.depth == "none":  # art may be as bright as a block, so it gets a dark margin
        gap: Cell = (" ", DARK, DARK)
        for y in range(shown.y, shown.bottom):
            grid.put(shown.x - 1, y, [gap, *[arrow] * shown.width, gap])
        return
    has_halves = not (capabilities.draws_in_ascii or capabilities.linux_console)
    if has_halves and min(dots.size) >= LEAST_SIDE:
        _paint(grid, shown, patches_of(dots, character.facing, character.ink, hairline=1))
        return
    _paint(grid, shown, [(dots if has_halves else cells.scaled((1, 2)), character.ink)])
    grid.put(*_face(dots, character.facing), [arrow])
    _darken_like_neighbours(grid, shown, character.ink)


def _paint(grid: Grid, cells: Rect, patches: Iterable[tuple[Rect, int]]) -> None:
    """Some of the grid's cells as two dots each, with these areas of dots over them."""
    area = cells.scaled((1, 2))
    lines: list[list[int]] = []
    for row in grid.rows[cells.y : cells.bottom]:
        lines += map(list, zip(*map(ground_colours, row[cells.x : cells.right]), strict=True))
    for patch, colour in patches:
        if part := patch.shared_with(area):
            x, y, width, height = part.moved(-area.x, -area.y)
            for line in lines[y : y + height]:
                line[x : x + width] = [colour] * width
    for y, (tops, bottoms) in enumerate(zip(lines[::2], lines[1::2], strict=True), cells.y):
        grid.put(cells.x, y, [(PIXELS, *pair) for pair in zip(tops, bottoms, strict=True)])


def _darken_like_neighbours(grid: Grid, cells: Rect, ink: int) -> None:
    """It has no room for a rim of its own."""
    columns = [x for x in (cells.x - 1, cells.right) if 0 <= x < grid.width]
    for y in range(cells.y, cells.bottom):
        for x in columns:
            colour = mean_colour(grid.rows[y][x])
            pairs = zip(channels(colour), channels(ink), strict=True)
            if all(abs(one - other) < _LIKE for one, other in pairs):
                dark = dimmed(colour, _MARGIN_SHADE)
                grid.put(x, y, [(" ", dark, dark)])


def _face(dots: Rect, facing: Direction) -> Point:
    """A cell that it fills, or nearly, on the side that it faces."""
    top = (dots.y + 1) // 2
    bottom = max(top, dots.bottom // 2 - 1)
    middle, eye_level = dots.x + dots.width // 2, top + (bottom - top) // 3
    return {
        "left": (dots.x, eye_level),
        "right": (dots.right - 1, eye_level),
        "up": (middle, top),
        "down": (middle, bottom),
    }[facing]
