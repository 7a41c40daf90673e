"""The editor: turns input into command lines, and shows what they did and what they ask."""

import asyncio
import os
import signal
import time
from collections import deque
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.message import Message as TextualMessage

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.jobs import Action
from tui_editor.core.editor.opening import greeting, offer
from tui_editor.core.editor.picker import picker
from tui_editor.core.editor.questions import ask_about_outside_changes
from tui_editor.core.editor.replies import Request, Response
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.watcher import Watcher
from tui_editor.core.editor.workspace import Workspace

from .clock import Clock
from .gestures import Gestures, intact, key_name
from .line_history import LineHistory
from .terminal.app import TerminalApp
from .terminal.driver import TerminalDriver
from .type_ahead import TypeAhead
from .window import Message, Window
from .working_folder import WorkingFolder

if TYPE_CHECKING:
    from .dialogs.dialog import Dialog

_INTERRUPT_AFTER = 1.5  # seconds without a key, so that typing can't answer a question unread
_FOLLOW_AFTER = 0.12  # seconds without a key, before background work such as solving starts
_PROGRESS_EVERY = 0.1  # seconds; a job that ends sooner is never shown as running


class EditorApp(TerminalApp, inherit_bindings=False):
    CSS = "Screen { layers: window dialog; align: center middle; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False  # ours comes from the command table
    ALLOW_SELECT = False

    class Task(TextualMessage):
        """Work that waits its turn among the keys."""

        def __init__(self, work: Action) -> None:
            super().__init__()
            self.work = work

    def __init__(self, workspace: Workspace, driver: TerminalDriver, first: Response) -> None:
        self.workspace = workspace
        super().__init__(driver)
        self.dialog: Dialog | None = None
        self.message: Message | None = None
        self._window = Window(workspace)
        workspace.shared.is_interactive = True
        workspace.jobs.post = self._post
        for tab in workspace.tabs:
            tab.draft = workspace.lasting(tab.draft)
        self._working_folder = WorkingFolder()
        self._first = first
        self._key_faults = workspace.tables.apply_user_keys()
        self._gestures = Gestures(workspace)
        self._lines = LineHistory()
        self._waiting: deque[Request] = deque()  # asked while another dialog was open
        self._asked_about: list[str] = []  # the outside changes that the user has been shown
        self._greeted: set[AnyTab] = set()
        self._type_ahead: TypeAhead | None = None  # while a foreground job runs
        self._shows_progress = False
        self._held: list[Action] = []  # changes from outside, while a dialog is open
        self._last_key = 0.0
        self._due_redraw: asyncio.Handle | None = None
        self._following: asyncio.TimerHandle | None = None

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = self.workspace.shared.theme._asdict().items()
        return {f"ed-{name}": f"#{colour:06x}" for name, colour in colours if name != "name"}

    def compose(self) -> ComposeResult:
        """The first frame needn't wait for Textual's layout. Keys queue up meanwhile."""
        self.workspace.shared.window = self.driver.size
        self._draw(urgent=True)
        return ()

    async def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self._clock = Clock(self._frame)
        Watcher(self.workspace, self._between_dialogs).start()
        self.workspace.recorder.start()
        await self._perform(lambda: self._first)
        if self._key_faults:
            self.message = Message("; ".join(self._key_faults), is_error=True)

    def on_unmount(self) -> None:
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
        if self._type_ahead:
            self._type_ahead.take(event)
            self._answer_key()
            return None
        if self.message and not isinstance(event, events.MouseUp):
            self.message = None
            self._request_redraw()
        if not self.dialog:
            await self._perform(lambda: self._act_on(event))
            self._answer_key()
        elif isinstance(event, events.Key) and self._is_quit(event):
            await self.answer("quit")
        elif (line := await self.dialog.take(event)) is not None:
            await self.answer(line)
        return None

    def _act_on(self, event: events.Event) -> Response:
        return self.workspace.execute(*self._gestures.line_for(event, self.workspace.current))

    def _answer_key(self) -> None:
        if self.message_queue_size:
            self._request_redraw()
        else:
            self._redraw()  # ahead of Textual's own work after each message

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
        while self._held and not (self.dialog or self._type_ahead or self.workspace.finished):
            await self._perform(self._held.pop(0))
        while self._held and self._type_ahead:
            self._between_dialogs(self._held.pop(0))

    async def on_dialog_answered(self, message: "Dialog.Answered") -> None:
        if message.dialog is self.dialog:
            await self.answer(message.line)

    def _post(self, work: Action) -> None:
        self.post_message(self.Task(work))

    async def on_editor_app_task(self, task: Task) -> None:
        await self._perform(task.work)

    def _between_dialogs(self, work: Action) -> None:
        """Hold a change back while a dialog is open, so that an answer means what it showed."""
        self.workspace.jobs.later(lambda: self._held.append(work) if self.dialog else work())

    # Doing and showing

    async def _perform(self, work: Action) -> None:
        workspace, shared = self.workspace, self.workspace.shared
        theme, shared.window = shared.theme, self.driver.size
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
            return self.exit()
        if shared.theme is not theme:
            self.refresh_css(animate=False)
        self._request_redraw()
        typed = self._follow_foreground()
        if not (self.dialog or self._type_ahead):
            await self._ask_what_is_due()
        if typed:
            await self._run_typed_ahead(typed)
        return None

    def _follow_foreground(self) -> list[events.Event]:
        """Note a foreground job's start or end. Returns what was typed during one that ended."""
        job, earlier = self.workspace.jobs.foreground, self._type_ahead
        if earlier and earlier.job is job:
            return []
        self._type_ahead = TypeAhead(job, self.workspace, self._gestures) if job else None
        self._shows_progress = False
        if job:
            self._events.call_later(_PROGRESS_EVERY, self._show_progress, self._type_ahead)
        return earlier.events_to_run() if earlier else []

    def _show_progress(self, type_ahead: TypeAhead | None) -> None:
        if type_ahead is self._type_ahead:
            self._shows_progress = True
            self._request_redraw()
            self._events.call_later(_PROGRESS_EVERY, self._show_progress, type_ahead)

    async def _run_typed_ahead(self, typed: list[events.Event]) -> None:
        outcome = self.message
        for event in typed:
            await self.on_event(event)
        self.message = self.message or outcome  # those keys can't have been an answer to it

    async def _ask_what_is_due(self) -> None:
        workspace, tab = self.workspace, self.workspace.current
        if tab and tab not in self._greeted and not self._waiting:
            self._greeted.add(tab)
            await self._perform(lambda: greeting(workspace))
        elif tab in workspace.recorder.left_work and not self._waiting and self._may_interrupt():
            workspace.recorder.left_work.discard(tab)
            await self._perform(lambda: offer(workspace))
        elif request := self._next_request():
            await self._open(request)

    def _next_request(self) -> Request | None:
        tab = self.workspace.current
        changed_outside = list(tab.draft.outside.files) if tab else []
        if self._waiting:
            self._asked_about = changed_outside
            return self._waiting.popleft()
        if tab is None:
            return picker(self.workspace)
        is_news = bool(changed_outside) and changed_outside != self._asked_about
        if is_news and not self._may_interrupt():
            return None
        self._asked_about = changed_outside
        return ask_about_outside_changes(tab) if is_news else None

    def _may_interrupt(self) -> bool:
        """Whether the keys have paused. If not, we come back when they may have."""
        wait = self._last_key + _INTERRUPT_AFTER - time.monotonic()
        if wait > 0:
            self._events.call_later(wait, self._post, lambda: None)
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
        if workspace.shared.window != (window := self.driver.size):
            workspace.shared.window = window
            for tab in filter(None, [*workspace.tabs, self._stand_in]):
                tab.settle()
        if workspace.wants_repaint:
            workspace.wants_repaint = False
            self.driver.presenter.forget()
        self._draw(urgent=True)
        # All that follows is off the key path: the key has been answered.
        workspace.recorder.note(workspace.tabs)
        self._clock.run_at(self._pace())
        if self._following:
            self._following.cancel()
        self._following = self._events.call_later(_FOLLOW_AFTER, self._follow)

    def _follow(self) -> None:
        if self.workspace.current and not self._type_ahead:
            self.workspace.tab_jobs.follow(self.workspace.current)
            self._window.load_images()

    @property
    def _stand_in(self) -> AnyTab | None:
        return self._type_ahead.stand_in if self._type_ahead else None

    def _message_to_show(self) -> Message | None:
        if self._type_ahead and (self._shows_progress or self._type_ahead.waiting):
            return Message(self._type_ahead.report())
        return Message(f"{self._gestures.count}…") if self._gestures.count else self.message

    def _draw(self, *, urgent: bool) -> None:
        grid = self._window.draw(self._message_to_show(), self._stand_in)
        self.present(grid, self.workspace.shared.capabilities, urgent=urgent)

    def _pace(self) -> float:
        tab = self.workspace.current
        return tab.editor.pace(tab.context()) if tab else 0

    def _frame(self, ticks: int) -> bool:
        if self._type_ahead or not self._pace() or not self.driver.presenter.ready:
            return False
        self.workspace.tab.advance(ticks)
        self._draw(urgent=False)
        self._clock.run_at(self._pace())
        return True

    # Ending

    def put_away(self) -> None:
        self.workspace.put_away()
        self._lines.save()

    def hung_up(self) -> None:
        self.cut_off(signal.SIGHUP)

    def cut_off(self, signal_number: int) -> None:
        try:
            self.put_away()
            self.driver.stop()
        finally:
            # An orderly exit would wait on a terminal that may never take another byte.
            os._exit(128 + signal_number)
