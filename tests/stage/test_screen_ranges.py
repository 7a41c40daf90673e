"""Screen commands on ranges. A screen is known by the x of its one object, and its backdrop."""

import random

import pytest
from PIL import Image

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tui_editor.core import load_stage
from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.changes.whole_screens import swapped
from tui_editor.core.stage.editor.charting import chart_of

CHAPTERS = '[[chapters]]\nname = "One"\nscreens = "1-2"\n'
BEFORE = {1: 1, 2: 2, 3: 3, 4: 4, 13: 13}


@pytest.fixture
def root(tmp_path):
    levels = {f"s{number}": [[], 1, [[1, number, 0]]] for number in BEFORE}
    root = stage_folder(tmp_path, MANIFEST + CHAPTERS, **levels)
    (root / "backdrops").mkdir()
    for number in BEFORE:
        Image.new("L", (1, 1), number).save(root / f"backdrops/{number:03}.png")
    return root


def rooms(stage):
    """Which of the first screens each now is."""
    found = {}
    for number in stage.used_screens():
        objects, backdrop = stage.screen(number).objects, stage.backdrop(number)
        assert [placed.x for placed in objects] == (
            [backdrop.getpixel((0, 0))[0]] if backdrop else []
        )
        if objects:
            found[number] = objects[0].x
    return found


def after(changes):
    return {number: room for number, room in (BEFORE | changes).items() if room}


def run(cli, root, lines):
    return cli("edit", root, *(word for line in lines.split("; ") for word in ("-c", line)))


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        ("copy-screen 3", {3: 1}),
        ("copy-screen 3 # as a comment says", {3: 1}),
        ("copy-screen # to the clipboard; screen 3; paste-screen # here", {3: 1}),
        ("copy-screen 3-5, 20", {3: 1, 4: 1, 5: 1, 20: 1}),
        ("copy-screen 1-3 to 2", {2: 1, 3: 2, 4: 3}),
        ("copy-screen 2-4 1", {1: 2, 2: 3, 3: 4}),
        ("copy-screen 1 - 2, 13 to 5", {5: 1, 6: 2, 17: 13}),
        ("copy-screen 1-2 to 21-24", {21: 1, 22: 2, 23: 1, 24: 2}),
        ("copy-screen 1-3 to 11", {11: 1, 12: 2, 13: 3}),
        ("copy-screen 4-5 to 1", {1: 4, 2: None}),
        (
            "mark-screens 1, 3; copy-screen; clear-screen 1-4; paste-screen 2",
            {1: None, 2: 1, 3: None, 4: 3},
        ),
        ("copy-screen; paste-screen 3, 13", {3: 1, 13: 1}),
        ("swap-screens 3", {1: 3, 3: 1}),
        ("swap-screens; screen 3; swap-screens", {1: 3, 3: 1}),
        ("swap-screens; screen 3; backdrop none 9; swap-screens", {1: 3, 3: 1}),
        ("swap-screens 1-2 with 3-4", {1: 3, 2: 4, 3: 1, 4: 2}),
        ("swap-screens 1-2 13", {1: 13, 2: None, 13: 1, 14: 2}),
        ("swap-screens 3-4", {1: 3, 2: 4, 3: 1, 4: 2}),
        ("swap-screens 1-3 with 2", {1: 4, 2: 1, 3: 2, 4: 3}),
        ("swap-screens 2-4 with 1-3", {1: 2, 2: 3, 3: 4, 4: 1}),
        ("clear-screen", {1: None}),
        ("clear-screen --force # even so", {1: None}),
        ("clear-screen 2-3, 13", {2: None, 3: None, 13: None}),
    ],
)
def test_lines(cli, root, lines, changes):
    result = run(cli, root, lines)
    assert result.exit_code == 0, result.output
    assert rooms(load_stage(root)) == after(changes)
    assert (root / "stage.toml").read_text() == MANIFEST + CHAPTERS


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("copy-screen 1-3 to 143", "run on to 145"),
        ("copy-screen 1-2 to 5-7", "2 screens don't go evenly into 3"),
        ("swap-screens 1-2 with 5-8", "can't swap 2 screens with 4"),
        ("clear-screen 1 2", "expected screens such as"),
        ("clear-screen ,", "expected screens such as"),
        ("clear-screen 3-1", "not '3-1'"),
        ("clear-screen 145", "from 1 to 144"),
        ("clear-screen 1-9", "009.lvl"),
        ("copy-screen 1-2 to 8", "clear-screen --force"),
        ("swap-screens 1-2 with 8", "009.lvl"),
    ],
)
def test_a_refusal_changes_nothing(cli, root, line, reason):
    (root / "levels/009.lvl").write_bytes(b"\x93\x90")
    original = contents(root)
    result = run(cli, root, line)
    assert result.exit_code != 0
    assert reason in result.output
    assert contents(root) == original


def test_force_clears_the_damaged_screens_of_a_range(cli, root):
    (root / "levels/009.lvl").write_bytes(b"\x93\x90")
    run(cli, root, "clear-screen 4-9 --force")
    assert stored(root, 9) == [[], 0, []]
    assert not (root / "levels/008.lvl").exists()


def test_a_swap_loses_no_screen_however_the_sides_overlap(root):
    manifest, chance = load_stage(root).manifest, random.Random(1)
    for _ in range(200):
        size = chance.randint(2, 6)
        one, other = (sorted(chance.sample(range(1, 10), size)) for _ in range(2))
        moves = swapped(one, other, manifest)
        assert sorted(moves) == sorted(moves.values()) == sorted({*one, *other})
        assert [moves[target] for target in other] == one


def test_one_backdrop_goes_on_a_range(cli, root):
    run(cli, root, f"backdrop none 1-4; backdrop {root}/backdrops/013.png 2-3, 20")
    files = contents(root / "backdrops")
    assert files == dict.fromkeys(["002.png", "003.png", "013.png", "020.png"], files["013.png"])


@pytest.mark.parametrize(
    ("keys", "changes"),
    [
        ("ovljx", {1: None, 2: None, 13: None}),
        ("o ll x", {1: None, 3: None}),
        ("ovlvll ll x", {1: None, 2: None, 4: None}),
        ("o\x01 x", {2: None, 3: None, 4: None, 13: None}),
        ("ovjylp", {14: 1, 26: 13}),
        ("oyjvlp", {13: 1, 14: 1}),
        ("ovlsls", {1: 3, 2: 4, 3: 1, 4: 2}),
        ("ovl\x1b[27ux", {2: None}),
        ("osl\x1b[27usls", {2: 3, 3: 2}),
        ("oslx", {2: None}),
        ("ovl\rox", {2: None}),
    ],
)
def test_keys_mark_screens_in_the_overview_and_one_undo_takes_it_back(editor, root, keys, changes):
    original = contents(root)
    session = editor(root).press(keys, "ctrl+s")
    assert rooms(load_stage(root)) == after(changes)
    session.press("u", "ctrl+s")
    assert rooms(session.document) == BEFORE
    assert original.items() <= contents(root).items()


def test_chapters_keep_their_numbers_and_take_marked_screens(editor, root):
    session = editor(root).command("swap-screens 1-2 with 13")
    assert session.message == "Swapped screens 1-2 with screens 13-14; chapters keep their numbers"
    session.press("ojvl").command("chapter One")
    assert session.document.manifest.chapters[0].screens == {1, 2, 13, 14}


def test_screens_keep_their_shape_in_a_stage_of_other_columns(editor, root, tmp_path):
    narrow = stage_folder(
        tmp_path / "narrow", MANIFEST.replace("[64, 32]", "[64, 32]\ncolumns = 3")
    )
    session = editor(root, narrow).press("ovljy", "ctrl+n").command("paste-screen 2")
    assert rooms(session.document) == {2: 1, 3: 2, 5: 13}


def test_the_mouse_marks_screens_in_the_overview(editor, root):
    session = editor(root).press("o")
    manifest, chart = session.document.manifest, chart_of(session.tab.context())
    cells = {
        manifest.screen_at(*chart.place_at((x, y))): (x, y + 1)
        for x, y in Rect(0, 0, *chart.room.cells).points()
    }
    x, y = cells[4]
    session.drag(cells[2], cells[3], cells[15]).press("v", f"\x1b[<16;{x + 1};{y + 1}M")
    assert session.message == "Marked screens 2-4, 14-15"
