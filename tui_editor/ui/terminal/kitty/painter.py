"""Decides what to upload and place next, so that a key never waits behind a picture."""

import os
import time
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.cutout import Cutout
from tui_editor.core.graphics.terminal import kitty
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.pixel_painter import TURN, WORTH_WAITING, Lack

from .placing import Placements, Slot, placements_of
from .stacking import Stack
from .store import ImageStore

_NO_STACK = Stack()
_SMALL_PLATE = 20_000  # pixels; one this small is sent as part of a key's answer
_BYTES_A_PIXEL, _DOTS_A_SECOND = 0.6, 30_000_000  # about, in encoding and sending a plate


class KittyPainter:
    def __init__(self, capabilities: Capabilities) -> None:
        self._cell_size = capabilities.cell_size
        self._is_in_tmux = capabilities.pane_corner is not None
        # The panes of tmux share one terminal, and so its images' numbers.
        first_number = 1 + os.getpid() % 40_000 * 100_000 if self._is_in_tmux else 1
        self._store = ImageStore(first_number, self._keys_in_use)
        self._placements = Placements(self._cell_size, capabilities.pane_corner or (0, 0))
        self._stacks: list[Stack] = []
        self._changed: set[Slot] = set()
        self._waiting: set[Slot] = set()  # for their plates
        self._stale: set[Slot] = set()  # waiting, and not to be left as they are meanwhile
        self._cells_go_first = False

    @property
    def is_done(self) -> bool:
        return not (self._changed or self._waiting)

    def want(self, grid: Grid, link_rate: float) -> Sequence[Lack]:
        earlier = self._stacks
        self._stacks = [Stack.of(grid, at, self._cell_size) for at in range(len(grid.viewports))]
        lacks = []
        for at, (old, new) in enumerate(zip_longest(earlier, self._stacks, fillvalue=_NO_STACK)):
            slots = {(at, group, index) for group, index in new.changes_since(old)}
            self._changed |= slots
            if (old.area, old.covers) != (new.area, new.covers):
                self._stale |= slots
            if areas := self._slow_ground(new, slots, link_rate):
                self._stale |= slots
                self._cells_go_first = True
                window = Rect(0, 0, grid.width, grid.height)
                shown = (area.shared_with(window) for area in areas)
                lacks += [Lack(grid.viewports[at], area) for area in shown if area]
        return lacks

    def _slow_ground(self, stack: Stack, slots: set[Slot], link_rate: float) -> list[Rect]:
        """The cells of a new picture that would be long without pixels.

        After an edit, the plates that it touched can stay until they are replaced.
        """
        missing = {
            slot: cutout
            for slot in slots
            if slot[1] == 0
            and (cutout := self._cutout(slot))
            and not self._store.holds(cutout.plate)
        }
        if not missing or link_rate == float("inf"):
            return []
        dots = sum(cutout.area.width * cutout.area.height for cutout in missing.values())
        pixels = sum(map(_pixels_in, missing.values()))
        is_quick = pixels * _BYTES_A_PIXEL / link_rate + dots / _DOTS_A_SECOND < WORTH_WAITING
        is_edit = 2 * dots < stack.area.width * stack.area.height and all(
            (old := self._placements.cutout(slot)) and old.area == cutout.area
            for slot, cutout in missing.items()
        )
        if is_quick or is_edit:
            return []
        left, top, _, _ = stack.area
        areas = (
            cutout.area.moved(left, top).shared_with(stack.area) for cutout in missing.values()
        )
        return [area.squares_under(self._cell_size) for area in areas if area]

    def answers(self, room: float) -> bytes:
        commands, size = [], 0
        for slot in sorted(self._changed, key=_front_first):
            if size >= room:
                break
            self._changed.remove(slot)
            commands.append(self._answer(slot))
            size += len(commands[-1])
        return self._routed(b"".join(commands))

    def _answer(self, slot: Slot) -> bytes:
        cutout, uploads = self._cutout(slot), b""
        if cutout and not self._store.holds(cutout.plate):
            is_small = slot[1] > 0 and _pixels_in(cutout) <= _SMALL_PLATE
            if is_small and not self._cells_go_first:
                uploads = next(self._uploads(cutout), b"")
            if not self._store.holds(cutout.plate):
                self._waiting.add(slot)
                return uploads + (self._placements.clear(slot) if slot in self._stale else b"")
        return uploads + self._placed(slot)

    def rest(self, room: float) -> bytes:
        self._cells_go_first = False
        if room <= 0 or not self._waiting:
            return b""
        data, deadline = bytearray(), time.monotonic() + TURN
        for command in self._awaited():
            data += command
            if len(data) >= room or time.monotonic() > deadline:
                break
        return self._routed(bytes(data))

    def _awaited(self) -> Iterator[bytes]:
        for slot in sorted(self._waiting, key=_front_first):
            if cutout := self._cutout(slot):
                yield from self._uploads(cutout)
            yield self._placed(slot)

    def _uploads(self, cutout: Cutout) -> Iterator[bytes]:
        for image in self._store.images(cutout.plate):
            if image.unsent:
                yield self._store.upload(image)

    def _placed(self, slot: Slot) -> bytes:
        self._waiting.discard(slot)
        self._stale.discard(slot)
        if not (cutout := self._cutout(slot)):
            return self._placements.clear(slot)
        at, group, index = slot
        stack, images = self._stacks[at], self._store.images(cutout.plate)
        wanted = list(placements_of(cutout, images, stack, stack.level(group, index)))
        return self._placements.change(slot, cutout, wanted)

    def parting(self) -> bytes:
        return self._routed(self._store.parting())

    def _cutout(self, slot: Slot) -> Cutout | None:
        at, group, index = slot
        return self._stacks[at].cutout(group, index) if at < len(self._stacks) else None

    def _keys_in_use(self) -> set[int]:
        groups = (group for stack in self._stacks for group in stack.groups)
        wanted = (cutout for group in groups for cutout in group.cutouts if cutout)
        return {cutout.plate.key for cutout in (*wanted, *self._placements.cutouts())}

    def _routed(self, commands: bytes) -> bytes:
        return kitty.through_tmux(commands) if commands and self._is_in_tmux else commands


def _front_first(slot: Slot) -> tuple[int, int, int]:
    """The cursor and marks come before the sprites, and the ground last."""
    viewport, group, index = slot
    return -group, viewport, index


def _pixels_in(cutout: Cutout) -> int:
    return cutout.plate.source.width * cutout.plate.source.height
