"""What the dialogs share. The app hands a dialog each key in turn, and waits for it."""

from textual import events
from textual.containers import Vertical
from textual.message import Message

from tui_editor.core.editor.workspace import Workspace

from .choices import Choices


class Dialog(Vertical):
    DEFAULT_CSS = """
    Dialog {
        height: auto;
        max-height: 100%;
        max-width: 100%;
        color: $ed-ink;
        background: $ed-panel;
        border: round $ed-line;
        border-title-color: $ed-accent;
        border-title-style: bold;
        border-subtitle-color: $ed-dim;
    }
    """
    is_menu = False

    class Answered(Message):
        """A line was chosen with the mouse."""

        def __init__(self, dialog: Dialog, line: str) -> None:
            super().__init__()
            self.dialog = dialog
            self.line = line

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.choices = Choices(workspace.shared.theme)

    async def take(self, event: events.Event) -> str | None:
        """Act on a key or a paste. Returns the line to run, or "", once the dialog is done."""
        key = event.key if isinstance(event, events.Key) else ""
        return "" if key in ("escape", "ctrl+c") else await self.press(key, event)

    async def press(self, key: str, event: events.Event) -> str | None:
        raise NotImplementedError

    def on_choices_clicked(self, event: Choices.Clicked) -> None:
        self.clicked(event.line)

    def clicked(self, line: str) -> None:
        self.app.post_message(self.Answered(self, line))
