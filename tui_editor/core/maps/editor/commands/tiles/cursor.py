"""Going to the tiles and about them, selecting cells, and the mouse."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect, line_between
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE, TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.cells import cell_at
from tui_editor.core.scene.commands.mouse import MouseAction
from tui_editor.core.scene.modes import Drag

from . import target
from .brushes import pick_tile
from .painting import is_path, paint, start_stroke, stroke_along

commands = Commands("Tiles", TILES_KEY_MODE)


@commands.add("tiles", f"{KEY_MODE}:t")
def tiles(context: MapContext) -> Reply:
    """Work on tiles, or on objects again."""
    if context.view.is_painting:
        context.bring_into_view()
    else:
        target.start_painting(context)
    return None


@commands.add("cell", "G")
def cell(context: MapContext, x: int, y: int) -> Reply:
    """Put the cursor on a cell, counted in tiles from 0."""
    target.start_painting(context)
    target.require_on_layer(context, context.view.layer, Rect(x, y, 1, 1))
    return _step_to(context, (x, y), context.tile_view.pen)


@commands.add("select-tiles")
def select_tiles(context: MapContext, x: int, y: int, width: int = 1, height: int = 1) -> Reply:
    """Select a rectangle of cells, counted in tiles from 0."""
    target.start_painting(context)
    if min(width, height) < 1:
        raise EditorError("a selection is at least one cell wide and high")
    area = Rect(x, y, width, height)
    target.require_on_layer(context, context.view.layer, area)
    context.view = context.view.deselected()
    target.go_to_cell(context, (x, y))
    context.tile_view = context.tile_view._replace(selection=area)
    return None


# What the scene's commands do among tiles


def go(context: MapContext, direction: Direction) -> Reply:
    (x, y), (dx, dy) = context.cell, STEPS[direction]
    goal = (x + dx * context.count, y + dy * context.count)
    return _step_to(context, goal, context.tile_view.pen)


def cursor(context: MapContext, x: int, y: int) -> Reply:
    return cell(context, *cell_at(context.document, context.view.layer, (x, y)))


def _step_to(context: MapContext, goal: Point, stroke: Drag | None) -> Reply:
    start = context.cell
    context.cell = goal
    target.follow_cursor(context)
    if not stroke or context.cell == start:
        return None
    target.require_short_stroke(start, context.cell)
    return stroke_along(context, line_between(start, context.cell), stroke)


def corner(context: MapContext) -> Reply:
    target.start_painting(context)
    view = context.tile_view
    if view.corner:
        context.tile_view = view._replace(corner=None, selection=context.selected_cells)
    else:
        context.tile_view = view.deselected()._replace(corner=context.cell)
    return None


def confirm(context: MapContext) -> Reply:
    return paint(context)


def select_all(context: MapContext) -> Reply:
    area = target.whole_area(context, target.start_painting(context))
    context.tile_view = context.tile_view.deselected()._replace(selection=area)
    return None


def deselect(context: MapContext) -> Reply:
    context.view = context.view.deselected()
    return None


def keep_the_grid(context: MapContext, *_: object) -> Reply:
    raise EditorError("the grid of tiles is the map's own; this one is for objects")


def mouse(context: MapContext, action: MouseAction, x: int, y: int) -> Reply:
    """It paints. With ctrl or shift, or with no brush, it picks; and it sizes a rectangle."""
    view, stroke = context.tile_view, context.scene.drag
    pixel = context.camera.pixel((x, y), context.mouse_dot)
    pointed = cell_at(context.document, context.view.layer, pixel)
    if action == "release":
        context.scene = context.scene._replace(drag=None)
        is_click = stroke and stroke.start == context.cell and is_path(view.brush)
        return paint(context) if is_click else None
    if action == "drag":
        return _step_to(context, pointed, stroke)
    context.cell = pointed
    if view.corner or context.cell != pointed:  # a click beside the map paints nothing
        return None
    if action == "add" or not view.brush:
        return pick_tile(context)
    stroke = Drag(pointed)
    context.tile_view = view.deselected()
    context.scene = context.scene._replace(drag=stroke)
    return start_stroke(context, stroke)
