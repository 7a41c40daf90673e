"""A row's picture in flat runs of colour. That takes few bytes, so a slow link shows it first.

Neighbouring runs are joined, the most alike first, until the row is cheap enough.
"""

from itertools import batched, groupby, pairwise
from math import dist
from typing import NamedTuple

from tui_editor.core.graphics.block_glyphs import BLOCKS
from tui_editor.core.graphics.cells import Cell, Row, channels, mean_colour

_BOX_LINES, _BRAILLE = range(0x2500, 0x2580), range(0x2800, 0x2900)
_SKETCHED = frozenset([*BLOCKS, "·", *map(chr, [*_BOX_LINES, *_BRAILLE])])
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
    """Words stay as they are, with the runs going on behind them. Outlines are left out."""
    blocks = [x for x, cell in enumerate(row) if cell[0] in BLOCKS]
    if not blocks:
        return row
    from .hues import matches  # a board needs no Pillow

    columns = [x for x in range(blocks[0], blocks[-1] + 1) if row[x][0] in _SKETCHED]
    runs = _joined(_short_runs([row[x] for x in columns]), _BYTES_A_CELL * len(columns))
    papers = matches([int.from_bytes(map(round, run.colour)) for run in runs])
    flat: list[Cell] = []
    for run, paper in zip(runs, papers, strict=True):
        flat += [(" ", paper, paper)] * run.length
    rough = Row(row)
    for x, cell in zip(columns, flat, strict=True):
        rough[x] = cell
    return rough


def _short_runs(cells: list[Cell]) -> list[_FlatRun]:
    """Each has the colour of its middle cell."""
    batches = batched(cells, _SHORTEST_RUN, strict=False)
    return [
        _FlatRun(sum(map(len, alike)), channels(colour))
        for colour, alike in groupby(batches, lambda batch: mean_colour(batch[len(batch) // 2]))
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
