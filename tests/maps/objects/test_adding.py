"""New objects, and copies within a map and between maps."""

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.objects.game import lines_of, objects_of
from tui_editor.core import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.catalog import new_workspace

PAIR = """\
<object id="1" name="lever" gid="2147483653" x="0.5" y="16" width="16" height="16" tag="x">
<properties>
<property name="far" type="object" value="9"/>
<property name="opens" type="object" value="2"/>
<property name="route" type="list">
<item type="object" value="2"/>
</property>
<property name="stats" type="class" propertytype="Stats">
<properties>
<property name="friend" type="object" value="2"/>
<property name="sound" type="file" value="keep/door.png"/>
</properties>
</property>
</properties>
</object>
<object id="2" template="keep/torch.tx" name="lever" x="32" y="16"/>
<object id="9" name="sign" type="note" x="64" y="0" width="8" height="8" rotation="90">
<text pixelsize="9" wrap="1">Hi</text>
</object>"""
SHIFTED = ((1, "../keep/props.tsx"), (101, "../keep/tiles.tsx"))


def values(each):
    return {entry["name"]: entry["value"] for entry in each["properties"]}


def test_copies_get_new_ids_and_references_among_them_follow(game):
    path = game.tmx(PAIR)
    game.do(path, "find lever; duplicate 1 0")
    copies = PAIR.partition('\n<object id="9"')[0].replace('id="1"', 'id="20"')
    copies = copies.replace('"2"', '"21"')
    assert "\n".join(lines_of(path)) == f"{PAIR}\n{copies}"
    assert 'nextobjectid="22"' in path.read_text()


def test_what_is_cut_and_pasted_keeps_its_id_once(game):
    path = game.tmx(PAIR)
    game.do(path, "pick object 2; cut; paste 0 64; paste 0 96")
    assert [each.spec.id for each in game.workspace.tab.draft.document.objects] == [1, 9, 2, 20]


def test_a_paste_goes_to_a_layer_that_was_chosen_since_the_copy(game):
    path = game.tmx(PAIR)
    game.do(path, "pick object 3; copy; add-layer objects upper; paste 0 0")
    assert [len(layer.objects) for layer in game.workspace.tab.draft.document.layers] == [3, 1]


def test_from_xml_to_json_in_another_folder_and_back(game):
    source, target = game.with_project().tmx(PAIR), game.tmj(name="far/map.tmj", tilesets=SHIFTED)
    game.do(source, "find lever; copy")
    assert game.do(target, "paste 1 0").endswith("cleared 1 reference to what is in the other map")
    lever, torch = objects_of(target)
    assert (lever["gid"], lever["x"], lever["y"], lever["tag"]) == (2**31 + 105, 0.5, 16, "x")
    assert torch == {"id": 51, "name": "lever", "template": "../keep/torch.tx", "x": 32, "y": 16}
    assert values(lever) == {
        "far": 0,
        "opens": 51,
        "route": [{"type": "object", "value": 51}],
        "stats": {"friend": 51, "sound": "../keep/door.png"},
    }
    back = game.tmx(name="back.tmx", next_id=1)
    game.do(target, "select-all; copy")
    game.do(back, "paste 1 0")
    assert lines_of(back) == PAIR.replace('value="9"', 'value="0"').splitlines()[:-3]


@pytest.mark.parametrize(("version", "word"), [("1.9", "class"), ("1.10", "type")])
def test_a_text_and_a_class_are_written_as_the_other_map_would(game, version, word):
    target = game.tmj(version=version)
    game.do(game.tmx(PAIR), "find sign; copy")
    game.do(target, "paste 0 0")
    (sign,) = objects_of(target)
    assert (sign[word], sign["x"], sign["rotation"]) == ("note", 8, 90)
    assert sign["text"] == {"pixelsize": 9, "text": "Hi", "wrap": True}


def test_a_tile_is_matched_by_its_picture_or_refused(game):
    game.do(game.tmx(PAIR), "pick object 1; copy")
    embedded = '<tileset firstgid="11" name="own" tilewidth="16" tileheight="16">'
    target = game.tmx(name="a.tmx", head=f'{embedded}<image source="keep/tiles.png"/></tileset>')
    game.do(target, "paste 0 0")
    assert f'gid="{2**31 + 15}"' in target.read_text()
    with pytest.raises(EditorError, match="this map lacks the tileset"):
        game.do(game.tmx(name="b.tmx", head=""), "paste 0 0")


def enemy(kind, more=""):
    entries = f'<property name="enemytype" value="{kind}"/>{more}'
    return f'<object type="enemy" width="8" height="9"><properties>{entries}</properties></object>'


def test_a_new_object_is_like_most_of_its_kind_and_goes_to_their_layer(game):
    enemies = enemy("cat", '<property name="boss" value="1"/>') + 3 * enemy("bat")
    game.tmx(layers=f'<objectgroup name="nodes">{enemies}</objectgroup>', name="other.tmx")
    walls = '<objectgroup name="walls"><object name="w"/></objectgroup>'
    path = game.tmx(layers=f'<objectgroup name="nodes"/>{walls}', next_id=0)
    assert game.do(path, "place ENEMY 32 48") == "Placed enemy at 32,48 on nodes"
    game.do(path, "place cat")
    bat, cat, _ = (each.spec for each in game.workspace.tab.draft.document.objects)
    assert (bat.id, bat.x, bat.y, bat.width, bat.height) == (0, 32, 48, 8, 9)
    assert (bat.values(), cat.values()["enemytype"]) == ({"enemytype": "bat"}, "cat")


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("place torch 0 0", 'template="keep/torch.tx" x="0" y="16"/'),
        ("place keep/torch.tx 0 0", 'template="keep/torch.tx" x="0" y="16"/'),
        ("place 7 0 0", 'gid="7" x="0" y="16" width="16" height="16"/'),
        ("place Enemy 1 2", 'type="Enemy" x="1" y="2" width="16" height="16"/'),
        ("place lamp 1 2 --new", 'type="lamp" x="1" y="2" width="16" height="16"/'),
        ("place point 1 2", 'x="1" y="2"'),
        ("box 1 2 3 4", 'x="1" y="2" width="3" height="4"/'),
    ],
)
def test_a_map_with_no_object_layer_gains_one(game, line, written):
    path = game.with_project().tmx(layers='<group id="1" name="empty"/>')
    game.do(path, line)
    assert lines_of(path)[:2] == [
        '<objectgroup id="9" name="Objects">',
        f'<object id="20" {written}>',
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("place torhc", "nothing called 'torhc'; did you mean 'torch'"),
        ("place 9999", "no tile has gid 9999"),
        ("place gone.tx", "gone.tx, which is not there"),
        ("row torch 0", "a row is 1 to 10,000 objects"),
    ],
)
def test_refusals(game, line, message):
    with pytest.raises(EditorError, match=message):
        game.do(game.tmx(), line)


@pytest.mark.parametrize("name", REAL_MAPS)
def test_all_that_is_offered_lands_at_the_cursor_and_a_copy_of_all_is_alike(name, tmp_path):
    workspace = new_workspace()
    workspace.shared.is_interactive = True
    tab = workspace.open(copy_of(name, tmp_path))
    for choice in workspace.execute("place").choices:
        workspace.execute(f"{choice.line} 48 96")
        assert tab.context().plane.area(tab.view.scene.focus)[:2] == (48, 96), choice.label
    workspace.execute("select-all")
    before = [tab.context().plane.thing(ref) for ref in sorted(tab.view.scene.selection)]
    x, y = (min(thing.area[axis] for thing in before) for axis in (0, 1))
    workspace.execute(f"duplicate {x} {y}")
    after = [tab.context().plane.thing(ref) for ref in sorted(tab.view.scene.selection)]
    assert [thing[:3] for thing in after] == [thing[:3] for thing in before]
    assert list(tab.draft.problems(Progress())) == []
