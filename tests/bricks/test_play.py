import subprocess
import sys

import pytest

from tests.helpers.documents import board_file, read_boards
from tui_editor.core.base.errors import EditorError
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Move

WAYS = {"l": "left", "r": "right", "u": "up", "d": "down"}


def board(text):
    """Rows are parted by `/`, and other lines by `;`."""
    return read_boards(text.replace("/", "\n").replace(";", "\n"), "text")[0]


def played(text, slides="", metric="path"):
    """`slides` is like `2rr 3d`: a brick's id, then its directions."""
    game = Game.start(board(text), metric)
    for brick, *ways in slides.split():
        game = game.play(Move(int(brick), tuple(WAYS[way] for way in ways)))
    return game


@pytest.mark.parametrize(
    ("before", "slides", "after"),
    [
        ("22./2../...", "2rd", ".../.22/.2."),
        ("232./....", "3d 2r", ".2.2/.3.."),
        ("master: 2; 2 = .", "2r", "master: 2; . 2= ."),
        ("2= . .", "2rr", "= . 2"),
        ("2 2 ^ .", "2r", ". 2 2^ ."),
        ("2 2 @ . .", "2rrr", ". . @ 2 2"),
        ("2 2 @ @", "2rr", ". . @ @"),
        ("3 2 @", "2r 3rr", ". . @"),
        ("2@ 3", "", "@ 3"),
        ("horizontal: 2; 2./..", "2r", ".2/.."),
        ("vertical: 2; 2./..", "2d", "../2."),
        ("magic: 2; 2./..", "2dr", "../.2"),
    ],
)
def test_slides(before, slides, after):
    found, wanted = played(before, slides).board, board(after)
    assert (found.ids, found.forms) == (wanted.ids, wanted.forms)
    assert found.types == board(before).types


@pytest.mark.parametrize(
    ("picture", "slides", "reason"),
    [
        ("23.", "2r", "plain brick 2 is blocked by plain brick 3"),
        ("2.23.", "2r", "blocked by plain brick 3"),
        ("2#.", "2r", "blocked by frame"),
        ("2~.", "2r", "blocked by water"),
        ("frame: 3; 23.", "2r", "blocked by frame brick 3"),
        ("../2.", "2d", "edge"),
        (".2/..", "2u", "edge"),
        ("#.", "1r", "frame is fixed"),
        ("water: 2; 2.", "2r", "is fixed"),
        ("2.", "0r", "no brick"),
        ("2.", "7r", "no brick"),
        ("2=", "2r", "only a master"),
        ("2= .", "2rl", "only a master"),
        ("horizontal: 2; 2./..", "2d", "own axis"),
        ("vertical: 2; 2./..", "2r", "own axis"),
        ("2^.", "2rr", "trap"),
        ("2^ 2 .", "2r", "trap"),
        ("2@.", "2rr", "dropped"),
        ("master: 2; 2@/3.", "2r 3r", "take the move back"),
    ],
)
def test_a_refused_slide_says_why(picture, slides, reason):
    with pytest.raises(EditorError, match=reason):
        played(picture, slides)


@pytest.mark.parametrize(("metric", "moves"), [("path", 3), ("line", 5), ("step", 6)])
def test_counts(metric, moves):
    game = played("2../.../3..", "2rrd 3r 2lu", metric)
    assert (game.moves, game.steps, game.last_brick) == (moves, 6, 2)


@pytest.mark.parametrize("metric", ["path", "line", "step"])
@pytest.mark.parametrize(
    ("slides", "alike"),
    [
        ("2rl", ""),
        ("2rrll", ""),
        ("2rdlu", ""),
        ("2rrl", "2r"),
        ("2drl", "2d"),
        ("2r 3rl 2r", "2rr"),
        ("2r 3rl 2l", ""),
    ],
)
def test_sliding_back_refunds_the_slides(metric, slides, alike):
    game, plain = (played("2../.../3..", each, metric) for each in (slides, alike))
    assert (game.moves, game.steps, game.board) == (plain.moves, plain.steps, plain.board)
    if alike:
        assert game.take_back().board == plain.take_back().board


@pytest.mark.parametrize("metric", ["path", "line", "step"])
def test_sliding_back_after_another_brick_has_moved_is_a_move(metric):
    assert played("2../.../3..", "2r 3r 2l", metric).moves == 3


def test_there_and_back_with_the_keys_costs_nothing(editor, tmp_path):
    session = editor(board_file(tmp_path, "M.+\n...\n..."))
    session.command("cursor 0 0").press("P", "L").until("1 move, 1 step")
    session.press("H").until("0 moves, 0 steps")


def test_a_hint_gives_the_final_count_and_steps_a_move_at_a_time(editor, tmp_path):
    session = editor(board_file(tmp_path, ".M.+\n####\n####\n####"))
    session.command("metric step", "cursor 1 0").press("P", "H", "n")
    assert session.until("3 moves left").message.endswith("3 moves left, for 2 in all")
    for counts in ("0 moves, 0 steps", "1 move, 1 step", "2 moves, 2 steps"):
        assert counts in session.press("]").text


@pytest.mark.parametrize(("metric", "steps"), [("path", 1), ("line", 2), ("step", 3)])
def test_taking_back_refunds_a_whole_move(metric, steps):
    game = played("2../.../3..", "3r 2drr", metric)
    back = game.take_back()
    assert (back.moves, back.steps) == (game.moves - 1, steps)
    assert game.step_back().steps == 3


def test_taking_back_returns_a_dropped_master():
    game = played("master: 2; 2.@+", "2rr")
    assert game.lost
    assert not game.solved
    assert not game.take_back().lost
    assert game.take_back().board == board("master: 2; 2.@+")
    with pytest.raises(EditorError, match="no move to take back"):
        game.take_back().take_back()


def test_solved_takes_every_tile_of_every_master():
    picture = "master: 2 3; 22++/3..+"
    assert not played(picture, "2rr").solved
    assert not played(picture, "2r 3rrr").solved
    assert played(picture, "2rr 3rrr").solved
    assert not played("2+", "2r").solved


@pytest.mark.parametrize(
    ("picture", "reason"),
    [("2.; type bytes: 2=99", "brick 2 is of an unknown type"), ("2.; form bytes: 1,0=96", "1,0")],
)
def test_unknown_codes_cannot_be_played(picture, reason):
    with pytest.raises(EditorError, match=reason):
        played(picture)


def test_renumbered_types_play_alike():
    (renumbered,) = read_boards("M+", codes=bytes([9, 8, 7, 6, 5, 4, 3]))
    assert Game.start(renumbered).slide(2, "right").solved


@pytest.mark.parametrize(("metric", "places"), [("path", 7), ("line", 4), ("step", 2)])
def test_routes_are_single_moves(metric, places):
    game = played("2../.#./...", metric=metric)
    routes = game.routes(2)
    assert len(routes) == places
    for place, move in routes.items():
        assert (game.play(move).places[2], game.play(move).moves) == (place, 1)


def test_a_very_long_game_is_let_go_of_safely():
    game = played("2./3.", "2r 3r 2l 3l " * 5000)
    assert "steps=20000" in repr(game)
    assert game.take_back().steps == 19_999


def test_play_and_the_solvers_faces_import_nothing_heavy():
    code = (
        "import sys, tui_editor.core.bricks.solver.live; print({'numpy', 'numba'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
