"""The overview page: all 144 screens, their chapters, and a preview of one."""

import math
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, clamp
from tui_editor.core.base.text import plural
from tui_editor.core.graphics.cells import BOLD, Grid, Span
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.model.manifest import SCREENS, format_screens
from tui_editor.core.stage.render.picture import bare_shot

from .view import StageContext

_CHAPTER_COLOURS = (0x0087AF, 0xAF5FAF, 0x5FAF5F, 0xD75F5F, 0x8787D7, 0xAF8700)
_CHAPTER_INK, _LEFT, _TOP, _PREVIEW_WIDTH = 0x000000, 5, 1, 24


class Plan(NamedTuple):
    """Where the screens are on the canvas."""

    pitch: Point  # cells from one screen to the next
    first: Point  # the column and row at the top left
    visible: Point

    @classmethod
    def of(cls, context: StageContext) -> "Plan":
        manifest, (width, height) = context.document.manifest, context.canvas
        total = (manifest.columns, math.ceil(SCREENS / manifest.columns))
        room = (width - _LEFT - (_PREVIEW_WIDTH + 2) * (width >= 60), height - _TOP)
        pitch = (clamp((room[0] - 16) // total[0], 4, 7), 2 if room[1] >= 2 * total[1] + 4 else 1)
        across, down = (clamp(r // p, 1, t) for r, p, t in zip(room, pitch, total, strict=True))
        column, row = manifest.position_of(context.view.screen)
        first = (
            clamp(column - across // 2, 0, total[0] - across),
            clamp(row - down // 2, 0, total[1] - down),
        )
        return cls(pitch, first, (across, down))

    def position_at(self, cell: Point) -> Point:
        across, down = (cell[0] - _LEFT) // self.pitch[0], (cell[1] - _TOP) // self.pitch[1]
        return self.first[0] + clamp(across, 0, self.visible[0] - 1), self.first[1] + down


def draw(context: StageContext) -> Grid:
    theme, manifest, plan = context.theme, context.document.manifest, Plan.of(context)
    grid = Grid.blank(context.canvas, theme.paper)
    for down in range(plan.visible[1]):
        y = _TOP + down * plan.pitch[1]
        for across in range(plan.visible[0]):
            if number := manifest.screen_at(plan.first[0] + across, plan.first[1] + down):
                _draw_screen(grid, context, number, (_LEFT + across * plan.pitch[0], y), plan.pitch)
                if not across and plan.pitch[1] == 1:
                    grid.write(0, y, [(f"{number:>4}", theme.dim)], theme.paper)
    right = _LEFT + plan.visible[0] * plan.pitch[0] + 1
    _draw_legend(grid, context, _TOP + plan.visible[1] * plan.pitch[1] + 1, right)
    if grid.width - right > 8:
        grid.blit(_preview(context, (grid.width - right - 1, grid.height - _TOP)), right, _TOP)
    return grid


def _draw_screen(grid: Grid, context: StageContext, number: int, at: Point, pitch: Point) -> None:
    theme, manifest, width = context.theme, context.document.manifest, pitch[0] - 1
    chapter, mark = manifest.chapter_of(number), _mark(context, number)
    index = manifest.chapters.index(chapter) if chapter else None
    colour = theme.dim if index is None else _colour(index)
    ink, paper = (_CHAPTER_INK, colour) if mark else (colour, theme.panel)
    if number in (context.view.screen, context.view.swapping):
        ink, paper = theme.highlight(
            theme.accent if number == context.view.screen else theme.selection
        )
    letter = _letter(index) if index is not None and _needs_letters(context) else ""
    lines = [(mark or letter or "·").center(width)]
    if pitch[1] > 1:
        lines = [f"{number:<{width}}", (mark or letter).rjust(width)]
    for y, line in enumerate(lines, start=at[1]):
        grid.write(at[0], y, [(line, ink if line is lines[-1] else ink & ~BOLD)], paper)


def _mark(context: StageContext, number: int) -> str:
    census = context.document.census(number)
    if census is None:
        return "!!"
    if census.stored_key is None:
        return "K?"
    if census.objects > 999:
        return f"{census.objects // 1000}k"
    has_backdrop = backdrop_name(number) in context.document.directory.pictures
    return str(census.objects) if census.objects or census.boxes or has_backdrop else ""


def _draw_legend(grid: Grid, context: StageContext, top: int, right: int) -> None:
    theme, legend = (
        context.theme,
        Grid.blank((right - _LEFT - 1, grid.height - top), context.theme.paper),
    )
    chapters = context.document.manifest.chapters
    marks = ["7: objects   K?: no Key   !!: damaged"]
    marks += ["a letter: an empty screen's chapter"] * _needs_letters(context)
    for y, line in enumerate(marks):
        legend.write(0, y, [(line, theme.dim)], theme.paper)
    for index, chapter in enumerate(chapters[: legend.height]):
        details = f"  {format_screens(chapter.screens)}  {chapter.music}"
        y, letter = len(marks) + 1 + index, _letter(index) if _needs_letters(context) else " "
        legend.write(0, y, [(f" {letter} ", _CHAPTER_INK)], _colour(index))
        legend.write(4, y, [(chapter.name, theme.ink), (details, theme.dim)], theme.paper)
    grid.blit(legend, _LEFT, top)


def _preview(context: StageContext, size: Point) -> Grid:
    stage, number, theme = context.document, context.view.screen, context.theme
    grid, screen = Grid.blank(size, theme.paper), stage.visible(number)
    shot = bare_shot(stage, number, (size[0], size[1] - 6), theme)
    picture = shot._replace(hidden=shot.hidden | ({"boxes"} if screen.objects else set())).draw(0)
    grid.blit(picture, 0, 0)
    chapter = stage.manifest.chapter_of(number)
    counts = f"{plural(screen.key, 'object')}, {plural(len(screen.boxes), 'box')}"
    lines: list[Span] = [
        (f"Screen {number}", theme.accent | BOLD),
        ("damaged", theme.bad) if stage.damage(number) else (counts, theme.ink),
        (chapter.name if chapter else "no chapter", theme.dim),
        (chapter.music if chapter else "", theme.dim),
    ]
    for y, line in enumerate(lines, start=picture.height + 1):
        grid.write(0, y, [line], theme.paper)
    return grid


def _needs_letters(context: StageContext) -> bool:
    """Whether colours alone can't tell the chapters apart."""
    colours = 0 if context.capabilities.depth == "none" else len(_CHAPTER_COLOURS)
    return len(context.document.manifest.chapters) > colours


def _colour(chapter_index: int) -> int:
    return _CHAPTER_COLOURS[chapter_index % len(_CHAPTER_COLOURS)]


def _letter(chapter_index: int) -> str:
    return chr(ord("a") + chapter_index % 26)
