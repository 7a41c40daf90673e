"""What `check` finds in a map."""

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.objects.game import TILESETS
from tui_editor.core.base.progress import Progress
from tui_editor.core.catalog import new_workspace


def problems(path):
    return list(new_workspace().open(path).draft.problems(Progress()))


def having(*entries):
    return f'<object id="1" name="a"><properties>{"".join(entries)}</properties></object>'


STATS = (
    '<property name="s" type="class" propertytype="Stats"><properties>{}</properties></property>'
)
GONE = '<property name="friend" type="object" value="7"/>'
CELLS = '<layer name="l" width="2" height="2"><data encoding="csv">1,0,2,{}</data></layer>'
FAULTS = [
    ({"objects": having(GONE)}, "object 1 (a)", "friend refers to the id 7, which no object has"),
    ({"objects": having(STATS.format(GONE))}, "object 1 (a)", "s.friend refers to the id 7"),
    (
        {
            "objects": having(
                '<property name="l" type="list"><item type="object" value="7"/></property>'
            )
        },
        "object 1 (a)",
        "l.1 refers to the id 7",
    ),
    ({"head": f"<properties>{GONE}</properties>"}, "map", "friend refers to the id 7"),
    ({"objects": '<object id="1"/><object id="1"/>'}, "object 2", "object 1 has the id 1 too"),
    ({"objects": '<object id="20"/>'}, "map", "nextobjectid is 20, but an object has the id 20"),
    ({"objects": '<object template="no.tx"/>' * 2}, "object 1 (no)", "no.tx, which is not there"),
    ({"objects": '<object gid="999"/>'}, "object 1", "no tile has gid 999"),
    ({"layers": CELLS.format(2**31 + 999)}, "layer 'l' 1,1", "no tile has gid 999"),
    (
        {"layers": CELLS.format(999), "head": TILESETS.replace("tiles.tsx", "no.tsx")},
        "tileset keep/no.tsx",
        "no.tsx, which is not there",
    ),
    (
        {
            "layers": CELLS.format(3),
            "head": '<tileset firstgid="1" name="t"><image source="no.png"/></tileset>',
        },
        "tileset 't'",
        "no.png, which is not there",
    ),
    ({"layers": '<imagelayer name="i"><image source="no.png"/></imagelayer>'}, "layer", "no.png"),
    ({"objects": having('<property name="f" type="file" value="no.wav"/>')}, "object", "no.wav"),
    (
        {"objects": having('<property name="w" propertytype="Way" value="Up"/>')},
        "object 1 (a)",
        "w is 'Up', which the enum Way lacks",
    ),
    (
        {"objects": having('<property name="h" type="int" propertytype="Harm" value="8"/>')},
        "object 1 (a)",
        "h is '8', which the enum Harm lacks",
    ),
]


@pytest.mark.parametrize(("parts", "place", "message"), FAULTS)
def test_each_fault_is_found_once_and_can_be_gone_to(game, parts, place, message):
    path = game.with_project().tmx(**parts)
    (problem,) = problems(path)
    assert problem.place.startswith(place)
    assert message in problem.message
    game.do(path, problem.goto)


def test_only_the_project_tells_that_a_member_in_json_is_a_reference(game):
    stats = {"name": "s", "type": "class", "propertytype": "Stats", "value": {"friend": 7}}
    path = game.tmj([{"id": 1, "properties": [stats]}])
    assert problems(path) == []
    game.with_project()
    assert [problem.mend for problem in problems(path)] == [
        "use 'set s.friend' or 'unset s.friend'"
    ]


def test_a_damaged_project_is_told_of(game):
    (game.folder / "game.tiled-project").write_text("{")
    assert [problem.place for problem in problems(game.tmx(having()))] == ["project"]


def test_mending_ids(game):
    path = game.tmx('<object id="30"/><object id="30"/>')
    assert game.do(path, "mend-ids") == "Gave 1 object a new id"
    assert problems(path) == []


def test_deleting_the_key_of_a_door_fails_the_check(cli, samples):
    cli("edit", samples / "keep.tmx", "-c", "find key", "-c", "delete")
    result = cli("check", samples / "keep.tmx")
    assert result.exit_code == 1
    assert "key refers to the id 12" in result.stdout


@pytest.mark.parametrize("name", REAL_MAPS)
def test_real_maps_have_no_problems(name, tmp_path):
    assert problems(copy_of(name, tmp_path)) == []


def test_deleting_what_another_refers_to_says_so(editor, samples):
    session = editor(samples / "keep.tmx").command("find key").press("x")
    assert session.message == "Deleted key, which another's 'key' refers to"
