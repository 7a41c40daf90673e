"""A picture's parts moved across its plane, as when a part of a scene is shown within the whole."""

from collections.abc import Callable
from typing import Any

from tui_editor.core.base.geometry import Point, Rect

from .artwork import Figure, Wallpaper
from .picture import (
    Gridlines,
    Labels,
    Layer,
    Marks,
    Outlines,
    Picture,
    Shape,
    Shapes,
    SpriteGlyphs,
    Sprites,
)


class PartMover:
    """A part that is the very same as in the last picture is moved to the very same part."""

    def __init__(self, by: Point) -> None:
        self._by = by
        self._earlier: dict[int, tuple[object, Any]] = {}  # by a part's id: it, and it moved
        self._latest: dict[int, tuple[object, Any]] = {}

    def moved(self, picture: Picture) -> Picture:
        """Its layers must be sprites or wallpaper, and its shapes' edges level or upright."""
        self._earlier, self._latest = self._latest, {}
        cursor = picture.cursor
        return picture._replace(
            layers=tuple(self._kept(self._layer, layer) for layer in picture.layers),
            marks=tuple(self._kept(self._marks, marks) for marks in picture.marks),
            cursor=cursor and cursor._replace(pixel=self._point(cursor.pixel)),
        )

    def _kept[T](self, move: Callable[[T], T], part: T) -> T:
        known = self._latest.get(id(part)) or self._earlier.get(id(part))
        moved: T = known[1] if known else move(part)
        self._latest[id(part)] = part, moved
        return moved

    def _layer(self, layer: Layer) -> Layer:
        if isinstance(layer, Wallpaper):
            (art, place), area = layer
            return Wallpaper(Figure(art, self._area(place)), self._area(area))
        assert isinstance(layer, Sprites)
        return self._sprites(layer)

    def _marks(self, marks: Marks) -> Marks:
        match marks:
            case Gridlines(area, square, corner):
                return Gridlines(self._area(area), square, self._point(corner))
            case Outlines(outlines, darkens):
                moved = (it._replace(areas=tuple(map(self._area, it.areas))) for it in outlines)
                return Outlines(tuple(moved), darkens)
            case SpriteGlyphs(sprites, ink):
                return SpriteGlyphs(self._sprites(sprites), ink)
            case Shapes():
                return self._shapes(marks)
            case Labels(shapes, paper, urgent):
                all_moved = self._kept(self._shapes, shapes)
                return Labels(all_moved, paper, tuple(map(self._shape, urgent)))
            case _:  # tags are at cells
                return marks

    def _sprites(self, sprites: Sprites) -> Sprites:
        return Sprites(sprites.tracks, sprites.places, self._point(sprites.corner))

    def _shapes(self, shapes: Shapes) -> Shapes:
        return Shapes(list(map(self._shape, shapes.shapes)))

    def _shape(self, shape: Shape) -> Shape:
        return shape._replace(area=self._area(shape.area))

    def _area(self, area: Rect) -> Rect:
        return Rect.moved(area, *self._by)

    def _point(self, point: Point) -> Point:
        return point[0] + self._by[0], point[1] + self._by[1]
