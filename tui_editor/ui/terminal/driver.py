"""A Textual driver that runs on the event loop and never blocks it."""

import asyncio
import contextlib
import os
import select
import signal
import sys
import termios
import time
import tty
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui_editor.core.base.locales import encoding_for
from tui_editor.core.graphics.colour import Look

from .keyboard import Keyboard
from .meanings import Report
from .presenter import Presenter
from .survey import Survey

if TYPE_CHECKING:
    from .app import TerminalApp

# The alternate screen, no cursor, no wrapping, bracketed paste, and the normal cursor keys.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1l"
# The picture is erased first, since GNU screen by default has no alternate screen to leave.
_LEAVE = "\x1b[H\x1b[J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Buttons and drags only: reports of every movement would fill a slow link. Places are in cells,
# whatever form an earlier program asked for.
_MOUSE_ON = "\x1b[?1005l\x1b[?1016l\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = "\x1b[?1006l\x1b[?1002l"
# Read as Latin-1, a byte of each block glyph makes all later text proof against erasing.
_END_PROTECTION = b"\x1bW"
_PARTING_SECONDS = 1.0
_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)


class TerminalDriver(Driver):
    presenter: Presenter
    survey: Survey
    size: Size

    def start_application_mode(self) -> None:
        # A descriptor of our own, since the shell shares the standard ones and their flags.
        flags = os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY
        try:
            self._terminal = os.open(os.ttyname(0), flags)
        except PermissionError:  # after su, the device is still the first user's
            self._terminal = os.open("/dev/tty", flags)
        self._cooked: list[int | list[bytes | int]] | None = termios.tcgetattr(self._terminal)
        self._backlog = b""
        console = Look.detect(os.environ).linux_console
        self._keyboard = Keyboard(sys.stdin.encoding, linux_console=console)
        self._last_input = 0.0
        self._is_asking = False  # whether a query is out on the keyboard's behalf
        self._timeout: asyncio.TimerHandle | None = None
        self.presenter = Presenter(self, self._loop)
        self._loop.add_reader(self._terminal, self._read)
        self._loop.add_signal_handler(signal.SIGWINCH, self._resized)
        self._loop.add_signal_handler(signal.SIGCONT, self._take_over)
        for number in _ENDING_SIGNALS:
            self._loop.add_signal_handler(number, self._cut_off, number)
        self.survey = Survey(encoding_for(sys.stdin))
        self._take_over(self.survey.questions())

    def _take_over(self, questions: bytes = b"") -> None:
        tty.setraw(self._terminal, termios.TCSANOW)
        # Until the terminal has answered, keys come in whatever mode the shell left.
        self._keyboard.meanings.application_cursor = True
        modes = (_ENTER + _MOUSE_ON * self._mouse).encode()
        # This first query, on an empty link, also measures the round trip.
        self.send(modes + questions + self.presenter.pacer.ask(self._loop.time()))
        self._resized()

    def _resized(self) -> None:
        columns, rows = 0, 0
        with contextlib.suppress(OSError):
            columns, rows = os.get_terminal_size(self._terminal)
        self.size = Size(columns or 80, rows or 24)
        if self._app.is_attached and self._app.screen_stack:
            self.presenter.forget()
        self._app.post_message(events.Resize(self.size, self.size))

    # Output

    def write(self, data: str) -> None:
        """Textual's own output isn't sent: its widgets reach the terminal as cells."""

    @property
    def stalled(self) -> bool:
        return bool(self._backlog)

    def send(self, data: bytes) -> None:
        if self._cooked is None:
            return
        was_stalled, self._backlog = self.stalled, self._backlog + data
        if not was_stalled and not self._write_backlog():
            self._loop.add_writer(self._terminal, self._drain)

    def _write_backlog(self) -> bool:
        try:
            self._backlog = self._backlog[os.write(self._terminal, self._backlog) :]
        except BlockingIOError:
            pass
        except OSError:
            self._backlog = b""  # the terminal has gone, which the reader is about to find
        return not self._backlog

    def _drain(self) -> None:
        if self._write_backlog():
            self._loop.remove_writer(self._terminal)
            self.presenter.flush()

    # Input

    def _read(self) -> None:
        if (data := self._receive()) is None:
            return self._cut_off(signal.SIGHUP)
        bursts = self._keyboard.bursts
        self._dispatch(self._keyboard.feed(data))
        if self._keyboard.bursts != bursts:
            self._last_input = self._loop.time()
        return self._await_the_rest()

    def _await_the_rest(self) -> None:
        """Input that ends halfway is given up on once the terminal shows that no more is coming."""
        keyboard, pacer = self._keyboard, self.presenter.pacer
        if self._timeout:
            self._timeout.cancel()
        if keyboard.patience is None:
            return
        if keyboard.answered or not pacer.answers:
            due = self._last_input + keyboard.patience
            self._timeout = self._loop.call_at(due, self._dispatch, keyboard.time_out())
        elif not self._is_asking:
            self._is_asking = True
            self.send(pacer.ask(self._loop.time()))

    def _receive(self) -> bytes | None:
        """None once the terminal has gone."""
        try:
            return os.read(self._terminal, 1 << 16) or None
        except BlockingIOError:
            return b""
        except OSError:
            return None

    def _dispatch(self, found: Iterable[Message]) -> None:
        for message in found:
            if isinstance(message, events.CursorPosition):
                self._answered(message)
            elif isinstance(message, Report):
                self.survey.heard(message.text)
                self._apply_survey()
            elif not self._is_outside(message):
                self.process_message(message)

    def _answered(self, position: events.CursorPosition) -> None:
        self._is_asking = False
        self._keyboard.meanings.application_cursor = False
        is_first = not self.presenter.pacer.answers
        self.presenter.pacer.answered(self._loop.time())
        if is_first:
            self.survey.measured(position.x, position.y)
            if self.survey.misreads_utf_8:
                self.send(_END_PROTECTION)
            self._apply_survey()
        self.presenter.flush()

    def _apply_survey(self) -> None:
        self.presenter.synchronises = self.survey.synchronises
        # While the mouse is on, screen keeps an Escape back until the next key.
        self._keyboard.escape_comes_late = self.survey.is_gnu_screen and self._mouse
        cast("TerminalApp", self._app).present_again()

    def _is_outside(self, message: Message) -> bool:
        """A press beyond the window has its place in pixels, or from before a resize."""
        return isinstance(message, events.MouseDown) and not self.size.contains(*message.offset)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    # Ending

    def _cut_off(self, number: int) -> None:
        cast("TerminalApp", self._app).cut_off(number)

    def disable_input(self) -> None:
        self._loop.remove_reader(self._terminal)

    def stop_application_mode(self) -> None:
        """Give the terminal back as we found it, without waiting long for one that has stalled."""
        if self._cooked is None:
            return
        self.disable_input()
        self._loop.remove_writer(self._terminal)
        self._backlog += f"\x1b[m{_MOUSE_OFF}{_LEAVE}".encode()
        pacer, deadline = self.presenter.pacer, time.monotonic() + _PARTING_SECONDS
        # Answers that we left unread would turn up at the shell's prompt.
        while (self._backlog or pacer.awaited) and (left := deadline - time.monotonic()) > 0:
            writing = [self._terminal] if self._backlog else []
            patience = left if pacer.answers or writing else min(left, 0.25)
            readable, writable, _ = select.select([self._terminal], writing, [], patience)
            if writable:
                self._write_backlog()
            if (data := self._receive()) is None or not (readable or writable):
                break
            for message in self._keyboard.feed(data):
                if isinstance(message, events.CursorPosition):
                    pacer.answered(time.monotonic())
        cooked, self._cooked = self._cooked, None
        with contextlib.suppress(termios.error, OSError):
            if self._backlog:  # make room for the part that matters
                termios.tcflush(self._terminal, termios.TCOFLUSH)
                os.write(self._terminal, f"\x18\x1b[?2026l\x1b[m{_MOUSE_OFF}{_LEAVE}".encode())
        with contextlib.suppress(termios.error):
            termios.tcsetattr(self._terminal, termios.TCSANOW, cooked)
