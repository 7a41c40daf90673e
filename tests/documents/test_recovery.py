"""The real process on a real pty, ended in every way."""

import os
import shutil
import signal
import sys
import termios

import pytest

from tests.helpers.documents import board_file, contents, stored
from tests.helpers.terminal import Terminal
from tui_editor.core import edit, load_board
from tui_editor.core.documents.storage.recovery.folder import recovery_folder

CANDLE = [1, 7, 9]


def records():
    return list(recovery_folder().glob("*.rec"))


def place_candle(terminal):
    return terminal.until("help").press(":place candle 7 9\r").until("Placed candle")


@pytest.mark.parametrize("stalled", [False, True])
@pytest.mark.parametrize("ending", ["hang-up", "SIGTERM"])
def test_hang_up_and_sigterm_lose_nothing(cli, samples, ending, stalled):
    root, before = samples / "prison", contents(samples / "prison")
    with Terminal(root) as terminal:
        terminal.until("help")
        if stalled:
            termios.tcflow(terminal.child_fd, termios.TCOOFF)
            terminal.press("P:place candle 7 9\r").until(records)
        else:
            place_candle(terminal)
        if ending == "hang-up":
            terminal.hang_up()
        else:
            terminal.process.terminate()
            assert terminal.exit_status() == 128 + signal.SIGTERM
            assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
            assert stalled or b"\x1b[?1049l" in terminal.output
        assert terminal.exit_status() > 128
    assert contents(root) == before
    assert str(root) in cli("recover").stdout
    assert "screen 1: added candle at 7,9" in cli("recover", root).stdout
    assert (stored(root)[2][-1], records()) == (CANDLE, [])


SIGNALLED_AS_A_DIALOG_OPENS = """
import signal
from tui_editor.ui.dialogs import factory
dialog_for = factory.dialog_for
def signalled(*arguments):
    signal.raise_signal(signal.{name})
    return dialog_for(*arguments)
factory.dialog_for = signalled
from tui_editor.__main__ import run; run()
"""


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_keys_that_came_before_the_end_are_run(samples, name):
    command = (sys.executable, "-c", SIGNALLED_AS_A_DIALOG_OPENS.format(name=name))
    with Terminal(samples / "prison", command=command) as terminal:
        terminal.until("help").press(":place candle 7 9\r:w\r")
        assert terminal.exit_status() == 128 + signal.Signals[name]
    assert (stored(samples / "prison")[2][-1], records()) == (CANDLE, [])


def killed_with_a_candle(root):
    with Terminal(root) as terminal:
        place_candle(terminal).until(records)
        terminal.process.kill()


def test_after_sigkill_the_next_open_offers_the_work_and_merges_it(samples):
    root = samples / "prison"
    killed_with_a_candle(root)
    assert [path.stat().st_mode & 0o777 for path in (recovery_folder(), *records())] == [
        0o700,
        0o600,
    ]
    edit(root, "place torch 1 1")
    with Terminal(root) as terminal:
        terminal.until("added candle at 7,9").until("prison has changed since").press("r")
        terminal.until("Key 8")
        assert stored(root)[1] == 7
        assert terminal.press(":wq\r").exit_status() == 0
    assert (stored(root)[2][-2:], records()) == ([CANDLE, [2, 1, 1]], [])


def test_a_damaged_record_is_reported_and_not_used(cli, samples):
    killed_with_a_candle(samples / "prison")
    (record,) = records()
    record.write_bytes(record.read_bytes()[:-1] + b"\x08")
    result = cli("recover", samples / "prison")
    assert (result.exit_code, stored(samples / "prison")[1]) == (2, 6)
    assert "wrong checksum" in result.stderr


def test_a_document_that_was_never_saved_comes_back(cli, tmp_path):
    with Terminal(cwd=tmp_path) as terminal:
        terminal.until("New board").press("new b\r").until("untitled").press("\r", "Nfresh\r")
        terminal.until("Set the title").hang_up()
        terminal.exit_status()
    assert not os.listdir(tmp_path)
    with Terminal(cwd=tmp_path) as terminal:
        terminal.until("never saved").press("enter").until("Recover untitled.bricks?")
    assert cli("recover", tmp_path / "untitled.bricks").exit_code == 0
    assert load_board(tmp_path / "untitled.bricks").title == "fresh"


def test_quitting_asks_and_discarding_keeps_nothing(samples):
    with Terminal(samples / "prison") as terminal:
        place_candle(terminal).until(records).press("q").until("Save and quit").press("d")
        assert terminal.exit_status() == 0
    assert (stored(samples / "prison")[1], records()) == (6, [])


def test_a_second_editor_is_told_who_has_it_and_leaves_their_work(cli, samples):
    with Terminal(samples / "prison") as first:
        place_candle(first).until(records)
        with Terminal(samples / "prison/levels/002.lvl", size=(140, 24)) as second:
            second.until(f"process {first.process.pid}").until("screen 2")
        assert cli("recover", samples / "prison").exit_code == 2


def test_an_editor_does_not_take_itself_for_a_second_one(editor, samples):
    app = editor(samples / "prison", samples / "classic.bricks").press("\x0e")
    assert (app.tab.draft.name, app.message) == ("classic.bricks", "")


@pytest.mark.parametrize("broken", ["edits.removed", "object_page.draw"])
def test_a_bug_keeps_the_work_says_where_and_exits_non_zero(cli, samples, broken):
    program = (
        "from tui_editor.core.stage.changes import edits\n"
        "from tui_editor.core.stage.editor.drawing import object_page\n"
        f"{broken} = lambda *_: 1 / 0\n"
        "from tui_editor.__main__ import run; run()"
    )
    with Terminal(samples / "prison", command=(sys.executable, "-c", program)) as terminal:
        place_candle(terminal).press("x" if broken.startswith("edits") else "w")
        assert terminal.exit_status() == 1
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
        assert b"is kept in" in terminal.output
        assert b"Traceback" not in terminal.output
    cli("recover", samples / "prison")
    assert stored(samples / "prison")[2][-1] == CANDLE


def test_a_merge_conflict_left_open_is_kept_with_the_work(editor, cli, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    session = editor(path).command("title Mine")
    edit(path, "title Theirs")
    session.press("ctrl+s", "m", "escape").__exit__()
    assert cli("recover", path).exit_code == 1
    assert load_board(path).title == "Mine"
    edit(path, "resolve theirs")
    assert load_board(path).title == "Theirs"


def test_work_on_a_stage_that_has_since_gone_comes_back(editor, cli, samples):
    editor(root := samples / "prison").command("place candle 7 9").__exit__()
    shutil.rmtree(root)
    assert cli("recover", root).exit_code == 0
    assert stored(root)[2][-1] == CANDLE


def test_recovering_does_not_overwrite_a_file_that_was_damaged_since(editor, cli, tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    editor(path).command("title Mine").__exit__()
    path.write_bytes(b"\x01\x09cut")
    assert "move this file away" in cli("recover", path).stderr
    assert path.read_bytes() == b"\x01\x09cut"
    editor(path).until("Recover test.bricks?").press("r", "ctrl+s", "o", "ctrl+s")
    assert load_board(path).title == "Mine"


def test_the_user_hears_when_work_cannot_be_kept(editor, samples, private_home):
    (private_home / "state").touch()
    session = editor(samples / "prison").command("place candle 7 9")
    session.until("can't be kept for recovery").press("ctrl+s")
    assert stored(samples / "prison")[2][-1] == CANDLE
