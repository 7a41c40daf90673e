"""The editor: takes each key and each job's result in turn, and acts on what it replies."""

import os
import signal
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.message import Message

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.jobs import Action
from tui_editor.core.editor.replies import Request, Response
from tui_editor.core.editor.watcher import Watcher
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.survey.answers import Answers

from .dialogs.agenda import Agenda
from .dialogs.line_history import LineHistory
from .frames import Frames
from .input.background import Background
from .input.foreground import Foreground
from .input.gestures import Gestures, intact, key_name
from .terminal.app import TerminalApp
from .terminal.driver import TerminalDriver
from .window import Notice
from .working_folder import WorkingFolder

if TYPE_CHECKING:
    from .dialogs.dialog import Dialog

_SURVEY_SECONDS = 1.0  # by when a terminal has said what it will
_SIGNALLED = 128  # the shell's exit status for a signal, less the signal's number


class EditorApp(TerminalApp, inherit_bindings=False):
    CSS = "Screen { align: center middle; overflow: hidden; }"
    ENABLE_COMMAND_PALETTE = False  # ours comes from the command table
    ALLOW_SELECT = False

    class Posted(Message):
        """An action that waits its turn among the keys."""

        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    def __init__(self, workspace: Workspace, driver: TerminalDriver, first: Response) -> None:
        self.workspace = workspace  # first, since Textual asks for the theme as it starts
        super().__init__(driver)
        workspace.shared.is_interactive = True
        workspace.jobs.post = self._post
        for tab in workspace.tabs:
            tab.draft = workspace.lasting(tab.draft)

        self.dialog: Dialog | None = None
        self.message: Notice | None = None
        self.held_changes: list[Action] = []  # from outside, while a dialog is open
        self._first = first
        self._is_catching_up = False  # with keys that were typed during a job
        self._key_faults = workspace.apply_user_keys()
        self._working_folder = WorkingFolder()
        self._line_history = LineHistory()
        self._agenda = Agenda(workspace, self._come_back_in)
        self._gestures = Gestures(workspace)
        self._foreground = Foreground(
            workspace, self._gestures, driver.loop, redraw=lambda: self.frames.redraw_soon()
        )
        self._background = Background(workspace, driver.loop, lambda: self.frames.redraw_soon())
        self.frames: Frames = Frames(self, workspace, self._foreground, self._message_to_show)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = self.workspace.shared.theme._asdict().items()
        return {f"ed-{name}": f"#{colour:06x}" for name, colour in colours if name != "name"}

    def took_terminal(self) -> None:
        """The first frame needn't wait for Textual's layout. Keys queue up meanwhile."""
        self.frames.draw_first()

    def surveyed(self, answers: Answers) -> None:
        shared = self.workspace.shared
        before = shared.capabilities
        shared.adapt(answers=answers)
        if shared.capabilities != before:
            self.frames.redraw_soon()

    async def on_mount(self) -> None:
        Watcher(self.workspace, self._between_dialogs).start()
        self.workspace.recorder.start()
        await self._perform(lambda: self._first)
        self._tell_of(self._key_faults)
        self.driver.loop.call_later(_SURVEY_SECONDS, self._tell_of_refused_picture)

    def _tell_of_refused_picture(self) -> None:
        if not self.message and (refusal := self.workspace.shared.picture_choice.refusal):
            self.message = Notice(refusal, is_error=True)
            self.frames.redraw_soon()

    def _tell_of(self, key_faults: list[str]) -> None:
        if key_faults:
            self.message = Notice("; ".join(key_faults), is_error=True)

    def on_unmount(self) -> None:
        self.frames.stop()

    def on_resize(self) -> None:
        self.frames.redraw_soon()

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Every key is dealt with in full before the next, so typing ahead is safe."""
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif self.dialog and isinstance(event, events.MouseEvent):
            if self._is_dismissal(self.dialog, event):
                await self._answer("")
            else:
                await super().on_event(event)  # Textual finds the widget under the mouse
        elif not self.workspace.finished:
            await self._take(event)

    async def _take(self, event: events.Event) -> None:
        self._agenda.note_key()
        if type_ahead := self._foreground.type_ahead:
            type_ahead.take(event)
            self._show_answer()
            return
        if self.message and not isinstance(event, events.MouseUp):
            self.message = None
            self.frames.redraw_soon()
        if not self.dialog:
            await self._perform(partial(self._execute, event))
            self._show_answer()
        elif isinstance(event, events.Key) and self._is_quit(event):
            await self._answer("quit")
        elif (line := await self.dialog.take(event)) is not None:
            await self._answer(line)

    def _execute(self, event: events.Event) -> Response:
        line, count = self._gestures.line_for(event, self.workspace.current)
        return self.workspace.execute(line, count)

    def _show_answer(self) -> None:
        if self.message_queue_size or self._is_catching_up:
            self.frames.redraw_soon()
        else:
            self.frames.redraw()  # ahead of Textual's own work after each message

    def _message_to_show(self) -> Notice | None:
        if report := self._foreground.report():
            return Notice(report)
        if self._gestures.count:
            return Notice(f"{self._gestures.count}…")
        if not self.message and (report := self._background.report()):
            return Notice(report)
        return self.message

    # Actions

    def _post(self, action: Action) -> None:
        self.post_message(self.Posted(action))

    async def on_editor_app_posted(self, posted: Posted) -> None:
        await self._perform(posted.action)

    async def _perform(self, action: Action) -> None:
        """The one way in which anything is run: a key's command, an answer, a job's result."""
        shared = self.workspace.shared
        theme, shared.window = shared.theme, self.driver.size
        self._working_folder.reenter()
        try:
            self._note(action())
        except (EditorError, OSError) as error:
            self.message = Notice(str(error), is_error=True)
        if self.workspace.finished:
            self.exit()
            return
        self._tell_of(self.workspace.apply_user_keys())
        if shared.theme is not theme:
            self.refresh_css(animate=False)
        self.frames.redraw_soon()
        self._background.follow()
        typed_ahead = self._foreground.follow()
        if not (self.dialog or self._foreground.is_busy):
            await self._ask_what_is_due()
        if typed_ahead:
            await self._run_typed_ahead(typed_ahead)

    def _note(self, response: Response) -> None:
        if not response:
            return
        if isinstance(response, str):
            # Word that a job has started would outlast the job, whose own report says as much.
            is_start = self._background.report().startswith(response)
            self.message = None if is_start else Notice(response)
        else:
            self._agenda.add(response)

    async def _run_typed_ahead(self, typed_ahead: list[events.Event]) -> None:
        outcome = self.message
        self._is_catching_up = True
        for event in typed_ahead:
            await self.on_event(event)
        self._is_catching_up = False
        self.message = self.message or outcome  # those keys can't have been an answer to it
        self.frames.redraw_soon()

    # Dialogs

    async def _ask_what_is_due(self) -> None:
        if action := self._agenda.next_action():
            await self._perform(action)
        elif request := self._agenda.next_request():
            await self._open(request)

    def _come_back_in(self, seconds: float) -> None:
        self.driver.loop.call_later(seconds, self._post, lambda: None)

    async def _open(self, request: Request) -> None:
        from .dialogs.factory import dialog_for  # Textual's widgets would delay the first frame

        self.dialog = self.overlay = dialog_for(request, self.workspace, self._line_history)
        await self.screen.mount(self.dialog)

    def _is_dismissal(self, dialog: Dialog, mouse: events.MouseEvent) -> bool:
        """A press outside a dialog closes it, if there is a document to go back to."""
        if not (self.workspace.tabs and isinstance(mouse, events.MouseDown)):
            return False
        return not dialog.region.contains_point(mouse.screen_offset)

    def _is_quit(self, key: events.Key) -> bool:
        return key.key == "ctrl+q" or (key_name(key) == "ctrl+c" and not self.workspace.tabs)

    # In quotes, since Textual evaluates a handler's annotations, and dialogs are imported late.
    async def on_dialog_answered(self, answered: "Dialog.Answered") -> None:  # noqa: UP037
        if answered.dialog is self.dialog:
            await self._answer(answered.line)

    async def _answer(self, line: str) -> None:
        """Close the dialog, and run the line chosen in it, if any."""
        dialog = self.dialog
        assert dialog
        self.dialog = self.overlay = None
        await dialog.remove()
        if dialog.is_menu and not line and not self.workspace.tabs:
            line = "quit"  # there is nothing behind the picker
        await self._perform(
            lambda: self.workspace.execute(line if dialog.is_menu else intact(line))
        )
        await self._release_held_changes()

    def _between_dialogs(self, change: Action) -> None:
        """Hold a change back while a dialog is open, so that an answer means what it showed."""

        def run_or_hold() -> Response:
            if not self.dialog:
                return change()
            self.held_changes.append(change)
            return None

        self.workspace.jobs.later(run_or_hold)

    async def _release_held_changes(self) -> None:
        while self.held_changes:
            if self._foreground.is_busy:
                self._between_dialogs(self.held_changes.pop(0))
            elif self.dialog or self.workspace.finished:
                return
            else:
                await self._perform(self.held_changes.pop(0))

    # Ending

    def put_away(self) -> None:
        self.workspace.put_away()
        self._line_history.save()

    def hung_up(self) -> None:
        self.cut_off(signal.SIGHUP)

    def cut_off(self, signal_number: int) -> None:
        """End in turn: keys that have come, and any job they wait for, are the user's work too."""
        self.driver.stop()
        self.workspace.shared.suspend = None
        self.workspace.jobs.later(partial(self._end, signal_number))

    def _end(self, signal_number: int) -> None:
        try:
            self.put_away()
            self.driver.stop()  # a signal may have come before it started
        finally:
            # An orderly exit would wait on a terminal that may never take another byte.
            os._exit(_SIGNALLED + signal_number)
