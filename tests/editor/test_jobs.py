"""Long commands in the real editor. Each is held at its first step until the test lets it go."""

import shutil
import sys
import threading
from random import Random

import pytest

from tests.bricks.solving import ENDLESS
from tests.helpers.documents import contents, stage_folder, stored
from tests.helpers.terminal import PATIENCE, Terminal
from tui_editor.core import edit, save
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.writer import write_files
from tui_editor.core.bricks.solver.live import LiveSolver
from tui_editor.core.bricks.solver.verdict import Verdict
from tui_editor.core.documents.storage import saving

CANDLE, GULL = 1, 2
REPLACE = ":replace candle gull --stage\r"


@pytest.fixture
def root(tmp_path):
    def level():
        return [[[0, 30, 64, 2]], 2, [[CANDLE, 32, 16], [CANDLE, 8, 8]]]

    return stage_folder(tmp_path, s1=level(), s2=level(), s3=level())


@pytest.fixture
def gate(monkeypatch):
    """Set, it lets jobs go on."""
    gate, each = threading.Event(), Progress.each

    def held(progress, items):
        for item in each(progress, items):
            assert gate.wait(PATIENCE)
            yield item

    monkeypatch.setattr(Progress, "each", held)
    yield gate
    gate.set()


def types(session, number=1):
    return [placed.type for placed in session.document.screen(number).objects]


def status_line(session):
    return session.text.split("\n")[-2]


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        (REPLACE, "Replacing candle with gull… 1 of 3 · ctrl+g cancels"),
        ("!", "Checking stage… 1 of 3"),
        (":uses candle\r", "Finding candle… 1 of 3"),
        ("x\x13", "Saving stage… 1 of 3"),
    ],
)
def test_a_job_shows_its_progress_and_the_cursor_moves_meanwhile(editor, root, gate, keys, title):
    session = editor(root).send(keys).until(title)
    assert "32,16" in status_line(session)
    assert "38,18" in status_line(session.send("3l", "j"))
    gate.set()
    assert title not in session.press().text


def test_an_edit_waits_for_the_job_and_so_do_the_keys_after_it(editor, root, gate):
    session = editor(root).send(REPLACE, "l", "h", "x", "l")
    assert "then x l" in session.text
    assert ("32,16" in status_line(session), types(session)) == (True, [CANDLE, CANDLE])
    gate.set()
    session.press()
    assert (types(session), types(session, 3)) == ([GULL], [GULL, GULL])
    assert "34,16" in status_line(session)
    assert types(session.press("u")) == [GULL, GULL]
    assert types(session.press("u"), 3) == [CANDLE, CANDLE]


def test_the_result_is_still_told_after_keys_that_only_moved(editor, root, gate):
    session = editor(root).send(REPLACE, "l")
    gate.set()
    session.until(lambda: types(session) == [GULL, GULL])  # and nothing else asks for a redraw
    assert "Replaced 6 × candle with gull on 3 screens" in session.text


def test_keys_typed_ahead_go_to_the_menu_that_the_job_opens(editor, root, gate):
    session = editor(root).send(":uses candle\r", "down", "down", "enter")
    gate.set()
    assert "screen 3" in session.press().text.split("\n")[0]


def test_a_job_can_follow_a_job_and_the_editor_then_leaves(editor, root, gate):
    session = editor(root).send(REPLACE, "x", ":wq\r")
    gate.set()
    session.until(lambda: session.workspace.finished)
    assert (stored(root)[2], stored(root, 3)[2][0]) == ([[GULL, 8, 8]], [GULL, 32, 16])


@pytest.mark.parametrize("keys", [REPLACE, "x\x13"])
def test_cancelling_changes_nothing_and_drops_the_keys_that_waited(editor, root, gate, keys):
    before = contents(root)
    session = editor(root).send(keys).until("1 of 3")
    document = session.document
    assert "then 9 x" in session.send("l", "9x").text
    session.send(":clear-screen\r", "\x07", "j")
    gate.set()
    assert "Cancelled" in session.press().text
    assert (session.document, contents(root)) == (document, before)
    assert "34,18" in status_line(session)


def test_a_cancel_too_late_for_a_save_still_drops_the_keys(editor, root, monkeypatch):
    is_writing, may_write = threading.Event(), threading.Event()

    def write_slowly(contents):
        is_writing.set()
        assert may_write.wait(PATIENCE)
        write_files(contents)

    monkeypatch.setattr(saving, "write_files", write_slowly)
    session = editor(root).send("x\x13").until(is_writing.is_set)
    session.send(":clear-screen\r", "\x07")
    may_write.set()
    assert "Saved stage" in session.press().text
    assert (types(session), stored(root)[2]) == ([CANDLE], [[CANDLE, 8, 8]])


def test_a_change_from_outside_waits_for_the_job_and_is_not_lost(editor, root, gate):
    session = editor(root).send(REPLACE)
    (root / "levels/004.lvl").write_bytes((root / "levels/001.lvl").read_bytes())
    session.until(lambda: session.workspace.jobs._waiting)
    gate.set()
    session.until(lambda: types(session, 4))
    assert (types(session, 3), types(session, 4)) == ([GULL, GULL], [CANDLE, CANDLE])


def test_a_save_that_is_under_way_when_the_editor_is_cut_off_is_finished(editor, cli, root, gate):
    session = editor(root).send("x\x13").until("Saving")
    gate.set()
    session.__exit__()
    assert stored(root)[2] == [[CANDLE, 8, 8]]
    assert "No unsaved work" in cli("recover").stderr


HELD_UNTIL_A_FILE_EXISTS = """
import os, time
from tui_editor.core.base.progress import Progress
each = Progress.each
def held(progress, items):
    while not os.path.exists({gate!r}):
        time.sleep(0.01)
    return each(progress, items)
Progress.each = held
from tui_editor.__main__ import run; run()
"""


@pytest.mark.parametrize("ending", ["hang-up", "SIGTERM"])
@pytest.mark.parametrize("last_keys", ["", ":wq\r"])
def test_keys_that_wait_for_a_job_outlast_the_connection(cli, root, tmp_path, ending, last_keys):
    gate = tmp_path / "gate"
    program = HELD_UNTIL_A_FILE_EXISTS.format(gate=str(gate))
    with Terminal(root, command=(sys.executable, "-c", program)) as terminal:
        terminal.until("help").press(REPLACE, "x", last_keys)
        terminal.until("then x : w q enter" if last_keys else "then x")
        if ending == "hang-up":
            terminal.hang_up()
        else:
            terminal.process.terminate()
            terminal.until(lambda: b"\x1b[?1049l" in terminal.output)
        gate.touch()
        terminal.exit_status()
    if not last_keys:
        assert cli("recover", root).exit_code == 0
    assert (stored(root)[2], stored(root, 3)[2][0]) == ([[GULL, 8, 8]], [GULL, 32, 16])


@pytest.mark.parametrize("seed", range(8))
def test_any_keys_typed_during_a_job_mean_what_they_would_after_it(
    editor, root, tmp_path, gate, seed
):
    chance = Random(seed)
    start = [REPLACE, "!", ":uses candle\r", "x\x13"][seed % 4]
    looking = chance.choices([*"hjklnNcg*v+-23", "\t", " "], k=6)
    keys = looking + chance.choices([*"hjklHJKLxuUyp.*>b", "\t", "enter", "escape"], k=14)
    twin = shutil.copytree(root, tmp_path / "twin" / root.name)

    hurried = editor(root).send(start, *keys)
    gate.set()
    hurried.press()
    patient = editor(twin).press(start)
    for key in keys:
        patient.press(key)

    for session in (hurried, patient):
        session.press("escape", "escape", "ctrl+s")
    assert contents(root) == contents(twin)
    assert hurried.tab.view == patient.tab.view
    assert [step.label for step in hurried.tab.history.done] == [
        step.label for step in patient.tab.history.done
    ]


def test_a_script_runs_a_job_as_one_undo_step(root):
    messages = edit(root, "replace candle gull --stage", "uses gull", "undo", "uses gull")
    assert (messages[0], messages[-1]) == (
        "Replaced 6 × candle with gull on 3 screens",
        "No screen uses gull",
    )


class TestSearches:
    """With a solver that answers only when it is told to."""

    @pytest.fixture
    def searches(self, monkeypatch):
        """Each search's board, its progress, and the event that makes it answer."""
        pytest.importorskip("numba")
        searches = []

        def search(_, board, metric, budget, progress):
            searches.append((board, progress, answer := threading.Event()))
            while not answer.is_set():
                progress.rest(0.005)
            return Verdict("unknown", reason=f"answer {len(searches)}")

        monkeypatch.setattr(LiveSolver, "search", search)
        return searches

    @pytest.fixture
    def path(self, tmp_path):
        save(ENDLESS, tmp_path / "endless.bricks")
        return tmp_path / "endless.bricks"

    def test_an_edit_cancels_the_search_of_the_board_before(self, editor, path, searches):
        session = editor(path, solver=True).until(lambda: searches)
        session.command("resize 12").until(lambda: len(searches) == 2)
        (_, first, _), (board, _, answer) = searches
        session.until(first._cancelled.is_set)
        answer.set()
        assert (board.side, "answer 2" in session.until("answer").text) == (12, True)

    def test_a_hint_is_dropped_once_the_player_has_moved_on(self, editor, path, searches):
        session = editor(path).press("P", "n").until(lambda: searches)
        assert "Searching…" in session.text
        session.press("r")
        searches[0][2].set()
        session.until(lambda: not session.workspace.tab_jobs._started)
        assert "From here" not in session.text

    def test_a_hint_is_told_if_not(self, editor, path, searches):
        session = editor(path).press("P", "n", "l").until(lambda: searches)
        searches[0][2].set()
        assert "From here: answer 1" in session.until("From here").text

    def test_cancel_stops_a_hint(self, editor, path, searches):
        session = editor(path).press("P", "n").until(lambda: searches)
        assert "Cancelled" in session.press("\x07").text
        assert searches[0][1]._cancelled.is_set()
        assert "Nothing is under way" in session.press("\x07").text
