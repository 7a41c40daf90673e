"""The images that the terminal holds for us, or is about to."""

import heapq
from collections.abc import Callable, Collection, Iterator
from math import inf

from tui_editor.core.graphics.cutout import Plate
from tui_editor.core.graphics.protocols import kitty
from tui_editor.core.graphics.protocols.banding import Band, bands_of, coarse_copy_of
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD

MOST_DOTS = 24_000_000  # 96 MB; terminals drop images unasked from 128 MB
MOST_PLATES = 1000
_SLOW_LINK = 250_000  # bytes a second, below which bytes count for more than the time to save them
_UPLOAD_SECONDS = 0.02  # for which one band may hold up a key, on a link that isn't slow
_COARSE_COLOURS = (16, 8)
_COARSE_BYTES_A_PIXEL = 0.35  # so that a screen of 320x180 takes a second at 256 kbit/s
_LARGEST_BAND = 100_000  # bytes


class Numbers:
    """Hands out the lowest that is free, since each digit is sent again and again."""

    def __init__(self, first: int = 1, step: int = 1) -> None:
        self._next = first
        self._step = step
        self._freed: list[int] = []

    def take(self) -> int:
        if self._freed:
            return heapq.heappop(self._freed)
        self._next += self._step
        return self._next - self._step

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
    def __init__(self, numbers: Numbers, keys_in_use: Callable[[], Collection[int]]) -> None:
        self.link_rate = inf
        self._numbers = numbers
        self._keys_in_use = keys_in_use
        self._plates: dict[int, list[StoredImage]] = {}  # by key, the least lately used first
        self._coarse_copies: dict[int, Plate | None] = {}  # by the key of each one's original
        self._emptied: set[int] = set()  # the numbers of images of which a pixel may be left
        self._dots = 0

    def _holds(self, plate: Plate) -> bool:
        images = self._plates.get(plate.key)
        return images is not None and not any(image.unsent for image in images)

    def best_held(self, plate: Plate) -> Plate | None:
        """The plate itself, or else its coarse copy, if the terminal has either."""
        coarse = self._coarse_copies.get(plate.key)
        return next((each for each in (plate, coarse) if each and self._holds(each)), None)

    def first_to_send(self, plate: Plate) -> Plate:
        """On a slow link, a plate of many colours goes in few at first, if that is much quicker."""
        if self.link_rate < _SLOW_LINK and plate.key not in self._coarse_copies:
            self._coarse_copies[plate.key] = self._copy_worth_sending(plate)
        return self._coarse_copies.get(plate.key) or plate

    def _copy_worth_sending(self, plate: Plate) -> Plate | None:
        if len(self.images(plate)) == 1:
            return None
        affordable = _COARSE_BYTES_A_PIXEL * plate.source.width * plate.source.height
        for colours in _COARSE_COLOURS:
            coarse = coarse_copy_of(plate, colours)
            if self._unsent_size(coarse) <= affordable:
                break
        return coarse if 2 * self._unsent_size(coarse) < self._unsent_size(plate) else None

    def _unsent_size(self, plate: Plate) -> int:
        return sum(len(image.unsent) for image in self.images(plate))

    def images(self, plate: Plate) -> list[StoredImage]:
        """Those of a plate, which is encoded if it is new."""
        images = self._plates.pop(plate.key, None)
        if images is None:
            most = max(LARGEST_UPLOAD, min(self.link_rate * _UPLOAD_SECONDS, _LARGEST_BAND))
            effort = 9 if self.link_rate < _SLOW_LINK else 3
            bands = bands_of(plate, most * 3 / 4, effort)  # base64 adds a third
            images = [StoredImage(self._numbers.take(), band, plate.size[0]) for band in bands]
            self._dots += plate.size[0] * plate.size[1]
        self._plates[plate.key] = images
        return images

    def uploads(self, plate: Plate) -> Iterator[bytes]:
        """For each band that is still unsent. One counts as sent when it has been taken."""
        for image in self.images(plate):
            if png := image.unsent:
                image.unsent = b""
                yield self._make_room() + kitty.upload(image.number, png)

    def parting(self) -> bytes:
        held = (image for images in self._plates.values() for image in images if not image.unsent)
        numbers = self._emptied.union(image.number for image in held)
        return b"".join(map(kitty.delete, sorted(numbers)))

    def _make_room(self) -> bytes:
        """A tenth more than is needed, so that looking for what is in use is seldom done."""
        if not self._is_fuller_than(1):
            return b""
        in_use, commands = set(self._keys_in_use()), []
        in_use.update([coarse.key for key in in_use if (coarse := self._coarse_copies.get(key))])
        for key in list(self._plates):
            if key not in in_use and self._is_fuller_than(0.9):
                commands.append(self._drop(key))
        return b"".join(commands)

    def _is_fuller_than(self, share: float) -> bool:
        return self._dots > share * MOST_DOTS or len(self._plates) > share * MOST_PLATES

    def _drop(self, key: int) -> bytes:
        images = self._plates.pop(key)
        self._coarse_copies.pop(key, None)
        for image in images:
            self._numbers.free(image.number)
            self._dots -= image.width * image.height
        numbers = [image.number for image in images if not image.unsent]
        self._emptied.update(numbers)
        return b"".join(map(kitty.empty, numbers))
