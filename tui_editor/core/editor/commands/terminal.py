"""Commands about the terminal: what it can show, and leaving it to the shell for a while."""

from textwrap import wrap

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands, Scope
from tui_editor.core.editor.replies import Choice, Menu, Response
from tui_editor.core.editor.workspace import WorkspaceContext
from tui_editor.core.graphics.survey.choice import PictureMode
from tui_editor.core.graphics.survey.report import findings, picture_in_use

commands = Commands("Editor", scope=Scope.WORKSPACE)

_DOES_NOTHING = " "
_BESIDE_TEXT, _NARROWEST_TEXT = 24, 20  # columns; beside it are the label and the dialog's edges


@commands.add("picture")
def picture(context: WorkspaceContext, mode: PictureMode) -> Response:
    """Choose how pictures are drawn: in real pixels, or with which glyphs."""
    shared = context.workspace.shared
    settings = shared.settings._replace(picture=mode)
    choice = settings.picture_choice(shared.answers)
    if choice.refusal:
        raise EditorError(choice.refusal)
    shared.adapt(settings=settings)
    return f"Picture: {picture_in_use(choice)}"


@commands.add("terminal")
def terminal(context: WorkspaceContext) -> Response:
    """Say what the terminal can show, and which picture is in use."""
    shared, rows = context.workspace.shared, []
    width = max(shared.window[0] - _BESIDE_TEXT, _NARROWEST_TEXT)
    for label, text in findings(shared.picture_choice):
        for index, line in enumerate(wrap(text, width, break_on_hyphens=False)):
            rows.append(Choice("" if index else label, line, _DOES_NOTHING))
    return Menu("Terminal", rows)


@commands.add("suspend")
def suspend(context: WorkspaceContext) -> Response:
    """Go back to the shell, until its `fg` brings the editor back."""
    if not (suspend_job := context.workspace.shared.suspend):
        raise EditorError("there is no shell with job control to go back to")
    suspend_job()
    return None
