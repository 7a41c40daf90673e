"""A character in cells: a block of its colour, with an arrow for the way that it faces."""

from tui_editor.core.base.geometry import Direction, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD, PIXELS, REVERSE, Cell, Grid, ground_colours
from tui_editor.core.graphics.picture import Character
from tui_editor.core.graphics.terminal.capabilities import Capabilities

_ARROWS: dict[Direction, str] = {"left": "◂", "right": "▸", "up": "▴", "down": "▾"}
_DARK = 0x000000


def draw_character(
    grid: Grid, character: Character, camera: Camera, capabilities: Capabilities
) -> None:
    """Only the rows that it is on are replaced."""
    dots = character.dots(camera, least=(1, 2))
    cells = dots.squares_under(camera.cell_dots)
    if not (shown := cells.shared_with(Rect(0, 0, grid.width, grid.height))):
        return
    arrow = _ARROWS[character.facing]
    lettered: Cell = (arrow, character.ink | REVERSE | BOLD, _DARK)
    if capabilities.depth == "none":  # art may be as bright as a block, so it gets a dark margin
        gap: Cell = (" ", _DARK, _DARK)
        for y in range(shown.y, shown.bottom):
            grid.put(shown.x - 1, y, [gap, *[lettered] * shown.width, gap])
        return
    has_halves = not (capabilities.draws_in_ascii or capabilities.linux_console)
    for y in range(shown.y, shown.bottom):
        has_top, has_bottom = (
            dots.y <= dot < dots.bottom or not has_halves for dot in (2 * y, 2 * y + 1)
        )
        grounds = map(ground_colours, grid.rows[y][shown.x : shown.right])
        halves = [
            (PIXELS, character.ink if has_top else top, character.ink if has_bottom else bottom)
            for top, bottom in grounds
        ]
        grid.put(shown.x, y, halves)
    grid.put(*_face(dots, character.facing), [lettered])


def _face(dots: Rect, facing: Direction) -> tuple[int, int]:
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
