"""A picture's layers and marks as groups of cutouts. What still holds is kept for the next."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tui_editor.core.graphics.artwork import ArtLayer, TileLayer, Wallpaper
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import Grid, PixelPicture
from tui_editor.core.graphics.cutout import Group
from tui_editor.core.graphics.enlarging import unenlarged
from tui_editor.core.graphics.picture import Layer, Picture
from tui_editor.core.graphics.pixels.drawn_layers import DrawnLayer
from tui_editor.core.graphics.pixels.image_cache import ImageCache

from .loose import LooseFigures, LooseSprites, loosened
from .marks.character import character_group
from .marks.cursor import cursor_group
from .marks.cutter import MarkCutter
from .marks.joining import CursorJoiner
from .matte import matte_group
from .sheets import LayerSheet

_Loose = LooseSprites | LooseFigures


class Assembler:
    def __init__(self, images: ImageCache) -> None:
        self._images = images
        self._view: tuple[Camera, int] | None = None  # with the paper
        self._layers: tuple[Layer, ...] = ()
        self._parts: list[LayerSheet | _Loose] = []
        self._loose: dict[Layer, _Loose | None] = {}
        self._sheets: dict[tuple[int | None, tuple[Layer, ...]], LayerSheet] = {}
        self._marks: list[MarkCutter] = []
        self._prepared: dict[Layer, DrawnLayer] = {}
        self._joiner = CursorJoiner()
        self._tick: int | None = None

    def lazily(self, picture: Picture, sketcher: Callable[[], Grid]) -> PixelPicture:
        return _LazyPicture(self, picture, sketcher)

    def prepare(self, picture: Picture, deadline: float) -> bool:
        """Draw layers of tiles until a moment of `time.monotonic`. Returns whether all are done."""
        self._look_through(picture.camera, picture.paper)
        if self._layers == picture.layers:
            return True
        camera, drawn_layers = unenlarged(picture.camera), self._images.drawn_layers
        for layer in picture.layers:
            if isinstance(layer, TileLayer | Wallpaper) and layer not in self._prepared:
                if time.monotonic() >= deadline:
                    return False
                self._prepared[layer] = drawn_layers.one(layer, camera)
                self._prepared[layer].image_at(picture.tick, drawn_layers)
        return True

    def _look_through(self, camera: Camera, paper: int) -> None:
        if self._view != (camera, paper):
            self._view = camera, paper
            self._layers, self._loose, self._sheets, self._marks = (), {}, {}, []
            self._prepared = {}

    def groups(self, picture: Picture) -> list[Group]:
        """Its insets and labels are left out, since those are cells."""
        camera, paper, layers = picture.camera, picture.paper, picture.layers
        self._look_through(camera, paper)
        has_ticked, self._tick = self._tick not in (None, picture.tick), picture.tick
        if self._layers != layers or (has_ticked and self._has_loose_crowd):
            self._parts = list(self._parted(layers, camera, paper, is_playing=has_ticked))
            self._layers = layers
            self._prepared = {
                layer: kept for layer, kept in self._prepared.items() if layer in layers
            }
        self._marks += [MarkCutter(camera) for _ in picture.marks[len(self._marks) :]]
        art = [part.group_at(picture.tick) for part in self._parts]
        over = list(map(MarkCutter.group, self._marks, picture.marks, strict=False))
        if picture.crop:
            over.append(matte_group(picture.crop, camera, paper))
        cursor = cursor_group(picture.cursor, camera)
        # Over the outlines there may be marks with nothing to draw, such as labels.
        if drawn := [at for at, group in enumerate(over) if any(group.cutouts)]:
            topmost = drawn[-1]
            over[topmost], cursor = self._joiner.joined(over[topmost], cursor)
        character = [character_group(picture.character, camera)] if picture.character else []
        return [*art, *over, cursor, *character]

    @property
    def _has_loose_crowd(self) -> bool:
        return any(isinstance(part, LooseSprites) and part.is_crowd for part in self._parts)

    def _parted(
        self, layers: Sequence[Layer], camera: Camera, paper: int, *, is_playing: bool
    ) -> Iterator[LayerSheet | _Loose]:
        """The ground, and over it the loose layers with clear sheets between them."""
        earlier_sheets, self._sheets = self._sheets, {}
        self._loose = {
            layer: self._loose[layer] if layer in self._loose else loosened(layer, camera)
            for layer in layers[1:]  # the first is ground, whatever it is
        }
        loose = {
            layer: part
            for layer, part in self._loose.items()
            if not (is_playing and isinstance(part, LooseSprites) and part.is_crowd)
        }

        def sheet(paper: int | None, run: tuple[Layer, ...]) -> LayerSheet:
            kept = earlier_sheets.get((paper, run))
            self._sheets[paper, run] = kept or LayerSheet(camera, paper, run, self._images)
            return self._sheets[paper, run]

        depth = _depth_of_ground(layers, [loose.get(layer) is not None for layer in layers])
        yield sheet(paper, tuple(layers[:depth]))
        for part, run in groupby(layers[depth:], key=loose.get):
            yield part or sheet(None, tuple(run))


class _LazyPicture(NamedTuple):
    assembler: Assembler
    picture: Picture
    sketcher: Callable[[], Grid]

    def prepare(self, deadline: float) -> bool:
        return self.assembler.prepare(self.picture, deadline)

    def groups(self) -> Sequence[Group]:
        return self.assembler.groups(self.picture)

    def sketch(self) -> Grid:
        return self.sketcher()


def _depth_of_ground(layers: Sequence[Layer], are_loose: Sequence[bool]) -> int:
    """How many layers it has. It takes in all that can't be drawn on a clear sheet."""
    depth = len(layers)
    for index in reversed(range(len(layers))):
        if are_loose[index]:
            depth = index
        elif not isinstance(layers[index], ArtLayer):
            break
    return depth
