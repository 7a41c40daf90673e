"""`write-all` saves every open document, or none of them."""

import pytest

from tests.helpers.documents import board_file, contents, stage_folder, stored
from tui_editor.core import edit, load_board

BOX = [1, 2, 3, 4]


@pytest.fixture
def path(tmp_path):
    return board_file(tmp_path, "M.\n.+")


@pytest.fixture
def root(tmp_path):
    return stage_folder(tmp_path, s1=[[], 0, []])


@pytest.fixture
def session(editor, path, root):
    """An edit in each of two tabs, with the board's in view."""
    return editor(path, root).command("title Mine", "next-document", "box 1 2 3 4", "next-document")


def unsaved(session):
    return [tab.draft.is_unsaved for tab in session.workspace.tabs]


@pytest.mark.parametrize("line", ["write-all", "wa"])
def test_it_saves_every_tab_with_changes_and_stays_where_it_is(session, path, root, samples, line):
    session.command(f"open {samples}/classic.bricks", line)
    assert session.message == "Saved test.bricks, stage (2 files)"
    assert (load_board(path).title, stored(root)[0]) == ("Mine", [BOX])
    assert (session.tab.draft.name, unsaved(session)) == ("classic.bricks", [False] * 3)
    assert session.command(line).message == "No changes"


def test_write_saves_only_the_tab_in_view(session, path, root):
    session.command("write")
    assert (load_board(path).title, stored(root)[0]) == ("Mine", [])
    assert unsaved(session) == [False, True]


def test_one_file_that_cannot_be_written_stops_all_and_a_retry_saves_all(session, path, root):
    level = root / "levels/001.lvl"
    level.chmod(0o444)
    before = contents(path), contents(root)
    assert "Not saved" in session.command("write-all").text
    assert ((contents(path), contents(root)), unsaved(session)) == (before, [True, True])
    level.chmod(0o644)
    session.press("r")
    assert (load_board(path).title, stored(root)[0]) == ("Mine", [BOX])


def test_an_outside_change_stops_all_and_is_asked_about_in_its_own_tab(session, path, root):
    session.press(":write-all")  # while the line is open, the editor takes in no change
    edit(root, "place candle 1 1")
    assert "levels/001.lvl changed on disk" in session.press("enter").text
    assert (session.tab.draft.name, unsaved(session)) == ("stage", [True, True])
    assert (load_board(path).title, stored(root)[0]) == ("", [])


def test_write_quit_saves_every_tab_too(session, path, root):
    assert session.command("wq").workspace.finished
    assert (load_board(path).title, stored(root)[0]) == ("Mine", [BOX])


def test_in_a_script_it_keeps_what_was_done_so_far_unless_a_later_line_fails(cli, path, root):
    def status(*last_lines):
        lines = ["title Mine", f"open {root}", "box 1 2 3 4", *last_lines]
        return cli("edit", path, "--script", "-", input="\n".join(lines)).exit_code

    before = contents(path), contents(root)
    assert (status("quit --force"), status("write-all", "nonsense")) == (0, 2)
    assert (contents(path), contents(root)) == before
    assert status("write-all", "box 5 5 5 5", "quit --force") == 0
    assert (load_board(path).title, stored(root)[0]) == ("Mine", [BOX])
