"""Every way out of the editor leaves the terminal as it was, with none of our images."""

import os
import select
import signal
import sys
import termios

import pytest

from tests.helpers.answering import AnsweringTerminal
from tests.helpers.pixels import pixel_stage
from tests.helpers.terminal import COMMAND
from tests.terminal.test_modes import WITH_A_BUG
from tui_editor.core.graphics.protocols import kitty

ENTER, LEAVE = b"\x1b[?1049h", b"\x1b[?1049l"


@pytest.fixture
def stage(tmp_path):
    return pixel_stage(tmp_path / "stage", [(20, 20, 0)])


def until_pixels(terminal):
    return terminal.until("help").until(lambda: terminal.kitty.placements)


@pytest.mark.parametrize("way", ["q", signal.SIGTERM, signal.SIGHUP, signal.SIGINT, "bug"])
def test_no_image_outlives_the_editor(stage, way):
    command = (sys.executable, "-c", WITH_A_BUG.format(place="Gestures.line_for"))
    with AnsweringTerminal("kitty", stage, command=command) as terminal:
        until_pixels(terminal)
        if way != "q":
            terminal.process.send_signal(signal.SIGUSR1 if way == "bug" else way)
        if way in ("q", "bug"):
            terminal.press("q")
        assert (terminal.exit_status() == 0) == (way == "q")
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
    assert not terminal.kitty.images


def test_output_that_is_broken_off_ends_its_string_and_its_upload(stage):
    with AnsweringTerminal("kitty", stage) as terminal:
        until_pixels(terminal)
        filler = os.open(os.ttyname(terminal.child_fd), os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
        with open(filler, "wb", buffering=0) as tty:
            while tty.write(b"\0") or select.select([], [tty], [], 0.1)[1]:
                tty.write(bytes(1024))
        terminal.process.terminate()
        terminal.process.wait()
        last_words = b""
        while select.select([terminal.fd], [], [], 0)[0]:
            last_words += os.read(terminal.fd, 1 << 16)
    assert b"\x18\x1b\\" + kitty.abandon() in last_words
    assert last_words.endswith(LEAVE)


@pytest.fixture
def job(stage):
    """The editor, as a job of a shell."""
    shell = ("bash", "--norc", "--noediting", "-ib")
    with AnsweringTerminal("kitty", command=shell, PS1="$ ", HISTFILE="") as terminal:
        yield until_pixels(terminal.press(f"{COMMAND} {stage}\r"))


def until_stopped(terminal, times=1):
    return terminal.until(lambda: terminal.output.count(b"Stopped") == times)


@pytest.mark.parametrize("way", ["command", signal.SIGTSTP, signal.SIGSTOP])
def test_a_suspended_editor_gives_the_terminal_back_until_fg(job, way):
    raw, canvas = termios.tcgetattr(job.child_fd), (0, 18, 80 * 9, 22 * 18)
    # SIGSTOP would let the shell write in the middle of an upload.
    job.until(lambda: job.image.crop(canvas).getchannel("A").getextrema() == (255, 255))
    if way == "command":
        job.press(":suspend\r")
    else:
        os.killpg(os.tcgetpgrp(job.fd), way)
    until_stopped(job)
    # bash puts the terminal's modes back only after it has said so, and Enter is lost until then.
    job.until(lambda: b"$ " in job.output.partition(b"Stopped")[2])
    if way != signal.SIGSTOP:
        assert not job.kitty.images
        assert job.output.index(LEAVE) < job.output.index(b"Stopped")
    uploads = job.kitty.uploads
    job.press("\rfg\r")  # after SIGSTOP, the shell may have been sent a reply of ours
    job.until(lambda: job.kitty.uploads > uploads)
    until_pixels(job).press(":screen 2\r").until("screen 2")
    assert job.output.count(ENTER) == 2
    assert termios.tcgetattr(job.child_fd) == raw


def test_in_the_background_it_stops_again_and_can_be_killed(job):
    until_stopped(job.press(":suspend\r"))
    until_stopped(job.press("bg\r"), times=2)
    job.press("kill %1\r").until(lambda: b"Exit 143" in job.output)
    assert job.output.count(ENTER) == 1


def test_with_no_shell_to_go_back_to_suspend_is_refused(stage):
    with AnsweringTerminal("kitty", stage) as terminal:
        terminal.until("help").press(":suspend\r").until("no shell with job control")
        assert LEAVE not in terminal.output
