"""The object page: one entry of the directory, playing, with all its frames in a strip."""

import math
import textwrap

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD, Grid, Span, text_width
from tui_editor.core.graphics.picture import Inset, Picture
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.directory import Sprite
from tui_editor.core.stage.model.manifest import ObjectType
from tui_editor.core.stage.render.sprite_picture import STUDIO, frame_picture

_SMALLEST_FRAME = (6, 3)  # cells


def draw(context: StageContext) -> Picture:
    theme, (width, height) = context.theme, context.canvas
    sprite = context.document.directory[context.view.studied]
    frame = sprite.frame_at(context.view.tick % sprite.period)
    page = Grid.blank(context.canvas, theme.paper)

    stand_size = (max(1, min(32, width // 2 - 2)), max(1, height // 2 - 1))
    stand = Rect(1, 1, *stand_size)
    page.blit(Grid.blank(stand_size, STUDIO), stand.x, stand.y)
    playing = frame_picture(sprite, frame, context.room(stand_size)).centred_in(stand)

    left = stand.right + 2
    for y, line in enumerate(_facts(context, sprite, width - left)[: stand.height], start=1):
        page.write(left, y, line, theme.paper)

    top = stand.bottom + 2
    caption = [("Frames", theme.ink | BOLD), ("  number ×ticks", theme.dim)]
    page.write(1, top - 1, caption, theme.paper)
    area = Rect(1, top, width - 1, height - top)
    strip = context.memo(_strip)(sprite, frame, area, context.capabilities.cell_dots, theme)
    return Picture.of_cells(page, playing, *strip)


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
            "art": f"{entry.art} ({entry.tag})" if entry.tag else entry.art,
            "frames": "{} of {}×{}".format(len(sprite.frames), *sprite.size),
            "period": plural(sprite.period, "tick"),
            "drift": "{:g}, {:g}".format(*entry.drift) if entry.drift else "none",
            **({"wrap": _wrap_of(entry, sprite)} if entry.drift or entry.wrap else {}),
            "glyph": sprite.glyphs,
        }
        for name, value in [*facts.items(), *entry.properties.items()]:
            lines.append([(f"{name:<7} ", theme.dim), (str(value), theme.ink)])
    return lines


def _wrap_of(entry: ObjectType, sprite: Sprite) -> str:
    if not entry.wrap:
        return "off; jumps back"
    if sprite.jumps:
        return "cut by its period"
    return "around the screen" if sprite.wraps else "needs a drift"


def _strip(sprite: Sprite, current: int, area: Rect, cell_dots: Point, theme: Theme) -> list[Inset]:
    """The frames, each over its number and hold. If they can't all fit, a page of them."""
    across, down = _arrangement(len(sprite.frames), (area.width, area.height))
    cells = (max(1, area.width // across - 1), max(1, area.height // down - 1))
    room = Camera.on_canvas(cells, cell_dots=cell_dots)
    first = current - current % (across * down)
    labels, thumbnails = Grid.blank((area.width, area.height), theme.paper), []
    for frame in range(first, min(first + across * down, len(sprite.frames))):
        picture = frame_picture(sprite, frame, room, most_times=2)
        width, height = picture.canvas
        row, column = divmod(frame - first, across)
        x, y = column * (max(width, _SMALLEST_FRAME[0]) + 1), row * (height + 1)
        thumbnails.append(Inset(picture, (area.x + x, area.y + y)))
        ink, paper = theme.highlight(theme.accent) if frame == current else (theme.dim, theme.paper)
        labels.write(x, y + height, [(f"{frame} ×{sprite.holds[frame]}", ink)], paper)
    return [Inset(labels, (area.x, area.y)), *thumbnails]


def _arrangement(frames: int, size: Point) -> Point:
    """How many frames go across and down, in as few rows as leave them legible."""
    most_across = max(1, size[0] // (_SMALLEST_FRAME[0] + 1))
    most_down = max(1, size[1] // (_SMALLEST_FRAME[1] + 1))
    down = min(most_down, math.ceil(frames / most_across))
    return min(most_across, math.ceil(frames / down)), down
