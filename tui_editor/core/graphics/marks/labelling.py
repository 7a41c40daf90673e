"""Labels as cells: each beside its shape, none on another, and too few to hide the picture."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import Cell, Grid, Row, fitted, text_cells
from tui_editor.core.graphics.picture import Labels, Shape

from .marking import StillOverlay
from .shape_marks import shapes_in_view

_WIDEST = 20  # cells
_SHARE = 0.08  # of the canvas, that labels may cover
_SHARE_WITH_REPEATS = 0.04  # beyond this, no label is written a second time
_LEAST_CANVAS = 800  # cells; a smaller one has as much room for labels
_MOST_TRIED = 120
_LONGEST_TEXT = 4000  # characters
_SMALL = 40  # cells; a label keeps off a shape of no more than this


class LabelOverlay(StillOverlay):
    def __init__(self, marks: Labels, camera: Camera) -> None:
        self._runs = _laid_out(marks, camera).runs
        super().__init__(marks, self._runs)

    def _drawn(self, plain: Row, y: int) -> Row:
        line = Grid([plain], len(plain))
        for x, cells in self._runs[y]:
            line.put(x, 0, cells)
        return line.rows[0]


def _laid_out(marks: Labels, camera: Camera) -> _Page:
    page, shapes = _Page(camera.canvas, marks.paper), shapes_in_view(marks.shapes, camera)
    for shape in [shape for shape in shapes if shape.text][:_MOST_TRIED]:
        page.fill(shape, camera.cells(shape.area))
    urgent = [shape for shape in marks.urgent if shape.area.overlaps(camera.seen)]
    others = [(shape, camera.cells(shape.area)) for shape in _by_rarity(shapes)]
    for _, area in others:
        page.keep_off(area)
    for shape in urgent:
        area = camera.cells(shape.area)
        if shape.edge != "box":  # it is marked by a line around it
            area = Rect(area.x - 1, area.y - 1, area.width + 2, area.height + 2)
        page.keep_off(area)
        if shape.label and page.covered < _SHARE:
            page.label(shape, area, must_show=True)
    done = {(shape.area, shape.label) for shape in urgent}
    written = set()
    for shape, area in others:
        limit = _SHARE_WITH_REPEATS if shape.label in written else _SHARE
        if page.covered < limit and (shape.area, shape.label) not in done:
            page.label(shape, area)
            written.add(shape.label)
    return page


def _by_rarity(shapes: list[Shape]) -> list[Shape]:
    """Those worth trying to label. The one door comes before the twentieth coin."""
    alike: dict[str, list[Shape]] = defaultdict(list)
    for shape in shapes:
        alike[shape.label].append(shape)
    alike.pop("", None)
    in_turns = chain.from_iterable(zip_longest(*sorted(alike.values(), key=len)[:_MOST_TRIED]))
    return list(islice(filter(None, in_turns), _MOST_TRIED))


class _Page:
    """The canvas, as words are put on it. What is taken of a line is the bits of a number."""

    def __init__(self, size: Point, paper: int) -> None:
        self.runs: dict[int, list[tuple[int, Sequence[Cell]]]] = {}  # by line, with their columns
        self.covered = 0.0  # as a share of it
        self._canvas = Rect(0, 0, *size)
        self._paper = paper
        self._written = [0] * self._canvas.height
        self._kept_off = [0] * self._canvas.height

    def keep_off(self, area: Rect) -> None:
        if area.width * area.height <= _SMALL and (shown := area.shared_with(self._canvas)):
            for y in range(shown.y, shown.bottom):
                self._kept_off[y] |= _bits(shown.x, shown.width)

    def label(self, shape: Shape, area: Rect, must_show: bool = False) -> None:
        """One that must show may cover other shapes, though never another label."""
        widest = self._canvas.width if must_show else min(_WIDEST, self._canvas.width)
        cells = fitted(list(text_cells(shape.label, shape.ink, self._paper)), widest)
        free = [
            (x, y)
            for x, y in self._places(area, len(cells))
            if not self._written[y] & _bits(x - 1, len(cells) + 2)
        ]
        clear = [(x, y) for x, y in free if not self._kept_off[y] & _bits(x, len(cells))]
        if places := clear or (free if must_show else []):
            self._write(*places[0], cells)

    def _places(self, area: Rect, width: int) -> Iterator[Point]:
        """The best first: on a large shape's top edge, or else above, below or beside the shape."""
        _, _, columns, rows = self._canvas
        left, right = max(area.x, 0), min(area.right, columns)
        top, bottom = max(area.y, 0), min(area.bottom, rows)
        middle = (left + right - width) // 2
        places = [(middle, top - 1), (middle, bottom), (left, top - 1), (right - width, top - 1)]
        if area.width * area.height > _SMALL:
            places = [(left + 1, top), *places, (left + 1, bottom - 1)]
        beside = [(right, top), (left - width, top)]
        yield from ((clamp(x, 0, columns - width), y) for x, y in places if 0 <= y < rows)
        yield from ((x, y) for x, y in beside if 0 <= x <= columns - width and 0 <= y < rows)

    def fill(self, shape: Shape, area: Rect) -> None:
        """Words go inside a shape's outline, or in its place where it is too small for both."""
        if area.height > 2 and area.width > 2:
            area = Rect(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
        text = shape.text[: min(2 * area.width * area.height + 1, _LONGEST_TEXT)]
        lines = [
            line
            for paragraph in text.splitlines()
            for line in textwrap.wrap(paragraph, area.width) or [""]
        ]
        if len(lines) > area.height:
            lines[area.height - 1] += "…"
        for y, line in enumerate(lines[: area.height], start=area.y):
            if 0 <= y < self._canvas.height:
                cells = list(text_cells(line, shape.ink, self._paper))
                self._write(area.x, y, fitted(cells, area.width))

    def _write(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        self.runs.setdefault(y, []).append((x, cells))
        self._written[y] |= _bits(x, len(cells))
        self.covered += len(cells) / max(_LEAST_CANVAS, self._canvas.width * self._canvas.height)


def _bits(first: int, count: int) -> int:
    return (1 << max(0, first + count)) - (1 << max(0, first))
