"""Erasing, copying, moving and turning the selected cells. Some of these turn the brush too."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Edited, Job, Reply
from tui_editor.core.maps.changes.objects.tile_matching import matching_gid
from tui_editor.core.maps.changes.tiles import painting
from tui_editor.core.maps.changes.tiles.stamps import ERASER, Stamp, Turning
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.view import Lifted
from tui_editor.core.maps.editor.tiles.words import brush_name
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.model.tiles import Tiles

from . import target
from .painting import paint, paint_area

commands = Commands("Tiles", TILES_KEY_MODE)


class TileClip(NamedTuple):
    stamp: Stamp
    assets: Assets  # of the map that it came from

    def stamp_for(self, context: MapContext) -> Stamp:
        """Another map may count the same tiles from other gids."""
        if self.assets.has_same_gids(context.assets):
            return self.stamp
        source, goal = self.assets.gids, context.assets.gids
        return self.stamp.renumbered(lambda gid: matching_gid(gid, source, goal))


def _chosen_stamp(context: MapContext, tiles: Tiles) -> tuple[Stamp, Rect]:
    area = target.chosen_area(context)
    target.require_few_enough(area.width * area.height)
    stamp = Stamp.taken_from(tiles, area)
    if stamp.is_blank:
        raise EditorError(f"there are no tiles here {target.on_layer(context)}")
    return stamp, area


def _copy_chosen(context: MapContext, tiles: Tiles) -> tuple[Stamp, Rect]:
    """They become the brush too. With the cursor at their corner, a paste lands in place."""
    stamp, area = _chosen_stamp(context, tiles)
    context.clipboard = TileClip(stamp, context.assets)
    context.tile_view = context.tile_view.deselected().with_brush(stamp, context.clipboard)
    context.cell = (area.x, area.y)
    return stamp, area


@commands.add("turn", {"r": "right"})
def turn(context: MapContext, way: Literal["right", "left"]) -> Reply:
    """Turn the selected cells by a quarter, or else the brush."""
    return _turn(context, way, "Turned")


def _turn(context: MapContext, way: Turning, verb: str) -> Reply:
    turnings = [way] * (context.count % 4)
    target.start_painting(context)
    if context.selected_cells:
        return _rearrange(context, verb, turnings, (0, 0))
    brush = target.brush_in_hand(context)
    if not isinstance(brush, Stamp):
        raise EditorError("a terrain's tiles are chosen for it, so it can't be flipped or turned")

    def take(context: MapContext, turned: Stamp) -> Reply:
        context.tile_view = context.tile_view._replace(brush=turned)
        return f"{verb} the brush, which is {brush_name(turned)}"

    if math.prod(brush.size) <= target.CELLS_AT_ONCE:
        return take(context, _turned(brush, turnings, Progress()))
    return Job("Turning", partial(_turned, brush, turnings), take)


def _turned(stamp: Stamp, turnings: Sequence[Turning], progress: Progress) -> Stamp:
    for way in turnings:
        progress.check()
        stamp = stamp.turned(way)
    return stamp


def _rearrange(context: MapContext, verb: str, turnings: Sequence[Turning], shift: Point) -> Reply:
    """Lift the chosen tiles, and put them down turned and shifted."""
    tiles, lifted = target.editable_tiles(context), context.tile_view.lifted
    if lifted and lifted.layer is tiles and lifted.area == target.chosen_area(context):
        stamp, source, uncovered = lifted.stamp, lifted.area, lifted.beneath
    else:
        (stamp, source), uncovered = _chosen_stamp(context, tiles), None
    (x, y), (dx, dy), (width, height) = context.cell, shift, stamp.size
    if sum(way in ("right", "left") for way in turnings) % 2:
        width, height = height, width
    area = Rect(source.x + dx, source.y + dy, width, height)
    target.require_on_layer(context, context.view.layer, area)
    selection = area if context.selected_cells else None

    def change(progress: Progress) -> tuple[Tiles, Lifted]:
        beneath = uncovered or painting.erased(tiles, source)
        turned = _turned(stamp, turnings, progress)
        covered = painting.stamped(beneath, turned, (area.x, area.y))
        return covered, Lifted(turned, area, beneath, covered)

    def follow(context: MapContext, lifted: Lifted) -> Reply:
        context.tile_view = context.tile_view.deselected()._replace(
            selection=selection, lifted=lifted, is_layer_chosen=True
        )
        context.cell = (x + dx, y + dy)
        return f"{verb} {brush_name(lifted.stamp)} {target.on_layer(context)}"

    return target.edit_tiles_then(context, width * height, change, follow)


# What the scene's commands do among tiles


def delete(context: MapContext) -> Reply:
    return paint_area(context, target.chosen_area(context), ERASER)


def copy(context: MapContext) -> Reply:
    stamp, _ = _copy_chosen(context, target.start_painting(context))
    return f"Copied {brush_name(stamp)} as the brush"


def duplicate(context: MapContext, x: int | None = None, y: int | None = None) -> Reply:
    """The tiles become the brush, to be put down with `paint`, or straight away at a cell."""
    stamp, area = _chosen_stamp(context, target.start_painting(context))
    context.tile_view = context.tile_view.deselected().with_brush(stamp)
    context.cell = (area.x, area.y)
    return f"The brush is {brush_name(stamp)}" if x is None else paint(context, x, y)


def cut(context: MapContext) -> Reply:
    tiles = target.editable_tiles(context)
    stamp, area = _copy_chosen(context, tiles)
    again = f"rectangle {area.width} {area.height} --erase"
    reply = Edited(f"Cut {brush_name(stamp)} as the brush", repeat=again)
    cells = area.width * area.height
    return target.edit_tiles(context, cells, lambda _: (painting.erased(tiles, area), reply))


def paste(context: MapContext, x: int | None = None, y: int | None = None) -> Reply:
    """A brush that came from the clipboard is pasted as it is now, though it has been turned."""
    clip = context.clipboard
    if not isinstance(clip, TileClip):
        raise EditorError("the clipboard holds no tiles; copy some first")
    if context.tile_view.clip is not clip:
        context.tile_view = context.tile_view.with_brush(clip.stamp_for(context), clip)
    context.tile_view = context.tile_view.deselected()
    return paint(context, x, y)


def move(context: MapContext, direction: Direction) -> Reply:
    dx, dy = STEPS[direction]
    shift = (dx * context.count, dy * context.count)
    return _rearrange(context, "Moved", (), shift)


def flip(context: MapContext, *, vertical: bool = False) -> Reply:
    return _turn(context, "down" if vertical else "across", "Flipped")
