"""Diffing and merging boards."""

from pathlib import Path
from random import Random

import pytest

from tui_editor.core import edit, load_board
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.bricks.changes.diff import differences
from tui_editor.core.bricks.changes.edits import resized
from tui_editor.core.bricks.changes.merge.board import merge_board
from tui_editor.core.bricks.formats.board_file import decode_board, encode_board
from tui_editor.core.bricks.model.board import FLOOR_CODES, Board
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.storage.draft import Draft

FLOORS = {"t": "target", "g": "gate", "x": "trap"}


def board(picture, master="", title="Test"):
    """Rows are words. A digit is a brick's id, so 1 is the frame; a letter is a floor."""
    rows = picture.split()
    made = Board.empty(len(rows[0]), title)
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    for digit in sorted(set(filter(str.isdigit, picture))):
        code = made.code_for("master" if digit in master else "plain")
        made = made.with_coded_brick([at for at in marks if marks[at] == digit], code, int(digit))
    return made.with_floors({at: FLOOR_CODES[FLOORS[m]] for at, m in marks.items() if m in FLOORS})


def merge(base, ours, theirs, take=()):
    sides = (board(side) if isinstance(side, str) else side for side in (base, ours, theirs))
    data, conflicts = merge_board(*(side and encode_board(side) for side in sides), take)
    merged = decode_board(data)
    assert merged == merged.reformed(merged.bricks())
    return merged, conflicts


def content(made):
    """All that matters of a board: everything but the ids."""
    bricks = sorted((made.type_of(id_), sorted(at)) for id_, at in made.bricks().items())
    return made.side, bricks, [made.floor_at(tile) for tile in made.area.points()]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (board("22.3 ...t"), []),
        (board(".223 ...t"), ["moved plain brick 2 from 0,0 to 1,0"]),
        (board("22.3 55.t"), ["added plain brick 5 at 0,1 (2×1)"]),
        (board("22.. ...t"), ["removed plain brick 3 at 3,0"]),
        (board("22.3 2..t"), ["reshaped plain brick 2: gained tiles at 0,1"]),
        (board("22.5 ...t"), ["renumbered plain brick 3 at 3,0 to 5"]),
        (board("22.3 ...t", master="3"), ["changed plain brick 3 at 3,0 to master"]),
        (board("22.3 t..."), ["moved the target from 3,1 to 0,1"]),
        (
            board("22.3 11.g"),
            ["added frame at 0,1 (2×1)", "removed target at 3,1", "added gate at 3,1"],
        ),
        (board("22.3. ...t."), ["resized the board from 4×4 to 5×5"]),
        (
            board("..... .22.3 ....t"),
            ["resized the board from 4×4 to 5×5, shifting everything by 1,1"],
        ),
        (board("22.3 ...t", title="New"), ["changed the title from 'Test' to 'New'"]),
        (
            board("22.. 33.t"),
            ["removed plain brick 3 at 3,0", "added plain brick 3 at 0,1 (2×1)"],
        ),
    ],
)
def test_each_edit_is_told_as_that_edit(new, expected):
    assert differences(board("22.3 ...t"), new) == expected


def test_every_changed_byte_is_a_difference():
    old = board("22.3 4.1t 5...")._replace(tail=b"x")
    data = encode_board(old)
    for at in range(len(data)):
        for bit in (1, 2, 16, 64):
            try:
                new = decode_board(data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :])
            except FormatError:
                continue
            assert differences(old, new), (at, bit)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("2...", "233.", "2..3", "2556"),  # one id, taken twice
        ("2...", "23..", "2.3.", "256."),  # even by neighbours
        ("2...", "233.", "255.", "233."),  # the same addition
        ("2.3.", ".23.", "2..3", ".2.3"),
        ("2...", "2.t.", "2..1", "2.t1"),
        ("2.t", "2.t. ...5", ".2t", ".2t. ...5"),
        ("2.3.", "..3.", "...3", "...3"),  # both removed 2
        ("2.. .t.", "11111 12..1 1.t.1 1...1 11111", "2.3 .t.", "11111 12.31 1.t.1 1...1 11111"),
        (".... .2.. ..t.", ".... .2.3 ..t.", "2.. .t.", "2.3 .t."),  # cut at the top and the left
        ("2... t...", "32.. t...", "2..1 t...", "32.1 t..."),  # its double is where 2 was
    ],
)
def test_clean_merges(base, ours, theirs, expected):
    merged, conflicts = merge(base, ours, theirs)
    assert (merged.ids, content(merged), conflicts) == (
        board(expected).ids,
        content(board(expected)),
        (),
    )


def test_a_move_and_a_change_of_type_both_arrive():
    merged, conflicts = merge("2..3", ".2.3", board("2..3", master="2"))
    assert (merged, conflicts) == (board(".2.3", master="2"), ())


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "place"),
    [
        ("2...", ".2..", "..2.", "plain brick 2 at 0,0"),
        ("2...", "....", "..2.", "plain brick 2 at 0,0"),
        ("....", "22..", ".22.", "the tile at 1,0"),
        ("....", ".1..", ".22.", "the tile at 1,0"),
        ("2..3 t...", ".2.3 t...", "23.5 t...", "the tile at 1,0"),  # their 5 needs 3 to have moved
        ("....", ".t..", ".g..", "the floor at 1,0"),
        ("t...", "t..", "t..2", "the board's size"),
        ("t...", "t..", "t....", "the board's size"),
        (".22. t...", "222. t...", ".222 t...", "plain brick 2 at 1,0 (2×1)"),
        (None, "2..3", "2.3.", "the whole layout"),  # two boards with one name
    ],
)
def test_either_side_can_win_a_conflict_whole(base, ours, theirs, place):
    merged, (conflict,) = merge(base, ours, theirs)
    assert (content(merged), conflict.place) == (content(board(ours)), place)
    assert content(merge(base, ours, theirs, {0})[0]) == content(board(theirs))


def after(start, *lines):
    workspace = new_workspace()
    tab = workspace.show(
        workspace.new_tab(Draft.of(workspace.kinds.format("board"), Path(), start, {}))
    )
    for line in lines:
        workspace.execute(line)
    return tab.draft.document


ROOM = board("2.... ..3.. ....5 ..... .t...", master="2")
LONE = board("..... .2... ..... ..... .....", master="2")
ON_3, HOLE = "cursor 2 1", "cursor 2 1; paint hole"
DOUBTFUL = {
    "a like brick elsewhere": (ROOM, f"{ON_3}; delete; cursor 3 3; paint", f"{ON_3}; retype magic"),
    "moved and retyped": (ROOM, f"{ON_3}; move down; retype magic", f"{ON_3}; delete"),
    "cut and pasted": (ROOM, f"{ON_3}; cut; paste 3 3", f"{ON_3}; delete"),
    "joined": (ROOM, "select 0 0 3 2; join", f"{ON_3}; delete"),
    "made water": (ROOM, f"{ON_3}; retype water", f"{ON_3}; delete"),
    "a target moved": (ROOM, "select 1 4 2 1; mirror --floors", "cursor 1 4; delete"),
    "mirrored": (ROOM, "mirror --board", HOLE),
    "rotated, and a slider": (ROOM, "rotate --board", f"{ON_3}; retype horizontal"),
    "all shifted": (ROOM, "select-all; move down", HOLE),
    "a lone brick mirrored": (LONE, "mirror --board", HOLE),
    "a lone brick, resized twice": (LONE, "resize 6 left; resize 7 right", HOLE),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_doubt_is_a_conflict_that_either_side_can_win(name):
    base, *edits = DOUBTFUL[name]
    ours, theirs = (after(base, *lines.split("; ")) for lines in edits)
    merged, (conflict,) = merge(base, ours, theirs)
    assert conflict.ours
    assert conflict.theirs
    assert content(merged) == content(ours)
    _, bricks, floors = content(merge(base, ours, theirs, {0})[0])
    added = [("plain", [(3, 3)])] if name == "a like brick elsewhere" else []
    assert (bricks, floors) == (sorted(content(theirs)[1] + added), content(theirs)[2])


def test_the_newest_id_proves_nothing_since_undo_hands_it_out_again():
    base, ours = (after(ROOM, f"cursor {x} 3", "paint") for x in (1, 3))
    assert merge(base, ours, after(base, "cursor 1 3", "retype magic"))[1]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("resize 6 left; resize 8 top-right", HOLE),
        ("resize 7 all; frame", f"{ON_3}; move down"),
        ("mirror --board", f"{ON_3}; retype magic; title New"),
    ],
)
def test_edits_follow_the_board(ours, theirs):
    ours, theirs = ours.split("; "), theirs.split("; ")
    merged, conflicts = merge(ROOM, after(ROOM, *ours), after(ROOM, *theirs))
    assert (content(merged), conflicts) == (content(after(ROOM, *theirs, *ours)), ())


def test_both_additions_can_be_kept_where_both_removed_a_brick():
    ours, theirs = (after(ROOM, ON_3, "delete", f"cursor {x} 3", "paint") for x in (1, 3))
    _, conflicts = merge(ROOM, ours, theirs)
    taken = [at for at, conflict in enumerate(conflicts) if "added" in conflict.theirs]
    both = after(ours, "cursor 3 3", "paint")
    assert content(merge(ROOM, ours, theirs, taken)[0]) == content(both)


def test_a_renumbered_brick_is_followed_through_a_rebase():
    upstream = after(ROOM, "cursor 4 4", "paint")
    steps = [["cursor 3 3", "paint"], ["cursor 3 3", "move left"], ["cursor 2 3", "retype magic"]]
    rebased, parent = upstream, ROOM
    for lines in steps:
        rebased, conflicts = merge(parent, rebased, parent := after(parent, *lines))
        assert conflicts == ()
    assert content(rebased) == content(after(upstream, "cursor 2 3", "paint magic"))


def test_a_choice_keeps_the_edits_made_before_it(cli, tmp_path):
    versions = (LONE, *(after(LONE, "cursor 1 1", f"move {way}") for way in ("left", "right")))
    paths = [tmp_path / f"{name}.bricks" for name in "bot"]
    for path, version in zip(paths, versions, strict=True):
        path.write_bytes(encode_board(version))
    assert cli("merge", *paths).exit_code == 1
    edit(paths[1], "cursor 4 4", "paint target", "resolve theirs")
    assert content(load_board(paths[1])) == content(
        after(versions[2], "cursor 4 4", "paint target")
    )


def test_a_choice_finds_the_bricks_that_release_0_1_numbered_otherwise():
    sides = board("2... ..35"), board(".2.. 6.35"), board("6... ..35", master="6")
    its_result = board("72.. 6.35", master="7")
    conflicted = ConflictedFile("", *map(encode_board, sides))
    chosen = conflicted.with_theirs({0}, encode_board(its_result), merge_board)
    assert content(decode_board(chosen)) == content(board("7... 6.35", master="7"))


def test_what_we_do_not_understand_survives():
    base = board("22.. ....").with_type_code(9, 77)._replace(tail=b"end")
    base = base._replace(forms=b"\x1f" + base.forms[1:])
    sides = base.with_brick([(0, 3)], "plain"), base.with_brick([(3, 3)], "magic")
    merged = decode_board(merge_board(*map(encode_board, (base, *sides)), ()).data)
    assert (merged.tail, merged.type_code(9), merged.forms[0]) == (b"end", 77, 0x1F)


def test_running_out_of_ids_is_refused():
    sides = [Board.empty(25)] * 2
    for tile in Rect(0, 0, 10, 13).points():
        sides = [
            side.with_brick([(tile[0] + 12 * n, tile[1])], "plain") for n, side in enumerate(sides)
        ]
    with pytest.raises(FormatError, match="255"):
        merge(Board.empty(25), *sides)


def edited(chance, made, area, edits):
    """Random edits, all inside an area."""
    tiles = set(area.points())
    for _ in range(edits):
        x, y = chance.choice(sorted(tiles))
        patch = tiles & set(Rect(x, y, chance.randint(1, 2), chance.randint(1, 2)).points())
        brick, action = made.id_at((x, y)), chance.randrange(6)
        if action < 2:
            made = made.with_brick(patch, chance.choice(["plain", "master", "frame", "water"]))
        elif action == 2:
            made = made.with_floors(dict.fromkeys(patch, chance.choice([0, 64, 128])))
        elif action == 3:
            made = made.with_ids(dict.fromkeys(patch, chance.choice([0, brick])))
        elif brick not in (0, 1, 4):
            old = made.tiles_of(brick)
            new = {(a, b + 1) for a, b in old}
            if action == 4:
                made = made.with_type_code(brick, 5)
            elif new <= tiles:
                made = made.with_ids(dict.fromkeys(old, 0) | dict.fromkeys(new, brick))
    return made


def test_edits_to_different_halves_all_arrive():
    left, right = Rect(0, 0, 3, 6), Rect(3, 0, 3, 6)
    landmarks = (
        Board.empty(7).with_brick([(0, 6), (1, 6), (6, 6)], "water").with_brick([(6, 1)], "plain")
    )
    for seed in range(100):
        chance = Random(seed)
        base = edited(chance, edited(chance, landmarks, left, 8), right, 8)
        ours = edited(Random(seed), base, left, 5)
        theirs, both = (edited(Random(-seed), start, right, 5) for start in (base, ours))
        merged, conflicts = merge(base, ours, theirs)
        assert (content(merged), conflicts) == (content(both), ()), seed


def test_any_edits_merge_soundly():
    for seed in range(150):
        chance = Random(seed)
        base = edited(chance, Board.empty(4), Rect(0, 0, 4, 4), 8)
        starts = [
            resized(base, 4 + by, (by * (seed % 2),) * 2)[0]
            for by in chance.choices([0, 0, 0, 1, -1], k=2)
        ]
        ours, theirs = (edited(chance, start, start.area, 3) for start in starts)
        assert merge(base, ours, base) == merge(base, base, ours) == (ours, ()), seed
        _, conflicts = merge(base, ours, theirs)
        taken = {at for at in range(len(conflicts)) if chance.random() < 0.5}
        merged, same_conflicts = merge(base, ours, theirs, taken)
        assert same_conflicts == conflicts
        # A brick has a shape that one side gave it, unless both painted on it.
        shapes = [set(side.bricks().values()) for side in (base, ours, theirs)]
        for id_, tiles in merged.bricks().items():
            if (
                ours.side == theirs.side == 4
                and id_ not in (1, 4)
                and tiles not in shapes[1] | shapes[2]
            ):
                assert all(any(tiles & brick for brick in side) for side in shapes), seed
        swapped, _ = merge(base, theirs, ours)
        assert content(swapped) == content(merge(base, ours, theirs, range(len(conflicts)))[0]), (
            seed
        )
