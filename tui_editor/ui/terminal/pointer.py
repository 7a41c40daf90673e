"""The mouse's place to the pixel, where the picture has real pixels.

A report doesn't say whether it counts cells or pixels. So each change of the mode is followed by a
question about it, and since input keeps its order, the reply marks where the unit changes.
"""

from typing import NamedTuple

from textual import events
from textual.message import Message

from tui_editor.core.base.geometry import Point, clamp

_IN_PIXELS = b"\x1b[?1016h"
_IN_CELLS = b"\x1b[?1016l\x1b[?1006h"
_WHICH_UNIT = b"\x1b[?1016$p"
_UNIT_REPLIES = {"\x1b[?1016;1$y": True, "\x1b[?1016;2$y": False}
_TREMBLE = 4  # a press becomes a drag once it has moved this part of a cell's height


class WindowPixels(NamedTuple):
    cells: Point
    cell_size: Point
    first: int  # what the terminal calls the pixel in its top left corner


class Pointer:
    def __init__(self) -> None:
        self._window: WindowPixels | None = None  # the latest that pixels were wanted for
        self._has_asked_for_pixels = False
        self._gets_pixels = False
        self._unmoved_press: Point | None = None

    def switch(self, window: WindowPixels | None) -> bytes:
        """What to send for places in this window's pixels, or with none in cells."""
        self._window = window or self._window
        if self._has_asked_for_pixels == bool(window):
            return b""
        self._has_asked_for_pixels = bool(window)
        return (_IN_PIXELS if window else _IN_CELLS) + _WHICH_UNIT

    def was_reset(self) -> None:
        """The terminal has been told to count cells."""
        self._has_asked_for_pixels = self._gets_pixels = False

    def heard(self, reply: str) -> None:
        self._gets_pixels = _UNIT_REPLIES.get(reply, self._gets_pixels)

    @property
    def gets_pixels(self) -> bool:
        return self._gets_pixels and bool(self._window)

    def placed(self, event: Message, reported: Point) -> list[Message]:
        """The event at the middle of the reported pixel, in cells and parts of one."""
        window = self._window
        assert window
        assert isinstance(event, events.MouseEvent)
        if isinstance(event, events.MouseMove) and self._is_tremble(reported, window):
            return []
        self._unmoved_press = reported if isinstance(event, events.MouseDown) else None
        x, y = (  # a drag is reported beyond the window too, which in cells it isn't
            (clamp(place - window.first, 0, cells * side - 1) + 0.5) / side
            for place, cells, side in zip(reported, window.cells, window.cell_size, strict=True)
        )
        held = event.shift, event.meta, event.ctrl
        return [type(event)(None, x, y, 0, 0, event.button, *held)]

    def _is_tremble(self, place: Point, window: WindowPixels) -> bool:
        if not (press := self._unmoved_press):
            return False
        distance = max(abs(place[0] - press[0]), abs(place[1] - press[1]))
        return distance < window.cell_size[1] // _TREMBLE
