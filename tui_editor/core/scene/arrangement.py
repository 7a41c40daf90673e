"""The arithmetic of snapping, aligning, distributing, stacking and resizing."""

from collections.abc import Collection, Mapping
from typing import Literal

from tui_editor.core.base.geometry import Point, Rect, Side

from .plane import ThingRef

Alignment = Literal["left", "right", "top", "bottom", "centre", "middle"]
Way = Literal["across", "down"]

Areas = Mapping[ThingRef, Rect]
Shifts = dict[ThingRef, Point]


def snapping_shifts(areas: Areas, grid: Point) -> Shifts:
    across, down = grid
    return {
        ref: (_to_nearest_line(area.x, across), _to_nearest_line(area.y, down))
        for ref, area in areas.items()
    }


def nearest_grid_point(point: Point, grid: Point) -> Point:
    (x, y), (across, down) = point, grid
    return x + _to_nearest_line(x, across), y + _to_nearest_line(y, down)


def _to_nearest_line(position: int, spacing: int) -> int:
    return (position + spacing // 2) // spacing * spacing - position


def alignment_shifts(areas: Areas, alignment: Alignment) -> Shifts:
    goal = _line_of(Rect.union(areas.values()), alignment)
    way: Way = "across" if alignment in ("left", "right", "centre") else "down"
    return {ref: _along(way, goal - _line_of(area, alignment)) for ref, area in areas.items()}


def _line_of(area: Rect, alignment: Alignment) -> int:
    match alignment:
        case "left":
            return area.x
        case "centre":
            return area.x + area.width // 2
        case "right":
            return area.right
        case "top":
            return area.y
        case "middle":
            return area.y + area.height // 2
        case "bottom":
            return area.bottom


def distribution_shifts(areas: Areas, way: Way) -> Shifts:
    """Leave equal gaps between things; the first and the last stay."""
    if way == "across":
        spans = sorted((area.x, area.width, ref) for ref, area in areas.items())
    else:
        spans = sorted((area.y, area.height, ref) for ref, area in areas.items())
    first_start, _, _ = spans[0]
    last_start, last_length, _ = spans[-1]
    slack = last_start + last_length - first_start - sum(length for _, length, _ in spans)
    shifts = {}
    packed_start = first_start  # where each would start if there were no gaps
    for index, (start, length, ref) in enumerate(spans):
        gaps = round(slack * index / (len(spans) - 1))
        shifts[ref] = _along(way, packed_start + gaps - start)
        packed_start += length
    return shifts


def _along(way: Way, distance: int) -> Point:
    return (distance, 0) if way == "across" else (0, distance)


def stacking_order(total: int, rows: Collection[int], places: int) -> list[int]:
    """All of a layer's rows, once these have gone past so many others, towards the front."""
    moving = set(rows)
    ranks = []
    others_behind = 0
    for row in range(total):
        if row in moving:
            ranks.append(others_behind + places - 0.5)  # between two of the others
        else:
            ranks.append(others_behind)
            others_behind += 1
    return sorted(range(total), key=ranks.__getitem__)


def with_edge_moved(area: Rect, side: Side, pixels: int) -> Rect:
    """Move one edge right or down; a negative number is left or up."""
    match side:
        case "left":
            return Rect(area.x + pixels, area.y, area.width - pixels, area.height)
        case "right":
            return Rect(area.x, area.y, area.width + pixels, area.height)
        case "top":
            return Rect(area.x, area.y + pixels, area.width, area.height - pixels)
        case "bottom":
            return Rect(area.x, area.y, area.width, area.height + pixels)
