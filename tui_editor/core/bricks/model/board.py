"""A board, held as the file holds it, so that bytes we don't understand survive."""

import operator
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.origin import Origin

MAX_SIDE = 25
MAX_ID = 255
FRAME_ID, WATER_ID = 1, 4

NORTH, EAST, SOUTH, WEST, RAGGED = 1, 2, 4, 8, 16
SHAPE_BITS, FLOOR_BITS = 0x1F, 0xE0
CONTINUES: dict[int, Point] = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}

BrickType = Literal["frame", "master", "plain", "water", "magic", "horizontal", "vertical"]
Floor = Literal["none", "gate", "target", "trap", "hole"]

# In the order of their default type codes, 1 to 7.
BRICK_TYPES: tuple[BrickType, ...] = (
    "frame",
    "master",
    "plain",
    "water",
    "magic",
    "horizontal",
    "vertical",
)
DEFAULT_CODES = bytes(range(1, len(BRICK_TYPES) + 1))
FIXED_IDS: dict[BrickType, int] = {"frame": FRAME_ID, "water": WATER_ID}
FLOOR_CODES: dict[Floor, int] = {"none": 0, "gate": 32, "target": 64, "trap": 128, "hole": 192}
_FLOORS = {code: name for name, code in FLOOR_CODES.items()}
_FIXED_TYPES = {number: name for name, number in FIXED_IDS.items()}


class Board(NamedTuple):
    """An immutable board. Tiles are (x, y) from the top left."""

    title: str
    types: bytes  # the type code of each id from 1 up
    side: int
    ids: bytes  # column by column, as in the file
    forms: bytes
    tail: bytes = b""  # whatever followed the last tile
    codes: bytes = DEFAULT_CODES  # the code of each of BRICK_TYPES; a setting, not in the file
    origin: Origin = Origin()  # where the API loaded it from; no part of its value

    @classmethod
    def empty(cls, side: int, title: str = "", codes: bytes = DEFAULT_CODES) -> Board:
        if not 1 <= side <= MAX_SIDE:
            raise EditorError(f"a board's side is 1 to {MAX_SIDE} tiles, not {side}")
        return cls(title, codes[:1], side, bytes(side * side), bytes(side * side), b"", codes)

    @property
    def summary(self) -> str:
        size = f"{self.side}×{self.side}"
        return f"{self.title}, {size}" if self.title else size

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.side, self.side)

    @property
    def highest_id(self) -> int:
        """Of all that the board has used. The table of types remembers deleted bricks."""
        return max(len(self.types), max(self.ids, default=0))

    def offset(self, tile: Point) -> int:
        x, y = tile
        return x * self.side + y

    def id_at(self, tile: Point) -> int:
        """The brick on a tile; 0 for none, and off the board."""
        x, y = tile
        return self.ids[x * self.side + y] if 0 <= x < self.side and 0 <= y < self.side else 0

    def form_at(self, tile: Point) -> int:
        x, y = tile
        return self.forms[x * self.side + y] if 0 <= x < self.side and 0 <= y < self.side else 0

    def floor_at(self, tile: Point) -> Floor | None:
        """The floor item on a tile; None for a code that we don't know."""
        return _FLOORS.get(self.form_at(tile) & FLOOR_BITS)

    def type_code(self, brick: int) -> int | None:
        """A brick's type byte; None for an id above the stated maximum."""
        return self.types[brick - 1] if 0 < brick <= len(self.types) else None

    def type_of(self, brick: int) -> BrickType | None:
        """A brick's type; None for a code that we don't know."""
        if brick in _FIXED_TYPES:
            return _FIXED_TYPES[brick]
        code = self.type_code(brick)
        if code is None or code not in self.codes:
            return None
        return BRICK_TYPES[self.codes.index(code)]

    def code_for(self, brick_type: BrickType) -> int:
        return self.codes[BRICK_TYPES.index(brick_type)]

    def bricks(self) -> dict[int, frozenset[Point]]:
        """The tiles of every brick, by id, frame and water included."""
        found: dict[int, list[Point]] = {}
        for offset, brick in enumerate(self.ids):
            if brick:
                found.setdefault(brick, []).append(divmod(offset, self.side))
        return {brick: frozenset(found[brick]) for brick in sorted(found)}

    def tiles_of(self, brick: int) -> frozenset[Point]:
        return frozenset(divmod(at, self.side) for at, id_ in enumerate(self.ids) if id_ == brick)

    def floor_tiles(self, floor: Floor) -> frozenset[Point]:
        code = FLOOR_CODES[floor]
        return frozenset(
            divmod(at, self.side) for at, form in enumerate(self.forms) if form & FLOOR_BITS == code
        )

    def brick_name(self, brick: int) -> str:
        """A brick as a designer would say it: `master 2`, `frame`."""
        brick_type = self.type_of(brick)
        if brick in _FIXED_TYPES:
            return _FIXED_TYPES[brick]
        if brick_type in ("horizontal", "vertical"):
            return f"{brick_type} slider {brick}"
        return f"{brick_type or 'unknown'} brick {brick}"

    def with_ids(self, placed: Mapping[Point, int]) -> Board:
        """Put ids on tiles, and derive the form bits of the bricks touched and of no others."""
        ids, forms = bytearray(self.ids), bytearray(self.forms)
        touched = set()
        for tile, brick in placed.items():
            at = self.offset(tile)
            if ids[at] != brick:
                touched |= {ids[at], brick}
                ids[at] = brick
                forms[at] &= FLOOR_BITS
        return self._replace(ids=bytes(ids), forms=bytes(forms)).reformed(touched)

    def reformed(self, bricks: Iterable[int]) -> Board:
        """Derive these bricks' form bits from their tiles."""
        forms, every = bytearray(self.forms), self.bricks()
        for brick in every.keys() & set(bricks):
            for tile, shape in shape_bits(every[brick]).items():
                at = self.offset(tile)
                forms[at] = forms[at] & FLOOR_BITS | shape
        return self._replace(forms=bytes(forms))

    def with_floors(self, placed: Mapping[Point, int]) -> Board:
        """Put floor codes on tiles."""
        forms = bytearray(self.forms)
        for tile, code in placed.items():
            forms[self.offset(tile)] = forms[self.offset(tile)] & SHAPE_BITS | code
        return self._replace(forms=bytes(forms))

    def with_type_code(self, brick: int, code: int) -> Board:
        """Set a brick's type byte, raising the stated maximum id if need be."""
        types = bytearray(self.types)
        for added in range(len(types) + 1, brick + 1):
            types.append(self.code_for(_FIXED_TYPES[added]) if added in _FIXED_TYPES else 0)
        types[brick - 1] = code
        return self._replace(types=bytes(types))

    def free_id(self) -> int:
        """The id that a new brick takes."""
        free = free_ids(self.highest_id, self.ids)
        if not free:
            raise EditorError(f"a board holds at most {MAX_ID} bricks, and every id is taken")
        return free[0]

    def with_brick(self, tiles: Iterable[Point], brick_type: BrickType) -> Board:
        """Make one brick of the tiles, taking them from any bricks that are there."""
        if brick_type not in BRICK_TYPES:
            known = ", ".join(BRICK_TYPES)
            raise EditorError(f"no brick type {shortened(repr(brick_type))}; use {known}")
        tiles = [self._checked(tile) for tile in tiles]
        return self.with_coded_brick(tiles, self.code_for(brick_type), FIXED_IDS.get(brick_type))

    def _checked(self, tile: Point) -> Point:
        try:
            x, y = map(operator.index, tile)
        except TypeError, ValueError:
            raise EditorError(f"a tile is two whole numbers, not {shortened(repr(tile))}") from None
        if not self.area.holds((x, y)):
            raise EditorError(f"{x},{y} is off this {self.side}×{self.side} board")
        return x, y

    def with_coded_brick(self, tiles: Iterable[Point], code: int, brick: int | None) -> Board:
        """Like `with_brick`, for any type code; `brick` None takes a new id."""
        tiles = list(tiles)
        board = self
        if brick is None:
            board = board.with_ids(dict.fromkeys(tiles, 0))
            brick = board.free_id()
        if brick not in _FIXED_TYPES or brick > len(board.types):
            board = board.with_type_code(brick, code)
        return board.with_ids(dict.fromkeys(tiles, brick))


def free_ids(highest: int, taken: Iterable[int]) -> list[int]:
    """The ids for new bricks, in order. Those never used come first, so that an id tells a merge
    which brick is which."""
    free = set(range(1, MAX_ID + 1)).difference(FIXED_IDS.values(), taken)
    return sorted(free, key=lambda id_: (id_ <= highest, id_))


def shape_bits(tiles: frozenset[Point]) -> dict[Point, int]:
    """The form bits that each tile of a brick should have."""
    bounds = Rect.around(tiles)
    ragged = 0 if len(tiles) == bounds.width * bounds.height else RAGGED
    return {
        (x, y): ragged
        + sum(bit for bit, (dx, dy) in CONTINUES.items() if (x + dx, y + dy) in tiles)
        for x, y in tiles
    }
