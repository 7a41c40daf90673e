"""Where the overview puts each screen: on a card of whole cells, laid out as in the stage."""

from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp

_HEIGHTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48)  # of a card, at each step of zoom
_LEGIBLE_WIDTH, _LEGIBLE_HEIGHT = 10, 3  # at less than both, the tags hide most of a picture
_LEAST_WIDTH = 7  # a number and a count
_MOST_SQUEEZED = 0.85  # of a card's width, to get all the columns in
_LEAST_SHOWN = (3, 2)  # screens, so that one alone is seen to be among others
_SHOWN_OF_A_STRIP = 4  # screens, along a stage that is far too long to fit


class ChartRoom(NamedTuple):
    """All that a chart's layout depends on, besides what is in use."""

    cells: Point
    places: Point  # the stage's columns and rows
    shape: float  # the cells across for each cell down that keep a screen's proportions

    def card(self, height: int, columns: int) -> Point:
        """One that lets so many columns fit, if that takes only a little squeezing."""
        room = self._inner(height)[0]
        widest = room if height > _LEGIBLE_HEIGHT else room // min(3, self.places[0])
        width = max(_LEAST_WIDTH, min(round(height * self.shape), widest))
        if width * _MOST_SQUEEZED <= room // columns < width:
            width = room // columns
        return width, height

    def tallest_for(self, places: Point) -> int:
        """The height of the largest card of which so many fit, or 0."""
        columns, rows = places

        def fits(height: int) -> bool:
            (width, _), (across, down) = self.card(height, columns), self._inner(height)
            return width * columns <= across and height * rows <= down

        return max(filter(fits, range(1, self.cells[1] // rows + 1)), default=0)

    def _inner(self, height: int) -> Point:
        """Less the cells for a frame around the cursor, which small cards can't spare."""
        margin = height > _LEGIBLE_HEIGHT
        return self.cells[0] - margin, self.cells[1] - margin


class Chart(NamedTuple):
    """A part of the view. It stays put as the cursor moves and as screens are filled."""

    room: ChartRoom
    used: Rect  # the columns and rows that it was framed on
    card: Point  # in cells, with the gap at its right and below it
    corner: Point  # the cell at the top left of screen 1
    is_zoomed: bool = False  # its card's height was chosen, and doesn't follow the window

    @classmethod
    def framing(cls, room: ChartRoom, used: Rect, place: Point, height: int = 0) -> Chart:
        """With all that is used in the middle if that fits, or else with one place there."""
        card = room.card(height or _suitable_height(room, used), _shown_of(room, used)[0])
        x, y = (
            _centred(cells, side, range(first, first + count), own)
            for cells, side, first, count, own in zip(
                room.cells, card, used[:2], used.size, place, strict=True
            )
        )
        return cls(room, used, card, (x, y), bool(height))._scrolled((x, y)).following(place)

    def following(self, place: Point) -> Chart:
        """Scrolled, if it must be, to have a card in view."""
        x, y = (
            corner
            if 0 <= corner + own * side <= cells - side
            else _centred(cells, side, range(count), own)
            for corner, own, side, cells, count in zip(
                self.corner, place, self.card, self.room.cells, self.room.places, strict=True
            )
        )
        return self if (x, y) == self.corner else self._scrolled((x, y))

    def zoomed(self, steps: int, place: Point) -> Chart:
        """In, or for a negative number out: from a card that fills the room to all the cards."""
        room, height = self.room, self.card[1]
        least, most = max(1, room.tallest_for(room.places)), max(1, room.tallest_for((1, 1)))
        stops = {least, most, height, _suitable_height(room, self.used)}
        heights = sorted(stops | {each for each in _HEIGHTS if least < each < most})
        height = heights[clamp(heights.index(height) + steps, 0, len(heights) - 1)]
        framed = Rect(0, 0, *room.places) if height == least else self.used
        return Chart.framing(room, framed, place, height)._replace(used=self.used)

    def cells_of(self, place: Point) -> Rect:
        return Rect(*place, 1, 1).scaled(self.card).moved(*self.corner)

    def place_at(self, cell: Point) -> Point:
        (x, y), (left, top), (width, height) = cell, self.corner, self.card
        return (x - left) // width, (y - top) // height

    @property
    def seen(self) -> Rect:
        """The columns and rows of which anything shows."""
        view = Rect(-self.corner[0], -self.corner[1], *self.room.cells).squares_under(self.card)
        return view.shared_with(Rect(0, 0, *self.room.places)) or Rect(0, 0, 1, 1)

    def _scrolled(self, corner: Point) -> Chart:
        """No further than the stage's edges, with a cell to spare for the cursor's frame."""
        x, y = (
            (cells - side * count + 1) // 2
            if side * count <= cells
            else clamp(first, cells - side * count, 1)
            for first, cells, side, count in zip(
                corner, self.room.cells, self.card, self.room.places, strict=True
            )
        )
        return self._replace(corner=(x, y))


def _shown_of(room: ChartRoom, used: Rect) -> Point:
    columns, rows = (
        min(most, max(count, least))
        for count, least, most in zip(used.size, _LEAST_SHOWN, room.places, strict=True)
    )
    return columns, rows


def _suitable_height(room: ChartRoom, used: Rect) -> int:
    columns, rows = _shown_of(room, used)
    height = room.tallest_for((columns, rows))
    if height >= _LEGIBLE_HEIGHT or (
        height > 1 and room.card(height, columns)[0] >= _LEGIBLE_WIDTH
    ):
        return height
    # A strip can't be seen whole anyway, and has room to spare on its other side.
    across, down = (
        room.cells[0] // room.card(_LEGIBLE_HEIGHT, 1)[0],
        room.cells[1] // _LEGIBLE_HEIGHT,
    )
    if columns > 2 * across:
        height = room.tallest_for((_SHOWN_OF_A_STRIP, rows)) if rows <= 3 else 0
    elif rows > 2 * down:
        height = room.tallest_for((columns, _SHOWN_OF_A_STRIP)) if columns <= 3 else 0
    return max(height, min(_LEGIBLE_HEIGHT, room.cells[1]))


def _centred(cells: int, side: int, places: range, own: int) -> int:
    """Along one axis: where the first card starts."""
    if side * len(places) > cells:
        first = clamp(own - cells // side // 2, places.start, places.stop - cells // side)
        return (cells % side > 0) - first * side
    return (cells - side * len(places) + 1) // 2 - side * places.start
