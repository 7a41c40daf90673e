"""The modes that the editor sets in the terminal, and giving it back after a bug."""

import signal
import sys
import termios

import pytest

from tests.helpers.terminal import ObservedTerminal, Terminal
from tui_editor.core.documents.storage.recovery.folder import abandoned

ALTERNATE_SCREEN = b"\x1b[?1049h"
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"
WITH_A_BUG = """
import signal
from tui_editor.__main__ import run
from tui_editor.ui.dialogs.command_line import CommandLine
from tui_editor.ui.frames import Frames
from tui_editor.ui.input.gestures import Gestures
def plant(*_):
    {place} = lambda *_: 1 / 0
signal.signal(signal.SIGUSR1, plant)
run()
"""


def test_after_a_suspension_the_terminal_is_taken_over_again(samples):
    with ObservedTerminal(samples / "prison") as terminal:
        before = terminal.until("help").catch_up().text
        raw = termios.tcgetattr(terminal.child_fd)
        # As a shell does when its job is stopped.
        termios.tcsetattr(terminal.child_fd, termios.TCSANOW, terminal.modes_before)
        terminal.screen.erase_in_display(2)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: terminal.text == before)
        assert terminal.output.count(ALTERNATE_SCREEN) == 2
        assert termios.tcgetattr(terminal.child_fd) == raw


def test_frames_are_synchronised_once_the_terminal_says_that_it_can(editor, samples):
    session = editor(samples / "prison").until("help")
    output = session.terminal.output
    assert FRAME_START not in output
    session.press("\x1b[?2026;2$y\x1b[?62c", "ctrl+l").until("help")
    assert output.count(FRAME_START) == output.count(FRAME_END) > 0


@pytest.mark.parametrize("place", ["Gestures._mouse", "CommandLine.clicked", "Frames._fit_tabs"])
def test_a_bug_gives_the_terminal_back_and_says_where_the_work_is(samples, private_home, place):
    """In the app's handler, in a widget's, and in a callback of the event loop."""
    command = (sys.executable, "-c", WITH_A_BUG.format(place=place))
    with Terminal(samples / "prison", command=command) as terminal:
        terminal.until("help").press(":place candle 7 9\r").until("Placed")
        terminal.process.send_signal(signal.SIGUSR1)
        if place == "CommandLine.clicked":
            terminal.press(":").until("tab completes")
        if place == "Frames._fit_tabs":
            terminal.resize((90, 30))
        else:
            terminal.press("\x1b[<0;3;17M\x1b[<0;3;17m")
        assert terminal.exit_status() == 1
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
    last_words = terminal.output.decode().rpartition("\x1b[?1049l")[2]
    assert "stopped by a bug of its own: ZeroDivisionError" in last_words
    assert f"tui-editor recover {samples}/prison" in last_words
    assert "Traceback" in (private_home / "state/tui-editor/crash.txt").read_text()
    assert len(abandoned()[0]) == 1
