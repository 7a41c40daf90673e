"""What a terminal has said of itself. Its replies are untrusted, and any of them may be missing."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from tui_editor.core.base.geometry import Point

UNKNOWN_SIZE = (0, 0)

_NUMBER = "([0-9]{1,9})"
_LONGEST_NAME = 60  # characters
_CELL_SIDES = range(2, 257)  # pixels
_SIXEL_FEATURE = "4"
_FEWEST_SIXEL_COLOURS = 256  # with fewer, cells look better


class TmuxPane(NamedTuple):
    """What tmux says of our pane, and of the terminal outside it."""

    termtype: str = ""  # that terminal's name and version, as it gave them to tmux
    cell_size: Point | None = None
    true_colour: bool = False
    passthrough: bool = False
    corner: Point | None = None  # its cell at our top left; None while images can't be shown
    hindrance: str = ""  # why they can't


class Answers(NamedTuple):
    features: tuple[str, ...] = ()  # from the primary device attributes, which all terminals have
    model: tuple[int, ...] = ()  # the secondary ones
    signature: str = ""  # its name and version, in its own words
    kitty: bool = False  # whether it accepted an image by kitty's protocol
    true_colour: bool = False  # whether it kept an RGB colour as it was given
    synchronises: bool = False
    stated_cell: Point = UNKNOWN_SIZE
    device_cell: Point = UNKNOWN_SIZE  # by the size in pixels that its device has been told
    sixel_colours: int | None = None
    largest_sixel: Point = UNKNOWN_SIZE
    wide_ambiguous: bool = False
    misreads_utf_8: bool = False
    pane: TmuxPane | None = None

    @property
    def sixel(self) -> bool:
        return _SIXEL_FEATURE in self.features[1:]  # the first is the terminal's class

    @property
    def lacks_sixel_colours(self) -> bool:
        """Some that have plenty, such as Windows Terminal, don't say how many."""
        return self.sixel_colours is not None and self.sixel_colours < _FEWEST_SIXEL_COLOURS

    @property
    def cell_size(self) -> Point:
        """In pixels. The device's size may include a border, so it is only the second best."""
        outer_cell = self.pane and self.pane.cell_size
        sizes = (outer_cell, self.stated_cell, self.device_cell)
        return next((size for size in sizes if size and _is_plausible(size)), UNKNOWN_SIZE)

    def with_replies(self, replies: Iterable[str]) -> Answers:
        return reduce(Answers._with_reply, replies, self)

    def _with_reply(self, reply: str) -> Answers:
        """One that isn't understood changes nothing."""
        if found := re.fullmatch(r"\x1b\[\?([0-9;]{1,200})c", reply):
            return self._replace(features=tuple(found[1].rstrip(";").split(";")))
        if found := re.fullmatch(rf"\x1b\[>{_NUMBER};{_NUMBER}(?:;[0-9]*)*c", reply):
            return self._replace(model=(int(found[1]), int(found[2])))
        if found := re.fullmatch(r"\x1bP>\|(.*)\x1b\\", reply, re.DOTALL):
            return self._replace(signature=plain_name(found[1]))
        if found := re.fullmatch(rf"\x1b\[6;{_NUMBER};{_NUMBER}t", reply):
            return self._replace(stated_cell=(int(found[2]), int(found[1])))
        if found := re.fullmatch(rf"\x1b\[\?1;0;{_NUMBER}S", reply):
            return self._replace(sixel_colours=int(found[1]))
        if found := re.fullmatch(rf"\x1b\[\?2;0;{_NUMBER};{_NUMBER}S", reply):
            return self._replace(largest_sixel=(int(found[1]), int(found[2])))
        if re.fullmatch(r"\x1b\[\?2026;[1-4]\$y", reply):
            return self._replace(synchronises=True)
        if re.fullmatch(r"\x1b_Gi=31(?:,[^;]*)?;OK\x1b\\", reply):
            return self._replace(kitty=True)
        if re.match(r"\x1bP[01]\$r[0-9;:]{0,40}38[:;]2[:;](?:[01]?:)?1[:;]2[:;]3[;m]", reply):
            return self._replace(true_colour=True)
        return self


def is_last_reply(reply: str) -> bool:
    """Terminals answer in order, so whatever hasn't come before this one never will."""
    return reply.startswith("\x1b[?") and reply.endswith("c")


def plain_name(text: str) -> str:
    """Short, and safe to print."""
    return re.sub(r"[^ -~]", "?", text[:_LONGEST_NAME]).strip()


def _is_plausible(cell_size: Point) -> bool:
    return all(side in _CELL_SIDES for side in cell_size)
