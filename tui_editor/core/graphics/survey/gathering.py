"""Gathers the terminal's replies, so that they take effect together when the last has come."""

import os

from tui_editor.core.base.geometry import Point

from . import questions
from .answers import UNKNOWN_SIZE, Answers, TmuxPane, is_last_reply
from .products import Product

# Four characters of one cell and two bytes each, then three whose width is ambiguous. The
# cursor ends further right if those three are wide, and further still if each byte is a letter.
_GLYPHS = "ãããã·─▀"
_WIDE, _NOT_UTF_8 = range(8, 11), range(11, 24)
_MOST_REPLIES = 64  # in one round; a terminal has a dozen to give


class Survey:
    def __init__(self, encoding: str) -> None:
        self.answers = Answers()
        self._replies: dict[str, None] = {}  # in order, since the last that ended a round
        self._glyphs = _GLYPHS if encoding == "utf-8" else ""

    def questions(self, position_query: bytes) -> bytes:
        """The answer to the position query goes to `measured`, and the others to `heard`."""
        glyphs = f"\x1b[H\x1b[8m{self._glyphs}\x1b[m".encode()
        return glyphs + position_query + b"\x1b[H" + questions.all_questions(os.environ)

    def measured(self, x: int, y: int) -> None:
        if self._glyphs and y == 0:
            is_wide, misreads = x in _WIDE, x in _NOT_UTF_8
            self.answers = self.answers._replace(wide_ambiguous=is_wide, misreads_utf_8=misreads)

    def heard(self, reply: str) -> None:
        self._replies[reply] = None
        if is_last_reply(reply) or len(self._replies) > _MOST_REPLIES:
            self.answers = self.answers.with_replies(self._replies)
            self._replies = {}

    def resized(self, device_cell: Point) -> bytes:
        """The font may be another now. Returns what to ask again, if anything."""
        before = self.answers
        self.answers = before._replace(device_cell=device_cell)
        if before.stated_cell == before.device_cell != UNKNOWN_SIZE:  # so the device is right
            self.answers = self.answers._replace(stated_cell=device_cell)
        return b"" if before.stated_cell == UNKNOWN_SIZE else questions.AFTER_A_RESIZE

    def tmux_said(self, pane: TmuxPane | None) -> None:
        self.answers = self.answers._replace(pane=pane)

    @property
    def first_mouse_pixel(self) -> int | None:
        return Product.answering(self.answers).first_mouse_pixel

    @property
    def is_xterm(self) -> bool:
        return Product.answering(self.answers).name == "xterm"

    @property
    def is_gnu_screen(self) -> bool:
        return Product.answering(self.answers).name == "screen"

    @property
    def is_tmux(self) -> bool:
        return Product.answering(self.answers).name == "tmux"
