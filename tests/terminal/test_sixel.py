"""Real pixels by sixel, on an emulated terminal that refuses any patch but whole, opaque cells."""

import re
from random import Random

import pytest

from tests.helpers.pixels import (
    busy_stage,
    drawn_afresh,
    is_right,
    largest_difference,
    output_for,
    wander,
)
from tests.helpers.sixel import SixelPixels
from tui_editor.ui.terminal import pacer
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD
from tui_editor.ui.terminal.sixel import patches
from tui_editor.ui.window import Window

SIZE = (50, 14)


@pytest.fixture
def stage(tmp_path):
    return busy_stage(tmp_path / "stage")


@pytest.fixture
def slow_link(monkeypatch):
    """The pacer then takes it for about 200 kbit/s."""
    monkeypatch.setattr(pacer, "FIRST_WINDOW", pacer.SMALLEST_WINDOW)
    monkeypatch.setattr(pacer, "LARGEST_WINDOW", pacer.SMALLEST_WINDOW)


def trickle(session, until):
    """Let the link carry one window of bytes at a time."""

    def carried():
        session.terminal.withholds_answers = False
        session.terminal.receive()
        session.terminal.withholds_answers = True
        return until()

    session.until(carried)


@pytest.mark.usefixtures("slow_link")
def test_on_a_slow_link_it_ends_the_same_and_no_patch_holds_up_a_key(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel", cell_size=(7, 13))
    wander(session.command("zoom 400"), Random(4), 8)
    assert max(session.terminal.graphics.sizes) <= LARGEST_UPLOAD


@pytest.mark.usefixtures("slow_link")
def test_on_a_slow_link_a_new_screen_shows_in_cells_first(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 400")
    parts = output_for(session, "n").split(b"\x1bP")
    assert b"".join(parts[:2]).count(b"48;5;") > SIZE[1]  # the first patch may be the cursor's


@pytest.mark.usefixtures("slow_link")
def test_the_cursor_moves_in_the_middle_of_a_picture(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 400")
    terminal, presenter = session.terminal, session.app.driver.presenter
    assert is_right(session)
    start = len(terminal.output)
    terminal.withholds_answers = True
    trickle(session.press("n"), until=lambda: terminal.output.count(b"\x1bP", start) > 3)
    session.press("J", "L")
    wanted = drawn_afresh(session)
    viewport = Window(session.workspace).draw(None).viewports[0]
    (cursor,) = viewport.picture.groups()[-1].cutouts
    corner = viewport.area.scaled(terminal.graphics.cell_size)
    x, y, width, height = cursor.area.moved(corner.x, corner.y).shared_with(corner)
    box = (x, y, x + width, y + height)
    wanted = wanted.crop(box)
    trickle(session, until=lambda: largest_difference(terminal.image.crop(box), wanted) <= 1)
    assert not presenter.has_sent_all


def test_a_move_of_the_cursor_sends_only_the_cells_under_it(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 200", "cursor 100 20")
    sizes = re.findall(rb'"1;1;(\d+);(\d+)', output_for(session, "l"))
    assert 0 < sum(int(width) * int(height) for width, height in sizes) <= 18 * 9 * 18


def test_cells_that_turn_out_the_same_are_not_sent(editor, stage):
    (stage / "backdrops/002.png").write_bytes((stage / "backdrops/001.png").read_bytes())
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 300")
    assert b"\x1bP" not in output_for(session, "n")


def test_a_loop_is_encoded_once(editor, stage, monkeypatch):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 200")
    for tick in (1, 2, 0):
        output_for(session, f":tick {tick}\r")
    monkeypatch.delattr(patches.sixel, "encode")
    assert b"\x1bP" in output_for(session, ":tick 1\r")


def test_kept_work_is_bounded(editor, stage, monkeypatch):
    monkeypatch.setattr(patches, "MOST_KEPT", 30_000)
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 300")
    output_for(session, "n")
    strings = session.app.driver.presenter._pixels.painter._memory.strings
    assert sum(session.terminal.graphics.sizes) > 3 * patches.MOST_KEPT
    assert sum(map(len, strings.values())) <= patches.MOST_KEPT


def test_xterm_is_sent_its_pixels_again_with_the_focus_and_then_left_as_it_was(editor, stage):
    session = editor(stage, size=SIZE, shows="xterm as vt340").command("zoom 200")
    session.terminal.graphics = SixelPixels((9, 19))  # xterm tells only the device of its cells
    session.resize(SIZE)
    assert b"\x1bP" in output_for(session, "\x1b[I")
    session.press("q").until(lambda: not session.app.driver.device.is_open)
    session.terminal.receive()
    assert re.findall(rb"\x1b\[\?1004(.)", session.terminal.output) == [b"h", b"l"]


def test_a_repeated_move_of_the_cursor_is_encoded_before_its_key(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 200", "cursor 60 20")
    strings = session.app.driver.presenter._pixels.painter._memory.strings
    output_for(session, "l")
    strings.clear()
    output_for(session, "l")

    def unsent():
        return [string for string in strings.values() if string not in session.terminal.output]

    session.until(unsent)
    (*_, ahead) = unsent()
    assert ahead in output_for(session, "l")
