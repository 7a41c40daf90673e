"""The timing of an object that drifts off one side of the screen and comes in from the other."""

import math
from fractions import Fraction

from tui_editor.core.base.geometry import Point

from .manifest import MAX_PERIOD

Drift = tuple[Fraction, Fraction]


def laps_of(drift: Drift, size: Point, screen_size: Point) -> Point:
    """How far it goes on each axis to be back where it was; 0 where it doesn't drift."""
    across, down = (
        side + length if speed else 0
        for speed, length, side in zip(drift, size, screen_size, strict=True)
    )
    return across, down


def round_trip(drift: Drift, laps: Point) -> int:
    """The fewest ticks in which it does a whole number of laps on both axes."""
    return math.lcm(
        *((lap / speed).numerator for speed, lap in zip(drift, laps, strict=True) if lap)
    )


def seamless_period(drift: Drift, laps: Point, length: int) -> int:
    """The shortest with no jump. Over the limit, its frames of `length` ticks jump first."""
    trip = round_trip(drift, laps)
    if (both := math.lcm(trip, length)) <= MAX_PERIOD:
        return both
    return trip if trip <= MAX_PERIOD else MAX_PERIOD - MAX_PERIOD % length
