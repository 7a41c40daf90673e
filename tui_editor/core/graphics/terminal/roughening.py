"""A row's picture in flat runs of colour. That takes few bytes, so a slow link shows it first."""

from itertools import groupby

from tui_editor.core.graphics.cells import PIXELS, Cell, Row, channels

from .colour import nearest_in_palette

_LIKE = 40  # in each channel, from the first colour of a run
_SHORTEST_RUN = 3  # cells


def roughened(row: Row) -> Row:
    rough = Row()
    for is_picture, run in groupby(row, lambda cell: cell[0] == PIXELS):
        cells = list(run)
        rough += _in_runs(cells) if is_picture else cells
    return rough


def _in_runs(cells: list[Cell]) -> list[Cell]:
    runs: list[list[tuple[int, ...]]] = []
    for _, top, bottom in cells:
        colour = tuple((a + b) // 2 for a, b in zip(channels(top), channels(bottom), strict=True))
        if runs and (len(runs[-1]) < _SHORTEST_RUN or _are_alike(runs[-1][0], colour)):
            runs[-1].append(colour)
        else:
            runs.append([colour])
    flat: list[Cell] = []
    for run in runs:
        mean = bytes(sum(channel) // len(run) for channel in zip(*run, strict=True))
        paper = nearest_in_palette(int.from_bytes(mean))
        flat += [(" ", paper, paper)] * len(run)
    return flat


def _are_alike(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(abs(a - b) < _LIKE for a, b in zip(one, other, strict=True))
