"""Diffing and merging level files."""

from collections import Counter
from itertools import combinations, product
from random import Random

import msgpack
import pytest

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.merge.three_way import JUST_CHOSEN
from tui_editor.core.stage.changes.level_diff import level_changes
from tui_editor.core.stage.changes.merge.stage import merger
from tui_editor.core.stage.formats.level_file import Level, decode_for_engine, encode_level
from tui_editor.core.stage.model.screen import MAX_ROWS, Box, Placed, Screen

NAMES = {1: "candle", 2: "rat", 3: "torch"}
CANDLE, RAT, TORCH, CANDLE_2 = Placed(1, 4, 4), Placed(2, 9, 9), Placed(3, 20, 5), Placed(1, 50, 4)
FLOOR = Box(0, 60, 96, 4)


def screen(rows):
    boxes = tuple(row for row in rows if isinstance(row, Box))
    return Screen(boxes, tuple(row for row in rows if isinstance(row, Placed)))


def level_differences(*arguments):
    return [change.words for change in level_changes(*arguments)]


def diff(old, new):
    levels = (Level(screen(rows), screen(rows).key) for rows in (old, new))
    return level_differences(*levels, lambda number: NAMES.get(number, str(number)))


def merge(base, ours, theirs, take=()):
    versions = (
        None if rows is None else encode_level(screen(rows)) for rows in (base, ours, theirs)
    )
    data, conflicts = merger("levels/037.lvl")(*versions, take)
    merged = decode_for_engine(data)
    return [*merged.boxes, *merged.objects], conflicts


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ([FLOOR, CANDLE, RAT, CANDLE_2], []),
        ([FLOOR, CANDLE, RAT, CANDLE_2, Placed(1, 40, 12)], ["added candle at 40,12"]),
        ([FLOOR, RAT, CANDLE_2], ["removed candle at 4,4"]),
        ([FLOOR, Placed(1, 7, 8), RAT, CANDLE_2], ["moved candle from 4,4 to 7,8"]),
        ([FLOOR, RAT, CANDLE_2, Placed(1, 7, 8)], ["removed candle at 4,4", "added candle at 7,8"]),
        ([FLOOR, RAT, CANDLE_2, CANDLE], ["brought candle at 4,4 to the front"]),
        ([FLOOR, CANDLE_2, CANDLE, RAT], ["sent candle at 50,4 to the back"]),
        ([FLOOR, CANDLE, Placed(3, 9, 9), CANDLE_2], ["replaced rat at 9,9 with torch"]),
        (
            [FLOOR, CANDLE, Placed(2, 9, 9, 5), CANDLE_2],
            ["changed the start phase of rat at 9,9 from 0 to 5"],
        ),
        ([Box(0, 50, 96, 4), CANDLE, RAT, CANDLE_2], ["moved box 96×4 from 0,60 to 0,50"]),
        ([Box(0, 60, 48, 4), CANDLE, RAT, CANDLE_2], ["resized box 96×4 at 0,60 to 48×4"]),
        ([CANDLE, RAT, CANDLE_2], ["removed box 96×4 at 0,60"]),
    ],
)
def test_each_edit_is_told_as_that_edit(new, expected):
    assert diff([FLOOR, CANDLE, RAT, CANDLE_2], new) == expected


def test_of_two_alike_the_nearer_one_moved():
    assert diff([CANDLE, CANDLE_2], [Placed(1, 52, 4)]) == [
        "removed candle at 4,4",
        "moved candle from 50,4 to 52,4",
    ]


def test_repeated_rows_do_not_look_restacked():
    old = [TORCH, CANDLE, RAT, CANDLE, CANDLE_2, TORCH]
    assert all(line.startswith("removed") for line in diff(old, [RAT, CANDLE, CANDLE_2]))


def test_a_crowd_that_moved_together_is_all_moves():
    chance = Random(1)
    old = [
        Placed(chance.randint(1, 3), chance.randrange(20), chance.randrange(20)) for _ in range(900)
    ]
    new = [row._replace(x=row.x + 1) for row in old]
    del new[400]
    assert Counter(line.split()[0] for line in diff(old, new)) == {"moved": 899, "removed": 1}


def test_keys_are_reported():
    rows = screen([FLOOR])
    assert level_differences(Level(rows, None), Level(rows, 0)) == ["gained its Key (0)"]
    assert level_differences(Level(rows, 0), Level(rows, 9)) == ["has a wrong Key (9)"]
    assert level_differences(Level(rows, 9), Level(rows, 0)) == ["mended its Key (0)"]


def test_both_sides_additions_are_kept_in_order():
    ours, theirs = [Placed(3, x, 0) for x in (9, 1)], [Placed(3, x, 1) for x in (8, 2)]
    assert merge([CANDLE, RAT], [CANDLE, *ours], [CANDLE, RAT, *theirs]) == (
        [CANDLE, *ours, *theirs],
        (),
    )


def test_the_same_addition_is_not_doubled():
    assert merge([FLOOR], [FLOOR, CANDLE, RAT], [FLOOR, TORCH, CANDLE]) == (
        [FLOOR, TORCH, CANDLE, RAT],
        (),
    )
    assert merge([FLOOR], [FLOOR, RAT, RAT], [FLOOR, RAT, TORCH]) == ([FLOOR, RAT, RAT, TORCH], ())


def settled_each_way(*sides):
    """The conflicts' words, the result with ours in all of them, and that with theirs."""
    ours, conflicts = merge(*sides)
    return [conflict[1:3] for conflict in conflicts], ours, merge(*sides, range(len(conflicts)))[0]


LEDGE, WALL, FAR_CANDLE = Box(8, 30, 16, 4), Box(0, 0, 2, 60), Placed(1, 80, 40)
ROOM = [FLOOR, WALL, LEDGE, RAT, TORCH]
LINE = [Placed(1, x, 20) for x in (0, 8, 16, 24, 32)]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "words"),
    [
        pytest.param(
            [*ROOM, CANDLE],
            [*ROOM, FAR_CANDLE],
            [*ROOM, CANDLE._replace(start=3)],
            "moved it to 80,40",
            id="an object deleted, and its like added",
        ),
        pytest.param(
            [FLOOR, WALL, LEDGE],
            [FLOOR, WALL, LEDGE.moved(50, 0)],
            [FLOOR, WALL, LEDGE._replace(width=4)],
            "moved it to 58,30",
            id="a box deleted, and its like added",
        ),
        pytest.param(
            [*ROOM, CANDLE],
            [*ROOM, CANDLE._replace(type=3)],
            [*ROOM, FAR_CANDLE],
            "replaced it with object 3",
            id="deleted, and another type put in its place",
        ),
        pytest.param(
            [*ROOM, CANDLE],
            [*ROOM, Placed(4, 70, 7)],
            ROOM,
            "removed it, or made it object 4 at 70,7",
            id="moved and retyped, against deleted",
        ),
        pytest.param(
            [*ROOM, CANDLE],
            [*ROOM, FAR_CANDLE, CANDLE],
            ROOM,
            "may have moved it, and added its like here",
            id="duplicated, and the original moved",
        ),
        pytest.param(
            [*ROOM, *LINE[:4]],
            [*ROOM, *LINE[1:]],
            [*ROOM, *LINE[:2], LINE[3]],
            "may have moved it along its line",
            id="a line moved by its spacing",
        ),
        pytest.param(
            [*ROOM, CANDLE, CANDLE],
            [*ROOM, CANDLE, FAR_CANDLE],
            [*ROOM, CANDLE._replace(start=3), CANDLE],
            "copied or changed it, or another just like it",
            id="one of two equal objects",
        ),
    ],
)
def test_a_row_in_doubt_that_the_other_side_touched_is_a_conflict(base, ours, theirs, words):
    said, our_way, their_way = settled_each_way(base, ours, theirs)
    assert said[0][0] == words
    assert our_way == ours
    assert set(theirs) - set(base) <= set(their_way)
    assert (set(base) - set(theirs)).isdisjoint(their_way)
    assert settled_each_way(base, theirs, ours)[2] == ours


def test_an_edit_of_a_restacked_object_is_a_conflict_that_can_keep_both():
    moved = RAT._replace(x=1)
    sides = [RAT, TORCH, CANDLE], [TORCH, CANDLE, RAT], [moved, TORCH, CANDLE]
    assert settled_each_way(*sides)[1:] == (sides[1], [TORCH, CANDLE, moved])


def test_moving_a_thing_onto_their_new_one_asks_whether_there_are_two():
    sides = [*ROOM, CANDLE], [*ROOM, FAR_CANDLE], [*ROOM, CANDLE, FAR_CANDLE]
    assert settled_each_way(*sides)[1:] == (sides[1], [*ROOM, FAR_CANDLE, FAR_CANDLE])


def test_removing_one_thing_on_both_sides_is_clean():
    assert merge([*ROOM, CANDLE], ROOM, ROOM[1:]) == (ROOM[1:], ())


@pytest.mark.parametrize(
    ("base", "ours", "words"),
    [
        (None, [LEDGE, CANDLE], "built a room of 1 box and 1 object (object 1)"),
        ([], [LEDGE, CANDLE], "built a room of 1 box and 1 object (object 1)"),
        (ROOM, [], "cleared the room"),
        (
            ROOM,
            [FLOOR, CANDLE, CANDLE_2],
            "replaced the room with one of 1 box and 2 objects (object 1)",
        ),
    ],
)
def test_two_rooms_are_never_overlaid(base, ours, words):
    theirs = [*ROOM, FAR_CANDLE]
    said, *results = settled_each_way(base, ours, theirs)
    assert ([our_words for our_words, _ in said], results) == ([words], [ours, theirs])


def test_additions_to_a_room_that_was_mostly_moved_are_asked_about():
    moved = [row._replace(x=row.x + 3) for row in ROOM]
    said, *results = settled_each_way(ROOM, moved, [*ROOM, CANDLE])
    assert said == [("changed most of the room, so this may belong elsewhere", "added it")]
    assert results == [moved, [*moved, CANDLE]]


def test_replacing_a_type_or_setting_phases_throughout_leaves_the_room_the_same():
    for changed in (
        [row._replace(type=2) for row in LINE],
        [row._replace(start=2) for row in LINE],
    ):
        assert merge(LINE, changed, [*LINE, TORCH]) == ([*changed, TORCH], ())


def test_settling_keeps_what_was_added_since():
    assert merge([RAT], [RAT, TORCH], [], JUST_CHOSEN) == ([TORCH], ())


def test_a_keyless_screen_merges_and_gets_its_key():
    base, ours = msgpack.packb([[FLOOR]]), msgpack.packb([[FLOOR, [1, 1, 2, 2]]])
    data, _ = merger("levels/001.lvl")(base, ours, encode_level(screen([FLOOR, RAT])), ())
    assert msgpack.unpackb(data) == [[[0, 60, 96, 4], [1, 1, 2, 2]], 1, [[2, 9, 9]]]


def test_a_conflict_names_its_place_and_is_about_the_whole_row():
    sides = [RAT], [Placed(2, 1, 1)], [Placed(2, 2, 2, 7)]
    rows, (conflict,) = merge(*sides)
    assert conflict[:4] == (
        "screen 37, object 2 at 9,9",
        "moved it to 1,1",
        "moved it to 2,2 and changed the start phase from 0 to 7",
        "screen 37\ncursor 1 1",
    )
    assert (rows, merge(*sides, take={0})[0]) == sides[1:]


def test_removing_what_the_other_side_edited_is_a_conflict():
    sides = [CANDLE, RAT, TORCH], [CANDLE, TORCH], [CANDLE, Placed(2, 0, 0), TORCH]
    rows, (conflict,) = merge(*sides)
    assert (rows, conflict.ours) == (sides[1], "removed it")
    assert merge(*sides, take={0})[0] == sides[2]


def test_restacking_one_object_both_ways_is_a_conflict():
    a, b, c, d, e = rows = [Placed(n, n, n) for n in range(5)]
    sides = rows, [c, a, b, d, e], [a, b, d, e, c]
    merged, (conflict,) = merge(*sides)
    assert conflict[1:3] == ("sent it to the back", "brought it to the front")
    assert (merged, merge(*sides, take={0})[0]) == sides[1:]


def test_raising_against_lowering_is_a_conflict():
    a, b, c, d = rows = [Placed(n, n, n) for n in range(4)]
    sides = rows, [a, c, b, d], [b, a, c, d]
    assert settled_each_way(*sides)[1:] == sides[1:]


def test_what_was_sent_to_the_back_stays_behind_two_that_changed_places():
    a, b, c, d, e = rows = [Placed(n, n, n) for n in range(5)]
    assert merge(rows, [b, a, c, d, e], [e, a, b, c, d]) == ([e, b, a, c, d], ())
    assert merge(rows, [b, a, c, d, e], [RAT, *rows]) == ([RAT, b, a, c, d, e], ())


def test_a_row_that_both_edited_alike_keeps_its_restacking():
    new = CANDLE_2._replace(type=9)
    sides = [RAT, TORCH, CANDLE_2], [RAT, TORCH, new], [new, RAT, TORCH]
    assert merge(*sides) == (sides[2], ())


def test_no_single_restack_is_lost_to_another():
    rows = [Placed(n, n, n) for n in range(5)]
    edits = []
    for source, target in product(range(5), repeat=2):
        edited = rows.copy()
        edited.insert(target, edited.pop(source))
        is_swap = abs(source - target) == 1  # then either of the two may have moved
        edits.append(({rows[source], rows[target if is_swap else source]}, edited))
    for (mine, ours), (other, theirs) in product(edits, repeat=2):
        merged, conflicts = merge(rows, ours, theirs)
        assert sorted(merged) == rows
        for low, high in combinations(rows, 2) if not conflicts else ():
            flipped = [order.index(low) > order.index(high) for order in (ours, theirs, merged)]
            if not {low, high} <= mine | other:  # two that both moved each go where they were put
                assert flipped[2] or not any(flipped[:2])


def test_too_many_rows_are_refused():
    full = [Placed(1, n, 0) for n in range(MAX_ROWS - 1)]
    with pytest.raises(FormatError, match="65,535"):
        merge(full, [*full, RAT], [*full, TORCH])


def edit_apart(chance, base, owned, side):
    """Edits to the rows that a side owns, and the rows that it appends."""
    edits = {}
    for at in owned:
        row = base[at]
        moved = row._replace(x=row.x + chance.randint(1, 3), y=row.y + side)
        edits[at] = chance.choice([None, moved, row._replace(start=5), row._replace(type=9)])
    return edits, [
        Placed(4 + side, chance.randrange(99), 500 + n) for n in range(chance.randrange(4))
    ]


def applied(base, edits):
    return [row for at, old in enumerate(base) if (row := edits.get(at, old))]


@pytest.mark.parametrize("size", [3, 12, 300])
def test_edits_to_different_objects_all_arrive(size):
    for seed in range(3000 // size):
        chance = Random(seed)
        base = [Placed(chance.randint(1, 3), 20 * n, chance.randrange(5)) for n in range(size)]
        owners = chance.sample(range(3), counts=[size // 3] * 3, k=size)
        (mine, our_rows), (other, their_rows) = (
            edit_apart(chance, base, [at for at in range(size) if owners[at] == side], side)
            for side in (0, 1)
        )
        rows, conflicts = merge(
            base, applied(base, mine) + our_rows, applied(base, other) + their_rows
        )
        assert not conflicts, seed
        for added, others in ((our_rows, their_rows), (their_rows, our_rows)):
            assert [row for row in rows if row not in others] == applied(base, mine | other) + added


def scrambled(chance, rows):
    rows = list(rows)
    for _ in range(chance.randrange(5)):
        at, fresh = chance.randint(0, len(rows)), Placed(*(chance.randrange(3) for _ in range(4)))
        taken = rows[at : at + 1]
        rows[at : at + 1] = chance.choice([[], [fresh], [fresh, *taken], taken * 2])
        if rows and chance.random() < 0.3:
            rows.insert(chance.randrange(len(rows)), rows.pop(chance.randrange(len(rows))))
    return rows


def test_any_edits_merge_soundly():
    for seed in range(1500):
        chance = Random(seed)
        base = scrambled(chance, scrambled(chance, [CANDLE, RAT]))
        ours, theirs = scrambled(chance, base), scrambled(chance, base)
        assert bool(diff(base, ours)) == (base != ours)
        assert merge(base, ours, base) == merge(base, base, ours) == (ours, ())
        merged, conflicts = merge(base, ours, theirs)
        other_way, same_conflicts = merge(base, ours, theirs, range(len(conflicts)))
        assert same_conflicts == conflicts
        swapped, swapped_conflicts = merge(base, theirs, ours)
        assert (sorted(swapped), len(swapped_conflicts)) == (sorted(other_way), len(conflicts)), (
            seed
        )
        assert set(ours) & set(theirs) - set(base) <= set(merged), seed
