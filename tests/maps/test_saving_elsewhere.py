"""A map that is saved in another folder still finds all that it refers to."""

import json
import os
from pathlib import Path

import pytest

from tests.convert.maps import needs_tiled, run_tiled
from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.odd_maps import ODD_MAPS
from tui_editor.core import edit

# Each {} is the way back to the map's first folder.
XML = """<?xml version="1.0"?>
<map width="1" height="1" tilewidth="8" tileheight="8">
 <editorsettings><export target="{}out/a.lua" format="lua"/></editorsettings>
 <properties>
  <property name="music" type="file" value='{}a &amp; b.ogg'/>
  <property name="words" value="a.ogg"/>
  <property name="none" type="file" value=""/>
  <property name="far" type="file" value="/usr/a.ogg"/>
  <property name="web" type="file" value="https://example.org/a.ogg"/>
  <property name="box" type="class"><properties>
   <property name="icon" type="file" value="{}icon.png"/></properties></property>
  <property name="all" type="list"><item type="file" value="{}one.png"/></property>
 </properties>
 <!-- <tileset source="old.tsx"/> -->
 <tileset firstgid="1" source="{}a.tsx"/>
 <tileset firstgid="9" name="own"><tile id="0"><image source="{}art/t.png"/>
  <objectgroup><object template="{}solid.tx"/></objectgroup></tile></tileset>
 <group><imagelayer><image source="{}sky.png"/></imagelayer>
  <objectgroup><object template="{}t.tx" x="1.50" y="2"/></objectgroup></group>
</map>
"""
JSON = """{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
"editorsettings": {"export": {"target": "{}out/a.lua"}},
"properties": [{"name": "music", "type": "file", "value": "{}a.ogg"},
  {"name": "words", "type": "string", "value": "a.ogg"},
  {"name": "all", "type": "list", "value": [{"type": "file", "value": "{}one.png"}]},
  {"name": "box", "type": "class", "propertytype": "Box",
   "value": {"icon": "{}icon.png", "image": "plain", "inner": {"sound": "{}s.ogg"}}}],
"tilesets": [{"firstgid": 1, "source": "{}a.tsj"},
  {"firstgid": 9, "tiles": [{"id": 0, "image": "{}art/t.png"}]},
  {"firstgid": 20, "tiles": {"0": {"image": "{}old.png"}},
   "tileproperties": {"0": {"f": "{}f.txt"}}, "tilepropertytypes": {"0": {"f": "file"}}}],
"layers": [{"type": "group", "layers": [{"type": "imagelayer", "image": "{}sky.png",
    "properties": {"image": "plain", "f": "{}f.txt"}, "propertytypes": {"f": "file"}},
  {"type": "objectgroup", "objects": [{"template": "{}t.tj", "x": 1.50}]}]}]}
"""
BOX = [{"name": "icon", "type": "file"}, {"name": "inner", "type": "class", "propertyType": "In"}]
CLASSES = [
    {"name": "Box", "type": "class", "members": BOX},
    {"name": "In", "type": "class", "members": [{"name": "sound", "type": "file"}]},
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("name", "text"), [("a.tmx", XML), ("a.json", JSON)], ids=["xml", "json"])
def test_the_paths_change_and_nothing_else(name, text):
    Path("game.tiled-project").write_text(json.dumps({"propertyTypes": CLASSES}))
    Path(name).write_text(text.replace("{}", ""))
    edit(name, f"save-as deep/down/{name}")
    assert Path("deep/down", name).read_text() == text.replace("{}", "../../")
    edit(f"deep/down/{name}", f"write back-{name}")
    assert Path(f"back-{name}").read_text() == text.replace("{}", "")


@pytest.mark.parametrize("name", [*REAL_MAPS, *ODD_MAPS])
def test_a_copy_elsewhere_has_the_same_picture(cli, tmp_path, name):
    path = copy_of(name, tmp_path)
    copy = tmp_path / "else/where" / path.name
    edit(path, f'save-as "{copy}"')
    area = ["--area", 0, 0, 40, 30]
    assert cli("show", copy, *area).stdout == cli("show", path, *area).stdout != ""


@needs_tiled
def test_tiled_reads_the_copy_as_it_does_the_first(samples):
    edit(samples / "keep.tmx", "save-as else/where/keep.tmx")
    for source, dest in ((samples / "keep.tmx", "a.json"), ("else/where/keep.tmx", "b.json")):
        run_tiled("tiled", "--embed-tilesets", "--detach-templates", "--export-map", source, dest)
    assert Path("a.json").read_text() == Path("b.json").read_text()


def test_undo_and_redo_after_the_move_keep_the_new_paths(editor, samples):
    edit(samples / "keep.tmx", "save-as away/unedited.tmx")
    session = editor(samples / "keep.tmx").command("pick object 14", "move-by 1 0", "move-by 0 1")
    assert session.command("save-as away/keep.tmx").message == "Saved keep.tmx"
    edited = Path("away/keep.tmx").read_bytes()
    session.press("uu", "ctrl+s")
    assert Path("away/keep.tmx").read_bytes() == Path("away/unedited.tmx").read_bytes()
    session.press("UU", "ctrl+s")
    assert Path("away/keep.tmx").read_bytes() == edited
    assert "Missing" not in session.text


def test_a_folder_that_is_a_link_is_followed(cli, samples):
    Path("real/deep/down").mkdir(parents=True)
    Path("short").symlink_to("real/deep/down")
    edit(samples / "keep.tmx", "save-as short/keep.tmx")
    assert 'source="../../../samples/keep/tiles.tsx"' in Path("short/keep.tmx").read_text()
    Path("link.tmx").symlink_to("short/keep.tmx")
    for path in ("short/keep.tmx", "real/deep/down/keep.tmx", "link.tmx"):
        assert cli("check", path).exit_code == 0


def test_art_that_is_a_link_is_still_named_by_the_link(samples):
    (samples / "keep").rename("store")
    (samples / "keep").symlink_to("../store")
    edit(samples / "keep.tmx", "save-as samples/new/keep.tmx")
    assert 'source="../keep/tiles.tsx"' in (samples / "new/keep.tmx").read_text()


def test_a_conflict_that_goes_along_can_be_settled_there(cli, samples):
    base, ours, theirs = (samples / f"{name}.tmx" for name in ("keep", "ours", "theirs"))
    edit(base, "pick object 14", "move-by 1 0", f"save-as {ours}")
    edit(base, "pick object 14", "move-by 2 0", f"save-as {theirs}")
    edit(theirs, "save-as away/theirs.tmx")
    assert cli("merge", base, ours, theirs).exit_code == 1
    edit(ours, "save-as away/ours.tmx")
    edit("away/ours.tmx", "resolve theirs")
    assert Path("away/ours.tmx").read_bytes() == Path("away/theirs.tmx").read_bytes()


@pytest.mark.parametrize("name", ["keep.json", "away/keep.TMJ"])
def test_the_other_forms_suffix_is_refused(editor, samples, name):
    session = editor(samples / "keep.tmx").command(f"save-as {name}")
    assert "this map is XML" in session.message
    assert not os.path.lexists(name)
    assert session.tab.draft.path == samples / "keep.tmx"
