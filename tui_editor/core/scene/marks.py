"""How editing shows on a scene: the focus, the selection, the lasso and a floating paste."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui_editor.core.base.geometry import Rect, Side
from tui_editor.core.graphics.cells import BOLD
from tui_editor.core.graphics.colour import Depth
from tui_editor.core.graphics.picture import LineStyle, Outline

MARKED_AT_MOST = 400  # more outlines than this would hide the picture
_SELECTION_INK = 0x5FD7FF | BOLD
_FOCUS_INK = 0xFFD75F | BOLD
_EDGE_INK = 0xFF5F5F | BOLD


class MarkedThing(NamedTuple):
    area: Rect
    has_art: bool
    is_selected: bool  # else it only has the focus


def thing_outlines(
    things: Iterable[MarkedThing], edge: Side | None, depth: Depth
) -> Iterator[Outline]:
    """A bare area is outlined, with the edge being moved. Art gets corners, which leave it seen."""
    for thing in things:
        areas, ink = (thing.area,), _ink(thing.is_selected)
        if thing.has_art:
            yield Outline(areas, _around_art(thing, depth), ink, outside=True)
            continue
        yield Outline(areas, "heavy", ink)
        if edge:
            yield Outline(areas, "double", _EDGE_INK, side=edge)


def band_outline(area: Rect, has_selection: bool) -> Outline:
    """The rectangle being dragged out, as a lasso or as a new thing."""
    return Outline((area,), "double", _ink(has_selection))


def floating_outline(area: Rect, has_selection: bool) -> Outline:
    """Around all the things of a floating paste."""
    return Outline((area,), "double", _ink(has_selection), outside=True)


def border_outline(area: Rect, ink: int) -> Outline:
    """Around the whole scene, where colour doesn't show its edge."""
    return Outline((area,), "dashed", ink, outside=True)


def _around_art(thing: MarkedThing, depth: Depth) -> LineStyle:
    if depth != "none":
        return "corners"
    # Corners are lost among shades, and there is no ink to tell the focus by.
    return "heavy" if thing.is_selected else "rounded"


def _ink(is_selection: bool) -> int:
    return _SELECTION_INK if is_selection else _FOCUS_INK
