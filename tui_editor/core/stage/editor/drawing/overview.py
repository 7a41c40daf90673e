"""The overview page: a map of the screens' pictures, with their numbers, chapters and counts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.graphics.camera import TWO_DOTS, Camera, fill_scale
from tui_editor.core.graphics.cells import BOLD, Cell, Grid, fitted, span_cells, text_cells
from tui_editor.core.graphics.picture import Inset, LineStyle, Outline, Outlines, Picture, Tag, Tags
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.editor.chart import Chart
from tui_editor.core.stage.editor.charting import chart_of
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.places import screens_within
from tui_editor.core.stage.model.manifest import format_screens
from tui_editor.core.stage.render.stage_map import (
    DAMAGED,
    NO_KEY,
    UNREACHED,
    MapStyle,
    Tagger,
    at_right,
    fault_of,
    map_layers,
    tags_on,
)

from .far_selection import selection_layer
from .shading import shading_of

_MOST_STRETCHED = 1.25  # a picture fills its card, unless it would be this much out of shape
_PIXELS_A_DOT_IN_CELLS = 2  # glyphs finer than half blocks are kept for what is reduced
_FAULTS = {NO_KEY: "no Key", DAMAGED: "damaged", UNREACHED: "unreached"}


class _Sheet(NamedTuple):
    """The chart as a plane of pixels, which starts at screen 1."""

    chart: Chart
    cell_dots: Point

    @property
    def _pixels_a_dot(self) -> int:
        return _PIXELS_A_DOT_IN_CELLS if self.cell_dots == TWO_DOTS else 1

    def camera(self, canvas: Point) -> Camera:
        (x, y), (across, down) = self.chart.corner, self.cell_dots
        origin = (-x * across, -y * down)
        return Camera.on_canvas(canvas, origin, 1 / self._pixels_a_dot, self.cell_dots)

    def card(self, place: Point) -> Rect:
        """Without the gap to the next."""
        x, y, width, height = Rect(*place, 1, 1).scaled(self.chart.card).scaled(self.cell_dots)
        gap = max(1, self.cell_dots[0] // 3)
        below = 0 if height <= 2 else gap
        return Rect(x, y, width - gap, height - below).scaled((self._pixels_a_dot,) * 2)

    def words(self, place: Point) -> Rect:
        """The cells that a card's tags may be in. They keep off the next card's number."""
        cells = self.chart.cells_of(place)
        return cells._replace(width=cells.width - 1)

    def picture(self, place: Point, screen_size: Point) -> Rect:
        """In a card of one line, it is beside the number."""
        x, y, width, height = card = self.card(place)
        if self.chart.card[1] == 1:
            return card._replace(x=x + width // 2, width=width - width // 2)
        scale = fill_scale(screen_size, card.size)
        across, down = (
            most if side * scale * _MOST_STRETCHED > most else max(1, round(side * scale))
            for side, most in zip(screen_size, card.size, strict=True)
        )
        return Rect(x + (width - across) // 2, y + (height - down) // 2, across, down)


def draw(context: StageContext) -> Picture:
    stage, view, theme, memo = context.document, context.view, context.theme, context.memo
    sheet = _Sheet(chart_of(context), context.capabilities.cell_dots)
    has_colour = context.capabilities.depth != "none"
    style = MapStyle(theme, has_colour, shading=shading_of(context))
    selections = view.selections
    still = memo(_still_parts)(memo, stage, selections, sheet, context.canvas, style)
    tagger = Tagger(stage, style)
    marked = sorted(view.marked_screens(stage.manifest))
    marked_places = [stage.manifest.position_of(number) for number in marked]
    marked_tags = (
        Tag(*sheet.words(place)[:2], tagger.number(number, theme.selection))
        for number, place in zip(marked, marked_places, strict=True)
    )
    place = stage.manifest.position_of(view.screen)
    own_tags = _tags_of(view.screen, sheet.words(place), tagger, selections, theme.accent)
    edges, tags = still.marks
    marks = (
        edges,
        _frames(marked_places, "double", theme.selection, sheet),
        tags,
        tags_on(context.canvas, marked_tags),
        _frames([place], "heavy", theme.accent, sheet),
        Tags(tuple(own_tags)),
    )
    return still._replace(marks=marks)


def _still_parts(
    memo: Memo, stage: Stage, selections: Selections, sheet: _Sheet, canvas: Point, style: MapStyle
) -> Picture:
    """All that stays as it is while the cursor moves."""
    chart, theme = sheet.chart, style.theme
    places = screens_within(stage.manifest, chart.seen)
    areas = {number: sheet.picture(place, stage.manifest.size) for number, place in places.items()}
    bare = (number for number in places if not stage.has_art(number))
    layers = (
        *map_layers(memo, stage, areas, style._replace(boxed=frozenset(bare))),
        selection_layer(stage, selections, areas),
    )
    tagger = Tagger(stage, style)
    tags: list[Tag] = []
    for number, place in places.items():
        tags += _tags_of(number, sheet.words(place), tagger, selections)
    empty = [sheet.card(place) for number, place in places.items() if stage.holds_nothing(number)]
    is_edged = not style.has_colour and chart.card[1] > 1
    edges = Outlines((Outline(tuple(empty), "dashed", theme.line),) if is_edged else ())
    legend = Inset(_legend(stage, tagger, theme, canvas[0]), (0, chart.room.cells[1]))
    return Picture(
        sheet.camera(canvas), theme.paper, layers, (edges, tags_on(canvas, tags)), (legend,)
    )


def _tags_of(
    number: int, cells: Rect, tagger: Tagger, selections: Selections, highlight: int | None = None
) -> Iterator[Tag]:
    """A card of one line has room for only what is out of the ordinary."""
    yield Tag(cells.x, cells.y, tagger.number(number, highlight))
    if cells.height > 1:
        yield at_right(tagger.objects(number), cells.right, cells.bottom - 1)
    yield from tagger.warnings(number, cells)
    if refs := selections.get(number):
        yield at_right(tagger.selected(len(refs)), cells.right, cells.y)


def _frames(places: Iterable[Point], style: LineStyle, colour: int, sheet: _Sheet) -> Outlines:
    """Among cells, a frame runs through the gaps, and a card of one line has no room for it."""
    cards = tuple(map(sheet.card, places))
    is_in_cells = sheet.cell_dots == TWO_DOTS
    if is_in_cells:
        above_gap = (card._replace(height=card.height - _PIXELS_A_DOT_IN_CELLS) for card in cards)
        cards = tuple(above_gap) if sheet.chart.card[1] > 1 else ()
    return Outlines((Outline(cards, style, colour | BOLD, outside=is_in_cells),), darkens=True)


def _legend(stage: Stage, tagger: Tagger, theme: Theme, width: int) -> Grid:
    """The chapters, and what the marks that this stage has mean."""
    faults = {fault_of(stage, number) for number in NUMBERS}
    if tagger.unreached:
        faults.add(UNREACHED)
    notes: list[Cell] = []
    for fault, meaning in _FAULTS.items():
        if fault in faults:
            notes += tagger.fault(fault) + text_cells(f" {meaning}  ", theme.dim, theme.paper)
    if len(notes) < width // 4:
        notes += text_cells("lower right: objects ", theme.dim, theme.paper)
    room = width - len(notes) - 2
    chapters = _chapters(stage, tagger, theme, has_screens=True)
    if len(chapters) > room:
        chapters = _chapters(stage, tagger, theme, has_screens=False)
    legend = Grid.blank((width, 1), theme.paper)
    legend.put(1, 0, fitted(chapters, room))
    legend.put(width - len(notes), 0, notes)
    return legend


def _chapters(stage: Stage, tagger: Tagger, theme: Theme, has_screens: bool) -> list[Cell]:
    cells: list[Cell] = []
    for index, chapter in enumerate(stage.manifest.chapters):
        screens = f" {format_screens(chapter.screens)}" if has_screens else ""
        words = [(f" {chapter.name}", theme.ink), (f"{screens}  ", theme.dim)]
        cells += [*tagger.chapter(index), *span_cells(words, theme.paper)]
    return cells[:-2]
