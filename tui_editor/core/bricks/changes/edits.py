"""Edits to a board. Each gives a new board, or refuses with the reason."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, connected
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.model.board import (
    FIXED_IDS,
    FLOOR_BITS,
    FLOOR_CODES,
    FRAME_ID,
    MAX_SIDE,
    Board,
    BrickType,
    Floor,
    free_ids,
)

from . import identity

Brush = Literal[
    "plain",
    "master",
    "magic",
    "horizontal",
    "vertical",
    "frame",
    "water",
    "target",
    "gate",
    "trap",
    "hole",
    "no-brick",
    "no-floor",
]
Tiles = Collection[Point]
Motion = Callable[[Point], Point]

FLOOR_BRUSHES: dict[Brush, Floor] = {
    "target": "target",
    "gate": "gate",
    "trap": "trap",
    "hole": "hole",
    "no-floor": "none",
}
BRICK_BRUSHES: dict[Brush, BrickType] = {
    "plain": "plain",
    "master": "master",
    "magic": "magic",
    "horizontal": "horizontal",
    "vertical": "vertical",
    "frame": "frame",
    "water": "water",
}
_FIXED = frozenset(FIXED_IDS.values())


class Clip(NamedTuple):
    """Bricks and floor items off the board, as a board of their own at the top left."""

    board: Board
    size: Point


def painted(board: Board, tiles: Tiles, brush: Brush) -> Board:
    """With a brick brush, the tiles become one brick."""
    if brush in FLOOR_BRUSHES:
        return board.with_floors(dict.fromkeys(tiles, FLOOR_CODES[FLOOR_BRUSHES[brush]]))
    if brush in BRICK_BRUSHES:
        return board.with_brick(tiles, BRICK_BRUSHES[brush])
    return board.with_ids(dict.fromkeys(tiles, 0))


def flooded(board: Board, start: Point, brush: Brush) -> frozenset[Point]:
    """The patch around a tile that has the same brick and, for a floor brush, the same floor."""

    def content(tile: Point) -> tuple[int, int]:
        floor = board.form_at(tile) & FLOOR_BITS if brush in FLOOR_BRUSHES else 0
        return board.id_at(tile), floor

    alike = {tile for tile in board.area.points() if content(tile) == content(start)}
    return connected(start, alike)


def loose_bricks(board: Board, tiles: Tiles) -> list[int]:
    """The bricks on these tiles, frame and water aside."""
    return sorted({board.id_at(tile) for tile in tiles} - _FIXED - {0})


def whole_bricks(board: Board, tiles: Tiles) -> frozenset[Point]:
    """All of each brick that the tiles touch. Frame and water are taken tile by tile."""
    every = board.bricks()
    fixed = frozenset(tile for tile in tiles if board.id_at(tile) in _FIXED)
    return fixed.union(*(every[brick] for brick in loose_bricks(board, tiles)))


def retyped(board: Board, tiles: Tiles, brick_type: BrickType) -> Board:
    """Loose bricks keep their ids. Frame or water among the tiles becomes one new brick."""
    if brick_type in FIXED_IDS:
        return board.with_brick(whole_bricks(board, tiles), brick_type)
    for brick in loose_bricks(board, tiles):
        board = board.with_type_code(brick, board.code_for(brick_type))
    fixed = [tile for tile in tiles if board.id_at(tile) in _FIXED]
    return board.with_brick(fixed, brick_type) if fixed else board


def joined(board: Board, tiles: Tiles) -> Board:
    """One brick of all those touched, with the id and type of a master among them, or the first."""
    bricks = loose_bricks(board, tiles)
    if len(bricks) < 2:
        raise EditorError("select tiles of two or more bricks to join")
    masters = [brick for brick in bricks if board.type_of(brick) == "master"]
    kept = masters[0] if masters else bricks[0]
    return board.with_ids({tile: kept for brick in bricks for tile in board.tiles_of(brick)})


def split(board: Board, tiles: Tiles) -> Board:
    """Break the tiles off their bricks. A brick in separate parts can also split into those."""
    before = board
    for brick in loose_bricks(board, tiles):
        whole, code = board.tiles_of(brick), board.type_code(brick) or 0
        chosen, parts = whole & set(tiles), _parts(whole)
        if len(parts) > 1 and (len(tiles) == 1 or chosen == whole):
            pieces = parts[1:]
        elif chosen == whole:
            pieces = [frozenset({tile}) for tile in sorted(whole)[1:]]
        else:
            pieces = [chosen]
        for piece in pieces:
            board = board.with_coded_brick(piece, code, None)
    if board is before:
        raise EditorError("there is no brick of several tiles here to split")
    return board


def _parts(tiles: frozenset[Point]) -> list[frozenset[Point]]:
    parts = []
    while tiles:
        parts.append(connected(min(tiles), tiles))
        tiles -= parts[-1]
    return parts


def carried(board: Board, tiles: Tiles, motion: Motion, floors: Tiles = ()) -> Board:
    """Move the brick parts on `tiles`, and the floor items on `floors`."""
    ids = {motion(tile): board.id_at(tile) for tile in tiles}
    codes = {motion(tile): code for tile in floors if (code := board.form_at(tile) & FLOOR_BITS)}
    _require_room(board, ids, codes, vacated=tiles)
    board = board.with_ids(dict.fromkeys(tiles, 0) | ids)
    return board.with_floors(dict.fromkeys(floors, 0) | codes)


def turned(board: Board, tiles: Tiles, motion: Motion, floors: Tiles = ()) -> Board:
    """Like `carried`, for a quarter turn, after which sliders run along the other axis."""
    swaps: dict[BrickType | None, BrickType] = {"horizontal": "vertical", "vertical": "horizontal"}
    result = carried(board, tiles, motion, floors)
    for brick in loose_bricks(board, tiles):
        if other := swaps.get(board.type_of(brick)):
            result = result.with_type_code(brick, board.code_for(other))
    return result


def quarter_turn(area: Rect, *, back: bool = False) -> Motion:
    """Clockwise, keeping the area's top left corner."""
    if back:
        return lambda tile: (area.x + tile[1] - area.y, area.y + area.right - 1 - tile[0])
    return lambda tile: (area.x + area.bottom - 1 - tile[1], area.y + tile[0] - area.x)


def reflection(area: Rect, *, vertical: bool = False) -> Motion:
    if vertical:
        return lambda tile: (tile[0], area.y + area.bottom - 1 - tile[1])
    return lambda tile: (area.x + area.right - 1 - tile[0], tile[1])


def shift(dx: int, dy: int) -> Motion:
    return lambda tile: (tile[0] + dx, tile[1] + dy)


def copied(board: Board, tiles: Tiles) -> Clip:
    taken = whole_bricks(board, tiles)
    floors = {tile: code for tile in {*tiles, *taken} if (code := board.form_at(tile) & FLOOR_BITS)}
    if not taken and not floors:
        raise EditorError("there is nothing here to copy")
    area = Rect.around([*taken, *floors])
    size = area.width, area.height
    move = shift(-area.x, -area.y)
    clip = Board.empty(max(size), codes=board.codes)._replace(types=board.types)
    clip = clip.with_ids({move(tile): board.id_at(tile) for tile in taken})
    return Clip(clip.with_floors({move(tile): code for tile, code in floors.items()}), size)


def pasted(board: Board, clip: Clip, at: Point, *, floors: bool) -> Board:
    """Bricks get fresh ids; frame and water keep theirs."""
    source, move = clip.board, shift(*at)
    bricks = {brick: list(map(move, tiles)) for brick, tiles in source.bricks().items()}
    codes = {move(tile): source.form_at(tile) & FLOOR_BITS for tile in source.area.points()}
    codes = {tile: code for tile, code in codes.items() if code and (floors or not bricks)}
    _require_room(board, {tile: id_ for id_, tiles in bricks.items() for tile in tiles}, codes, ())
    for brick, tiles in bricks.items():
        code = source.type_code(brick) or 0
        board = board.with_coded_brick(tiles, code, brick if brick in _FIXED else None)
    return board.with_floors(codes)


def replaced(board: Board, new: Board) -> Board:
    """Another board in this one's place. Its bricks take new ids, unless they are here already."""
    theirs = identity.loose_bricks(new)
    if all(id_ > board.highest_id for id_ in theirs) and new.highest_id >= board.highest_id:
        return new
    ids = identity.doubles(theirs.values(), identity.loose_bricks(board).values())
    added = [id_ for id_ in theirs if id_ not in ids]
    ids |= zip(added, free_ids(board.highest_id, ids.values()), strict=False)
    result = new._replace(types=board.types, ids=bytes(ids.get(id_, id_) for id_ in new.ids))
    for id_ in new.bricks():
        result = result.with_type_code(ids.get(id_, id_), new.type_code(id_) or 0)
    return result


def _require_room(
    board: Board, ids: Mapping[Point, int], floors: Iterable[Point], vacated: Tiles
) -> None:
    if not all(map(board.area.holds, [*ids, *floors])):
        raise EditorError("that would go over the edge of the board")
    for tile, brick in ids.items():
        there = board.id_at(tile)
        if there and tile not in vacated and not (there == brick and brick in _FIXED):
            raise EditorError(f"{board.brick_name(there)} is in the way at {tile[0]},{tile[1]}")


def resized(board: Board, side: int, offset: Point) -> tuple[Board, list[str]]:
    """A board of another side with this one at `offset`, and what that cuts off."""
    result = Board.empty(side, codes=board.codes)
    ids, forms = bytearray(result.ids), bytearray(result.forms)
    lost = []
    for tile in board.area.points():
        if result.area.holds(target := shift(*offset)(tile)):
            ids[result.offset(target)] = board.id_at(tile)
            forms[result.offset(target)] = board.form_at(tile)
        else:
            lost.append(tile)
    cut = sorted({board.id_at(tile) for tile in lost} - {0})
    result = board._replace(side=side, ids=bytes(ids), forms=bytes(forms)).reformed(cut)
    losses = []
    for brick in cut:
        name = board.brick_name(brick)
        losses.append(f"part of {name}" if brick in ids else name)
    if len(losses) > 4:
        losses[3:] = [plural(len(losses) - 3, "more brick")]
    if floors := [tile for tile in lost if board.form_at(tile) & FLOOR_BITS]:
        losses.append(plural(len(floors), "floor item"))
    return result, losses


def framed(board: Board) -> Board:
    """Frame on the outer tiles. If anything else is on them, the board grows to make room."""
    inner = Rect(1, 1, board.side - 2, board.side - 2)
    rim = [tile for tile in board.area.points() if not inner.holds(tile)]
    has_bricks = any(board.id_at(tile) not in (0, FRAME_ID) for tile in rim)
    has_floors = any(board.form_at(tile) & FLOOR_BITS for tile in rim)
    if not has_bricks and not has_floors:
        return board.with_brick(rim, "frame")
    if board.side + 2 > MAX_SIDE:
        raise EditorError(f"the outer tiles are in use, and a board can't grow past {MAX_SIDE}")
    grown, _ = resized(board, board.side + 2, (1, 1))
    return framed(grown)
