"""Miniatures at the sizes they show at, kept by their content within a limit of memory."""

import math
import threading
import time
from collections.abc import Hashable, Sequence
from weakref import WeakValueDictionary

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.miniatures import (
    LARGEST_MINIATURE,
    Miniature,
    Miniatures,
    MiniatureSource,
)

from .scaling import shrunk

Wanted = tuple[MiniatureSource, Point]  # with a size

_KEPT_PIXELS = 24_000_000  # four bytes each
_UPKEEP = 10_000  # an entry's own weight, in pixels; its source holds on to files
_LARGEST_MASTER = 64_000  # pixels
_LEAST_REDUCTION = 2  # from a master; a slighter one would blur what is already averaged
_SHRINKING_EFFORT = 0.004  # microseconds a pixel
_SHIFT = 0.4  # seconds of work, after which what has been made so far is shown


class MadeImage:
    """The source of a miniature that is ready to be drawn. It equals only itself."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self.size: Point = image.size
        self.pixels = image.width * image.height

    def effort(self, size: Point) -> float:
        return 0

    def image(self, size: Point) -> Image.Image:
        return self._image


class MiniatureCache:
    """A job's thread may fill it while the main one draws from it.

    Of an image that was much reduced it also keeps a *master*: a small copy, from which the
    sizes of other zooms are made without going back to the source.
    """

    def __init__(self, kept_pixels: int = _KEPT_PIXELS) -> None:
        self._room = kept_pixels
        # The least lately used first. A master has no size.
        self._images: dict[tuple[MiniatureSource, Point | None], MadeImage] = {}
        self._shown: WeakValueDictionary[Hashable, MadeImage] = WeakValueDictionary()
        self._storing = threading.Lock()

    def ready(self, layer: Miniatures, camera: Camera) -> tuple[Miniatures, list[Wanted]]:
        """What is in view of a layer, as well as it can be drawn at once, and what that lacks."""
        view = Rect(0, 0, *camera.dots)
        sizes = {
            miniature: _within_limit(dots.size)
            for miniature in layer.miniatures
            if (dots := camera.project(miniature.area)).overlaps(view)
        }
        wanted = [(each.source, size) for each, size in sizes.items() if each.source]
        missing = [each for each in wanted if each not in self._images]
        is_quick = sum(self._effort(*each) for each in missing) <= layer.patience
        ready = tuple(self._readied(each, size, is_quick) for each, size in sizes.items())
        return Miniatures(ready), [each for each in missing if each not in self._images]

    def make_some(self, wanted: Sequence[Wanted], progress: Progress) -> None:
        """For a job. It ends early, so that the picture fills in and the view may move on."""
        deadline = time.monotonic() + _SHIFT
        for source, size in progress.each(wanted):
            self._made(source, size)
            if time.monotonic() > deadline:
                return

    def _readied(self, miniature: Miniature, size: Point, is_quick: bool) -> Miniature:
        source, subject = miniature.source, miniature.subject
        if source is None or isinstance(source, MadeImage):
            return miniature
        image = self._found(source, size)
        if not image and not is_quick:
            image = self._shown.get(subject) or self._found(source, None)
        if not image and (is_quick or miniature.is_urgent):
            image = self._made(source, size)
        if image and subject is not None:
            self._shown[subject] = image
        return Miniature(miniature.area, image, miniature.colour)

    def _effort(self, source: MiniatureSource, size: Point) -> float:
        master = self._master_for(source, size)
        return master.pixels * _SHRINKING_EFFORT if master else source.effort(size)

    def _made(self, source: MiniatureSource, size: Point) -> MadeImage:
        if made := self._found(source, size):
            return made
        image = (self._master_for(source, size) or source).image(size)
        if _is_much_larger(image.size, size) and not self._found(source, None):
            times = math.ceil(math.sqrt(image.width * image.height / _LARGEST_MASTER))
            master = shrunk(image, (-(-image.width // times), -(-image.height // times)))
            self._keep(source, None, MadeImage(master))
            image = master if _is_much_larger(master.size, size) else image
        made = MadeImage(shrunk(image, (min(size[0], image.width), min(size[1], image.height))))
        self._keep(source, size, made)
        return made

    def _master_for(self, source: MiniatureSource, size: Point) -> MadeImage | None:
        master = self._found(source, None)
        return master if master and _is_much_larger(master.size, size) else None

    def _found(self, source: MiniatureSource, size: Point | None) -> MadeImage | None:
        with self._storing:
            if image := self._images.pop((source, size), None):
                self._images[source, size] = image
        return image

    def _keep(self, source: MiniatureSource, size: Point | None, image: MadeImage) -> None:
        with self._storing:
            if self._images.setdefault((source, size), image) is image:
                self._room -= image.pixels + _UPKEEP
            while self._room < 0 and len(self._images) > 1:
                self._room += self._images.pop(next(iter(self._images))).pixels + _UPKEEP


def _is_much_larger(size: Point, other: Point) -> bool:
    return size[0] >= _LEAST_REDUCTION * other[0] and size[1] >= _LEAST_REDUCTION * other[1]


def _within_limit(size: Point) -> Point:
    width, height = size
    share = min(1, math.sqrt(LARGEST_MINIATURE / (width * height)))
    return math.ceil(width * share), math.ceil(height * share)
