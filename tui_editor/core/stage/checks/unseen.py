"""Objects that a player never sees: off the screen at every phase, or wholly behind others."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from operator import and_, attrgetter, lshift, or_, rshift
from typing import TYPE_CHECKING, Literal, NamedTuple

from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Placed
from tui_editor.core.stage.model.straying import is_ever_in_view
from tui_editor.core.stage.walking.bit_rows import span

if TYPE_CHECKING:
    from PIL import Image

CROWD = 2_000  # objects on a screen; with more, some are meant to be behind others

Cause = Literal["off the screen", "behind other objects"]


class _Stencil(NamedTuple):
    """A sprite's pixels over all its frames, as one integer a row."""

    inked: Sequence[int]  # in any frame
    opaque: Sequence[int]  # in every frame


class UnseenObjects:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._screen = Rect(0, 0, *directory.manifest.size)
        self._ink_area = cache(self._find_ink_area)
        self._stencil = cache(self._cut_stencil)

    def among(self, objects: Sequence[Placed]) -> dict[int, Cause]:
        """By row, from 0. Those of unknown types have problems of their own."""
        types = self._directory.manifest.objects.keys() & map(attrgetter("type"), objects)
        sprites = {number: self._directory[number] for number in types}
        in_view = {number: self._corners_in_view(number) for number in types}
        causes: dict[int, Cause] = {}
        for row, (type_number, x, y, _) in enumerate(objects):
            if type_number in in_view:
                left, top, right, bottom = in_view[type_number]
                if not (left < x < right and top < y < bottom) and self._stays_off(objects[row]):
                    causes[row] = "off the screen"
        if len(objects) <= CROWD:
            # Only things that stand still can hide, or be hidden, for good.
            still = {
                number
                for number, sprite in sprites.items()
                if not any(sprite.drift) and not sprite.problem
            }
            rows = (row for row, placed in enumerate(objects) if placed.type in still)
            causes |= self._without_a_pixel(
                {row: objects[row] for row in rows if row not in causes}
            )
        return dict(sorted(causes.items()))

    def _corners_in_view(self, type_number: int) -> tuple[int, int, int, int]:
        """Between these edges an object starts in view, however it is flipped."""
        left, top, right, bottom = self._ink_area(type_number, "").edges
        (width, height), screen = self._directory[type_number].size, self._screen
        across, down = min(right, width - left), min(bottom, height - top)
        return -across, -down, screen.width - width + across, screen.height - height + down

    def _stays_off(self, placed: Placed) -> bool:
        ink = self._ink_area(placed.type, placed.flip).moved(placed.x, placed.y)
        return not is_ever_in_view(ink, self._directory[placed.type], self._screen)

    def _without_a_pixel(self, objects: dict[int, Placed]) -> Iterator[tuple[int, Cause]]:
        _, _, width, height = self._screen
        hidden, whole_row = [0] * height, span(0, width)
        for row, placed in reversed(objects.items()):
            sprite = self._directory[placed.type]
            top, bottom = max(0, placed.y), min(height, placed.y + sprite.size[1])
            stencil, in_front = self._stencil(placed.type, placed.flip), hidden[top:bottom]
            inked, opaque = (
                _shifted(rows[top - placed.y : bottom - placed.y], placed.x) for rows in stencil
            )
            on_screen = list(map(whole_row.__and__, inked))
            if any(stencil.inked) and not any(on_screen):
                yield row, "off the screen"
            elif any(on_screen) and list(map(and_, on_screen, in_front, strict=True)) == on_screen:
                yield row, "behind other objects"
            hidden[top:bottom] = map(or_, in_front, opaque, strict=True)

    def _find_ink_area(self, type_number: int, flip: str) -> Rect:
        """Art that is wholly clear is a marker, and counts as its whole area."""
        sprite = self._directory[type_number].flipped(flip)
        boxes = [box for frame in sprite.frames if (box := frame.getbbox())]
        lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, *sprite.size)], strict=True)
        left, top = min(lefts), min(tops)
        return Rect(left, top, max(rights) - left, max(bottoms) - top)

    def _cut_stencil(self, type_number: int, flip: str) -> _Stencil:
        from PIL import ImageChops

        first, *others = self._directory[type_number].flipped(flip).frames
        most = least = first.getchannel("A")
        for frame in others:
            alpha = frame.getchannel("A")
            most, least = ImageChops.lighter(most, alpha), ImageChops.darker(least, alpha)
        return _Stencil(_rows_from(most, 1), _rows_from(least, 255))


def _rows_from(alpha: Image.Image, least: int) -> list[int]:
    mask = alpha.point([0] * least + [255] * (256 - least), "1")
    data, stride = mask.tobytes("raw", "1;R"), math.ceil(mask.width / 8)
    return [int.from_bytes(data[at : at + stride], "little") for at in range(0, len(data), stride)]


def _shifted(rows: Iterable[int], right: int) -> Iterator[int]:
    return map(lshift if right >= 0 else rshift, rows, repeat(abs(right)), strict=False)
