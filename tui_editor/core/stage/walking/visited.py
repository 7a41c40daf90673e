"""The positions that a search has found, and the pixels that the walker covers at them."""

from collections.abc import Iterable

from tui_editor.core.base.geometry import Point, Rect

from .bit_rows import smeared, span
from .strips import BitStrip


class Visited:
    """Wherever the walker can be at the end of a tick."""

    def __init__(self, strips: Iterable[BitStrip], walker_size: Point) -> None:
        self._strips = [(strip.window, strip.visited) for strip in strips]
        self._walker_size = walker_size

    def has_any(self, positions: Rect) -> bool:
        for window, visited in self._strips:
            if part := positions.shared_with(window):
                left, top, right, bottom = part.moved(-window.x, -window.y).edges
                if any(map(span(left, right).__and__, visited[top:bottom])):
                    return True
        return False

    def positions(self, area: Rect) -> list[int]:
        """As rows of bits, counted from the area's corner."""
        rows = [0] * area.height
        for window, visited in self._strips:
            if part := area.shared_with(window):
                skipped, kept, indent = part.x - window.x, span(0, part.width), part.x - area.x
                for y in range(part.y, part.bottom):
                    rows[y - area.y] |= (visited[y - window.y] >> skipped & kept) << indent
        return rows

    def pixels(self, area: Rect) -> list[int]:
        """As rows of bits, counted from the area's corner."""
        across, down = (side - 1 for side in self._walker_size)
        positions = Rect(area.x - across, area.y - down, area.width + across, area.height + down)
        rows = smeared(self.positions(positions), self._walker_size)
        kept = span(0, area.width)
        return [bits >> across & kept for bits in rows[down : down + area.height]]
