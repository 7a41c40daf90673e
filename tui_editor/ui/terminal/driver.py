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
from tui_editor.core.graphics.survey.answers import Answers, TmuxPane
from tui_editor.core.graphics.survey.gathering import Survey
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from . import modes
from .device import Device
from .keyboard import Keyboard
from .meanings import TerminalReport
from .pointer import WindowPixels
from .presenter import Presenter

if TYPE_CHECKING:
    from .tmux.follower import PaneFollower

_GLYPHS_ANSWER, _FIRST_FRAME_ANSWER = 1, 2  # among those to position queries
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
        self._sixel_picture: tuple[Grid, Capabilities] | None = None  # the latest, if any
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
        entering = modes.ENTER + modes.MOUSE_ON if self._uses_mouse else modes.ENTER
        # This first query, on an empty link, also measures the round trip.
        query = self.presenter.pacer.ask(self.loop.time())
        self.device.send(entering + (self._survey.questions(query) if asking else query))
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
        self._sixel_picture = (grid, capabilities) if capabilities.protocol == "sixel" else None
        if self.is_lent:
            return
        if self._sixel_picture and not self._hears_of_focus and self._survey.is_xterm:
            self._hears_of_focus = True
            self.device.send(modes.FOCUS_ON)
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
        if self._sixel_picture and self._hears_of_focus:
            self.presenter.forget_pixels()
            self.show(*self._sixel_picture, urgent=False)

    def lend(self) -> None:
        """Give the terminal back until `take_over`."""
        if self.device.is_open:
            self.stop()
            self.is_lent = True

    def stop(self) -> None:
        """Give the terminal back as we found it, without waiting long for one that has stalled."""
        self.is_lent = False
        if self.device.is_open:
            self.device.leave_loop(last_words=self.presenter.parting() + modes.LEAVE)
            if self._follower:
                self._follower.stop()
                self._follower = None
            self._await_last_answers()
            cure = modes.break_off(by_kitty=self._has_used_kitty, in_tmux=self._survey.is_tmux)
            self.device.close(if_stalled=cure + modes.LEAVE)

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
        has_news = False
        for message in found:
            has_news |= isinstance(message, events.CursorPosition | TerminalReport)
            if isinstance(message, events.CursorPosition):
                self._answered(message)
            elif isinstance(message, TerminalReport):
                self._survey.heard(message.text)
            elif isinstance(message, events.AppFocus):
                self._came_to_the_front()
            elif not self._is_outside(message):
                self._deliver(message)
        if has_news:
            self._settle()

    def _answered(self, position: events.CursorPosition) -> None:
        self._is_asking = False
        self.keyboard.meanings.application_cursor = False
        pacer = self.presenter.pacer
        pacer.answered(self.loop.time())
        if pacer.answers == _GLYPHS_ANSWER:
            self._survey.measured(position.x, position.y)
            if self._survey.answers.misreads_utf_8:
                self.device.send(modes.END_PROTECTION)
        elif pacer.answers == _FIRST_FRAME_ANSWER:  # we were too busy to time the first one
            self.device.send(pacer.ask(self.loop.time()))
        self.presenter.flush()

    def _settle(self) -> None:
        """Act on what the survey has found, if any of it is new.

        That waits until the link has been measured, which decides how a better picture is sent.
        """
        is_measuring = _GLYPHS_ANSWER <= self.presenter.pacer.answers <= _FIRST_FRAME_ANSWER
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
