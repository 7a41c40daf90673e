"""The screen page: the picture, with the cursor, the selection and a floating paste on it."""

import textwrap
from collections.abc import Iterator

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.graphics.cells import Grid, text_width
from tui_editor.core.graphics.picture import Cursor, Inset, Outline, Outlines, Picture
from tui_editor.core.scene.marks import border_outline, editing_outlines, grid_marks
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import OBJECTS, drawn_area
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.render.screen_picture import ScreenStyle, screen_picture

from .labelling import label_marks
from .shading import shading_of
from .stipple import stippled


def draw(context: StageContext) -> Picture:
    view = context.view
    shading = shading_of(context) if context.capabilities.depth != "none" else None
    style = ScreenStyle(context.theme, view.hidden, view.schematic, shading=shading)
    if not (camera := context.wide_camera):
        return stippled(context, _own_screen(context, style))
    from .wide_view import WideView  # the first frame is of one screen

    wide = WideView(context, camera)
    return stippled(context, wide.around(_own_screen(context, wide.own_style(style))))


def _own_screen(context: StageContext, style: ScreenStyle) -> Picture:
    view, theme = context.view, context.theme
    picture = screen_picture(
        context.memo, _shown_stage(context), view.screen, context.camera, style, view.tick
    )
    editing = Outlines(tuple(_outlines(context)), darkens=True)
    notice = _notice(context)
    ink, paper = theme.highlight(theme.accent)
    return picture._replace(
        marks=(*grid_marks(context), *picture.marks, editing, *label_marks(context)),
        insets=(_boxed(notice, context),) if notice else (),
        cursor=Cursor(view.scene.cursor, ink, paper, keeps_letter=view.schematic),
    )


def _shown_stage(context: StageContext) -> Stage:
    """With any floating paste put down."""
    view, stage = context.view, context.document
    if not (floating := context.floating) or stage.damage(view.screen):
        return stage
    stage, rows = floating
    return context.memo(_with_added)(stage, view.screen, rows, view.scene.cursor)


def _with_added(stage: Stage, number: int, floating: Screen, corner: Point) -> Stage:
    try:
        screen = edits.added(stage.screen(number), edits.shifted(floating, *corner))
        return stage.with_screen(number, screen)
    except EditorError:
        return stage  # landing it will say why it doesn't fit


def _outlines(context: StageContext) -> Iterator[Outline]:
    has_border = context.view.schematic or context.wide_camera
    if context.capabilities.depth in ("16", "none") and not has_border:
        yield border_outline(Rect(0, 0, *context.document.manifest.size), context.theme.ink)
    yield from editing_outlines(context, _has_art, _floating_area(context))


def _has_art(ref: ThingRef) -> bool:
    return ref.layer == OBJECTS


def _floating_area(context: StageContext) -> Rect | None:
    if not (floating := context.floating):
        return None
    (stage, rows), tick = floating, context.view.tick
    rows = edits.shifted(rows, *context.scene.cursor)
    areas = [drawn_area(placed, stage.directory, tick) for placed in rows.objects]
    return Rect.union([*rows.boxes, *areas])


def _notice(context: StageContext) -> list[str]:
    """Paragraphs to show over the picture."""
    stage = context.document
    if damage := stage.damage(context.view.screen):
        return ["This screen is damaged, and saving leaves its file alone.", damage]
    if context.scene.band or any(stage.levels) or stage.used_screens():
        return []
    first_steps = {
        "place": "places an object" if stage.manifest.objects else "adds art from a file",
        "draw-box": "draws a collision box",
        "walk": "walks a character over the boxes",
        "overview": "shows every screen",
    }
    paragraphs = ["This stage is empty."]
    for line, step in first_steps.items():
        if keys := keys_for(context.keys(), line):
            paragraphs.append(f"{keys[0]}  {step}")
    return paragraphs


def _boxed(paragraphs: list[str], context: StageContext) -> Inset:
    """Just above the middle of the canvas, where the cursor starts."""
    theme, (width, height) = context.theme, context.canvas
    lines = [line for text in paragraphs for line in textwrap.wrap(text, max(9, width - 8))]
    box = Grid.blank((max(map(text_width, lines)) + 4, len(lines) + 2), theme.panel)
    for y, line in enumerate(lines, start=1):
        box.write(2, y, [(line, theme.ink)], theme.panel)
    return Inset(box, ((width - box.width) // 2, max(0, height // 2 - box.height - 1)))
