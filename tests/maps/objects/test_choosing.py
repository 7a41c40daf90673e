"""Which objects a command reaches: never one that nobody chose."""

import pytest

from tests.maps.small_maps import read, script, small_map

WALL = '<object name="wall" type="solid" x="0" y="0" width="40" height="24"/>'
CRATE = '<object name="crate" type="solid" x="16" y="8" width="8" height="8"/>'


@pytest.fixture
def path(tmp_path):
    return small_map(
        tmp_path,
        f'<group locked="1"><objectgroup name="fixed">{WALL}</objectgroup></group>',
        f'<objectgroup name="loose">{CRATE}</objectgroup>',
    )


def names_in(path):
    return [each.spec.name for each in read(path).objects]


@pytest.mark.parametrize("keys", ["\x01x", "vhx", "*x", "xx"])
def test_a_sweep_passes_over_a_locked_layer(editor, path, keys):
    editor(path).press(keys, "ctrl+s")
    assert names_in(path) == ["wall"]


def test_the_cursor_alone_is_told_why_it_takes_no_locked_object(editor, path):
    session = editor(path).press("hx")
    assert "wall is on a locked layer" in session.message
    session.press("cx", "ctrl+s")
    assert names_in(path) == ["crate"]


@pytest.mark.parametrize("line", ["find wall", "find wall --stage", "pick object 1"])
def test_an_object_that_is_named_is_reached_though_it_is_locked(cli, path, line):
    cli("edit", path, *script(line, "delete"))
    assert names_in(path) == ["crate"]


def test_a_script_must_say_which_object_it_means(cli, path):
    result = cli("edit", path, *script("delete"))
    assert "'find TEXT'" in result.output
    assert names_in(path) == ["wall", "crate"]
    cli("edit", path, *script("cursor 16 8", "delete"))
    assert names_in(path) == ["wall"]
