"""The object page: one entry of the directory, playing, with all its frames in a strip."""

import math
import textwrap

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import last_result
from tui_editor.core.base.text import plural
from tui_editor.core.graphics.cells import BOLD, Grid, Span, text_width
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.model.directory import Sprite
from tui_editor.core.stage.render.picture import STUDIO, sprite_grid

from .view import StageContext

_SMALLEST_FRAME = (6, 3)  # cells


def draw(context: StageContext) -> Grid:
    theme, (width, height), number = context.theme, context.canvas, context.view.studied
    grid, sprite = Grid.blank(context.canvas, theme.paper), context.document.directory[number]
    frame = sprite.frame_at(context.view.tick % sprite.period)
    stage_size = (max(1, min(32, width // 2 - 2)), max(1, height // 2 - 1))
    stand = Grid.blank(stage_size, STUDIO)
    stand.centre(sprite_grid(sprite, frame, stage_size, STUDIO))
    grid.blit(stand, 1, 1)
    left = stand.width + 3
    for y, line in enumerate(_facts(context, sprite, width - left)[: stand.height], start=1):
        grid.write(left, y, line, theme.paper)
    top = stand.height + 3
    caption = [("Frames", theme.ink | BOLD), ("  number ×ticks", theme.dim)]
    grid.write(1, top - 1, caption, theme.paper)
    grid.blit(_strip(sprite, frame, (width - 1, height - top), theme), 1, top)
    return grid


def _facts(context: StageContext, sprite: Sprite, width: int) -> list[list[Span]]:
    theme, number = context.theme, context.view.studied
    title, numbering = (sprite.name, theme.accent | BOLD), f"number {number}"
    if text_width(f"{sprite.name}  {numbering}") <= width:
        lines = [[title, (f"  {numbering}", theme.dim)]]
    else:
        lines = [[title], [(numbering, theme.dim)]]
    lines += [[(line, theme.bad)] for line in textwrap.wrap(sprite.problem, max(9, width))]
    if entry := context.document.manifest.objects.get(number):
        facts = {
            "art": entry.art + (f" ({entry.tag})" if entry.tag else ""),
            "frames": "{} of {}×{}".format(len(sprite.frames), *sprite.size),
            "period": plural(sprite.period, "tick"),
            "drift": "{:g}, {:g}".format(*entry.drift) if entry.drift else "none",
            "glyph": sprite.glyphs,
        }
        properties = [(key, str(value)) for key, value in entry.properties.items()]
        lines += [
            [(f"{name:<7} ", theme.dim), (value, theme.ink)]
            for name, value in [*facts.items(), *properties]
        ]
    return lines


def _strip(sprite: Sprite, current: int, size: Point, theme: Theme) -> Grid:
    """The frames, each over its number and hold. If they can't all fit, a page of them."""
    across, down = _arrangement(len(sprite.frames), size)
    cells = (max(1, size[0] // across - 1), max(1, size[1] // down - 1))
    grid, first = Grid.blank(size, theme.paper), current - current % (across * down)
    frames = range(first, min(first + across * down, len(sprite.frames)))
    for index, picture in zip(frames, _thumbnails(sprite, frames, cells), strict=True):
        row, column = divmod(index - first, across)
        x, y = column * (max(picture.width, _SMALLEST_FRAME[0]) + 1), row * (picture.height + 1)
        grid.blit(picture, x, y)
        ink, paper = theme.highlight(theme.accent) if index == current else (theme.dim, theme.paper)
        grid.write(x, y + picture.height, [(f"{index} ×{sprite.holds[index]}", ink)], paper)
    return grid


def _arrangement(frames: int, size: Point) -> Point:
    """How many frames go across and down, in as few rows as leave them legible."""
    most_across = max(1, size[0] // (_SMALLEST_FRAME[0] + 1))
    most_down = max(1, size[1] // (_SMALLEST_FRAME[1] + 1))
    down = min(most_down, math.ceil(frames / most_across))
    return min(most_across, math.ceil(frames / down)), down


@last_result
def _thumbnails(sprite: Sprite, frames: range, cells: Point) -> list[Grid]:
    return [sprite_grid(sprite, index, cells, STUDIO, largest=2) for index in frames]
