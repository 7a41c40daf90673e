"""What changed between two versions of a board, in a designer's words."""

from collections.abc import Iterator, Mapping

from tui_editor.core.base.geometry import Point, Rect, connected
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.model.board import FIXED_IDS, FLOOR_BITS, SHAPE_BITS, Board

from .alignment import align, superimposed
from .identity import Brick, Tiles, doubles, loose_bricks


def differences(old: Board, new: Board) -> list[str]:
    lines = []
    if old.title != new.title:
        lines.append(f"changed the title from '{old.title}' to '{new.title}'")
    if old.side != new.side:
        resizing = f"resized the board from {old.side}×{old.side} to {new.side}×{new.side}"
        (old, new), (before, after) = superimposed([old, new], [old.area, align(old, new).area])
        dx, dy = before.x - after.x, before.y - after.y
        if dx or dy:
            resizing += f", shifting everything by {dx},{dy}"
        lines.append(resizing)
    lines += _brick_differences(old, new)
    lines += _ground_differences(old, new)
    if old.tail != new.tail:
        lines.append("changed the bytes after the last tile")
    if not lines and old.types != new.types:
        lines.append("changed type codes that no loose brick uses")
    return lines + list(_form_differences(old, new))


def listing(board: Board) -> list[str]:
    """A board as text, a line a thing."""
    lines = [f"title '{board.title}'", f"size {board.side}×{board.side}"]
    for brick in loose_bricks(board).values():
        left, top, width, height = Rect.around(brick.tiles)
        rows = (
            "".join("#" if (x, y) in brick.tiles else "." for x in range(left, left + width))
            for y in range(top, top + height)
        )
        shape = "" if len(brick.tiles) == width * height else f" shaped {'/'.join(rows)}"
        lines.append(f"{board.brick_name(brick.id)} {where(brick.tiles)}{shape}")
    for name, tiles in sorted(_ground(board).items()):
        for y in sorted({y for _, y in tiles}):
            row = frozenset(tile for tile in tiles if tile[1] == y)
            lines += [f"{name} {where(run)}" for run in _patches(row)]
    return lines


def where(tiles: Tiles) -> str:
    """`at 3,4`, `at 3,4 (2×2)`, `at 3,4 (5 tiles)`."""
    x, y, width, height = Rect.around(tiles)
    size = f"{width}×{height}" if len(tiles) == width * height else plural(len(tiles), "tile")
    return f"at {x},{y} ({size})" if len(tiles) > 1 else f"at {x},{y}"


def floor_name(board: Board, tile: Point) -> str:
    return board.floor_at(tile) or f"floor code {board.form_at(tile) & FLOOR_BITS}"


def type_name(board: Board, brick: Brick) -> str:
    return board.type_of(brick.id) or f"unknown type {brick.code or 0}"


def tile_edit(old: Brick, new: Brick, subject: str) -> str:
    """How a brick came to cover other tiles."""
    if old.shape == new.shape:
        return "moved {} from {},{} to {},{}".format(subject, *old.corner, *new.corner)
    changes = (("gained", new.tiles - old.tiles), ("lost", old.tiles - new.tiles))
    told = (f"{verb} tiles {where(tiles)}" for verb, tiles in changes if tiles)
    return f"reshaped {subject}: {', '.join(told)}"


def _likely_pairs(old: Mapping[int, Brick], new: Mapping[int, Brick]) -> dict[Brick, Brick]:
    """What each brick became, as a reader would take it. A merge asks for more proof."""
    ids = {
        id_: id_
        for id_ in old.keys() & new.keys()
        if old[id_].tiles & new[id_].tiles or old[id_].shape == new[id_].shape
    }
    gone = [brick for brick in old.values() if brick.id not in ids]
    added = [brick for brick in new.values() if brick.id not in ids]
    return {old[was]: new[now] for was, now in (ids | doubles(gone, added)).items()}


def _brick_differences(old: Board, new: Board) -> Iterator[str]:
    before, after = loose_bricks(old), loose_bricks(new)
    pairs = _likely_pairs(before, after)
    for brick in before.values():
        name, now = old.brick_name(brick.id), pairs.get(brick)
        if now is None:
            yield f"removed {name} {where(brick.tiles)}"
            continue
        if now.tiles != brick.tiles:
            yield tile_edit(brick, now, name)
        if (now.code or 0) != (brick.code or 0):
            yield f"changed {name} {where(now.tiles)} to {type_name(new, now)}"
        if now.id != brick.id:
            yield f"renumbered {name} {where(now.tiles)} to {now.id}"
    for brick in sorted(set(after.values()) - set(pairs.values()), key=lambda brick: brick.id):
        yield f"added {new.brick_name(brick.id)} {where(brick.tiles)}"


def _ground(board: Board) -> dict[str, Tiles]:
    """The tiles of the frame, of water and of each floor."""
    floors: dict[str, list[Point]] = {}
    for tile in board.area.points():
        if board.form_at(tile) & FLOOR_BITS:
            floors.setdefault(floor_name(board, tile), []).append(tile)
    fixed: dict[str, Tiles] = {name: board.tiles_of(id_) for name, id_ in FIXED_IDS.items()}
    return fixed | {name: frozenset(tiles) for name, tiles in floors.items()}


def _ground_differences(old: Board, new: Board) -> Iterator[str]:
    before, after = _ground(old), _ground(new)
    for name in before | after:
        was, now = before.get(name, frozenset()), after.get(name, frozenset())
        if was and now and was != now and name not in FIXED_IDS:
            start, end = Brick(0, None, was), Brick(0, None, now)
            if start.shape == end.shape:
                yield tile_edit(start, end, f"the {name}")
                continue
        yield from (f"removed {name} {where(patch)}" for patch in _patches(was - now))
        yield from (f"added {name} {where(patch)}" for patch in _patches(now - was))


def _form_differences(old: Board, new: Board) -> Iterator[str]:
    """Form bits that changed with no change of shape to explain it."""
    before, after = old.bricks(), new.bricks()
    odd = frozenset(
        tile
        for tile in old.area.points()
        if (old.form_at(tile) ^ new.form_at(tile)) & SHAPE_BITS
        and before.get(old.id_at(tile)) == after.get(new.id_at(tile))
    )
    return (f"changed the form bits {where(patch)}" for patch in _patches(odd))


def _patches(tiles: Tiles) -> Iterator[Tiles]:
    """The connected parts, in reading order."""
    left = set(tiles)
    for tile in sorted(tiles, key=lambda tile: tile[::-1]):
        if tile in left:
            patch = connected(tile, left)
            left -= patch
            yield patch
