"""The failures that users see. Each is one line, with no traceback."""

from typing import Literal, NamedTuple, get_args

Severity = Literal["error", "warning", "note"]
SEVERITIES = get_args(Severity)  # the worst first


class EditorError(Exception):
    """Something that was asked for can't be done; the message says why."""


class FormatError(EditorError):
    """Bytes or text that can't be read. The message gives the place, then the cause."""

    def within(self, name: object) -> FormatError:
        """The same error with its file's name in front."""
        return FormatError(f"{name}: {self}")


class Unsupported(FormatError):
    """A file that may well be sound, but is of a sort that can't be edited."""


class SaveError(EditorError):
    """Files couldn't be written, and are as they were."""


class Problem(NamedTuple):
    """A finding of `check`. A note alone does not make it fail."""

    severity: Severity
    place: str
    message: str
    mend: str
    goto: str = ""  # the command line that takes the editor there
