"""`show` and `diff` on terminals that have more than half blocks."""

import re
import termios

import pytest
from PIL import Image

from tests.helpers.answering import CELL, AnsweringTerminal
from tests.helpers.pixels import SCREEN, backdrop_art, largest_difference, pixel_stage
from tests.helpers.replies import QUESTIONS
from tests.helpers.terminal import COMMAND

ASKED = QUESTIONS["features"]
SHELL = ("bash", "-c")


@pytest.fixture
def stage(tmp_path):
    return pixel_stage(tmp_path / "stage", [], screens=1)


def finished(name, *arguments, **options):
    with AnsweringTerminal(name, *arguments, **options) as terminal:
        terminal.exit_status()
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
    return terminal


@pytest.mark.parametrize(
    ("name", "size", "zoom", "tolerance"),
    [("kitty", (80, 24), 4, 0), ("sixel", (80, 24), 4, 2), ("xterm as vt340", (130, 40), 7, 2)],
)
def test_show_is_exact_and_ends_below_its_picture(stage, name, size, zoom, tolerance):
    """It starts on the window's last line. xterm takes no image over 1,000 pixels wide."""
    line = f"seq 99; {COMMAND} show {stage}"
    terminal = finished(name, line, command=SHELL, size=size)
    left, top, right, bottom = terminal.image.getbbox()
    art = backdrop_art(1).resize((SCREEN[0] * zoom, SCREEN[1] * zoom), Image.Resampling.NEAREST)
    x, y = (left + right - art.width + 1) // 2, (top + bottom - art.height + 1) // 2
    shown = terminal.image.crop((x, y, x + art.width, y + art.height))
    assert largest_difference(shown, art) <= tolerance
    assert terminal.text.splitlines()[top // CELL[1] - 1].startswith("Pixels")
    assert (terminal.screen.cursor.x, terminal.screen.cursor.y * CELL[1]) == (0, bottom)
    assert all(int(width) <= 1000 for width in re.findall(rb'q"1;1;(\d+)', terminal.output))


def test_no_image_lies_over_a_label(samples):
    terminal = finished("kitty", "show", next(samples.rglob("keep.tmx")), size=(120, 40))
    image = terminal.image
    left, top, right, bottom = image.getbbox()
    letters = [
        (x * CELL[0], y * CELL[1])
        for y, row in enumerate(terminal.cells)
        for x, cell in enumerate(row)
        if cell.data != " " and left <= x * CELL[0] < right and top <= y * CELL[1] < bottom
    ]
    assert letters
    assert not any(image.getpixel(corner)[3] for corner in letters)


def test_diff_asks_once_and_shows_both_pictures(stage):
    other = pixel_stage(stage.with_name("other"), [(20, 20, 0)], screens=1)
    terminal = finished("kitty", "diff", "-y", stage, other)
    assert terminal.output.count(ASKED) == 1
    left, _, right, _ = terminal.image.getbbox()
    assert left < 10 * CELL[0] < 60 * CELL[0] < right


@pytest.mark.parametrize(
    ("name", "environ"), [("gnome", {}), ("tmux with sixel", {}), ("kitty", {"LINES": "90"})]
)
def test_cells_where_images_cannot_be(stage, name, environ):
    terminal = finished(name, "show", stage, **environ)
    assert not terminal.image.getbbox()
    assert len({cell.bg for row in terminal.cells for cell in row}) > 8
    assert (b"48;2;" in terminal.output) == (name != "tmux with sixel")


@pytest.mark.parametrize(
    "line", ["{show} {stage} | cat", "{show} {board}", "set -m; {show} {stage} & wait"]
)
def test_pipes_boards_and_background_jobs_ask_nothing(stage, samples, line):
    line = line.format(show=f"{COMMAND} show", stage=stage, board=samples / "classic.bricks")
    terminal = finished("kitty", line, command=SHELL)
    assert terminal.output.count(b"\n") > 5
    assert ASKED not in terminal.output


def test_input_that_was_typed_ahead_is_left_for_the_shell(stage):
    line = f"read; {COMMAND} show {stage}; read; echo got $REPLY"
    with AnsweringTerminal("kitty", line, command=SHELL) as terminal:
        terminal.press("go\rmy next line\r").until("got my next line")


def test_a_terminal_that_never_answers_gets_cells(stage):
    assert "▀" in finished("silent", "show", stage).text


def test_show_imports_no_textual(stage):
    terminal = finished("kitty", "show", stage, PYTHONPROFILEIMPORTTIME="1")
    assert b"graphics.protocols.printing" in terminal.output
    assert b"textual" not in terminal.output
