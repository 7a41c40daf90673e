"""How editing shows on a scene: the focus, the selection, the lasso, a paste and the grid."""

from collections.abc import Callable, Iterator, Sequence

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import BOLD
from tui_editor.core.graphics.marks.gridlines import thinning
from tui_editor.core.graphics.picture import Gridlines, LineStyle, Outline, Shape

from .context import AnySceneContext
from .plane import ThingRef
from .selection import selection_in_order

_MARKED_AT_MOST = 400  # more outlines than this would hide the picture
_MOST_URGENT = 20  # labels of selected things
LABEL_PAPER = 0x1C1C1C
SELECTION_INK = 0x5FD7FF | BOLD
FOCUS_INK = 0xFFD75F | BOLD
EDGE_INK = 0xFF5F5F | BOLD


def editing_outlines(
    context: AnySceneContext, has_art: Callable[[ThingRef], bool], floating_area: Rect | None
) -> Iterator[Outline]:
    """`floating_area` holds all the things of a floating paste."""
    scene = context.scene
    if scene.focus or scene.selection:
        yield from _thing_outlines(context, has_art)
    ink = SELECTION_INK if scene.selection else FOCUS_INK
    if band := scene.band_area:
        yield Outline((band,), "double", ink)
    if floating_area:
        yield Outline((floating_area,), "double", ink, outside=True)


def chosen_shapes(
    context: AnySceneContext, shape_of: Callable[[ThingRef], Shape | None]
) -> tuple[Shape, ...]:
    """Those of the focus and of the first selected things, in the inks that show them to be so."""
    scene = context.scene
    return tuple(
        shape._replace(ink=SELECTION_INK if ref in scene.selection else FOCUS_INK)
        for ref in _chosen_refs(context, _MOST_URGENT)
        if (shape := shape_of(ref))
    )


def _chosen_refs(context: AnySceneContext, most: int) -> Sequence[ThingRef]:
    """The focus first."""
    focus, refs = context.scene.focus, selection_in_order(context)[:most]
    return [focus, *(ref for ref in refs if ref != focus)] if focus else refs


def grid_marks(context: AnySceneContext) -> tuple[Gridlines, ...]:
    """The grid, if it is shown."""
    return (grid_of(context),) if context.scene.shows_grid else ()


def grid_of(context: AnySceneContext) -> Gridlines:
    """What the cursor steps by. Single pixels count only at a zoom where each can be ruled off."""
    scene, area = context.scene, context.reach
    if scene.cell_size:
        return Gridlines(area, scene.cell_size, context.tile_corner)
    pixels = Gridlines(area, (1, 1))
    if scene.fine and thinning(pixels, context.camera, context.is_in_cells) == 1:
        return pixels
    return Gridlines(area, scene.grid)


def border_outline(area: Rect, ink: int) -> Outline:
    """Around the whole scene, where colour doesn't show its edge."""
    return Outline((area,), "dashed", ink, outside=True)


def _thing_outlines(
    context: AnySceneContext, has_art: Callable[[ThingRef], bool]
) -> Iterator[Outline]:
    """A bare area is outlined, with the edge being moved. Art gets corners, which leave it seen."""
    selection, edge = context.scene.selection, context.scene.edge
    for ref in _chosen_refs(context, _MARKED_AT_MOST):
        areas, is_selected = (context.seen_area(ref),), ref in selection
        ink = SELECTION_INK if is_selected else FOCUS_INK
        if has_art(ref):
            yield Outline(areas, _around_art(context, is_selected), ink, outside=True)
            continue
        yield Outline(areas, "heavy", ink)
        if edge:
            yield Outline(areas, "double", EDGE_INK, side=edge)


def _around_art(context: AnySceneContext, is_selected: bool) -> LineStyle:
    if context.capabilities.depth != "none":
        return "corners"
    # Corners are lost among shades, and there is no ink to tell the focus by.
    return "heavy" if is_selected else "rounded"
