"""The three-way merge of a board, by brick and by tile. It may be cautious, and is never wrong."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes.alignment import align, superimposed, window
from tui_editor.core.bricks.changes.identity import RENUMBERED, Brick, later_ids, likely_ids
from tui_editor.core.bricks.formats.board_file import FILE_LIMIT, decode_board, encode_board
from tui_editor.core.bricks.model.board import (
    DEFAULT_CODES,
    FIXED_IDS,
    MAX_ID,
    SHAPE_BITS,
    Board,
    free_ids,
)
from tui_editor.core.documents.merge.three_way import (
    Conflict,
    Merged,
    Referee,
    both_changed,
    three_way,
)

from .conflict_words import place_conflict, type_conflict
from .groups import conflict_groups, misplacements, survivals
from .units import BASE, OURS, SIDES, THEIRS, Unit, taken_apart


def merge_board(
    base: bytes | None,
    ours: bytes,
    theirs: bytes,
    take_theirs: Collection[int],
    codes: bytes = DEFAULT_CODES,
) -> Merged:
    mine, other = decode_board(ours, codes), decode_board(theirs, codes)
    old = Board("", b"", 0, b"", b"", b"", codes) if base is None else decode_board(base, codes)
    referee = Referee(take_theirs)
    title = three_way(old.title, mine.title, other.title)
    if both_changed(old.title, mine.title, other.title):
        conflict = Conflict("the title", f"made it '{mine.title}'", f"made it '{other.title}'")
        title = referee.pick(conflict, mine.title, other.title)
    tail = three_way(old.tail, mine.tail, other.tail)
    if both_changed(old.tail, mine.tail, other.tail):
        here, there = (f"made them {plural(len(board.tail), 'byte')}" for board in (mine, other))
        conflict = Conflict("the bytes after the tiles", here, there)
        tail = referee.pick(conflict, mine.tail, other.tail)
    data = encode_board(_layout([old, mine, other], referee)._replace(title=title, tail=tail))
    if len(data) > FILE_LIMIT:
        raise FormatError("together the sides are over the limit for a board's file")
    return referee.merged(data)


def _layout(versions: Sequence[Board], referee: Referee) -> Board:
    old = versions[BASE]
    alignments = {side: align(old, versions[side]) for side in SIDES}
    side_areas = [alignments[side].area for side in SIDES]
    boards, areas = superimposed(versions, [old.area, *side_areas])
    # The file that is being settled may be 0.1's result, which gave the bricks other ids.
    follow = likely_ids if referee.is_settling else later_ids
    units = taken_apart(boards, areas, [follow(old, versions[side]) for side in SIDES])
    unsure = [side for side in SIDES if not alignments[side].is_sure]
    survivors = [survival for side in SIDES for survival in survivals(units, side)]
    if referee.is_settling:  # both sides are this document, and caution would only drop its edits
        units = [unit._replace(is_proven=True) for unit in units]
        unsure, survivors = [], []
    misplaced = list(misplacements(units, boards, unsure))

    winners: dict[int, int] = {}
    for group in conflict_groups(units, misplaced or [heirs for _, heirs in survivors]):
        causes = [unit for unit, heirs in survivors if heirs[0] in group]
        members = list(dict.fromkeys([*causes, *(units[at] for at in group)]))
        is_whole_layout = bool(misplaced) and len(group) > 1
        conflict = place_conflict(members, boards, unsure if is_whole_layout else ())
        winners |= dict.fromkeys(group, referee.pick(conflict, OURS, THEIRS))

    living = {
        at: unit
        for at, unit in enumerate(units)
        if unit.nature == "brick" and (at in winners or unit.tiles)
    }
    ids, retired = _numbered(living, max(board.highest_id for board in boards))
    settled = []
    for at, unit in enumerate(units):
        if at in winners and (misplaced or not unit.merges_in_parts):
            state = unit.states[winners[at]]
        else:
            state = _in_parts(unit, winners.get(at), boards, referee)
        settled.append((unit, state._replace(id=ids.get(at, state.code or 0))))
    return _assembled(boards, settled, retired)


def _in_parts(unit: Unit, winner: int | None, boards: Sequence[Board], referee: Referee) -> Brick:
    """Its place, and its type, each from the side that changed it."""
    base, ours, theirs = unit.states
    tiles = unit.tiles if winner is None else unit.states[winner].tiles
    code = three_way(base.code, ours.code, theirs.code)
    if both_changed(base.code, ours.code, theirs.code):
        code = referee.pick(type_conflict(unit, boards), ours.code, theirs.code)
    return Brick(0, code, tiles or frozenset())


def _numbered(bricks: dict[int, Unit], highest: int) -> tuple[dict[int, int], set[int]]:
    """Each brick's id, whichever sides win, and the ids that a side had and that none now has.

    Where the sides gave one id to two bricks, neither keeps it. In a later merge with either
    branch, as in each further step of a rebase, it would stand for the wrong one.
    """
    held = {at: {unit.states[side].id for side in SIDES} - {0} for at, unit in bricks.items()}
    holders = Counter(id_ for ids in held.values() for id_ in ids)
    ids = {}
    for at, unit in bricks.items():
        base, ours, theirs = (state.id for state in unit.states)
        wanted = three_way(base, ours or base, theirs or base)
        if holders[wanted] == 1 and wanted in held[at]:
            ids[at] = wanted
    free, waiting = free_ids(highest, ids.values()), [at for at in bricks if at not in ids]
    if len(waiting) > len(free):
        raise FormatError(f"together the sides have over the limit of {MAX_ID} brick ids")
    ids |= zip(waiting, free, strict=False)
    return ids, holders.keys() - ids.values()


def _assembled(
    boards: Sequence[Board], settled: Sequence[tuple[Unit, Brick]], retired: Collection[int]
) -> Board:
    (_, edge), *parts = settled
    side = boards[OURS].side
    ids, forms = bytearray(side * side), bytearray(side * side)
    columns = zip_longest(*(board.types for board in boards))
    types = bytes(three_way(*codes) or 0 for codes in columns)
    old, *lengths = (len(board.types) for board in boards)
    length = max(lengths) if both_changed(old, *lengths) else three_way(old, *lengths)
    board = boards[OURS]._replace(types=types[:length])
    for id_ in retired:
        board = board.with_type_code(id_, RENUMBERED)
    for unit, state in parts:
        for tile in state.tiles:
            layer = forms if unit.nature == "floor" else ids
            layer[board.offset(tile)] = state.id
        is_typed = unit.nature == "brick" and state.tiles and state.code is not None
        if is_typed and state.code != board.type_code(state.id):
            board = board.with_type_code(state.id, state.code or 0)
    for name, id_ in FIXED_IDS.items():
        if id_ in ids and len(board.types) < id_ <= len(types):
            board = board.with_type_code(id_, board.code_for(name))
    board = _with_forms(board._replace(ids=bytes(ids), forms=bytes(forms)), boards)
    corner = min(set(board.area.points()) - edge.tiles, default=(0, 0))
    return window(board, Rect(*corner, edge.code or 0, edge.code or 0))


def _with_forms(board: Board, versions: Sequence[Board]) -> Board:
    """Derive the form bits, except where nobody changed the tiles: odd bits survive there."""
    bricks, forms = board.bricks(), bytearray(board.forms)
    earlier = [version.bricks() for version in versions]
    touched = {id_ for id_ in bricks if any(each.get(id_) != bricks[id_] for each in earlier)}
    for tile in board.area.points():
        if all(version.id_at(tile) == board.id_at(tile) for version in versions):
            bits = (version.form_at(tile) & SHAPE_BITS for version in versions)
            forms[board.offset(tile)] |= three_way(*bits)
    return board._replace(forms=bytes(forms)).reformed(touched)
