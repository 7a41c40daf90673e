"""The small commands that every kind of document has."""

import pytest

from tests.helpers.documents import board_file, stage_folder, stored
from tui_editor.core import load_board


@pytest.fixture
def path(tmp_path):
    return board_file(tmp_path, "M.\n.+")


def test_going_between_documents(editor, samples):
    session = editor(samples / "classic.bricks")
    assert session.press("ctrl+n").message == "This is the only open document"
    session.command(f"open {samples}/twins.bricks", f"open {samples}/prison")
    assert session.press("2", "ctrl+n").tab.draft.name == "twins.bricks"
    assert session.command("documents").press("prison\r").tab.draft.name == "prison"


def test_changes_lists_what_is_unsaved(editor, path, tmp_path):
    session = editor(path).command("changes")
    assert session.message == "No changes"
    text = session.command("title Mine", "changes").text
    assert ("Unsaved changes" in text, "Mine" in text) == (True, True)
    session.press("escape").command(f"new board {tmp_path}/new.bricks", "changes")
    assert session.message == "new.bricks has never been saved"


def test_a_repeat_keeps_the_count_unless_it_is_given_another(editor, tmp_path):
    root = stage_folder(tmp_path, s1=[[], 1, [[1, 0, 0]]])
    editor(root).command("pick object 1").press("2L", ".", "5.", "ctrl+s")
    assert stored(root)[2] == [[1, 18, 0]]  # nine steps of the grid


def test_the_panel_comes_and_goes(editor, path):
    session = editor(path, size=(120, 30))
    before = session.text
    assert session.press("i").text != before
    assert session.press("i").text == before


def test_ascii_drawing_comes_and_goes(editor, samples):
    session = editor(samples / "prison")
    assert session.command("ascii").text.isascii()
    assert not session.command("ascii").text.isascii()


def test_cancel_says_when_there_is_nothing_to_cancel(editor, path):
    assert editor(path).press("ctrl+g").message == "nothing is under way"


def test_saving_under_its_own_name_is_a_plain_save(editor, path):
    assert editor(path).command("title Mine", f"save-as {path}").message == "Saved test.bricks"


@pytest.mark.parametrize(("answer", "title"), [("s", "Mine"), ("d", "")])
def test_closing_asks_about_unsaved_work(editor, path, answer, title):
    session = editor(path).command("title Mine").press("ctrl+w", answer)
    assert (session.workspace.tabs, load_board(path).title) == ([], title)
