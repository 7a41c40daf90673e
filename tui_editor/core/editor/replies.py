"""What a command may ask of the user. The UI shows it, and runs the command line chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.cells import Grid

Preview = Callable[[Point, float], Grid]  # draws at a size, so many seconds into its animation


class Choice(NamedTuple):
    label: str
    detail: str = ""
    line: str = ""  # a choice with no line is a heading
    preview: Preview | None = None
    aside: str = ""  # shown at the right, such as a key


class Menu(NamedTuple):
    title: str
    choices: Sequence[Choice]


class Answer(NamedTuple):
    key: str
    label: str
    line: str = ""


class Question(NamedTuple):
    title: str
    text: str
    answers: Sequence[Answer]


class Prompt(NamedTuple):
    """The `:` line, with this much already typed."""

    text: str
    suggested: str = ""  # a part near its end that the first thing typed replaces


Request = Menu | Question | Prompt
Reply = str | Request | None  # what a command returns; a string is a message
