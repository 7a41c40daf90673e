"""Properties keep their types, wherever those come from, and are completed from the game."""

import pytest

from tests.maps.objects.game import TILESETS, lines_of, objects_of
from tui_editor.core import EditorError, load_map

ENEMY = '<object id="1" name="bat" type="Enemy" x="0" y="0"/>\n<object id="2" name="lever"/>'
TYPED = (
    '<object id="1"><properties><property name="hp" type="int" value="1"/></properties></object>'
)


def properties_in(path):
    return [line for line in lines_of(path) if line.startswith(("<property ", "<item"))]


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("set way right", ['name="way" propertytype="Way" value="Right"/']),
        ("set rank High", ['name="rank" type="int" propertytype="Rank" value="1"/']),
        ("set harm acid, fire", ['name="harm" type="int" propertytype="Harm" value="5"/']),
        ("set tint #FF0000", ['name="tint" type="color" value="#ffff0000"/']),
        ("set-as object opens lever", ['name="opens" type="object" value="2"/']),
        ("set-as file cry ../a b.wav", ['name="cry" type="file" value="../a b.wav"/']),
        ("set-as Way back left", ['name="back" propertytype="Way" value="Left"/']),
        (
            "set stats.speed 2.5",  # what the class gave its other members is kept
            [
                'name="stats" type="class" propertytype="Stats"',
                'name="health" type="int" value="7"/',
                'name="speed" type="float" value="2.5"/',
            ],
        ),
    ],
)
def test_the_projects_types(game, line, written):
    path = game.with_project().tmx(ENEMY)
    game.do(path, f"pick object 1; {line}")
    assert properties_in(path) == [f"<property {text}>" for text in written]


def test_a_first_member_starts_a_property_of_the_class_with_its_name(game):
    path = game.with_project().tmx(ENEMY)
    game.do(path, "pick object 2; set stats.speed 2")
    assert properties_in(path) == [
        '<property name="stats" type="class" propertytype="Stats">',
        '<property name="speed" type="float" value="2"/>',
    ]


def test_a_member_in_json_has_its_classs_type(game):
    stats = {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"speed": 2}}
    path = game.with_project().tmj([{"id": 1, "properties": [stats]}])
    game.do(path, "pick object 1; set stats.speed 2.5; set stats.friend 1; unset stats.speed")
    assert objects_of(path)[0]["properties"] == [stats | {"value": {"friend": 1}}]
    with pytest.raises(EditorError, match="takes a whole number"):
        game.do(path, "set stats.health 1.5")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("set way up", "way takes one of Left, Right, not 'up'"),
        ("set stats.friend 9", "stats.friend takes an object, and this map has none with the id 9"),
        ("set stats.friend cat", "stats.friend takes an object's id or name, and 'cat' names no"),
        ("set stats.helth 2", "stats has no member 'helth'; did you mean 'health'"),
        ("unset way", "way is inherited"),
    ],
)
def test_refusals(game, line, message):
    with pytest.raises(EditorError, match=message):
        game.do(game.with_project().tmx(ENEMY), f"pick object 1; {line}")


def test_a_type_comes_from_a_template_or_from_the_map_beside(game):
    game.tmx(TYPED, "other.tmx")
    path = game.tmx('<object id="1" template="keep/torch.tx"/>')
    game.do(path, "pick object 1; set radius 8; set hp 2")
    assert properties_in(path) == [
        '<property name="hp" type="int" value="2"/>',
        '<property name="radius" type="int" value="8"/>',
    ]
    game.do(path, "unset radius; unset hp")
    assert lines_of(path) == ['<object id="1" template="keep/torch.tx"/>']


def test_a_game_of_untyped_strings_stays_so(game):
    path = game.tmx(TYPED.replace(' type="int"', "") + '\n<object id="2"/>')
    game.do(path, "pick object 2; set hp 3; set oneway true")
    assert properties_in(path) == [
        '<property name="hp" value="3"/>',
        '<property name="oneway" value="true"/>',
    ]


def test_the_other_maps_are_read_only_for_a_key_that_this_one_lacks(game):
    path = game.tmx(TYPED)
    game.do(path, "pick object 1; move-by 1 1; set hp 2; name a; duplicate 5 5; place a")
    assert not game.workspace.tab.context().plane.other_maps.is_read
    game.do(path, "set speed 2")
    assert game.workspace.tab.context().plane.other_maps.is_read


def test_the_maps_and_the_layers_own(game):
    path = game.tmx(TYPED)
    game.do(path, "set --map title The Keep; set depth 2 --layer; set --map a b; unset a --map")
    document = game.workspace.tab.draft.document
    assert document.spec.values() == {"title": "The Keep"}
    assert document.layers[0].spec.values() == {"depth": 2}
    lines = [choice.line for choice in game.do(path, "cursor 99 99; properties").choices]
    assert game.do(path, lines[4]).text == 'set --map title "The Keep"'


LIST = """<object id="1">
<properties>
<property name="path" type="list">
<item type="object" value="1"/>
<item type="float" value="1.50"/>
<item value="end"/>
</property>
</properties>
</object>"""


def test_a_lists_items_are_set_and_removed_by_number(game):
    path = game.tmx(LIST)
    game.do(path, "pick object 1; set path.3 stop")
    assert "\n".join(lines_of(path)) == LIST.replace("end", "stop")
    game.do(path, "unset path.1")
    assert properties_in(path)[1:] == ['<item type="float" value="1.5"/>', '<item value="stop"/>']


def test_text_of_several_lines_is_edited_on_one(game, editor):
    note = '<property name="note">one\ntwo \\ "2"</property>'
    path = game.tmx(f'<object id="1"><properties>{note}</properties></object>')
    before = path.read_text()
    editor(path).press("tab", "w", "enter", "left", "\\nthree", "enter", "ctrl+s")
    assert path.read_text() == before.replace('"2"<', '"2"\nthree<')


def test_completion(game):
    speed = '<properties><property name="speed" value="fast"/></properties>'
    game.tmx(f'<object name="owl" type="Enemy">{speed}</object><object type="door"/>', "other.tmx")
    game.do(game.with_project().tmx(ENEMY, head=TILESETS + speed.replace("speed", "sky")), "next")
    assert game.offered("set s")[-2:] == ["speed", "sky"]
    assert game.offered("set --map s")[0] == "sky"
    assert game.offered("set speed ") == ["fast"]
    assert game.offered("set rank ") == ["Low", "High"]
    assert game.offered("set stats.friend ") == ["0", "1", "2"]
    assert game.offered("set stats.sound keep/to") == ["keep/torch.tx"]
    assert game.offered("set-as Way new ") == ["Left", "Right"]
    assert game.offered("name ") == ["bat", "owl", "lever"]
    assert game.offered("class ") == ["Enemy", "door"]


def test_a_damaged_project_or_neighbour_stops_nothing(game):
    (game.folder / "game.tiled-project").write_text("{")
    (game.folder / "other.tmx").write_text("<map")
    (game.folder / "data.json").write_text("[1]")
    assert game.do(game.tmx(ENEMY), "pick object 1; set way up") == "Set way to up on bat"


def test_a_templates_file_is_given_from_the_map_even_if_windows_wrote_it(game):
    (game.folder / "parts").mkdir()
    (game.folder / "parts/bell.tx").write_text(
        '<template><object><properties><property name="sound" type="file" '
        r'value="..\sounds\bell.ogg"/></properties></object></template>'
    )
    (bell,) = load_map(game.tmx('<object id="1" template="parts/bell.tx"/>')).objects
    assert bell.properties == {"sound": "sounds/bell.ogg"}
