"""Marks as glyphs: their colours on any art, and their lines where they meet."""

import re
from typing import NamedTuple

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import BOLD, Grid, channels
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.marks.junctions import joined
from tui_editor.core.graphics.picture import (
    Backdrop,
    Gridlines,
    Outline,
    Outlines,
    Picture,
    Shape,
    Shapes,
)
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.colour import PALETTE
from tui_editor.core.graphics.terminal.pen import printed

SKY, GREEN, YELLOW = 0x87CEEB, 0x5FFF87, 0xFFD75F | BOLD
CAMERA = Camera.on_canvas((12, 5))
XTERM = [0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5]
XTERM += [0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF]
COLOURS = st.binary(min_size=3, max_size=3).map(int.from_bytes)


class Polyline(NamedTuple):
    points: tuple


def boxes(*cells, style="thin", ink=GREEN, darkens=False):
    """Each is given in cells."""
    areas = tuple(Rect(*each).scaled((1, 2)) for each in cells)
    return Outlines((Outline(areas, style, ink),), darkens)


def lines(*marks, camera=CAMERA):
    return "\n".join(Fitter().fit(Picture(camera, 0, marks=marks)).lines()).rstrip().split("\n")


def colours_sent(cell, terminal):
    """The ink and the paper, read back from the codes that draw a cell."""
    codes = re.match(r"\x1b\[([\d;]+)m", printed(Grid([[cell]], 1), terminal))[1]
    found = []
    for kind, index, rgb, basic in re.findall(
        r"([34])8;(?:5;(\d+)|2;(\d+;\d+;\d+))|\b((?:3|4|9|10)\d)\b", codes
    ):
        if not kind:
            found.append(XTERM[int(basic) % 10 + 8 * (int(basic) >= 90)])
        else:
            exact = int.from_bytes(map(int, rgb.split(";"))) if rgb else None
            found.append(PALETTE[int(index) - 16] if index else exact)
    return found


def luminance(colour):
    linear = [
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (each / 255 for each in channels(colour))
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def corner_on(art, marks, terminal):
    picture = Picture(CAMERA, 0, (Backdrop(Rect(0, 0, 12, 10), art),), (marks,))
    return Fitter().fit(picture, terminal).rows[0][0]


@pytest.mark.parametrize("depth", ["truecolor", "256", "16"])
@settings(max_examples=150)
@given(art=COLOURS, ink=COLOURS)
@example(art=SKY, ink=GREEN)
@example(art=GREEN, ink=GREEN)
@example(art=0xFFFFFF, ink=YELLOW)
@example(art=0x000000, ink=0x0000AF)
def test_every_mark_stands_out_in_the_colours_that_are_sent(depth, art, ink):
    terminal, area = Capabilities(depth), Rect(0, 0, 8, 8)
    for marks in (
        boxes((0, 0, 4, 3), ink=ink),
        boxes((0, 0, 4, 3), ink=ink, darkens=True),
        Shapes([Shape(area, ink)]),
        Gridlines(area, (4, 4)),
    ):
        sent = colours_sent(corner_on(art, marks, terminal), terminal)
        darker, lighter = sorted(map(luminance, sent))
        assert (lighter + 0.05) / (darker + 0.05) >= 3


def test_a_box_leaves_the_arts_colour_and_a_selection_keeps_its_own():
    terminal = Capabilities("truecolor")
    assert corner_on(SKY, boxes((0, 0, 4, 3)), terminal)[2] == SKY
    assert corner_on(SKY, boxes((0, 0, 4, 3), ink=YELLOW, darkens=True), terminal)[1] == YELLOW
    assert corner_on(0x102030, boxes((0, 0, 4, 3)), terminal) == ("┌", GREEN, 0x102030)


CROSSING = ["┌───┐", "│ ┌─┼─┐", "└─┼─┘ │", "  └───┘"]
MEETINGS = {
    "crossing": ([boxes((0, 0, 5, 3), (2, 1, 5, 3))], CROSSING),
    "shapes": ([Shapes([Shape(Rect(0, 0, 5, 6), 1), Shape(Rect(2, 2, 5, 6), 1)])], CROSSING),
    "sharing an edge": ([boxes((0, 0, 3, 3), (2, 0, 3, 3))], ["┌─┬─┐", "│ │ │", "└─┴─┘"]),
    "nested": ([boxes((0, 0, 5, 3), (0, 0, 3, 2))], ["┌─┬─┐", "├─┘ │", "└───┘"]),
    "flat and narrow": ([boxes((0, 0, 3, 1), (4, 0, 1, 3))], ["├─┤ ┬", "    │", "    ┴"]),
    "a tiny one on a line": ([boxes((1, 0, 1, 1), (0, 0, 4, 2))], ["┌□─┐", "└──┘"]),
    "in the same cells": ([boxes(*[(0, 0, 3, 2), (5, 0, 1, 1)] * 2)], ["▣─┐  ▣", "└─┘"]),
    "one is selected": (
        [boxes((0, 0, 5, 3), (2, 1, 5, 3)), boxes((2, 1, 5, 3), style="heavy")],
        ["┌───┐", "│ ┏━┿━┓", "└─╂─┘ ┃", "  ┗━━━┛"],
    ),
    "a lasso": (
        [boxes((0, 0, 5, 3)), boxes((2, 1, 5, 3), style="double")],
        ["┌───┐", "│ ╔═╪═╗", "└─╫─┘ ║", "  ╚═══╝"],
    ),
    "dashes": (
        [boxes((0, 0, 3, 3)), boxes((0, 0, 5, 3), style="dashed")],
        ["┌─┬╌·", "│ │ ╎", "└─┴╌·"],
    ),
}


@pytest.mark.parametrize(("marks", "expected"), MEETINGS.values(), ids=MEETINGS)
def test_outlines_that_meet_are_joined(marks, expected):
    assert lines(*marks) == expected


@pytest.mark.parametrize(
    "terminal", [Capabilities(ascii=True), Capabilities("16", linux_console=True)]
)
def test_every_junction_has_a_stand_in(terminal):
    glyphs = set("┌┐└┘─│├┤┬┴┏┓┗┛━┃┣┫┳┻╔╗╚╝═║╠╣╦╩□■▣")
    for _ in range(2):
        glyphs |= {joined(under, over) for under in glyphs for over in glyphs}
    shown = {terminal.simplified((glyph, GREEN, 0))[0] for glyph in glyphs}
    assert shown <= set("+-|=H#o@" + ("" if terminal.ascii else "─│┌┐└┘├┤┬┴┼═║╔╗╚╝"))


def test_marks_fall_in_the_same_cells_whatever_the_dots_of_a_cell():
    slant = Shape(Rect(6, 0, 5, 8), 1, edge=Polyline(((6, 0), (11, 8))))
    small = [Shape(Rect(1, 8, 1, 1), 1), Shape(Rect(3, 8, 1, 1), 1, edge="point")]
    marks = (
        Gridlines(Rect(0, 0, 12, 10), (2, 2)),
        Shapes([Shape(Rect(1, 2, 4, 4), 1), slant, *small]),
    )
    fine = Camera.on_canvas(CAMERA.canvas, scale=9, cell_dots=(9, 18))
    assert lines(*marks, camera=fine) == lines(*marks)
    assert lines(*marks)[4].startswith("·• ◆·")
