"""The terminal's device: raw mode, and bytes each way without ever blocking the event loop."""

import asyncio
import contextlib
import os
import select
import termios
import tty
from collections.abc import Callable
from typing import TextIO

from tui_editor.core.graphics.survey.questions import device_cell

_READ_AT_MOST = 1 << 16  # bytes
_USUAL_COLUMNS, _USUAL_ROWS = 80, 24


class Device:
    def __init__(
        self, stream: TextIO, loop: asyncio.AbstractEventLoop, drained: Callable[[], None]
    ) -> None:
        """`drained` is called when a terminal that had stalled has taken everything."""
        self.is_open = False
        self._stream = stream
        self._loop = loop
        self._drained = drained
        self._backlog = b""

    @property
    def is_ours(self) -> bool:
        """Whether we are the job in the foreground, which alone may touch the terminal."""
        with contextlib.suppress(OSError):
            return os.tcgetpgrp(self._stream.fileno()) == os.getpgrp()
        return False

    def open(self, readable: Callable[[], None]) -> None:
        # A descriptor of our own, since the shell shares the standard ones and their flags.
        flags = os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY
        try:
            self._descriptor = os.open(os.ttyname(self._stream.fileno()), flags)
        except PermissionError:  # after su, the device is still the first user's
            self._descriptor = os.open("/dev/tty", flags)
        self._modes_before = termios.tcgetattr(self._descriptor)
        self._loop.add_reader(self._descriptor, readable)
        self.is_open = True

    def make_raw(self) -> None:
        tty.setraw(self._descriptor, termios.TCSANOW)

    def size(self) -> tuple[int, int]:
        columns, rows = 0, 0
        with contextlib.suppress(OSError):
            columns, rows = os.get_terminal_size(self._descriptor)
        return columns or _USUAL_COLUMNS, rows or _USUAL_ROWS

    def cell_size(self) -> tuple[int, int]:
        return device_cell(self._descriptor)

    def receive(self) -> bytes | None:
        """None once the terminal has gone."""
        try:
            return os.read(self._descriptor, _READ_AT_MOST) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    @property
    def stalled(self) -> bool:
        return bool(self._backlog)

    def send(self, data: bytes) -> None:
        if not self.is_open:
            return
        was_stalled = self.stalled
        self._backlog += data
        if not was_stalled:
            self._write_backlog()
            if self._backlog:
                self._loop.add_writer(self._descriptor, self._drain)

    def _write_backlog(self) -> None:
        try:
            written = os.write(self._descriptor, self._backlog)
            self._backlog = self._backlog[written:]
        except BlockingIOError:
            pass
        except OSError:
            self._backlog = b""  # the terminal has gone, which the reader is about to find

    def _drain(self) -> None:
        self._write_backlog()
        if not self._backlog:
            self._loop.remove_writer(self._descriptor)
            self._drained()

    # Ending, when the event loop may never run again

    def leave_loop(self, last_words: bytes) -> None:
        """From here on, bytes move only in `exchange`."""
        self._loop.remove_reader(self._descriptor)
        self._loop.remove_writer(self._descriptor)
        self._backlog += last_words

    def exchange(self, seconds: float) -> bytes | None:
        """Wait to send or receive something. None if the terminal stays still, or has gone."""
        writing = [self._descriptor] if self._backlog else []
        readable, writable, _ = select.select([self._descriptor], writing, [], seconds)
        if writable:
            self._write_backlog()
        return self.receive() if readable or writable else None

    def close(self, if_stalled: bytes) -> None:
        """`if_stalled` is sent in place of whatever the terminal hasn't taken."""
        self.is_open = False
        with contextlib.suppress(termios.error, OSError):
            if self._backlog:
                termios.tcflush(self._descriptor, termios.TCOFLUSH)
                os.write(self._descriptor, if_stalled)
        self._backlog = b""
        with contextlib.suppress(termios.error):
            termios.tcsetattr(self._descriptor, termios.TCSANOW, self._modes_before)
        with contextlib.suppress(OSError):
            os.close(self._descriptor)
