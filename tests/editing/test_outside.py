import pytest

from tests.helpers.documents import CANDLE, MANIFEST, board_file, stage_folder, stored
from tui_editor.core import edit, load_board

MINE, THEIRS = [1, 1, 1], [2, 2, 2]


@pytest.fixture
def root(tmp_path):
    return stage_folder(tmp_path, s1=[[], 0, []])


def test_other_files_reload_and_undo_leaves_them_be(editor, root):
    session = editor(root).command("place 1 1 1")
    edit(root, "screen 2", "place 2 2 2")
    session.until("Reloaded levels/002.lvl").press("u", "ctrl+s")
    assert (stored(root, 1)[2], stored(root, 2)[2]) == ([], [THEIRS])


def test_art_and_the_manifest_reload_and_a_broken_one_is_waited_out(editor, root):
    session = editor(root)
    assert len(session.document.directory[1].frames) == 3
    (root / "art/candle.txt").write_text(CANDLE + "[frame]\nyy\n")
    session.until(lambda: len(session.document.directory[1].frames) == 4)
    (root / "stage.toml").write_text("name = ")
    session.until("Kept what was open: stage.toml")
    assert "changed on disk" in session.command("hold 1 9", "write").text
    assert (root / "stage.toml").read_text() == "name = "
    (root / "stage.toml").write_text(MANIFEST.replace("gull", "tern"))
    session.press("escape", "u").until(lambda: session.document.manifest.name_of(2) == "tern")


@pytest.mark.parametrize(("key", "rows"), [("m", [MINE, THEIRS]), ("o", [MINE]), ("t", [THEIRS])])
def test_a_clash_is_the_users_choice(editor, root, key, rows):
    session = editor(root).command("place 1 1 1")
    edit(root, "place 2 2 2")
    assert "Merge the two" in session.press("ctrl+s").text
    assert stored(root)[2] == [THEIRS]
    session.press(key, "ctrl+s")
    assert stored(root)[2] == rows


def test_a_clash_is_raised_unasked_and_taking_theirs_can_be_undone(editor, root):
    session = editor(root).command("place 1 1 1")
    edit(root, "place 2 2 2")
    session.until("Merge the two").press("t", "u", "ctrl+s")
    assert ("Merge the two" in session.text, stored(root)[2]) == (True, [THEIRS])
    session.press("o", "ctrl+s")
    assert stored(root)[2] == [MINE]


def test_a_conflict_put_off_keeps_both_sides_for_later(editor, cli, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    session = editor(path).command("title Mine")
    edit(path, "title Theirs")
    assert "Conflict 1 of 1" in session.press("ctrl+s", "m").text
    session.press("escape", "ctrl+s")
    assert (load_board(path).title, cli("check", path).exit_code) == ("Mine", 1)
    edit(path, "resolve theirs")
    assert (load_board(path).title, cli("check", path).exit_code) == ("Theirs", 0)


def test_a_deleted_file_becomes_unsaved_work(editor, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    data, session = path.read_bytes(), editor(path)
    path.unlink()
    session.until("went from the disk").press("ctrl+s")
    assert path.read_bytes() == data
