"""What the terminal says of itself, where the environment may be silent or wrong."""

import os
import re

from tui_editor.core.graphics.terminal.capabilities import Capabilities

# Four characters of one cell and two bytes each, then three whose width is ambiguous. The
# cursor ends further right if those three are wide, and further still if each byte is a letter.
_SAMPLE = "ãããã·─▀"
_WIDE, _NOT_UTF_8 = range(8, 11), range(11, 24)
_ASK_WHO, _ASK_ABOUT_SYNC = "\x1b[>c", "\x1b[?2026$p"
_SYNCHRONISES = re.compile(r"\x1b\[\?2026;[1-4]\$y")
_GNU_SCREEN = re.compile(r"\x1b\[>83;([0-9]{1,9});")
_FIRST_WITH_TRUE_COLOUR = 50000  # as screen writes 5.0.0


class Survey:
    def __init__(self, encoding: str) -> None:
        self.synchronises = False
        self._sample = _SAMPLE if encoding == "utf-8" else ""
        self._sample_width = len(_SAMPLE)
        self._screen_version: int | None = None

    def questions(self) -> bytes:
        """A position query is to follow these, whose answer goes to `measured`."""
        questions = _ASK_WHO
        if os.environ.get("TERM_PROGRAM") != "Apple_Terminal":  # which would print this one
            questions += _ASK_ABOUT_SYNC
        # Concealed, though the first picture covers it at once.
        sample = f"\x1b[H\x1b[8m{self._sample}\x1b[m"
        return (questions + sample).encode()

    def measured(self, x: int, y: int) -> None:
        if self._sample and y == 0:
            self._sample_width = x

    def heard(self, report: str) -> None:
        if _SYNCHRONISES.fullmatch(report):
            self.synchronises = True
        elif screen := _GNU_SCREEN.match(report):
            self._screen_version = int(screen[1])

    @property
    def misreads_utf_8(self) -> bool:
        return self._sample_width in _NOT_UTF_8

    @property
    def is_gnu_screen(self) -> bool:
        return self._screen_version is not None

    def corrected(self, capabilities: Capabilities) -> Capabilities:
        if self._sample_width in _WIDE:
            capabilities = capabilities._replace(wide_ambiguous=True)
        elif self.misreads_utf_8:
            capabilities = capabilities._replace(encoding="ascii", erases_in_colour=False)
        if self._screen_version is not None:
            capabilities = capabilities._replace(erases_in_colour=False)
            if capabilities.depth == "truecolor" and self._screen_version < _FIRST_WITH_TRUE_COLOUR:
                capabilities = capabilities._replace(depth="256")
        return capabilities
