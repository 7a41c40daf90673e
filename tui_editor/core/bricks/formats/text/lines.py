"""A board's text as numbered lines, and as tokens that know their place in it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import printable, shortened
from tui_editor.core.bricks.model.board import (
    MAX_SIDE,
)

MAX_LINES = 20_000
_MAX_TOKENS = 1000  # on a line; a board's longest list has one for each tile


class TooLargeError(FormatError):
    """A board is well written, but a board's file can't hold it."""


class TextLine(NamedTuple):
    row: int  # counted from 1, as a text editor does
    text: str

    def error(self, column: int, cause: str) -> FormatError:
        """A typo at an index into the text."""
        return FormatError(f"row {self.row}, column {column + 1}: {cause}")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Token(NamedTuple):
    """The text of one tile, or of one item in a list."""

    line: TextLine
    column: int
    text: str

    def error(self, cause: str) -> FormatError:
        return self.line.error(self.column, cause)

    def too_large(self, cause: str) -> TooLargeError:
        return TooLargeError(*self.error(cause).args)

    def unexpected(self, wanted: str) -> FormatError:
        return self.error(f"expected {wanted}, found {quoted(self.text)}")


def quoted(text: str) -> str:
    return f"'{printable(shortened(text))}'"


def numbered_lines(text: str) -> list[TextLine]:
    """The lines, less trailing spaces and the blank ones at either end."""
    text = text.removeprefix("\ufeff").replace("\xa0", " ")  # web pages keep spaces that way
    lines = re.split(r"\r\n|\r|\n", text.rstrip(), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise FormatError(f"the text is over the limit of {MAX_LINES:,} lines; take a part of it")
    return trimmed([TextLine(row, line.rstrip()) for row, line in enumerate(lines, 1)])


def trimmed(lines: list[TextLine]) -> list[TextLine]:
    filled = [index for index, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def tokens(line: TextLine, pattern: str = r"\S+", start: int = 0) -> list[Token]:
    matches = islice(re.compile(pattern).finditer(line.text, start), _MAX_TOKENS + 1)
    found = [Token(line, match.start(), match[0]) for match in matches]
    if len(found) > _MAX_TOKENS:
        raise found[-1].too_large(f"too long for a board, whose side is at most {MAX_SIDE} tiles")
    return found


def enough_rows(lines: list[TextLine]) -> list[TextLine]:
    """One row more than a board holds is enough to be refused by."""
    return lines[: MAX_SIDE + 1]


def picture_rows(lines: Sequence[TextLine]) -> list[list[Token]]:
    """Rows of equal length: a character a tile or, if spaces part them, a word a tile."""
    lines = enough_rows([line for line in lines if line.text])
    is_spaced = 2 * sum(len(line.text.split()) > 1 for line in lines) > len(lines)
    rows = [tokens(line, r"\S+" if is_spaced else ".", line.indent) for line in lines]
    require_equal(rows)
    return rows


def require_equal(rows: Sequence[Sequence[Token]]) -> None:
    """Blame the first row that differs from most."""
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    for row in rows:
        if len(row) != usual:
            line = row[0].line
            column = row[usual].column if len(row) > usual else row[-1].column + len(row[-1].text)
            raise line.error(column, f"this row's length is {len(row)}, and others' is {usual}")


def located(rows: Sequence[Sequence[Token]]) -> Iterator[tuple[Point, Token]]:
    for y, row in enumerate(rows):
        for x, token in enumerate(row):
            if max(x, y) >= MAX_SIDE:
                raise token.too_large(f"a board's side is at most {MAX_SIDE} tiles")
            yield (x, y), token


def empty_marks(rows: Sequence[Sequence[Token]], usual: str, others: str) -> set[str]:
    """A puzzle needs an empty tile, so where none has a usual mark, the one other mark is it."""
    marks = {token.text for row in rows for token in row}
    found = marks & set(others)
    if len(found) == 1 and marks.isdisjoint(usual):
        return found
    return set(usual)
