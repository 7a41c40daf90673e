"""Tiled's files are read with no stage and no conversion, as a map editor would read them."""

import json

from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import read_as, read_tree
from tui_editor.core.tiled.library import Library
from tui_editor.core.tiled.maps import TiledMap
from tui_editor.core.tiled.project import Project
from tui_editor.core.tiled.properties import (
    Dependency,
    dependencies_of,
    plain_values,
    property_tree,
)
from tui_editor.core.tiled.tile_grid import TileGrid
from tui_editor.core.tiled.worlds import is_world, maps_of

MAP = """<map width="3" height="2" tilewidth="8" tileheight="8">
 <layer name="ground" width="3" height="2"><data encoding="csv">0,1,1,0,1,1</data></layer>
 <objectgroup name="doors">
  <object template="templates/door.tx" x="8" y="16">
   <properties><property name="to" type="object" value="7"/></properties>
  </object>
 </objectgroup>
</map>"""
TEMPLATE = """<template><object type="door" width="8" height="16">
 <properties><property name="sound" type="file" value="creak.ogg"/></properties>
</object></template>"""
DOOR = {"name": "door", "type": "class", "members": [{"name": "key", "value": "brass"}]}


def test_a_world_gives_its_tiles_objects_and_inherited_properties(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/door.tx").write_text(TEMPLATE)
    (tmp_path / "hall.tmx").write_text(MAP)
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": [DOOR]}))
    world = tmp_path / "game.world"
    world.write_text(json.dumps({"maps": [{"fileName": "hall.tmx", "x": 24}]}))

    assert is_world(read_tree(world))
    (place,) = maps_of(read_as(world, schema.World), world)
    assert place == (tmp_path / "hall.tmx", (24, 0))

    hall = TiledMap(place.path, read_as(place.path, schema.MapSpec), Library(), place.position)
    ground, doors = hall.layers
    cells = TileGrid(ground.spec, hall.chunks_of(ground))
    assert cells.rectangles(dict.fromkeys(cells.counts, "wall")) == [("wall", (1, 0, 2, 2))]

    door = hall.resolved(doors.spec.objects[0])
    written = [(part.entries(), path) for part, path in door.written]
    project = Project(place.path)
    tree = property_tree(written, door.spec.class_name, {"object"}, project)
    values, dependencies = plain_values(tree, world), list(dependencies_of(tree, project))
    assert values == {"key": "brass", "sound": "templates/creak.ogg", "to": 7}
    assert dependencies == [Dependency.FILE, Dependency.OBJECT]
