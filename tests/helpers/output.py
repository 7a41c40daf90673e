"""A program's output, with the sequences that pyte can't take set apart from the rest."""

import re

from tests.helpers.replies import QUESTION

CLEAR = b"\x1b[2J"

# pyte would print a string, and take the others for sequences that they aren't.
_NOT_FOR_PYTE = re.compile(rb"\x1b[P_][^\x1b]*\x1b\\|\x1b\[>[0-9;]*[a-z]")
_SET_APART = re.compile(
    rb"(%b|%b|%b)" % (QUESTION.pattern, _NOT_FOR_PYTE.pattern, re.escape(CLEAR))
)
_UNFINISHED = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?|\[[ -?]*)?\Z")


class OutputSplitter:
    def __init__(self):
        self._unfinished = b""

    def split(self, data):
        """Each string, question and clearing is a part. A sequence that is cut short is kept."""
        data = self._unfinished + data
        whole = _UNFINISHED.sub(b"", data)
        self._unfinished = data[len(whole) :]
        return _SET_APART.split(whole)


def is_for_pyte(part):
    return not _NOT_FOR_PYTE.fullmatch(part)
