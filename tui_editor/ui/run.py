"""Runs the editor on the terminal, and says what became of the work if it fails."""

import asyncio
import gc
import os
import selectors
import signal
import sys
from typing import TextIO

# Read as Textual is imported. Its default of 60 holds a dialog's answer back by up to a frame.
os.environ.setdefault("TEXTUAL_FPS", "1000")

from tui_editor.core.base.errors import SaveError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.storage.recovery.folder import recovery_folder
from tui_editor.core.editor.replies import Response
from tui_editor.core.editor.workspace import Workspace

from .app import EditorApp
from .terminal.driver import TerminalDriver
from .terminal.job_control import JobControl

_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGINT)
_START_UP_SECONDS = 0.2
YOUNG_OBJECTS = 50_000  # between collections; looking through more would hold up a key
_SWITCH_SECONDS = 0.0005  # a job's thread gives way to a key at once


def run(workspace: Workspace, first: Response = None) -> tuple[int, list[str]]:
    """Returns the exit status, and any messages to leave on the terminal."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    loop = new_loop()
    asyncio.set_event_loop(loop)
    app = new_app(workspace, first, sys.stdin, loop)
    loop.add_signal_handler(signal.SIGWINCH, app.driver.resized)
    job_control = JobControl(app.driver)
    job_control.listen()
    if job_control.has_shell:
        workspace.shared.suspend = job_control.suspend_soon
    for number in _ENDING_SIGNALS:
        loop.add_signal_handler(number, app.cut_off, number)
    loop.call_later(_START_UP_SECONDS, _resume_collecting)
    try:
        app.run(loop=loop)
    except Exception as error:
        app.failure = app.failure or error
    finally:
        app.put_away()
        app.driver.stop()
    return (1, _apology(app, app.failure)) if app.failure else (0, [])


def new_loop() -> asyncio.AbstractEventLoop:
    # select() times frames finely and, on macOS, is the only way to wait on a terminal.
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def new_app(
    workspace: Workspace, first: Response, terminal: TextIO, loop: asyncio.AbstractEventLoop
) -> EditorApp:
    driver = TerminalDriver(terminal, loop, mouse=workspace.shared.settings.mouse)
    app = EditorApp(workspace, driver, first)
    loop.set_exception_handler(lambda _, context: app.fail(context.get("exception") or OSError()))
    return app


def _resume_collecting() -> None:
    gc.freeze()  # what start-up made is here to stay, and needn't be looked through again
    gc.set_threshold(YOUNG_OBJECTS)
    gc.enable()


def _apology(app: EditorApp, error: BaseException) -> list[str]:
    import traceback

    lines = [f"tui-editor: stopped by a bug of its own: {type(error).__name__}: {error}"]
    failure = app.workspace.recorder.failure
    for draft in (tab.draft for tab in app.workspace.tabs):
        if draft.is_unsaved and failure:
            lines.append(f"The unsaved work on {draft.path} couldn't be kept: {failure}")
        elif draft.is_unsaved:
            lines.append(f"The unsaved work on {draft.path} is kept in {recovery_folder()}.")
            lines.append(f"Open it again, or run: tui-editor recover {draft.path}")
    report = recovery_folder().with_name("crash.txt")
    try:
        text = "".join(traceback.format_exception(error))
        write_files({report: text.encode(errors="backslashreplace")}, private=True)
    except SaveError:
        return lines
    return [*lines, f"The details are in {report}."]
