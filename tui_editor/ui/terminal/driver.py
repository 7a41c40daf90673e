"""Takes the terminal over, joins the keyboard and the presenter to it, and gives it back."""

import asyncio
import os
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TextIO

from textual import events
from textual.geometry import Size
from textual.message import Message

from tui_editor.core.base.locales import encoding_for
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.protocols import kitty
from tui_editor.core.graphics.survey.answers import Answers, TmuxPane
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .device import Device
from .keyboard import Keyboard
from .meanings import TerminalReport
from .pointer import WindowPixels
from .presenter import Presenter
from .survey import Survey

if TYPE_CHECKING:
    from .tmux.follower import PaneFollower

# The alternate screen, no cursor, no wrapping, bracketed paste, and the normal cursor keys.
_ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1l"
# Buttons and drags only: reports of every movement would fill a slow link. Places are in cells,
# whatever form an earlier program asked for.
_MOUSE_ON = b"\x1b[?1005l\x1b[?1016l\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = b"\x1b[?1016l\x1b[?1006l\x1b[?1002l"
_FOCUS_ON, _FOCUS_OFF = b"\x1b[?1004h", b"\x1b[?1004l"
# The picture is erased first, since GNU screen by default has no alternate screen to leave.
_LEAVE = (
    b"\x1b[m" + _FOCUS_OFF + _MOUSE_OFF + b"\x1b[H\x1b[J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
)
# Ends a sequence that may have been cut short. In kitty and tmux only ESC \ ends a string, and the
# CAN before it spoils half a command, which would otherwise be obeyed and answered.
_CANCEL = b"\x18\x1b\\"
_END_FRAME = b"\x1b[?2026l"
# Read as Latin-1, a byte of each block glyph makes all later text proof against erasing.
_END_PROTECTION = b"\x1bW"
_SAMPLE_ANSWER, _FIRST_FRAME_ANSWER = 1, 2  # among those to position queries
_PARTING_SECONDS = 1.0
_FIRST_ANSWER_SECONDS = 0.25  # at parting, for a terminal that has never answered
_LONGEST_ROUND_TRIP = 1.0  # seconds; until then, one that hasn't answered may just be far away


class TerminalDriver:
    def __init__(self, stream: TextIO, loop: asyncio.AbstractEventLoop, *, mouse: bool) -> None:
        """The terminal is the one that `stream` reads. It isn't touched until `start`."""
        self.loop = loop
        self.size = Size(0, 0)
        self.device = Device(stream, loop, drained=lambda: self.presenter.flush())
        self.presenter: Presenter = Presenter(self.device, loop)
        self.is_lent = False  # to the shell, while the editor is suspended
        self._stream = stream
        self._uses_mouse = mouse
        self._survey = Survey(encoding_for(stream))
        self._settled = Answers()  # those that have taken effect
        self._follower: PaneFollower | None = None
        self._has_used_kitty = False
        self._hears_of_focus = False
        self._in_sixel: tuple[Grid, Capabilities] | None = None  # the latest picture, if it is
        self._last_input = 0.0
        self._is_asking = False  # whether a query is out on the keyboard's behalf
        self._timeout: asyncio.TimerHandle | None = None

    def start(
        self,
        deliver: Callable[[Message], None],
        hung_up: Callable[[], None],
        surveyed: Callable[[Answers], None],
    ) -> None:
        self._deliver = deliver
        self._hung_up = hung_up
        self._surveyed = surveyed
        is_console = Capabilities.detect(os.environ).linux_console
        self.keyboard = Keyboard(self._stream.encoding, linux_console=is_console)
        self.device.open(readable=self._read)
        self._started = time.monotonic()
        self.take_over(asking=True)

    def take_over(self, *, asking: bool = False) -> None:
        """Set the terminal's modes: at the start, and again after the editor was suspended."""
        if self.is_lent:
            self.is_lent = False
            self.device.open(readable=self._read)
            self._survey.tmux_said(None)  # the pane may be anywhere by now
        if not self.device.is_open:
            return
        self.device.make_raw()
        self._hears_of_focus = False
        self.keyboard.meanings.pointer.was_reset()
        # Until the terminal has answered, keys come in whatever mode the shell left.
        self.keyboard.meanings.application_cursor = True
        modes = _ENTER + _MOUSE_ON if self._uses_mouse else _ENTER
        # This first query, on an empty link, also measures the round trip.
        query = self.presenter.pacer.ask(self.loop.time())
        self.device.send(modes + (self._survey.questions(query) if asking else query))
        self.resized()

    def resized(self) -> None:
        if self.device.is_open:
            self.size = Size(*self.device.size())
            self.presenter.forget()
            if questions := self._survey.resized(self.device.cell_size()):
                self.device.send(questions + self.presenter.pacer.ask(self.loop.time()))
            self._settle()
            self._deliver(events.Resize(self.size, self.size))

    def tmux_said(self, pane: TmuxPane | None) -> None:
        self._survey.tmux_said(pane)
        self._settle()

    def show(self, grid: Grid, capabilities: Capabilities, *, urgent: bool) -> None:
        self._has_used_kitty |= capabilities.protocol == "kitty"
        self._in_sixel = (grid, capabilities) if capabilities.protocol == "sixel" else None
        if self.is_lent:
            return
        if self._in_sixel and not self._hears_of_focus and self._survey.is_xterm:
            self._hears_of_focus = True
            self.device.send(_FOCUS_ON)
        self._choose_mouse_unit(capabilities)
        self.presenter.show(grid, capabilities, urgent=urgent)

    def _choose_mouse_unit(self, capabilities: Capabilities) -> None:
        window = None
        is_wanted = self._uses_mouse and capabilities.shows_pixels
        if is_wanted and (first := self._survey.first_mouse_pixel) is not None:
            window = WindowPixels(self.size, capabilities.cell_dots, first)
        if change := self.keyboard.meanings.pointer.switch(window):
            self.device.send(change + self.presenter.pacer.ask(self.loop.time()))

    def _came_to_the_front(self) -> None:
        """xterm keeps only 16 images, so it can't redraw what another window had covered."""
        if self._in_sixel and self._hears_of_focus:
            self.presenter.forget_pixels()
            self.show(*self._in_sixel, urgent=False)

    def lend(self) -> None:
        """Give the terminal back until `take_over`."""
        if self.device.is_open:
            self.stop()
            self.is_lent = True

    def stop(self) -> None:
        """Give the terminal back as we found it, without waiting long for one that has stalled."""
        self.is_lent = False
        if self.device.is_open:
            self.device.leave_loop(last_words=self.presenter.parting() + _LEAVE)
            if self._follower:
                self._follower.stop()
                self._follower = None
            self._await_last_answers()
            self.device.close(if_stalled=self._break_off() + _LEAVE)

    def _break_off(self) -> bytes:
        """What puts the terminal right, wherever our output to it was cut off."""
        if not self._has_used_kitty:
            return _CANCEL + _END_FRAME
        if self._survey.is_tmux:  # whose follower has deleted our images, and no other pane's
            return _CANCEL + kitty.through_tmux(_CANCEL) + _END_FRAME
        return _CANCEL + kitty.abandon() + _END_FRAME

    def _await_last_answers(self) -> None:
        """Any that we left unread would turn up at the shell's prompt."""
        device, pacer = self.device, self.presenter.pacer
        deadline = time.monotonic() + _PARTING_SECONDS
        while (device.stalled or pacer.awaited) and (seconds := deadline - time.monotonic()) > 0:
            if not (pacer.answers or device.stalled):
                on_their_way = self._started + _LONGEST_ROUND_TRIP - time.monotonic()
                seconds = min(seconds, max(_FIRST_ANSWER_SECONDS, on_their_way))
            data = device.exchange(seconds)
            if data is None:
                return
            for message in self.keyboard.feed(data):
                if isinstance(message, events.CursorPosition):
                    pacer.answered(time.monotonic())

    # Input

    def _read(self) -> None:
        data = self.device.receive()
        if data is None:
            self._hung_up()
            return
        bursts = self.keyboard.bursts
        self._dispatch(self.keyboard.feed(data))
        if self.keyboard.bursts != bursts:
            self._last_input = self.loop.time()
        self._await_the_rest()

    def _await_the_rest(self) -> None:
        """Input that ends halfway is given up on once the terminal shows that no more is coming."""
        keyboard, pacer = self.keyboard, self.presenter.pacer
        if self._timeout:
            self._timeout.cancel()
        if keyboard.patience is None:
            return
        if keyboard.answered or not pacer.answers:
            due = self._last_input + keyboard.patience
            self._timeout = self.loop.call_at(due, self._dispatch, keyboard.time_out())
        elif not self._is_asking:
            self._is_asking = True
            self.device.send(pacer.ask(self.loop.time()))

    def _dispatch(self, found: Iterable[Message]) -> None:
        for message in found:
            if isinstance(message, events.CursorPosition):
                self._answered(message)
            elif isinstance(message, TerminalReport):
                self._survey.heard(message.text)
            elif isinstance(message, events.AppFocus):
                self._came_to_the_front()
            elif not self._is_outside(message):
                self._deliver(message)
        self._settle()

    def _answered(self, position: events.CursorPosition) -> None:
        self._is_asking = False
        self.keyboard.meanings.application_cursor = False
        pacer = self.presenter.pacer
        pacer.answered(self.loop.time())
        if pacer.answers == _SAMPLE_ANSWER:
            self._survey.measured(position.x, position.y)
            if self._survey.answers.misreads_utf_8:
                self.device.send(_END_PROTECTION)
        elif pacer.answers == _FIRST_FRAME_ANSWER:  # we were too busy to time the first one
            self.device.send(pacer.ask(self.loop.time()))
        self.presenter.flush()

    def _settle(self) -> None:
        """Act on what the survey has found, if any of it is new.

        That waits until the link has been measured, which decides how a better picture is sent.
        """
        is_measuring = _SAMPLE_ANSWER <= self.presenter.pacer.answers <= _FIRST_FRAME_ANSWER
        if is_measuring and self._survey.answers.features:
            return
        if self._survey.is_tmux and not self._follower:
            self._follow_pane()
        answers = self._survey.answers
        if answers == self._settled:
            return
        self._settled = answers
        self.presenter.synchronises = answers.synchronises
        # While the mouse is on, screen keeps an Escape back until the next key.
        self.keyboard.escape_comes_late = self._survey.is_gnu_screen and self._uses_mouse
        self._surveyed(answers)

    def _follow_pane(self) -> None:
        from tui_editor.core.graphics.survey.tmux import our_pane

        from .tmux.follower import PaneFollower

        if (pane := our_pane()) is not None:
            self._follower = PaneFollower(
                pane, self.presenter, self.loop, changed=self.tmux_said, redraw=self.resized
            )

    def _is_outside(self, message: Message) -> bool:
        """A press beyond the window has its place in pixels, or from before a resize."""
        return isinstance(message, events.MouseDown) and not self.size.contains(*message.offset)
