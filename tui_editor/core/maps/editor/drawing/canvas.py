"""A map in the editor: its picture, with the marks of editing on it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.artwork import Timing
from tui_editor.core.graphics.cells import Grid, fitted, text_cells
from tui_editor.core.graphics.picture import (
    Cursor,
    Greys,
    Inset,
    Labels,
    Layer,
    Marks,
    Outline,
    Outlines,
    Picture,
    Shape,
    Shapes,
)
from tui_editor.core.graphics.pixels.drawn_layers import DrawnLayers
from tui_editor.core.graphics.theme import VOID_COLOUR
from tui_editor.core.maps.changes.objects.clips import ObjectClip
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.plane import MapPlane
from tui_editor.core.maps.render.map_art import MapArt, MapParts, absent_files
from tui_editor.core.scene.marks import (
    FOCUS_INK,
    LABEL_PAPER,
    border_outline,
    chosen_shapes,
    editing_outlines,
    grid_marks,
)
from tui_editor.core.scene.plane import ThingRef, added_refs

from .tile_marks import brush_swatch, layers_with_brush, tile_outlines

SHADING = Greys(105)  # without colour: shades light enough for lines and letters to stand out
_RECEDING_INK = 0x8A8A8A


def draw(context: MapContext) -> Picture:
    theme, is_painting = context.theme, context.view.is_painting
    parts = _shown_parts(context)
    art_of(context).read_first_view(parts, context.camera)
    layers = layers_with_brush(context, art_of(context), parts) if is_painting else parts.all_layers
    marks = _marks_on_tiles(context, parts) if is_painting else _marks_on_objects(context, parts)
    cursor = Cursor(context.scene.cursor, *theme.highlight(theme.accent))
    return Picture(
        context.camera,
        theme.paper,
        shaded(context, layers),
        (*grid_marks(context), *marks),
        (*(brush_swatch(context) if is_painting else ()), *_warning(context)),
        None if is_painting else cursor,
        context.view.tick,
    )


def shaded(context: MapContext, layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    return (*layers, SHADING) if context.capabilities.depth == "none" else layers


def timings_in_view(context: MapContext) -> set[Timing]:
    """Of the animated tiles that the canvas shows."""
    layers = _shown_parts(context).all_layers
    drawn = context.memo(DrawnLayers)().of(layers, context.camera)
    return {timing for layer in drawn.values() for timing in layer.timings.values()}


def _shown_parts(context: MapContext) -> MapParts:
    plane, _ = _shown_plane(context)
    return art_of(context).parts(plane.document, context.shown_layers)


def art_of(context: MapContext) -> MapArt:
    return context.memo(MapArt)(context.assets, VOID_COLOUR)


def _shown_plane(context: MapContext) -> tuple[MapPlane, Rect | None]:
    """With any floating paste put down, and the area of that."""
    if not (floating := context.scene.floating):
        return context.plane, None
    plane, refs = context.memo(_with_added)(context.plane, floating)
    return context.memo(_with_shifted)(plane, refs, context.scene.cursor)


def _with_added(plane: MapPlane, floating: ObjectClip) -> tuple[MapPlane, list[ThingRef]]:
    """At 0,0, so that the objects are written once, and not at each step of the cursor."""
    try:
        added = plane.added(floating, (0, 0))
    except EditorError:
        return plane, []  # landing it will say why it doesn't fit
    return added, added_refs(plane, added)


def _with_shifted(
    plane: MapPlane, refs: list[ThingRef], shift: Point
) -> tuple[MapPlane, Rect | None]:
    if not refs:
        return plane, None
    shifted = plane.with_each(refs, lambda ref: plane.instance(ref).shown_moved(*shift))
    return shifted, Rect.union(map(shifted.area, refs))


def _marks_on_tiles(context: MapContext, parts: MapParts) -> tuple[Marks, ...]:
    outlines = Outlines((*_outlines(context, parts), *tile_outlines(context)), darkens=True)
    return context.memo(_receded)(parts.shapes), outlines


def _receded(marks: Shapes) -> Shapes:
    return Shapes([Shape(each.area, _RECEDING_INK, edge=each.edge) for each in marks.shapes])


def _marks_on_objects(context: MapContext, parts: MapParts) -> tuple[Marks, ...]:
    scene = context.scene
    chosen = chosen_shapes(context, lambda ref: _shape_at(parts, ref))
    refs = {*islice(scene.selection, 2), *filter(None, [scene.focus])}
    points = context.plane.points(refs.pop()) if len(refs) == 1 else ()
    return (
        parts.shapes,
        Outlines(tuple(_outlines(context, parts)), darkens=True),
        context.memo(_chosen_lines)(chosen, points),
        Labels(parts.shapes, LABEL_PAPER, chosen),
    )


def _chosen_lines(chosen: Sequence[Shape], points: Sequence[Point]) -> Shapes:
    """The edges that aren't boxes, and the points that can be moved."""
    lines = [shape for shape in chosen if shape.line]
    return Shapes([*lines, *(Shape(Rect(*at, 1, 1), FOCUS_INK, edge="point") for at in points)])


def _outlines(context: MapContext, parts: MapParts) -> Iterator[Outline]:
    if context.capabilities.depth in ("16", "none"):
        yield border_outline(context.document.area, context.theme.ink)

    def has_art(ref: ThingRef) -> bool:
        """Or a line of its own, which a box would hide."""
        shape = _shape_at(parts, ref)
        return shape is not None and shape.edge not in ("box", "dashed")

    _, floating_area = _shown_plane(context)
    yield from editing_outlines(context, has_art, floating_area)


def _shape_at(parts: MapParts, ref: ThingRef) -> Shape | None:
    """None for an object on a hidden layer."""
    shapes = parts.shapes_by_layer.get(ref.layer)
    return shapes[ref.row] if shapes else None


def unreadable_report(context: MapContext) -> str:
    """Of the files that are known so far to be missing or damaged."""
    absent = context.memo(absent_files)(context.document.spec.tilesets, context.assets)
    if not (names := sorted(absent | art_of(context).unreadable)):
        return ""
    more = f" and {len(names) - 2} more" if len(names) > 3 else ""
    return f"Missing or damaged: {', '.join(names[:2] if more else names)}{more}"


def _warning(context: MapContext) -> Iterator[Inset]:
    """At the top right."""
    if report := unreadable_report(context):
        width, _ = context.canvas
        ink, paper = context.theme.highlight(context.theme.bad)
        cells = fitted(list(text_cells(f" {report} ", ink, paper)), width)
        yield Inset(Grid([cells], len(cells)), (width - len(cells), 0))
