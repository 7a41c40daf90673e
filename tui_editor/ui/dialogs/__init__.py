"""One dialog for each kind of request. They are imported when the first is needed."""

from tui_editor.core.editor.replies import Menu, Question, Request
from tui_editor.core.editor.workspace import Workspace
from tui_editor.ui.line_history import LineHistory

from .command_line import CommandLine
from .dialog import Dialog
from .menu import MenuDialog
from .question import QuestionDialog


def dialog_for(request: Request, workspace: Workspace, history: LineHistory) -> Dialog:
    if isinstance(request, Menu):
        return MenuDialog(request, workspace)
    if isinstance(request, Question):
        return QuestionDialog(request, workspace)
    return CommandLine(request, workspace, history)
