"""Decides what to upload and place next, so that a key never waits behind a picture."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import hypot
from operator import itemgetter

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.cutout import Cutout, Plate
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.pixel_painter import WORTH_WAITING, LateArea
from tui_editor.ui.terminal.room import TURN, taken

from .placing import Placements, Slot, placements_of
from .stacking import Stack
from .store import ImageStore, Numbers

_NO_STACK = Stack()
_GROUND = 0  # among a viewport's groups
_PANES = 1000  # of tmux, whose images are kept apart
_SMALL_PLATE = 20_000  # pixels; one this small is uploaded along with a key's text
_BYTES_A_PIXEL, _DOTS_A_SECOND = 0.6, 30_000_000  # about, in encoding and sending a plate


class KittyPainter:
    def __init__(self, capabilities: Capabilities) -> None:
        self._cell_size = capabilities.cell_size
        self._store = ImageStore(_image_numbers(capabilities), self._keys_in_use)
        self._placements = Placements(self._cell_size, capabilities.pane_corner or (0, 0))
        self._stacks: list[Stack] = []
        self._changed: set[Slot] = set()
        self._waiting: set[Slot] = set()  # for their plates
        self._stale: set[Slot] = set()  # waiting, and not to be left as they are meanwhile
        self._cells_go_first = False

    @property
    def is_done(self) -> bool:
        return not (self._changed or self._waiting)

    def want(self, grid: Grid, link_rate: float, *, may_sketch: bool) -> Sequence[LateArea]:
        self._store.link_rate = link_rate
        earlier = self._stacks
        self._stacks = [Stack.of(grid, at, self._cell_size) for at in range(len(grid.viewports))]
        late_areas = []
        for at, (old, new) in enumerate(zip_longest(earlier, self._stacks, fillvalue=_NO_STACK)):
            slots = {Slot(at, group, index) for group, index in new.changes_since(old)}
            self._changed |= slots
            if (old.area, old.covers) != (new.area, new.covers):
                self._stale |= slots
            if may_sketch and (areas := self._late_ground(new, slots, link_rate)):
                self._stale |= slots
                self._cells_go_first = True
                late_areas += [LateArea(grid.viewports[at], area) for area in areas]
        return late_areas

    def _late_ground(self, stack: Stack, slots: set[Slot], link_rate: float) -> list[Rect]:
        """The cells of a new picture that would be long without pixels.

        After an edit, the plates that it touched can stay until they are replaced.
        """
        missing = {
            slot: cutout
            for slot in slots
            if slot.group == _GROUND
            and (cutout := self._cutout(slot))
            and not self._store.best_held(cutout.plate)
        }
        if not missing:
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

    def urgent(self, room: float) -> bytes:
        return taken(map(self._updated, sorted(self._changed, key=_front_first)), room)

    def _updated(self, slot: Slot) -> bytes:
        self._changed.remove(slot)
        cutout, upload = self._cutout(slot), b""
        if cutout and self._may_upload_now(slot, cutout):
            upload = next(self._store.uploads(cutout.plate), b"")
        return upload + self._placed(slot)

    def _may_upload_now(self, slot: Slot, cutout: Cutout) -> bool:
        """Any other plate is left for `rest`."""
        is_small = _pixels_in(cutout) <= _SMALL_PLATE
        return is_small and not (self._cells_go_first or self._is_in_sheet(slot))

    def rest(self, room: float) -> bytes:
        self._cells_go_first = False
        return taken(self._awaited(), room, TURN) if self._waiting else b""

    def _awaited(self) -> Iterator[bytes]:
        """Everything in some form first, and then what went as a coarse copy."""
        store = self._store
        for slot, plate in self._in_turn():
            if not store.best_held(plate):
                may_be_coarse = self._is_in_sheet(slot)
                yield from store.uploads(store.first_to_send(plate) if may_be_coarse else plate)
            yield self._placed(slot)
        for slot, plate in self._in_turn():
            yield from store.uploads(plate)
            yield self._placed(slot)

    def _in_turn(self) -> list[tuple[Slot, Plate]]:
        """From the front, and within a group from the middle of the picture."""
        waiting = []
        for slot in self._waiting - self._changed:
            at, group, _ = slot
            cutout, (_, _, width, height) = self._cutout(slot), self._stacks[at].area
            assert cutout
            x, y, across, down = cutout.area
            distance = hypot(2 * x + across - width, 2 * y + down - height)
            waiting.append(((-group, distance), slot, cutout.plate))
        return [(slot, plate) for _, slot, plate in sorted(waiting, key=itemgetter(0))]

    def _placed(self, slot: Slot) -> bytes:
        """As well as can be with what the terminal holds."""
        if not (cutout := self._cutout(slot)):
            self._waiting.discard(slot)
            self._stale.discard(slot)
            return self._placements.clear(slot)
        plate = self._store.best_held(cutout.plate)
        if plate is cutout.plate:
            self._waiting.discard(slot)
        else:
            self._waiting.add(slot)
        if not plate:
            return self._placements.clear(slot) if slot in self._stale else b""
        self._stale.discard(slot)
        at, group, index = slot
        stack, images = self._stacks[at], self._store.images(plate)
        wanted = list(placements_of(cutout, images, stack, stack.level(group, index)))
        return self._placements.change(slot, cutout._replace(plate=plate), wanted)

    def _is_in_sheet(self, slot: Slot) -> bool:
        return self._stacks[slot.viewport].groups[slot.group].is_sheet

    def look_ahead(self) -> None:
        """A placement takes no time to work out."""

    def parting(self) -> bytes:
        return self._store.parting()

    def _cutout(self, slot: Slot) -> Cutout | None:
        at, group, index = slot
        return self._stacks[at].cutout(group, index) if at < len(self._stacks) else None

    def _keys_in_use(self) -> set[int]:
        groups = (group for stack in self._stacks for group in stack.groups)
        wanted = (cutout for group in groups for cutout in group.cutouts if cutout)
        return {cutout.plate.key for cutout in (*wanted, *self._placements.cutouts())}


def _image_numbers(capabilities: Capabilities) -> Numbers:
    """The panes of tmux share one terminal, so there each number ends with the pane's own."""
    if capabilities.pane_corner is None:
        return Numbers()
    from tui_editor.core.graphics.survey.tmux import our_pane

    return Numbers(first=_PANES + (our_pane() or 0) % _PANES, step=_PANES)


def _front_first(slot: Slot) -> tuple[int, int, int]:
    """The cursor and marks come before the sprites, and the ground last."""
    return -slot.group, slot.viewport, slot.cutout


def _pixels_in(cutout: Cutout) -> int:
    return cutout.plate.source.width * cutout.plate.source.height
