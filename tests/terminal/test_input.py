"""Replies, mouse reports and a slow link, with the real editor on a pty."""

import re

import pytest

from tests.helpers.documents import board_file, stage_folder, stored
from tests.helpers.terminal import ObservedTerminal
from tests.terminal.test_keyboard import NOTHING
from tui_editor.core import load_board

CANDLE = [1, 8, 8]


@pytest.fixture
def root(tmp_path):
    return stage_folder(tmp_path, s1=[[], 1, [CANDLE]])


def withhold_answers(terminal):
    """Returns the list that they go to instead."""
    withheld = []
    terminal.screen.write_process_input = withheld.append
    return withheld


def release_answers(terminal, withheld):
    terminal.screen.write_process_input = terminal.send
    terminal.send("".join(withheld))


def tick(terminal):
    return int(re.search(r"tick (\d+)", terminal.text)[1])


def test_an_old_style_mouse_report_is_a_click(root):
    def after(press, release):
        with ObservedTerminal(root, size=(160, 40)) as terminal:
            before = terminal.until("help").press("\t").catch_up().text
            assert terminal.press(press, release).catch_up().text != before
            return terminal.text

    clicked = after("\x1b[M x*", "\x1b[M#x*")
    assert clicked == after("\x1b[<0;88;10M", "\x1b[<0;88;10m")
    assert "[+]" not in clicked


def test_no_reply_does_anything_whole_or_byte_by_byte(root):
    with ObservedTerminal(root) as terminal:
        before = terminal.until("help").press("\t").catch_up().text
        terminal.send(b"".join(NOTHING) + b"\x1b[<0;900;300M\x1b[<0;900;300m")
        assert terminal.catch_up().text == before
        withheld = withhold_answers(terminal)
        for byte in b"\x1b_Gi=1;x\x1b\\\x1b[12;40R\x1b]lxq\a":
            terminal.send(bytes([byte]))
            terminal.until_read()
        release_answers(terminal, withheld)
        assert terminal.catch_up().text == before


@pytest.mark.parametrize("at", [1, 2])
def test_an_arrow_cut_in_two_is_the_arrow_however_long_the_gap(root, at):
    """The animation is the clock, and an Escape would close the question."""
    with ObservedTerminal(root) as terminal:
        terminal.until("help").press(":place candle 1 1\r", "P", "q").catch_up()
        withheld = withhold_answers(terminal)
        terminal.send("\x1b[B"[:at])
        start = tick(terminal.until_read())
        terminal.until(lambda: tick(terminal) > start + 15).send("\x1b[B"[at:])
        release_answers(terminal, withheld)
        assert "Save and quit" in terminal.catch_up().text
        assert terminal.press("enter").exit_status() == 0
    assert stored(root)[2] == [CANDLE]  # the second answer discards


@pytest.mark.parametrize("answers", [True, False])
def test_escape_needs_no_key_after_it(root, answers):
    with ObservedTerminal(root, answers=answers) as terminal:
        terminal.until("help").press("?").until("type to search").press("escape")
        terminal.until(lambda: "type to search" not in terminal.text).press("P").until("PLAY")


def test_escape_and_a_key_that_arrive_together_both_act(root):
    with ObservedTerminal(root) as terminal:
        terminal.until("help").press("?").until("type to search").press("escape", "P").until("PLAY")


def test_in_gnu_screen_a_search_typed_after_escape_and_o_is_no_sequence(root):
    with ObservedTerminal(root) as terminal:
        terminal.until("help").press("\x1b[>83;40900;0c\x1b[?1;2c").catch_up()
        terminal.press("escape", "O").until("type to search").press("c").catch_up()
        assert "type to search" not in terminal.text


def test_puttys_ctrl_arrow_nudges_but_an_arrow_typed_in_the_shells_mode_does_not(root):
    with ObservedTerminal(root, answers=False) as terminal:
        terminal.until("help").press("\x1bOC", "\x1bOD", "\t", "\x1bOC").catch_up()
        assert b"\x1b[?1l" in terminal.output
        assert "[+]" not in terminal.text
    with ObservedTerminal(root) as terminal:
        terminal.until("help").catch_up().press("\t", "\x1bOC", "\x1bOB", ":wq\r").exit_status()
    assert stored(root)[2] == [[1, 9, 9]]


def test_a_latin_1_letter_is_the_letter_or_a_message(tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    with ObservedTerminal(path, LC_ALL="C.UTF-8") as terminal:
        terminal.until("help").send(b"\xe9")
        assert "isn't UTF-8" in terminal.catch_up().text
        terminal.press("l").catch_up().send(b":title Caf\xe9\r")
        assert "isn't UTF-8" in terminal.catch_up().text
        assert "[+]" not in terminal.text
    with ObservedTerminal(path, PYTHONIOENCODING="iso8859-1") as terminal:
        terminal.until("help").send(b":title Caf\xe9\r:wq\r")
        assert terminal.exit_status() == 0
    assert load_board(path).title == "Café"
