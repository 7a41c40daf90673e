"""The placements that are on the terminal, and the fewest commands that change them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.covers import uncovered
from tui_editor.core.graphics.cutout import Cutout
from tui_editor.core.graphics.protocols import kitty

from .stacking import Stack
from .store import StoredImage


class Slot(NamedTuple):
    """A cutout's place among all that are wanted. Each part is an index."""

    viewport: int
    group: int
    cutout: int


class ImagePlacement(NamedTuple):
    image: StoredImage
    part: Rect  # of the image
    corner: Point  # in the window's pixels
    level: int


class _Shown(NamedTuple):
    cutout: Cutout
    numbers: dict[ImagePlacement, int]


def placements_of(
    cutout: Cutout, images: Sequence[StoredImage], stack: Stack, level: int
) -> Iterator[ImagePlacement]:
    """One for each band, and more where a band is cut around what covers it.

    Images lie over the text, and are cut away from it. Terminals differ too much on what shows
    of images that lie under text.
    """
    area = cutout.area.moved(stack.area.x, stack.area.y)
    if not (in_view := area.shared_with(stack.area)):
        return
    plate_top = area.y - cutout.frame * area.height
    for image in images:
        band = Rect(area.x, plate_top + image.top, image.width, image.height)
        if shown := band.shared_with(in_view):
            for part in uncovered(shown, stack.covers):
                yield ImagePlacement(image, part.moved(-band.x, -band.y), (part.x, part.y), level)


class Placements:
    def __init__(self, cell_size: Point, first_cell: Point) -> None:
        """`first_cell` is where the window's top left is on the terminal."""
        self._cell_size = cell_size
        self._first_cell = first_cell
        self._shown: dict[Slot, _Shown] = {}

    def cutout(self, slot: Slot) -> Cutout | None:
        return self._shown[slot].cutout if slot in self._shown else None

    def cutouts(self) -> list[Cutout]:
        return [shown.cutout for shown in self._shown.values()]

    def clear(self, slot: Slot) -> bytes:
        shown = self._shown.pop(slot, None)
        return _removed(shown.numbers) if shown else b""

    def change(self, slot: Slot, cutout: Cutout, wanted: Sequence[ImagePlacement]) -> bytes:
        """A placement moves when its number is used again, which saves taking it away."""
        spare = self._shown[slot].numbers if slot in self._shown else {}
        numbers = {placement: spare.pop(placement) for placement in wanted if placement in spare}
        commands = []
        for placement in wanted:
            if placement not in numbers:
                image = placement.image
                old = next((each for each in spare if each.image is image), None)
                number = numbers[placement] = spare.pop(old) if old else image.placements.take()
                commands.append(self._placed(placement, number))
        self._shown[slot] = _Shown(cutout, numbers)
        return b"".join(commands) + _removed(spare)

    def _placed(self, placement: ImagePlacement, number: int) -> bytes:
        image, part, (x, y), level = placement
        (column, across), (row, down) = divmod(x, self._cell_size[0]), divmod(y, self._cell_size[1])
        cell = (self._first_cell[0] + column, self._first_cell[1] + row)
        size = (image.width, image.height)
        return kitty.place(image.number, number, size, part, cell, (across, down), level)


def _removed(numbers: dict[ImagePlacement, int]) -> bytes:
    for placement, number in numbers.items():
        placement.image.placements.free(number)
    return b"".join(kitty.remove(each.image.number, number) for each, number in numbers.items())
