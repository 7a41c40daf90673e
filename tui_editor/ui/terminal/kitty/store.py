"""The images that the terminal holds for us, or is about to."""

import heapq
from collections.abc import Callable, Collection

from tui_editor.core.graphics.cutout import Plate
from tui_editor.core.graphics.terminal import kitty
from tui_editor.core.graphics.terminal.banding import Band, bands_of
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD

MOST_DOTS = 24_000_000  # 96 MB; terminals drop images unasked from 128 MB
MOST_PLATES = 1000


class Numbers:
    """Hands out the lowest that is free, since each digit is sent again and again."""

    def __init__(self, first: int = 1) -> None:
        self._next = first
        self._freed: list[int] = []

    def take(self) -> int:
        if self._freed:
            return heapq.heappop(self._freed)
        self._next += 1
        return self._next - 1

    def free(self, number: int) -> None:
        heapq.heappush(self._freed, number)


class StoredImage:
    """One band of a plate."""

    def __init__(self, number: int, band: Band, width: int) -> None:
        self.number = number
        self.top, self.height, self.width = band.top, band.height, width
        self.unsent = band.png
        self.placements = Numbers()


class ImageStore:
    def __init__(self, first_number: int, keys_in_use: Callable[[], Collection[int]]) -> None:
        self._numbers = Numbers(first_number)
        self._keys_in_use = keys_in_use
        self._plates: dict[int, list[StoredImage]] = {}  # by key, the least lately used first
        self._dots = 0

    def holds(self, plate: Plate) -> bool:
        images = self._plates.get(plate.key)
        return images is not None and not any(image.unsent for image in images)

    def images(self, plate: Plate) -> list[StoredImage]:
        """Those of a plate, which is encoded if it is new."""
        images = self._plates.pop(plate.key, None)
        if images is None:
            bands = bands_of(plate, LARGEST_UPLOAD * 3 // 4)  # base64 adds a third
            images = [StoredImage(self._numbers.take(), band, plate.size[0]) for band in bands]
            self._dots += plate.size[0] * plate.size[1]
        self._plates[plate.key] = images
        return images

    def upload(self, image: StoredImage) -> bytes:
        png, image.unsent = image.unsent, b""
        return self._make_room() + kitty.upload(image.number, png)

    def parting(self) -> bytes:
        return b"".join(map(self._drop, list(self._plates)))

    def _make_room(self) -> bytes:
        """A tenth more than is needed, so that looking for what is in use is seldom done."""
        if not self._is_fuller_than(1):
            return b""
        in_use, commands = self._keys_in_use(), []
        for key in list(self._plates):
            if key not in in_use and self._is_fuller_than(0.9):
                commands.append(self._drop(key))
        return b"".join(commands)

    def _is_fuller_than(self, share: float) -> bool:
        return self._dots > share * MOST_DOTS or len(self._plates) > share * MOST_PLATES

    def _drop(self, key: int) -> bytes:
        images = self._plates.pop(key)
        for image in images:
            self._numbers.free(image.number)
            self._dots -= image.width * image.height
        return b"".join(kitty.delete(image.number) for image in images if not image.unsent)
