"""A real terminal with a shell in it, where the installed command runs with no settings."""

import contextlib
import fcntl
import os
import shlex
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.helpers.terminal import COMMAND, PATIENCE
from tests.real_terminals.display import require
from tests.real_terminals.sighting import Search, SearchAtAnyZoom, coloured, count_white

_POLL_SECONDS = 0.15


class Program(NamedTuple):
    line: str  # starts it at the screen's top left, if the shell's words follow
    tolerance: int = 0  # of 255, in each channel


_XTERM = "xterm -geometry {columns}x{rows}+0+0 -b 0 -bw 0 -bg black -fg white"
_XTERM += " -fa 'DejaVu Sans Mono:rgba=none:pixelsize=15'"
PROGRAMS = {
    "kitty": Program(
        "kitty --config NONE -o remember_window_size=no -o update_check_interval=0"
        " -o initial_window_width={columns}c -o initial_window_height={rows}c"
        " -o shell_integration=disabled -o cursor_blink_interval=0"
    ),
    # Sixel gives a colour in hundredths.
    "xterm": Program(f"{_XTERM} -ti vt340 -e", tolerance=2),
    "xterm without sixel": Program(f"{_XTERM} -ti vt420 -e"),
}


class Window:
    """The shell starts in `folder`, which also gets the screenshot of a failure."""

    def __init__(self, display, program, folder, size=(80, 24)):
        words = shlex.split(program.line.format(columns=size[0], rows=size[1]))
        require(words[0], "bash")
        self.display, self.folder, self.tolerance = display, folder, program.tolerance
        self._words = words
        self._prompts = folder / f"prompts-{id(self)}"
        self._prompts_seen = 0
        self._shell = None

    def __enter__(self):
        self._prompts.touch()
        prompts = shlex.quote(str(self._prompts))
        inherited = ("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "PYTHONDONTWRITEBYTECODE")
        environment = {name: os.environ[name] for name in inherited if name in os.environ} | {
            "DISPLAY": self.display.name,
            "PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "LP_NUM_THREADS": "0",  # software OpenGL would take every core from the other tests
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or kitty would start a bus of its own
            "HISTFILE": "",
            "PROMPT_COMMAND": f"echo $? $$ $(tty) $WINDOWID >> {prompts}; PS1='$ '",
        }
        words = [*self._words, "bash", "--norc"]
        self._process = subprocess.Popen(words, cwd=self.folder, env=environment)
        with contextlib.ExitStack() as on_failure:
            on_failure.push(self)
            _, shell, self._tty, self._window = self._next_prompt()
            self._shell = int(shell)
            # With no window manager, keys go to the window under the pointer.
            self.display.xdotool("windowmap", "--sync", self._window, "mousemove", 5, 5)
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        for process in self._session():
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _session(self):
        """The shell, and all that it has started."""
        for process in map(int, filter(str.isdigit, os.listdir("/proc"))):
            with contextlib.suppress(ProcessLookupError):
                if os.getsid(process) == self._shell:
                    yield process

    # Acting

    def type(self, text):
        self.display.xdotool("type", "--delay", 0, "--", text.replace("\n", "\r"))
        return self

    def press(self, *keys):
        """By X's names, such as `Escape`, `shift+Right` and `ctrl+z`."""
        self.display.xdotool("key", "--delay", 0, *keys)
        return self

    def run(self, line):
        """Type a line at the shell, and wait for it to succeed."""
        assert self.type(f"{line}\n").exit_status() == 0, self._kept(f"{line!r} failed")
        return self

    def signal(self, number):
        """To the job that has the terminal."""
        status = Path(f"/proc/{self._shell}/stat").read_text()
        os.killpg(int(status.rpartition(")")[2].split()[5]), number)
        return self

    def resize(self, size):
        width, height = self.cell_size
        self.display.xdotool("windowsize", self._window, size[0] * width, size[1] * height)
        return self.until(lambda: self.size == size, f"The window didn't become {size}")

    def hide_and_raise(self):
        """As a window manager does, for a visit to another desktop."""
        for action in ("windowunmap", "windowmap", "windowfocus"):
            self.display.xdotool(action, "--sync", self._window)
        return self

    # Looking

    @property
    def size(self):
        rows, columns, _, _ = self._measures()
        return columns, rows

    @property
    def cell_size(self):
        rows, columns, width, height = self._measures()
        return width // columns, height // rows

    def _measures(self):
        with open(self._tty, "rb", opener=lambda path, _: os.open(path, os.O_NOCTTY)) as tty:
            return struct.unpack("4H", fcntl.ioctl(tty, termios.TIOCGWINSZ, bytes(8)))

    def exit_status(self):
        """Wait for the shell's next prompt."""
        return int(self._next_prompt()[0])

    def _next_prompt(self):
        def prompts():
            return self._prompts.read_text().split("\n")[self._prompts_seen : -1]

        self.until(prompts, "The shell's prompt didn't come")
        words = prompts()[0].split()
        self._prompts_seen += 1
        return words

    def until(self, condition, complaint):
        self._until_no_fault(lambda: None if condition() else complaint)
        return self

    def until_screen(self, fault_in):
        """Wait until a function finds no fault in a screenshot, and give that screenshot."""
        screenshot, fault = None, None

        def latest_fault():
            nonlocal screenshot, fault
            earlier, screenshot = screenshot, self.display.screenshot()
            if screenshot != earlier:
                fault = fault_in(screenshot)
            return fault

        self._until_no_fault(latest_fault)
        return screenshot

    def until_shows(self, picture, ignored=()):
        """Wait until the picture is whole somewhere on the screen, and give its top left corner."""
        return self.until_finds(Search(picture, self.tolerance, ignored)).corner

    def until_shows_enlarged(self, *pictures, ignored=()):
        """Wait until one of them is whole at some whole zoom."""
        searches = [SearchAtAnyZoom(picture, self.tolerance, ignored) for picture in pictures]
        return self.until_finds(*searches)

    def until_finds(self, *searches):
        """Wait until one of them finds no wrong pixel, and give that sighting."""
        best = None

        def fault_in(screenshot):
            nonlocal best
            sightings = filter(None, (search.best_in(screenshot) for search in searches))
            if not (best := min(sightings, key=lambda sighting: sighting.count, default=None)):
                return "No part of the picture shows"
            return best.count and (
                f"{best.count} pixels differ, within {best.wrong.getbbox()}"
                f" of the picture of {best.wrong.size} at {best.corner}"
            )

        self.until_screen(fault_in)
        return best

    def until_coloured(self):
        """Wait until the editor has drawn something. A key before that could be echoed."""
        self.until_screen(lambda screenshot: not coloured(screenshot).getbbox() and "All is grey")
        return self

    def until_colourless(self):
        """Wait until nothing shows but grey text."""

        def fault_in(screenshot):
            mask = coloured(screenshot)
            return mask.getbbox() and f"{count_white(mask)} pixels are left in {mask.getbbox()}"

        return self.until_screen(fault_in)

    def until_bare_prompt(self):
        """Wait until the screen is black, but for the prompt and the cursor at its top left."""
        width, height = self.cell_size

        def fault_in(screenshot):
            _, _, right, bottom = used = screenshot.getbbox() or (0, 0, 0, 0)
            return not (2 < right / width < 4 and bottom <= height + 2) and f"{used} has ink"

        return self.until_screen(fault_in)

    def _until_no_fault(self, find_fault):
        deadline = time.monotonic() + PATIENCE
        while fault := find_fault():
            if self._process.poll() is not None:
                pytest.fail(f"{fault}, and {self._words[0]} has ended")
            if time.monotonic() > deadline:
                pytest.fail(self._kept(fault))
            time.sleep(_POLL_SECONDS)

    def _kept(self, fault):
        self.display.screenshot().save(path := self.folder / "screenshot.png")
        return f"{fault}. See {path}"
