"""The manual's engine, and the one that 0.1.0's manual gave, on old and new stages.

`released/` has that engine, and 0.1.0's export of the frozen stage. Neither is ever rewritten.
"""

import json
import re
import runpy
from pathlib import Path

import msgpack
import pytest
from PIL import Image, ImageOps

from tests.convert.test_exports import MANIFEST, odd
from tui_editor.core import load_stage
from tui_editor.core.stage.render.screen_image import render_screen

__all__ = ["odd"]

TESTS = Path(__file__).parents[1]
RELEASED = TESTS / "convert/released"
CLOUDS = """
[objects.11]
name = "cloud"
art = "strip.png"
frame = [3, 3]
drift = [-0.7, 0]
wrap = true

[objects.12]
name = "rain"
art = "strip.png"
drift = [0.29, 2]
period = 90
wrap = true

[walker]
speed = 2
"""
DOOR = {"name": "door", "class": "exit", "properties": {"sound": "creak", "to": [1, {"a": 2.5}]}}
BOXES = [[0, 9, 23, 1], [1, 2, 3, 4, {"class": "one-way"}], [5, 5, 1, 1, {"name": "step"}]]
OBJECTS = [
    [3, 1, 6],
    [7, -9, 4, 99, DOOR],
    [3, 2, 5, -3, {"flip": "y", "other": b"\x00"}],
    [11, 40, -1, 5, {"flip": "x"}],
    [11, 0, 7],
    [12, -3, -20, -8, {"flip": "xy"}],
]


@pytest.fixture
def new(odd):
    """With all that format 2 adds."""
    manifest = MANIFEST.replace("format = 1", "format = 2\ngrid = [4, 2]") + CLOUDS
    (odd / "stage.toml").write_text(manifest)
    (odd / "levels/007.lvl").write_bytes(msgpack.packb([BOXES, len(OBJECTS), OBJECTS]))
    return odd


@pytest.fixture(params=["odd", "new"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def engine():
    """The manual's example, saved as it tells the reader to."""
    manual = (TESTS.parent / "docs/engines.md").read_text()
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert set(re.findall(r"(?m)^(?:import|from) (\w+)", code)) == {"json", "sys", "msgpack"}
    Path("engine.py").write_text(code)
    return runpy.run_path("engine.py")


@pytest.fixture
def exported(convert):
    def export(stage):
        convert(stage, "stage.json")
        return json.loads(Path("stage.json").read_text())

    return export


def test_a_stage_with_nothing_new_exports_as_it_did(exported):
    exported(TESTS / "frozen/0.1/stage")
    assert Path("stage.json").read_bytes() == (RELEASED / "stage.json").read_bytes()


def test_all_that_is_new_reaches_the_json(new, exported):
    stage = exported(new)
    assert (stage["format"], stage["grid"], stage["walker"]["speed"]) == (2, [4, 2], 2)
    assert [entry["wrap"] for entry in stage["objects"].values()].count(True) == 2
    screen = stage["screens"][6]
    assert screen["boxes"] == BOXES
    assert screen["objects"][:3] == [
        [3, 1, 6, 0],
        OBJECTS[1],
        [3, 2, 5, -3, {"flip": "y", "other": "AA=="}],
    ]


def test_one_row_with_a_map_makes_it_format_2(odd, exported):
    (odd / "levels/009.lvl").write_bytes(msgpack.packb([BOXES, 0, []]))
    stage = exported(odd)
    assert (stage["format"], stage["grid"]) == (2, None)


def test_both_engines_agree_with_table(either, engine, exported, cli, monkeypatch, capsys):
    exported(either)
    for screen in (7, 13, 100):
        ours = cli("table", either, "--screen", screen, "--ticks", 250, "--json").stdout
        assert len(ours.splitlines()) == 250
        for script in ("engine.py", RELEASED / "engine.py"):
            level = f"{either}/levels/{screen:03}.lvl"
            monkeypatch.setattr("sys.argv", [script, "stage.json", level, "250"])
            runpy.run_path(str(script), run_name="__main__")
            theirs = capsys.readouterr().out
            assert [*map(json.loads, theirs.splitlines())] == [*map(json.loads, ours.splitlines())]


def assert_draws_our_picture(root, export, draw):
    stage, sheet = load_stage(root), Image.open(export["sheet"])
    empty = render_screen(stage.with_screen(7, stage.screen(7)._replace(objects=())), 7)
    for tick in range(300):
        picture = empty.copy()
        for (left, top, width, height), x, y, flip in draw():
            frame = sheet.crop((left, top, left + width, top + height))
            frame = ImageOps.mirror(frame) if "x" in flip else frame
            frame = ImageOps.flip(frame) if "y" in flip else frame
            picture.paste(frame, (x, y), frame)
        assert picture == render_screen(stage, 7, tick)


def test_the_manuals_engine_draws_our_picture(either, engine, exported):
    export = exported(either)
    _, objects = engine["load_level"](either / "levels/007.lvl")
    table = engine["enter"](objects, export)
    assert_draws_our_picture(either, export, lambda: engine["draw"](table, objects, export))


def test_the_released_engine_draws_an_old_stage_as_we_do(odd, exported):
    export, engine = exported(odd), runpy.run_path(str(RELEASED / "engine.py"))
    table = engine["enter"](engine["load_level"](odd / "levels/007.lvl")[1], export["objects"])
    assert_draws_our_picture(
        odd, export, lambda: [(*each, "") for each in engine["draw"](table, export["objects"])]
    )


def test_the_manuals_engine_reads_data_and_requires_the_key(new, engine, exported):
    boxes, objects = engine["load_level"](new / "levels/007.lvl")
    assert engine["solid_boxes"](boxes) == [[0, 9, 23, 1], [5, 5, 1, 1]]
    properties = engine["properties_of"](objects[1], exported(new))
    assert (properties["sound"], properties["nested"]) == ("creak", {"n": [1, 2]})
    with pytest.raises(ValueError, match="Key"):
        engine["load_level"](new / "levels/014.lvl")
