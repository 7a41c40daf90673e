"""A board while it is being read from any text form, and what comes of it."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, connected
from tui_editor.core.base.text import printable
from tui_editor.core.bricks.formats.board_file import encode_title
from tui_editor.core.bricks.model.board import (
    FIXED_IDS,
    FLOOR_CODES,
    MAX_ID,
    Board,
    BrickType,
    Floor,
)

from .lines import Token, TooLargeError, quoted


class Remark(NamedTuple):
    """Something that was lost in reading a board, or that may be a typo."""

    things: str  # what it is about, in the plural
    detail: str


class ParsedBoard(NamedTuple):
    """One of a text's boards."""

    title: str  # as it was written
    board: Board | TooLargeError
    remarks: tuple[Remark, ...] = ()

    def require_board(self) -> Board:
        if isinstance(self.board, TooLargeError):
            raise self.board
        return self.board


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

    def __init__(self, rows: Sequence[Sequence[Token]], title: str = "") -> None:
        self.title = title
        self.width, self.height = max(map(len, rows), default=0), len(rows)
        self.bricks: dict[Hashable, list[Point]] = {}
        self.types: dict[Hashable, BrickType] = {id_: name for name, id_ in FIXED_IDS.items()}
        self.floors: dict[Point, Floor] = {}
        self.first_tokens: dict[Hashable, Token] = {}
        self.meant_apart: set[Hashable] = set()  # bricks whose parts need no remark

    def put(self, name: Hashable, tile: Point, token: Token) -> None:
        self.bricks.setdefault(name, []).append(tile)
        self.first_tokens.setdefault(name, token)

    def parsed(self, codes: bytes) -> ParsedBoard:
        board, remarks = self._board(codes), list(self._scattered())
        try:
            encode_title(self.title)
        except EditorError as error:
            board = board._replace(title="")
            remarks.append(
                Remark("titles", f"{quoted(self.title)} is lost: {printable(str(error))}")
            )
        return ParsedBoard(self.title, board, tuple(remarks))

    def _scattered(self) -> Iterator[Remark]:
        """A letter used twice is more often a slip than a brick in two parts."""
        for name, tiles in self.bricks.items():
            if not isinstance(name, str) or name in self.meant_apart:
                continue
            if len(parts := connected_parts(tiles)) > 1:
                places = " and ".join("{},{}".format(*part[0]) for part in parts[:3])
                if len(parts) > 3:
                    places += "…"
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
        ids = {}
        for name in self.bricks:
            brick = name if isinstance(name, int) else next(free, None)
            if brick is None:
                raise self.first_tokens[name].too_large(f"a board holds at most {MAX_ID} brick ids")
            ids[name] = brick
        return ids
