"""How a character looks where it has dots enough: a block in a dark rim, with two eyes."""

from collections.abc import Iterator

from tui_editor.core.base.geometry import STEPS, Direction, Rect
from tui_editor.core.graphics.cells import dimmed

LEAST_SIDE = 8  # hairlines; with fewer there is no room for eyes
DARK, _WHITE = 0x101010, 0xFFFFFF
_SHADE = 0.72


def patches_of(
    body: Rect, facing: Direction, ink: int, hairline: int
) -> Iterator[tuple[Rect, int]]:
    """Areas and their colours, from the back. Nothing sticks out, so what it touches is plain."""
    unit = max(hairline, min(body.size) // LEAST_SIDE)
    inside = body.grown(-max(hairline, unit // 2))
    yield body, DARK
    yield inside, dimmed(ink, _SHADE)
    yield inside._replace(height=inside.height - inside.height // 5), ink
    dx, dy = STEPS[facing]
    spare_across, spare_down = inside.width - 5 * unit, inside.height - 3 * unit
    left = inside.x + spare_across * (1 + dx) // 2
    top = inside.y + spare_down * {-1: 0, 0: 1, 1: 3}[dy] // 4
    for x in (left, left + 3 * unit):
        yield Rect(x, top, 2 * unit, 3 * unit), _WHITE
        yield Rect(x + unit * (1 + dx) // 2, top + (0 if dy < 0 else unit), unit, 2 * unit), DARK
