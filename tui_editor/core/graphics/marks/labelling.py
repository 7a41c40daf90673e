"""Labels as cells: each beside its shape, none on another, and too few to hide the picture.

The ordinary ones are laid out with no regard to the urgent ones, and then give way to them. So a
label never jumps about as the focus moves.
"""

import copy
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import TWO_DOTS, Camera
from tui_editor.core.graphics.cells import Cell, Grid, Row, fitted, text_cells
from tui_editor.core.graphics.picture import Labels, Shape, Shapes

from .edges import hairline_of
from .marking import StillOverlay
from .shape_marks import shapes_in_view

_WIDEST = 20  # cells
_SHARE = 0.08  # of the canvas, that labels may cover
_SHARE_WITH_REPEATS = 0.04  # beyond this, no label is written a second time
_LEAST_CANVAS = 800  # cells; a smaller one has as much room for labels
_MOST_TRIED = 120
_LONGEST_TEXT = 4000  # characters
_AROUND = 4  # hairlines, that a line around a shape takes in real pixels
_SMALL = 40  # cells; a label keeps off a shape of no more than this


class _Words(NamedTuple):
    x: int
    y: int
    cells: Sequence[Cell]
    shape: Shape


class LabelOverlay(StillOverlay):
    def __init__(self, marks: Labels, camera: Camera) -> None:
        self._by_line: dict[int, list[_Words]] = {}
        for words in _laid_out(marks, camera).words:
            self._by_line.setdefault(words.y, []).append(words)
        super().__init__(marks, self._by_line)

    def _drawn(self, plain: Row, y: int) -> Row:
        line = Grid([plain], len(plain))
        for words in self._by_line[y]:
            line.put(words.x, 0, words.cells)
        return line.rows[0]


def _laid_out(marks: Labels, camera: Camera) -> _Page:
    blank, ordinary = _ordinary_labels(marks.shapes, marks.paper, camera)
    page, marked = blank.copy(), _Page(camera, marks.paper)
    urgent = [shape for shape in marks.urgent if shape.area.overlaps(camera.seen)]
    for shape in urgent:
        area = _marked_cells(shape, camera)
        page.keep_off(area)
        marked.keep_off(area)
        if shape.label and page.covered < _SHARE:
            page.label(shape, area, must_show=True)
    done = {(shape.area, shape.label) for shape in urgent}
    for words in ordinary:
        x, y, cells, shape = words
        is_in_the_way = page.is_taken(x, y, len(cells)) or marked.is_kept_off(x, y, len(cells))
        if page.covered < _SHARE and not is_in_the_way and (shape.area, shape.label) not in done:
            page.write(words)
    return page


def _marked_cells(shape: Shape, camera: Camera) -> Rect:
    """Those of an urgent shape, with the line around it."""
    if camera.cell_dots != TWO_DOTS:
        dots = camera.project(shape.area).grown(_AROUND * hairline_of(camera))
        return dots.squares_under(camera.cell_dots)
    return camera.cells(shape.area).grown(0 if shape.edge == "box" else 1)


@lru_cache(maxsize=2)
def _ordinary_labels(marks: Shapes, paper: int, camera: Camera) -> tuple[_Page, list[_Words]]:
    """The page before any label is on it, and the labels that it then takes."""
    blank, shapes = _Page(camera, paper), shapes_in_view(marks, camera)
    for shape in [shape for shape in shapes if shape.text][:_MOST_TRIED]:
        blank.fill(shape, camera.cells(shape.area))
    labelled = [(shape, camera.cells(shape.area)) for shape in _by_rarity(shapes)]
    for _, area in labelled:
        blank.keep_off(area)
    page, written = blank.copy(), set()
    for shape, area in labelled:
        if page.covered < (_SHARE_WITH_REPEATS if shape.label in written else _SHARE):
            page.label(shape, area)
            written.add(shape.label)
    return blank, page.words[len(blank.words) :]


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

    def __init__(self, camera: Camera, paper: int) -> None:
        self.words: list[_Words] = []
        self.covered = 0.0  # as a share of it
        self._canvas = Rect(0, 0, *camera.canvas)
        self._are_edges_cells = camera.cell_dots == TWO_DOTS
        self._paper = paper
        self._written = [0] * self._canvas.height
        self._kept_off = [0] * self._canvas.height

    def copy(self) -> _Page:
        page = copy.copy(self)
        page.words, page._written = self.words.copy(), self._written.copy()
        page._kept_off = self._kept_off.copy()
        return page

    def is_taken(self, x: int, y: int, width: int) -> bool:
        """Whether words there would touch others."""
        return bool(self._written[y] & _bits(x - 1, width + 2))

    def is_kept_off(self, x: int, y: int, width: int) -> bool:
        return bool(self._kept_off[y] & _bits(x, width))

    def keep_off(self, area: Rect) -> None:
        if area.width * area.height <= _SMALL and (shown := area.shared_with(self._canvas)):
            for y in range(shown.y, shown.bottom):
                self._kept_off[y] |= _bits(shown.x, shown.width)

    def label(self, shape: Shape, area: Rect, must_show: bool = False) -> None:
        """One that must show may cover other shapes, though never another label."""
        widest = self._canvas.width if must_show else min(_WIDEST, self._canvas.width)
        cells = fitted(list(text_cells(shape.label, shape.ink, self._paper)), widest)
        width = len(cells)
        free = [(x, y) for x, y in self._places(area, width) if not self.is_taken(x, y, width)]
        clear = [(x, y) for x, y in free if not self.is_kept_off(x, y, width)]
        if places := clear or (free if must_show else []):
            self.write(_Words(*places[0], cells, shape))

    def _places(self, area: Rect, width: int) -> Iterator[Point]:
        """The best first: on a large shape's top edge, or else above, below or beside the shape.

        An edge in real pixels would be broken by words, so they go above it if they can.
        """
        _, _, columns, rows = self._canvas
        left, right = max(area.x, 0), min(area.right, columns)
        top, bottom = max(area.y, 0), min(area.bottom, rows)
        middle = (left + right - width) // 2
        places = [(middle, top - 1), (middle, bottom), (left, top - 1), (right - width, top - 1)]
        if area.width * area.height > _SMALL:
            above = [] if self._are_edges_cells else [(left + 1, top - 1)]
            places = [*above, (left + 1, top), *places, (left + 1, bottom - 1)]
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
                self.write(_Words(area.x, y, fitted(cells, area.width), shape))

    def write(self, words: _Words) -> None:
        x, y, cells, _ = words
        self.words.append(words)
        self._written[y] |= _bits(x, len(cells))
        self.covered += len(cells) / max(_LEAST_CANVAS, self._canvas.width * self._canvas.height)


def _bits(first: int, count: int) -> int:
    return (1 << max(0, first + count)) - (1 << max(0, first))
