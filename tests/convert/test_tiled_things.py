"""What an import makes of each object: its own data, its flip, and whether it is solid."""

import json
from pathlib import Path

import pytest

from tests.convert.maps import (
    ANIMATION,
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    layer,
    noise,
    objects,
    properties,
    thing,
    tile,
    tileset,
    write_map,
)
from tui_editor.core import load_stage
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.render.screen_image import render_screen

SQUARE = 'width="2" height="2"'


def on(layer_name, *things):
    return objects(*things, attributes=f'name="{layer_name}"')


def roles(stage, number=1):
    return [
        (box.class_name, stage.manifest.walker.role_of(box)) for box in stage.screen(number).boxes
    ]


def test_objects_of_one_tile_share_a_type_and_keep_their_own_data(imported):
    doors = [
        thing(f'name="to" value="{to}"', attributes=f'gid="{1 | flags}" name="{name}" type="door"')
        for name, to, flags in (("a", "b", FLIP_X), ("b", "a", FLIP_Y), ("c", "a", FLIP_X | FLIP_Y))
    ]
    stage, losses = imported(write_map(objects(*doors, 'gid="1"')))
    assert [placed.data.entries for placed in stage.screen(1).objects] == [
        {"name": "a", "class": "door", "flip": "x", "properties": {"to": "b"}},
        {"name": "b", "class": "door", "flip": "y", "properties": {"to": "a"}},
        {"name": "c", "class": "door", "flip": "xy", "properties": {"to": "a"}},
        {},
    ]
    assert (len(stage.manifest.objects), stage.manifest.format, losses) == (1, 2, {})
    assert stage.directory[1].frames[0].convert("RGB") == tile(0)


def test_an_animated_tile_is_flipped_by_its_row_and_transposed_in_its_art(imported):
    cells = layer(4, 4 | FLIP_X, 4 | FLIP_DIAGONAL, 4 | FLIP_DIAGONAL | FLIP_Y)
    stage, _ = imported(write_map(cells, tiles=tileset(ANIMATION)))
    found = [(placed.type, placed.flip) for placed in stage.screen(1).objects]
    assert found == [(1, ""), (1, "x"), (2, ""), (2, "y")]


def test_a_foreground_covers_where_a_flipped_object_draws(imported):
    tiles = tileset()
    sheet = noise((16, 4)).convert("RGBA")
    sheet.paste(0, (1, 0, 4, 4))
    sheet.save("tiles.png")
    stage, _ = imported(write_map(objects(f'gid="{1 | FLIP_X}" y="4"'), layer(2), tiles=tiles))
    assert render_screen(stage, 1).crop((0, 0, 4, 4)) == tile(1)


@pytest.mark.parametrize(("size", "written"), [((4, 4), "grid = 4\n"), ((8, 2), "grid = [8, 2]\n")])
def test_the_grid_is_the_maps_tile_size(convert, size, written):
    convert(write_map(tilewidth=size[0], tileheight=size[1]), "out")
    assert written in Path("out/stage.toml").read_text()
    assert (load_stage("out").manifest.grid, load_stage("out").manifest.format) == (size, 2)


@pytest.mark.parametrize(
    ("layer_name", "attributes", "switch", "wanted"),
    [
        ("things", "", "", ("", "solid")),
        ("things", 'name="floor2"', "", ("", "solid")),
        ("things", 'name="north"', "", ("", "solid")),
        ("things", 'name="spawn"', "", ("things", "open")),
        ("things", "", 'name="to" value="cellar"', ("things", "open")),
        ("things", 'type="door"', "", ("door", "open")),
        ("things", 'type="Wall"', "", ("Wall", "solid")),
        ("things", 'type="wall_torch"', "", ("wall_torch", "open")),
        ("things", 'type="killing_floor"', "", ("killing_floor", "open")),
        ("things", 'type="crate"', 'name="isSolid" type="bool" value="true"', ("crate", "solid")),
        ("things", 'type="JumpThrough"', "", ("JumpThrough", "ledge")),
        ("Triggers", "", "", ("Triggers", "open")),
        ("no collision", "", "", ("no collision", "open")),
        ("Collisions", 'type="ice"', "", ("ice", "solid")),
        ("Collisions", 'type="door"', "", ("door", "solid")),
        ("Collisions", 'name="door"', "", ("", "solid")),
        ("Collisions", "", 'name="sensor" value="true"', ("rectangle", "open")),
        ("Collisions", "", 'name="one_way" type="bool" value="true"', ("one-way", "ledge")),
        ("Collisions", "", 'name="one_way" type="bool" value="false"', ("", "solid")),
        ("walls", 'type="door"', "", ("door", "open")),
        ("One-way platforms", "", "", ("one-way", "ledge")),
        ("One-way platforms", 'type="platform"', "", ("platform", "ledge")),
    ],
)
def test_the_maps_words_say_what_is_solid(imported, layer_name, attributes, switch, wanted):
    box = thing(*filter(None, [switch]), attributes=f"{SQUARE} {attributes}")
    stage, losses = imported(write_map(on(layer_name, box)))
    assert (roles(stage), losses) == ([wanted], {})


def test_beside_a_collision_layer_other_rectangles_are_not_solid(convert):
    group = f'<group name="collision">{on("a", SQUARE)}</group>'
    said = convert(write_map(group, on("rooms", SQUARE), on("", SQUARE)), "out").stdout
    assert roles(load_stage("out")) == [("", "solid"), ("rooms", "open"), ("rectangle", "open")]
    assert "3 boxes (2 not solid)" in said


def test_the_layer_option_overrules_the_words(imported):
    source = write_map(on("triggers", f'{SQUARE} type="door"'), on("solid", SQUARE))
    stage, _ = imported(source, "--layer", "triggers")
    assert roles(stage) == [("door", "solid"), ("rectangle", "open")]


def test_a_class_that_is_both_collision_and_not_is_solid_and_reported(imported):
    ice = f'{SQUARE} type="ice"'
    stage, losses = imported(write_map(on("collision", ice), on("decor", ice), on("oneway", ice)))
    assert roles(stage) == 3 * [("ice", "solid")]
    assert losses == {"boxes whose class is both collision and not": 2}


def test_a_layer_of_boxes_keeps_its_tiles_classes_and_ledges(imported):
    ledge = properties('name="oneWay" type="bool" value="true"')
    tiles = tileset(f'<tile id="1" type="ice"/><tile id="2">{ledge}</tile>')
    source = write_map(layer(1, 2, 2, 3, 1, 2, 2, attributes='name="collision"'), tiles=tiles)
    stage, _ = imported(source, "--layer", "collision")
    assert [box.area for box in stage.screen(1).boxes] == [
        (0, 0, 4, 8),
        (4, 0, 8, 8),
        (12, 0, 4, 4),
    ]
    assert roles(stage) == [("", "solid"), ("ice", "solid"), ("one-way", "ledge")]
    assert imported(source)[1]["tile layers named as collision"] == 1


def test_points_and_shapes_with_a_meaning_arrive_as_open_boxes(imported):
    shapes = on(
        "things",
        '<object name="start" x="3" y="5"><point/></object>',
        '<object type="pond" x="1" y="1" width="4" height="2"><ellipse/></object>',
        '<object name="patrol" x="4" y="4"><polyline points="0,0 3,-2"/></object>',
        '<object name="sign" width="9" height="3"><text>Keep out</text></object>',
        '<object name="old point" x="7" y="7"/>',
    )
    stage, losses = imported(write_map(shapes))
    assert [(box.name, box.class_name, *box) for box in stage.screen(1).boxes] == [
        ("start", "things", 3, 5, 1, 1),
        ("", "pond", 1, 1, 4, 2),
        ("patrol", "things", 4, 2, 3, 2),
        ("sign", "things", 0, 0, 9, 3),
        ("old point", "things", 7, 7, 1, 1),
    ]
    assert {role for _, role in roles(stage)} == {"open"}
    assert losses == {"round or slanted shapes": 2, "words of text objects": 1}


def test_collision_lines_become_thin_boxes_and_slopes_never_become_walls(imported):
    shapes = on(
        "collision",
        '<object x="2" y="2"><polyline points="0,0 8,0 8,4"/></object>',
        '<object><polygon points="0,0 3,0 3,2 0,2"/></object>',
        '<object><polygon points="0,4 4,0 4,4"/></object>',
        '<object name="ramp"><polygon points="0,4 4,0 4,4"/></object>',
    )
    stage, losses = imported(write_map(shapes))
    *solid, ramp = stage.screen(1).boxes
    assert solid == [(2, 2, 8, 1), (10, 2, 1, 4), (0, 0, 3, 2)]
    assert stage.manifest.walker.role_of(ramp) == "open"
    assert losses == {
        "collision shapes that are slanted, round or empty": 1,
        "lines": 1,
        "round or slanted shapes": 1,
    }


def test_each_piece_of_a_cut_thing_has_its_data_and_one_id(imported):
    across = 'x="6" width="4" height="2"'
    oval = f'<object id="5" name="gate" type="door" {across}><ellipse/></object>'
    things = objects(oval, 'name="cat" gid="1" x="6" y="4"')
    stage, _ = imported(write_map(things, on("solid", across)), "--screen", "8x16")
    for number, x, cat_x in ((1, 6, 6), (2, 0, -2)):
        (gate, wall), (cat,) = stage.screen(number)
        assert gate.data.entries == {"name": "gate", "class": "door", "tiled": {"id": 5}}
        assert (gate.area, wall, cat.x) == ((x, 0, 2, 2), Box(x, 0, 2, 2), cat_x)
        assert cat.data.entries == {"name": "cat", "tiled": {"id": 7}}


def lever(name, target):
    return thing(f'name="{name}" type="object" value="{target}"', attributes='id="1" gid="1"')


@pytest.mark.parametrize(
    ("key", "names", "value", "target_hints"),
    [
        ("opens", ("gate", "other"), 7, {"id": 7}),
        ("to", ("gate", "other"), "gate", None),
        ("to", ("gate", "gate"), 7, {"id": 7}),
        ("to", ("", "other"), 7, {"id": 7}),
    ],
)
def test_a_reference_can_be_followed_in_the_stage(imported, key, names, value, target_hints):
    boxes = (f'id="{7 + at}" name="{name}" {SQUARE}' for at, name in enumerate(names))
    stage, losses = imported(write_map(objects(lever(key, 7)), objects(*boxes)))
    (target, other), (source,) = stage.screen(1)
    assert (source.properties, losses) == ({key: value}, {})
    assert (target.data.entries.get("tiled"), other.data.entries.get("tiled")) == (
        target_hints,
        None,
    )


def test_two_maps_on_one_screen_keep_their_references_apart(imported):
    for name in "ab":
        write_map(objects(lever("opens", 2), f'id="2" name="{name}" {SQUARE}'), name=f"{name}.tmx")
    maps = [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 16}]
    Path("w.world").write_text(json.dumps({"maps": maps}))
    boxes, levers = imported("w.world", "--screen", "32x16")[0].screen(1)
    names = {box.data.entries["tiled"]["id"]: box.name for box in boxes}
    assert [names[each.properties["opens"]] for each in levers] == ["a", "b"]


def test_what_a_level_file_cannot_hold_becomes_text(imported):
    write_map()
    huge = [{"name": "n", "type": "int", "value": 10**19 * 9}]
    things = {"type": "objectgroup", "objects": [{"name": "\ud800", "properties": huge}]}
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    Path("map.tmj").write_text(json.dumps(sizes | {"layers": [things]}))
    (box,) = imported("map.tmj")[0].screen(1).boxes
    assert (box.name, box.properties) == ("?", {"n": str(10**19 * 9)})


@pytest.mark.parametrize(
    ("name", "options", "wanted"),
    [
        ("tuxemon/maps/cotton_town.tmx", [], {"collision": "solid", "event": "open"}),
        ("hawkthorne/maps/town.tmx", ["--layer", "collision"], {"": "solid", "door": "open"}),
        ("arcade/tiled_maps/map_with_ladders.json", [], {"Enemies": "open"}),
    ],
)
def test_a_real_games_doors_and_walls(corpus, imported, name, options, wanted):
    stage, _ = imported(corpus / "games" / name, *options)
    assert wanted.items() <= dict(roles(stage)).items()
