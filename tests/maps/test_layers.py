"""Choosing, hiding and editing layers."""

import pytest

from tests.maps.map_files import REAL_MAPS, copy_of
from tests.maps.small_maps import layer, read, rows_of, script, small_map

ROWS = "..... ..1.. ....."


@pytest.fixture
def path(tmp_path):
    group = f'<group name="trees">{layer(ROWS, "leaves")}<objectgroup name="birds"/></group>'
    return small_map(tmp_path, layer(ROWS, "leaves"), layer(ROWS, "1"), group)


def names(document):
    return ["/".join(placement.names) for placement in document.placements]


def hidden(session):
    shown = session.tab.context().shown_layers
    return [name for index, name in enumerate(names(session.document)) if index not in shown]


@pytest.mark.parametrize(
    ("word", "index"), [("#1", 0), ("1", 1), ("4", 3), ("trees/leaves", 3), ("Trees/LEAVES", 3)]
)
def test_a_layer_is_named_by_number_name_or_path(cli, path, word, index):
    cli("edit", path, "-c", f"tile {word} 0 0 5")
    assert rows_of(read(path), index) == "5.... ..1.. ....."


def test_a_name_that_two_have_offers_both(cli, editor, path):
    said = cli("edit", path, "-c", "tile leaves 0 0 5").output
    assert "2 layers are called 'leaves'; say #1 or #4" in said
    session = editor(path).command("layer leaves")
    assert "2 layers have that name" in session.text
    assert session.press("\r").tab.view.layer == 3


def test_the_mode_goes_with_the_layer(editor, path):
    session = editor(path).command("layer trees")
    seen = [(view.layer, view.is_painting) for view in (session.press(k).tab.view for k in "nnnN")]
    assert seen == [(4, False), (3, True), (1, True), (3, True)]
    assert session.press("t").tab.view.layer == 4
    assert session.press("t").tab.view.layer == 3


def test_hiding_and_showing_alone_change_only_the_view(editor, path):
    session = editor(path).command("hide trees")
    assert hidden(session) == ["trees", "trees/leaves", "trees/birds"]
    assert hidden(session.command("alone #4")) == ["leaves", "1", "trees", "trees/birds"]
    assert hidden(session.command("unhide")) == []
    assert not session.tab.history.done


def test_the_same_layers_stay_hidden_and_chosen_through_edits_and_undo(editor, path):
    session = editor(path).command("hide 1", "layer #1", "add-layer tiles sky")
    assert (names(session.document)[1], session.tab.view.layer) == ("sky", 1)
    for line in ("stack-layer front", "remove-layer #1", "undo", "undo", "undo", "redo"):
        assert hidden(session.command(line)) == ["1"]
        if line == "remove-layer #1":
            assert names(session.document)[session.tab.view.layer] == "sky"


def test_they_stay_so_when_the_file_changes_outside(editor, path):
    session = editor(path).command("hide 1", "layer #4")
    path.write_text(path.read_text().replace("<layer", layer(ROWS, "new") + "<layer", 1))
    session.until(lambda: len(session.document.layers) == 6)
    assert (hidden(session), session.tab.view.layer) == (["1"], 4)


def test_the_panel_lists_layers_from_the_front_and_a_click_chooses(editor, path):
    session = editor(path, size=(120, 20))
    listed = [line[92:].split() for line in session.text.splitlines()[2:7]]
    assert [words[1] for words in listed] == ["trees", "birds", "leaves", "1", "leaves"]
    assert session.drag((100, 5)).tab.view.layer == 1


@pytest.mark.parametrize("name", REAL_MAPS)
def test_layer_edits_and_their_opposites_give_the_file_back(cli, tmp_path, name):
    path = copy_of(name, tmp_path)
    before = path.read_bytes()
    if cli("edit", path, "-c", "layer #1").exit_code:
        pytest.skip("not orthogonal")
    first = read(path).layers[0].spec
    flips = ["layer-visible off", "layer-locked on", 'rename-layer a "<b>"', "stack-layer front"]
    cli("edit", path, *script("layer #1", *flips))
    changed = read(path).top_layers[-1].spec
    assert (changed.name, changed.visible, changed.locked) == ('a "<b>"', False, True)
    switch = {True: "on", False: "off"}
    back = [f"layer-visible {switch[first.visible]}", f"layer-locked {switch[first.locked]}"]
    back += [f'rename-layer "{first.name}"', "stack-layer back"]
    cli("edit", path, *script('layer a "<b>"', *back))
    assert path.read_bytes() == before
