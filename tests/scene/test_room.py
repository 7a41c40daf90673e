"""The scene's commands on a plane that isn't a stage's. Each case reads: the keys, and the result.

The room is 100×60 with a grid of 10, and the cursor starts at 0,0.
"""

import re
from pathlib import Path

import pytest

from tests.scene.room import Room, RoomTab
from tui_editor.core import scene
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.scene.plane import Thing
from tui_editor.core.scene.status import cursor_report

FLOOR = ["mat 0 0 20 20", "carpet 0 0 60 40"]
FURNITURE = ["table 10 10 20 10", "chair 41 13 10 10", "chair 80 40 10 10"]
ON_TOP = ["lamp 12 12 4 4", "vase 14 14 4 4"]
MAT, CARPET, TABLE, CHAIR, FAR_CHAIR, LAMP, VASE = *FLOOR, *FURNITURE, *ON_TOP

# The keys, and the layers that they change.
EDITS = {
    "the front layer is hit first": ("l, j, x", {2: [LAMP]}),
    "cycling goes down through the layers": ("l, j, c, c, x", {1: [CHAIR, FAR_CHAIR]}),
    "with no stacking, the smallest is hit": ("x", {0: [CARPET]}),
    "move by the grid": (":pick item 3, H, K", {1: [TABLE, CHAIR, "chair 70 30 10 10"]}),
    "rows are counted through the layers": (
        ":pick item 4, ctrl+left",
        {2: ["lamp 11 12 4 4", VASE]},
    ),
    "move to a pixel": (":pick rug 1, :move-to -5 7", {0: ["mat -5 7 20 20", CARPET]}),
    "snap": (":pick item 2, #", {1: [TABLE, "chair 40 10 10 10", FAR_CHAIR]}),
    "a lasso takes every layer": ("l, j, v, l, enter, x", {0: [], 1: [CHAIR, FAR_CHAIR], 2: []}),
    "select those of one name": (":pick item 2, *, x", {1: [TABLE]}),
    "align across layers": (
        ":pick item 4, space, shift+tab, space, :align top",
        {0: [MAT, CARPET], 2: ["lamp 12 0 4 4", VASE]},
    ),
    "distribute": (
        ":pick item 1, space, tab, space, tab, space, :distribute across",
        {1: [TABLE, "chair 50 13 10 10", FAR_CHAIR]},
    ),
    "each layer is restacked by itself": (
        ":select 12 12, F",
        {1: [CHAIR, FAR_CHAIR, TABLE], 2: [VASE, LAMP]},
    ),
    "a restacked thing stays selected": (":pick item 1, >, x", {1: [CHAIR, FAR_CHAIR]}),
    "move an edge": (
        ":pick item 1, e, k, e, l, enter, l",
        {1: ["table 10 9 21 11", *FURNITURE[1:]]},
    ),
    "set the size": (":pick item 5, :size 2 9", {2: [LAMP, "vase 14 14 2 9"]}),
    "a paste floats": (":pick item 4, y, p, l, enter", {2: [LAMP, VASE, "lamp 20 12 4 4"]}),
    "a cancelled paste": (":pick item 4, D, l, escape", {}),
    "a cut lands where it was": (":pick item 4, d, p, p", {2: [VASE, LAMP]}),
    "a duplicate keeps its layers": (
        ":pick item 1, space, :cursor 12 12, c, space, :duplicate 50 50",
        {1: [*FURNITURE, "table 50 50 20 10"], 2: [*ON_TOP, "lamp 52 52 4 4"]},
    ),
    "draw, and lay the same again": (
        "b, l, enter, j, :land",
        {0: [*FLOOR, " 0 0 20 10", " 10 10 20 10"]},
    ),
}
REPLIES = {
    "ctrl+a, L": "Moved 5 items and 2 rugs",
    ":pick item 5, <": "Lowered vase",
    "b, j, enter": "Added rug 0,0 10×20",
    "b, enter, x": "Deleted rug",
    ":pick rug 1, #": "That changes nothing",
}
REFUSALS = {
    ":pick item 6": "the hall has no item 6",
    ":pick door 1": "the hall has no door 1",
    ":cursor 90 0, x": "there is nothing here; put the cursor on an item or a rug",
    "p": "the clipboard holds no items or rugs; copy some first",
    ">": "this works on items; none is selected",
    ":pick item 1, :size 0 1": "an item is at least one pixel wide and high",
    "ctrl+a, x, tab": "there is nothing on this room yet",
    "D, x": "put the paste down first, or cancel it",
    "e, l": "the top edge moves up and down",
}


def room(layers=(FLOOR, FURNITURE, ON_TOP)):
    def thing(line):
        name, *numbers = line.split(" ")
        return Thing(Rect(*map(int, numbers)), name, "" if name else "rug", {})

    return Room(map(thing, lines) for lines in layers)


@pytest.fixture
def tab():
    return RoomTab(room())


@pytest.mark.parametrize("name", EDITS)
def test_keys_edit_and_undo_restores(tab, name):
    script, changed = EDITS[name]
    tab.do(script)
    layers = {0: FLOOR, 1: FURNITURE, 2: ON_TOP} | changed
    assert tab.draft.document.contents == room(layers.values()).contents
    while tab.history.done:
        tab.travel("undo")
    assert tab.draft.document.contents == room().contents


@pytest.mark.parametrize("script", REPLIES)
def test_replies_are_in_the_planes_words(tab, script):
    assert tab.do(script) == REPLIES[script]


@pytest.mark.parametrize("script", REFUSALS)
def test_refusals_are_in_the_planes_words(tab, script):
    with pytest.raises(EditorError) as refusal:
        tab.do(script)
    assert str(refusal.value) == REFUSALS[script]


def test_the_list_leads_to_each_thing(tab):
    menu = tab.do("O")
    assert (menu.title, len(menu.choices)) == ("The hall", 7)
    for choice in menu.choices:
        tab.do(f":{choice.line}")
        assert cursor_report(tab.context()) == choice.label


def test_the_cursor_stops_at_the_edge(tab):
    tab.do("h, :cursor 85 50, l, l, j")
    assert tab.view.scene.cursor == (90, 50)


@pytest.mark.parametrize(
    ("script", "name"), [("v", "lasso"), ("b", "rug"), ("e", "edge"), ("D", "paste")]
)
def test_what_is_under_way_names_the_mode_until_it_is_dropped(tab, script, name):
    tab.do(script)
    assert tab.view.scene.mode("room").name == name
    tab.do("escape")
    assert tab.view.scene.mode("room") is None


def test_the_commands_take_the_kinds_key_modes_and_words(tab):
    assert tab.table.keymap.modes == {"room", "room-paste"}
    assert tab.table.commands["list"].summary == "Search the room."
    assert tab.table.commands["copy"].summary == "Copy the selection."


def test_a_drag_of_the_mouse_is_one_undo_step(tab):
    tab.do(":cursor 80 40, +")
    x, y = tab.context().camera.cell((82, 42))
    assert tab.context().camera.scale == 1
    tab.do(f":mouse press {x} {y}, :mouse drag {x - 2} {y}, :mouse drag {x - 5} {y - 1}")
    tab.do(f":mouse release {x - 5} {y - 1}")
    assert tab.draft.document.contents[1][2].area == (75, 38, 10, 10)
    assert len(tab.history.done) == 1


def test_zoomed_in_the_camera_follows_the_cursor_and_pans(tab):
    tab.do("+, +, +, :cursor 99 59")
    context = tab.context()
    assert Rect(0, 0, *context.canvas).holds(context.camera.cell((99, 59)))
    tab.do("home")
    assert tab.view.scene.cursor == (94, 59)
    assert tab.context().camera.cell((94, 59)) == context.camera.cell((99, 59))


def test_the_scene_has_no_word_of_a_stage():
    for file in Path(scene.__file__).parent.rglob("*.py"):
        words = re.findall(r"(?i)\b(?:stage|screen|box|manifest|level)", file.read_text())
        assert words == [], file.name
