"""The installed command on a real pty, with a terminal emulator at the other end."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

COMMAND = str(Path(sys.executable).with_name("tui-editor"))
# Seconds until a test that hangs is failed. No passing test waits for it.
PATIENCE = float(os.environ.get("TEST_PATIENCE", 300))
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "space": " ",
    "backspace": "\x7f",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    **{f"ctrl+{letter}": chr(ord(letter) - 96) for letter in "abcdefgklnopqrstuvwxyz"},
    **{
        modifier + way: f"\x1b[{code}{final}"
        for way, final in {"up": "A", "down": "B", "right": "C", "left": "D"}.items()
        for modifier, code in {"": "", "shift+": "1;2", "ctrl+": "1;5"}.items()
    },
}


def set_window_size(descriptor, size, cell_size):
    (columns, rows), (width, height) = size, cell_size
    measures = struct.pack("4H", rows, columns, columns * width, rows * height)
    fcntl.ioctl(descriptor, termios.TIOCSWINSZ, measures)


class Terminal:
    cell_size = (0, 0)  # in pixels, as its device is told

    def __init__(
        self, *arguments, size=(80, 24), answers=True, command=(COMMAND,), cwd=None, **env
    ):
        self.fd, self.child_fd = os.openpty()
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.send if answers else lambda _: None
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(size)
        self.modes_before = termios.tcgetattr(self.child_fd)
        # The wrapper makes the pty the child's own terminal, with no Python between fork and exec.
        take_terminal = (
            "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
            "os.execvp(sys.argv[1], sys.argv[1:])"
        )
        # The wrapper's Python would hand on an LC_CTYPE of its own choosing.
        env = os.environ | env
        command = ("env", f"LC_CTYPE={env.get('LC_CTYPE', '')}", *command)
        self.process = subprocess.Popen(
            [sys.executable, "-SIc", take_terminal, *command, *map(str, arguments)],
            stdin=self.child_fd,
            stdout=self.child_fd,
            stderr=self.child_fd,
            start_new_session=True,
            cwd=cwd,
            env=env,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.child_fd)

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        set_window_size(self.fd, size, self.cell_size)

    def send(self, data):
        os.write(self.fd, data.encode() if isinstance(data, str) else data)

    def press(self, *keys):
        """Send names from KEYS, or any other text as typed."""
        self.send("".join(KEYS.get(key, key) for key in keys))
        return self

    def read(self, seconds):
        if not select.select([] if self.fd is None else [self.fd], [], [], seconds)[0]:
            return False
        with contextlib.suppress(OSError):
            self.output += (data := os.read(self.fd, 1 << 16))
            self.emulate(data)
        return True

    def read_what_has_come(self):
        while self.read(0):
            pass

    def emulate(self, data):
        self.stream.feed(data.replace(b"\x1b[>c", b""))  # which pyte would take for another query

    def until(self, condition, seconds=PATIENCE):
        """Read until some text shows, or a function is true."""
        deadline = time.monotonic() + seconds
        while not (condition() if callable(condition) else condition in self.text):
            assert time.monotonic() < deadline, f"{condition!r} didn't come:\n{self.text}"
            self.read(0.02)
        return self

    def until_read(self):
        """Wait until the program has read all that was sent, so the rest arrives apart from it."""
        return self.until(lambda: not select.select([self.child_fd], [], [], 0)[0])

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read_what_has_come()
        return self.process.returncode

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    @property
    def cells(self):
        screen = self.screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


class ObservedTerminal(Terminal):
    """The editor of observed.py, which says when it has caught up."""

    def __init__(self, *arguments, **options):
        program = Path(__file__).with_name("observed.py")
        super().__init__(*arguments, command=(sys.executable, "-P", program), **options)

    def catch_up(self):
        """Wait until all that was sent has been acted on, and its picture has arrived."""
        before = self.screen.title
        return self.press("\x1b[24;5~").until(lambda: self.screen.title != before)
