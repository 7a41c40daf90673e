"""What a command may return: a message, a request for a dialog, word of an edit, or a job.

The UI shows a request, and runs the command line that is chosen in it.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_editor.core.base.progress import Progress

if TYPE_CHECKING:  # a script draws nothing
    from tui_editor.core.graphics.camera import Camera
    from tui_editor.core.graphics.picture import Picture


FOREGROUND = "foreground"

# Within the cells of a camera, and so many seconds into its animation.
Preview = Callable[["Camera", float], "Picture"]


class Choice(NamedTuple):
    label: str
    detail: str = ""
    line: str = ""  # a choice with no line is a heading
    preview: Preview | None = None
    aside: str = ""  # shown at the right, such as a key


class Menu(NamedTuple):
    title: str
    choices: Sequence[Choice]
    novel: Callable[[str], Choice] | None = None  # a last choice, made of what was searched for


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


class Edited(NamedTuple):
    """An edit's message, where undo or `.` must treat the edit specially."""

    message: str
    stroke: object = None  # edits that share one, such as those of a drag, are undone together
    repeat: str = ""  # the line for `.` to run, in place of the one that made the edit


class Job[C, T](NamedTuple):
    """Long work that a command leaves to another thread. `jobs.py` has the rules."""

    title: str  # shown while it runs; idle work has none
    work: Callable[[Progress], T]  # may read only values that never change
    then: Callable[[C, T], Reply]  # runs like a command, with a fresh context and the result
    lane: str = FOREGROUND
    # Whether the tab has moved on from what the job is about. Without it, any edit makes it so.
    is_stale: Callable[[C], bool] | None = None


AnyJob = Job[Any, Any]
Request = Menu | Question | Prompt
Response = str | Request | None  # what the user gets; a string is a message
Reply = Response | Edited | AnyJob


def in_stroke(reply: Reply, stroke: object) -> Reply:
    """The reply of an edit that is one part of a stroke."""
    return Edited(reply, stroke) if isinstance(reply, str) else reply
