"""Draws strokes: bright lines in a dark casing, so that one or the other shows on any art.

Every dot is opaque or clear. Terminals blend in different ways, and few colours make small files.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFilter

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.cells import channels, lightened
from tui_editor.core.graphics.marks.edges import points_between, side_of

from .strokes import PlacedStroke, Stroke

Paint = tuple[int, int, int, int]

CASING: Paint = (16, 16, 16, 255)
CLEAR: Paint = (0, 0, 0, 0)
_LEAST_BRIGHTNESS = 115  # of a line, to stand out from its casing
_DASH, _GAP = 5, 4  # in the line's widths
_SHORTEST_ARM, _LONGEST_ARM = 2, 5  # of a corner, in the line's widths
_ANY_INK = [0] + [255] * 255


@lru_cache(maxsize=64)
def paint_of(ink: int, least_brightness: int = _LEAST_BRIGHTNESS) -> Paint:
    return (*channels(lightened(ink, least_brightness)), 255)


def cased(lines: Image.Image, hairline: int) -> Image.Image:
    """With a casing around all that is drawn. It lies under every line, so it wipes out none."""
    inked = lines.getchannel("A")
    image = Image.new("RGBA", lines.size)
    image.paste(CASING, inked.filter(ImageFilter.BoxBlur(hairline)).point(_ANY_INK))
    image.paste(lines, inked)
    return image


def stroked(strokes: Iterable[PlacedStroke], area: Rect, hairline: int) -> Image.Image:
    """What an area of dots shows of them."""
    around = area.grown(hairline)  # a line just outside has its casing inside
    lines = Image.new("RGBA", around.size)
    pen = StrokePen(lines, around, hairline)
    for placed in strokes:
        pen.draw(placed, paint_of(placed.stroke.ink))
    inner = (hairline, hairline, hairline + area.width, hairline + area.height)
    return cased(lines, hairline).crop(inner)


class StrokePen:
    """Draws lines without their casing, on an image that shows some area of dots."""

    def __init__(self, image: Image.Image, area: Rect, hairline: int) -> None:
        self._drawing = ImageDraw.Draw(image)
        self._corner = area.x, area.y
        self._whole = Rect(0, 0, *image.size)
        self._hairline = hairline

    def draw(self, placed: PlacedStroke, paint: Paint | int) -> None:
        stroke, area = placed.stroke, placed.area.moved(-self._corner[0], -self._corner[1])
        if stroke.style == "path":
            self._drawing.point(self._dots(stroke, area), paint)
        elif stroke.style == "diamond":
            x, y, radius = area.x + area.width // 2, area.y + area.height // 2, area.width // 2
            tips = ((x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius))
            self._drawing.polygon(tips, paint)
        elif stroke.style == "rounded" and not stroke.side:
            edges = self._edges(area, 4 * stroke.width)
            self._drawing.rounded_rectangle(edges, 2 * stroke.width, None, paint, stroke.width)
        elif stroke.style == "thin" and not stroke.side and min(stroke.size) > 2 * stroke.width:
            self._drawing.rectangle(self._edges(area, stroke.width), None, paint, stroke.width)
        else:
            for bar in self._bars(stroke, area):
                self._drawing.rectangle(self._edges(bar, 1), paint)

    def _dots(self, stroke: Stroke, area: Rect) -> list[Point]:
        """Pillow's own line shifts with the edge of the image, so its parts wouldn't meet."""
        width = stroke.width
        left, top = area.x + width + 0.5, area.y + width + 0.5  # in a margin, and mid-dot
        size = (self._whole.width + 2 * width, self._whole.height + 2 * width)
        spots = [(left + x, top + y) for x, y in stroke.path]
        dots = [dot for ends in pairwise(spots) for dot in points_between(*ends, size)]
        brush = range(-width - width // 2, -(width // 2))
        return [(x + dx, y + dy) for dx in brush for dy in brush for x, y in dots]

    def _edges(self, area: Rect, margin: int) -> tuple[int, int, int, int]:
        """For Pillow. Those far outside the image are brought to a margin around it."""
        (x, y, width, height), (_, _, across, down) = area, self._whole
        if x >= 0 and y >= 0 and x + width <= across and y + height <= down:
            return x, y, x + width - 1, y + height - 1
        left, right = (clamp(edge, -margin, across + margin) for edge in (x, x + width - 1))
        top, bottom = (clamp(edge, -margin, down + margin) for edge in (y, y + height - 1))
        return left, top, right, bottom

    def _bars(self, stroke: Stroke, area: Rect) -> Iterator[Rect]:
        """The solid rectangles that make up a level or upright stroke."""
        width, frames = stroke.width, [area]
        if stroke.style == "shelf":
            yield side_of(area, "top", 2 * width)
            for side in ("left", "right"):
                yield from self._bars(stroke._replace(style="dashed", side=side), area)
            return
        if stroke.style == "double":
            width = (width - self._hairline) // 2
            frames.append(area.grown(-width - self._hairline))
        for frame in frames:
            if min(frame.width, frame.height) < 1:
                continue
            for side in (stroke.side,) if stroke.side else ("top", "bottom", "left", "right"):
                bar = side_of(frame, side, width)
                if side in ("top", "bottom"):
                    runs = _runs(stroke, bar.x, bar.width, self._whole.width)
                    yield from (Rect(x, bar.y, length, bar.height) for x, length in runs)
                else:
                    runs = _runs(stroke, bar.y, bar.height, self._whole.height)
                    yield from (Rect(bar.x, y, bar.width, length) for y, length in runs)


def _runs(stroke: Stroke, start: int, length: int, seen: int) -> list[tuple[int, int]]:
    """Where there is ink along one side, with each run's length. Only 0 to `seen` matters."""
    end, width = start + length, stroke.width
    if stroke.style == "corners":
        arm = clamp(min(stroke.size) // 3, _SHORTEST_ARM * width, _LONGEST_ARM * width)
        return [(start, min(arm, length)), (max(start, end - arm), min(arm, length))]
    if stroke.style == "dashed":
        dash, step = _DASH * width, (_DASH + _GAP) * width
        first = start if start >= 0 else start % step - step
        dashes = [(at, min(dash, end - at)) for at in range(first, min(end, seen), step)]
        return [*dashes, (max(start, end - width), min(width, length))]
    return [(start, length)]
