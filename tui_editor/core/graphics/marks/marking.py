"""A picture's marks as glyphs over its cells."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import HOLE, Cell, Grid, Row, frames_to_keep, text_cells
from tui_editor.core.graphics.covers import text_runs
from tui_editor.core.graphics.picture import Cursor, Marks, SpriteGlyphs, wrapped_place

from .edges import hairline_of
from .junctions import joined

InkedGlyphs = dict[Point, tuple[str, int]]  # by cell
Marker = Callable[[Cell, str, int], Cell]  # puts a glyph in some ink in the place of a cell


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

    def __init__(self, marks: Marks, glyphs: InkedGlyphs, mark: Marker) -> None:
        self._mark = mark
        self._by_line: dict[int, dict[int, tuple[str, int]]] = {}
        for (x, y), glyph in glyphs.items():
            self._by_line.setdefault(y, {})[x] = glyph
        super().__init__(marks, self._by_line)

    def _drawn(self, plain: Row, y: int) -> Row:
        cells, last, mark = plain.copy(), len(plain) - 1, self._mark
        for x, (glyph, ink) in self._by_line[y].items():
            if cells[x][0] and (x == last or cells[x + 1][0]):  # not on a wide glyph
                cells[x] = mark(cells[x], joined(cells[x][0], glyph), ink)
        return Row(cells)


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
        poses, (left, top) = [], self.marks.sprites.corner
        for track in self.marks.sprites.tracks:
            animation, phase = track.animation, track.phase_at(tick)
            (dx, dy), (width, height) = animation.offset_at(phase), animation.size
            cells = text_cells(animation.glyph_at(phase), self.marks.ink, self._paper)
            wrapping = animation if any(animation.laps) else None
            poses.append((cells, dx, dy, wrapping, left + width // 2, top + height // 2))
        grid = plain.copy()
        for index, x, y in self.marks.sprites.places:
            cells, dx, dy, wrapping, to_middle_x, to_middle_y = poses[index]
            x, y = wrapped_place(wrapping, x + dx, y + dy) if wrapping else (x + dx, y + dy)
            grid.put(*self._camera.cell((x + to_middle_x, y + to_middle_y)), cells)
        return grid


def draw_cursor(grid: Grid, cursor: Cursor, camera: Camera) -> None:
    x, y = camera.cell(cursor.pixel)
    x, y = clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)
    glyph, _, _ = grid.rows[y][x]
    if not (cursor.keeps_letter and glyph.isascii() and glyph.strip()):
        glyph = "+"
    grid.put(x, y, [(glyph, cursor.ink, cursor.paper)])


def uncover_cursor(grid: Grid, cursor: Cursor, camera: Camera) -> None:
    """Take away the words that would hide a cursor of real pixels."""
    ring = camera.project(Rect(*cursor.pixel, 1, 1)).grown(hairline_of(camera))
    left, top, width, height = ring.squares_under(camera.cell_dots)
    for y in {clamp(line, 0, grid.height - 1) for line in (top, top + height - 1)}:
        first, last = (clamp(x, 0, grid.width - 1) for x in (left, left + width - 1))
        for start, stop in text_runs(grid.rows[y], 0, grid.width):
            if start <= last and first < stop:
                grid.put(start, y, [HOLE] * (stop - start))
