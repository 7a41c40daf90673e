"""Outlines as glyphs. Those that meet are joined, and none is lost under another."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import LineStyle, Outline, Outlines

from .edges import side_of
from .junctions import joined
from .marking import InkedGlyphs


class _LineGlyphs(NamedTuple):
    corners: str  # in reading order
    level: str
    upright: str
    spot: str  # for an area of one cell
    level_ends: str = "├┤"  # of an area that is one cell high
    upright_ends: str = "┬┴"


_GLYPHS: dict[LineStyle, _LineGlyphs] = {
    "thin": _LineGlyphs("┌┐└┘", "─", "│", "□"),
    "heavy": _LineGlyphs("┏┓┗┛", "━", "┃", "■", "┣┫", "┳┻"),
    "double": _LineGlyphs("╔╗╚╝", "═", "║", "■", "╠╣", "╦╩"),
    "dashed": _LineGlyphs("····", "╌", "╎", "◇", "··", "··"),
    "rounded": _LineGlyphs("╭╮╰╯", "─", "│", "□"),
    "corners": _LineGlyphs("┏┓┗┛", "━", "┃", "■"),
    "shelf": _LineGlyphs("╒╕╎╎", "═", "╎", "═", "╒╕", "╤╎"),
}
_SEVERAL = "▣"


def outline_glyphs(marks: Outlines, camera: Camera) -> InkedGlyphs:
    lines: InkedGlyphs = {}
    spots: InkedGlyphs = {}  # a box within one cell, which no line may hide
    for outline in marks.outlines:
        areas = list(map(camera.cells, outline.areas))
        for area in dict.fromkeys(areas):
            is_spot = area.size == (1, 1) and not outline.outside
            glyphs = edge_glyphs(outline, area, camera.canvas)
            add_joined(spots if is_spot else lines, glyphs, outline.ink)
        if len(areas) > 1 and not outline.outside:
            spots |= coinciding(((area, outline.ink) for area in areas), camera.canvas)
    return lines | spots


def add_joined(glyphs: InkedGlyphs, more: dict[Point, str], ink: int) -> None:
    for cell, glyph in more.items():
        under = glyphs.get(cell)
        glyphs[cell] = joined(under[0], glyph) if under else glyph, ink


def coinciding(boxes: Iterable[tuple[Rect, int]], canvas: Point) -> InkedGlyphs:
    """A sign at the top left of boxes that have the same cells, and so would pass for one."""
    seen, signs, whole = set(), {}, Rect(0, 0, *canvas)
    for area, ink in boxes:
        if area in seen:
            signs[area.x, area.y] = _SEVERAL, ink
        seen.add(area)
    return {cell: sign for cell, sign in signs.items() if whole.holds(cell)}


def edge_glyphs(outline: Outline, area: Rect, canvas: Point) -> dict[Point, str]:
    """Those that fall on the canvas, for one area of cells."""
    if outline.outside:
        area = _grown_on(canvas, area) if outline.stays_in_view else area.grown(1)
    if outline.side:
        area = side_of(area, outline.side)
    level, upright = _GLYPHS[outline.style].level, _GLYPHS[outline.style].upright
    left, top, right, bottom = area.x, area.y, area.right - 1, area.bottom - 1
    columns = range(max(left, 0), min(area.right, canvas[0]))
    lines = range(max(top, 0), min(area.bottom, canvas[1]))
    glyphs = {}
    if outline.style != "corners":
        if outline.side not in ("top", "bottom"):
            glyphs = {(x, y): upright for x in (left, right) if x in columns for y in lines}
        if area.width > 1 or outline.side in ("top", "bottom"):
            levels = (top,) if outline.style == "shelf" else (top, bottom)
            glyphs |= {(x, y): level for y in levels if y in lines for x in columns}
    if not outline.side:
        for (x, y), glyph in _corners(outline.style, area):
            if x in columns and y in lines:
                glyphs[x, y] = glyph
    return glyphs


def _grown_on(canvas: Point, area: Rect) -> Rect:
    """By a cell, except on a side that is at the canvas's very edge."""
    left, top = (edge if edge == 0 else edge - 1 for edge in (area.x, area.y))
    right, bottom = (
        edge if edge == last else edge + 1
        for edge, last in zip((area.right, area.bottom), canvas, strict=True)
    )
    return Rect(left, top, right - left, bottom - top)


def _corners(style: LineStyle, area: Rect) -> Iterable[tuple[Point, str]]:
    """An area with no room for four has two ends, or it would be taken for a line."""
    left, top, right, bottom = area.x, area.y, area.right - 1, area.bottom - 1
    glyphs = _GLYPHS[style]
    if area.width > 1 and area.height > 1:
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        return zip(corners, glyphs.corners, strict=True)
    if area.width == area.height:
        return [((left, top), glyphs.spot)]
    ends = glyphs.level_ends if top == bottom else glyphs.upright_ends
    return zip(((left, top), (right, bottom)), ends, strict=True)
