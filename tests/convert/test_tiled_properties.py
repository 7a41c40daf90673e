"""Classes and custom properties, which must come out the same from XML and from JSON."""

import json
from pathlib import Path

import pytest

from tests.convert.maps import (
    ANIMATION,
    layer,
    needs_tiled,
    objects,
    properties,
    run_tiled,
    thing,
    tileset,
    write_map,
)

STATS = [
    {"name": "hp", "type": "int", "value": 5},
    {"name": "speed", "type": "float", "value": 1},
]
ENEMY = [
    {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 9}},
    {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"},
]
TYPES = [
    {"name": "Mood", "type": "enum", "values": ["calm", "cross"]},
    {"name": "Stats", "type": "class", "useAs": ["property"], "members": STATS},
    {"name": "Enemy", "type": "class", "members": ENEMY},
]


def write_project(name="game.tiled-project", types=TYPES, **more):
    Path(name).write_text(json.dumps({"folders": ["."], "propertyTypes": types, **more}))


def write_json_map(written):
    tileset()
    tiles = {"firstgid": 1, "image": "tiles.png", "tilewidth": 4, "tileheight": 4}
    things = {"type": "objectgroup", "objects": [{"gid": 1, **written}]}
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    Path("map.tmj").write_text(json.dumps(sizes | {"tilesets": [tiles], "layers": [things]}))
    return "map.tmj"


def placed_properties(stage):
    """As an engine sees them: each object's own over its type's."""
    return [
        {**stage.manifest.objects[placed.type].properties, **placed.properties}
        for placed in stage.screen(1).objects
    ]


@pytest.mark.parametrize(
    ("in_xml", "in_json", "wanted"),
    [
        ('type="float" value="2">', {"type": "float", "value": 2}, 2.0),
        ('type="int" value="2">', {"type": "int", "value": 2.0}, 2),
        ('type="bool" value="false">', {"type": "bool", "value": "false"}, False),
        ('value="">a\nb', {"type": "string", "value": "a\nb"}, "a\nb"),
        ('type="list">\n', {"type": "list", "value": []}, []),
        (
            'type="list"><item type="int" value="10"/><item type="list"><item value="a"/></item>',
            {
                "type": "list",
                "value": [
                    {"type": "int", "value": 10},
                    {"type": "list", "value": [{"type": "string", "value": "a"}]},
                ],
            },
            [10, ["a"]],
        ),
        (
            'type="class" propertytype="Stats">'
            + properties('name="speed" type="float" value="3"'),
            {"type": "class", "propertytype": "Stats", "value": {"speed": 3}},
            {"hp": 5, "speed": 3.0},
        ),
        (
            'type="list"><item type="class" propertytype="Enemy">'
            + properties(
                '<property name="stats" type="class" propertytype="Stats">'
                + properties('name="speed" type="float" value="3"')
                + "</property>"
            )
            + "</item>",
            {
                "type": "list",
                "value": [
                    {"type": "class", "propertytype": "Enemy", "value": {"stats": {"speed": 3}}}
                ],
            },
            [{"mood": "calm", "stats": {"hp": 9, "speed": 3.0}}],
        ),
    ],
    ids=["float", "int", "bool", "lines", "empty", "list", "class", "nested"],
)
def test_both_forms_give_one_value(imported, in_xml, in_json, wanted):
    write_project()
    as_xml = write_map(objects(thing(f'<property name="p" {in_xml}</property>')))
    for source in (as_xml, write_json_map({"properties": [{"name": "p", **in_json}]})):
        stage, losses = imported(source)
        assert (repr(placed_properties(stage)), losses) == (repr([{"p": wanted}]), {})


def test_old_json_has_its_types_in_a_table(imported):
    source = write_json_map({"properties": {"hp": "3"}, "propertytypes": {"hp": "int"}})
    assert placed_properties(imported(source)[0]) == [{"hp": 3}]


def test_an_object_inherits_from_its_class_its_tile_and_its_template(imported):
    members = [{"name": name, "type": "string", "value": "class"} for name in "abcd"]
    write_project(types=[{"name": "Door", "type": "class", "members": members}])

    def given(names, value):
        return [f'name="{name}" value="{value}"' for name in names]

    Path("maps").mkdir()
    tiles = tileset(f'<tile id="0" type="Door">{properties(*given("bcd", "tile"))}</tile>')
    Path("maps/door.tx").write_text(f"<template>{thing(*given('cd', 'template'))}</template>")
    door = thing(*given("d", "own"), attributes='gid="1" name="bob" template="door.tx"')
    tiles = tiles.replace("tiles.png", "../tiles.png")
    stage, _ = imported(
        write_map(objects(door, 'gid="1" class="Gate"'), name="maps/m.tmx", tiles=tiles)
    )
    (door_type,) = stage.manifest.objects.values()
    assert door_type.properties == {"class": "Door", "a": "class"} | dict.fromkeys("bcd", "tile")
    assert [placed.data.entries for placed in stage.screen(1).objects] == [
        {"name": "bob", "class": "Door", "properties": {"c": "template", "d": "own"}},
        {"class": "Gate"},
    ]


def test_the_defaults_of_an_objects_own_class_yield_to_its_tile(imported):
    write_project()
    tiles = tileset(f'<tile id="0">{properties('name="mood" value="cross"')}</tile>')
    stage, _ = imported(write_map(objects('gid="1" type="Enemy"'), tiles=tiles))
    assert placed_properties(stage) == [{"mood": "cross", "stats": {"hp": 9, "speed": 1.0}}]


def test_an_animated_tile_has_its_class(imported):
    write_project()
    tiles = tileset(ANIMATION.replace('id="3"', 'id="3" class="Enemy"', 1))
    assert placed_properties(imported(write_map(layer(4), tiles=tiles))[0]) == [
        {"class": "Enemy", "mood": "calm", "stats": {"hp": 9, "speed": 1.0}}
    ]


@pytest.mark.parametrize(
    "text",
    [
        '<objecttypes><objecttype name="Bat"><property name="hp" type="int" default="2"/>'
        "</objecttype></objecttypes>",
        '[{"name": "Bat", "properties": [{"name": "hp", "type": "int", "value": 2}]}]',
    ],
)
def test_an_older_projects_object_types(imported, text):
    write_project(types=[], objectTypesFile="types")
    source = write_map(objects('gid="1" type="Bat"'))
    assert placed_properties(imported(source)[0]) == [{}]
    Path("types").write_text(text)
    assert placed_properties(imported(source)[0]) == [{"hp": 2}]


def test_projects_that_disagree_need_a_choice(imported, refusal):
    write_project()
    write_project("old.tiled-project", [{"name": "Enemy", "type": "class", "members": STATS}])
    source = write_map(objects('gid="1" type="Enemy"'))
    assert "choose one with --project" in refusal(source, "out")
    stage, _ = imported(source, "--project", "old.tiled-project")
    assert placed_properties(stage) == [{"hp": 5, "speed": 1.0}]


def test_a_class_that_holds_itself_is_refused(refusal):
    member = {"name": "next", "type": "class", "propertyType": "Link", "value": {}}
    write_project(types=[{"name": "Link", "type": "class", "members": [member]}])
    assert "its own member" in refusal(write_map(objects('gid="1" type="Link"')), "out")


def test_classes_nested_deeper_than_a_row_holds_are_refused(convert, refusal):
    def nested(depth):
        inner = nested(depth - 1) if depth > 1 else 'name="c" type="color" value="#ffffffff"'
        return f'<property name="p" type="class" propertytype="K">{properties(inner)}</property>'

    convert(write_map(objects(thing(nested(14)))), "deep")
    said = refusal(write_map(objects(thing(nested(15)))), "deeper")
    assert "map.tmx: objects[0]: its values are nested over the limit" in said


def test_a_reference_to_nothing_is_reported_and_files_are_seen_from_the_map(imported):
    Path("parts").mkdir()
    sound = thing('name="sound" type="file" value="../sfx/a.ogg"')
    Path("parts/lever.tx").write_text(f"<template>{sound}</template>")
    lever = thing(
        'name="opens" type="object" value="7"',
        'name="shuts" type="object" value="0"',
        attributes='gid="1" template="parts/lever.tx"',
    )
    stage, losses = imported(write_map(objects(lever)))
    assert placed_properties(stage) == [{"opens": 7, "shuts": 0, "sound": "sfx/a.ogg"}]
    assert losses == {"references to objects that aren't kept": 1}


def test_classes_that_are_lost_are_counted(imported):
    mage = properties('name="class" value="mage"', 'name="hat" type="color" value="#ff0000ff"')
    first = thing('name="spell" type="file" value="a.ogg"')
    second = thing('name="stats" type="class" propertytype="Stats"')
    tiles = tileset(f'<tile id="0" type="Hero">{mage}</tile><tile id="1" type="Wall"/>')
    layers = (layer(2, attributes='class="Ground"'), objects(first, second))
    assert imported(write_map(*layers, tiles=tiles, **{"class": "Cave"}))[1] == {
        "class properties with no definition": 1,
        "classes of maps, layers, tilesets and still tiles": 3,
        "classes of tiles with a property named 'class'": 1,
        "tiles' properties of a colour, enum or class": 1,
    }


@needs_tiled
def test_tileds_own_json_of_a_map_imports_alike(convert):
    kinds = {"int": 3, "float": 2, "bool": "true", "color": "#ff102030", "file": "a/b", "object": 1}
    written = [f'name="{kind}" type="{kind}" value="{value}"' for kind, value in kinds.items()]
    tiles = tileset(f'<tile id="0" type="Enemy">{properties(*written[:3])}</tile>{ANIMATION}')
    source = write_map(
        objects(thing(*written[3:], attributes='id="1" gid="1"')), layer(4, 1, 0, 2), tiles=tiles
    )
    run_tiled("tiled", "--export-map", "json", source, "map.tmj")
    results = []
    for form in ("tmx", "tmj"):
        losses = convert(f"map.{form}", form).stderr
        results.append((losses, [path.read_bytes() for path in sorted(Path(form).rglob("*.*"))]))
    assert results[0] == results[1]
