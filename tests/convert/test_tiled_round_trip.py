"""Things' own data, on its way out to Tiled and back."""

import random
import shutil
from pathlib import Path
from xml.etree import ElementTree

import msgpack
import pytest

from tests.convert.maps import (
    FLIP_X,
    FLIP_Y,
    needs_tiled,
    noise,
    objects,
    properties,
    rasterized,
    run_tiled,
    share_differing,
    thing,
    write_map,
)
from tests.convert.test_force import contents, rewrite
from tests.convert.test_tiled_properties import write_project
from tui_editor.core import load_stage
from tui_editor.core.stage.render.screen_image import render_screen

FROZEN = Path(__file__).parents[1] / "frozen"
MANIFEST = """format = 2
name = "Vault"
screen = [40, 18]
grid = [8, 4]

[walker]
size = [3, 5]
gravity = 0
solid = ["ice"]

[objects.1]
name = "door"
art = "door.png"
properties = { weight = 2.5, class = "Door", locked = true, keys = ["brass"] }

[objects.2]
name = "cloud"
art = "door.png"
drift = [0.5, 0]
wrap = true
"""
AWKWARD = {
    "text": ' <a>\n\t&"b" ',
    "returns": "a\r\nb",
    "escape": "\x1b[0m",
    "": "no name",
    "tui-editor:start": 3,
    "yes": True,
    "whole": 2.0,
    "third": 1 / 3,
    "huge": 2**40,
    "nothing": None,
    "bytes": b"\xff",
    "endless": float("inf"),
    "list": [1, ["a", {"b": 2.0}], []],
    "table": {"z": 1.0, "a": {"list": [True]}, "empty": {}},
    "by number": {1: 2},
    "empty": {},
}
STALE = {"types": {"tint": "color", "gone": "file", "n": {"items": 3}}, "shape": "point", "id": "x"}
OBJECTS = [
    [1, 1, 2, 0, {"name": "north", "class": "Enemy", "flip": "x", "properties": {"to": "pit"}}],
    [1, 9, 2, 0, {"flip": "y", "properties": AWKWARD, "engine": [1, b"2"], 7: None}],
    [1, 17, 2, 0, {"name": "a\x00\r", "class": "\ufffe", "flip": "xy", "tiled": 5}],
    [2, 25, 9, 4, {"name": "", "properties": {}}],
]
BOXES = [
    [0, 16, 40, 2],
    [1, 1, 4, 4, {"name": "pit", "class": "door", "flip": 3}],
    [2, 2, 4, 4, {"name": "spawn", "properties": {"tint": "red", "n": [1]}, "tiled": STALE}],
    [3, 3, 0, -1, {"class": "wall"}],
    [4, 4, 2, 2, {"class": "platform"}],
]


def write_stage(boxes=BOXES, placed=OBJECTS, manifest=MANIFEST):
    Path("vault/levels").mkdir(parents=True, exist_ok=True)
    Path("vault/stage.toml").write_text(manifest)
    noise((5, 3)).save("vault/door.png")
    Path("vault/levels/001.lvl").write_bytes(msgpack.packb([boxes, len(placed), placed]))
    return load_stage("vault")


def exported_objects(path="out.tmx"):
    return list(ElementTree.parse(path).iter("object"))


def shown(element):
    """The properties that aren't ours, as their attributes."""
    found = {each.attrib.pop("name"): each for each in element.findall("properties/property")}
    return {name: each.attrib for name, each in found.items() if not name.startswith("tui-editor:")}


def settings(stage):
    manifest = stage.manifest
    types = {number: entry._replace(art="") for number, entry in manifest.objects.items()}
    return repr(manifest._replace(objects=types))


def untouched(path):
    return path


def saved_by_tiled(path):
    run_tiled("tiled", "--export-map", "tmx", path, path)
    run_tiled("tiled", "--export-tileset", "tsx", *["out_files/objects.tsx"] * 2)
    return path


def saved_by_tiled_as_json(path):
    run_tiled("tiled", "--export-map", "json", path, "out.tmj")
    return "out.tmj"


def in_a_project(path):
    write_project()
    return path


WAYS = [
    untouched,
    in_a_project,
    pytest.param(saved_by_tiled, marks=needs_tiled),
    pytest.param(saved_by_tiled_as_json, marks=needs_tiled),
]


@pytest.mark.parametrize("way", WAYS)
def test_a_stage_comes_back_whole(convert, imported, way):
    original = write_stage()
    assert "properties that Tiled can't hold: 8" in convert("vault", "out.tmx").stderr
    source, before = way("out.tmx"), contents("vault")
    stage, losses = imported(source)
    assert (stage.screen(1), settings(stage), losses) == (
        original.screen(1),
        settings(original),
        {},
    )
    assert not convert(source, "vault", "--force").stderr
    assert contents("vault") == before


def test_tiled_is_given_names_classes_flips_and_the_grid(convert):
    write_stage()
    convert("vault", "out.tmx")
    north, second, third, _, _, pit, spawn, *_ = exported_objects()
    gids = [int(each.get("gid")) for each in (north, second, third)]
    assert gids == [1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_X | FLIP_Y]
    assert [each.get(key) for each in (north, pit) for key in ("name", "type")] == [
        *("north", "Enemy", "pit", "door")
    ]
    assert [each.attrib for each in north.iter("property")] == [
        {"name": "to", "type": "string", "value": "pit"}
    ]
    assert (shown(spawn)["tint"]["type"], spawn.find("point")) == ("string", None)
    head = ElementTree.parse("out.tmx").getroot().attrib
    assert [head[key] for key in ("width", "height", "tilewidth", "tileheight")] == list("5584")
    door = ElementTree.parse("out_files/objects.tsx").find("tile")
    assert (door.get("type"), list(shown(door))) == ("Door", ["locked", "weight"])


@needs_tiled
def test_tiled_draws_flipped_objects_as_we_do(convert):
    stage = write_stage(placed=OBJECTS[:3])
    convert("vault", "out.tmx")
    theirs = rasterized("out.tmx", "--hide-layer", "boxes").crop((0, 0, 40, 18))
    assert share_differing(render_screen(stage, 1), theirs) == 0


def test_edits_in_tiled_come_back_beside_what_it_could_not_show(convert):
    original = write_stage()
    convert("vault", "out.tmx")
    rewrite("out.tmx", 'name="north"', 'name="south"')
    rewrite("out.tmx", r'(name="third" type="float") value="[^"]*"', r'\1 value="0.5"')
    rewrite("out.tmx", '<property name="empty" type="class" />\n *(<property name="tui)', r"\1")
    rewrite("out_files/objects.tsx", '<property name="locked".*', "")
    new = objects('id="90" type="Enemy" width="1" height="1"', attributes='name="more"')
    new += objects('id="91" type="rock" width="1" height="1"', attributes='name="collision"')
    rewrite("out.tmx", "</map>", f"{new}</map>")
    write_project()
    convert("out.tmx", "vault", "--force")
    stage = load_stage("vault")
    (*_, enemy, _), (first, second, *_) = stage.screen(1)
    wanted = {name: value for name, value in AWKWARD.items() if name != "empty"} | {"third": 0.5}
    assert first == original.screen(1).objects[0]._replace(name="south")
    assert second == original.screen(1).objects[1]._replace(properties=wanted)
    assert enemy.properties["mood"] == "calm"
    assert stage.manifest.walker == original.manifest.walker._replace(solid=("ice", "rock"))
    assert list(stage.manifest.objects[1].properties) == ["weight", "class", "keys"]


def test_a_damaged_remainder_is_refused_by_name(convert, refusal):
    write_stage()
    convert("vault", "out.tmx")
    rewrite("out.tmx", '(tui-editor:row" type="string" value=").{8}', r"\1")
    assert "object 2: property tui-editor:row is damaged" in refusal("out.tmx", "back")


def test_a_format_1_stage_stays_format_1(convert, imported):
    shutil.copytree(FROZEN / "0.1/stage", "old")
    convert("old", "out.world")
    assert "grid" not in Path("out_files/objects.tsx").read_text()
    stage, _ = imported("out.world")
    assert stage.manifest.format == 1
    assert Path("stage0/levels/001.lvl").read_bytes() == Path("old/levels/001.lvl").read_bytes()


def test_a_map_made_larger_in_tiled_is_taken_at_its_new_size(convert, imported):
    write_stage()
    convert("vault", "out.tmx")
    rewrite("out.tmx", ' height="5"', ' height="6"')
    assert imported("out.tmx")[0].manifest.size == (40, 24)


def test_an_export_from_0_1_imports_as_it_did(convert, imported):
    original = load_stage(FROZEN / "0.1/stage")
    stage, losses = imported(FROZEN / "0.1/exported/stage.world")
    assert (stage.manifest.format, stage.manifest.grid, losses) == (1, None, {})
    for number in original.used_screens():
        assert stage.screen(number) == original.screen(number)
    shutil.copytree(FROZEN / "0.1/stage", "old")
    before = contents("old")
    convert(FROZEN / "0.1/exported/stage.world", "old", "--force")
    assert contents("old") == before


@pytest.fixture
def typed_map():
    """In a folder of its own, with each type of property that a plain value doesn't tell."""
    Path("game/maps").mkdir(parents=True)
    write_project("game/game.tiled-project")
    inner = properties('name="icon" type="file" value="key.png"')
    items = '<item value="a"/><item type="object" value="42"/>'
    lever = thing(
        'name="tint" type="color" value="#80102030"',
        'name="mood" propertytype="Mood" value="cross"',
        'name="sound" type="file" value="../sfx/a.ogg"',
        'name="opens" type="object" value="40"',
        'name="to" type="object" value="41"',
        f'<property name="stats" type="class" propertytype="Stats">{inner}</property>',
        f'<property name="path" type="list">{items}</property>',
        attributes='id="9" name="lever" type="switch" width="2" height="2"',
    )
    targets = (
        '<object id="40" name="gate" x="9" width="4" height="2"><ellipse/></object>',
        '<object id="41" name="cellar" x="3" y="3"><point/></object>',
        '<object id="42" name="walk" x="2.25" y="7"><polygon points="0,0 4,-3 5,1"/></object>',
    )
    return write_map(objects(lever, *targets), name="game/maps/m.tmx", tiles="")


def test_typed_properties_and_shapes_are_given_back(typed_map, convert):
    assert "references" not in convert(typed_map, "vault").stderr
    lever = load_stage("vault").screen(1).boxes[0]
    assert lever.properties == {
        "mood": "cross",
        "opens": 40,
        "path": ["a", 42],
        "sound": "../sfx/a.ogg",
        "stats": {"hp": 5, "icon": "key.png", "speed": 1.0},
        "tint": "#80102030",
        "to": "cellar",
    }
    assert not convert("vault", "far/away/out.tmx").stderr
    source, *targets = exported_objects("far/away/out.tmx")
    gate, cellar, walk = (each.get("id") for each in targets)
    assert [each[-1].tag for each in targets] == ["ellipse", "point", "polygon"]
    assert targets[2][-1].get("points") == "0.25,3 4.25,0 5.25,4"
    assert source.find(".//item[@type='object']").get("value") == walk
    assert source.find(".//*[@name='icon']").get("value") == "../../game/maps/key.png"
    assert shown(source) == {
        "mood": {"type": "string", "propertytype": "Mood", "value": "cross"},
        "opens": {"type": "object", "value": gate},
        "path": {"type": "list"},
        "sound": {"type": "file", "value": "../../game/sfx/a.ogg"},
        "stats": {"type": "class", "propertytype": "Stats"},
        "tint": {"type": "color", "value": "#80102030"},
        "to": {"type": "object", "value": cellar},
    }


@pytest.mark.parametrize("way", WAYS)
def test_typed_properties_and_shapes_come_back(typed_map, convert, imported, way):
    convert(typed_map, "vault")
    convert("vault", "out.tmx")
    stage, losses = imported(way("out.tmx"))
    assert (stage.screen(1), losses) == (load_stage("vault").screen(1), {})


def test_paths_lead_to_the_same_files_from_a_stage_in_another_place(typed_map, convert):
    convert(typed_map, "vault")
    convert("vault", "out.tmx")
    rewrite("out.tmx", "game/sfx/a.ogg", "game/sfx/b.ogg")
    convert("out.tmx", "deep/down/vault")
    lever = load_stage("deep/down/vault").screen(1).boxes[0]
    assert lever.data.entries["tiled"]["folder"] == "../../../game/maps"
    assert (lever.properties["sound"], lever.properties["stats"]["icon"]) == (
        "../sfx/b.ogg",
        "key.png",
    )


def test_paths_hold_for_a_stage_behind_a_link(typed_map, convert):
    Path("deep/down").mkdir(parents=True)
    Path("link").symlink_to("deep/down")
    convert(typed_map, "link/vault")
    convert("link/vault", "out.tmx")
    assert shown(exported_objects()[0])["sound"]["value"] == "game/sfx/a.ogg"


def test_references_follow_what_is_done_to_their_objects_in_tiled(typed_map, convert, imported):
    convert(typed_map, "vault")
    convert("vault", "out.tmx")
    rewrite("out.tmx", 'name="cellar"', 'name="crypt"')
    rewrite("out.tmx", '<object id="40"', '<object id="77"')
    rewrite("out.tmx", 'propertytype="Mood" value="cross"', 'value="calm"')
    stage, losses = imported("out.tmx")
    lever, copy, *_ = stage.screen(1).boxes
    assert (lever.properties["to"], lever.properties["mood"]) == ("crypt", "calm")
    assert lever.data.entries["tiled"]["types"]["mood"] == {"enum": "Mood"}
    assert "id" not in copy.data.entries["tiled"]
    assert losses == {"references to objects that aren't kept": 1}


def test_a_reference_to_another_screen_is_reported_and_kept(typed_map, convert, imported):
    convert(typed_map, "vault", "--screen", "8x16")
    assert "aren't on their screen: 1" in convert("vault", "out.world").stderr
    assert shown(exported_objects("out_files/001.tmx")[0])["opens"]["type"] == "int"
    stage, original = imported("out.world")[0], load_stage("vault")
    assert [stage.screen(n) for n in (1, 2)] == [original.screen(n) for n in (1, 2)]


def any_value(chance, depth=0):
    words = [
        "",
        "a",
        "pit",
        "#102030",
        "../a/./b/",
        "a\0",
        "color",
        "file",
        "object",
        "point",
        "polygon",
    ]
    keys = [
        "a",
        "to",
        "id",
        "types",
        "folder",
        "shape",
        "points",
        "enum",
        "class",
        "members",
        "items",
    ]
    scalars = [*words, 0, 1, 2, -1, 2**31, 1.0, 1e300, True, False, None, b"a"]
    sort = chance.random() + depth / 6
    if sort < 0.45:
        return {
            chance.choice(keys): any_value(chance, depth + 1) for _ in range(chance.randrange(5))
        }
    if sort < 0.6:
        return [any_value(chance, depth + 1) for _ in range(chance.randrange(3))]
    return chance.choice(scalars)


def any_row_map(chance):
    values = {name: any_value(chance, 1) for name in chance.sample(["a", "to", "id"], 2)}
    hints = ["color", "file", "object", {"enum": "E"}, any_value(chance)]
    likely = {
        "types": {name: chance.choice(hints) for name in values},
        "id": chance.choice([1, 2, 500]),
        "folder": chance.choice(["", "..", "x/../y/", "a\0"]),
        "shape": chance.choice(["point", "ellipse", "polygon", "polyline"]),
        "points": [[0, 0], [chance.choice([1, 2]), 1]],
    }
    likely = dict(chance.sample(list(likely.items()), chance.randrange(6)))
    tiled = chance.choice([likely, likely, any_value(chance)])
    return {"name": chance.choice(["pit", "a", "b\r"]), "properties": values, "tiled": tiled}


@pytest.mark.parametrize("seed", range(3))
def test_any_rows_come_back(convert, seed):
    chance = random.Random(seed)
    boxes = [[0, 0, chance.choice([0, 1, 2]), 1, any_row_map(chance)] for _ in range(200)]
    original = write_stage(boxes, [[1, 0, 0, 0, any_row_map(chance)] for _ in range(200)])
    convert("vault", "out.tmx")
    rows = [*original.screen(1).boxes, *original.screen(1).objects]
    shutil.rmtree("vault")
    convert("out.tmx", "vault")
    found = load_stage("vault").screen(1)
    for row, returned in zip(rows, [*found.boxes, *found.objects], strict=True):
        assert returned == row, f"{returned}\n{row}"


def test_the_public_games_come_back(corpus, convert, imported):
    names = ["games/tuxemon/maps/buddha_mountain.tmx", "games/hawkthorne/maps/studyroom.tmx"]
    for index, name in enumerate([*names, "tiled/sticker-knight/map/sandbox.tmx"]):
        convert(corpus / name, f"game{index}", "--screen", "640x360")
        convert(f"game{index}", f"game{index}.world")
        original, (stage, losses) = load_stage(f"game{index}"), imported(f"game{index}.world")
        assert (stage.manifest.walker, losses) == (original.manifest.walker, {})
        for number in original.used_screens():
            assert stage.screen(number) == original.screen(number)
