"""Each case reads: the board before, the keys, the board after."""

import pytest

from tests.helpers.documents import board, board_file, layout
from tui_editor.core import load_board

CASES = {
    "a rectangle becomes one brick": ("... ... ...", "vjlb", "aa. aa. ..."),
    "marked tiles make a split brick": ("... ... ...", " ll m", "M.M ... ..."),
    "frame, water and floors": ("... ... ...", "#lwlt:paint gate\rj:paint hole\r", "#~= ..@ ..."),
    "a count moves further": ("a.. ... ...", "2L", "..a ... ..."),
    "repeat": ("... ... ...", "bl.l.", "abc ... ..."),
    "a selection moves together": ("ab. ... ...", "vlJ", "... ab. ..."),
    "a move leaves the floor": ("a+. ... ...", "LL", ".+a ... ..."),
    "retype": ("aa. ... ...", "Tmast\r", "MM. ... ..."),
    "delete takes the whole brick": ("aa. a.b ...", "x", "... ..b ..."),
    "but only one tile of frame": ("### ... ...", "x", ".## ... ..."),
    "and then the floor": ("+.. ... ...", "x", "... ... ..."),
    "the pen": ("... ... ...", "nljjnl", "aa. .a. .a."),
    "a line": ("... ... ...", "vjjl\\", "a.. aa. .a."),
    "flood fill": (".#. .#. ##.", "fwater\rF", "~#. ~#. ##."),
    "join across a gap": ("a.M ... ...", "vll&", "M.M ... ..."),
    "split into parts": ("a.a ... ...", "s", "a.b ... ..."),
    "split a tile off": ("aaa ... ...", "s", "baa ... ..."),
    "rotate a brick": ("aa. a.. ...", "r", "aa. .a. ..."),
    "mirror a selection": ("aab ... ...", "vllM", "baa ... ..."),
    "rotate the board, floors too": ("aa. ... +..", ":rotate --board\r", "+.a ..a ..."),
    "paste gives a fresh id": ("aa. ... ...", "yjp\r", "aa. bb. ..."),
    "frame keeps its own": ("#a. ... ...", "vlyjh:paste 1 2\r", "#a. ... .#b"),
    "floors stay unless asked for": ("a+. ... ...", "vlyjhp\rjpf\r", "a+. b.. c+."),
    "a floating paste turns": ("aa. ... ...", "Dllr\r", "aab ..b ..."),
    "cut and paste": ("a.. ... ...", "djjp\r", "... ... a.."),
    "grow at the top left": ("a. .+", ":resize 3 top-left\r", "... .a. ..+"),
    "shrink, having been asked": ("aaa ... ...", ":resize 2\ry", "aa .."),
    "a frame grows a full board": ("ab cd", ":frame\r", "#### #ab# #cd# ####"),
    "adopt a position": ("M.. ... ..+", "PLJa", "... .M. ..+"),
}


def picture(rows):
    return rows.replace(" ", "\n")


@pytest.mark.parametrize("name", CASES)
def test_keys_edit_and_undo_restores(editor, tmp_path, name):
    before, keys, after = CASES[name]
    path = board_file(tmp_path, picture(before))
    original = path.read_bytes()
    session = editor(path).press(keys, "ctrl+s")
    assert layout(load_board(path)) == layout(board(picture(after)))
    session.press("9u", "ctrl+s")
    assert path.read_bytes() == original


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("L", "plain brick 3 is in the way at 1,0"),
        ("K", "over the edge"),
        (":title 日本\r", "Windows-1252, which has no '日'"),
        (f":title {'x' * 256}\r", "at most 255 bytes"),
        ("P:delete\r", "stop the play-test first"),
        ("Dx", "put the paste down first"),
        (":resize 26\r", "1 to 25"),
        ("p", "the clipboard holds no bricks"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(editor, tmp_path, keys, reason):
    session = editor(board_file(tmp_path, "ab\n..")).press(keys)
    assert reason in session.message
    assert not session.tab.draft.is_unsaved


def test_a_stroke_is_one_undo_that_says_so_and_goes_there(editor, tmp_path):
    session = editor(board_file(tmp_path, "...\n...\n...")).press("jnllnk", "u")
    assert not any(session.document.ids)
    assert session.message == "Undid: drew with the plain brush"
    assert session.tab.view.cursor == (0, 1)


def test_turning_a_slider_turns_its_axis(editor, tmp_path):
    session = editor(board_file(tmp_path, "horizontal: a\naa\n..")).press("r")
    assert layout(session.document) == layout(board("vertical: a\na.\na."))


def test_resizing_says_what_would_be_cut_off(editor, tmp_path):
    session = editor(board_file(tmp_path, "MMM\n...\na.+")).command("resize 2")
    assert "part of master brick" in session.text
    assert session.press("y").message.endswith("1 floor item")


def test_the_largest_board_scrolls_at_80_by_24(editor, samples):
    session = editor(samples / "castle.bricks")
    assert "▾" in session.text
    assert "▴" in session.press("24j24l").text
    assert "24,24" in session.text


def test_the_inspector_shows_id_type_and_form(editor, tmp_path):
    text = editor(board_file(tmp_path, "MM\nM.")).press("I").text
    assert "master (2)" in text
    assert "22 = 000 10110" in text
    assert "E S ragged" in text


def test_the_mouse_drags_a_brick_in_one_undo_and_selects(editor, tmp_path):
    session = editor(board_file(tmp_path, "a..\n...\n..."))
    session.drag((16, 6), (24, 6), (32, 10))
    assert layout(session.document) == layout(board("...\n..a\n..."))
    session.press("u").drag((16, 14), (24, 14)).press("m")
    assert layout(session.document) == layout(board("a..\n...\nMM."))


def test_the_mouse_slides_a_brick_in_play_and_leaves_the_document(editor, tmp_path):
    session = editor(board_file(tmp_path, picture("M.. ... ..+"))).press("P")
    assert "solved!" in session.drag((16, 6), (24, 6), (32, 14)).text
    assert session.document.ids == board(picture("M.. ... ..+")).ids


@pytest.mark.parametrize(
    ("keys", "mode", "hint"),
    [
        ("", "EDIT", "v select"),
        ("v", "SELECT", "b brick"),
        ("n", "DRAW", "n lift the pen"),
        ("nfwater\r", "EDIT", "v select"),
        ("D", "PASTE", "f floor items"),
        ("nP", "PLAY", "n hint"),
        ("P ", "HOLD", "let go"),
        ("P P", "EDIT", "v select"),
    ],
)
def test_each_mode_has_its_name_and_hints(editor, tmp_path, keys, mode, hint):
    session = editor(board_file(tmp_path, picture("M.. ... ..+"))).press(keys)
    *_, status, hints = session.text.splitlines()
    assert (status.split()[0], hint in hints) == (mode, True)


def test_pasted_text_becomes_the_board_and_ambiguity_is_asked(editor, tmp_path):
    session = editor(board_file(tmp_path, "..\n.."))
    session.paste("aMb\n.M.\n...").press("l", "ctrl+u", "paste-text letters M 0,1\r")
    assert session.document.floor_tiles("target") == {(0, 1), (0, 2)}
    assert "row 1" in session.paste("?!\ntitle: t").message


def test_play_counts_and_refunds_moves_and_leaves_the_document(editor, tmp_path):
    session = editor(board_file(tmp_path, "Ma.\n...\n..+"))
    assert "1 move, 2 steps" in session.press("P", "JL").text
    assert "0 moves, 0 steps" in session.press("u").text
    assert "blocked by plain brick" in session.press("L").message
    assert "Solved in 1 move" in session.press("enter", "jjll").message
    assert not session.press("P").tab.draft.is_unsaved


def test_the_live_verdict_follows_each_edit_and_a_solution_plays(editor, tmp_path):
    session = editor(board_file(tmp_path, "Ma+\n#.#\n###"), solver=True).until("solvable in 2")
    assert "solvable in" not in session.press("jl#").text
    session.until("unsolvable").press("u", "P", "n").until("2 moves left")
    assert "1 move, 1 step" in session.press("]").text
    session.press("s").until("solved! 2 moves, 3 steps")


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("a.\n.+", "there is no master brick"),
        ("M.\n..", "there is no target"),
        ("MM\n.+", "can't fit on the targets"),
        ("form bytes: 0,0=4\nM.\n.+", "has form bits 4, but its tiles give 0"),
        ("highest id: 2\nmaster: 2\n2 9\n. +", "id 9 is above the stated maximum, 2"),
    ],
)
def test_check_finds(cli, tmp_path, text, finding):
    result = cli("check", board_file(tmp_path, text))
    assert (result.exit_code, result.stdout.count("\n")) == (1, 1)
    assert finding in result.stdout


def test_enter_in_the_problems_panel_goes_there_and_the_mend_works(editor, tmp_path):
    session = editor(board_file(tmp_path, "form bytes: 1,1=4\n+.\n.M")).press("!", "enter")
    assert session.tab.view.cursor == (1, 1)
    assert session.command("reform").press("!").message == "No problems found"


def test_pasted_text_keeps_the_ids_only_of_bricks_that_are_there_already(editor, tmp_path):
    session = editor(board_file(tmp_path, picture("a.b ... ..+"))).paste("...\na..\n..+")
    assert session.document.id_at((0, 1)) == 5
    session.paste("b..\na..\n..+")
    assert [session.document.id_at((0, y)) for y in (0, 1)] == [6, 5]


def test_a_pasted_title_that_the_format_cannot_hold_is_reported(editor, tmp_path):
    session = editor(board_file(tmp_path, picture("a. .+"))).paste("title: 华容道\n\nM.\n+.")
    assert session.message.startswith("Replaced the board")
    assert "title" in session.message
