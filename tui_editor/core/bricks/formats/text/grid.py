"""What every text form shares: numbered lines, tiles that know their place, and the board."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point, connected
from tui_editor.core.base.text import printable, shortened
from tui_editor.core.bricks.formats.board_file import encode_title
from tui_editor.core.bricks.model.board import (
    FIXED_IDS,
    FLOOR_CODES,
    MAX_ID,
    MAX_SIDE,
    Board,
    BrickType,
    Floor,
)

MAX_LINES = 20_000
_MAX_WORDS = 1000  # on a line; a board's longest list has one for each tile


class TooLargeError(FormatError):
    """A board is well written, but a board's file can't hold it."""


class Remark(NamedTuple):
    """Something that was lost in reading a board, or that may be a typo."""

    things: str  # its kind, in the plural
    detail: str


class Reading(NamedTuple):
    """One of a text's boards."""

    title: str  # as it was written
    board: Board | TooLargeError
    remarks: tuple[Remark, ...] = ()

    def require_board(self) -> Board:
        if isinstance(self.board, TooLargeError):
            raise self.board
        return self.board


class Line(NamedTuple):
    row: int  # counted from 1, as a text editor does
    text: str

    def error(self, column: int, cause: str) -> FormatError:
        """A typo at an index into the text."""
        return FormatError(f"row {self.row}, column {column + 1}: {cause}")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Word(NamedTuple):
    """The text of one tile, or of one item in a list."""

    line: Line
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


def numbered_lines(text: str) -> list[Line]:
    """The lines, less trailing spaces and the blank ones at either end."""
    text = text.removeprefix("\ufeff").replace("\xa0", " ")  # web pages keep spaces that way
    lines = re.split(r"\r\n|\r|\n", text.rstrip(), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise FormatError(f"the text is over the limit of {MAX_LINES:,} lines; take a part of it")
    return trimmed([Line(row, line.rstrip()) for row, line in enumerate(lines, 1)])


def trimmed(lines: list[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def words(line: Line, pattern: str = r"\S+", start: int = 0) -> list[Word]:
    matches = islice(re.compile(pattern).finditer(line.text, start), _MAX_WORDS + 1)
    found = [Word(line, match.start(), match[0]) for match in matches]
    if len(found) > _MAX_WORDS:
        raise found[-1].too_large(f"too long for a board, whose side is at most {MAX_SIDE} tiles")
    return found


def enough_rows(lines: list[Line]) -> list[Line]:
    """One row more than a board holds is enough to be refused by."""
    return lines[: MAX_SIDE + 1]


def picture_rows(lines: Sequence[Line]) -> list[list[Word]]:
    """Rows of equal length: a character a tile or, if spaces part them, a word a tile."""
    lines = enough_rows([line for line in lines if line.text])
    spaced = 2 * sum(len(line.text.split()) > 1 for line in lines) > len(lines)
    rows = [words(line, r"\S+" if spaced else ".", line.indent) for line in lines]
    require_equal(rows)
    return rows


def require_equal(rows: Sequence[Sequence[Word]]) -> None:
    """Blame the first row that differs from most."""
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count, default=0)
    for row in rows:
        if len(row) != usual:
            line = row[0].line
            column = row[usual].column if len(row) > usual else row[-1].column + len(row[-1].text)
            raise line.error(column, f"this row's length is {len(row)}, and others' is {usual}")


def located(rows: Sequence[Sequence[Word]]) -> Iterator[tuple[Point, Word]]:
    for y, row in enumerate(rows):
        for x, word in enumerate(row):
            if max(x, y) >= MAX_SIDE:
                raise word.too_large(f"a board's side is at most {MAX_SIDE} tiles")
            yield (x, y), word


def empty_marks(rows: Sequence[Sequence[Word]], usual: str, others: str) -> set[str]:
    """A puzzle needs an empty tile, so where none has a usual mark, the one other mark is it."""
    marks = {word.text for row in rows for word in row}
    found = marks & set(others)
    return found if len(found) == 1 and not marks & set(usual) else set(usual)


def connected_parts(tiles: Sequence[Point]) -> list[list[Point]]:
    parts, left = [], set(tiles)
    for tile in tiles:
        if tile in left:
            part = connected(tile, left)
            left -= part
            parts.append(sorted(part))
    return parts


class Sketch:
    """A board being read. Bricks go by any name; an integer name is the brick's id."""

    def __init__(self, rows: Sequence[Sequence[Word]], title: str = "") -> None:
        self.title = title
        self.width, self.height = max(map(len, rows), default=0), len(rows)
        self.bricks: dict[Hashable, list[Point]] = {}
        self.types: dict[Hashable, BrickType] = {id_: kind for kind, id_ in FIXED_IDS.items()}
        self.floors: dict[Point, Floor] = {}
        self.first_words: dict[Hashable, Word] = {}
        self.meant_apart: set[Hashable] = set()  # bricks whose parts need no remark

    def put(self, name: Hashable, tile: Point, word: Word) -> None:
        self.bricks.setdefault(name, []).append(tile)
        self.first_words.setdefault(name, word)

    def reading(self, codes: bytes) -> Reading:
        board, remarks = self._board(codes), list(self._scattered())
        try:
            encode_title(self.title)
        except EditorError as error:
            board = board._replace(title="")
            remarks.append(
                Remark("titles", f"{quoted(self.title)} is lost: {printable(str(error))}")
            )
        return Reading(self.title, board, tuple(remarks))

    def _scattered(self) -> Iterator[Remark]:
        """A letter used twice is more often a slip than a brick in two parts."""
        for name, tiles in self.bricks.items():
            if not isinstance(name, str) or name in self.meant_apart:
                continue
            if len(parts := connected_parts(tiles)) > 1:
                places = " and ".join("{},{}".format(*part[0]) for part in parts[:3])
                places += "…" if parts[3:] else ""
                detail = f"{quoted(name)} is in {len(parts)} parts that move as one, at {places}"
                yield Remark("bricks in separate parts", detail)

    def _board(self, codes: bytes) -> Board:
        """The board, with frame to its right or below it where that makes it square."""
        side = max(self.width, self.height)
        blank = Board(self.title, codes[:1], side, bytes(side**2), bytes(side**2), b"", codes)
        placed = {
            (x, y): FIXED_IDS["frame"]
            for x, y in blank.area.points()
            if x >= self.width or y >= self.height
        }
        for name, brick in self._ids().items():
            placed |= dict.fromkeys(self.bricks[name], brick)
            blank = blank.with_type_code(brick, blank.code_for(self.types.get(name, "plain")))
        floors = {tile: FLOOR_CODES[floor] for tile, floor in self.floors.items()}
        return blank.with_ids(placed).with_floors(floors)

    def _ids(self) -> dict[Hashable, int]:
        taken = {*self.bricks, *FIXED_IDS.values()}
        free = (brick for brick in range(1, MAX_ID + 1) if brick not in taken)
        ids = {name: name if isinstance(name, int) else next(free, 0) for name in self.bricks}
        for name, brick in ids.items():
            if not brick:
                raise self.first_words[name].too_large(f"a board holds at most {MAX_ID} brick ids")
        return ids
