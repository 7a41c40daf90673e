"""The rules' placements as arrays for the kernel, with a lower bound on the moves left.

A position is one placement for each *slot*. Equal pieces share a run of slots, kept in order,
so positions that differ only in which twin is where have one key.

Each placement has a cost: the moves that a master there needs to get home on an empty board,
or that another brick needs to clear the tiles which every solution covers. A move is made by one
brick, so costs add up. They are measured along the rules' own exits, and so hold under gates,
traps and holes. A placement from which its brick can never be done is left out.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_editor.core.base.geometry import STEPS, Direction
from tui_editor.core.bricks.model.rules import Metric, Piece, Placement, Rules, continues

WORD_BITS = 64


class Tables(NamedTuple):
    """By placement. Number 0 stands for no placement, and never fits."""

    tiles: NDArray[np.uint64]  # a row of words; bit 0 of the first is always taken
    exits: NDArray[np.uint32]  # a column for each direction, as in STEPS
    entered: NDArray[np.uint64]  # the first word of the tiles that each exit newly covers
    rests: NDArray[np.uint32]  # where a brick that gets here stays: here, unless it drops out
    costs: NDArray[np.uint16]


class Slots(NamedTuple):
    """By slot. Masters come first."""

    first: NDArray[np.uint32]  # its piece's first placement; a key holds the distance from that
    word: NDArray[np.uint8]
    shift: NDArray[np.uint8]
    mask: NDArray[np.uint64]


class PlacedPiece(NamedTuple):
    piece: Piece
    place: int


class Puzzle(NamedTuple):
    tables: Tables
    slots: Slots
    start: list[int]  # the placement in each slot
    places: list[PlacedPiece | None]  # by placement; None is off the board
    masters: int
    most_moves: int  # that one position can have
    filled: float  # the share of the contested tiles that bricks cover at the start


class _Group(NamedTuple):
    """Equal pieces, and where they might get to if nothing loose were in the way."""

    piece: Piece
    starts: list[int]
    reach: dict[int, Placement]


def compile_puzzle(rules: Rules, metric: Metric, pause: Callable[[], object]) -> Puzzle | None:
    """None if some brick can never be done. `pause` is called between pieces."""
    groups = []
    for piece, starts in _starts(rules).items():
        groups.append(_Group(piece, starts, _reach(rules, piece, starts)))
        pause()
    needed = reduce(or_, (_needed(group) for group in groups if group.piece.role == "master"))
    builder = _Builder(rules.side**2, _contested(groups))
    for group in groups:
        costs = _costs(group, needed, metric)
        if not costs.keys() >= set(group.starts):
            return None
        builder.add(group, costs)
        pause()
    return builder.puzzle(len(rules.masters))


def _starts(rules: Rules) -> dict[Piece, list[int]]:
    starts: dict[Piece, list[int]] = {}
    for brick in sorted(rules.pieces, key=lambda brick: rules.pieces[brick].role != "master"):
        starts.setdefault(rules.pieces[brick], []).append(rules.start[brick])
    return starts


def _reach(rules: Rules, piece: Piece, starts: list[int]) -> dict[int, Placement]:
    found: dict[int, Placement] = {}
    edge = list(starts)
    while edge:
        place = edge.pop()
        if place not in found:
            found[place] = rules.placement(piece, place)
            edge += [to for to in found[place].exits.values() if isinstance(to, int)]
    return found


def _needed(masters: _Group) -> int:
    """The tiles that these masters cover in every solution."""
    homes = [placement.tiles for placement in masters.reach.values() if placement.home]
    if len(homes) == len(masters.starts):
        return reduce(or_, homes)
    return reduce(and_, homes) if homes else 0


def _contested(groups: Iterable[_Group]) -> int:
    """The tiles that two bricks might want. No others need a bit."""
    once = twice = 0
    for group in groups:
        tiles = reduce(or_, (placement.tiles for placement in group.reach.values()))
        twice |= tiles if len(group.starts) > 1 else tiles & once
        once |= tiles
    return twice


def _costs(group: _Group, needed: int, metric: Metric) -> dict[int, int]:
    """The fewest moves from each place to one where the brick is done, searching backwards."""
    reach = group.reach.items()
    if group.piece.role == "master":
        done = [place for place, placement in reach if placement.home]
    else:
        done = [
            place for place, placement in reach if placement.drops or not placement.tiles & needed
        ]
    costs = dict.fromkeys(done, 0)
    behind: dict[int, list[tuple[int, Direction]]] = {}
    for place in group.reach.keys() - costs:
        for way, to in group.reach[place].exits.items():
            if isinstance(to, int):
                behind.setdefault(to, []).append((place, way))
    layer, moves = set(costs), 0
    while layer:
        moves += 1
        slides = [slide for place in layer for slide in behind.get(place, ())]
        layer, seen = set(), set(slides)
        while slides:
            place, way = slides.pop()
            if costs.setdefault(place, moves) == moves:
                layer.add(place)
                before = {
                    (earlier_place, earlier_way)
                    for earlier_place, earlier_way in behind.get(place, ())
                    if continues(metric, earlier_way, way)
                } - seen
                seen |= before
                slides += before
    return costs


class _Builder:
    def __init__(self, area: int, contested: int) -> None:
        self._area = area
        self._columns = np.flatnonzero(_bits([contested], area))
        self._words = len(self._columns) // WORD_BITS + 1
        self._tiles = [np.eye(1, self._words, dtype=np.uint64)]
        self._exits = [[0] * len(STEPS)]
        self._rests, self._costs = [0], [0]
        self._places: list[PlacedPiece | None] = [None]
        self._start: list[int] = []
        self._ranges: list[range] = []  # the placements that each slot may hold

    def add(self, group: _Group, costs: dict[int, int]) -> None:
        """Number a group's placements: the resting ones, off the board, then those over holes."""
        first = len(self._places)
        falling = sorted(place for place in costs if group.reach[place].drops)
        resting = sorted(costs.keys() - falling)
        gone = first + len(resting)
        order = [*resting, None, *falling] if falling else resting
        numbers: dict[object, int] = {place: first + index for index, place in enumerate(order)}
        tile_sets = [0 if place is None else group.reach[place].tiles for place in order]
        self._tiles.append(self._packed(tile_sets))
        for place in order:
            exits = STEPS if place is None else group.reach[place].exits.values()
            self._exits.append([numbers.get(to, 0) for to in exits])
            self._rests.append(min(numbers[place], gone))
            self._costs.append(0 if place is None else costs[place])
            self._places.append(None if place is None else PlacedPiece(group.piece, place))
        self._start += sorted(self._rests[numbers[place]] for place in group.starts)
        end = gone + 1 if falling else gone
        self._ranges += [range(first, end)] * len(group.starts)

    def puzzle(self, masters: int) -> Puzzle:
        tiles, exits = np.concatenate(self._tiles), np.array(self._exits, np.uint32)
        entered = tiles[exits, 0] & ~tiles[:, :1]
        rests, costs = np.array(self._rests, np.uint32), np.array(self._costs, np.uint16)
        tables = Tables(tiles, exits, entered, rests, costs)
        most_moves = len(self._ranges) * self._area
        filled = np.unpackbits(tiles[self._start].view(np.uint8)).sum() / max(len(self._columns), 1)
        return Puzzle(tables, self._slots(), self._start, self._places, masters, most_moves, filled)

    def _packed(self, tile_sets: list[int]) -> NDArray[np.uint64]:
        bits = np.zeros((len(tile_sets), self._words * WORD_BITS), np.uint8)
        bits[:, 1 : len(self._columns) + 1] = _bits(tile_sets, self._area)[:, self._columns]
        return np.packbits(bits, axis=1, bitorder="little").view("<u8").astype(np.uint64)

    def _slots(self) -> Slots:
        """Give each slot a field of a key, in the first word that has room."""
        used: list[int] = []
        fields = []
        for held in self._ranges:
            width = max(len(held) - 1, 1).bit_length()
            with_room = (word for word, bits in enumerate(used) if bits + width <= WORD_BITS)
            word = next(with_room, len(used))
            if word == len(used):
                used.append(0)
            fields.append((held.start, word, used[word], (1 << width) - 1))
            used[word] += width
        first, words, shift, mask = np.array(fields, np.uint64).T
        return Slots(
            first.astype(np.uint32), words.astype(np.uint8), shift.astype(np.uint8), mask.copy()
        )


def _bits(tile_sets: list[int], area: int) -> NDArray[np.uint8]:
    data = b"".join(tiles.to_bytes(area // 8 + 1, "little") for tiles in tile_sets)
    rows = np.frombuffer(data, np.uint8).reshape(len(tile_sets), -1)
    return np.unpackbits(rows, axis=1, bitorder="little")
