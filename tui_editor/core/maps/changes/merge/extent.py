"""Merging resizes and shifts, by laying all three versions on the map as it is to be.

Areas are counted in the base's tiles, so a resize moves their edges and leaves the rest in place.
"""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.documents.merge.three_way import both_changed, three_way
from tui_editor.core.maps.changes.comparing.cells import moved, unlike_rows
from tui_editor.core.maps.changes.comparing.shifts import resized, shift_between, shifted, size_of
from tui_editor.core.maps.changes.comparing.version import ROOT, Version
from tui_editor.core.maps.model.tiles import Tiles, gids_in

from .sides import IrreconcilableError, MapReferee, Sides, Spot

_EDGES = ("left", "top", "right", "bottom")
_OUTWARDS = (-1, -1, 1, 1)


def on_one_extent(sides: Sides, referee: MapReferee) -> tuple[Sides, Point]:
    """The versions, and the size that they now have."""
    _require_same_grid(sides)
    areas = {version: _area_of(version, sides) for version in sides}
    if len(set(areas.values())) == 1:
        return sides, size_of(sides.ours)
    if not sides.base.document.spec.infinite:
        area = _merged_area(sides, areas, referee)
    elif both_changed(*areas.values()):
        raise IrreconcilableError("shifted everything", "shifted everything another way")
    else:
        area = three_way(*areas.values())
    size = area.width, area.height
    base, ours, theirs = (
        shifted(version, (own.x - area.x, own.y - area.y)) for version, own in areas.items()
    )
    if not base.document.spec.infinite:
        base, ours, theirs = (resized(version, size, base) for version in (base, ours, theirs))
    return Sides(base, ours.traced(base), theirs.traced(base)), size


def _require_same_grid(sides: Sides) -> None:
    old = sides.base.document
    for side, other in sides.opposed:
        new, deed = side.document, ""
        if new.spec.infinite != old.spec.infinite:
            deed = "made it infinite" if new.spec.infinite else "made it finite"
        elif new.grid != old.grid and new.grid != other.document.grid:
            deed = "made its tiles {}×{} pixels".format(*new.grid)
        elif new.is_json != old.is_json and new.is_json != other.document.is_json:
            deed = f"wrote it as {'JSON' if new.is_json else 'TMX'}"
        if deed:
            raise IrreconcilableError(*sides.in_order(side, deed, "changed it"))


def _area_of(version: Version, sides: Sides) -> Rect:
    shift = (0, 0) if version is sides.base else shift_between(sides.base, version)
    if shift is None:
        deed = "resized it to {}×{} tiles, and it isn't clear at which edges"
        raise IrreconcilableError(
            *sides.in_order(version, deed.format(*size_of(version)), "changed it")
        )
    dx, dy = shift
    return Rect(-dx, -dy, *size_of(version))


def _edges(area: Rect) -> tuple[int, int, int, int]:
    return area.x, area.y, area.right, area.bottom


def _merged_area(sides: Sides, areas: dict[Version, Rect], referee: MapReferee) -> Rect:
    painted = {side: _painted(side, areas[side], sides.base) for side, _ in sides.opposed}
    merged = []
    for index, (edge, outwards) in enumerate(zip(_EDGES, _OUTWARDS, strict=True)):
        places = {version: _edges(area)[index] for version, area in areas.items()}
        growth = {side: (places[side] - places[sides.base]) * outwards for side in painted}
        deeds = {side: _edge_deed(growth[side]) for side in painted if growth[side]}
        for side, other in sides.opposed:
            reach = painted[side]
            if not growth[side] and reach and (_edges(reach)[index] - places[other]) * outwards > 0:
                deeds[side] = "painted tiles there"
        place = three_way(*places.values())
        if len(deeds) == 2 and places[sides.ours] != places[sides.theirs]:
            said = deeds[sides.ours], deeds[sides.theirs]
            is_theirs = referee.is_for_theirs(Spot(ROOT), f"the map's {edge} edge", *said)
            referee.contested_edges += 1
            place = places[sides.theirs if is_theirs else sides.ours]
        merged.append(place)
    left, top, right, bottom = merged
    if left >= right or top >= bottom:
        raise IrreconcilableError("cut it down", "kept only another part of it")
    return Rect(left, top, right - left, bottom - top)


def _edge_deed(growth: int) -> str:
    return f"{'added' if growth > 0 else 'cut off'} {plural(abs(growth), 'tile')} there"


def _painted(side: Version, area: Rect, base: Version) -> Rect | None:
    """Around all the tiles that a side has put down."""
    corners = []
    for key, tiles in side.tiles.items():
        old, new = base.tiles.get(key, Tiles([], None)), moved(tiles, area.x, area.y)
        for left, y, before, after in unlike_rows(old, new):
            cells = enumerate(zip(gids_in(before), gids_in(after), strict=True), left)
            if columns := [x for x, (was, now) in cells if now not in (0, was)]:
                corners += [(columns[0], y), (columns[-1], y)]
    return Rect.around(corners) if corners else None
