"""The picture suits GNU screen, the Linux console, the locale and the terminal's widths."""

import os
import re
import shutil
import subprocess

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tests.helpers.terminal import COMMAND, ObservedTerminal
from tui_editor.cli.main import SUBCOMMANDS
from tui_editor.core.graphics.cells import Grid, text_cells
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.pen import printed

TRUE_COLOUR, ERASURE = re.compile(rb"8;2;\d"), re.compile(rb"\x1b\[\d+X")
IN_DIALOGS = ("\t", "?", "escape", "a", "escape", ":p", "escape", "o")
TITLE = "Café 語 Ж"


def visit_dialogs(terminal):
    """Gives the cells after each key."""
    return [terminal.press(keys).catch_up().cells for keys in IN_DIALOGS]


def repaint(terminal):
    sent = len(terminal.catch_up().output)
    return terminal.press("ctrl+l").catch_up().output[sent:]


@pytest.fixture
def titled(tmp_path):
    return stage_folder(tmp_path, MANIFEST.replace("Test", TITLE), s1=[[], 1, [[1, 8, 8]]])


@pytest.mark.parametrize(
    ("environ", "depth", "erases"),
    [
        ({"TERM": "xterm-256color"}, "truecolor", True),
        ({"TERM": "screen"}, "256", False),
        ({"TERM": "screen.xterm-kitty"}, "256", False),
        ({"TERM": "xterm-256color", "STY": "1.pts"}, "256", False),
        ({"TERM": "screen-256color", "TMUX": "socket"}, "truecolor", False),
        ({"TERM": "linux"}, "16", False),
    ],
)
def test_an_inherited_colorterm(environ, depth, erases):
    capabilities = Capabilities.detect(environ | {"COLORTERM": "truecolor"})
    assert (capabilities.depth, capabilities.erases_in_colour) == (depth, erases)


def test_gnu_screen_is_known_by_its_answer_whatever_the_environment_says(samples):
    with ObservedTerminal(samples / "harbour", COLORTERM="truecolor") as terminal:
        picture = repaint(terminal.until("help"))
        assert all(pattern.search(picture) for pattern in (TRUE_COLOUR, ERASURE))
        picture = repaint(terminal.press("\x1b[>83;40900;0c\x1b[?1;2c"))
        assert b"8;5;" in picture
        assert not any(pattern.search(picture) for pattern in (TRUE_COLOUR, ERASURE))


def test_quitting_leaves_no_picture_where_there_is_no_alternate_screen(samples):
    with ObservedTerminal(samples / "harbour") as terminal:
        assert terminal.until("help").press("q").exit_status() == 0
        assert "harbour" not in terminal.text
        assert {cell.bg for row in terminal.cells for cell in row} == {"default"}


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("name", ["harbour", "castle.bricks"])
def test_the_linux_console_gets_its_colours_and_glyphs(samples, configure, name, theme):
    configure(f'theme = "{theme}"\nlive_solver = false')
    with ObservedTerminal(samples / name, TERM="linux") as terminal:
        pictures = visit_dialogs(terminal.until("help"))
    cells = {cell for picture in pictures for row in picture for cell in row}
    assert {cell.data for cell in cells if not cell.data.isascii()} <= set(
        "·•←↑→↓≈─│┌┐└┘├┤┬┴┼═║╔╗╚╝█░▒"
    )
    assert not any(cell.underscore or cell.reverse for cell in cells)
    assert not any("bright" in cell.fg + cell.bg for cell in cells)
    assert not any(cell.fg == cell.bg and not cell.bold for cell in cells if cell.data.isalnum())


@pytest.mark.parametrize(("column", "title"), [(11, "Cafe 語 ?"), (16, "Cafe ?? ?")])
def test_a_terminal_with_wide_glyphs_or_no_utf_8_gets_ascii_drawing(titled, column, title):
    with ObservedTerminal(titled.rename(titled.with_name(TITLE)), answers=False) as terminal:
        terminal.until(TITLE).press(f"\x1b[1;{column}R").until(title)
        assert terminal.catch_up().text.replace("語", "").isascii()
        assert (b"\x1bW" in terminal.output) == ("語" not in title)


def test_the_editor_sends_only_ascii_in_the_c_locale(samples):
    with ObservedTerminal(samples / "harbour", LANG="C", LC_ALL="", LC_CTYPE="") as terminal:
        visit_dialogs(terminal.until("help"))
        assert terminal.output.isascii()


def output(*words, **environ):
    others = {name: value for name, value in os.environ.items() if not re.match("LC_|LANG", name)}
    done = subprocess.run([COMMAND, *words], env=others | environ, capture_output=True)
    assert done.returncode in (0, 1, 2)
    assert b"Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("environ", "is_ascii"),
    [
        ({"LANG": "C"}, True),
        ({"LANG": "C", "PYTHONUTF8": "0"}, True),
        ({"LC_ALL": "POSIX", "LANG": "C.UTF-8"}, True),
        ({"LANG": "xx_XX.ISO-8859-1"}, True),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, False),
        ({"LANG": "xx_XX.UTF-8"}, False),
        ({}, False),
    ],
    ids=str,
)
def test_show_follows_the_locale_that_was_asked_for(titled, environ, is_ascii):
    shown = output("show", titled, **environ)
    assert shown.isascii() == is_ascii
    assert shown.startswith(rb"Caf\xe9 \u8a9e \u0416 - screen" if is_ascii else TITLE.encode())


def test_commands_in_a_latin_1_locale(samples, titled, tmp_path):
    name = "en_US.ISO-8859-1"
    building = ["localedef", "-i", "en_US", "-f", "ISO-8859-1", tmp_path / name]
    if not shutil.which("localedef") or subprocess.run(building, capture_output=True).returncode:
        pytest.skip("can't build a locale")
    latin = {"LOCPATH": str(tmp_path), "LANG": name}
    heading, picture = output("show", titled, **latin).split(b"\n", 1)
    assert heading.startswith("Café \\u8a9e \\u0416 · screen".encode("latin-1"))
    assert picture.isascii()
    boards = (samples / "classic.bricks", samples / "castle.bricks")
    assert "8×8 to 25×25".encode("latin-1") in output("diff", *boards, **latin)


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_help_suits_any_locale(cli, name):
    assert cli(name, "--help").stdout.isascii()


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("iso8859-1", "é ?? ? +"), ("koi8-r", "e ?? Ж +"), ("euc_jp", "e 語 ? +")],
)
def test_an_older_encoding_keeps_the_letters_that_it_has_at_their_width(encoding, shown):
    cells = list(text_cells("é 語 Ж ┌", 0, 0))
    assert printed(Grid([cells], len(cells)), Capabilities("none", encoding=encoding)) == shown
