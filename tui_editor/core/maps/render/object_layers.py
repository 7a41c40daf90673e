"""An object layer as figures and shapes. After an edit, only the edited objects are worked out."""

from operator import attrgetter
from typing import NamedTuple

from tui_editor.core.base.sequences import Mapper
from tui_editor.core.graphics.artwork import Figure, Figures
from tui_editor.core.graphics.picture import Shape
from tui_editor.core.graphics.theme import DARK
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.maps import ResolvedObject, Tint
from tui_editor.core.tiled.placing import Exact, anchor_of, object_bounds
from tui_editor.core.tiled.poses import Pose, posed_object
from tui_editor.core.tiled.tilesets import Tile

from .art import PoseArt, file_name, missing_art
from .object_shapes import shape_of


class ObjectStyle(NamedTuple):
    """What a layer gives to its objects."""

    offset: Exact
    tint: Tint
    ink: int
    draws_text: bool  # as pixels, for where it can't be shown as characters


class _Drawn(NamedTuple):
    y: float  # what a layer that is drawn from the top down sorts by
    figure: Figure | None
    shape: Shape


class ObjectLayerArt:
    """One layer, through its edits."""

    def __init__(self, assets: Assets, style: ObjectStyle, unreadable: set[str]) -> None:
        self.figures = Figures([])
        self.shapes: list[Shape] = []  # in file order
        self._assets = assets
        self._style = style
        self._unreadable = unreadable
        self._layer: Layer | None = None
        self._drawn = Mapper[MapObject, _Drawn]()
        self._arts: dict[Pose, PoseArt] = {}

    def update(self, layer: Layer) -> None:
        if layer is self._layer:
            return
        self._layer = layer
        drawn = self._drawn.map(self._worked_out, layer.objects)
        self.shapes = list(map(attrgetter("shape"), drawn))
        with_art = list(filter(attrgetter("figure"), drawn))
        if layer.spec.draworder != "index":
            with_art.sort(key=attrgetter("y"))
        figures = list(map(attrgetter("figure"), with_art))
        if figures != self.figures.figures:
            self.figures = Figures(figures)

    def _worked_out(self, thing: MapObject) -> _Drawn:
        resolved = self._assets.resolved(thing.spec)
        spec, (offset, tint, ink, draws_text) = resolved.spec, self._style
        figure = self._tile_figure(resolved) if spec.gid else None
        area = figure.area if figure else object_bounds(resolved, offset)
        shape = shape_of(resolved, area, offset, ink)
        if resolved.problem:
            template = file_name(spec.template)
            self._unreadable.add(template)
            shape = shape._replace(ink=DARK.bad, label=f"{shape.label or template}?")
        if draws_text and shape.text:
            from .text_art import TextArt  # Pillow's fonts take 10 ms to load

            figure = Figure(TextArt(spec, tint), area)
        return _Drawn(spec.y, None if spec.visible is False else figure, shape)

    def _tile_figure(self, resolved: ResolvedObject) -> Figure:
        """By the size that its tileset states, so that no picture is read before it is seen."""
        spec, offset = resolved.spec, self._style.offset
        tileset, number = resolved.gids.owner(spec.gid) or (None, 0)
        if not (tileset and (size := tileset.size_of(number))):
            return Figure(missing_art(number), object_bounds(resolved, offset))
        tile = Tile(tileset, number, size)
        pose, place = posed_object(resolved, tile, anchor_of(spec, offset), self._style.tint)
        if pose not in self._arts:
            self._arts[pose] = PoseArt(pose, self._unreadable)
        return Figure(self._arts[pose], place)
