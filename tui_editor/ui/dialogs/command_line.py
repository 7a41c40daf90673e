"""The `:` line, with completion above it and a history that outlasts the editor."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from tui_editor.core.base.geometry import clamp
from tui_editor.core.base.text import printable
from tui_editor.core.editor.completion import complete
from tui_editor.core.editor.replies import Prompt
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import Span, padded, text_width

from .dialog import Dialog
from .field import Field
from .line_history import LineHistory

_ROWS = 6
_MEASURED = 100  # rows, for the width of their first column


class CommandLine(Dialog):
    DEFAULT_CSS = """
    CommandLine { dock: bottom; width: 100%; border: none; border-top: solid $ed-line; }
    CommandLine > Static { height: 2; padding: 0 1; }
    CommandLine > Horizontal { height: 1; background: $ed-bar; }
    CommandLine > Horizontal > Static { width: 2; padding-left: 1; color: $ed-accent; }
    """

    def __init__(self, prompt: Prompt, workspace: Workspace, history: LineHistory) -> None:
        super().__init__(workspace)
        self.field = Field(prompt.text, suggested=prompt.suggested)
        self.usage = Static()
        self.history = history
        self._recalled: list[str] = []  # what was typed, then the earlier lines that start so
        self._age = 0
        self._suggest()

    def compose(self) -> ComposeResult:
        yield self.choices
        yield self.usage
        yield Horizontal(Static(":"), self.field)

    async def press(self, key: str, event: events.Event) -> str | None:
        if key == "enter":
            self.history.add(self.field.value)
            return self.field.value
        if key == "backspace" and not self.field.value:
            return ""
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif self.choices.steer(key):
            self._accept()
        elif await self.field.take(event):
            self._recalled = []
            self._suggest()
        return None

    def clicked(self, line: str) -> None:
        self.field.set(line)
        self._suggest()

    def _accept(self) -> None:
        if line := self.choices.line:
            self.field.set(line)
            if len(self.choices.lines) == 1:
                self._suggest()

    def _recall(self, step: int) -> None:
        if not self._recalled:
            self._recalled = [self.field.value, *self.history.starting(self.field.value)]
            self._age = 0
        self._age = clamp(self._age + step, 0, len(self._recalled) - 1)
        self.field.set(self._recalled[self._age])
        self._suggest()

    def _suggest(self) -> None:
        choices, usage, summary = complete(self.workspace, self.field.value)
        theme = self.workspace.shared.theme
        width = max((text_width(choice.label) for choice in choices[:_MEASURED]), default=0) + 2

        def spans_of(row: int) -> list[Span]:
            choice = choices[row]
            return [(f" {padded(choice.label, width)}", theme.ink), (choice.detail, theme.dim)]

        self.choices.fill([choice.line for choice in choices], spans_of, highlight=False)
        self.choices.styles.height = min(len(choices), _ROWS)
        summary = printable(summary or "tab completes · ↑ recalls · enter runs · esc closes")
        usage = f"{usage}  " if usage else ""
        help_ = Content.assemble((usage, "$ed-accent"), (summary, "$ed-dim"))
        self.usage.update(help_, layout=False)
