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

_LABEL_WIDTH = 54


class QuestionDialog(Dialog):
    DEFAULT_CSS = """
    QuestionDialog { width: 66; padding: 1 2; }
    QuestionDialog > Static { margin-bottom: 1; max-height: 12; }
    """

    def __init__(self, question: Question, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.question = question
        self.border_title = Content(printable(question.title))
        rows = list(self._rows())
        self.choices.styles.height = len(rows)
        self.choices.fill([line for line, _ in rows], lambda at: rows[at][1])

    def compose(self) -> ComposeResult:
        yield Static(Content("\n".join(map(printable, self.question.text.split("\n")))))
        yield self.choices

    def _rows(self) -> Iterator[tuple[str, list[Span]]]:
        theme, width = (
            self.workspace.shared.theme,
            clamp(self.workspace.shared.window[0] - 12, 8, _LABEL_WIDTH),
        )
        for key, label, line in (*self.question.answers, Answer("esc", "Not now", " ")):
            first, *rest = wrap(printable(label), width, max_lines=3, placeholder="…")
            yield line, [(f" {key:<4}", theme.accent | BOLD), (first, theme.ink)]
            yield from (("", [(f"     {text}", theme.ink)]) for text in rest)

    async def press(self, key: str, event: events.Event) -> str | None:
        if key == "enter":
            return self.choices.line
        self.choices.steer(key)
        return next((answer.line for answer in self.question.answers if answer.key == key), None)
