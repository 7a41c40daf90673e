"""How large a scene is drawn: what was asked for, and the scales that zooming stops at."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.graphics.camera import TWO_DOTS, is_whole, whole_below

_WHOLE_IN_CELLS = (1, 2, 4, 8)
_WHOLE_IN_PIXELS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
_LEAST_EXACT_SHARE = 0.75  # of the size that fills; uneven pixels aren't worth a smaller gain
_LEAST_FILLING_STEP = 1.05  # from a whole zoom; less isn't worth a key
_LEAST_REDUCED_STEP = 1.25


class ChosenZoom(NamedTuple):
    """It stays as it was chosen while the cells change, and so is the same when they are back."""

    scale: float
    cell_dots: Point
    is_percentage: bool = False

    def on(self, cell_dots: Point, steps: Iterable[float]) -> float:
        """The scale that looks about as large on these cells.

        A percentage holds when real pixels come, since it may have been typed just ahead of them.
        """
        if cell_dots == self.cell_dots or (self.is_percentage and self.cell_dots == TWO_DOTS):
            return self.scale
        return nearest(steps, self.scale * cell_dots[0] / self.cell_dots[0])


class WideZoom(NamedTuple):
    """Out over the planes around this one. Its rectangles are of their columns and rows."""

    frame: Rect  # is seen whole
    bounds: Rect  # little is seen beyond it
    scale: ChosenZoom | None = None  # unless the frame is to fill the window


# All but the first depend on the window. An area is to be seen whole, and "opening" is a kind's
# own first zoom.
Zoom = ChosenZoom | WideZoom | Rect | Literal["fit", "fill", "opening"]


def zoom_steps(side: int, cell_dots: Point) -> list[float]:
    """Those that reduce a square of so many pixels to 1, 2, 4... dots, and then whole ones."""
    reduced = [2.0**power / side for power in range(-8, side.bit_length())]
    whole = _WHOLE_IN_CELLS if cell_dots == TWO_DOTS else _WHOLE_IN_PIXELS
    return [*(scale for scale in reduced if scale < 0.8), *whole]


def fitting(filling: float, least_share: float = _LEAST_EXACT_SHARE) -> float:
    """The whole zoom below the scale that fills a window, unless that is much smaller."""
    whole = whole_below(filling)
    return whole if whole >= least_share * filling else filling


def ladder(steps: Iterable[float], filling: float) -> list[float]:
    """From the whole zoom that shows all of a scene, by the scale that fills, up the steps."""
    whole = whole_below(filling)
    lowest = [whole, filling] if filling >= whole * _LEAST_FILLING_STEP else [whole]
    return lowest + [
        step for step in steps if step > filling * (1 if is_whole(step) else _LEAST_REDUCED_STEP)
    ]


def stepped(steps: Sequence[float], start: float, way: str, count: int) -> float:
    """So many steps "in" or "out" from a scale, as far as they go."""
    above = [step for step in steps if step > start]
    below = [step for step in reversed(steps) if step < start]
    reached = [start, *(above if way == "in" else below)]
    return reached[min(count, len(reached) - 1)]


def scale_of(percentage: str, more_words: Sequence[str] = ()) -> float:
    if not re.fullmatch(r"[0-9]{1,9}%?", percentage):
        expected = ", ".join(["in", "out", "fit", "fill", *more_words])
        raise EditorError(f"SIZE must be {expected} or a percentage, not '{shortened(percentage)}'")
    scale = int(percentage.rstrip("%")) / 100
    if not 0 < scale <= _WHOLE_IN_PIXELS[-1]:
        raise EditorError(f"the zoom must be from 1% to {_WHOLE_IN_PIXELS[-1]:.0%}")
    return scale


def nearest(steps: Iterable[float], scale: float) -> float:
    return min(steps, key=lambda step: abs(math.log(step / scale)))


def largest_within(steps: Iterable[float], most: float) -> float:
    return max((step for step in steps if step <= most), default=most)
