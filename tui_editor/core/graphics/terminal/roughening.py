"""A row's picture in flat runs of colour. That takes few bytes, so a slow link shows it first.

Neighbouring runs are joined, the most alike first, until the row is cheap enough.
"""

from itertools import batched, groupby, pairwise
from math import dist
from typing import NamedTuple

from tui_editor.core.graphics.block_glyphs import BLOCKS
from tui_editor.core.graphics.cells import Cell, Row, channels, mean_colour

_SHORTEST_RUN = 3  # cells
_BYTES_A_CELL = 1.15  # at most, over a row
_COLOUR_BYTES, _ERASING_BYTES = 11, 11  # a long run is erased, and a short one is spaces
_UNNOTICED = 1500  # joining two runs that lose less than this isn't worth a colour's bytes


class _FlatRun(NamedTuple):
    length: int
    colour: tuple[float, ...]

    @property
    def cost(self) -> int:
        return _COLOUR_BYTES + min(self.length, _ERASING_BYTES)


def roughened(row: Row) -> Row:
    """Text stays as it is. The picture's runs go on behind it, so it makes them no shorter."""
    picture = [cell for cell in row if cell[0] in BLOCKS]
    if not picture:
        return row
    from .hues import matches  # a board needs no Pillow

    runs = _joined(_short_runs(picture), _BYTES_A_CELL * len(picture))
    papers = matches([int.from_bytes(map(round, run.colour)) for run in runs])
    flat: list[Cell] = []
    for run, paper in zip(runs, papers, strict=True):
        flat += [(" ", paper, paper)] * run.length
    rough = iter(flat)
    return Row(next(rough) if cell[0] in BLOCKS else cell for cell in row)


def _short_runs(cells: list[Cell]) -> list[_FlatRun]:
    """Each has the colour of its middle cell."""
    pieces = batched(cells, _SHORTEST_RUN, strict=False)
    return [
        _FlatRun(sum(map(len, alike)), channels(colour))
        for colour, alike in groupby(pieces, lambda piece: mean_colour(piece[len(piece) // 2]))
    ]


def _joined(runs: list[_FlatRun], most_bytes: float) -> list[_FlatRun]:
    losses = [_loss(*pair) for pair in pairwise(runs)]
    cost = sum(run.cost for run in runs)
    while losses and ((least := min(losses)) < _UNNOTICED or cost > most_bytes):
        at = losses.index(least)
        left, right = runs[at : at + 2]
        runs[at : at + 2] = [both := _both(left, right)]
        cost += both.cost - left.cost - right.cost
        del losses[at]
        if at > 0:
            losses[at - 1] = _loss(runs[at - 1], both)
        if at < len(losses):
            losses[at] = _loss(both, runs[at + 1])
    return runs


def _loss(left: _FlatRun, right: _FlatRun) -> float:
    """The squared error that joining them adds."""
    weight = left.length * right.length / (left.length + right.length)
    return weight * dist(left.colour, right.colour) ** 2


def _both(left: _FlatRun, right: _FlatRun) -> _FlatRun:
    length = left.length + right.length
    share = right.length / length
    pairs = zip(left.colour, right.colour, strict=True)
    return _FlatRun(length, tuple([one + (other - one) * share for one, other in pairs]))
