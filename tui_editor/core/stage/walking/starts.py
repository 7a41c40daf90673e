"""Putting the walker down on a screen, clear of its walls."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.stage.document import require_screen

from .bit_rows import nearest_bit, rows_covered
from .rules import Body
from .terrain import StageTerrain


def body_at(terrain: StageTerrain, number: int, pixel: Point) -> Body:
    """With its middle on a pixel of a screen, or as near as it fits. Raises EditorError."""
    if terrain.is_damaged(require_screen(number)):
        raise EditorError(f"{terrain.stage.damage(number)}; nothing can walk on a damaged screen")
    if terrain.stage.holds_nothing(number):
        raise EditorError(f"screen {number} holds nothing to walk on; draw a box there first")
    (width, height), positions = terrain.walker.size, terrain.positions_on(number)
    x, y = clamp(pixel[0], 0, positions.width - 1), clamp(pixel[1], 0, positions.height - 1)
    free = _nearest_free(terrain, positions, (x, y))
    if free is None:
        raise EditorError(
            f"screen {number} has no room for a walker of {width}×{height}; "
            "its size is under [walker] in stage.toml"
        )
    return Body(positions.x + free[0], positions.y + free[1])


def _nearest_free(terrain: StageTerrain, positions: Rect, wanted: Point) -> Point | None:
    """Counted from the corner of the positions. Of two that are as near, the higher."""
    walls, _, voids = terrain.within(positions)
    blocked, (x, y) = walls + voids, wanted
    if not any(rect.holds((positions.x + x, positions.y + y)) for rect in blocked):
        return wanted
    rows = rows_covered(blocked, positions, inverted=True)
    nearest = {bits: nearest_bit(bits, x) for bits in set(rows) if bits}
    places = ((nearest[bits], row) for row, bits in enumerate(rows) if bits)
    return min(places, key=lambda place: (place[0] - x) ** 2 + (place[1] - y) ** 2, default=None)
