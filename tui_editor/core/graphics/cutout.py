"""A picture in real pixels is made of cutouts: small images, each at a place.

Moving a sprite moves one cutout. So a terminal that keeps images is told only that, and one that
doesn't is sent only the area that the cutout left and the one that it entered.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect

from .enlarging import Enlargement


class Plate:
    """An RGB or RGBA image, kept at its own size and enlarged as it is used.

    Plates with the same `key` look the same, so a terminal needn't be sent one twice.
    """

    __slots__ = ("__weakref__", "enlargement", "frame_height", "key", "size", "source")

    def __init__(
        self,
        source: Image.Image,
        size: Point | None = None,
        enlargement: Enlargement | None = None,
        frames: int = 1,
    ) -> None:
        """`size` is in dots. It may have several frames, one below the other."""
        self.source = source
        self.size = size or source.size
        self.enlargement = enlargement or Enlargement.between(source.size, self.size)
        self.frame_height = self.size[1] // frames
        self.key = hash(
            (source.tobytes(), source.size, self.size, self.enlargement.rounded(), frames)
        )

    def part(self, area: Rect) -> Image.Image:
        """Some of its dots."""
        return self.enlargement.part(self.source, area)


class Cutout(NamedTuple):
    """One frame of a plate, with its top left at a dot of the camera. It may be partly in view."""

    plate: Plate
    x: int
    y: int
    frame: int = 0

    @property
    def area(self) -> Rect:
        return Rect(self.x, self.y, self.plate.size[0], self.plate.frame_height)


class Group(NamedTuple):
    """The cutouts of a layer or of some marks. While it holds, it stays the very same object.

    A thing keeps its index from picture to picture, and is None while it is out of view.
    """

    cutouts: Sequence[Cutout | None]
    is_flat: bool = False  # they may lie in any order; otherwise the later are in front
    is_sheet: bool = False  # they are the parts of one large image of art
