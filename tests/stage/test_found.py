"""`find --stage`, and commands on a selection that spans screens.

Screens are 64×32 and 12 to a row. There are doors on screens 1, 3 and 14; one of them is a box.
"""

import pytest

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tests.stage.test_crossing import rows_of, script, stage_of
from tui_editor.core import load_stage
from tui_editor.core.base.errors import EditorError
from tui_editor.core.scene.selection import chosen
from tui_editor.core.stage.changes import crossing
from tui_editor.core.stage.editor.spanning import edits as spanning_edits
from tui_editor.core.stage.editor.spanning import stage_search

DOOR = {"class": "door"}
GULL = [2, 20, 20]
OBJECTS = {1: [[1, 10, 4, 0, DOOR], GULL], 2: [GULL], 3: [GULL, [1, 31, 9, 0, DOOR], GULL]}
BOXES = {14: [[0, 30, 64, 2], [5, 6, 4, 8, DOOR]]}


@pytest.fixture
def root(tmp_path):
    return stage_of(tmp_path, OBJECTS, BOXES)


@pytest.fixture(params=["at once", "as a job"])
def either_way(request, monkeypatch):
    if request.param == "as a job":
        monkeypatch.setattr(spanning_edits, "_BYTES_AT_ONCE", 0)
        monkeypatch.setattr(crossing, "_BYTES_KEPT_DECODED", 0)


def doors(stage, field):
    return [
        field(row)
        for number in stage.used_screens()
        for rows in stage.screen(number)
        for row in rows
        if row.class_name == "door"
    ]


def place(row):
    return row.x, row.y


ALL = "2 objects and 1 box on 3 screens"
EDITS = {
    "move-by 8 0": (f"Moved {ALL}", place, [(18, 4), (39, 9), (13, 6)]),
    "move-to 0 0": (f"Moved {ALL}; 1 went over to screen 13", place, [(0, 0), (21, 5), (59, 2)]),
    "snap": (f"Snapped {ALL}", place, [(10, 4), (32, 10), (6, 6)]),
    "align top": (f"Aligned {ALL}; 1 went over to screen 2", place, [(10, 4), (5, 4), (31, 4)]),
    "distribute across": (f"Distributed {ALL}", place, [(10, 4), (31, 9), (20, 6)]),
    "delete": (f"Deleted {ALL}", place, []),
    "cut": (f"Cut {ALL}", place, []),
    "set key brass": (
        f"Set key to brass on {ALL}",
        lambda row: row.properties["key"],
        ["brass"] * 3,
    ),
    "set-as int n 2": (f"Set n to 2 (int) on {ALL}", lambda row: row.properties["n"], [2] * 3),
    "name way": (f"Named {ALL} 'way'", lambda row: row.name, ["way"] * 3),
    "class gate": (f"Gave {ALL} the class 'gate'", place, []),
    "flip": (
        "Flipped 2 objects on 2 screens; 1 more had nothing to flip",
        lambda row: row.data.flip,
        ["x", "x", ""],
    ),
    "start 1 2": ("Set the start of 2 objects on 2 screens", lambda row: row[3], [1, 3, 8]),
    "replace candle gull": (
        "Replaced 2 × candle with gull in the selection on 2 screens",
        lambda row: row[0],
        [2, 2, 5],
    ),
    "size 3 3": ("Set the size to 3×3 on screen 14", lambda row: row[3], [0, 0, 3]),
    "edge bottom 1": ("Moved the bottom edge on screen 14", lambda row: row[3], [0, 0, 9]),
}


@pytest.mark.parametrize("line", EDITS)
def test_a_script_edits_all_that_was_found_and_nothing_else(cli, root, line):
    message, field, expected = EDITS[line]
    said = script(cli, root, "find door --stage", line)
    assert said.splitlines()[:2] == [f"Found {ALL}", message]
    assert doors(load_stage(root), field) == expected
    assert [rows.count(GULL) for rows in rows_of(root).values()] == [1, 1, 2]
    assert stored(root, 14)[0][0] == [0, 30, 64, 2]


def test_keys_edit_all_that_was_found_as_one_step(editor, root, either_way):
    before = contents(root)
    session = editor(root).command("find door --stage").press("2L")
    assert session.message == f"Moved {ALL}"
    assert doors(session.press(".").document, place) == [(18, 4), (39, 9), (13, 6)]
    assert doors(session.press("u").document, place) == [(14, 4), (35, 9), (9, 6)]
    assert session.press("x").message == f"Deleted {ALL}"
    assert "3 selected on 3 screens" in session.press("u", "0").text
    session.press("u", "ctrl+s")
    assert stored(root, 3)[2] == OBJECTS[3]
    assert contents(root).keys() == before.keys()


def test_unset_takes_a_property_from_those_that_have_it(cli, root):
    script(cli, root, "pick object 2 3", "set key tin")
    said = script(cli, root, "find door --stage", "unset key")
    assert "Removed key from candle on screen 3" in said


def test_stacking_is_within_each_screen_and_keeps_the_selection(editor, root, either_way):
    session = editor(root).command("find door --stage").press("F")
    assert session.message == "Put 2 objects on 2 screens at the front"
    assert session.document.screen(3).objects[-1].class_name == "door"
    session.press("x", "ctrl+s")
    assert rows_of(root) == {1: [GULL], 2: [GULL], 3: [GULL, GULL]}


def test_a_held_edge_moves_on_every_screen(editor, tmp_path):
    root = stage_of(tmp_path, boxes={1: [[0, 8, 4, 4]], 5: [[2, 9, 4, 4]]})
    editor(root).command("find box --stage").press("e", "2k", "enter", "ctrl+s")
    assert rows_of(root, 0) == {1: [[0, 6, 4, 6]], 5: [[2, 7, 4, 6]]}


def test_cut_and_paste_in_place_puts_each_thing_back_on_its_screen(editor, tmp_path, either_way):
    objects = {2: [[2, 9, 9], [2, -1, 9]], 3: [[2, -20, 4], [2, 1, 0]], 13: [[2, 50, 0]]}
    root = stage_of(tmp_path, objects)
    session = editor(root).command("find gull --stage").press("d", "p", "enter")
    assert session.message == "Pasted 5 objects on 3 screens"
    assert not session.tab.draft.is_unsaved


def test_a_duplicate_keeps_the_layout_over_screens(editor, root, either_way):
    session = editor(root).command("find door --stage", "duplicate 10 68")
    assert doors(session.document, place) == [(10, 4), (31, 9), (5, 6)] * 2
    assert sorted(session.tab.view.selections) == [25, 27, 38]
    assert not session.press("u").tab.draft.is_unsaved


def test_a_paste_over_screens_brings_its_types_in_the_same_step(editor, root, tmp_path, either_way):
    other = stage_folder(tmp_path / "other", MANIFEST.partition("[objects")[0])
    session = editor(root, other).command("find door --stage").press("y", "ctrl+n")
    session.command("paste 0 0")
    assert doors(session.document, place) == [(0, 0), (21, 5), (59, 2)]
    assert [entry.name for entry in session.document.manifest.objects.values()] == ["candle"]
    assert not session.press("u").tab.draft.is_unsaved


def test_tab_steps_through_what_was_found_and_space_leaves_one_out(editor, root):
    session = editor(root).command("find door --stage")
    screens = [session.press(key).tab.view.screen for key in ["\t", "\t", "\t", "\x1b[Z", "2\t"]]
    assert screens == [3, 14, 1, 14, 3]
    assert session.message == "2 of 3 selected"
    assert session.press(" ", "\t").tab.view.screen == 14
    assert doors(session.press("x").document, place) == [(31, 9)]


def test_the_status_tells_of_a_selection_that_is_out_of_sight(editor, root):
    session = editor(root).command("find door --stage").press("n")
    assert "3 selected on 3 other screens" in session.text
    assert "3 selected on 3 screens" in session.press("n").text
    assert "3 selected on 3 screens; 2×2 at" in session.press("v").text
    assert "go back to the screen" in session.press("o").command("delete").message


@pytest.mark.parametrize(
    "keys",
    [["escape"], [":pick object 1\r"], [":find candle\r"], ["\x01"], ["*"], [":place gull\r"]],
)
def test_what_drops_the_selection_on_other_screens(editor, root, keys):
    session = editor(root).command("find door --stage").press(*keys).press("x")
    assert session.message.startswith("Deleted")
    assert doors(session.document, place)[-2:] == [(31, 9), (5, 6)]


def test_a_drag_moves_all_that_was_found_but_a_click_lets_go_of_it(editor, root, either_way):
    session = editor(root).command("find door --stage").drag((18, 5), (20, 5), (22, 5))
    assert doors(session.document, place) == [(14, 4), (35, 9), (9, 6)]
    session.drag((22, 5)).press("x")
    assert doors(session.document, place) == [(35, 9), (9, 6)]


def test_too_much_is_not_dragged(editor, root, monkeypatch):
    monkeypatch.setattr(spanning_edits, "_BYTES_TO_DRAG", 0)
    session = editor(root).command("find door --stage")
    session.press("\x1b[<0;19;6M", "\x1b[<32;23;6M")
    assert "too much to drag" in session.message
    assert not session.tab.draft.is_unsaved


def test_in_a_script_going_to_a_screen_drops_what_was_found(cli, root):
    script(cli, root, "find door --stage", "screen 3", "cursor 20 20", "delete")
    assert len(doors(load_stage(root), place)) == 3
    assert len(stored(root, 3)[2]) == 2


def test_a_change_to_another_screen_drops_the_selection(editor, root):
    session = editor(root).command("find door --stage", "replace gull candle --stage")
    assert not session.tab.view.selections


def test_undo_brings_back_no_rows_that_another_program_has_since_moved(editor, cli, root):
    session = editor(root).command("find door --stage").press("f", "ctrl+s")
    script(cli, root, "pick box 1 14", "delete", "box 0 0 1 1")
    session.until(lambda: session.document.screen(14).boxes[1] == (0, 0, 1, 1))
    assert not session.tab.view.selections
    assert session.press("u").message.startswith("Undid")
    assert not session.tab.view.selections


def test_a_refusal_on_one_screen_changes_none(editor, tmp_path, either_way):
    root = stage_of(tmp_path, boxes={1: [[0, 0, 9, 9]], 5: [[0, 0, 2, 2]]})
    session = editor(root).command("find box --stage", "edge left 4")
    assert "at least one pixel" in session.message
    assert not session.tab.draft.is_unsaved


def test_damaged_screens_are_reported_and_left_alone(cli, root):
    (root / "levels/002.lvl").write_bytes(b"\x93")
    said = script(cli, root, "screen 2", "find door --stage", "delete")
    assert f"Found {ALL}; screen 2 is damaged, and couldn't be searched" in said
    assert contents(root)["levels/002.lvl"] == b"\x93"


def test_a_search_that_fails_says_what_to_try(editor, root, monkeypatch):
    session = editor(root).command("find dorr --stage")
    assert "nothing in the stage is called 'dorr'" in session.message
    assert "'door'" in session.message
    assert "--stage searches every screen" in session.command("screen 2", "find door").message
    monkeypatch.setattr(stage_search, "MOST_FOUND", 2)
    assert "over 2 things are called 'door'" in session.command("find door --stage").message


def test_the_stage_is_listed_for_a_script(cli, root, monkeypatch):
    lines = script(cli, root, "find --stage").splitlines()
    assert "every door: 3 on 3 screens" in lines
    assert "gull: screen 2 at 20,20" in lines
    monkeypatch.setattr(stage_search, "MOST_LISTED", 4)
    lines = script(cli, root, "find --stage").splitlines()
    assert "5 things not listed one by one" in lines
    assert sum(": screen" in line for line in lines) == 3


def test_ctrl_f_leads_to_the_whole_stage(editor, root):
    session = editor(root).press("\x06")
    assert "Find in the stage" in session.press("enter").text
    assert session.press("screen 14 at 5", "enter").tab.view.screen == 14
    session.command("screen 2").press("\x06", "door", "enter")
    assert session.message == f"Found {ALL}"
    assert "Find in the stage" in session.press("o", "\x06").text


def test_ctrl_f_finds_in_a_map_too(editor, samples):
    assert "Find on" in editor(samples / "keep.tmx").press("\x06").text


def test_a_command_that_knows_only_one_screen_refuses(editor, root):
    context = editor(root).command("find door --stage").tab.context()
    with pytest.raises(EditorError, match="one screen at a time"):
        chosen(context)


def test_completion_and_the_list_of_properties_see_other_screens(editor, root):
    session = editor(root).command("pick object 2 3", "set hinge left", "screen 1")
    session.command("find door --stage").press("n")
    assert "hinge" in session.press("I").text
    session.press("escape").command("unset").press("enter")
    assert session.message == "Removed hinge from candle on screen 3"
