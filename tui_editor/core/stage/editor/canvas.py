"""The screen page: the picture, with the cursor, the selection and a floating paste on it."""

import textwrap

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect, Side, clamp
from tui_editor.core.base.memo import last_result
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD, Grid, outline, text_width
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.edits import Thing
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.render.picture import (
    BORDER,
    FLOATING,
    SELECTED,
    Marks,
    Overlay,
    Shot,
    edge_marks,
    grown,
)

from .selection import drawn_area, in_order, seen_area
from .view import StageContext, camera

_SELECTION_INK, _FOCUS_INK = 0x5FD7FF | BOLD, 0xFFD75F | BOLD
_FOCUSED = "╭╮╰╯─│"
_MARKED_AT_MOST = 400  # more outlines than this would hide the picture


def shot_of(context: StageContext) -> Shot:
    view, stage = context.view, context.document
    if view.floating and view.clip and not stage.damage(view.screen):
        floating = edits.shifted(view.clip, *view.cursor)
        stage = _with_floating(stage, view.screen, floating)
    true_colour = context.capabilities.depth == "truecolor"
    return Shot(
        stage, view.screen, camera(context), context.theme, view.hidden, view.schematic, true_colour
    )


@last_result
def _with_floating(stage: Stage, number: int, floating: Screen) -> Stage:
    try:
        return stage.with_screen(number, edits.added(stage.screen(number), floating)[0])
    except EditorError:
        return stage  # landing it will say why it doesn't fit


def draw(context: StageContext) -> Grid:
    shot = shot_of(context)
    grid = _overlay(_marks(context, shot.camera)).over(shot.draw(context.view.tick))
    if damage := context.document.damage(context.view.screen):
        _notice(
            grid, context, ["This screen is damaged, and saving leaves its file alone.", damage]
        )
    elif not (
        context.view.anchor or any(context.document.levels) or context.document.used_screens()
    ):
        _notice(grid, context, _first_steps(context))
    x, y = shot.camera.cell(context.view.cursor)
    x, y = clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)
    glyph = grid.rows[y][x][0]
    keeps_glyph = context.view.schematic and glyph.isascii() and glyph.strip()
    grid.put(x, y, [context.theme.cursor(glyph if keeps_glyph else "+")])
    return grid


def _first_steps(context: StageContext) -> list[str]:
    adding = "places an object" if context.document.manifest.objects else "adds art from a file"
    steps = {"place": adding, "draw-box": "draws a collision box", "overview": "shows every screen"}
    keys = context.keys()
    lines = [f"{key}  {step}" for line, step in steps.items() for key in keys_for(keys, line)[:1]]
    return ["This stage is empty.", *lines]


@last_result
def _overlay(marks: Marks) -> Overlay:
    return Overlay(marks)


def _marks(context: StageContext, lens: Camera) -> Marks:
    view, theme, canvas = context.view, context.theme, lens.canvas
    marks = Marks()
    if context.capabilities.depth in ("16", "none") and not view.schematic:
        screen = grown(lens.cells(Rect(0, 0, *context.document.manifest.size)))
        marks |= edge_marks([screen], BORDER, theme.ink, canvas)
    ink = _SELECTION_INK if view.selection else _FOCUS_INK
    inks = dict.fromkeys(filter(None, [view.focus]), _FOCUS_INK)
    inks |= dict.fromkeys(in_order(view.selection)[:_MARKED_AT_MOST], _SELECTION_INK)
    for thing, own_ink in inks.items():
        area = lens.cells(seen_area(context, thing))
        if thing.is_object and context.capabilities.depth == "none":  # corners are lost in shades
            glyphs = SELECTED if thing in view.selection else _FOCUSED
            marks |= edge_marks([grown(area)], glyphs, own_ink, canvas)
        else:
            marks |= _thing_marks(area, thing, view.edge, own_ink, lens)
    if view.band:
        marks |= edge_marks([lens.cells(view.band)], FLOATING, ink, canvas)
    if view.floating and view.clip:
        directory, clip = context.document.directory, view.clip
        areas = [
            *clip.boxes,
            *(drawn_area(placed, directory, view.tick) for placed in clip.objects),
        ]
        whole = grown(lens.cells(Rect.union(areas).moved(*view.cursor)))
        marks |= edge_marks([whole], FLOATING, ink, canvas)
    return marks


def _thing_marks(area: Rect, thing: Thing, edge: Side | None, ink: int, lens: Camera) -> Marks:
    """A box is outlined, and an object gets corners around it, which leave its art in view."""
    if thing.is_object:
        cells = outline(grown(area), SELECTED, lens.canvas)
        return {at: (glyph, ink) for at, glyph in cells.items() if glyph in SELECTED[:4]}
    marks = edge_marks([area], SELECTED, ink, lens.canvas)
    if edge:
        x, y, width, height = area
        line = {
            "left": Rect(x, y, 1, height),
            "right": Rect(area.right - 1, y, 1, height),
            "top": Rect(x, y, width, 1),
            "bottom": Rect(x, area.bottom - 1, width, 1),
        }[edge]
        marks |= edge_marks([line], FLOATING, 0xFF5F5F | BOLD, lens.canvas)
    return marks


def _notice(grid: Grid, context: StageContext, paragraphs: list[str]) -> None:
    lines = [line for text in paragraphs for line in textwrap.wrap(text, max(9, grid.width - 8))]
    note = Grid.blank((max(map(text_width, lines)) + 4, len(lines) + 2), context.theme.panel)
    for y, line in enumerate(lines, start=1):
        note.write(2, y, [(line, context.theme.ink)], context.theme.panel)
    grid.blit(note, (grid.width - note.width) // 2, max(0, grid.height // 2 - note.height - 1))
