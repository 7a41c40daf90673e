"""A new screen over a simulated link of 256 kbit/s, in each sort of picture."""

import re
from random import Random

import pytest
from PIL import Image, ImageChops

from tests.helpers.link import FarMonitor, Link
from tests.helpers.pixels import SCREEN, largest_difference, pixel_stage, pixels_of
from tui_editor.core.catalog import new_workspace
from tui_editor.core.graphics.cells import HOLE
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal import pixels
from tui_editor.ui.terminal.pacer import QUERY
from tui_editor.ui.terminal.pixel_painter import LARGEST_UPLOAD
from tui_editor.ui.window import Window

SIZE, CELL_SIZE = (70, 20), (5, 12)
PICTURES = {
    "kitty": Capabilities("truecolor", protocol="kitty", cell_size=CELL_SIZE),
    "sixel": Capabilities("truecolor", protocol="sixel", cell_size=CELL_SIZE),
    "octants": Capabilities("truecolor", blocks="octants"),
}


class FarEditor:
    """It has shown its first screen, and the second has a backdrop of thousands of colours."""

    def __init__(self, folder, picture, rate=32_000):
        stage = pixel_stage(folder / "stage", [(10, 10), (80, 45)])
        grain = Image.frombytes("RGB", SCREEN, Random(0).randbytes(3 * SCREEN[0] * SCREEN[1]))
        red = Image.new("RGB", SCREEN, (200, 0, 0))
        ImageChops.add(red, grain.point(lambda level: level // 12)).save(
            stage / "backdrops/002.png"
        )
        self.link = Link(rate, round_trip=0.002, answers=True)
        self.terminal = FarMonitor(self.link, SIZE, picture, CELL_SIZE)
        self.workspace = new_workspace()
        self.workspace.shared.window = SIZE
        self.workspace.shared.capabilities = PICTURES[picture]
        self.workspace.open(stage)
        self.window = Window(self.workspace)
        self.link.send(self.link.presenter.pacer.sent(0, 0))
        self.run("cursor 40 40").finish()

    def run(self, line):
        self.workspace.execute(line)
        self.grid = self.window.draw()
        self.link.presenter.show(self.grid, self.workspace.shared.capabilities, urgent=True)
        return self

    def wait(self, seconds):
        self.link.run_until(self.link.now + seconds)
        return self

    def finish(self):
        while not self.link.presenter.has_sent_all or self.link.busy_until > self.link.now:
            self.wait(0.1)
        return self

    @property
    def status(self):
        return "".join(cell.data for cell in self.terminal.cells[-2])

    @property
    def bare_holes(self):
        """How many have no pixels in their middle."""
        alpha = self.terminal.image.getchannel("A").resize(SIZE, Image.Resampling.NEAREST)
        cells = (cell for row in self.grid.rows for cell in row)
        return sum(cell == HOLE and not a for cell, a in zip(cells, alpha.tobytes(), strict=True))

    @property
    def error(self):
        return largest_difference(self.terminal.image, pixels_of(self.grid, CELL_SIZE))


@pytest.mark.parametrize("picture", PICTURES)
def test_it_shows_at_once_in_cells(tmp_path, picture):
    editor = FarEditor(tmp_path, picture).run("screen 2").wait(0.25)
    assert not editor.link.presenter.has_sent_all
    for line in editor.terminal.cells[4:-5]:
        papers = [bytes.fromhex(cell.bg) for cell in line if cell.bg != "default"]
        assert sum(red > 150 > 60 > green for red, green, _ in papers) > SIZE[0] / 3


@pytest.mark.parametrize("picture", PICTURES)
def test_a_key_shows_within_150_ms_in_the_middle_of_it(tmp_path, picture):
    editor, keys = FarEditor(tmp_path, picture).run("screen 2").wait(0.05), 0
    while keys < 8 and not editor.link.presenter.has_sent_all:
        keys += 1
        assert f" {10 * keys},30 " in editor.run(f"cursor {10 * keys} 30").wait(0.15).status
    assert keys > 3


def test_by_kitty_a_new_outline_goes_with_its_key_in_the_middle_of_it(tmp_path):
    editor = FarEditor(tmp_path, "kitty").run("screen 2").wait(0.5)
    assert editor.link.presenter.pacer.room(editor.link.now) <= 0
    editor.run("box 20 20 30 15")
    _, answer = editor.link.on_the_way[-1]
    assert b"f=100" in answer


def test_no_frame_starts_with_a_sequence_which_kitty_could_lose(tmp_path):
    editor = FarEditor(tmp_path, "kitty")
    editor.link.presenter.synchronises = True
    editor.run("screen 2").finish().terminal.receive()
    first_bytes = re.findall(rb"\x1b\[\?2026h(.)", bytes(editor.terminal.output))
    assert set(first_bytes) == {b"\0"}


def test_by_kitty_it_is_sharp_in_a_few_colours_long_before_it_is_exact(tmp_path):
    editor = FarEditor(tmp_path, "kitty").run("screen 2").wait(0.2)
    assert editor.bare_holes
    assert not editor.wait(0.8).bare_holes
    assert not editor.wait(0.5).link.presenter.has_sent_all
    assert 0 < editor.error < 64
    assert editor.finish().error == 0


def test_on_a_fast_link_no_cells_and_no_coarse_copies_come_first(tmp_path):
    editor = FarEditor(tmp_path, "kitty", rate=100_000_000)
    editor.link.presenter.pacer.window = 1_000_000
    before = [line[: SIZE[0]] for line in editor.terminal.cells[1:-2]]
    assert editor.run("screen 2").finish().error == 0
    images = editor.terminal.graphics
    assert editor.terminal.cells[1:-2] == before
    assert len(images.images) == images.uploads


def test_a_first_picture_that_is_slow_to_draw_still_goes_in_small_parts(samples, monkeypatch):
    monkeypatch.setattr(pixels, "_DRAWING_WORTH_WAITING", 0)
    monkeypatch.setenv("SSH_CONNECTION", "::1 50000 ::1 22")
    link, workspace = Link(32_000, round_trip=0.002, answers=True), new_workspace()
    workspace.shared.window, workspace.shared.capabilities = (120, 40), PICTURES["kitty"]
    workspace.open(samples / "keep.tmx")
    link.presenter.show(Window(workspace).draw(), PICTURES["kitty"], urgent=True)
    link.run_until(60)
    output = b"".join(data for _, data in link.on_the_way)
    uploads = re.findall(rb"f=100[^;]*;([^\x1b]*)", output)
    assert 0 < max(map(len, uploads)) <= LARGEST_UPLOAD


def test_in_cells_the_picture_ends_as_on_a_fast_link(tmp_path):
    slow = FarEditor(tmp_path / "slow", "octants").run("screen 2").wait(0.5).run("go right")
    fast = FarEditor(tmp_path / "fast", "octants", rate=100_000_000)
    assert not slow.link.presenter.has_sent_all
    fast.run("screen 2").run("go right").finish()
    assert looks(slow.finish()) == looks(fast)


def looks(editor):
    """A glyph and its inverse are alike, so each cell is just the colours that show in it."""
    return [
        [
            {cell.bg} if cell.data == " " else {cell.fg} if cell.data == "█" else {cell.fg, cell.bg}
            for cell in line
        ]
        for line in editor.terminal.cells
    ]


def test_over_ssh_even_the_first_frame_leaves_the_link_free_for_keys(editor, tmp_path, monkeypatch):
    def first_frame(name):
        session = editor(pixel_stage(tmp_path / name, []), size=(120, 40), shows="kitty")
        assert session.image.getbbox()
        return session.terminal.output.split(QUERY)[1]

    monkeypatch.setenv("COLORTERM", "truecolor")
    assert len(first_frame("near")) > 50_000
    monkeypatch.setenv("SSH_CONNECTION", "::1 50000 ::1 22")
    assert len(first_frame("far")) < 7_000
