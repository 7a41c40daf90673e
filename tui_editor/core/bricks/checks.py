"""What `check` finds in a board."""

from collections.abc import Iterator

from tui_editor.core.base.errors import Problem
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural

from .model.board import FIXED_IDS, FLOOR_BITS, SHAPE_BITS, Board, shape_bits


def problems(board: Board) -> Iterator[Problem]:
    bricks = board.bricks()
    for brick, tiles in bricks.items():
        yield from _brick_problems(board, brick, tiles)
    yield from _goal_problems(board, bricks)
    for tile in board.area.points():
        if board.floor_at(tile) is None:
            message = f"unknown floor code {board.form_at(tile) & FLOOR_BITS}"
            yield _at(tile, Problem("note", "", message, "it is kept; 'paint no-floor' clears it"))
        if not board.id_at(tile) and board.form_at(tile) & SHAPE_BITS:
            yield _at(tile, Problem("error", "", "an empty tile has form bits", "run 'reform'"))
    if board.tail:
        message = f"{plural(len(board.tail), 'byte')} after the last tile"
        yield Problem("note", "end of file", message, "they are kept")


def _brick_problems(board: Board, brick: int, tiles: frozenset[Point]) -> Iterator[Problem]:
    name, code = board.brick_name(brick), board.type_code(brick)
    if code is None:
        message = f"id {brick} is above the stated maximum, {len(board.types)}"
        mend = "run 'reform'" if board.type_of(brick) else "give it a type with 'retype'"
        yield _at(min(tiles), Problem("error", "", message, mend))
    elif board.type_of(brick) is None:
        mend = "it is kept; use 'retype', or name the code under [brick_types] in the settings"
        yield _at(min(tiles), Problem("note", "", f"brick {brick} has unknown type {code}", mend))
    wrong = {
        tile: bits
        for tile, bits in shape_bits(tiles).items()
        if board.form_at(tile) & SHAPE_BITS != bits
    }
    if wrong:
        tile = min(wrong)
        found = board.form_at(tile) & SHAPE_BITS
        message = f"{name} has form bits {found}, but its tiles give {wrong[tile]}"
        yield _at(tile, Problem("error", "", message, "run 'reform'"))


def _goal_problems(board: Board, bricks: dict[int, frozenset[Point]]) -> Iterator[Problem]:
    masters = {brick: tiles for brick, tiles in bricks.items() if board.type_of(brick) == "master"}
    targets = board.floor_tiles("target")
    if not masters:
        yield Problem("warning", "board", "there is no master brick", "add one with 'paint master'")
    if not targets:
        yield Problem("warning", "board", "there is no target", "add one with 'paint target'")
        return
    open_targets = {tile for tile in targets if board.type_of(board.id_at(tile)) not in FIXED_IDS}
    misfits = [brick for brick, tiles in masters.items() if not _fits(tiles, open_targets)]
    mend = "paint a target of its shape"
    for brick in misfits:
        message = f"{board.brick_name(brick)} can't fit on the targets"
        yield _at(min(targets), Problem("error", "", message, mend))
    if not misfits and sum(map(len, masters.values())) > len(open_targets):
        message = "the masters can't all fit on the targets at once"
        yield _at(min(targets), Problem("error", "", message, "paint more targets"))


def _fits(tiles: frozenset[Point], targets: set[Point]) -> bool:
    first_x, first_y = min(tiles)
    for target_x, target_y in targets:
        dx, dy = target_x - first_x, target_y - first_y
        if all((x + dx, y + dy) in targets for x, y in tiles):
            return True
    return False


def _at(tile: Point, problem: Problem) -> Problem:
    return problem._replace(place="tile {},{}".format(*tile), goto="cursor {} {}".format(*tile))
