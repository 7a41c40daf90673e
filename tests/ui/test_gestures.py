"""Counts, the wheel and the mouse's buttons, and the window's size."""

import pytest

from tests.helpers.documents import board_file, stage_folder

WHEEL_UP, WHEEL_DOWN, SHIFT, CTRL, RIGHT_BUTTON = 64, 65, 4, 16, 2


@pytest.fixture
def board(editor, tmp_path):
    return editor(board_file(tmp_path, "\n".join(["a" + "." * 23 + "b", *["." * 25] * 24])))


@pytest.fixture
def stage(editor, tmp_path):
    return editor(stage_folder(tmp_path, s1=[[], 2, [[1, 8, 8], [1, 40, 8]]]))


def mouse(code, x=20, y=10, *, release=False):
    return f"\x1b[<{code};{x + 1};{y + 1}{'m' if release else 'M'}"


def click(code, x, y):
    return mouse(code, x, y) + mouse(code, x, y, release=True)


def test_a_count_shows_while_it_is_typed_and_may_hold_a_zero(board):
    assert "10…" in board.press("10").text
    assert "10…" not in board.press("l").text
    assert " 10,0 " in board.text


def test_a_message_outlasts_the_release_of_the_button_but_not_a_key(stage):
    stage.command("place candle 1 1").press(mouse(0, release=True))
    assert "Placed candle" in stage.text
    assert "Placed candle" not in stage.press("l").text


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (WHEEL_UP, "pan up"),
        (WHEEL_DOWN, "pan down"),
        (WHEEL_UP + SHIFT, "pan left"),
        (WHEEL_DOWN + SHIFT, "pan right"),
        (WHEEL_UP + CTRL, "zoom in"),
        (WHEEL_DOWN + CTRL, "zoom out"),
    ],
)
def test_the_wheel_pans_or_zooms(stage, code, line):
    before = stage.command("zoom 200").tab.view
    wheeled = stage.press(mouse(code)).tab.view
    stage.tab.view = before
    assert before != wheeled == stage.command(line).tab.view


@pytest.mark.parametrize(("code", "left"), [(0, 1), (SHIFT, 0), (CTRL, 0)])
def test_a_click_with_shift_or_ctrl_adds_to_the_selection(editor, tmp_path, code, left):
    session = editor(board_file(tmp_path, "ab\n.."))
    middle = session.tab.context().canvas[0] // 2
    session.press(click(code, middle - 2, 10), click(code, middle + 1, 10), "x")
    assert len(session.document.bricks()) == left


def test_the_right_button_does_nothing(stage):
    before = stage.tab.view
    assert stage.press(click(RIGHT_BUTTON, 20, 10)).tab.view == before
    assert stage.press(click(0, 20, 10)).tab.view != before


def test_the_mouse_can_be_left_to_the_terminal(editor, configure, tmp_path):
    path = board_file(tmp_path, "..")
    assert b"\x1b[?1002h" in editor(path).until("help").terminal.output
    configure("mouse = false")
    assert b"\x1b[?1002h" not in editor(path).until("help").terminal.output


def test_every_tab_is_fitted_to_a_new_window(editor, samples):
    session = editor(samples / "castle.bricks", samples / "prison", size=(120, 40))
    session.press("24j", "24l", "ctrl+n")
    session.workspace.jobs.later(lambda: None)  # as a key that comes with the resize would
    session.resize((40, 12)).until("help")
    for tab in session.workspace.tabs:
        assert tab.view == tab.editor.settled(tab.context())
