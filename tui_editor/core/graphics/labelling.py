"""Labels as cells: each beside its shape, none on another, and too few to hide the picture."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from tui_editor.core.base.geometry import Point, Rect, clamp

from .camera import Camera
from .cells import Cell, Grid, Row, fitted, text_cells
from .marking import StillOverlay
from .picture import Labels, Shape
from .shape_marks import shapes_in_view

_WIDEST = 20  # cells
_SHARE = 0.08  # of the canvas, that labels may cover
_MOST_TRIED = 150
_SMALL = 40  # cells; a label keeps off a shape of no more than this


class LabelOverlay(StillOverlay):
    def __init__(self, marks: Labels, camera: Camera) -> None:
        self._runs = _Layout(marks, camera).runs
        super().__init__(marks, self._runs)

    def _drawn(self, plain: Row, y: int) -> Row:
        line = Grid([plain], len(plain))
        for x, cells in self._runs[y]:
            line.put(x, 0, cells)
        return line.rows[0]


class _Layout:
    """What is taken of each line is kept as the bits of a number."""

    def __init__(self, marks: Labels, camera: Camera) -> None:
        self.runs: dict[int, list[tuple[int, Sequence[Cell]]]] = {}  # by line, with their columns
        self._camera = camera
        self._canvas = Rect(0, 0, *camera.canvas)
        self._paper = marks.paper
        self._written = [0] * self._canvas.height
        self._occupied = [0] * self._canvas.height
        self._room = _SHARE * self._canvas.width * self._canvas.height
        shapes = shapes_in_view(marks.shapes, camera)
        for shape in [shape for shape in shapes if shape.text][:_MOST_TRIED]:
            self._fill(shape)
        urgent = [shape for shape in marks.urgent if shape.area.overlaps(camera.seen)]
        urgent_areas = {(shape.area, shape.label) for shape in urgent}
        others = [
            shape for shape in _by_rarity(shapes) if (shape.area, shape.label) not in urgent_areas
        ]
        labelled = [
            (shape, camera.cells(shape.area)) for shape in (*urgent, *others) if shape.label
        ]
        for _, cells in labelled:
            if cells.width * cells.height <= _SMALL:
                self._occupy(cells)
        for shape, cells in labelled:
            if self._room <= 0:
                break
            self._label(shape, cells, is_urgent=(shape.area, shape.label) in urgent_areas)

    def _occupy(self, area: Rect) -> None:
        if shown := area.shared_with(self._canvas):
            for y in range(shown.y, shown.bottom):
                self._occupied[y] |= _bits(shown.x, shown.width)

    def _label(self, shape: Shape, area: Rect, is_urgent: bool) -> None:
        width = min(_WIDEST, self._canvas.width)
        cells = fitted(list(text_cells(shape.label, shape.ink, self._paper)), width)
        free = [
            (x, y)
            for x, y in self._places(area, len(cells))
            if not self._written[y] & _bits(x - 1, len(cells) + 2)
        ]
        clear = [(x, y) for x, y in free if not self._occupied[y] & _bits(x, len(cells))]
        if places := clear or (free if is_urgent else []):
            self._write(*places[0], cells)

    def _places(self, area: Rect, width: int) -> Iterator[Point]:
        """The best first: on a wide shape's top edge, or else above, below or beside the shape."""
        columns, rows = self._canvas.width, self._canvas.height
        left, right = max(area.x, 0), min(area.right, columns)
        top, bottom = max(area.y, 0), min(area.bottom, rows)
        middle = (left + right - width) // 2
        places = [(middle, top - 1), (middle, bottom), (left, top - 1), (right - width, top - 1)]
        if area.width * area.height > _SMALL:
            places = [(left + 1, top), *places, (left + 1, bottom - 1)]
        beside = [(right, top), (left - width, top)]
        yield from ((clamp(x, 0, columns - width), y) for x, y in places if 0 <= y < rows)
        yield from ((x, y) for x, y in beside if 0 <= x <= columns - width and 0 <= y < rows)

    def _fill(self, shape: Shape) -> None:
        """Words go inside a shape's outline, or in its place where it is too small for both."""
        area = self._camera.cells(shape.area)
        if area.height > 2 and area.width > 2:
            area = Rect(area.x + 1, area.y + 1, area.width - 2, area.height - 2)
        lines = [
            line
            for paragraph in shape.text[: area.width * area.height + 1].splitlines()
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
        self._room -= len(cells)


def _by_rarity(shapes: list[Shape]) -> list[Shape]:
    """Those worth trying to label. The one door comes before the twentieth coin."""
    alike: dict[str, list[Shape]] = defaultdict(list)
    for shape in shapes:
        alike[shape.label].append(shape)
    alike.pop("", None)
    in_turns = chain.from_iterable(zip_longest(*sorted(alike.values(), key=len)))
    return list(islice(filter(None, in_turns), _MOST_TRIED))


def _bits(first: int, count: int) -> int:
    return (1 << max(0, first + count)) - (1 << max(0, first))
