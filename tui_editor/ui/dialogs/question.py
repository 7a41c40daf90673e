"""A question with a few answers, each on a key."""

from collections.abc import Iterator
from textwrap import wrap

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from tui_editor.core.base.geometry import clamp
from tui_editor.core.base.text import printable
from tui_editor.core.editor.replies import Answer, Question
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.cells import BOLD, Span

from .dialog import Dialog

_NARROWEST_LABEL, _WIDEST_LABEL = 8, 54
_MARGINS = 12  # the border, the padding and the key
_NOT_NOW = Answer("esc", "Not now", " ")  # a line that can be chosen, and does nothing


class QuestionDialog(Dialog):
    DEFAULT_CSS = """
    QuestionDialog { width: 66; padding: 1 2; }
    QuestionDialog > Static { margin-bottom: 1; max-height: 12; }
    """

    def __init__(self, question: Question, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.question = question
        self.border_title = Content(printable(question.title))
        lines, spans = zip(*self._rows(), strict=True)
        self.choices.styles.height = len(lines)
        self.choices.fill(lines, lambda row: spans[row])

    def compose(self) -> ComposeResult:
        yield Static(Content("\n".join(map(printable, self.question.text.split("\n")))))
        yield self.choices

    def _rows(self) -> Iterator[tuple[str, list[Span]]]:
        theme, (columns, _) = self.workspace.shared.theme, self.workspace.shared.window
        width = clamp(columns - _MARGINS, _NARROWEST_LABEL, _WIDEST_LABEL)
        for answer in (*self.question.answers, _NOT_NOW):
            first, *rest = wrap(printable(answer.label), width, max_lines=3, placeholder="…")
            yield answer.line, [(f" {answer.key:<4}", theme.accent | BOLD), (first, theme.ink)]
            for text in rest:
                yield "", [(f"     {text}", theme.ink)]

    async def press(self, key: str, event: events.Event) -> str | None:
        if key == "enter":
            return self.choices.line
        self.choices.steer(key)
        return next((answer.line for answer in self.question.answers if answer.key == key), None)
