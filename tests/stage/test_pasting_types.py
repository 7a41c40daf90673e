"""A paste into another stage brings the object types and their art."""

import json
import shutil

import pytest
from PIL import Image

from tests.helpers.documents import CANDLE, contents, stage_folder, stored
from tui_editor.core import load_stage
from tui_editor.core.stage.render.screen_image import render_screen

HEAD = 'format = 1\nname = "Test"\nscreen = [64, 32]\n'
SOURCE = (
    HEAD
    + """
[objects.1]
name = "owl"
art = 'ART\\Candle.txt'
glyph = "oO0"
hold = [1, 2, 3]
drift = [0.29, -1]
period = 50
wrap = true
properties = { born = 2003-01-02, nest = { eggs = [1, 2] }, young = [{ name = "a" }] }

[objects.2]
name = "guard"
art = "sheets/guard.json"
tag = "walk"

[objects.3]
name = "flag"
art = "pictures/guard.png"
frame = [2, 4]

[objects.4]
name = "unused"
art = "art/candle.txt"
"""
)
DATA = {"name": "Bob", "class": "foe", "flip": "x", "properties": {"hits": 2}, "other": [1]}
BOXES = [[0, 20, 9, 2, {"class": "one-way"}]]
ROWS = [[1, 0, 0, 4], [2, 10, 0], [3, 20, 0], [2, 30, 9, 0, DATA]]
PASTES = {
    "things": ("select-all", "copy", "paste 0 0"),
    "a screen": ("overview", "copy-screen", "paste-screen"),
}


def sheet_over(image):
    frames = [
        {"frame": {"x": x, "y": 0, "w": 2, "h": 4}, "duration": 100 + x * 50} for x in (0, 2, 4)
    ]
    tags = [{"name": "walk", "from": 1, "to": 2, "direction": "forward"}]
    return json.dumps({"frames": frames, "meta": {"image": image, "frameTags": tags}})


@pytest.fixture
def source(tmp_path):
    root = stage_folder(tmp_path / "source", SOURCE, s1=[BOXES, len(ROWS), ROWS])
    for folder in ("sheets", "pictures"):
        (root / folder).mkdir()
    (root / "sheets/guard.json").write_text(sheet_over("../pictures/guard.png"))
    Image.frombytes("RGB", (6, 4), bytes(range(100, 172))).save(root / "pictures/guard.png")
    return root


@pytest.fixture
def target(tmp_path):
    """Its type 1 and its art/candle.txt are other things than the source's."""
    root = stage_folder(
        tmp_path / "target", HEAD + '[objects.1]\nname = "lamp"\nart = "art/candle.txt"\n'
    )
    (root / "art/candle.txt").write_text(CANDLE.replace("white", "blue"))
    return root


def named(stage):
    return {entry.name: entry._replace(art="") for entry in stage.manifest.objects.values()}


def pictures(stage):
    return [render_screen(stage, 1, tick).tobytes() for tick in range(12)]


@pytest.mark.parametrize("what", PASTES)
def test_types_come_whole_though_their_stage_has_gone(editor, source, target, what):
    choose, copy, paste = PASTES[what]
    original, own_files = load_stage(source), contents(target)
    wanted, entries = pictures(original), named(original)
    session = editor(source, target).command(choose, copy, "close")
    shutil.rmtree(source)
    assert "brought owl, guard and flag, with 3 art files" in session.command(paste).message
    session.press("ctrl+s")
    stage = load_stage(target)
    assert pictures(stage) == wanted
    assert (stored(target)[0], stored(target)[2][3][4], stage.manifest.format) == (BOXES, DATA, 2)
    assert list(named(stage)) == ["lamp", "owl", "guard", "flag"]
    assert all(named(stage)[name] == entries[name] for name in ("owl", "guard", "flag"))
    assert contents(target)["art/candle.txt"] == own_files["art/candle.txt"]

    session.command("screen 2", paste)
    assert "art" not in session.message
    assert session.document.manifest == stage.manifest
    assert session.document.screen(2) == stage.screen(1)
    session.press("uu", "ctrl+s")
    assert {
        name: data for name, data in contents(target).items() if "levels" not in name
    } == own_files


def test_art_that_is_not_in_view_is_read_when_it_is_copied(editor, source, target):
    wanted = pictures(load_stage(source))
    (source / "levels/001.lvl").rename(source / "levels/100.lvl")
    (source / "levels/001.lvl").write_bytes(b"\x93\x90\x00\x90")
    session = editor(source, target).command("mark-screens 100", "copy-screen", "close")
    (source / "pictures/guard.png").write_text("changed")
    assert pictures(session.command("paste-screen").document) == wanted


def test_a_floating_paste_shows_its_art_and_changes_nothing(editor, source, target):
    session = editor(source, target).command("pick object 3", "copy").press("ctrl+n")

    def colours():
        return {colour for row in session.cells for cell in row for colour in (cell.fg, cell.bg)}

    session.command("place lamp 60 30", "cursor 8 8").press("escape")
    before, plain = session.document, colours()
    floating = session.press("p") and colours()
    assert session.document is before
    session.press("enter")
    assert colours() - plain
    assert colours() - plain <= floating
    assert session.press("u", "p", "escape").document is before


def test_repeating_a_paste_after_undo_brings_the_types_again(editor, source, target):
    session = editor(source, target).command("pick object 2", "copy").press("ctrl+n", "p\ru.")
    (placed,) = session.document.screen(1).objects
    assert len(session.document.directory[placed.type].frames) == 2


def test_a_namesake_is_used_as_it_is(editor, source, target):
    manifest = target / "stage.toml"
    manifest.write_text(
        manifest.read_text().replace("objects.1", "objects.8").replace("lamp", "Owl")
    )
    session = editor(source, target).command("pick object 1", "copy").press("ctrl+n")
    files = session.document.files()
    assert session.command("paste 0 0").message.endswith("this stage has its own art for Owl")
    assert session.document.screen(1).objects == ((8, 0, 0, 4),)
    assert files.items() <= session.document.files().items()


def test_a_type_that_was_renamed_since_the_copy_is_not_brought_again(editor, source):
    session = editor(source).command("pick object 1", "copy", "object-rename owl bat", "paste 5 5")
    assert session.message == "Pasted bat at 5,5"


def test_pasting_back_and_forth_adds_no_file(editor, source, target):
    session = editor(source, target).command("select-all", "copy").press("ctrl+n")
    session.command("paste 0 0", "select-all", "cut")
    files = set(session.document.directory.pictures)
    session.command("object-remove guard", "object-remove flag", "paste 0 0")
    assert session.message.endswith("brought guard and flag")
    assert set(session.document.directory.pictures) == files
    assert ";" not in session.press("ctrl+n").command("paste 0 0").message


def test_two_types_of_one_name_stay_apart(editor, source, target):
    (source / "stage.toml").write_text(SOURCE.replace('"flag"', '"guard"'))
    session = editor(source, target).command("copy-screen").press("ctrl+n")
    session.command("paste-screen", "paste-screen 2")
    assert pictures(session.document) == pictures(load_stage(source))
    assert session.document.screen(2) == session.document.screen(1)


def test_another_imports_foreground_is_not_taken_for_this_ones(editor, source, target):
    for root, name in ((source, "owl"), (target, "lamp")):
        manifest = root / "stage.toml"
        manifest.write_text(manifest.read_text().replace(name, "foreground-001"))
    session = editor(source, target).command("copy-screen").press("ctrl+n")
    assert "brought foreground-001-2," in session.command("paste-screen").message
    assert pictures(session.document) == pictures(load_stage(source))
    assert session.command("paste-screen 2").message == "Pasted over screen 2"


def test_a_type_without_art_takes_none_of_this_stages(editor, source, target):
    (source / "art/candle.txt").unlink()
    session = editor(source, target).command("pick object 1", "copy").press("ctrl+n")
    assert "the art of owl couldn't be read" in session.command("paste 0 0").message
    (placed,) = session.document.screen(1).objects
    assert "no such file" in session.document.directory[placed.type].problem


def test_a_screen_of_another_size_is_remarked_on(editor, source, target):
    session = editor(source, target).command("copy-screen").press("ctrl+n")
    message = session.command("screen-size 80x40", "paste-screen").message
    assert message.endswith("copied at 64×32, and not scaled")


@pytest.mark.parametrize("what", PASTES)
def test_an_unknown_type_does_not_turn_into_one_of_the_other_stage(editor, tmp_path, target, what):
    choose, copy, paste = PASTES[what]
    level = [[], 2, [[1, 0, 0], [7, 9, 0]]]
    source = stage_folder(tmp_path / "source", HEAD.replace("Test", "Other"), s1=level)
    session = editor(source, target).command(choose, copy, "close", paste)
    assert "1 unknown type had to take another number" in session.message
    stranger, unused = (placed.type for placed in session.document.screen(1).objects)
    assert (stranger in session.document.manifest.objects, unused) == (False, 7)


def test_an_unknown_type_that_is_restored_after_the_copy_keeps_its_number(editor, tmp_path):
    removed = '# No longer in the directory: 1 = { name = "lamp", art = "art/candle.txt" }\n'
    root = stage_folder(tmp_path, HEAD + removed, s1=[[], 1, [[1, 4, 4]]])
    session = editor(root).command("select-all", "copy", "object-restore 1", "paste 9 9")
    assert session.document.manifest.name_of(1) == "lamp"
    assert [placed.type for placed in session.document.screen(1).objects] == [1, 1]
