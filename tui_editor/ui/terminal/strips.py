"""Between the core's cells and Textual's strips."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tui_editor.core.graphics.cells import BOLD, REVERSE, RGB, UNDERLINE, Cell, channels, text_cells

_COLOURS = itemgetter(1, 2)  # of a cell


def strip_of(row: Iterable[Cell]) -> Strip:
    segments = []
    for (ink, paper), run in groupby(row, key=_COLOURS):
        text = "".join(glyph for glyph, _, _ in run)
        segments.append(Segment(text, _style(ink, paper)))
    return Strip(segments)


def cells_of(strip: Strip, ink: int, paper: int) -> list[Cell]:
    """`ink` and `paper` stand in where a style leaves a colour out."""
    cells: list[Cell] = []
    for text, style, _ in strip:
        cells += text_cells(text, *_colours(style or Style(), ink, paper))
    return cells


@lru_cache(maxsize=8192)
def _style(ink: int, paper: int) -> Style:
    return Style(
        color=Color.from_rgb(*channels(ink & RGB)),
        bgcolor=Color.from_rgb(*channels(paper)),
        bold=bool(ink & BOLD) or None,
        underline=bool(ink & UNDERLINE) or None,
        reverse=bool(ink & REVERSE) or None,
    )


@lru_cache(maxsize=8192)
def _colours(style: Style, ink: int, paper: int) -> tuple[int, int]:
    if style.color:
        ink = int.from_bytes(style.color.get_truecolor())
    if style.bgcolor:
        paper = int.from_bytes(style.bgcolor.get_truecolor())
    for flag, is_set in (BOLD, style.bold), (UNDERLINE, style.underline), (REVERSE, style.reverse):
        if is_set:
            ink |= flag
    return ink, paper
