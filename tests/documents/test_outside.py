import shutil

import pytest

from tests.helpers.documents import CANDLE, MANIFEST, board_file, contents, stage_folder, stored
from tests.helpers.terminal import Terminal
from tui_editor.core import edit, load_board, load_stage

MINE, THEIRS = [1, 1, 1], [2, 2, 2]
ROOM = [[[0, 30, 64, 2]], 0, []]


@pytest.fixture
def root(tmp_path):
    return stage_folder(tmp_path, s1=ROOM, s2=[[[0, 20, 32, 2]], 0, []])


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


def test_an_answer_does_not_overrule_a_choice_saved_while_it_was_asked(editor, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    session = editor(path).command("title Mine")
    edit(path, "title Theirs")
    session.press("ctrl+s", "m", "escape", "ctrl+s").command("conflict")
    edit(path, "resolve ours")
    session.press("t").until(lambda: not session.tab.draft.conflicted_files).press("ctrl+s")
    assert load_board(path).title == "Mine"


def test_a_deleted_file_becomes_unsaved_work(editor, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    data, session = path.read_bytes(), editor(path)
    path.unlink()
    session.until("went from the disk").press("ctrl+s")
    assert path.read_bytes() == data


def test_undo_after_a_merge_takes_back_only_my_edit(editor, root):
    session = editor(root).command("place 1 1 1")
    edit(root, "place 2 2 2")
    session.press("ctrl+s", "m", "u", "ctrl+s")
    assert (stored(root)[2], session.tab.draft.is_unsaved) == ([THEIRS], False)
    session.press("U", "ctrl+s")
    assert sorted(stored(root)[2]) == [MINE, THEIRS]


def test_undo_stops_at_an_edit_that_is_in_conflict(editor, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    session = editor(path).command("title Mine")
    edit(path, "title Theirs")
    assert "in conflict with" in session.press("ctrl+s", "m", "escape", "u").message
    assert session.document.title == "Mine"


def test_undoing_all_the_way_past_taking_theirs_ends_at_theirs(editor, root):
    session = editor(root).command("place 1 1 1")
    edit(root, "place 2 2 2")
    session.press("ctrl+s", "t", "u", "u")
    assert [list(row[:3]) for row in session.document.screen(1).objects] == [THEIRS]
    assert (session.tab.draft.is_unsaved, session.tab.draft.outside.files) == (False, {})


def test_undo_keeps_a_type_that_someone_has_since_placed(editor, root, tmp_path):
    (tmp_path / "lamp.txt").write_text(CANDLE + "[frame]\nyy\n")
    session = editor(root).command(f"object-add {tmp_path}/lamp.txt", "write")
    edit(root, "screen 2", "place lamp 2 2")
    session.until("Reloaded").press("u")
    assert ("can't go past" in session.message, session.tab.draft.is_unsaved) == (True, False)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (["object-add gem.txt"], ["object-add gem.txt ruby"]),
        (["screen 2", "pick object 3", "delete"], ["object-remove prisoner"]),
        (["pick object 1", "delete"], ["swap-screens 5"]),
    ],
    ids=["shared art", "a removed type", "a look-alike room"],
)
def test_undo_stops_where_other_files_have_changed_its_meaning(
    editor, samples, monkeypatch, mine, theirs
):
    monkeypatch.chdir(samples)
    (samples / "gem.txt").write_text(CANDLE)
    edit("prison", "copy-screen 5", "place rat 9 9", "screen 1", "place drip 8 8")
    session = editor(samples / "prison").command(*mine, "write")
    edit("prison", *theirs)
    session.until("Reloaded").press("u")
    assert ("can't go past" in session.message, session.tab.draft.is_unsaved) == (True, False)


def test_undo_keeps_an_edit_that_someone_else_saved_too(editor, root):
    session = editor(root).command("title Jail")
    edit(root, "title Jail")
    session.until("Reloaded").press("u", "ctrl+s")
    assert load_stage(root).manifest.name == "Jail"


@pytest.mark.parametrize("screen", [1, 2])
@pytest.mark.parametrize("key", "omt")
def test_an_answer_is_only_about_what_its_question_showed(editor, root, key, screen):
    session = editor(root).command("screen 2", "place 1 1 1", "screen 1", "place 1 1 1")
    edit(root, "place 2 2 2")
    assert "levels/001.lvl changed on disk" in session.press("ctrl+s").text
    edit(root, f"screen {screen}", "box 5 5 5 5")
    assert f"levels/00{screen}.lvl changed on disk since" in session.press(key).text
    session.press("escape", "ctrl+s")
    assert stored(root, screen)[0][1:] == [[5, 5, 5, 5]]
    session.press("m", "ctrl+s")
    assert stored(root, screen)[0][1:] == [[5, 5, 5, 5]]
    assert MINE in stored(root, screen)[2]


@pytest.mark.parametrize(("key", "rows"), [("m", [THEIRS]), ("o", [THEIRS]), ("t", [])])
def test_placing_a_type_that_was_removed_outside_is_asked_about(editor, root, key, rows):
    session = editor(root).command("place gull 2 2")
    edit(root, "object-remove gull")
    assert "stage.toml changed on disk" in session.press("ctrl+s").text
    assert stored(root)[2] == []
    session.press(key, "ctrl+s")
    assert (stored(root)[2], 2 in load_stage(root).manifest.objects) == (rows, bool(rows))


def test_a_document_holds_still_under_a_question(editor, tmp_path):
    path, other = board_file(tmp_path, "M..\n...\n..A"), stage_folder(tmp_path, s1=[[], 0, []])
    session = editor(path, other).command("resize 2")
    assert "cut off" in session.text
    edit(path, "title Theirs")
    edit(other, "box 1 1 1 1")
    session.until(lambda: len(session.app.held_changes) == 2)
    assert session.document.title != "Theirs"
    session.press("escape")
    assert session.document.title == "Theirs"


def test_the_editor_carries_on_when_its_folder_is_made_anew(samples, tmp_path):
    root = samples / "prison"
    with Terminal(".", cwd=root) as terminal:
        terminal.until("help")
        other_branch = shutil.copytree(root, tmp_path / "branch")
        edit(other_branch, "box 1 2 3 4")
        shutil.rmtree(root)
        terminal.until("went from the disk")
        shutil.move(other_branch, root)
        terminal.until("Reloaded").press(":place candle 7 9\r:w\r").until("Saved prison")
        assert terminal.press(":object-add art/torch.txt spare\r:wq\r").exit_status() == 0
    boxes, _, objects = stored(root)
    assert (boxes[-1], objects[-1]) == ([1, 2, 3, 4], [1, 7, 9])


def test_a_stage_that_was_moved_away_is_saved_whole_or_not_at_all(editor, samples, tmp_path):
    root, away = samples / "prison", tmp_path / "away"
    session = editor(root).command("place candle 7 9")
    before = contents(root)
    root.rename(away)
    assert "can't be saved whole" in " ".join(session.press("ctrl+s").text.replace("│", "").split())
    assert "would lack" in session.press("a", f"{tmp_path}/copy\r").text
    assert (root.exists(), (tmp_path / "copy").exists()) == (False, False)
    away.rename(root)
    session.press("escape", "ctrl+s")
    assert (contents(root).keys(), stored(root)[2][-1]) == (before.keys(), [1, 7, 9])
    assert not any(map(session.document.damage, session.document.used_screens()))


def test_a_deleted_stage_that_was_all_read_is_written_whole(editor, root):
    session = editor(root).command("place 1 1 1", "write")
    before = contents(root)
    shutil.rmtree(root)
    session.press("ctrl+s")
    assert contents(root) == before
