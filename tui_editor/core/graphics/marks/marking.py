"""A picture's marks as glyphs over its cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from tui_editor.core.base.geometry import Point, Rect, Side, clamp
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import (
    Cell,
    Grid,
    Row,
    backed,
    frames_to_keep,
    marked,
    text_cells,
)
from tui_editor.core.graphics.picture import (
    Cursor,
    LineStyle,
    Marks,
    Outline,
    Outlines,
    SpriteGlyphs,
)

# The four corners in reading order, then the level line and the upright one.
_GLYPHS: dict[LineStyle, str] = {
    "thin": "┌┐└┘─│",
    "heavy": "┏┓┗┛━┃",
    "double": "╔╗╚╝═║",
    "dashed": "····╌╎",
    "rounded": "╭╮╰╯─│",
    "corners": "┏┓┗┛━┃",
}


class StillOverlay(ABC):
    """Marks to lay over frame after frame. The same cells beneath give the very same result."""

    def __init__(self, marks: Marks, lines: Collection[int]) -> None:
        self.marks = marks
        self._lines = lines  # those that it draws on
        self._frames: dict[Grid, Grid] = {}
        self._latest_rows: dict[int, tuple[Row, Row]] = {}  # by line: plain, and marked

    def over(self, plain: Grid, frames_kept: int) -> Grid:
        if not self._lines:
            return plain
        if plain not in self._frames:
            if len(self._frames) >= frames_kept:
                self._frames.clear()
            grid = self._frames[plain] = plain.copy()
            for y in self._lines:
                grid.rows[y] = self._marked_row(plain.rows[y], y)
        return self._frames[plain]

    def _marked_row(self, plain: Row, y: int) -> Row:
        latest = self._latest_rows.get(y)
        if not (latest and latest[0] is plain):
            latest = self._latest_rows[y] = (plain, self._drawn(plain, y))
        return latest[1]

    @abstractmethod
    def _drawn(self, plain: Row, y: int) -> Row: ...


class LineOverlay(StillOverlay):
    """Glyphs and their inks, which `mark` puts on the colour that is there."""

    def __init__(
        self,
        marks: Marks,
        glyphs: dict[Point, tuple[str, int]],
        mark: Callable[[Cell, str, int], Cell],
    ) -> None:
        self._mark = mark
        self._by_line: dict[int, dict[int, tuple[str, int]]] = {}
        for (x, y), glyph in glyphs.items():
            self._by_line.setdefault(y, {})[x] = glyph
        super().__init__(marks, self._by_line)

    def _drawn(self, plain: Row, y: int) -> Row:
        cells, last, mark = plain.copy(), len(plain) - 1, self._mark
        for x, (glyph, ink) in self._by_line[y].items():
            if cells[x][0] and (x == last or cells[x + 1][0]):  # not on a wide glyph
                cells[x] = mark(cells[x], glyph, ink)
        return Row(cells)


class OutlineOverlay(LineOverlay):
    def __init__(self, marks: Outlines, camera: Camera) -> None:
        glyphs = {
            cell: (glyph, outline.ink)
            for outline in marks.outlines
            for area in dict.fromkeys(map(camera.cells, outline.areas))
            for cell, glyph in outline_glyphs(outline, area, camera.canvas).items()
        }
        super().__init__(marks, glyphs, backed if marks.darkens else marked)


class GlyphOverlay:
    """Sprites' glyphs at tick after tick. A short loop is drawn only once round."""

    def __init__(self, marks: SpriteGlyphs, camera: Camera, paper: int) -> None:
        self.marks = marks
        self.frames_kept = frames_to_keep(marks.sprites.loop, camera.canvas)
        self._camera = camera
        self._paper = paper
        self._frames: dict[tuple[Grid, int], Grid] = {}

    def over(self, plain: Grid, tick: int) -> Grid:
        key = (plain, tick % self.marks.sprites.loop)
        if key not in self._frames:
            if len(self._frames) >= self.frames_kept:
                self._frames.clear()
            self._frames[key] = self._drawn(plain, tick)
        return self._frames[key]

    def _drawn(self, plain: Grid, tick: int) -> Grid:
        poses = []
        for track in self.marks.sprites.tracks:
            animation, phase = track.animation, track.phase_at(tick)
            (dx, dy), (width, height) = animation.offset_at(phase), animation.size
            cells = text_cells(animation.glyph_at(phase), self.marks.ink, self._paper)
            poses.append((cells, dx + width // 2, dy + height // 2))
        grid = plain.copy()
        for index, x, y in self.marks.sprites.places:
            cells, to_middle_x, to_middle_y = poses[index]
            grid.put(*self._camera.cell((x + to_middle_x, y + to_middle_y)), cells)
        return grid


def draw_cursor(grid: Grid, cursor: Cursor, camera: Camera) -> None:
    x, y = camera.cell(cursor.pixel)
    x, y = clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)
    glyph, _, _ = grid.rows[y][x]
    if not (cursor.keeps_letter and glyph.isascii() and glyph.strip()):
        glyph = "+"
    grid.put(x, y, [(glyph, cursor.ink, cursor.paper)])


def outline_glyphs(outline: Outline, area: Rect, canvas: Point) -> dict[Point, str]:
    """Those that fall on the canvas, for one area of cells."""
    if outline.outside:
        area = Rect(area.x - 1, area.y - 1, area.width + 2, area.height + 2)
    if outline.side:
        area = _side_of(area, outline.side)
    *corner_glyphs, level, upright = tuple(_GLYPHS[outline.style])
    left, top, right, bottom = area.x, area.y, area.right - 1, area.bottom - 1
    columns = range(max(left, 0), min(area.right, canvas[0]))
    lines = range(max(top, 0), min(area.bottom, canvas[1]))
    glyphs = {}
    if outline.style != "corners":
        glyphs = {(x, y): upright for x in (left, right) if x in columns for y in lines}
        if area.width > 1 or area.height == 1:
            glyphs |= {(x, y): level for y in (top, bottom) if y in lines for x in columns}
    if area.width > 1 and area.height > 1:
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        for (x, y), glyph in zip(corners, corner_glyphs, strict=True):
            if x in columns and y in lines:
                glyphs[x, y] = glyph
    return glyphs


def _side_of(area: Rect, side: Side) -> Rect:
    match side:
        case "left":
            return area._replace(width=1)
        case "right":
            return area._replace(x=area.right - 1, width=1)
        case "top":
            return area._replace(height=1)
        case "bottom":
            return area._replace(y=area.bottom - 1, height=1)
