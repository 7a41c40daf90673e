"""Random merges of boards, against an oracle that knows which brick is which.

BOARD_MERGES=10000 pytest -s tests/git/test_board_histories.py runs more, and prints the counts.
"""

import os
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from tests.git.board_histories import EVERY_EDIT, EVERYDAY, Hand, Session, edit
from tests.git.board_oracle import content, plainer_motions, right_result, true_motion
from tui_editor.core import load_board
from tui_editor.core.bricks.changes.merge.board import merge_board
from tui_editor.core.bricks.formats.board_file import decode_board, encode_board
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.merge.three_way import Merged

MERGES = int(os.environ.get("BOARD_MERGES", 150))
SAMPLES = sorted((Path(__file__).parents[2] / "sample_levels").glob("*.bricks"))

CHANGE_THE_BOARD = """
    paint draw go line fill frame retype delete title cut paste duplicate land paste-text mouse
    move rotate mirror join split resize reform adopt undo redo repeat
"""
LEFT_OUT = {
    "they change only the view, the selection or the clipboard": """
        cursor next corner mark mark-brick select select-all deselect zoom pan inspect brush copy
        floors command-line palette help problems panel theme ascii redraw cancel conflict changes
        picture terminal suspend
    """,
    "they change only the game, which `adopt` makes the board": """
        play stop pause hold slide back step restart hint solution metric solver
    """,
    "they open, save or close whole documents": """
        write write-all save-as quit write-quit close open new copy-samples next-document documents
    """,
    "they bring in another version, by the merge that is tested here": "resolve outside recover",
}


def first_board(chance):
    """A sample, or a board that is yet to be built. Some have odd form bits, or no unused id."""
    if chance.random() < 0.35:
        board = load_board(chance.choice(SAMPLES))
    else:
        board = Board.empty(chance.randint(4, 8))
    if chance.random() < 0.05:
        board = board.with_type_code(255, 3)
    if chance.random() < 0.4:
        board = board._replace(forms=bytes([board.forms[0] ^ 1]) + board.forms[1:])
    return board


def history(workspace, seed, sorts):
    """The base and the two sides. Each goes on from the base's session, so undo reaches into it."""
    sides, changers = [], set()
    for author in ("ours", "theirs"):
        chance = Random(seed)
        session = Session(workspace, first_board(chance))
        if not any(session.board.ids):
            session.run(*["frame"] * (chance.random() < 0.5))
            edit(chance, session, [Hand.add], chance.choice((1, 2, 3, 5, 8)))
        edit(chance, session, [Hand.add, Hand.paint_ground], chance.choice((1, 2)))
        base, session.author, session.changers = session.truth, author, set()
        chance = Random(f"{seed} {author}")
        edit(chance, session, sorts, chance.randint(1, 4))
        sides.append(session.truth)
        changers |= session.changers
    return base, sides, changers


def verdict(merge, base, sides, chance):
    files = [encode_board(truth.board) for truth in (base, *sides)]
    data, conflicts = merge(*files, ())
    motions = [true_motion(base, side) for side in sides]
    right = right_result(base, sides, motions)
    if conflicts:
        taken = {at for at in range(len(conflicts)) if chance.random() < 0.5}
        chosen = merge(*files, taken)
        if chosen.conflicts != conflicts or not is_made_of_the_sides(chosen.data, sides):
            return "wrong"
        return "needless conflict" if right else "true conflict"
    result = content(decode_board(data))
    if result == right:
        return "clean"
    readings = (
        [motion, *plainer_motions(base, side)] for motion, side in zip(motions, sides, strict=True)
    )
    if any(result == right_result(base, sides, each) for each in product(*readings)):
        return "clean, by the net change"
    return "wrong"


def is_made_of_the_sides(data, sides):
    """No choice of sides cuts a brick or runs two together."""

    def shapes(board):
        for _, tiles in content(board)[2]:
            left, top = min(tiles)
            yield frozenset((x - left, y - top) for x, y in tiles)

    return set(shapes(decode_board(data))) <= {s for side in sides for s in shapes(side.board)}


def trial(merge, sorts, count):
    """The seeds of each verdict, and the commands that changed a board."""
    workspace, seeds, changers = new_workspace(), {}, set()
    for seed in range(count):
        base, sides, used = history(workspace, seed, sorts)
        seeds.setdefault(verdict(merge, base, sides, Random(seed)), []).append(seed)
        changers |= used
    print(dict(Counter({name: len(each) for name, each in seeds.items()}).most_common()))
    return seeds, changers


def test_no_merge_is_wrong_whatever_the_commands():
    seeds, changers = trial(merge_board, EVERY_EDIT, MERGES)
    assert seeds.get("wrong") is None
    assert changers == set(CHANGE_THE_BOARD.split())


def test_everyday_merges_are_right_and_seldom_stop_for_nothing():
    seeds, _ = trial(merge_board, EVERYDAY, MERGES)
    assert seeds.get("wrong") is None
    assert len(seeds["needless conflict"]) < 0.25 * len(seeds["clean"])


def test_every_command_is_tried_or_left_out_for_a_reason():
    workspace = new_workspace()
    named = " ".join([CHANGE_THE_BOARD, *LEFT_OUT.values()]).split()
    assert sorted(named) == sorted(workspace.tables.of("board").commands)


@pytest.mark.parametrize(
    "careless",
    [
        lambda base, ours, theirs, take: Merged(ours),
        lambda base, ours, theirs, take: Merged(merge_board(base, ours, theirs, take).data),
    ],
    ids=["drops theirs", "hides its conflicts"],
)
def test_the_oracle_finds_a_wrong_merge(careless):
    assert trial(careless, EVERY_EDIT, 20)[0]["wrong"]
