"""How dialogs open, close and take keys, whatever they are about."""

import pytest

from tests.helpers.documents import board_file, stage_folder
from tui_editor.core import edit
from tui_editor.core.editor.replies import Choice
from tui_editor.core.graphics.theme import THEMES
from tui_editor.ui.dialogs import agenda
from tui_editor.ui.dialogs.search import matching

MENU = "type to search"


@pytest.fixture
def path(tmp_path):
    return board_file(tmp_path, "M.\n.+")


def typed(session):
    return session.text.split("\n")[-1].strip()


@pytest.mark.parametrize("key", ["escape", "ctrl+c", "ctrl+q"])
def test_closing_the_first_picker_leaves_the_editor(editor, tmp_path, key):
    assert editor(tmp_path).until("esc quit").press(key).workspace.finished


def test_a_click_beside_the_first_picker_does_not(editor, tmp_path):
    session = editor(tmp_path).until(MENU).drag((0, 0))
    assert not session.workspace.finished
    assert MENU in session.text


@pytest.mark.parametrize("opening", ["?", ":"])
def test_ctrl_q_quits_from_a_dialog_and_ctrl_c_only_closes_it(editor, path, opening):
    session = editor(path).press(opening, "ctrl+c")
    assert (session.app.dialog, session.workspace.finished) == (None, False)
    assert session.press(opening, "ctrl+q").workspace.finished


def test_keys_after_quitting_do_nothing(editor, path):
    assert not editor(path).press("q", "x").tab.draft.is_unsaved


def test_backspace_closes_an_empty_command_line(editor, path):
    session = editor(path).press(":x", "backspace")
    assert typed(session) == ":"
    assert typed(session.press("backspace")).endswith("? help")


def test_down_goes_back_through_the_history_to_what_was_typed(editor, path):
    session = editor(path).command("title One", "title Two").press(":ti", "up", "up", "up")
    assert typed(session) == ":title One"
    assert typed(session.press("down")) == ":title Two"
    assert typed(session.press("down", "down")) == ":ti"


def test_the_history_keeps_the_latest_200_lines(editor, path, private_home):
    file = private_home / "state/tui-editor/history.txt"
    file.parent.mkdir(parents=True)
    file.write_text("\n".join(f"title {number}" for number in range(200)))
    editor(path).command("title Last").__exit__()
    lines = file.read_text().splitlines()
    assert (len(lines), lines[0], lines[-1]) == (200, "title 1", "title Last")


def test_only_the_first_line_of_a_paste_is_typed_and_nothing_runs(editor, path):
    session = editor(path).press(":").paste("title One\nquit\n")
    assert (typed(session), session.tab.draft.is_unsaved) == (":title One", False)


def test_a_search_puts_the_label_first_then_its_start_its_letters_and_other_words():
    labels = ["other", "zoo map", "zoomed", "zoom", "none"]
    choices = [Choice(label, "a zoom" if label == "other" else "", "line") for label in labels]
    found = matching([Choice("zoom heading"), *choices], "Zoom")
    assert [choice.label for choice in found] == ["zoom", "zoomed", "zoo map", "other"]


def test_a_preview_plays(editor, tmp_path):
    session = editor(stage_folder(tmp_path, s1=[[], 0, []])).press("a").until("candle")
    first = session.cells
    session.until(lambda: session.cells != first)


def test_dialogs_follow_the_theme(editor, path, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    session = editor(path)
    for name in ("dark", "light"):
        cells = session.command(f"theme {name}").press("?").cells
        (corner,) = [cell for row in cells for cell in row if cell.data == "╭"]
        assert corner.fg == f"{THEMES[name].line:06x}"
        session.press("escape")


def test_a_question_that_nobody_asked_for_waits_for_a_pause_in_the_keys(editor, path, monkeypatch):
    monkeypatch.setattr(agenda, "_INTERRUPT_AFTER", 3600)
    session = editor(path).command("title Mine")
    edit(path, "title Theirs")
    session.until(lambda: session.tab.draft.outside.files).press("l")
    assert session.app.dialog is None
    monkeypatch.setattr(agenda, "_INTERRUPT_AFTER", 0)
    assert session.press().app.dialog
