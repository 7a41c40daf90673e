"""A question with a few answers, each on a key."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from ...core.base.text import printable
from ...core.editing.requests import Question
from ...core.editing.workspace import Workspace
from .dialog import Dialog


class QuestionDialog(Dialog):
    DEFAULT_CSS = """
    QuestionDialog { width: 66; padding: 1 2; }
    QuestionDialog > Static { margin-bottom: 1; max-height: 12; }
    QuestionDialog > Choices { text-wrap: wrap; }
    """

    def __init__(self, question: Question, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.question = question
        self.border_title = Content(printable(question.title))

    def compose(self) -> ComposeResult:
        yield Static(Content("\n".join(map(printable, self.question.text.split("\n")))))
        yield self.choices

    def on_mount(self) -> None:
        rows = [*self.question.answers, ("esc", "Not now", " ")]
        self.choices.fill(
            [
                (
                    Content.assemble((f" {key:<4}", "bold $ed-accent"), f"{printable(label):<54}"),
                    line,
                )
                for key, label, line in rows
            ]
        )

    async def press(self, key: str, event: events.Event) -> str | None:
        if key == "enter":
            return self.choices.line
        self.choices.steer(key)
        return next((answer.line for answer in self.question.answers if answer.key == key), None)
