"""Objects that wrap, on a 64×32 screen. Each way of drawing is held to the written rule."""

import math
import random
from fractions import Fraction

import pytest
from PIL import Image, ImageSequence

from tests.helpers.documents import MANIFEST, stage_folder
from tui_editor.core import load_stage
from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.model.manifest import MAX_PERIOD
from tui_editor.core.stage.render.screen_image import render_screen

SCREEN = (64, 32)
ROWS = [[2, 60, 3, 0], [2, -1, 30, 7], [2, 200, -90, -5, {"flip": "xy"}], [1, 5, 5, 1]]


def folder(tmp_path, settings="drift = [1.5, -0.7]", rows=ROWS):
    manifest = MANIFEST.replace("drift = [0.5, 0]", f"{settings}\nwrap = true")
    return stage_folder(tmp_path, manifest, s1=[[], len(rows), rows])


def by_the_rule(start, size, side, speed, phase):
    offset = math.floor(phase * Fraction(str(speed)))
    return (start + size + offset) % (side + size) - size if speed else start


def frozen(tmp_path, tick):
    """The same stage with no drift, and each object stored where the rule has it at a tick."""
    rows = [
        [
            2,
            by_the_rule(x, 2, 64, 1.5, start + tick),
            by_the_rule(y, 2, 32, -0.7, start + tick),
            start,
            *data,
        ]
        for _, x, y, start, *data in ROWS[:3]
    ]
    return folder(tmp_path / f"at-{tick}", "", [*rows, ROWS[3]])


@pytest.mark.parametrize(
    ("settings", "period"),
    [
        ("drift = [1, 0]", 66),
        ("drift = [-4, 0]", 33),
        ("drift = [0, 0.5]", 68 * 3),
        ("drift = [0.29, 0]", 6600),
        ("drift = [1, 1]", 66 * 17),
        ("drift = [1, 0]\nhold = 100003", 66),
        ("drift = [0.0007, 0.0003]", MAX_PERIOD - 1),
        ("drift = [1, 0]\nperiod = 10", 10),
        ("", 3),
    ],
)
def test_the_period(tmp_path, settings, period):
    assert load_stage(folder(tmp_path, settings)).directory[2].period == period


def test_the_default_period_is_the_shortest_with_no_jump(tmp_path):
    chance = random.Random(1)
    for index in range(12):
        drift = [chance.choice([0, 0.5, -1.5, 2, 11, -0.4]), chance.choice([0, 1, -8.5])]
        sprite = load_stage(folder(tmp_path / str(index), f"drift = {drift}")).directory[2]
        poses = [
            (
                tick % 3,
                *(
                    by_the_rule(9, 2, side, speed, tick)
                    for side, speed in zip(SCREEN, drift, strict=True)
                ),
            )
            for tick in range(2 * sprite.period)
        ]
        repeats = (
            n for n in range(1, len(poses)) if poses[n] == poses[0] and poses[n:] == poses[:-n]
        )
        assert next(repeats) == sprite.period
        assert not sprite.jumps


def test_images_follow_the_rule(tmp_path):
    stage = load_stage(folder(tmp_path))
    for tick in (0, 2, 3, 4, 45, 1000):
        still = load_stage(frozen(tmp_path, tick))
        for scale in (1, 0.5):
            assert render_screen(stage, 1, tick, scale) == render_screen(still, 1, tick, scale)


def looks(rows):
    """The painter writes the same colours in several ways."""

    def look(glyph, ink, paper, *_):
        halves = {" ": (paper, paper), "█": (ink, ink), "▀": (ink, paper), "▄": (paper, ink)}
        return halves.get(glyph, glyph)

    return [[look(*cell) for cell in row] for row in rows]


@pytest.mark.parametrize(("shows", "keys"), [(None, ()), (None, ["schematic"]), ("kitty", ())])
def test_the_canvas_and_the_cursor_follow_the_rule(editor, tmp_path, shows, keys):
    def seen(root):
        session = editor(root, shows=shows).command(*keys, "tick 47", "panel")
        plane = session.tab.context().plane
        canvas = session.image.crop((0, 18, 720, 22 * 18)) if shows else looks(session.cells[1:22])
        return canvas, plane.edges(1), [plane.area_at(ref, 47) for ref in plane.refs()]

    assert seen(folder(tmp_path)) == seen(frozen(tmp_path, 47))


@pytest.mark.parametrize("speed", [0.5, -1.25])
def test_two_strips_a_screen_apart_are_a_seamless_band(tmp_path, speed):
    root = folder(tmp_path, f"drift = [{speed}, 0]", [[2, 0, 0], [2, 64, 0]])
    strip = Image.frombytes("RGB", (64, 1), bytes(range(192)))
    strip.save(root / "art/candle.txt", "PNG")
    stage = load_stage(root)
    for tick in range(stage.directory[2].period + 9):
        band = render_screen(stage, 1, tick).crop((0, 0, 64, 1)).tobytes()
        cut = 3 * (-math.floor(tick * speed) % 64)
        assert band == strip.tobytes()[cut:] + strip.tobytes()[:cut]


def test_a_sweep_holds_every_place_and_is_tight_until_it_wraps(tmp_path):
    for index, settings in enumerate(["drift = [-1.5, 0]", "drift = [1, -1]\nperiod = 9"]):
        sprite = load_stage(folder(tmp_path / str(index), settings)).directory[2]
        for x, y in [(20, 20), (200, -90), (60, 3)]:
            places = Rect.union(sprite.area_at(x, y, phase) for phase in range(sprite.period))
            assert sprite.sweep(x, y).contains(places)
    assert sprite.sweep(20, 20) == (20, 12, 10, 10)


def test_the_table_says_where_it_is(cli, tmp_path):
    lines = cli("table", folder(tmp_path, "drift = [2, 0]"), "--tick", 3).output.splitlines()
    assert lines[2].split()[:4] == ["2", "60", "3", "3"]
    assert lines[2].endswith("offset 6,0, wrapped to 0,3")


def test_a_gif_is_one_whole_lap(cli, tmp_path):
    root = folder(tmp_path, "drift = [2, 0]", [[2, 0, 0]])
    for option, size in ((["--screen", 1], SCREEN), (["--object", "gull"], (64, 2))):
        gif = tmp_path / f"{option[1]}.gif"
        assert "33 ticks" in cli("convert", root, gif, *option).output
        assert Image.open(gif).size == size
    boxes = [frame.convert("RGBA").getbbox() for frame in ImageSequence.Iterator(Image.open(gif))]
    assert (boxes[0], boxes[-2], boxes[-1]) == ((0, 0, 2, 2), (62, 0, 64, 2), None)


def test_the_object_pages_key_turns_it_on_and_off(editor, tmp_path):
    root = stage_folder(tmp_path, MANIFEST + "period = 40\n")
    session = editor(root).command("object gull").press("o\r", "ctrl+s")
    assert "around the screen" in session.text
    assert (root / "stage.toml").read_text() == MANIFEST.replace("t = 1", "t = 2") + "wrap = true\n"
    assert "jumps back then" in session.command("period gull 40").message
    assert "jumps" not in session.command("period gull 264").message
    assert "off; jumps back" in session.press("o\r").text
    assert "period" not in session.command("wrap gull").message


def test_a_row_of_strips_is_a_band_on_its_own_screen(cli, tmp_path):
    root = folder(tmp_path, rows=[])
    Image.new("RGB", (64, 1)).save(root / "art/candle.txt", "PNG")
    cli("edit", root, "-c", "cursor 0 9", "-c", "row gull 2")
    assert load_stage(root).screen(1).objects == ((2, 0, 9, 0), (2, 64, 9, 0))
