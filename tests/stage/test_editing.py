"""Each case reads: the objects or boxes before, the keys, and those after.

The screen is 64×32 with a grid of 2, the cursor starts at 32,16, and objects are 2×2.
"""

import re

import pytest
from PIL import Image

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tui_editor.core import load_stage

A, B, C = [1, 32, 16], [2, 32, 16], [1, 40, 20]
OBJECTS = {
    "place from the picker": ([], "agul\r", [B]),
    "place, then repeat": ([], "a\r4l2j.", [A, C]),
    "a staggered row": ([], ":row candle 3 5\r", [A, [1, 37, 16, 2], [1, 42, 16, 4]]),
    "a grid": ([], ":grid 1 2 2 3 4 0\r", [A, [1, 35, 16], [1, 32, 20], [1, 35, 20]]),
    "move by the grid": ([A], "3LJ", [[1, 38, 18]]),
    "nudge by a pixel": ([A], "\x1b[1;5D", [[1, 31, 16]]),
    "a moved thing stays the one": ([A, [1, 34, 16]], "LL", [[1, 36, 16], [1, 34, 16]]),
    "typed coordinates": ([A], "m-3 7\r", [[1, -3, 7]]),
    "snap": ([[1, 33, 17]], ":grid-size 8 --view\r#", [A]),
    "the front one is deleted": ([A, B], "x", [A]),
    "cycling reaches the one behind": ([A, B], "cx", [B]),
    "raise": ([A, C, B], "\t>", [C, A, B]),
    "to back, as a group": ([C, A, B], "v B", [A, B, C]),
    "a rectangle selects": ([A, C, [1, 0, 0]], "v4l2j\rx", [[1, 0, 0]]),
    "align": ([A, C], "\x01Atop\r", [A, [1, 40, 16]]),
    "distribute": ([A, [1, 33, 0], C], "\x01:distribute across\r", [A, [1, 36, 0], C]),
    "paste keeps the order": ([B, A], "\x01ypj\r", [B, A, [2, 32, 18], [1, 32, 18]]),
    "a cancelled paste": ([A], "Dl\x7fl.", [A]),
    "replace in the selection": ([A, C], " Rcandle\rgull\r", [B, C]),
    "an unknown type is kept": ([[99, 32, 16], C], "L", [[99, 34, 16], C]),
    "raise past two": ([A, C, B, C], "\t2>", [C, B, A, C]),
    "select all of a type": ([B, C, A], "*x", [B]),
    "repeat a paste": ([A], "ypl\rl.", [A, [1, 34, 16], [1, 36, 16]]),
    "typed coordinates place a paste": ([A], "Dm1 2\r\r", [A, [1, 1, 2]]),
    "start phases": ([A, C], "\x01:start 1 2\r", [[*A, 1], [*C, 3]]),
}
BOXES = {
    "draw": ([], "b3ljb", [[32, 16, 8, 4]]),
    "draw backwards, by pixel": ([], "gb2hk\r", [[30, 15, 3, 2]]),
    "repeat a drawn one": ([], "blb2j.", [[32, 16, 4, 2], [34, 20, 4, 2]]),
    "repeat an edge's move": ([[30, 10, 9, 9]], "e2k\r.", [[30, 6, 9, 13]]),
    "move": ([[30, 10, 9, 9]], "H", [[28, 10, 9, 9]]),
    "move one edge": ([[30, 10, 9, 9]], "eke3h\r", [[30, 9, 6, 10]]),
    "the smallest is taken": ([[30, 10, 9, 9], [0, 0, 64, 32]], "x", [[0, 0, 64, 32]]),
    "a hidden box is not": ([[30, 10, 9, 9]], "Vbox\rx", [[30, 10, 9, 9]]),
}


def level(boxes=(), objects=()):
    return [list(boxes), len(objects), list(objects)]


@pytest.mark.parametrize("name", [*OBJECTS, *BOXES])
def test_keys_edit_and_undo_restores(editor, tmp_path, name):
    part = "objects" if name in OBJECTS else "boxes"
    before, keys, after = (OBJECTS | BOXES)[name]
    root = stage_folder(tmp_path, s1=level(**{part: before}))
    original = contents(root)
    session = editor(root).press(keys, "ctrl+s")
    assert stored(root) == level(**{part: after})
    session.press("9u", "ctrl+s")
    assert contents(root) == original


def test_leaving_by_an_edge_goes_to_the_next_screen(editor, samples):
    session = editor(samples / "prison")
    assert "screen 1 · Prison · Key 6" in session.press("99h", "h", "99l").text
    assert "screen 2 ·" in session.press("l").text
    assert "screen 14 ·" in session.press("99j", "j").text
    assert session.tab.view.scene.cursor == (0, 0)


def test_undo_takes_the_view_to_the_edit(editor, samples):
    session = editor(samples / "prison").command("screen 73", "place torch 4 4", "screen 2")
    assert "screen 73 · Warehouse" in session.press("u").text
    assert session.message == "Undid: placed torch at 4,4"


def test_the_clipboard_crosses_stages_by_name(editor, samples, tmp_path):
    root = stage_folder(tmp_path, MANIFEST.replace("objects.1", "objects.7"))
    session = editor(samples / "prison", root).command("pick object 3").press("y", "ctrl+n")
    session.command("paste 1 2", "write")
    assert stored(root)[2][0][:3] == [7, 1, 2]
    session.press("ctrl+n").command("pick object 1").press("y", "ctrl+n", "p", "enter")
    assert "brought torch" in session.message


def test_uses_and_replacing_across_the_stage(editor, tmp_path):
    root = stage_folder(tmp_path, s1=level(objects=[A, B]), s5=level(objects=[B, C, C]))
    session = editor(root).press("/candle\r")
    assert "3 × candle" in session.text
    assert "screen 5 ·" in session.press("down", "enter").text
    session.command("replace candle gull --stage")
    assert session.message == "Replaced 3 × candle with gull on 2 screens"


def test_the_overview_copies_swaps_and_clears_with_backdrops(editor, samples):
    root = samples / "prison"
    before = contents(root)
    editor(root).press("o", "y3lp", "hsjs", "2hkx", "ctrl+s")
    after = contents(root)
    for name in ("levels/{:03}.lvl", "backdrops/{:03}.png"):
        assert after[name.format(4)] == before[name.format(1)]
        assert after[name.format(15)] == before[name.format(3)]
    assert stored(root, 1) == stored(root, 3) == level()
    assert {"backdrops/001.png", "backdrops/003.png"}.isdisjoint(after)


def test_the_overview_marks_key_less_and_damaged_screens(editor, tmp_path):
    root = stage_folder(tmp_path, s1=[[]], s2=b"\x93", s3=level(objects=[A] * 12))
    assert re.search(r"K\?\W+!!\W+12", editor(root).press("o").text)


def test_a_damaged_screen_is_named_and_never_overwritten(editor, cli, tmp_path):
    root = stage_folder(tmp_path, s1=b"\x93\x90", s2=[[]])
    session = editor(root)
    assert "levels/001.lvl: byte 2" in session.text
    assert "byte 2" in session.press("a\r").message
    session.press("n", "a\r", "ctrl+s")
    assert cli("upgrade", root).exit_code == 1
    assert contents(root)["levels/001.lvl"] == b"\x93\x90"
    assert stored(root, 2) == level(objects=[A])


def test_zoom_reaches_single_pixels_and_follows_the_cursor(editor, tmp_path):
    root = stage_folder(
        tmp_path, MANIFEST.replace("[64, 32]", "[1920, 1080]"), s1=level([[1900, 7, 5, 3]])
    )
    text = editor(root).press("6+").command("cursor 1898 5").text
    assert "200%" in text
    assert "┌────────┐" in text


def test_zooming_in_at_a_corner_keeps_the_screen_in_view(editor, tmp_path):
    root = stage_folder(tmp_path, MANIFEST.replace("[64, 32]", "[320, 180]"), s1=level())
    session = editor(root).command("cursor 0 0").press("+")
    camera = session.tab.context().camera
    assert (camera.scale, camera.origin) == (0.5, (-10, -6))
    assert session.press("-").tab.view.scene.zoom == "fit"


def test_the_schematic_view_draws_glyphs(editor, samples):
    session = editor(samples / "prison")
    assert "Y" not in session.text
    assert "Y" in session.press("s").text


@pytest.mark.parametrize("shows", [None, "kitty"])
def test_a_schematic_that_fills_the_height_keeps_its_top_and_bottom(editor, samples, shows):
    lines = editor(samples / "prison", shows=shows).press("s").text.splitlines()
    assert "╌" * 20 in lines[1]
    assert "╌" * 2 in lines[-3]


def test_the_object_page_shows_every_frame_and_edits_timing(editor, tmp_path):
    root = stage_folder(tmp_path)
    session = editor(root).press("w")
    assert "0 ×2   1 ×2   2 ×2" in session.text
    session.press("t", " 3 4\r", "ctrl+s")
    assert load_stage(root).directory[1].holds == (2, 3, 4)


def test_the_mouse_drags_and_selects(editor, tmp_path):
    root = stage_folder(tmp_path, s1=level(objects=[[1, 0, 0], C]))
    session = editor(root).drag((8, 3), (10, 3), (13, 4))
    assert session.document.screen(1).objects[0] == (1, 6, 2, 0)
    session.press("u").drag((40, 8), (60, 18)).press("x", "ctrl+s")
    assert stored(root) == level(objects=[[1, 0, 0]])


def test_the_mouse_picks_from_the_panel(editor, tmp_path):
    root = stage_folder(tmp_path, s1=level(objects=[A, C]))
    editor(root, size=(120, 40)).drag((100, 14)).press("x", "ctrl+s")
    assert stored(root) == level(objects=[A])


@pytest.mark.parametrize(
    ("keys", "reason"), [("o:delete\r", "go back to the screen"), ("Dx", "put the paste down")]
)
def test_what_is_out_of_sight_is_not_edited(editor, tmp_path, keys, reason):
    session = editor(stage_folder(tmp_path, s1=level(objects=[A]))).press(keys)
    assert reason in session.message
    assert not session.tab.draft.is_unsaved


def test_an_edit_that_changes_nothing_is_no_undo_step(editor, tmp_path):
    session = editor(stage_folder(tmp_path, s1=level(objects=[A]))).press("L", "#")
    assert session.message == "That changes nothing"
    assert not session.press("u").tab.draft.is_unsaved


def test_an_empty_stage_leads_from_art_to_a_placed_object(editor, samples, tmp_path):
    session = editor(samples / "prison").command(f"new stage {tmp_path}/fresh")
    assert "a  adds art from a file" in session.text
    session.press("a", f"{samples}/prison/art/torch.txt\r")
    assert "a  places an object" in session.text
    session.press("a\r").command("screen-size 64x32", "tick-rate 12", "write")
    stage = load_stage(tmp_path / "fresh")
    assert [stage.manifest.name_of(row.type) for row in stage.screen(1).objects] == ["torch"]
    assert (stage.manifest.size, stage.manifest.ticks_per_second) == ((64, 32), 12)


def test_a_neighbours_large_backdrop_appears_once_it_is_decoded(editor, cli, tmp_path):
    cli("new", "stage", tmp_path / "large", "--size", "640x480")
    cli("edit", tmp_path / "large", "-c", "box 0 0 8 8")  # so that it opens on screen 1
    (tmp_path / "large/backdrops").mkdir(exist_ok=True)
    Image.new("RGB", (640, 480), "red").save(tmp_path / "large/backdrops/002.png")
    app = editor(tmp_path / "large")

    def right_edge_is_red():
        cell = app.terminal.cells[3][-1]
        red, green, _ = bytes.fromhex(cell.fg if cell.data == "█" else cell.bg)
        return red > 2 * green

    app.until(right_edge_is_red)
