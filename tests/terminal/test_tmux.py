"""The editor in a real tmux, with an emulated terminal outside it."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

from tests.helpers.terminal import COMMAND
from tests.helpers.tmux import AttachedTerminal, new_tmux
from tests.real_terminals.display import require
from tests.real_terminals.game import PARK_CURSOR, Game, around_cursor
from tests.real_terminals.sighting import Search
from tui_editor.core.graphics.survey.tmux import sample_in, start_sampling
from tui_editor.ui.terminal.pacer import BLIND_RATE, Pacer
from tui_editor.ui.terminal.tmux.receipts import Counts, adds_up

ZOOM = 2
CELL_WIDTH, CELL_HEIGHT = 9, 18
SHELL_THAT_IS_HUNG_UP_ON = f"""#!{sys.executable}
import os, signal, sys
signal.raise_signal(signal.SIGHUP)
os.execv("/bin/sh", sys.argv)
"""


@pytest.fixture
def tmux(tmp_path):
    """Its pane %0 runs the editor, to the right of %1."""
    require("tmux")
    Game().write(tmp_path / "game")
    with new_tmux() as server:
        server("new-session", "-d", "-x", 80, "-y", 23, "cat")
        server("set", "-g", "allow-passthrough", "on", ";", "set", "-g", "remain-on-exit", "on")
        server("split-window", "-hbd", "-l", 39, "cat")
        server("respawn-pane", "-k", "-t", "%0", COMMAND, tmp_path / "game")
        yield server


@pytest.fixture
def attach(tmux):
    with contextlib.ExitStack() as stack:
        yield lambda *words, **more: stack.enter_context(AttachedTerminal(tmux, *words, **more))


@pytest.fixture
def terminal(tmux, attach):
    """It shows the game."""
    terminal = attach()
    terminal.until(lambda: terminal.kitty.placements)
    terminal.send(f"{PARK_CURSOR}:zoom {ZOOM}00\n".replace("\n", "\r"))
    until_shown(terminal, tmux)
    return terminal


def pane_box(tmux, pane):
    left, top, width, height = (
        int(tmux.says(f"pane_{name}", pane)) for name in ("left", "top", "width", "height")
    )
    top += tmux.says("status-position") == "top"
    columns, rows = (left, left + width), (top, top + height)
    return [
        side
        for x, y in zip(columns, rows, strict=True)
        for side in (x * CELL_WIDTH, y * CELL_HEIGHT)
    ]


def until_shown(terminal, tmux, panes=("%0",), tick=0):
    """Until each of the panes has the whole game, and there is no image anywhere else."""
    search = Search(Game().picture(ZOOM, tick), ignored=[around_cursor(ZOOM)])
    boxes = [pane_box(tmux, pane) for pane in panes]

    def is_shown():
        image = terminal.image
        for box in boxes:
            sighting = search.best_in(image.crop(box).convert("RGB"))
            if not sighting or sighting.count:
                return False
            image.paste(0, box)
        return not image.getbbox()

    terminal.until(is_shown)


def until_no_images(terminal):
    terminal.until(lambda: not terminal.kitty.images)


def test_images_go_when_the_pane_is_out_of_sight_and_come_back_with_it(terminal, tmux):
    for away, back in [
        ("new-window cat", "last-window"),
        ("new-session -d -s other cat ; switch-client -t other", "switch-client -l"),
        ("resize-pane -Z -t %1", "resize-pane -Z -t %1"),
        ("copy-mode -t %0", "copy-mode -q -t %0"),
        ("choose-tree -t %0", "copy-mode -q -t %0"),
        ("set -g allow-passthrough off", "set -g allow-passthrough on"),
    ]:
        tmux(*away.split())
        until_no_images(terminal)
        tmux(*back.split())
        until_shown(terminal, tmux)


def test_a_popup_is_not_hidden_under_images(terminal, tmux):
    with subprocess.Popen([*tmux.words, "display-popup", "-E", "head -n 1"]):
        try:
            until_no_images(terminal)
        finally:
            tmux("display-popup", "-C")
    until_shown(terminal, tmux)


def test_a_menu_lies_over_the_picture_and_not_over_a_dialog_that_was_closed(terminal, tmux):
    def shows_help():
        return any(
            "Move and select" in "".join(cell.data for cell in row) for row in terminal.cells
        )

    terminal.send("?")
    terminal.until(shows_help)
    terminal.send("\x1b")
    until_shown(terminal, tmux)
    with subprocess.Popen([*tmux.words, "display-menu", "-x0", "-y0", "item", "i", ""]):
        try:
            until_no_images(terminal)
            terminal.until(lambda: not shows_help())
        finally:
            terminal.send("q")


def test_images_follow_the_pane(terminal, tmux):
    for command in (
        "swap-pane -d -s %0 -t %1",
        "set -g status-position top",
        "resize-pane -t %0 -x 50",
        "set -g status-position bottom ; set -g status off",
    ):
        tmux(*command.split())
        until_shown(terminal, tmux)


def test_two_editors_share_a_terminal_and_each_takes_only_its_own_away(terminal, tmux, tmp_path):
    Game().write(tmp_path / "other")
    tmux("respawn-pane", "-k", "-t", "%1", COMMAND, tmp_path / "other")
    terminal.until(lambda: terminal.image.crop(pane_box(tmux, "%1")).getbbox())
    tmux("send-keys", "-t", "%1", f"{PARK_CURSOR}:zoom {ZOOM}00\n".replace("\n", "\r"))
    until_shown(terminal, tmux, panes=("%0", "%1"))

    tmux("send-keys", "-t", "%1", ":quit\r")
    until_shown(terminal, tmux)
    tmux("kill-pane", "-t", "%0")
    until_no_images(terminal)


def test_images_go_though_the_hang_up_of_a_killed_pane_reaches_a_child_that_is_starting(
    tmux, attach, tmp_path
):
    shell = tmp_path / "bin" / "sh"
    shell.parent.mkdir()
    shell.write_text(SHELL_THAT_IS_HUNG_UP_ON)
    shell.chmod(0o755)
    path = f"PATH={shell.parent}:{os.environ['PATH']}"
    tmux("respawn-pane", "-k", "-t", "%0", "env", path, COMMAND, tmp_path / "game")
    terminal = attach()
    terminal.until(lambda: terminal.kitty.placements)
    tmux("kill-pane", "-t", "%0")
    until_no_images(terminal)


def test_terminals_that_come_and_go_get_images_only_if_all_can_show_them(terminal, tmux, attach):
    other = attach("xterm as vt340")
    until_no_images(terminal)
    other.until("screen 1")
    other.detach()
    until_shown(terminal, tmux)

    second = attach()
    until_shown(terminal, tmux)
    until_shown(second, tmux)
    terminal.detach()
    assert not terminal.kitty.placements
    second.detach()
    until_shown(attach(), tmux)


def test_a_terminal_that_has_just_detached_is_sent_nothing_at_the_end(terminal, tmux):
    editor = int(tmux.says("pane_pid"))
    terminal.detach()
    before = len(terminal.output)
    os.kill(editor, signal.SIGTERM)
    terminal.until(lambda: tmux.says("pane_dead") == "1")
    terminal.read_what_has_come()
    assert b"\x1b_G" not in terminal.output[before:]


def test_what_tmux_drops_while_its_prompt_is_open_is_sent_again(terminal, tmux):
    tmux("command-prompt", "-b", "-p", "frozen")
    terminal.until("frozen")
    tmux("send-keys", "-t", "%0", ":tick 1\r")
    terminal.until(lambda: "tick 1" in tmux("capture-pane", "-p", "-t", "%0").splitlines()[-2])
    terminal.press("ctrl+c")
    until_shown(terminal, tmux, tick=1)


def test_without_passthrough_the_picture_is_cells_and_the_report_says_why(tmux, attach):
    tmux("set", "-g", "allow-passthrough", "off")
    title = tmux.says("pane_title")
    tmux("resize-pane", "-Z", "-t", "%0")
    terminal = attach("kitty 0.41")
    terminal.until(lambda: sum(glyph > "\uffff" for glyph in terminal.text) > 400)  # finer blocks
    terminal.press(":terminal", "enter").until("allow-passthrough on")
    assert b"\x1b_G" not in terminal.output
    assert tmux.says("pane_title") == title


def test_the_picture_comes_right_beside_a_pane_that_floods_the_terminal(terminal, tmux):
    # tmux trims its history by 200 lines, so a round number would keep it at one size.
    tmux("respawn-pane", "-k", "-t", "%1", "while seq 301; do sleep 0.02; done")
    terminal.until("300")
    for tick in (1, 2):
        tmux("send-keys", "-t", "%0", f":zoom 100\r:zoom {ZOOM}00\r:tick {tick}\r")
        until_shown(terminal, tmux, tick=tick)


@pytest.mark.parametrize(("layout", "is_trusted"), [("horizontal", False), ("vertical", True)])
def test_a_matching_count_is_not_trusted_once_a_narrow_pane_has_scrolled(
    tmux, attach, monkeypatch, layout, is_trusted
):
    def counts(size):
        with start_sampling(pane=0, count=1, interval=0) as process:
            scrolled = sample_in(process.stdout.read()).scrolled
        return Counts(sent=size, passed=size, passages=1, written={1: size}, scrolled=scrolled)

    monkeypatch.setenv("TMUX", tmux.says("socket_path"))
    tmux("select-layout", f"even-{layout}")
    terminal = attach().until("screen 1")
    before = counts(0)
    assert adds_up(before, counts(5000))
    tmux("send-keys", "-t", "%1", "\r" * 40 + "scrolled\r")
    terminal.until("scrolled")
    assert adds_up(before, counts(5000)) == is_trusted


def test_a_link_that_tmux_hides_is_paced_by_the_clock():
    pacer = Pacer()
    pacer.ask(0)
    pacer.answered(0.001)
    pacer.is_link_hidden, sent = True, 0
    for now in (step / 1000 for step in range(1, 2001)):
        if pacer.room(now) > 0:
            sent += 2000
            if pacer.sent(2000, now):
                pacer.answered(now)  # by tmux, at once
    assert sent == pytest.approx(2 * BLIND_RATE, rel=0.1)
