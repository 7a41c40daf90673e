"""Makes the dialog for a request."""

from tui_editor.core.editor.replies import Menu, Question, Request
from tui_editor.core.editor.workspace import Workspace

from .command_line import CommandLine
from .dialog import Dialog
from .line_history import LineHistory
from .menu import MenuDialog
from .question import QuestionDialog


def dialog_for(request: Request, workspace: Workspace, history: LineHistory) -> Dialog:
    if isinstance(request, Menu):
        return MenuDialog(request, workspace)
    if isinstance(request, Question):
        return QuestionDialog(request, workspace)
    return CommandLine(request, workspace, history)
