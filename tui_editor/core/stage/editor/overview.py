"""The overview page: all 144 screens, their chapters, and a preview of one."""

import math
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, clamp
from tui_editor.core.base.text import plural
from tui_editor.core.graphics.cells import BOLD, Grid, Span
from tui_editor.core.graphics.picture import Inset, Picture
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.model.manifest import SCREENS, format_screens
from tui_editor.core.stage.render.screen_picture import preview_style, whole_screen

from .context import StageContext

_CHAPTER_COLOURS = (0x0087AF, 0xAF5FAF, 0x5FAF5F, 0xD75F5F, 0x8787D7, 0xAF8700)
_CHAPTER_INK = 0x000000
_LEFT, _TOP = 5, 1  # the first screen's cell
_PREVIEW_WIDTH = 24


class Chart(NamedTuple):
    """Where the screens are on the canvas."""

    pitch: Point  # cells from one screen to the next
    first: Point  # the column and row at the top left
    visible: Point

    @classmethod
    def of(cls, context: StageContext) -> Chart:
        manifest, (width, height) = context.document.manifest, context.canvas
        columns, rows = manifest.columns, math.ceil(SCREENS / manifest.columns)
        room_across, room_down = width - _LEFT, height - _TOP
        if width >= 60:
            room_across -= _PREVIEW_WIDTH + 2
        pitch_across = clamp((room_across - 16) // columns, 4, 7)
        pitch_down = 2 if room_down >= 2 * rows + 4 else 1
        across = clamp(room_across // pitch_across, 1, columns)
        down = clamp(room_down // pitch_down, 1, rows)
        column, row = manifest.position_of(context.view.screen)
        first_column = clamp(column - across // 2, 0, columns - across)
        first_row = clamp(row - down // 2, 0, rows - down)
        return cls((pitch_across, pitch_down), (first_column, first_row), (across, down))

    def position_at(self, cell: Point) -> Point:
        across, down = (cell[0] - _LEFT) // self.pitch[0], (cell[1] - _TOP) // self.pitch[1]
        return self.first[0] + clamp(across, 0, self.visible[0] - 1), self.first[1] + down

    def corner(self, across: int, down: int) -> Point:
        """The top left cell of the screen so far from the first in view."""
        return _LEFT + across * self.pitch[0], _TOP + down * self.pitch[1]


def draw(context: StageContext) -> Picture:
    chart = Chart.of(context)
    page = Grid.blank(context.canvas, context.theme.paper)
    _draw_chart(page, context, chart)
    right, bottom = chart.corner(*chart.visible)
    page.blit(_legend(context, (right - _LEFT, page.height - bottom - 1)), _LEFT, bottom + 1)
    left = right + 1
    if page.width - left <= 8:
        return Picture.of_cells(page)
    size = (page.width - left - 1, page.height - _TOP - 6)
    preview = _preview(context, size)
    page.blit(_caption(context, size[0]), left, _TOP + preview.canvas[1] + 1)
    return Picture.of_cells(page, Inset(preview, (left, _TOP)))


def _draw_chart(page: Grid, context: StageContext, chart: Chart) -> None:
    theme, manifest = context.theme, context.document.manifest
    for down in range(chart.visible[1]):
        for across in range(chart.visible[0]):
            number = manifest.screen_at(chart.first[0] + across, chart.first[1] + down)
            if not number:
                continue
            x, y = chart.corner(across, down)
            _draw_screen(page, context, number, (x, y), chart.pitch)
            if across == 0 and chart.pitch[1] == 1:  # no room for each screen's own number
                page.write(0, y, [(f"{number:>4}", theme.dim)], theme.paper)


def _draw_screen(page: Grid, context: StageContext, number: int, at: Point, pitch: Point) -> None:
    theme, manifest = context.theme, context.document.manifest
    colour, letter = theme.dim, ""
    if chapter := manifest.chapter_of(number):
        index = manifest.chapters.index(chapter)
        colour = _colour(index)
        letter = _letter(index) if _needs_letters(context) else ""
    contents = _contents(context, number)
    if number == context.view.screen:
        ink, paper = theme.highlight(theme.accent)
    elif number == context.view.swapping:
        ink, paper = theme.highlight(theme.selection)
    elif contents:
        ink, paper = _CHAPTER_INK, colour
    else:
        ink, paper = colour, theme.panel
    (x, y), width, label = at, pitch[0] - 1, contents or letter
    if pitch[1] == 1:
        page.write(x, y, [((label or "·").center(width), ink)], paper)
    else:
        page.write(x, y, [(f"{number:<{width}}", ink & ~BOLD)], paper)
        page.write(x, y + 1, [(label.rjust(width), ink)], paper)


def _contents(context: StageContext, number: int) -> str:
    """What a screen holds, in a few letters. An empty one has none."""
    census = context.document.census(number)
    if census is None:
        return "!!"
    if census.stored_key is None:
        return "K?"
    if census.objects > 999:
        return f"{census.objects // 1000}k"
    has_backdrop = backdrop_name(number) in context.document.directory.pictures
    return str(census.objects) if census.objects or census.boxes or has_backdrop else ""


def _legend(context: StageContext, size: Point) -> Grid:
    theme, has_letters = context.theme, _needs_letters(context)
    legend = Grid.blank(size, theme.paper)
    notes = ["7: objects   K?: no Key   !!: damaged"]
    if has_letters:
        notes.append("a letter: an empty screen's chapter")
    for y, note in enumerate(notes):
        legend.write(0, y, [(note, theme.dim)], theme.paper)
    for index, chapter in enumerate(context.document.manifest.chapters[: legend.height]):
        y = len(notes) + 1 + index
        letter = _letter(index) if has_letters else " "
        details = f"  {format_screens(chapter.screens)}  {chapter.music}"
        legend.write(0, y, [(f" {letter} ", _CHAPTER_INK)], _colour(index))
        legend.write(4, y, [(chapter.name, theme.ink), (details, theme.dim)], theme.paper)
    return legend


def _preview(context: StageContext, size: Point) -> Picture:
    stage, number = context.document, context.view.screen
    style = preview_style(stage, number, context.theme)
    return whole_screen(context.memo, stage, number, context.room(size), style)


def _caption(context: StageContext, width: int) -> Grid:
    stage, number, theme = context.document, context.view.screen, context.theme
    screen, chapter = stage.visible(number), stage.manifest.chapter_of(number)
    counts = f"{plural(screen.key, 'object')}, {plural(len(screen.boxes), 'box')}"
    lines: list[Span] = [
        (f"Screen {number}", theme.accent | BOLD),
        ("damaged", theme.bad) if stage.damage(number) else (counts, theme.ink),
        (chapter.name if chapter else "no chapter", theme.dim),
        (chapter.music if chapter else "", theme.dim),
    ]
    caption = Grid.blank((width, len(lines)), theme.paper)
    for y, line in enumerate(lines):
        caption.write(0, y, [line], theme.paper)
    return caption


def _needs_letters(context: StageContext) -> bool:
    """Whether colours alone can't tell the chapters apart."""
    colours = 0 if context.capabilities.depth == "none" else len(_CHAPTER_COLOURS)
    return len(context.document.manifest.chapters) > colours


def _colour(chapter_index: int) -> int:
    return _CHAPTER_COLOURS[chapter_index % len(_CHAPTER_COLOURS)]


def _letter(chapter_index: int) -> str:
    return chr(ord("a") + chapter_index % 26)
