"""Kept work stays until it is saved or thrown away by name, and finds its document."""

import shutil

import pytest

from tests.helpers.documents import board_file, contents, stored
from tests.helpers.terminal import Terminal
from tui_editor.core import edit, load_board, load_stage
from tui_editor.core.documents.storage.recovery.folder import abandoned, recovery_folder

CANDLE = [1, 7, 9]


def kept():
    return abandoned()[0]


def candles(root):
    return [row for row in stored(root)[2] if row[2] == 9]


@pytest.fixture
def root(editor, samples):
    """A stage whose editor was cut off with a candle unsaved."""
    editor(samples / "prison").command("place candle 7 9").__exit__()
    return samples / "prison"


@pytest.mark.parametrize(
    "keys", ["u", "uq", "u:box 1 1 1 1\r\x13", "u:box 1 1 1 1\rqd", "qd", ":q!\r", "\x17d"]
)
def test_recovering_does_not_use_the_work_up(editor, cli, root, keys):
    editor(root).until("Recover prison?").press("r", keys).__exit__()
    assert cli("recover", root).exit_code == 0
    assert (candles(root), kept()) == ([CANDLE], [])


@pytest.mark.parametrize("keys", ["\x13", "uU\x13", ":save-as other\r"])
def test_saving_recovered_work_ends_its_record(editor, root, keys, monkeypatch):
    monkeypatch.chdir(root.parent)
    editor(root).until("Recover prison?").press("r", keys).__exit__()
    assert kept() == []


def test_work_that_was_recovered_and_carried_on_is_offered_once(editor, cli, root):
    session = editor(root).until("Recover prison?").press("r")
    session.command("pick object 7", "move-by 3 0").__exit__()
    assert cli("recover").stdout.count("unsaved work") == 1
    assert "older" not in cli("recover", root).stderr
    assert (candles(root), kept()) == ([[1, 10, 9]], [])


def test_taking_theirs_over_recovered_work_keeps_its_record(editor, cli, root):
    session = editor(root).until("Recover prison?").press("r")
    edit(root, "box 1 2 3 4")
    session.press("ctrl+s", "t", ":wq\r").__exit__()
    assert (candles(root), cli("recover", root).exit_code, candles(root)) == ([], 0, [CANDLE])


def test_recovered_objects_keep_their_type_when_numbers_have_changed(cli, root):
    edit(root, "object-renumber candle", "object-renumber drip 1")
    cli("recover", root)
    assert load_stage(root).manifest.name_of(candles(root)[0][0]) == "candle"


def test_work_on_a_room_that_was_swapped_with_a_look_alike_is_a_conflict(editor, cli, samples):
    edit(root := samples / "prison", "copy-screen 5", "place rat 9 9", "screen 1", "place drip 8 8")
    editor(root).command("place candle 7 9").__exit__()
    edit(root, "swap-screens 5")
    assert cli("recover", root).exit_code == 1


def test_discarding_drops_only_the_work_that_was_shown(editor, cli, root):
    first = editor(root).press("escape").command("box 1 2 3 4")
    second = editor(root).until("added candle at 7,9")
    first.__exit__()
    second.press("D").until("added box").press("r", "ctrl+s").__exit__()
    assert (candles(root), stored(root)[0][-1], kept()) == ([], [1, 2, 3, 4], [])


def test_killing_the_old_editor_offers_its_work_in_the_new_one(samples):
    root = samples / "prison"
    with Terminal(root) as old:
        old.until("help").press(":place candle 7 9\r").until("Placed candle")
        with Terminal(root, size=(140, 24)) as new:
            new.until(f"process {old.process.pid}")
            old.process.terminate()
            new.until("added candle at 7,9").press("r").until("Key 7")
            assert new.press(":wq\r").exit_status() == 0
    assert (candles(root), kept()) == ([CANDLE], [])


def test_work_follows_a_renamed_stage(cli, root):
    new = root.rename(root.with_name("jail"))
    edit(new, "box 1 2 3 4")
    assert "fits jail" in cli("recover", root).stderr
    assert cli("recover", root.with_name("harbour")).exit_code == 2
    assert cli("recover", new, "--discard").exit_code == 2
    assert f"made in {root}" in cli("recover", new).stderr
    assert (candles(new), stored(new)[0][-1]) == ([CANDLE], [1, 2, 3, 4])
    assert (cli("recover", root).exit_code, root.exists(), kept()) == (2, False, [])


def test_the_picker_and_the_editor_offer_it_under_the_new_name(editor, root):
    root.rename(root.with_name("jail"))
    session = editor(root.parent).press("jail")
    assert any("jail" in row and "recover" in row for row in session.text.split("\n"))
    session.press("enter").until("Recover jail?").press("r", "ctrl+s")
    assert candles(root.with_name("jail")) == [CANDLE]


def test_saving_what_is_left_of_a_stage_keeps_the_work_for_the_rest(cli, root, tmp_path):
    (tmp_path / "far").mkdir()
    new = root.rename(tmp_path / "far/jail")
    assert "The work stays kept" in cli("recover", root).stderr
    assert load_stage(root).manifest == load_stage(new).manifest
    assert cli("recover", root).exit_code == 2
    assert cli("recover", new).exit_code == 0
    assert (candles(new), kept()) == ([CANDLE], [])


def test_work_on_a_stage_that_left_the_disk_merges_when_it_is_back(editor, cli, samples, tmp_path):
    session = editor(root := samples / "prison").command("place candle 7 9")
    root.rename(tmp_path / "away")
    session.until("went from the disk").__exit__()
    edit((tmp_path / "away").rename(root), "box 1 2 3 4")
    assert cli("recover", root).exit_code == 0
    assert (candles(root), stored(root)[0][-1]) == ([CANDLE], [1, 2, 3, 4])


def test_a_board_that_was_renamed_and_changed_can_be_named(editor, cli, tmp_path):
    old = board_file(tmp_path, "M.\n.+")
    editor(old).command("title Mine").__exit__()
    new = old.rename(tmp_path / "new.bricks")
    edit(new, "select 1 0", "paint plain")
    assert cli("recover", old, "--into", new).exit_code == 0
    assert (load_board(new).title, load_board(new).id_at((1, 0)) > 0) == ("Mine", True)
    assert kept() == []


def test_the_warning_lasts_while_work_cannot_be_kept(editor, samples, private_home):
    (private_home / "state").touch()
    session = editor(samples / "prison").command("place candle 7 9")
    assert "can't be kept" in session.until("can't be kept").press("l", "x", "u", "j").text
    (private_home / "state").unlink()
    session.until(lambda: "can't be kept" not in session.text)
    assert len(list(recovery_folder().iterdir())) == 1


def test_a_hang_up_loses_nothing_when_the_state_folder_fails(cli, samples, private_home):
    (private_home / "state").touch()
    with Terminal(samples / "prison") as terminal:
        terminal.until("help").press(":place candle 7 9\r").until("spare").hang_up()
        terminal.process.wait()
    (record,) = kept()
    assert record.file.parent.stat().st_mode & 0o777 == 0o700
    assert cli("recover", samples / "prison").exit_code == 0
    assert (candles(samples / "prison"), kept()) == ([CANDLE], [])


@pytest.mark.parametrize(
    "words",
    [
        ["edit", "prison", "--dry-run", "-c", "recover --discard"],
        ["edit", "prison", "--dry-run", "-c", "recover", "-c", "write"],
        ["edit", "prison", "--dry-run", "-c", "copy-samples more"],
        ["edit", "prison", "--dry-run", "-c", "new board b", "-c", "save-as c"],
        ["edit", "prison", "-c", "recover --discard", "-c", "nonsense"],
        ["edit", "prison", "-c", "copy-samples a/b", "-c", "open a/b/prison", "-c", "nonsense"],
        ["recover", "prison", "--dry-run"],
        ["recover", "prison", "--dry-run", "--discard"],
        ["upgrade", "old-crypt", "--dry-run"],
    ],
    ids=" ".join,
)
def test_a_dry_run_or_a_failed_script_touches_nothing(cli, root, private_home, monkeypatch, words):
    monkeypatch.chdir(root.parent)
    (record,) = kept()  # a second copy is what a real run would tidy away
    shutil.copy(record.file, record.file.with_stem(record.file.stem + "0"))

    def everything():
        return contents(root.parent), contents(private_home), sorted(root.parent.rglob("*"))

    before, result = everything(), cli(*words)
    assert ("unknown command 'nonsense'" in result.stderr) == ("nonsense" in words)
    assert (result.exit_code, everything()) == (2 if "nonsense" in words else 0, before)


@pytest.mark.parametrize(("line", "rows"), [("recover", [CANDLE]), ("recover --discard", [])])
def test_a_script_that_succeeds_settles_the_work(root, line, rows):
    edit(root, "box 1 2 3 4", line)
    assert (candles(root), kept()) == (rows, [])
