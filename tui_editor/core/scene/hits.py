"""Which things an area touches."""

from typing import Any, NamedTuple

from tui_editor.core.base.geometry import Rect

from .plane import Edges, Plane, ThingRef


class Hits(NamedTuple):
    things: list[ThingRef]  # the likeliest to be meant first
    veils: list[ThingRef]


def hits_in(plane: Plane[Any], area: Rect) -> Hits:
    """Those on the layers that aren't hidden, from the front."""
    hits = Hits([], [])
    for layer in plane.front_to_back():
        if plane.layers[layer].is_hidden:
            continue
        rows = _rows_touching(plane, layer, area)
        veil_rows = plane.veils_among(layer, rows)
        hits.things.extend([ThingRef(layer, row) for row in rows if row not in veil_rows])
        veils = [ThingRef(layer, row) for row in rows if row in veil_rows]
        hits.veils.extend(veil for veil in veils if plane.draws_in(veil, area))
    return Hits(plane.likeliest(hits.things, area), hits.veils)


def _rows_touching(plane: Plane[Any], layer: int, area: Rect) -> list[int]:
    """From the front; or, where none is in front, from the smallest, so that each can be hit."""
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    edges = plane.edges(layer)
    rows = [
        row
        for row, (its_left, its_top, its_right, its_bottom) in enumerate(edges)
        if its_left < right and left < its_right and its_top < bottom and top < its_bottom
    ]
    rows.reverse()
    if not plane.layers[layer].can_restack:
        rows.sort(key=lambda row: _pixels_within(edges[row]))
    return rows


def _pixels_within(edges: Edges) -> int:
    left, top, right, bottom = edges
    return (right - left) * (bottom - top)
