"""What the diff says of a map."""

import base64
import struct
import zlib

import pytest

from tests.convert.maps import needs_tiled, run_tiled
from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.merging.small_maps import (
    DOOR,
    ENEMY,
    MAP,
    ROWS,
    TILESET,
    TORCH,
    adding,
    changed,
    diff,
    json_map,
    old_map,
)

SAVED_AGAIN = "saved again, with no change of meaning"
HP = '<property name="hp" type="int" value="3"/>'
WORDS = {
    "moved door 'to cave' 2 tiles right": ('x="16"', 'x="48"'),
    "moved door 'to cave' 1 pixel left and 1 tile down": ('x="16" y="32"', 'x="15" y="48"'),
    "set patrol to 96 on enemy at 48,16": (HP, HP + '<property name="patrol" value="96"/>'),
    "set hp to 3 (string) on enemy at 48,16": (' type="int"', ""),
    "set hp to door 'to cave' (object) on enemy at 48,16": ('int" value="3', 'object" value="1'),
    "unset hp on enemy at 48,16": (HP, ""),
    "renamed door 'to cave' to 'out'": ("to cave", "out"),
    "set the class of door 'to cave' to 'gate'": ('"door"', '"gate"'),
    "resized door 'to cave' to 32×16": ('y="32" width="16"', 'y="32" width="32"'),
    "flipped torch at 64,16 horizontally": ('gid="2"', f'gid="{2**31 + 2}"'),
    "hid torch at 64,16": ('gid="2"', 'gid="2" visible="0"'),
    "made enemy at 48,16 an ellipse": ("</properties>", "</properties><ellipse/>"),
    "removed door 'to cave' at 16,32": (DOOR, ""),
    "restacked door 'to cave'": (DOOR, "", TORCH, TORCH + DOOR),
    "changed the id of torch at 64,16 from 3 to 9": ('object id="3"', 'object id="9"'),
    "renamed layer 'floor' to 'ground'": ('"floor"', '"ground"'),
    "layer 'floor': 1 tile changed at 1,2, from tile 8 to nothing": ("7,8", "7,0"),
    "layer 'floor': 3 tiles changed around 0,2": ("7,8", "2,2", "3,1,4", "2,1,4"),
    "added tileset 'sky.tsx'": (TILESET, TILESET + '<tileset firstgid="17" source="sky.tsx"/>'),
    # What Tiled doesn't know
    "set the z of torch at 64,16 to '1.50'": ('gid="2"', 'gid="2" z="1.50"'),
    "added the comment 'Mind the gap' to layer 'things'": (DOOR, f"<!-- Mind the gap -->{DOOR}"),
    "added <script> to the map": ("</map>", "<script>go()</script></map>"),
    "added the objects to the map": ("</map>", "<object/></map>"),
    "added the comment 'a' to enemy at 48,16": (HP, f"<!--a-->{HP}"),
    "changed what is written with hp on enemy at 48,16": ('value="3"', 'value="3" max="5"'),
    "layer 'floor': changed what is written among its tiles": ("<data ", '<data sum="1" '),
    "changed the comments around the map": ("<map ", "<!-- Mine -->\n<map "),
}


@pytest.mark.parametrize("words", WORDS)
def test_each_change_has_its_words(words):
    assert diff(changed(*WORDS[words])) == [words]


def test_a_new_object_is_told_with_its_properties():
    assert diff(adding(ENEMY.replace('id="2"', 'id="4"').replace("48", "80"))) == [
        "added enemy at 80,16 in layer 'things', with hp 3"
    ]


def test_a_text_is_told_by_what_changed_in_it():
    old, new = (
        adding(f'<object id="4" name="sign"><text wrap="1">{words}</text></object>')
        for words in ("In", "Out")
    )
    assert diff(new, old) == ["set the text of text 'sign' to 'Out'"]


def packed(rows):
    raw = struct.pack("<24I", *map(int, rows.split(",")))
    text = base64.b64encode(zlib.compress(raw)).decode()
    return changed('"csv"', '"base64" compression="zlib"', ROWS, text)


def test_compressed_layers_are_compared_by_their_cells():
    assert diff(packed(ROWS.replace("9,9", "1,1")), packed(ROWS)) == [
        "layer 'floor': 2 tiles changed around 4,2"
    ]


def test_other_spellings_are_no_change():
    respelled = ('x="16" y="32"', "y='32.0' visible='1' x='16'", 'type="enemy"', 'class="enemy"')
    assert diff(changed(*respelled, text=packed(ROWS)).replace("\n", "\r\n")) == [
        SAVED_AGAIN,
        "  stored layer 'floor' as zlib, not csv",
    ]
    with_ids = old_map(("cat", 0, 'id="1"'), ("cat", 9, 'id="2"'))
    assert diff(with_ids, old_map(("cat", 0), ("cat", 9))) == [
        SAVED_AGAIN,
        "  gave ids to 2 objects",
    ]
    assert diff(MAP) == []


def test_renumbered_gids_are_the_same_tiles():
    rows = ",".join(str(int(gid) and int(gid) + 10) for gid in ROWS.split(","))
    assert diff(changed('firstgid="1"', 'firstgid="11"', ROWS, rows, 'gid="2"', 'gid="12"')) == [
        SAVED_AGAIN,
        "  numbered tileset 'ground.tsx' from 11, not 1",
    ]


def test_a_tile_of_a_removed_tileset_has_the_number_that_it_had():
    old, new = (
        changed(TILESET, f'{TILESET}<tileset firstgid="17" source="{name}.tsx"/>', *painting)
        for name, painting in (("sky", ("7,8", "7,18")), ("cave", ("7,8", "7,0")))
    )
    assert diff(new, old)[-1] == "layer 'floor': 1 tile changed at 1,2, from tile 18 to nothing"


def test_a_resize_is_one_change_and_not_one_of_every_tile():
    wider = changed(ROWS, "0," + ROWS.replace("\n", "\n0,")).replace('width="6"', 'width="7"')
    assert diff(
        changed('x="64"', 'x="80"', 'x="48"', 'x="64"', 'x="16"', 'x="32"', text=wider)
    ) == [
        "resized the map from 6×4 to 7×4 tiles",
        "shifted everything 1 tile right",
    ]


def test_json_members_of_classes_and_unknown_keys():
    def with_stats(hp, **more):
        stats = {"name": "stats", "type": "class", "value": {"hp": hp, "speed": 2}}
        return json_map({"id": 1, "type": "boss", "x": 0, "y": 0, "properties": [stats], **more})

    assert diff(with_stats(5, data=[1]), with_stats(4)) == [
        "added the data to boss at 0,0",
        "set stats.hp to 5 on boss at 0,0",
    ]


@needs_tiled
@pytest.mark.parametrize("name", REAL_MAPS)
def test_a_save_by_tiled_changes_nothing(name, tmp_path, cli):
    path = copy_of(name, tmp_path)
    again = path.with_stem("again")
    run_tiled("tiled", "--export-map", path.suffix[1:], path, again)
    lines = cli("diff", path, again).output.splitlines()
    # An export leaves out where the map was last exported to.
    assert lines[:1] in ([], [SAVED_AGAIN], ["removed the editorsettings from the map"])
