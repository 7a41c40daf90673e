"""All the positions that a walker with gravity can get to, by the rules of `rules.py`.

It has no momentum, so a tick takes every position of one row and one place in an arc to the same
next row. Such a set is one integer, and a whole jump is a few operations on it for each tick.

An arc begins and ends *at rest*: on a floor, under a ceiling, or at the top of a jump. A long fall
goes on at *full speed*. Those are the only two states whose positions need to be remembered.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import accumulate, pairwise
from operator import and_, or_
from typing import NamedTuple

from tui_editor.core.base.geometry import Rect

from .arcs import arcs_of
from .bit_rows import doublings, flooded, rows_covered, smeared
from .strips import BitStrip, Strips
from .terrain import StageTerrain

# How far to shift, and where a shift to the right or to the left can end with nothing in its way.
_Strides = tuple[tuple[int, int, int], ...]


class _Stops(NamedTuple):
    """The floors or the ceilings of a strip, in the order in which a walker would meet them."""

    way: int  # 1 for down, and -1 for up
    rows: list[tuple[int, int]]  # each with the positions that touch one
    before: list[int]  # for each row of the strip, how many of those come before it
    ahead: list[int]  # for each row, the positions that are within one step of any

    @classmethod
    def of(cls, touching: list[int], way: int, longest_step: int) -> _Stops:
        rows = [(y, bits) for y, bits in enumerate(touching) if bits][::way]
        before = list(accumulate(map(bool, touching[::way]), initial=0))[:-1][::way]
        ahead = smeared(touching[::-way], (1, longest_step + 1))[: len(touching)][::-way]
        return cls(way, rows, before, ahead)


class _Strip(BitStrip):
    def __init__(self, terrain: StageTerrain, window: Rect, own: int) -> None:
        super().__init__(terrain, window, own)
        walls, ledges, voids = self.obstacles
        free, speed, arcs = self.free, terrain.walker.speed, arcs_of(terrain.walker)
        holding = rows_covered(walls + ledges, window.moved(0, 1))
        self.standing = list(map(and_, free, holding, strict=True))
        over_pits = map(and_, free, rows_covered(voids, window.moved(0, 1)), strict=True)
        self.grounded = list(map(or_, self.standing, over_pits, strict=True))  # standing, or lost
        self.floors = _Stops.of(self.grounded, 1, max(arcs.fall))
        under_ceilings = [row & ~above for above, row in pairwise([0, *free])]
        self.ceilings = _Stops.of(under_ceilings, -1, max(arcs.rise, default=0))
        self.strides = list(map(cache(lambda row: _strides(row, speed)), free))

        # What has been dealt with, and what waits, by row.
        self.rested = [0] * window.height
        self.fell = [0] * window.height
        self.resting: defaultdict[int, int] = defaultdict(int)
        self.falling: defaultdict[int, int] = defaultdict(int)


def _strides(free: int, speed: int) -> _Strides:
    strides = []
    for shift in doublings(min(speed, free.bit_length())):
        clear = free  # the right ends of all runs of `shift` free positions
        for by in doublings(shift - 1):
            clear &= clear << by
        strides.append((shift, clear, clear >> (shift - 1)))
    return tuple(strides)


class Leaps:
    def __init__(self, terrain: StageTerrain, extent: Rect) -> None:
        self._arcs = arcs = arcs_of(terrain.walker)
        self._drops = terrain.walker.drops
        margin = terrain.walker.speed * max(len(arcs.rise), len(arcs.fall))
        beyond = max(arcs.rise + arcs.fall) + 1  # so that no step leaves the rows
        extent = extent._replace(y=extent.y - beyond, height=extent.height + 2 * beyond)
        self.strips = Strips(extent, margin, lambda window, own: _Strip(terrain, window, own))

    def add(self, x: int, y: int) -> None:
        strip = self.strips.holding(x)
        strip.resting[y - strip.window.y] |= 1 << (x - strip.window.x)

    def run(self) -> Iterator[BitStrip]:
        """Until nothing new is found. After each piece of the work, yields its strip."""
        while busy := [each for each in self.strips.made.values() if each.resting or each.falling]:
            for strip in busy:
                # Long falls wait until nothing else is left, since many can then be done as one.
                while strip.resting:
                    yield from self._leave_rest(strip)
                yield from self._fall_at_full_speed(strip)

    def _leave_rest(self, strip: _Strip) -> Iterator[BitStrip]:
        resting = strip.resting
        for y in list(resting):
            if not (bits := resting.pop(y) & ~strip.rested[y]):
                continue
            standing = flooded(bits & strip.standing[y], strip.standing[y])
            bits = (bits | standing) & ~strip.rested[y]
            strip.rested[y] |= bits
            strip.visited[y] |= bits
            for other, part in self.strips.beside(strip, bits):
                other.resting[y] |= part
            bits &= strip.own
            standing &= bits
            if standing:
                top, at_top = _follow(strip, y, standing, self._arcs.rise, strip.ceilings)
                if at_top:
                    resting[top] |= at_top
                if self._drops and (through := standing & strip.free[y + 1]):
                    resting[y + 1] |= through
            if unlost := bits & ~strip.grounded[y] | standing:
                low, still_falling = _follow(strip, y, unlost, self._arcs.fall, strip.floors)
                if still_falling:
                    strip.falling[low] |= still_falling
            yield strip

    def _fall_at_full_speed(self, strip: _Strip) -> Iterator[BitStrip]:
        """From the top down, so that a row is dealt with once."""
        falling, step = strip.falling, self._arcs.fall[-1:]
        rows = list(falling)
        heapify(rows)
        while rows:
            y = heappop(rows)
            if not (bits := falling.pop(y) & ~strip.fell[y]):
                continue
            strip.fell[y] |= bits
            for other, part in self.strips.beside(strip, bits):
                other.falling[y] |= part
            low, bits = _follow(strip, y, bits & strip.own, step, strip.floors)
            if bits:
                if low not in falling:
                    heappush(rows, low)
                falling[low] |= bits
            yield strip


def _follow(
    strip: _Strip, y: int, bits: int, steps: Sequence[int], stops: _Stops
) -> tuple[int, int]:
    """Take some positions through the ticks of an arc. Returns the row and the bits at its end.

    Those that meet a stop on the way are left at rest there.
    """
    strides, visited, resting = strip.strides, strip.visited, strip.resting
    way, stop_rows, before, ahead = stops
    for step in steps:
        for shift, rightwards, leftwards in strides[y]:
            bits |= bits << shift & rightwards | bits >> shift & leftwards
        end = y + way * step
        if bits & ahead[y]:
            for row, touching in stop_rows[before[y] : before[end + way]]:
                if stopped := bits & touching:
                    resting[row] |= stopped
                    bits ^= stopped
            if not bits:
                break
        y = end
        visited[y] |= bits
    return y, bits
