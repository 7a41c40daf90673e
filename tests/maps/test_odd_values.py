"""Values as other writers than Tiled spell them, and what is said of those that mean nothing."""

import json

import pytest

from tests.maps.small_maps import read, script, small_map


def map_with(folder, attributes):
    objects = f'<object id="1" x="1" y="1"/><object id="7" name="door" {attributes}/>'
    return small_map(folder, f'<objectgroup name="things" opacity=".5">{objects}</objectgroup>')


@pytest.mark.parametrize(("spelling", "x"), [(".5", 0.5), ("+24", 24), ("24.", 24), (" 048", 48)])
def test_a_number_that_tiled_reads_is_read_and_kept(cli, tmp_path, spelling, x):
    path = map_with(tmp_path, f'x="{spelling}" y="-.25"')
    assert cli("edit", path, *script("find door", "move-by 0 1")).exit_code == 0
    assert f'x="{spelling}" y="0.75"' in path.read_text()
    cli("edit", path, *script("find door", "move-by 2 0"))
    assert read(path).objects[1].spec.x == x + 2


@pytest.mark.parametrize("spelling", ["4,8", "1_0", "nan", "", "1e99"])
def test_a_bad_number_is_quoted_with_its_object(cli, tmp_path, spelling):
    output = cli("check", map_with(tmp_path, f'x="{spelling}"')).output
    assert "small.tmx: layers[0].objects[1].x: expected float" in output
    assert f"got '{spelling}', in 'door' with the id 7" in output


@pytest.mark.parametrize(("data", "is_read"), [({}, True), (0, False), (False, False)])
def test_a_layer_with_no_list_of_cells_is_blank_or_refused(cli, tmp_path, data, is_read):
    layer = {"type": "tilelayer", "name": "ground", "encoding": "base64", "data": data}
    tileset = {"firstgid": 1, "source": "gone.tsx"}
    size = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8}
    path = tmp_path / "map.tmj"
    path.write_text(json.dumps(size | {"layers": [layer], "tilesets": [tileset]}))
    output = cli("edit", path, *script("tile ground 1 0 3")).output
    if is_read:
        assert read(path).layers[0].tiles.at(1, 0) == 3
    else:
        assert "map.tmj: layer 'ground'" in output


def test_a_type_that_comes_from_other_objects_is_explained(cli, tmp_path):
    speed = '<properties><property name="speed" type="int" value="2"/></properties>'
    objects = f'<object name="bat">{speed}</object><object name="door"/>'
    path = small_map(tmp_path, f"<objectgroup>{objects}</objectgroup>")
    output = cli("edit", path, *script("find door", "set speed slow")).output
    assert "it has that type elsewhere in the game, and 'set-as' gives it another" in output
    assert "elsewhere" not in cli("edit", path, *script("find bat", "set speed slow")).output
