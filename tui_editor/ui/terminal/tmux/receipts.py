"""Tells whether tmux passed our commands on, by the count of bytes that it had for a terminal.

Too few means that some were dropped. Too many means that it drew something else, perhaps our pane
afresh, which is when it drops them. It scrolls a narrow pane by drawing that afresh, and those
bytes can make up for the ones that it dropped, so the count then shows nothing.
"""

from typing import NamedTuple

_AFTER_A_PASSAGE = 200  # bytes at most, with which tmux sets the terminal's modes again
_TEXT_GROWTH = 2  # at most, as tmux spells our text anew
_STATUS_LINE = 400  # bytes, which tmux may draw at any time


class Counts(NamedTuple):
    """Each is a total so far."""

    sent: int  # bytes, of all that we had for tmux
    passed: int  # those of them that it was to pass on
    passages: int  # and in how many parts
    written: dict[int, int]  # by tmux, for each client that shows our pane
    scrolled: str  # changes when a narrow pane scrolls


def adds_up(before: Counts, after: Counts) -> bool:
    if after.scrolled != before.scrolled:
        return False
    passed, passages = after.passed - before.passed, after.passages - before.passages
    text = after.sent - before.sent - passed
    most = passed + passages * _AFTER_A_PASSAGE + text * _TEXT_GROWTH + _STATUS_LINE
    growths = [count - before.written.get(client, 0) for client, count in after.written.items()]
    return all(passed <= growth <= most for growth in growths)
