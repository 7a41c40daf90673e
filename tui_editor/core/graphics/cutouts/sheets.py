"""Layers that are drawn as one image, and cut into plates.

The cuts are fixed on the plane. So after a scroll or an edit, most plates are what they were.
"""

import math
from collections.abc import Hashable, Sequence
from itertools import pairwise
from weakref import WeakValueDictionary

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import HAIR, Camera
from tui_editor.core.graphics.cutout import Cutout, Group, Plate
from tui_editor.core.graphics.enlarging import Enlargement, unenlarged
from tui_editor.core.graphics.picture import Layer
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.graphics.pixels.image_cache import ImageCache

_PLATE_DOTS = (512, 128)  # about; wide, since art repeats along its rows
_MOST_MOMENTS = 64


class LayerSheet:
    """With no paper it is clear wherever its layers, which must all be artwork, have nothing."""

    def __init__(
        self, camera: Camera, paper: int | None, layers: Sequence[Layer], images: ImageCache
    ) -> None:
        self._compositor = Compositor(unenlarged(camera), paper, layers, images)
        self._cutter = SheetCutter(camera)
        self._is_loop_kept = self._compositor.most_moments <= _MOST_MOMENTS
        self._groups: dict[Hashable, Group] = {}

    def group_at(self, tick: int) -> Group:
        moment = self._compositor.moment(tick)
        if moment not in self._groups:
            cutouts = self._cutter.cut_up(self._compositor.image_at(tick))
            if not self._is_loop_kept:
                self._groups.clear()
            self._groups[moment] = Group(cutouts, is_flat=True, is_sheet=True)
        return self._groups[moment]


class SheetCutter:
    """A plate that looks like an earlier one, which is still in use, is that very plate."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._plates: WeakValueDictionary[int, Plate] = WeakValueDictionary()  # by key

    def cut_up(self, image: Image.Image) -> list[Cutout | None]:
        """The image is what `unenlarged(camera)` sees. A plate that is all clear is None."""
        camera = self._camera
        scale = max(1, camera.scale)
        first_pixel = unenlarged(camera).origin
        columns, rows = (
            _cuts(first, length, max(1, round(dots / scale)))
            for first, length, dots in zip(first_pixel, image.size, _PLATE_DOTS, strict=True)
        )
        cutouts = (
            _cutout(image.crop((left, top, right, bottom)), first_pixel, (left, top), camera)
            for top, bottom in pairwise(rows)
            for left, right in pairwise(columns)
        )
        return [cutout and self._shared(cutout) for cutout in cutouts]

    def _shared(self, cutout: Cutout) -> Cutout:
        return cutout._replace(plate=self._plates.setdefault(cutout.plate.key, cutout.plate))


def _cuts(first: int, length: int, step: int) -> list[int]:
    """Along one side of an image that starts at some pixel of the plane, with both its ends."""
    return [0, *range(step - first % step, length, step), length]


def _cutout(
    source: Image.Image, first_pixel: Point, corner: Point, camera: Camera
) -> Cutout | None:
    x, y = first_pixel[0] + corner[0], first_pixel[1] + corner[1]
    if source.mode == "RGBA":
        if not (used := source.getbbox()):
            return None
        source, x, y = source.crop(used), x + used[0], y + used[1]
    scale = max(1, camera.scale)
    left, top, right, bottom = (
        math.floor(edge * scale + HAIR) for edge in (x, y, x + source.width, y + source.height)
    )
    enlargement = Enlargement.on_plane(scale, (x, y), (left, top))
    plate = Plate(source, (right - left, bottom - top), enlargement)
    return Cutout(plate, left - camera.origin[0], top - camera.origin[1])
