"""The editor: turns input into command lines, and shows what they did and what they ask."""

import asyncio
import os
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.message import Message as TextualMessage

from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.storage.outside import clash_question
from tui_editor.core.documents.storage.recovery.recorder import Keeper
from tui_editor.core.editor.opening import greeting, offer
from tui_editor.core.editor.picker import picker
from tui_editor.core.editor.replies import Reply, Request
from tui_editor.core.editor.workspace import AnyTab, Workspace

from .clock import Clock
from .gestures import Gestures, intact, key_name
from .line_history import LineHistory
from .picture import Picture
from .terminal.app import TerminalApp
from .watcher import Watcher
from .window import Message, draw_desk
from .working_folder import WorkingFolder

if TYPE_CHECKING:
    from .dialogs.dialog import Dialog

_INTERRUPT_AFTER = 1.5  # seconds without a key, so that typing can't answer a question unread
_FOLLOW_AFTER = 0.12  # seconds without a key, before background work such as solving starts


class EditorApp(TerminalApp, inherit_bindings=False):
    CSS = "Screen { layers: desk dialog; align: center middle; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False  # ours comes from the command table
    ALLOW_SELECT = False

    class Task(TextualMessage):
        """Work that waits its turn among the keys."""

        def __init__(self, work: Callable[[], Reply]) -> None:
            super().__init__()
            self.work = work

    def __init__(self, workspace: Workspace, first: Reply = None) -> None:
        self.workspace = workspace
        super().__init__()
        self.desk = Picture()
        self.dialog: Dialog | None = None
        self.message: Message | None = None
        workspace.later = self._later
        for tab in workspace.tabs:
            tab.path = workspace.lasting(tab.path)
        self.keeper = workspace.keeper = Keeper(self._redraw_later, self._offer_later)
        self._working_folder = WorkingFolder()
        self._first = first
        self._gestures = Gestures(workspace)
        self._lines = LineHistory()
        self._waiting: deque[Request] = deque()  # asked while another dialog was open
        self._asked_about: list[str] = []  # the clashes that the user has been shown
        self._greeted: set[AnyTab] = set()
        self._left_work: set[AnyTab] = set()  # where another editor has just ended
        self._held: list[Callable[[], Reply]] = []  # changes from outside, while a dialog is open
        self._last_key = 0.0
        self._due_redraw: asyncio.Handle | None = None
        self._following: asyncio.TimerHandle | None = None

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = self.workspace.theme._asdict().items()
        return {f"ed-{name}": f"#{colour:06x}" for name, colour in colours if name != "name"}

    def compose(self) -> ComposeResult:
        if self.presenter:  # no need to wait for Textual's layout; keys queue up meanwhile
            self.workspace.window = self.window
            self._draw(urgent=True)
        yield self.desk

    async def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self._clock = Clock(self._frame)
        self._watcher = Watcher(self.workspace, self._between_dialogs)
        self.workspace.keys()
        await self._perform(lambda: self._first)
        if complaints := self.workspace.key_complaints:
            self.message = Message("; ".join(complaints), is_error=True)

    def on_unmount(self) -> None:
        self._watcher.stop()
        self._clock.run_at(0)

    def on_resize(self) -> None:
        self._request_redraw()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Every key is dealt with in full before the next, so typing ahead is safe."""
        is_input = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        if is_input and self._is_click_outside_dialog(event):
            return await self.answer("")
        if not is_input or (self.dialog and isinstance(event, events.MouseEvent)):
            return await super().on_event(event)
        if self.workspace.finished:
            return None
        self._last_key = time.monotonic()
        if self.message and not isinstance(event, events.MouseUp):
            self.message = None
            self._request_redraw()
        if not self.dialog:
            await self._perform(lambda: self._gestures.act(event))
            if self._due_redraw and not self.message_queue_size:
                self._redraw()  # ahead of Textual's own work after each message
        elif isinstance(event, events.Key) and self._is_quit(event):
            await self.answer("quit")
        elif (line := await self.dialog.take(event)) is not None:
            await self.answer(line)
        return None

    def _is_click_outside_dialog(self, event: events.Event) -> bool:
        if not (self.dialog and self.workspace.tabs and isinstance(event, events.MouseDown)):
            return False
        return not self.dialog.region.contains_point(event.screen_offset)

    def _is_quit(self, key: events.Key) -> bool:
        return key.key == "ctrl+q" or (key_name(key) == "ctrl+c" and not self.workspace.tabs)

    async def answer(self, line: str) -> None:
        """Close the dialog, and run the line chosen in it, if any."""
        dialog, self.dialog, self.overlay = self.dialog, None, None
        if dialog:
            await dialog.remove()
            line = line or ("quit" if dialog.is_menu and not self.workspace.tabs else "")
        was_typed = dialog and not dialog.is_menu
        await self._perform(lambda: self.workspace.execute(intact(line) if was_typed else line))
        while self._held and not self.dialog and not self.workspace.finished:
            await self._perform(self._held.pop(0))

    async def on_dialog_answered(self, message: "Dialog.Answered") -> None:
        if message.dialog is self.dialog:
            await self.answer(message.line)

    def _later(self, work: Callable[[], Reply]) -> None:
        self.post_message(self.Task(work))

    async def on_editor_app_task(self, task: Task) -> None:
        await self._perform(task.work)

    def _between_dialogs(self, work: Callable[[], Reply]) -> None:
        """Hold a change back while a dialog is open, so that an answer means what it showed."""
        self._later(lambda: self._held.append(work) if self.dialog else work())

    def _redraw_later(self) -> None:
        self._later(lambda: None)

    def _offer_later(self, tab: AnyTab) -> None:
        self._later(lambda: self._left_work.add(tab))

    # Doing and showing

    async def _perform(self, work: Callable[[], Reply]) -> None:
        workspace, theme = self.workspace, self.workspace.theme
        workspace.window = self.window
        self._working_folder.reenter()
        try:
            reply = work()
        except (EditorError, OSError) as error:
            reply, self.message = None, Message(str(error), is_error=True)
        if isinstance(reply, str):
            self.message = Message(reply) if reply else self.message
        elif reply:
            self._waiting.append(reply)
        if workspace.finished:
            self.keeper.note(workspace.tabs)
            return self.exit()
        if workspace.theme is not theme:
            self.refresh_css(animate=False)
        self._request_redraw()
        if self.dialog:
            return None
        if (tab := workspace.current) and tab not in self._greeted and not self._waiting:
            self._greeted.add(tab)
            return await self._perform(lambda: greeting(tab))
        if tab and tab in self._left_work and not self._waiting and self._may_interrupt():
            self._left_work.remove(tab)
            return await self._perform(lambda: offer(tab))
        if request := self._next_request():
            await self._open(request)
        return None

    def _next_request(self) -> Request | None:
        tab = self.workspace.current
        if self._waiting:
            self._asked_about = list(tab.clashes) if tab else []
            return self._waiting.popleft()
        if tab is None:
            return picker(self.workspace)
        is_news = bool(tab.clashes) and list(tab.clashes) != self._asked_about
        if is_news and not self._may_interrupt():
            return None
        self._asked_about = list(tab.clashes)
        return clash_question(tab) if is_news else None

    def _may_interrupt(self) -> bool:
        """Whether the keys have paused. If not, we come back when they may have."""
        wait = self._last_key + _INTERRUPT_AFTER - time.monotonic()
        if wait > 0:
            self._events.call_later(wait, self._redraw_later)
        return wait <= 0

    async def _open(self, request: Request) -> None:
        from .dialogs import dialog_for

        self.dialog = self.overlay = dialog_for(request, self.workspace, self._lines)
        await self.screen.mount(self.dialog)

    def _request_redraw(self) -> None:
        """Keys that arrive together share one drawing."""
        if not self._due_redraw:
            self._due_redraw = asyncio.get_running_loop().call_soon(self._redraw)

    def _redraw(self) -> None:
        if self._due_redraw:
            self._due_redraw.cancel()
        self._due_redraw, workspace = None, self.workspace
        if workspace.finished or not self.is_running:
            return
        tab = workspace.current
        if workspace.window != (window := self.window):
            workspace.window = window
            for each in workspace.tabs:
                each.view = each.kind.settled(each)
        if workspace.wants_repaint and self.presenter:
            workspace.wants_repaint = False
            self.presenter.forget()
        self._draw(urgent=True)
        # All that follows is off the key path: the key has been answered.
        self.keeper.note(workspace.tabs)
        self._clock.run_at(tab.kind.pace(tab) if tab else 0)
        if self._following:
            self._following.cancel()
        if tab:
            self._following = self._events.call_later(_FOLLOW_AFTER, tab.kind.follow, tab)

    def _draw(self, *, urgent: bool) -> None:
        count = self._gestures.count
        grid = draw_desk(self.workspace, Message(f"{count}…") if count else self.message)
        if self.presenter:
            self.present(grid, self.workspace.look, urgent=urgent)
        else:
            self.desk.show(grid)

    def _frame(self, ticks: int) -> bool:
        tab = self.workspace.current
        if not tab or not tab.kind.pace(tab) or (self.presenter and not self.presenter.ready):
            return False
        tab.kind.advance(tab, ticks)
        self._draw(urgent=False)
        self._clock.run_at(tab.kind.pace(tab))
        return True

    # Ending

    def put_away(self) -> None:
        """Keep any unsaved work, and stop the solver."""
        self.keeper.note(self.workspace.tabs)
        self.keeper.close()
        self.workspace.catalog.close()
        self._lines.save()

    def cut_off(self, signal_number: int) -> None:
        try:
            self.put_away()
            self.restore_terminal()
        finally:
            # An orderly exit would wait on a terminal that may never take another byte.
            os._exit(128 + signal_number)
