"""The terrain brush, on sets that are made here from the patterns that they are to have."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.maps.map_files import copy_of
from tests.maps.small_maps import read, unlike_cells
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.maps.changes.tiles.regions import region_of
from tui_editor.core.maps.changes.tiles.terrain import TerrainBrush, painted_along, painted_over
from tui_editor.core.maps.changes.tiles.terrain_fitting import spot_of
from tui_editor.core.maps.model.tiles import TileChunk, Tiles
from tui_editor.core.tiled.schema import shaped
from tui_editor.core.tiled.terrains import Terrain, TerrainSet, TerrainSpec

AREA = Rect(0, 0, 11, 11)
FOREIGN = 5000


def corners(*terrains):
    return {(0, a, 0, b, 0, c, 0, d) for a, b, c, d in product(terrains, repeat=4)}


def edges(*terrains):
    return {(a, 0, b, 0, c, 0, d, 0) for a, b, c, d in product(terrains, repeat=4)}


def blob():
    """A corner has the terrain only where both edges beside it do."""
    patterns = product((0, 1), repeat=8)
    return {p for p in patterns if all(p[n] <= p[n - 1] * p[(n + 1) % 8] for n in (1, 3, 5, 7))}


def brushes(patterns, **spec):
    """By their terrains."""
    numbered = dict(enumerate(pattern for pattern in sorted(patterns) if any(pattern)))
    terrains = [Terrain(f"t{n + 1}") for n in range(max(map(max, patterns)))]
    found = TerrainSet("set", terrains, numbered, shaped(spec, TerrainSpec))
    return [TerrainBrush(found, n, range(1, 1000)) for n in range(len(terrains) + 1)]


def covered(brush, area=AREA):
    return painted_over(Tiles([TileChunk.blank(area)], None), brush, region_of(area), Progress())


def all_join(tiles, brush):
    seen = {}
    return all(
        seen.setdefault(spot_of(cell, place), terrain) == terrain
        for cell in AREA.points()
        for place, terrain in enumerate(brush.pattern_of(tiles.at(*cell)))
    )


CHAIN = corners(1, 2) | corners(2, 3) | corners(3, 4)


@pytest.mark.parametrize(("terrain", "side"), [(1, 0), (2, 3), (3, 5), (4, 7)])
def test_each_terrain_between_takes_one_more_ring_and_no_more(terrain, side):
    chain = brushes(CHAIN)
    before = covered(chain[1])
    after = painted_along(before, chain[terrain], [(5, 5)])
    assert set(unlike_cells(before, after)) == set(
        Rect(5 - side // 2, 5 - side // 2, side, side).points()
    )
    assert set(chain[1].pattern_of(after.at(5, 5))) == {0, terrain}


SETS = {
    "chain": CHAIN,
    "to nothing": corners(0, 1) | corners(1, 2),
    "no diagonals": {p for p in corners(1, 2) if not (p[1] == p[5] != p[3] == p[7])},
    "roads": edges(1, 2) | edges(1, 3),
    "blob": blob(),
}
places = st.integers(0, 8)


@pytest.mark.parametrize("name", SETS)
@given(st.lists(st.tuples(st.integers(0, 3), places, places, st.integers(1, 3)), max_size=5))
def test_whatever_is_painted_all_tiles_join(name, strokes):
    every = brushes(SETS[name])
    usable = every if every[0].terrain_set.meets_nothing else every[1:]
    tiles = covered(every[1])
    for which, x, y, side in strokes:
        brush = usable[which % len(usable)]
        tiles = painted_over(tiles, brush, region_of(Rect(x, y, side, side)), Progress())
        assert set(brush.pattern_of(tiles.at(x, y))) <= {0, brush.terrain}
        assert all_join(tiles, brush)


def test_a_path_joins_only_the_cells_that_it_goes_through():
    _, grass, road = brushes(edges(1, 2))
    before = covered(grass)
    after = painted_along(before, road, [(2, 2), (3, 2), (3, 3)])
    after = painted_along(after, road, [(3, 4)])
    assert {
        cell: road.pattern_of(after.at(*cell))[::2] for cell in unlike_cells(before, after)
    } == {
        (2, 2): (1, 2, 1, 1),
        (3, 2): (1, 1, 2, 2),
        (3, 3): (2, 1, 2, 1),
        (3, 4): (2, 1, 1, 1),
    }


def test_it_says_when_no_tiles_lead_from_one_terrain_to_the_other():
    apart = brushes(corners(1, 2) | corners(3))
    with pytest.raises(EditorError, match="the set 'set' lacks the tiles to join t3"):
        painted_along(covered(apart[1]), apart[3], [(5, 5)])


def test_a_tile_from_outside_the_set_is_left_alone():
    _, sand, rock = brushes(corners(1, 2))
    after = painted_along(covered(sand).changed({(4, 5): FOREIGN}), rock, [(5, 5)])
    assert after.at(4, 5) == FOREIGN


def test_tiles_are_chosen_by_their_probability_and_their_place():
    whole = (0, 1) * 4
    spec = shaped({"tiles": {1: {"probability": 0.25}, 2: {"probability": 0}}}, TerrainSpec)
    found = TerrainSet("set", [Terrain()], dict.fromkeys(range(3), whole), spec)
    brush, area = TerrainBrush(found, 1, range(1, 4)), Rect(0, 0, 50, 50)
    tiles = covered(brush, area)
    counts = Counter(tiles.at(*cell) for cell in area.points())
    assert set(counts) == {1, 2}
    assert counts[2] == pytest.approx(500, abs=60)
    assert tiles.chunks == covered(brush, area).chunks


def test_the_pen_paints_the_samples_ground_and_rubs_it_out(editor, tmp_path):
    path = copy_of("keep.tmx", tmp_path)
    session = editor(path).command("layer ground", "add-layer tiles", "cell 5 5")
    blank = session.document.layers[4].tiles
    session.press("wearth\r", "b2lb", "\x13")
    assert set(unlike_cells(blank, read(path).layers[4].tiles)) == set(Rect(4, 4, 5, 3).points())
    session.command("terrain no terrain").press("b2hb")
    assert not unlike_cells(blank, session.document.layers[4].tiles)


def test_dirt_reaches_the_deserts_cobblestone_through_sand(cli, corpus, tmp_path):
    path = copy_of("games/desert/desert.tmx", tmp_path)
    lines = ["terrain cobblestone", "select-all", "paint", "terrain dirt", "paint 9 9"]
    cli("edit", path, *(word for line in lines for word in ("-c", line)))
    tiles = read(path).layers[0].tiles
    assert [tiles.at(x, 9) for x in range(6, 13)] == [34, 35, 14, 15, 16, 33, 34]
