"""Between the core's cells and Textual's strips."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tui_editor.core.graphics.cells import BOLD, REVERSE, RGB, UNDERLINE, Cell, channels, text_cells


def strip_of(row: Iterable[Cell]) -> Strip:
    runs = groupby(row, key=lambda cell: cell[1:])
    return Strip([Segment("".join(cell[0] for cell in run), _style(*pen)) for pen, run in runs])


def cells_of(strip: Strip, ink: int, paper: int) -> list[Cell]:
    """`ink` and `paper` stand in where a style leaves a colour out."""
    cells: list[Cell] = []
    for text, style, _ in strip:
        cells += text_cells(text, *_pen(style or Style(), ink, paper))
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
def _pen(style: Style, ink: int, paper: int) -> tuple[int, int]:
    ink, paper = (
        int.from_bytes(colour.get_truecolor()) if colour else default
        for colour, default in ((style.color, ink), (style.bgcolor, paper))
    )
    flags = ((BOLD, style.bold), (UNDERLINE, style.underline), (REVERSE, style.reverse))
    return ink | sum(bit for bit, is_set in flags if is_set), paper
