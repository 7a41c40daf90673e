"""A teammate's usual requests, by keyboard at 80×24."""

from difflib import ndiff

import pytest

from tests.maps.map_files import copy_of

FOREST = "games/hawkthorne/maps/forest.tmx"


@pytest.fixture
def changes(editor, tmp_path, request):
    """The lines that some keys and a save remove from a map and add to it."""

    def after(name, *keys):
        if name == FOREST:
            request.getfixturevalue("corpus")
        path = copy_of(name, tmp_path)
        before = path.read_text().splitlines()
        editor(path).press(*keys, "ctrl+s")
        lines = ndiff(before, path.read_text().splitlines())
        return [line[0] + line[1:].strip() for line in lines if line[0] in "+-"]

    return after


@pytest.mark.parametrize(
    ("name", "keys", "old", "new"),
    [
        ("keep.tmx", [*"/door", "enter", *"2H"], 'x="416"', 'x="384"'),
        (FOREST, [*"/door", "down", "enter", *"2L"], 'x="48"', 'x="96"'),
    ],
)
def test_move_that_door_two_tiles(changes, name, keys, old, new):
    removed, added = changes(name, *keys)
    assert 'type="door"' in removed
    assert added[1:] == removed[1:].replace(old, new) != removed[1:]
    assert len([*keys, "ctrl+s"]) <= 12


def test_give_this_enemy_a_patrol_range(changes):
    added = changes("keep.tmx", "/slime", "enter", "s", "p", "tab", "32", "enter")
    assert added == ['+<property name="patrol" type="int" value="32"/>']


def test_give_this_enemy_a_patrol_range_in_a_game_of_strings(changes):
    added = changes(FOREST, "/acorn", "enter", "s", "dis", "tab", "tab", "enter")
    assert added == ['+<property name="displacement" value="48"/>']


def test_make_this_platform_one_way(changes):
    lines = changes("keep.tmx", "/shelf", "enter", "s", "o", "tab", "t", "tab", "enter")
    assert '+<property name="oneway" type="bool" value="true"/>' in lines


def test_add_five_torches(changes):
    _, _, *added = changes("keep.tmx", ":cursor 240 64\r", "r", "tor", "enter", "5", "enter")
    assert added == [
        f'+<object id="{16 + step}" template="keep/torch.tx" x="{240 + 32 * step}" y="80"/>'
        for step in range(5)
    ]


def test_add_five_torches_to_a_game_that_has_none(changes):
    added = changes(FOREST, ":cursor 240 48\r", "r", "torch", "enter", "5", "enter")
    assert added == [
        f'+<object type="torch" x="{240 + 48 * step}" y="48" width="24" height="24"/>'
        for step in range(5)
    ]


def test_the_panel_shows_the_object_and_a_click_edits_it(editor, samples):
    session = editor(samples / "keep.tmx").press("/door", "enter")
    rows = [row[52:].split() for row in session.text.splitlines()]
    assert ["key", "object", "#12", "key"] in rows
    session.drag((60, rows.index(["to", "cellar"]))).press("attic", "enter")
    assert session.message == "Set 'to' to attic on door"
