"""A map from Python. The manual's example covers the usual edits."""

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of
from tui_editor.core import EditorError, Map, edit, load_map, load_stage, render_map, save


@pytest.fixture
def path(samples):
    return samples / "keep.tmx"


def test_reading(path):
    keep = load_map(path)
    assert isinstance(keep, Map)
    assert (keep.size, keep.tile_size, keep.properties["gravity"]) == ((32, 12), (16, 16), 9.5)
    assert keep.layers == ("sky", "background", "decor", "ground", "zones", "things")
    assert (keep.tile("ground", 17, 9), keep.tile("ground", -1, 0)) == (26, 0)
    assert [(each.x, each.properties["radius"]) for each in keep.find("TORCH")] == [
        (240, 40),
        (464, 40),
    ]
    assert keep.find("dragon") == ()


@pytest.mark.parametrize("name", REAL_MAPS)
def test_moving_every_object_and_back_gives_the_same_file(tmp_path, name):
    path = copy_of(name, tmp_path)
    before, level = path.read_bytes(), load_map(path)
    moved = level.moved(level.objects, 3, -2)
    places = [(each.x + 3, each.y - 2) for each in level.objects]
    assert [(each.x, each.y) for each in moved.objects] == [pytest.approx(at) for at in places]
    save(moved, path)
    save(moved.moved(level.objects, -3, 2), path)
    assert path.read_bytes() == before


def test_an_object_is_itself_through_other_edits(path):
    keep = load_map(path)
    first, (door,) = keep.objects[0], keep.find("door")
    edited = keep.removed(first).edited("name gate", "stack back", on=door).moved(door, 1, 0)
    assert edited.find("gate")[0].x == door.x + 1
    assert keep.find("door") == (door,)
    with pytest.raises(EditorError, match="is not in this map"):
        edited.moved(first, 1, 1)


def test_a_property_keeps_its_type_and_a_new_one_takes_the_values(path):
    keep = load_map(path)
    both = [*keep.find("raft"), *keep.find("door")]
    edited = keep.with_property(both, "speed", 2).with_property(both, "code", "007")
    edited = edited.with_property(both, "count", "12").without_property(both, "locked")
    raft, door = (edited.find(name)[0].properties for name in ("raft", "door"))
    assert [repr(each["speed"]) for each in (raft, door)] == ["2.0", "2"]
    assert (door["code"], door["count"], "locked" in door) == ("007", "12", False)
    with pytest.raises(EditorError, match="takes a number"):
        keep.with_property(both, "speed", "fast")


def test_hidden_layers_are_reached(path):
    path.write_text(path.read_text().replace('name="things"', 'name="things" visible="0"'))
    keep = load_map(path)
    assert keep.moved(keep.find("door"), 1, 0).find("door")[0].x == 417


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda keep: keep.with_tile("ground", 32, 0, 1), "outside layer"),
        (lambda keep: keep.with_tile("ground", 0, 0, 999), "has a tile 999"),
        (lambda keep: keep.tile("things", 0, 0), "not a layer of tiles"),
        (lambda keep: keep.with_property(keep.objects, "a", None), "not None"),
        (lambda keep: keep.edited("write"), "reaches beyond the map"),
    ],
)
def test_refusals(path, change, reason):
    with pytest.raises(EditorError, match=reason):
        change(load_map(path))


def test_saving_elsewhere_again_and_again(path, tmp_path, monkeypatch):
    monkeypatch.chdir(path.parent)
    keep, copy = load_map("keep.tmx"), tmp_path / "away/keep.tmx"
    monkeypatch.chdir(tmp_path)
    for version in (keep.with_tile("ground", 17, 9, 25), keep):
        save(version, copy)
        assert render_map(load_map(copy)).tobytes() == render_map(version).tobytes()
    with pytest.raises(EditorError, match="this map is XML"):
        save(keep, tmp_path / "keep.json")
    with pytest.raises(EditorError, match="not a map"):
        save(keep, path.parent / "keep/tiles.tsx")


def test_a_change_on_disk_is_never_overwritten(path):
    keep = load_map(path)
    edit(path, "find door", "move-by 1 0")
    with pytest.raises(EditorError, match="changed on disk"):
        save(keep.with_tile("ground", 0, 0, 1), path)
    with pytest.raises(EditorError, match="this is a map, not a stage"):
        load_stage(path)
