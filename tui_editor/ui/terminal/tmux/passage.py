"""Passes kitty's commands through tmux, and says again those that it may have dropped.

tmux drops them without a word while it has a redraw to do, or shows a prompt or a message. So we
keep what the terminal ought to hold, and can put any one image right on its own.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.protocols import kitty
from tui_editor.ui.terminal.pixel_painter import LateArea, PixelPainter
from tui_editor.ui.terminal.room import taken

_COMMAND = re.compile(
    rb"(?:\x1b\[[0-9;]*H)?\x1b_G(?P<action>a=p,|a=d,d=i,|a=d,d=I,|)i=(?P<image>[0-9]+)"
    rb"(?:,p=(?P<placement>[0-9]+))?[^\x1b]*\x1b\\(?:\x1b_Gq=2[^\x1b]*\x1b\\)*"
)
_LONGEST_WAIT = 32  # samples


@dataclass
class _PassedImage:
    placements: dict[bytes, bytes] = field(default_factory=dict)  # each one's command, by number
    upload: bytes = b""  # kept until it is known to have arrived
    is_deleted: bool = False
    doubts: int = 0


class Passage:
    def __init__(self) -> None:
        self.bytes_passed = 0
        self.writes = 0
        self._images: dict[int, _PassedImage] = {}
        self._on_the_way: set[int] = set()
        self._waits: dict[int, float] = {}  # the samples until each doubted image is sent again

    @property
    def has_repairs(self) -> bool:
        return any(left <= 0 for left in self._waits.values())

    def carry(self, commands: bytes) -> bytes:
        return self._wrapped(_COMMAND.sub(self._noted, commands))

    def _noted(self, command: re.Match[bytes]) -> bytes:
        number, preamble = int(command["image"]), b""
        self._on_the_way.add(number)
        match command["action"]:
            case b"":
                if number in self._images:  # whose deletion may have been dropped
                    preamble = kitty.remove_all(number)
                    self._waits.pop(number, None)
                self._images[number] = _PassedImage(upload=command[0])
            case b"a=d,d=I,":
                self._images[number] = _PassedImage(is_deleted=True)
                return kitty.empty(number)  # another pane's images must stay
            case b"a=p,":
                self._images[number].placements[command["placement"]] = command[0]
            case _ if command["placement"]:
                del self._images[number].placements[command["placement"]]
            case _:
                self._images[number].placements.clear()
        if not self._images[number].upload:  # so its repair is cheap, and needn't wait
            self._images[number].doubts = 0
        return preamble + command[0]

    def repairs(self, room: float) -> bytes:
        due = [number for number, left in self._waits.items() if left <= 0]
        return self._wrapped(taken(map(self._repair, due), room))

    def _repair(self, number: int) -> bytes:
        del self._waits[number]
        self._on_the_way.add(number)
        image = self._images[number]
        removal = kitty.empty(number) if image.is_deleted else kitty.remove_all(number)
        return removal + image.upload + b"".join(image.placements.values())

    def _wrapped(self, commands: bytes) -> bytes:
        if not commands:
            return b""
        self.bytes_passed += len(commands)
        self.writes += 1
        return kitty.through_tmux(commands)

    def arrived(self) -> None:
        for number in self._on_the_way - self._waits.keys():
            image = self._images[number]
            image.upload, image.doubts = b"", 0
            if image.is_deleted:
                del self._images[number]
        self._on_the_way.clear()

    def doubt(self) -> None:
        """A busy pane beside ours gives cause for ever, so each repair waits twice as long."""
        for number in self._on_the_way - self._waits.keys():
            image = self._images[number]
            self._waits[number] = min(2**image.doubts // 2, _LONGEST_WAIT)
            image.doubts += 1
        self._on_the_way.clear()

    def count_down(self, samples: float) -> None:
        self._waits = {number: left - samples for number, left in self._waits.items()}

    def deletions(self) -> bytes:
        """For every image that the terminal may hold."""
        return b"".join(map(kitty.empty, self._images))

    def forget(self) -> None:
        self._images, self._on_the_way, self._waits = {}, set(), {}


class PassingPainter:
    """A painter whose commands go by a passage."""

    def __init__(self, painter: PixelPainter, passage: Passage) -> None:
        self._painter = painter
        self._passage = passage

    @property
    def is_done(self) -> bool:
        return self._painter.is_done and not self._passage.has_repairs

    def want(self, grid: Grid, link_rate: float, *, may_sketch: bool) -> Sequence[LateArea]:
        return self._painter.want(grid, link_rate, may_sketch=may_sketch)

    def urgent(self, room: float) -> bytes:
        return self._passage.carry(self._painter.urgent(room))

    def rest(self, room: float) -> bytes:
        data = self._passage.carry(self._painter.rest(room))
        return data + self._passage.repairs(room - len(data))

    def look_ahead(self) -> None:
        self._painter.look_ahead()

    def parting(self) -> bytes:
        return self._passage.carry(self._painter.parting())
