"""Strokes as a cutout each, or a few for a large one, so that one can move without the rest.

Each leaves out the dots that belong to its neighbours' lines. So they can lie in any order.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.covers import uncovered
from tui_editor.core.graphics.cutout import Cutout, Plate

from .strokes import PlacedStroke
from .stroking import StrokePen, stroked

_MOST_STROKES, _MOST_PARTS, _MOST_CROSSINGS = 120, 200, 1500
_LARGEST_WHOLE = 20_000  # dots, in hairlines each way; beyond it, most of a plate would be clear
_LARGEST_CORNERS = 300_000  # they go with a sprite, and four parts would cost more at each move
_PART = 192  # hairlines each way, of a large slanting line

_Strokes = tuple[PlacedStroke, ...]


def loose_cutouts(
    strokes: Sequence[PlacedStroke], view: Rect, hairline: int
) -> list[Cutout] | None:
    """None if they are too many, too large or too entangled for that to be worth it."""
    if len(strokes) > _MOST_STROKES:
        return None
    edges = [placed.area.grown(hairline).edges for placed in strokes]
    neighbours = [
        [
            other
            for other, (x, y, far_x, far_y) in enumerate(edges)
            if x < right and left < far_x and y < bottom and top < far_y
        ]
        for left, top, right, bottom in edges
    ]
    parts = [len(_parts(placed, view, hairline)) for placed in strokes]
    if sum(parts) > _MOST_PARTS or math.sumprod(parts, map(len, neighbours)) > _MOST_CROSSINGS:
        return None
    cutouts = []
    for index, near in enumerate(neighbours):
        behind = tuple(strokes[other] for other in near if other < index)
        in_front = tuple(strokes[other] for other in near if other > index)
        cutouts += _cutouts(strokes[index], behind, in_front, view, hairline)
    return cutouts


@lru_cache(maxsize=1024)
def _cutouts(
    placed: PlacedStroke, behind: _Strokes, in_front: _Strokes, view: Rect, hairline: int
) -> list[Cutout]:
    cutouts = []
    for part in _parts(placed, view, hairline):
        own = _seen_from(part, placed)
        neighbours = (_crossing(part, others, hairline) for others in (behind, in_front))
        if cutout := _cutout(Rect(0, 0, *part.size), own, hairline, *neighbours):
            cutouts.append(Cutout(cutout.plate, part.x + cutout.x, part.y + cutout.y))
    return cutouts


@lru_cache(maxsize=1024)
def _parts(placed: PlacedStroke, view: Rect, hairline: int) -> list[Rect]:
    """Areas that hold all of it that is in view."""
    stroke, reach = placed.stroke, placed.area.grown(hairline)
    largest = _LARGEST_CORNERS if stroke.style == "corners" else _LARGEST_WHOLE
    if reach.width * reach.height <= largest * hairline**2 and max(reach.size) <= max(view.size):
        return [reach]
    if stroke.style != "path":
        hollow = _hollow(placed, hairline)
        sides = uncovered(reach, [hollow] if hollow else [])
        return [shown for side in sides if (shown := side.shared_with(view))]
    if not (shown := reach.shared_with(view)):
        return []
    step = _PART * hairline
    squares = shown.moved(-reach.x, -reach.y).squares_under((step, step))
    return [Rect(reach.x + x * step, reach.y + y * step, step, step) for x, y in squares.points()]


def _hollow(placed: PlacedStroke, hairline: int) -> Rect | None:
    """The part within a frame that has neither ink nor casing."""
    stroke = placed.stroke
    depth = stroke.width * (2 if stroke.style in ("rounded", "shelf") else 1) + hairline
    is_frame = stroke.style not in ("path", "diamond")
    return placed.area.grown(-depth) if is_frame and min(stroke.size) > 2 * depth else None


def _crossing(part: Rect, others: _Strokes, hairline: int) -> _Strokes:
    return tuple(
        _seen_from(part, other)
        for other in others
        if other.area.overlaps(part)
        and not ((hollow := _hollow(other, hairline)) and hollow.contains(part))
    )


def _seen_from(part: Rect, placed: PlacedStroke) -> PlacedStroke:
    return PlacedStroke(placed.stroke, placed.area.moved(-part.x, -part.y))


@lru_cache(maxsize=512)
def _cutout(
    part: Rect, placed: PlacedStroke, hairline: int, behind: _Strokes, in_front: _Strokes
) -> Cutout | None:
    image = stroked([placed], part, hairline)
    if behind or in_front:
        kept = Image.new("L", image.size, 255)
        pen = StrokePen(kept, part, hairline)
        for other in behind:
            pen.draw(other, 0)
        pen.draw(placed, 255)
        for other in in_front:
            pen.draw(other, 0)
        image = Image.composite(image, Image.new("RGBA", image.size), kept)
    used = image.getbbox()
    return Cutout(Plate(image.crop(used)), used[0], used[1]) if used else None
