"""The screen page when it is zoomed out: the screen being edited, at its place among the others."""

from collections.abc import Collection, Mapping

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.graphics.cells import BOLD
from tui_editor.core.graphics.covers import uncovered
from tui_editor.core.graphics.miniatures import Miniature, Miniatures
from tui_editor.core.graphics.moving import PartMover
from tui_editor.core.graphics.picture import (
    Gridlines,
    Labels,
    Layer,
    Marks,
    Outline,
    Outlines,
    Picture,
    SpriteGlyphs,
    Sprites,
    Tag,
    Tags,
)
from tui_editor.core.scene.marks import SELECTION_INK
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.places import screens_within
from tui_editor.core.stage.model.animation import cycles_of
from tui_editor.core.stage.render.box_styles import FAINT_INKS, INKS
from tui_editor.core.stage.render.layers import object_layer
from tui_editor.core.stage.render.screen_picture import ScreenStyle, outlines_at
from tui_editor.core.stage.render.stage_map import MapStyle, Tagger, at_right, map_layers, tags_on

from .far_selection import selected_areas, selection_layer
from .labelling import LEAST_LABELLED, NO_SHAPES
from .shading import shading_of

_MOST_ROWS_DECODED = 10_000  # of the screens in view, for their outlines and glyphs
_LEAST_OUTLINED = 20  # columns of a screen; in fewer, lines of glyphs would hide it
_LEAST_TAGGED = (8, 3)  # cells of a screen


class WideView:
    """For one drawing."""

    def __init__(self, context: StageContext, camera: Camera) -> None:
        self._context = context
        self._camera = camera
        stage, view = context.document, context.view
        self._columns = camera.cells(Rect(0, 0, *stage.manifest.size)).width
        alone = view.screen if "neighbours" in view.hidden else None
        self._areas = context.memo(_areas_in_view)(stage, camera, alone)
        self._is_outlined = self._has_room_for_outlines() and context.memo(_are_few)(
            stage, self._areas
        )

    def own_style(self, style: ScreenStyle) -> ScreenStyle:
        """For the screen being edited. The map has its backdrop, and its boxes if they are tiny."""
        hidden = {"neighbours"}
        if not (self._is_outlined or style.is_schematic):
            hidden.add("boxes")
        return style._replace(hidden=style.hidden | hidden, has_ground=False)

    def around(self, own: Picture) -> Picture:
        """`own` is in the screen's own pixels."""
        context, camera, areas = self._context, self._camera, self._areas
        stage, view, memo, theme = context.document, context.view, context.memo, context.theme
        own = memo(PartMover)(context.surroundings.corner).moved(own)
        is_boxed = not (self._is_outlined or "boxes" in view.hidden)
        boxed = frozenset(areas if is_boxed else ())
        has_colour = context.capabilities.depth != "none"
        style = MapStyle(theme, has_colour, view.hidden, boxed, view.screen, shading_of(context))
        selected = view.scene.selected_elsewhere
        layers: tuple[Layer, ...] = ()
        if not view.schematic:
            far = memo(selection_layer)(stage, {} if self._is_outlined else selected, areas)
            layers = (*memo(map_layers)(memo, stage, areas, style), far, *own.layers)
            if any(_has_band(layer, stage.manifest.size) for layer in own.layers):
                area = stage.manifest.area_of(view.screen)
                layers += (*memo(_beside_own)(memo, stage, areas, area, style), far)
        marks = (
            self._seams(),
            *(self._things_on_others() if self._is_outlined else ()),
            self._frame(),
            *(own.marks if self._columns >= LEAST_LABELLED else map(_with_few_labels, own.marks)),
            memo(_tags)(stage, areas, selected, camera, style),
        )
        return own._replace(camera=camera, layers=layers, marks=marks)

    def _has_room_for_outlines(self) -> bool:
        if self._context.is_in_cells:
            return self._context.view.schematic or self._columns >= _LEAST_OUTLINED
        return self._camera.scale > 1

    def _seams(self) -> Marks:
        context = self._context
        if context.view.schematic:
            return Outlines((Outline(tuple(self._areas.values()), "dashed", context.theme.line),))
        if context.is_in_cells or self._camera.scale >= 1:  # they would hide too much
            return Outlines(())
        around = context.surroundings
        return Gridlines(around.places.scaled(around.size), around.size)

    def _frame(self) -> Outlines:
        context = self._context
        area = context.document.manifest.area_of(context.view.screen)
        frame = Outline((area,), "heavy", context.theme.accent | BOLD, outside=True)
        return Outlines((frame._replace(stays_in_view=True),), darkens=True)

    def _things_on_others(self) -> tuple[Marks, ...]:
        context, view = self._context, self._context.view
        others = {number: area for number, area in self._areas.items() if number != view.screen}
        style = ScreenStyle(context.theme, view.hidden, view.schematic)
        selected = view.scene.selected_elsewhere
        return context.memo(_marks_of)(context.document, others, selected, style)


def _areas_in_view(stage: Stage, camera: Camera, alone: int | None) -> dict[int, Rect]:
    manifest = stage.manifest
    numbers = screens_within(manifest, camera.seen.squares_under(manifest.size))
    return {number: manifest.area_of(number) for number in numbers if alone in (None, number)}


def _with_few_labels(marks: Marks) -> Marks:
    """Only that of the focus."""
    return marks._replace(shapes=NO_SHAPES) if isinstance(marks, Labels) else marks


def _has_band(layer: Layer, screen_size: Point) -> bool:
    """Whether something wraps that is large enough to hide much of the next screen."""
    return isinstance(layer, Sprites) and any(
        lap and 2 * side > whole
        for animation, _ in layer.tracks
        for lap, side, whole in zip(animation.laps, animation.size, screen_size, strict=True)
    )


def _beside_own(
    memo: Memo, stage: Stage, areas: Mapping[int, Rect], own: Rect, style: MapStyle
) -> tuple[Layer, ...]:
    """All that is around a screen, to be drawn again over what overhangs its edges."""
    near = own.grown(max(own.size))
    paper = (Miniature(strip, colour=style.theme.paper) for strip in uncovered(near, [own]))
    others = {number: area for number, area in areas.items() if area.overlaps(near) and area != own}
    return Miniatures(tuple(paper)), *map_layers(memo, stage, others, style)


def _are_few(stage: Stage, numbers: Collection[int]) -> bool:
    censuses = filter(None, map(stage.census, numbers))
    return sum(census.objects + census.boxes for census in censuses) <= _MOST_ROWS_DECODED


def _marks_of(
    stage: Stage, areas: Mapping[int, Rect], selections: Selections, style: ScreenStyle
) -> tuple[Marks, ...]:
    """The boxes and the selected things of some screens, and in a schematic their objects."""
    boxes: list[Outline] = []
    selected: list[Rect] = []
    glyphs = []
    for number, (x, y, _, _) in areas.items():
        screen, refs = stage.visible(number), selections.get(number, frozenset())
        if "boxes" not in style.hidden:
            boxes += outlines_at(stage, number, (x, y), FAINT_INKS if style.is_schematic else INKS)
        selected += (area.moved(x, y) for area in selected_areas(screen, refs, stage.directory))
        if style.is_schematic and "objects" not in style.hidden and screen.objects:
            sprites = object_layer(cycles_of(screen.objects), stage.directory)
            glyphs.append(
                SpriteGlyphs(Sprites(sprites.tracks, sprites.places, (x, y)), style.theme.dim)
            )
    around = Outline(tuple(selected), "corners", SELECTION_INK, outside=True)
    return Outlines(tuple(boxes)), *glyphs, Outlines((around,), darkens=True)


def _tags(
    stage: Stage, areas: Mapping[int, Rect], selections: Selections, camera: Camera, style: MapStyle
) -> Tags:
    """The screen being edited has none, since they would hide a part of it."""
    tagger, tags = Tagger(stage, style), []
    (across, down), canvas = camera.cell_dots, Rect(0, 0, *camera.canvas)
    frame = camera.cells(stage.manifest.area_of(style.live or 1))
    frame = frame.grown(camera.cell_dots == TWO_DOTS)
    for number, area in areas.items():
        dots = camera.project(area)
        left, top = -(-dots.x // across), -(-dots.y // down)
        size = max(1, dots.right // across - left), max(1, dots.bottom // down - top)
        within = Rect(left, top, *size)
        if number == style.live or not (cells := within.shared_with(canvas)):
            continue
        has_room = cells.width >= _LEAST_TAGGED[0] and cells.height >= _LEAST_TAGGED[1]
        if has_room:
            x, y = cells.x, cells.y
            if frame.holds((x, y)):  # on the frame, it would seem to be the framed screen's
                x, y = x + (x == frame.right - 1), y + (y == frame.bottom - 1)
            tags.append(Tag(x, y, tagger.number(number)))
        tags += tagger.warnings(number, cells)
        if (refs := selections.get(number)) and (has_room or not style.has_colour):
            tags.append(at_right(tagger.selected(len(refs)), cells.right - 1, cells.y))
    return tags_on(camera.canvas, tags)
