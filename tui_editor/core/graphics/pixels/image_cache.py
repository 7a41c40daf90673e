"""Loaded images at the scales they show at. A stage's can be gigabytes, so few are kept."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

from PIL import Image

from tui_editor.core.graphics.picture import ImageSource

from .scaling import scaled

if TYPE_CHECKING:
    from .drawn_layers import DrawnLayers
    from .miniature_cache import MiniatureCache

_Key = tuple[ImageSource, float]


class ImageCache:
    """A job's thread may fill it while the main one draws from it."""

    def __init__(self, kept: int = 32) -> None:
        self._kept = kept
        self._images: dict[_Key, Image.Image | None] = {}  # the least lately used first
        self._storing = threading.Lock()

    @cached_property
    def drawn_layers(self) -> DrawnLayers:
        """For the main thread alone."""
        from .drawn_layers import DrawnLayers  # a stage has none

        return DrawnLayers()

    @cached_property
    def miniatures(self) -> MiniatureCache:
        from .miniature_cache import MiniatureCache  # a map has none

        return MiniatureCache()

    def holds(self, source: ImageSource, scale: float) -> bool:
        return (source, scale) in self._images

    def get(self, source: ImageSource, scale: float) -> Image.Image | None:
        key = (source, scale)
        try:
            image = self._images[key]
        except KeyError:
            image = self._made(source, scale)
        with self._storing:
            self._images.pop(key, None)
            self._images[key] = image
            if len(self._images) > self._kept:
                del self._images[next(iter(self._images))]
        return image

    def _made(self, source: ImageSource, scale: float) -> Image.Image | None:
        if scale == 1:
            return source.load()
        whole = self.get(source, 1)
        return scaled(whole, scale) if whole else None
