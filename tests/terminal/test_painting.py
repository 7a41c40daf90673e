"""What the terminal shows is what was drawn, however it got there."""

import os
import re
import signal
from pathlib import Path
from random import Random

import pyte
import pytest

from tests.helpers.documents import MANIFEST, board, stage_folder
from tests.helpers.terminal import ObservedTerminal, Terminal
from tui_editor.core.bricks.render.tiles import draw_board
from tui_editor.core.graphics.cells import BOLD, PIXELS, REVERSE, RGB, UNDERLINE, Grid, text_cells
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.painter import Painter

SNAPSHOTS = Path(__file__).with_name("snapshots")
REPAINT = b"\x1b[m"  # what a full one starts with


def appearance(glyph, ink, paper, bold=False, underline=False, reverse=False):
    """A cell as the eye sees it, whichever glyph and colours make that."""
    ink, paper = (paper, ink) if reverse else (ink, paper)
    halves = {"▀": (ink, paper), "▄": (paper, ink), "█": (ink, ink), " ": (paper, paper)}
    return (
        halves[glyph] if glyph in halves and not underline else (glyph, ink, paper, bold, underline)
    )


def seen(cell):
    return appearance(cell.data, cell.fg, cell.bg, cell.bold, cell.underscore, cell.reverse)


def appearances(terminal):
    return [list(map(seen, row)) for row in terminal.cells]


def emulated(grids, capabilities):
    screen = pyte.Screen(grids[0].width, grids[0].height)
    stream, painter = pyte.ByteStream(screen), Painter((screen.columns, screen.lines), capabilities)
    stream.feed(b"\x1b[?7l")
    for grid in grids:
        stream.feed(b"".join(painter.paint(y, row) for y, row in enumerate(grid.rows)))
        yield [[seen(screen.buffer[y][x]) for x in range(grid.width)] for y in range(grid.height)]


@pytest.mark.parametrize("seed", range(4))
def test_the_painter_turns_any_grid_into_the_next(seed):
    chance, inks, papers = Random(seed), [0x123456, 0xFF0001, 0x00FE00], [0x101010, 0xFFD701]
    grids = [Grid.blank((40, 4), papers[0])]
    for _ in range(150):
        ink, paper = chance.choice(inks), chance.choice(papers)
        text = chance.choice(["ab c", " " * 17, "日本語", "─┐", "語x"])
        cells = text_cells(text, ink | chance.choice([0, BOLD, UNDERLINE, REVERSE]), paper)
        if chance.random() < 0.4:
            cells = [(PIXELS, *chance.choices(inks + papers, k=2)) for _ in range(9)]
        grids.append(grids[-1].copy())
        grids[-1].put(chance.randint(-3, 39), chance.randrange(4), cells)
    for grid, shown in zip(
        grids, emulated(grids, Capabilities("truecolor", False, True)), strict=True
    ):
        for row, line in zip(grid.rows, shown, strict=True):
            for (glyph, ink, paper), cell in zip(row, line, strict=True):
                flags = (bool(ink & flag) for flag in (BOLD, UNDERLINE, REVERSE))
                assert not glyph or cell == appearance(
                    glyph, f"{ink & RGB:06x}", f"{paper:06x}", *flags
                )


@pytest.mark.parametrize("zoom", [1, 2, 3])
@pytest.mark.parametrize("limit", [{}, {"ascii": True}, {"linux_console": True}], ids=str)
@pytest.mark.parametrize("depth", ["truecolor", "256", "16", "none"])
def test_every_type_floor_and_selection_can_be_told_apart(depth, limit, zoom):
    kinds = ["M", "a", "#", "~", "magic: a\na", "horizontal: a\na", "vertical: a\na", "."]
    boards = [board(f"side: 1\n{tile}") for tile in (*kinds, *"+=^@", "a+", "a^")]
    grids = [draw_board(each, zoom) for each in boards]
    grids += [draw_board(boards[at], zoom, selected=frozenset({(0, 0)})) for at in (1, 2, 7)]
    shown = list(map(str, emulated(grids, Capabilities(depth, **limit))))
    assert len(set(shown)) == len(grids)
    assert "ascii" not in limit or "".join(shown).isascii()


@pytest.mark.parametrize(("seed", "answers"), [(1, True), (2, True), (3, False)])
def test_after_any_mix_the_screen_equals_a_full_repaint(samples, seed, answers):
    chance = Random(seed)
    moves = [
        *"hjklHJKLxuv\t+-nsiP]",
        "a\r",
        "ator",
        "?jj",
        ":pl\t",
        ":nope\r",
        "ctrl+n",
        "oljo",
        "q",
    ]
    paths = (samples / "harbour", samples / "twins.bricks")
    with ObservedTerminal(*paths, answers=answers, COLORTERM="truecolor") as terminal:
        # The new board is never saved, so that `q` always asks.
        terminal.until("help").press(f":new board {samples}/new\r", ":solver\r", "ctrl+n")
        for _ in range(3):
            terminal.press("escape", ":play\r")
            for move in chance.choices([*moves, "resize"], k=14):
                if move == "resize":
                    terminal.resize(chance.choice([(80, 24), (100, 30), (61, 17)]))
                else:
                    terminal.press(move).catch_up()
                    terminal.press("ctrl+c" if move in ("ator", "?jj", ":pl\t", "q") else "")
            terminal.press(":pause\r", chance.choice(["?", ":p", "q", "l"])).catch_up()
            patched, repaints = appearances(terminal), terminal.output.count(REPAINT)
            terminal.screen.erase_in_display(2)
            terminal.process.send_signal(signal.SIGWINCH)
            terminal.until(lambda before=repaints: terminal.output.count(REPAINT) > before)
            assert appearances(terminal.catch_up()) == patched


def test_a_cursor_move_sends_little_and_rest_sends_nothing(samples):
    with ObservedTerminal(samples / "prison", size=(120, 40)) as terminal:
        terminal.until("help").catch_up()
        assert terminal.output.count(b"help") == 1
        sent = len(terminal.output)
        terminal.press("right").until("38,20").catch_up()
        assert len(terminal.output) - sent <= 120
        # The editor rests until its next look at the folder, and then writes one message.
        sent = len(terminal.output)
        (samples / "prison/levels/075.lvl").unlink()
        terminal.until("075").catch_up()
        assert len(re.findall(rb"\x1b\[[0-9;]*H", terminal.output[sent:])) == 1


def test_hostile_names_stay_text_and_break_no_layout(tmp_path):
    name = r"a[/x]b\u001b[31m\u009b\u202e日本語\u0007"
    manifest = MANIFEST.replace('candle"', f'{name}"', 1).replace("Test", name)
    manifest += f'[[chapters]]\nname = "{name}"\nscreens = "1"\n'
    root = stage_folder(tmp_path, manifest, s1=[[], 1, [[1, 32, 16]]]).rename(
        tmp_path / "[b]\x1b[5m語"
    )
    with ObservedTerminal(root, size=(120, 30)) as terminal:
        terminal.until(r"a[/x]b\x1b[31m\x9b\u202e日本語\x07 at 32,16")
        for keys in ("a", ":place ", "ctrl+o", "O", "xq", "!"):
            terminal.press(keys).catch_up().press("escape").catch_up().press("u")
        lines = terminal.press("o").catch_up().press("ow").catch_up().text.split("\n")
        terminal.press(":q!\r")
        assert terminal.exit_status() == 0
    assert lines[-1].endswith("? help ")
    assert not any(
        code.encode() in terminal.output for code in ("\x1b[31m", "\x1b[5m", "\x9b", "\u202e", "\a")
    )


def test_bad_bytes_a_large_paste_and_a_tiny_window_are_survived(samples):
    with Terminal(samples / "classic.bricks", size=(20, 5)) as terminal:
        terminal.until("help").send(b"\xff\xc3\x1b[99;99~\x1b[<0;0;0M")
        terminal.send(b"\x1b[5:~\x1b[1;:C\x1b[200230230~\x1b[20222222222222222222222220~\x1b[200~")
        for _ in range(1000):
            terminal.send(b"xq\r" * 1000)
        terminal.press("\x1b[201~", "escape").until_read().resize((80, 24))
        terminal.press("jl").until("1,1")
        assert "[+]" not in terminal.text


@pytest.mark.parametrize(
    ("name", "path", "keys"),
    [
        ("board", "classic.bricks", "jjjllvl"),
        ("largest-board", "castle.bricks", "24j"),
        ("playing", "thin-ice.bricks", "P"),
        ("screen", "prison", "\t"),
        ("table", "harbour", "5]s"),
        ("overview", "old-crypt", "o"),
        ("help", "prison", "?"),
        ("command-line", "prison", ":place "),
        ("quit", "classic.bricks", "mq"),
    ],
)
def test_snapshot(samples, configure, name, path, keys):
    """Without colour, so that the text is the whole picture. UPDATE_SNAPSHOTS=1 rewrites them."""
    configure("live_solver = false")
    file = SNAPSHOTS / f"{name}.txt"
    with ObservedTerminal(samples / path, NO_COLOR="1") as terminal:
        terminal.until("help").press(keys).catch_up()
        if os.environ.get("UPDATE_SNAPSHOTS"):
            file.write_text(terminal.text + "\n")
        terminal.until(lambda: terminal.text + "\n" == file.read_text())
        assert b"8;5;" not in terminal.output
