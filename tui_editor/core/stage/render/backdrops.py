"""Decoded backdrops. Only the latest few are kept, since 144 of them can be gigabytes."""

import threading
from collections.abc import Sequence

from PIL import Image

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.progress import Progress
from tui_editor.core.graphics.scaling import scaled
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import backdrop_name

_QUICK_PIXELS = 100_000  # a backdrop this small decodes in about a millisecond
_KEPT = 32

_Key = tuple[Blob | None, Point, float]
_cache: dict[_Key, Image.Image | None] = {}
_storing = threading.Lock()


def scaled_backdrop(stage: Stage, number: int, scale: float) -> Image.Image | None:
    """A backdrop sits at the screen's top left, and is cut off at the screen's edges."""
    key = _key(stage, number, scale)
    if key[0] is None:
        return None
    try:
        image = _cache[key]
    except KeyError:
        whole = _decoded(stage, number) if scale == 1 else scaled_backdrop(stage, number, 1)
        image = whole and scaled(whole, scale)
    with _storing:
        _cache.pop(key, None)
        _cache[key] = image
        if len(_cache) > _KEPT:
            del _cache[next(iter(_cache))]
    return image


def is_at_hand(stage: Stage, number: int, scale: float) -> bool:
    """Whether a backdrop can be had without holding up a key."""
    blob, (width, height), _ = key = _key(stage, number, scale)
    return blob is None or width * height <= _QUICK_PIXELS or key in _cache


def fetch(stage: Stage, numbers: Sequence[int], scale: float, progress: Progress) -> None:
    for number in progress.each(numbers):
        scaled_backdrop(stage, number, scale)


def _key(stage: Stage, number: int, scale: float) -> _Key:
    return stage.directory.pictures.get(backdrop_name(number)), stage.manifest.size, scale


def _decoded(stage: Stage, number: int) -> Image.Image | None:
    try:
        image = stage.backdrop(number)
    except FormatError:
        return None  # `check` names it
    width, height = stage.manifest.size
    return image and image.crop((0, 0, min(image.width, width), min(image.height, height)))
