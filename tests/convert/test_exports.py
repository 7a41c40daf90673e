import json
from pathlib import Path

import msgpack
import pytest
from PIL import Image, ImageSequence

from tests.convert.maps import noise, share_differing
from tui_editor.core import load_stage
from tui_editor.core.stage.model.screen import Placed
from tui_editor.core.stage.render.screen_image import render_screen

MANIFEST = """
format = 1
name = "<Odd> & \\"quoted\\""
screen = [23, 10]
columns = 5

[[chapters]]
name = "One"
screens = "7-9, 20"

[objects.3]
name = "lamp\\u001b\\uffff"
art = "strip.png"
frame = [2, 3]
hold = [1, 4, 2]
glyph = "abc"

[objects.7]
name = "gull"
art = "strip.png"
drift = [0.29, -0.05]
period = 101
properties = { sound = "a\\nb.ogg", born = 2003-01-02, nested = { n = [1, 2] } }

[objects.9]
name = "unused"
art = "strip.png"
hold = 5
"""
SCREENS = {
    7: [[[1, 2, 3, 4], [5, 5, 0, -2]], 3, [[3, 1, 6], [7, -9, 4, 99], [3, 2, 5, -3]]],
    9: [[], 1, [[3, 0, 0]]],
    13: [[], 1, [[55, 1, 1]]],
    14: [[[0, 0, 1, 1]]],
}


@pytest.fixture
def odd(tmp_path):
    """A stage with what is easily lost: gaps, starts, unknown types and awkward text."""
    folder = tmp_path / "odd"
    for name in ("levels", "backdrops"):
        (folder / name).mkdir(parents=True)
    (folder / "stage.toml").write_text(MANIFEST)
    strip = noise((6, 3)).convert("RGBA")
    strip.paste(0, (0, 0, 3, 1))
    strip.save(folder / "strip.png")
    noise((9, 9), seed=1).save(folder / "backdrops/007.png")
    for number, level in SCREENS.items():
        (folder / f"levels/{number:03}.lvl").write_bytes(msgpack.packb(level))
    return folder


def played(path):
    """A GIF's frames, each with the time at which it starts, and its length."""
    frames, time = [], 0
    for frame in ImageSequence.Iterator(Image.open(path)):
        frames.append((time, frame.convert("RGBA")))
        time += frame.info["duration"]
    return frames, time


def pixels(frames):
    return [frame.tobytes() for frame in frames]


def assert_same_stage(stage, original):
    assert stage.manifest[:5] == original.manifest[:5]
    assert stage.used_screens() == original.used_screens()
    assert stage.manifest.objects.keys() == original.manifest.objects.keys()
    for number, entry in original.manifest.objects.items():
        assert stage.manifest.objects[number].properties == entry.properties
        assert pixels(stage.directory[number].frames) == pixels(original.directory[number].frames)
        for part in ("name", "size", "holds", "drift", "period", "glyphs"):
            assert getattr(stage.directory[number], part) == getattr(
                original.directory[number], part
            )
    for number in original.used_screens():
        assert stage.screen(number) == original.screen(number)
        assert render_screen(stage, number, 50) == render_screen(original, number, 50)


@pytest.mark.parametrize("name", ["odd", "samples/harbour", "samples/old-crypt"])
def test_a_world_imports_back_unchanged(odd, samples, convert, imported, name):
    convert(name, "out.world")
    stage, losses = imported("out.world")
    assert_same_stage(stage, load_stage(name))
    assert not losses


def test_one_map_goes_back_to_its_own_screen(odd, convert, imported):
    convert("odd/levels/009.lvl", "nine.tmx")
    stage, _ = imported("nine.tmx")
    assert stage.used_screens() == [9]
    assert stage.screen(9) == load_stage(odd).screen(9)


def test_a_tile_flipped_in_tiled_keeps_its_type(odd, convert, imported):
    convert(odd, "out", "--to", "tiled")
    nine = Path("out/009.tmx")
    nine.write_text(nine.read_text().replace(' gid="1"', f' gid="{1 | 1 << 31}"'))
    stage, _ = imported("out/odd-quoted.world")
    assert stage.screen(9).objects == (Placed(3, 0, 0, flip="x"),)
    assert (stage.manifest.format, list(stage.manifest.objects)) == (2, [3, 7, 9])


def test_force_drops_the_maps_of_screens_that_are_gone(odd, convert, refusal):
    convert(odd, "out.world")
    Path("out_files/notes.txt").write_text("mine")
    (odd / "levels/009.lvl").unlink()
    Path("out.world").unlink()
    assert "out_files" in refusal(odd, "out.world")
    convert(odd, "out.world", "--force")
    assert not Path("out_files/009.tmx").exists()
    assert Path("out_files/notes.txt").exists()


def test_a_png_is_the_editors_drawing(odd, convert):
    stage = load_stage(odd)
    convert(odd, "one.png", "--screen", "7", "--tick", "30", "--scale", "3")
    enlarged = render_screen(stage, 7, 30).resize((69, 30), Image.Resampling.NEAREST)
    assert share_differing(Image.open("one.png"), enlarged) == 0
    assert "no readable art: 1" in convert(odd, "all.png").stderr
    whole = Image.open("all.png")
    assert whole.size == (3 * 23, 2 * 10)
    assert share_differing(whole.crop((46, 0, 69, 10)), render_screen(stage, 9)) == 0


def test_boxes_are_outlined_on_request(odd, convert):
    convert(odd, "boxes.png", "--screen", "7", "--boxes")
    picture = Image.open("boxes.png")
    assert picture.getpixel((1, 2)) == picture.getpixel((3, 5)) == (255, 95, 95)
    assert picture.getpixel((2, 3)) == render_screen(load_stage(odd), 7).getpixel((2, 3))


def test_a_gif_plays_the_whole_loop_at_the_stages_speed(odd, convert):
    assert not convert(odd, "loop.gif", "--screen", "7").stderr
    stage, (frames, length) = load_stage(odd), played("loop.gif")
    assert length == round(7 * 101 / 30, 2) * 1000
    for tick in range(7 * 101):
        shown = [frame for time, frame in frames if time <= (tick + 0.5) * 1000 / 30][-1]
        assert share_differing(shown, render_screen(stage, 7, tick)) == 0


def test_an_objects_gif_is_clear_around_it(odd, convert):
    convert(odd, "lamp.gif", "--object", "3")
    frames, length = played("lamp.gif")
    assert ([time for time, _ in frames], length) == ([0, 30, 170], 230)
    for (_, shown), art in zip(frames, load_stage(odd).directory[3].frames, strict=True):
        assert shown.tobytes("raw", "A") == art.tobytes("raw", "A")
        assert shown.getpixel((1, 2)) == art.getpixel((1, 2))
    convert(odd, "gull.gif", "--object", "gull")
    frames, _ = played("gull.gif")
    assert [frames[at][1].getbbox() for at in (0, -1)] == [(0, 5, 6, 8), (29, 0, 35, 3)]


def test_what_a_gif_cannot_hold_is_counted(odd, convert):
    noise((23, 20)).save(odd / "backdrops/007.png")
    text = MANIFEST.replace("101", "1000").replace("[23, 10]", "[23, 20]")
    (odd / "stage.toml").write_text(text.replace("columns = 5", "ticks_per_second = 100"))
    said = convert(odd, "long.gif", "--screen", "7", "--ticks", "100").stderr
    assert "255 colours" in said
    assert "at most 50 a second" in said
    assert played("long.gif")[1] in (1000, 1010)
    (odd / "stage.toml").write_text(text.replace("columns = 5", "ticks_per_second = 1"))
    assert "ticks of the loop: 6,940" in convert(odd, "cut.gif", "--screen", "7").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("x.gif", "has 4 screens; choose one with --screen N"),
        ("x.png --screen 145", "screens run from 1 to 144"),
        ("x.png --screen 8x8", "a screen's number"),
        ("x.png --object gul", "did you mean 'gull'"),
        ("x.png --object gull --screen 7", "one object alone"),
        ("x.png --scale nan", "--scale runs from"),
        ("x.json --screen 7", "--screen doesn't apply"),
        ("x.jpg", "a stage exports to .png, .gif, .json"),
        ("x --to pgn", "unknown format 'pgn'"),
        ("odd/strip.png", "already exists; add --force"),
        ("odd/strip.png/x.png", "can't write"),
    ],
)
def test_refusals(odd, refusal, arguments, message):
    assert message in refusal(odd, *arguments.split())


def test_a_stage_too_large_for_one_picture(odd, refusal):
    (odd / "stage.toml").write_text(MANIFEST.replace("[23, 10]", "[16000, 16000]"))
    assert "give a lower --scale" in refusal(odd, "x.png", "--screen", "7")


@pytest.mark.parametrize("dest", ["x.png", "x.json", "x.world"])
@pytest.mark.parametrize("damaged", ["levels/009.lvl", "backdrops/007.png"])
def test_damage_is_never_exported_as_emptiness(odd, refusal, dest, damaged):
    (odd / damaged).write_bytes((odd / damaged).read_bytes()[:-3][:60])
    assert damaged in refusal(odd, dest)


def test_json_holds_every_screen_and_every_frame(odd, convert):
    convert(odd, "out/game.json")
    stage, data = load_stage(odd), json.loads(Path("out/game.json").read_text())
    assert [screen["number"] for screen in data["screens"]] == list(range(1, 145))
    keys = {screen["number"]: screen["key"] for screen in data["screens"] if screen["key"]}
    assert keys == {7: 3, 9: 1, 13: 1}
    assert Image.open(Path("out", data["screens"][6]["backdrop"])).size == (9, 9)
    assert data["objects"]["7"]["drift"] == [[29, 100], [-1, 20]]
    assert data["objects"]["55"]["placeholder"]
    sheet = Image.open(Path("out", data["sheet"])).convert("RGBA")
    for number, entry in data["objects"].items():
        frames = tuple(sheet.crop((x, y, x + w, y + h)) for x, y, w, h in entry["frames"])
        assert frames == stage.directory[int(number)].frames
