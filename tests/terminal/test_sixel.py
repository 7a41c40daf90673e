"""Real pixels by sixel, on an emulated terminal that refuses any patch but whole, opaque cells."""

import re
from random import Random

import pytest

from tests.helpers.pixels import drawn_afresh, largest_difference, pixel_stage
from tests.helpers.sixel import SixelPixels
from tui_editor.ui.terminal import pacer
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD
from tui_editor.ui.terminal.sixel import patches
from tui_editor.ui.window import Window

KEYS = [*"hjklHJKL+nNiux\t ", "shift+tab", "pagedown", "end", "ctrl+a", "y", "p", "enter", "\x7f"]
SIZE = (50, 14)


@pytest.fixture
def stage(tmp_path):
    objects = [(10, 10), (14, 14, 1), (150, 84, 2), (-4, 40), (80, 45)]
    return pixel_stage(tmp_path / "stage", objects, boxes=[(0, 80, 160, 10), (30, 30, 20, 55)])


@pytest.fixture
def slow_link(monkeypatch):
    """The pacer then takes it for about 200 kbit/s."""
    monkeypatch.setattr(pacer, "FIRST_WINDOW", pacer.SMALLEST_WINDOW)
    monkeypatch.setattr(pacer, "LARGEST_WINDOW", pacer.SMALLEST_WINDOW)


def is_right(session):
    """To sixel's steps of 1%. Pixels over text, or a hole without any, differ in their alpha."""
    return largest_difference(session.image, drawn_afresh(session)) <= 1


def bytes_for(session, *keys):
    assert is_right(session)
    start = len(session.terminal.output)
    assert is_right(session.press(*keys))
    return bytes(session.terminal.output[start:])


def trickle(session, until):
    """Let the link carry one window of bytes at a time."""

    def carried():
        session.terminal.withholds_answers = False
        session.terminal.receive()
        session.terminal.withholds_answers = True
        return until()

    session.until(carried)


def wander(session, chance, steps):
    for _ in range(steps):
        keys = chance.choices(KEYS, k=3)
        for key in keys:  # each finds the picture of the one before still on its way
            session.press(key)
        if session.app.dialog or chance.random() < 0.3:
            session.press("?").press("escape")
        assert is_right(session), keys
        if chance.random() < 0.2:
            session.resize((chance.randint(40, 60), chance.randint(12, 16)))


@pytest.mark.parametrize(("seed", "cell_size"), [(1, (6, 20)), (2, (5, 17)), (3, (7, 19))])
def test_after_any_keys_the_terminal_shows_the_picture_and_nothing_else(
    editor, stage, seed, cell_size
):
    session = editor(stage, size=SIZE, shows="sixel", cell_size=cell_size)
    wander(session.command("zoom 300"), Random(seed), 6)


@pytest.mark.usefixtures("slow_link")
def test_on_a_slow_link_it_ends_the_same_and_no_patch_holds_up_a_key(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel", cell_size=(7, 13))
    wander(session.command("zoom 400"), Random(4), 8)
    assert max(session.terminal.graphics.sizes) <= LARGEST_UPLOAD


@pytest.mark.usefixtures("slow_link")
def test_on_a_slow_link_a_new_screen_shows_in_cells_first(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 400")
    parts = bytes_for(session, "n").split(b"\x1bP")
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


def test_a_dialog_is_never_painted_over(editor, stage):
    plain = editor(stage, size=SIZE).press("?").text.splitlines()
    session = editor(stage, size=SIZE, shows="sixel").press("?")
    inside = [line[6:-6] for line in session.text.splitlines()[3:-3]]
    assert inside == [line[6:-6] for line in plain[3:-3]]
    assert any(map(str.strip, inside))


def test_a_move_of_the_cursor_sends_only_the_cells_under_it(editor, stage):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 200", "cursor 100 20")
    sizes = re.findall(rb'"1;1;(\d+);(\d+)', bytes_for(session, "l"))
    assert 0 < sum(int(width) * int(height) for width, height in sizes) <= 18 * 9 * 18


def test_cells_that_turn_out_the_same_are_not_sent(editor, stage):
    (stage / "backdrops/002.png").write_bytes((stage / "backdrops/001.png").read_bytes())
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 300")
    assert b"\x1bP" not in bytes_for(session, "n")


def test_a_loop_is_encoded_once(editor, stage, monkeypatch):
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 200")
    for tick in (1, 2, 0):
        bytes_for(session, f":tick {tick}\r")
    monkeypatch.delattr(patches.sixel, "encode")
    assert b"\x1bP" in bytes_for(session, ":tick 1\r")


def test_kept_work_is_bounded(editor, stage, monkeypatch):
    monkeypatch.setattr(patches, "MOST_KEPT", 30_000)
    session = editor(stage, size=SIZE, shows="sixel").command("zoom 300")
    bytes_for(session, "n")
    strings = session.app.driver.presenter._pixels.painter._memory.strings
    assert sum(session.terminal.graphics.sizes) > 3 * patches.MOST_KEPT
    assert sum(map(len, strings.values())) <= patches.MOST_KEPT


def test_xterm_is_sent_its_pixels_again_with_the_focus_and_then_left_as_it_was(editor, stage):
    session = editor(stage, size=SIZE, shows="xterm as vt340").command("zoom 200")
    session.terminal.graphics = SixelPixels((9, 19))  # xterm tells only the device of its cells
    session.resize(SIZE)
    assert b"\x1bP" in bytes_for(session, "\x1b[I")
    session.press("q").until(lambda: not session.app.driver.device.is_open)
    session.terminal.receive()
    assert re.findall(rb"\x1b\[\?1004(.)", session.terminal.output) == [b"h", b"l"]
