"""Painting a layer with a stamp, and replacing its tiles. Both work on rows, not on cells."""

from array import array
from collections.abc import Iterator, Mapping

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.maps.model.tiles import GID_BYTES, Run, Tiles, gids_in
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, GID_RANGE, NUMBER_BITS

from .regions import Region, region_of
from .stamps import ERASER, Stamp, with_flags_added

_ALL_FLIPS = GID_RANGE[::FLIP_DIAGONAL]


def stamped(tiles: Tiles, stamp: Stamp, corner: Point) -> Tiles:
    return filled(tiles, region_of(Rect(*corner, *stamp.size)), stamp, corner)


def erased(tiles: Tiles, area: Rect) -> Tiles:
    return tiles.with_runs((x, y, bytes(len(run))) for x, y, run in tiles.runs(area))


def filled(tiles: Tiles, region: Region, stamp: Stamp, corner: Point) -> Tiles:
    """With the stamp repeated over the region, as laid from a corner."""
    return tiles.with_runs(_repeated(tiles, region, stamp, corner))


def _repeated(tiles: Tiles, region: Region, stamp: Stamp, corner: Point) -> Iterator[Run]:
    (width, height), (left, top) = stamp.size, corner
    has_holes = [stamp != ERASER and 0 in gids_in(row) for row in stamp.rows]
    for x, y, length in region:
        row, skipped = (y - top) % height, (x - left) % width
        run = stamp.rows[row] * ((skipped + length) // width + 1)
        run = run[GID_BYTES * skipped : GID_BYTES * (skipped + length)]
        if has_holes[row]:
            pairs = zip(gids_in(run), gids_in(tiles.row(x, y, length)), strict=True)
            run = array("I", [new or old for new, old in pairs]).tobytes()
        yield x, y, run


def replacements(old: int, new: int) -> dict[int, int]:
    """A tile that is named without flags is replaced however it is flipped, and stays flipped."""
    if not old or old > NUMBER_BITS:
        return {old: new}
    return {old | flags: with_flags_added(new, flags) if new else 0 for flags in _ALL_FLIPS}


def replaced(
    tiles: Tiles, area: Rect, changes: Mapping[int, int], progress: Progress
) -> tuple[Tiles, int]:
    """Also counts the cells."""
    runs, count = [], 0
    for x, y, run in _runs_that_may_change(tiles, area, changes):
        progress.check()
        gids = gids_in(run).tolist()
        if found := changes.keys() & gids:
            count += sum(map(gids.count, found))
            runs.append((x, y, array("I", map(changes.get, gids, gids, strict=True)).tobytes()))
    return tiles.with_runs(runs), count


def _runs_that_may_change(tiles: Tiles, area: Rect, changes: Mapping[int, int]) -> Iterator[Run]:
    """An infinite layer has empty cells between its chunks too."""
    if 0 in changes:
        return ((x, y, tiles.row(x, y, width)) for x, y, width in region_of(area))
    return tiles.runs(area)
