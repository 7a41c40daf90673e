"""Reading terrain sets. The old forms' patterns are those that Tiled 1.8.2 converts them to."""

import json

import pytest

from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled.files import read_as
from tui_editor.core.tiled.schema import TilesetSpec
from tui_editor.core.tiled.terrains import terrain_sets
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tileset


@pytest.fixture
def sets_in(tmp_path):
    def read(content):
        path = tmp_path / "set.tsx"
        is_xml = isinstance(content, str)
        path.write_text(f"<tileset>{content}</tileset>" if is_xml else json.dumps(content))
        return terrain_sets(Tileset(read_as(path, TilesetSpec), path, Dependencies()))

    return read


def wang_set(wangid, before=""):
    return f"""{before}<wangsets><wangset name="Ground" type="corner">
        <wangcolor name="sand" probability="0.5"/><wangcolor name="rock"/>
        <wangtile tileid="3" wangid="{wangid}"/></wangset></wangsets>"""


def test_a_tiles_weight_is_its_own_probability_times_its_terrains(sets_in):
    (ground,) = sets_in(wang_set("0,1,0,1,0,2,0,2", '<tile id="3" probability="0.4"/>'))
    assert ground.variants == {(0, 1, 0, 1, 0, 2, 0, 2): [(3, 0.1)]}


def test_a_tile_of_probability_0_is_known_but_never_chosen(sets_in):
    (ground,) = sets_in(wang_set("0,1,0,1,0,2,0,2", '<tile id="3" probability="0"/>'))
    assert (ground.pattern_of(3), ground.variants) == ((0, 1, 0, 1, 0, 2, 0, 2), {})


def test_a_tileset_may_let_its_tiles_be_turned(sets_in):
    (ground,) = sets_in(wang_set("0,2,0,1,0,1,0,1", '<transformations rotate="1"/>'))
    by_corner = {pattern.index(2): found[0].tile for pattern, found in ground.variants.items()}
    assert by_corner == {
        1: 3,
        3: 3 | FLIP_DIAGONAL | FLIP_X,
        5: 3 | FLIP_X | FLIP_Y,
        7: 3 | FLIP_DIAGONAL | FLIP_Y,
    }


@pytest.mark.parametrize(
    "content",
    [
        '<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>'
        '<tile id="0" terrain="0,1,1,"/>',
        {"terrains": [{"name": "a"}, {"name": "b"}], "tiles": {"0": {"terrain": [0, 1, 1, -1]}}},
    ],
)
def test_terrains_from_before_wang_sets(sets_in, content):
    (old,) = sets_in(content)
    assert (old.name_of(2), old.patterns) == ("b", {0: (0, 2, 0, 0, 0, 2, 0, 1)})


@pytest.mark.parametrize(
    "content",
    [
        '<wangsets><wangset><wangedgecolor/><wangedgecolor/><wangcornercolor name="c"/>'
        '<wangcornercolor/><wangtile tileid="1" wangid="0x10002021"/></wangset></wangsets>',
        {
            "wangsets": [
                {
                    "edgecolors": [{}, {}],
                    "cornercolors": [{"name": "c"}, {}],
                    "wangtiles": [{"tileid": 1, "wangid": [1, 2, 0, 2, 0, 0, 0, 1]}],
                }
            ]
        },
    ],
)
def test_wang_sets_with_colours_apart_for_edges_and_corners(sets_in, content):
    (old,) = sets_in(content)
    assert (old.name_of(3), old.patterns) == ("c", {1: (1, 4, 0, 4, 0, 0, 0, 3)})


@pytest.mark.parametrize("wangid", ["0,1,0", "0,3,0,1,0,1,0,1", "sand", "0,x,0,1,0,1,0,1", ""])
def test_a_faulty_wangid_is_named_with_its_file_and_tile(sets_in, wangid):
    with pytest.raises(FormatError, match=r"set.tsx: terrain set 'Ground', tile 3: expected a"):
        sets_in(wang_set(wangid))
