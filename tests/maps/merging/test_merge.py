"""Merges of maps, by example."""

import json
import re

import pytest

from tests.maps.merging.commands import write_tilesets
from tests.maps.merging.plain_maps import read
from tests.maps.merging.small_maps import (
    DOOR,
    ENEMY,
    MAP,
    ROWS,
    TILESET,
    TORCH,
    adding,
    changed,
    holding,
    json_map,
    merge,
    merged,
    old_map,
)
from tests.maps.odd_maps import ODD_MAPS
from tui_editor.core.maps.changes.diff import differences
from tui_editor.core.maps.changes.merge.whole import merge_map
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.tiled.schema import Property

HP = '<property name="hp" type="int" value="3"/>'
MOVE = ('x="16"', 'x="48.0"')
EDITS = {
    "a move": MOVE,
    "a name": ("to cave", "out"),
    "a property": ('value="3"', 'value="4"'),
    "another property": (
        "\n   </properties>",
        '\n    <property name="z" value=""/>\n   </properties>',
    ),
    "a cell": ("7,8", "7,1"),
    "the cell beside it": ("\n7,", "\n2,"),
    "a layer's name": ('"floor"', '"ground"'),
    "a comment": (f"  {TORCH}", f"  <!-- Lit by the switch -->\n  {TORCH}"),
    "an unknown attribute": ('type="enemy" x="48" y="16"', 'type="enemy" x="48" y="16" z="1"'),
    "an unknown element": ("</map>", " <script>go()</script>\n</map>"),
    "a comment before the map": ("<map ", "<!-- Mine -->\n<map "),
}


@pytest.mark.parametrize("theirs", EDITS)
def test_two_edits_give_the_text_that_making_both_would(theirs):
    for ours in EDITS:
        both = [*EDITS[ours], *(EDITS[theirs] if theirs != ours else ())]
        if (ours, theirs) == ("the cell beside it", "a cell"):
            both = "7,8", "2,1"
        assert merged(changed(*EDITS[ours]), changed(*EDITS[theirs])) == changed(*both), ours


def test_our_spellings_stay_when_they_saved_again():
    theirs = changed("to cave", "out").replace('"', "'").replace(" <", "\t<").replace("\n", "\r\n")
    assert merged(changed(*MOVE), theirs) == changed(*MOVE, '"to cave"', "'out'")


@pytest.mark.parametrize("name", ODD_MAPS)
def test_a_map_in_any_spelling_takes_both_sides_edits(name):
    base = MapDocument.decode(ODD_MAPS[name])
    ground, things = (
        next(at for at, layer in enumerate(base.layers) if layer.name == name)
        for name in ("ground", "things")
    )

    def edited(document, cell, change):
        document = document.with_tiles(ground, document.layers[ground].tiles.changed({cell: 4}))
        door, *others = document.layers[things].objects
        return document.with_layer(
            things, document.layers[things].with_objects([change(door), *others])
        )

    def ours(document):
        return edited(document, (0, 0), lambda door: door.moved(16, 0))

    def theirs(document):
        return edited(document, (1, 0), lambda door: door.with_property(Property("hp", "int", 9)))

    data, conflicts = merge_map(ODD_MAPS[name], ours(base).encoded(), theirs(base).encoded())
    assert conflicts == ()
    assert differences(theirs(ours(base)), MapDocument.decode(data))[:1] in (
        [],
        ["saved again, with no change of meaning"],
    )


# Conflicts


def test_neighbouring_cells_are_one_conflict_and_each_is_settled_alone():
    ours = changed("1,2,3,4,5,6", "9,9,3,4,5,6", "1,5,2", "1,5,9")
    theirs = changed("1,2,3,4,5,6", "0,0,8,4,5,6", "1,5,2", "1,5,8")
    text, conflicts = merge(ours, theirs, take=[1])
    assert conflicts == [
        "layer 'floor', 2 tiles around 0,0: ours painted tile 9; theirs erased them",
        "layer 'floor', 1 tile at 5,3: ours painted tile 9; theirs painted tile 8",
    ]
    assert text == changed("1,2,3,4,5,6", "9,9,8,4,5,6", "1,5,2", "1,5,8")


def test_a_conflict_in_one_field_leaves_the_others_merged():
    theirs = changed('y="32"', 'y="0"', "to cave", "out")
    assert merge(changed(*MOVE), theirs) == (
        changed(*MOVE, "to cave", "out"),
        ["door 'to cave': ours moved it 2 tiles right; theirs moved it 2 tiles up"],
    )


def test_removed_against_changed():
    ours, theirs = changed(f"  {ENEMY}\n", ""), changed('value="3"', 'value="4"')
    conflict = "enemy at 48,16: ours removed it; theirs set hp to 4 on it"
    assert merge(ours, theirs) == (ours, [conflict])
    assert merge(ours, theirs, take=[0]) == (theirs, [conflict])


def test_a_removed_layer_is_one_conflict_with_all_that_was_done_in_it():
    ours = re.sub(r"(?s) <objectgroup.*</objectgroup>\n", "", MAP)
    theirs = adding('<object id="4" type="key"/>', text=changed(*MOVE))
    text, (conflict,) = merge(ours, theirs, take=[0])
    assert conflict.startswith("layer 'things': ours removed it; theirs moved its door 'to cave' 2")
    assert text == theirs


def test_a_map_that_both_created_is_one_choice():
    assert merge(MAP, changed(*MOVE), base=None, take=[0]) == (
        changed(*MOVE),
        ["the whole map: ours created it; theirs created another"],
    )
    assert merged(MAP, MAP.replace('"', "'"), base=None) == MAP


# Ids


def test_two_new_objects_with_one_id_are_both_kept_and_references_follow():
    wiring = (
        'name="opens" type="object" value="4"',
        'name="count" type="int" value="4"',
        '<property name="wire" type="class"><properties>'
        '<property name="to" type="object" value="4"/></properties></property>',
        '<property name="route" type="list"><item type="object" value="4"/></property>',
    )
    ours = adding(holding('id="4" type="chest"', 'name="self" type="object" value="4"'))
    theirs = adding('<object id="4" type="gate"/>', holding('id="5" type="switch"', *wiring))
    result = read(merged(ours, theirs).encode())
    *_, chest, gate, switch = result.all("object")
    assert (chest.id, gate.id, switch.id, result.next_object) == (4, 6, 7, 8)
    assert chest.properties == {"self": ("object", 4)}
    assert switch.properties == {
        "opens": ("object", 6),
        "count": ("int", 4),
        "wire": ("class", {"to": ("object", 6)}),
        "route": ("list", [("object", 6)]),
    }


def test_a_branch_merges_again_after_its_object_was_renumbered():
    ours = adding('<object id="4" type="key" x="1"/>')
    theirs = adding('<object id="4" type="torch" x="2"/>')
    first = merged(ours, theirs)
    again = merged(first, changed('x="2"', 'x="2" name="lit"', text=theirs), base=theirs)
    assert again == changed('id="5"', 'id="5" name="lit"', text=first)


def test_two_with_one_id_in_the_base_stay_as_they_are():
    base = changed('object id="3"', 'object id="1"')
    ours, theirs = changed(*MOVE, text=base), changed("to cave", "out", text=base)
    assert merged(ours, theirs, base) == changed(*MOVE, text=theirs)


def test_the_same_new_object_is_added_once():
    key = '<object id="4" type="key"/>'
    assert merged(adding(key), adding(key, text=changed(*MOVE))) == adding(key, text=changed(*MOVE))


def test_two_new_layers_with_one_id_are_both_kept():
    ours, theirs = (
        changed(
            "</map>", f' <objectgroup id="3" name="{name}"/>\n</map>', 'layerid="3', 'layerid="4'
        )
        for name in "ab"
    )
    assert merged(ours, theirs) == changed(
        "</map>", ' <objectgroup id="4" name="b"/>\n</map>', 'layerid="4', 'layerid="5', text=ours
    )


def test_a_new_reference_to_an_object_that_the_other_removed():
    ours, theirs = changed(f"  {DOOR}\n", ""), changed('int" value="3', 'object" value="1')
    text, conflicts = merge(ours, theirs)
    assert conflicts == [
        "door 'to cave': ours removed it; theirs pointed hp of enemy at 48,16 at it"
    ]
    assert text == changed('int" value="3', 'object" value="0', text=ours)
    assert merge(ours, theirs, take=[0])[0] == theirs


def test_a_member_of_a_class_in_json_follows_if_the_project_says_it_is_a_reference(tmp_path):
    def wired(text):
        return json.loads(text)["layers"][0]["objects"][-1]["properties"][0]["value"]

    first = {"id": 1, "x": 0}
    wire = {"name": "wire", "type": "class", "propertytype": "Wire", "value": {"to": 2}}
    ours, theirs = json_map(first, {"id": 2}), json_map(first, {"id": 2, "properties": [wire]})
    for take, number in (([], 2), ([0], 3)):
        text, (conflict,) = merge(ours, theirs, json_map(first), take)
        assert wired(text) == {"to": number}
        assert conflict.endswith("theirs may mean rectangle at 0,0, whose id is now 3")
    for type_, number in (("object", 3), ("int", 2)):
        class_ = {"name": "Wire", "type": "class", "members": [{"name": "to", "type": type_}]}
        (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": [class_]}))
        assert wired(merged(ours, theirs, json_map(first), tmp_path / "a.tmj")) == {"to": number}


# Maps with no ids

CAT, DOG, RED = ("cat", 0), ("dog", 90), 'colour="red"'
CAT_16, CAT_32 = ("cat", 16), ("cat", 32)


def test_an_object_with_no_id_is_known_by_its_place_in_the_list():
    base = old_map(CAT, ("cat", 40), DOG)
    ours, theirs = old_map(CAT, ("cat", 72), DOG), old_map(CAT, ("cat", 40, RED), DOG)
    assert merged(ours, theirs, base).replace(" /", "/") == old_map(
        CAT, ("cat", 72, RED), DOG
    ).replace(" /", "/")


def test_one_that_kept_its_place_is_itself_though_a_like_one_moved():
    def cats(first, second, *more):
        return old_map(("cat", first), ("cat", second, *more), ("cat", 99), DOG).replace(" /", "/")

    assert merged(cats(0, 56), cats(8, 40, RED), cats(0, 40)) == cats(8, 56, RED)


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ([CAT, ("cat", 40), DOG], [("cat", 20), DOG], [(*CAT, RED), ("cat", 40), DOG]),
        ([CAT, ("cat", 40), DOG], [("cat", 20), DOG], [CAT, DOG]),
        ([CAT, ("cat", 40), DOG], [("cat", 20), DOG], [("cat", 40), DOG]),
        ([CAT, DOG, ("cat", 40)], [CAT, DOG, ("cat", 72)], [CAT, DOG, ("cat", 40, RED)]),
        ([CAT, ("cat", 16), DOG], [("cat", 16), ("cat", 32), DOG], [CAT, ("cat", 16, RED), DOG]),
        ([CAT, CAT_16, CAT_32], [CAT_16, CAT_32], [CAT, (*CAT_16, RED), CAT_32]),
    ],
    ids=[
        "which moved",
        "which is gone",
        "or the other",
        "moved or added",
        "a line moved along",
        "and lost one",
    ],
)
def test_where_identity_is_in_doubt_it_is_a_conflict(base, ours, theirs):
    assert merge(old_map(*ours), old_map(*theirs), old_map(*base))[1]


def test_a_restacking_among_things_in_doubt_is_a_conflict():
    a, b, c = (("cat", x) for x in (0, 16, 32))
    versions = old_map(b, c, DOG), old_map(DOG, a, b), old_map(a, b, DOG)
    text, conflicts = merge(*versions)
    assert text == versions[0]
    assert conflicts == [
        "layer 'nodes': ours changed what may be any of several; theirs restacked dog at 90,8"
    ]


def test_one_that_seems_to_have_left_its_layer_may_have_been_changed_there():
    def layers(near, far):
        return changed("</map>", old_map(*far).split("\n", 1)[1], text=old_map(*near)).replace(
            "nodes", "near", 1
        )

    ours, theirs = layers([("hat", 0)], [DOG, CAT]), layers([(*CAT, RED)], [DOG])
    assert merge(ours, theirs, layers([CAT], [DOG]))[1]


def test_layers_of_one_name_that_may_have_been_swapped():
    def leaves(*rows):
        layer = '<layer name="leaves" width="3" height="1"><data encoding="csv">{}</data></layer>'
        head = changed('"6"', '"3"', '"4"', '"1"', text=old_map(DOG))
        return changed(
            " <objectgroup", "".join(map(layer.format, rows)) + "<objectgroup", text=head
        )

    assert merge(leaves("1,0,3", "2,0,0"), leaves("2,4,0", "1,4,0"), leaves("1,0,0", "2,0,0"))[1]


def test_their_new_object_gets_an_id_once_we_have_given_ids():
    ours = changed('16">', '16" nextobjectid="2">', text=old_map((*CAT, 'id="1"')))
    result = read(merged(ours, old_map(CAT, DOG), old_map(CAT)).encode())
    assert ([each.id for each in result.all("object")], result.next_object) == ([1, 2], 3)


def test_ids_that_they_gave_are_taken_only_where_something_refers_to_them():
    base = old_map(CAT, DOG, ("hat", 5))
    theirs = old_map((*CAT, 'id="1"'), (*DOG, 'id="2"'), ("hat", 5, 'id="3"'))
    link = '<properties><property name="boss" type="object" value="2"/></properties>'
    theirs = changed('16">', f'16" nextobjectid="4">{link}', text=theirs)
    result = read(merged(old_map(("cat", 7), DOG, ("hat", 5)), theirs, base).encode())
    assert [each.id for each in result.all("object")] == [0, 2, 0]
    assert (result.properties, result.next_object) == ({"boss": ("object", 2)}, 4)


# Tilesets, sizes and encodings


def test_two_new_tilesets_at_one_first_gid_each_keep_their_tiles(tmp_path):
    ours, theirs = (
        changed(TILESET, f'{TILESET}\n <tileset firstgid="17" source="{name}.tsx"/>', *painting)
        for name, painting in (("cave", ("7,8", "18,8")), ("sky", ("9,9", "9,18")))
    )
    write_tilesets(tmp_path)
    for path, first in ((tmp_path / "a.tmx", 17 + 12), (None, 17 + 65_536)):
        result = read(merged(ours, theirs, path=path).encode())
        assert result.tilesets == {"ground.tsx": 1, "cave.tsx": 17, "sky.tsx": first}
        cells = result.children[0].cells
        assert (cells[0, 2], cells[5, 2]) == (("cave.tsx", 1, 0), ("sky.tsx", 1, 0))


def test_a_tileset_that_was_moved_to_another_file_takes_the_other_sides_tiles_along():
    moving, painting = ("ground.tsx", "art/ground.tsx"), ("7,8", "7,12")
    assert merged(changed(*painting), changed(*moving)) == changed(*moving, *painting)


def test_a_sheet_with_other_columns_conflicts_with_tiles_placed_meanwhile():
    sheet = (
        '<tileset firstgid="1" name="a" tilewidth="16"><image source="a.png" width="64"/></tileset>'
    )
    base = changed(TILESET, sheet)
    _, conflicts = merge(
        changed('"64"/', '"80"/', text=base), changed("7,8", "7,9", text=base), base
    )
    assert conflicts == [
        "the whole map: ours gave tileset 'a' another number of columns; theirs placed tiles"
    ]


def widened(text):
    """By a column at the left."""
    text = re.sub(r"(?m)^(?=\d)", "0,", text).replace('width="6"', 'width="7"')
    return re.sub(r' x="(\d+)"', lambda x: f' x="{int(x[1]) + 16}"', text)


def test_edits_move_along_with_the_other_sides_resize():
    edited = adding('<object id="4" x="3" y="3"/>', text=changed("7,8", "7,1"))
    assert merged(widened(MAP), edited) == widened(edited)
    assert merged(edited, widened(MAP)) == widened(edited)


def test_a_resize_is_in_doubt_if_a_whole_layer_moved_another_way():
    def beside_many_objects(text):
        return adding(*(f'<object id="{4 + at}" x="{at}"/>' for at in range(12)), text=text)

    base = beside_many_objects(MAP)
    ours = re.sub(r"(?m)^(?=\d)", "0,", base).replace('width="6"', 'width="7"')
    _, (conflict,) = merge(ours, changed(*MOVE, text=base), base)
    assert "it isn't clear at which edges" in conflict


def test_tiles_painted_where_the_other_side_cut_the_map():
    ours = changed(",\n3,1,4,1,5,2", "").replace('height="4"', 'height="3"')
    theirs = changed("1,5,2", "1,5,7")
    conflict = "the map's bottom edge: ours cut off 1 tile there; theirs painted tiles there"
    assert merge(ours, theirs) == (ours, [conflict])
    assert merge(ours, theirs, take=[0]) == (theirs, [conflict])


def test_a_layer_that_was_shifted_alone_conflicts_with_painting_on_it():
    ours = changed(ROWS, "0,1,2,3,4,5,\n0,0,0,0,0,0,\n0,7,8,0,0,9,\n0,3,1,4,1,5")
    _, conflicts = merge(ours, changed("0,0,0,0,0,0", "0,0,6,0,0,0"))
    assert conflicts == ["layer 'floor': ours shifted it 1 tile right; theirs changed its tiles"]


def test_a_shift_of_everything_takes_the_other_sides_edits_along():
    ours = changed(ROWS, "0,1,2,3,4,5,\n0,0,0,0,0,0,\n0,7,8,0,0,9,\n0,3,1,4,1,5")
    ours = changed('x="64"', 'x="80"', 'x="48"', 'x="64"', 'x="16"', 'x="32"', text=ours)
    assert merged(ours, changed("0,0,0,0,0,0", "0,0,6,0,0,0")) == changed(
        "0,0,0,0,0,0", "0,0,0,6,0,0", text=ours
    )


def test_their_new_encoding_is_taken_with_our_cells():
    cells = "".join(f'<tile gid="{gid.strip()}"/>' for gid in ROWS.split(","))
    theirs = changed(' encoding="csv"', "", f"\n{ROWS}\n", cells)
    assert merged(changed("7,8", "7,1"), theirs) == changed('"8"', '"1"', text=theirs)


def test_groups_put_into_each_other_are_one_choice():
    def grouped(text):
        return changed("</map>", f"{text}</map>")

    a, b = '<group id="3" name="a">', '<group id="4" name="b">'
    ours, theirs = grouped(f"{a}{b}</group></group>"), grouped(f"{b}{a}</group></group>")
    text, (conflict,) = merge(ours, theirs, grouped(f"{a}</group>{b}</group>"))
    assert (text, conflict[:13]) == (ours, "the whole map")
