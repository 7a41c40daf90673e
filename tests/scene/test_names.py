"""Finding, naming and properties, on a plane that knows nothing of any file."""

import pytest

from tests.scene.room import Room, RoomEditor, RoomTab
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.editor.command import Typed
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.theme import DARK
from tui_editor.core.scene.commands import finding, naming, properties
from tui_editor.core.scene.commands.binding import bound
from tui_editor.core.scene.plane import Thing, ThingRef
from tui_editor.core.scene.properties.named_plane import NamedPlane
from tui_editor.core.scene.properties.thing_panel import add_thing
from tui_editor.core.scene.properties.values import PLAIN_TYPES, ThingProperty, ValueType

WOOD = ValueType("string", "Wood", ("Oak", "Pine"))
CUSHION = ThingProperty("cushion", ValueType("class", "Cushion", ("depth",)))
LEGS = ThingProperty("legs", PLAIN_TYPES["int"], 4)
TYPED = [
    LEGS,
    ThingProperty("wood", WOOD, "Oak", is_inherited=True),
    CUSHION,
    ThingProperty("depth", PLAIN_TYPES["float"], 1.5, parent=CUSHION),
    ThingProperty("note", value="wobbles\nsee C:\\notes"),
]
UNTYPED = [ThingProperty("legs", value="4")]
CHAIR, STOOL, LAMP = ThingRef(1, 0), ThingRef(1, 1), ThingRef(2, 0)


class NamedRoom(Room, NamedPlane):
    """A thing's properties are whole entries, by key."""

    def thing(self, ref):
        values = {entry.key: entry.value for entry in self.properties(ref)}
        return super().thing(ref)._replace(properties=values)

    def properties(self, owner):
        return list(Room.thing(self, owner).properties.values())

    def changed(self, refs, change):
        contents = list(map(list, self.contents))
        for ref in refs:
            thing = Room.thing(self, ref)
            contents[ref.layer][ref.row] = thing._replace(**change(ref, thing.properties))
        return NamedRoom(contents)

    def with_properties(self, entries):
        def change(ref, old):
            return {"properties": old | {entries[ref].key: entries[ref]}}

        return self.changed(entries, change)

    def without_properties(self, entries):
        def change(ref, old):
            return {"properties": {key: old[key] for key in old if key != entries[ref].key}}

        return self.changed(entries, change)

    def renamed(self, refs, name):
        return self.changed(refs, lambda *_: {"name": name})

    def reclassed(self, refs, class_):
        return self.changed(refs, lambda *_: {"class_": class_})

    def flipped(self, refs, vertical):
        return self.changed(refs, lambda *_: {"type": "upside down" if vertical else "mirrored"})

    def can_flip(self, ref):
        return ref != LAMP


class NamedRoomEditor(RoomEditor):
    def commands(self):
        more = [*finding.commands, *naming.commands, *properties.commands]
        return [*super().commands(), *bound(more, "room")]


def tab_with(entries=TYPED):
    chair = Thing(Rect(10, 10, 10, 10), "Old chair", "seat", {each.key: each for each in entries})
    stool = Thing(Rect(50, 10, 10, 10), "", "seat", {})
    lamp = Thing(Rect(70, 30, 4, 4), "", "", {}, type="lamp")
    return RoomTab(NamedRoom([[], [chair, stool], [lamp]]), NamedRoomEditor())


def entry(tab, ref, key):
    return next(each for each in tab.draft.document.properties(ref) if each.key == key)


@pytest.mark.parametrize(
    ("text", "found"), [("SEAT", {CHAIR, STOOL}), ("old chair", {CHAIR}), ("lamp", {LAMP})]
)
def test_find_selects_by_name_class_or_type_and_goes_there(text, found):
    tab = tab_with()
    tab.do(f":find {text}")
    assert tab.view.scene.selection == found
    assert tab.view.scene.cursor == tab.draft.document.area(min(found))[:2]


def test_the_list_has_each_thing_and_all_of_a_word():
    rows = [(each.label, each.aside, each.line) for each in tab_with(UNTYPED).do("/").choices]
    assert rows == [
        ("every seat", "2", "find seat"),
        ("lamp", "70,30", "pick item 3"),
        ("seat", "50,10", "pick item 2"),
        ("seat Old chair", "10,10", "pick item 1"),
    ]


@pytest.mark.parametrize(
    ("entries", "line", "type_", "value"),
    [
        (TYPED, "set legs 3", "int", 3),
        (TYPED, "set wood pine", "Wood", "Pine"),
        (TYPED, "set cushion.depth 2", "float", 2.0),
        (TYPED, "set note 12", "string", "12"),
        (TYPED, "set folds true", "bool", True),
        (TYPED, "set price 9.5", "float", 9.5),
        (TYPED, "set paint #FF0000", "color", "#ff0000"),
        (TYPED, "set code 007", "string", "007"),
        (TYPED, r"set note a\nb c", "string", r"a\nb c"),
        (TYPED, r"set note a\nb c --escapes", "string", "a\nb c"),
        (UNTYPED, "set legs 3", "string", "3"),
        (UNTYPED, "set folds true", "string", "true"),
    ],
)
def test_a_value_has_the_type_that_its_key_has_here_or_elsewhere(entries, line, type_, value):
    tab = tab_with(entries)
    tab.do(f":find seat, :{line}")
    for ref in (CHAIR, STOOL):
        found = entry(tab, ref, line.split()[1])
        assert (found.type.label, found.value, found.is_inherited) == (type_, value, False)
        assert type(found.value) is type(value)


def test_a_type_can_be_stated():
    tab = tab_with(UNTYPED)
    assert tab.do(":pick item 1, :set-as int legs 3") == "Set legs to 3 (int) on Old chair"
    assert entry(tab, CHAIR, "legs") == LEGS._replace(value=3)


REFUSALS = {
    "find sear": "nothing on the hall is called 'sear'; did you mean 'seat'?",
    "set legs many": "legs takes a whole number, not 'many'",
    "set legs 9999999999": "legs takes a whole number, not '9999999999'",
    "set cushion.depth 1e999": "cushion.depth takes a number, not '1e999'",
    "set wood pin": "wood takes one of Oak, Pine, not 'pin'; did you mean 'Pine'?",
    "set cushion 1": "cushion is a class; set its members, as in cushion.NAME",
    "set cushion.dept 1": "cushion has no member 'dept'; did you mean 'depth'?",
    'set "" 1': "a property needs a name",
    "set-as boool a 1": "there is no type 'boool'; did you mean 'bool'?",
    "unset wood": "wood is inherited, so it can be set here but not removed",
    "unset leg": "there is no 'leg' on Old chair; did you mean 'legs'?",
}


@pytest.mark.parametrize("line", REFUSALS)
def test_refusals(line):
    with pytest.raises(EditorError) as refusal:
        tab_with().do(f":pick item 1, :{line}")
    assert str(refusal.value) == REFUSALS[line]


def test_name_class_unset_and_flip():
    tab = tab_with(UNTYPED)
    assert tab.do(":pick item 1, R").text == 'name "Old chair"'
    tab.do(":name My throne, :class throne, :unset legs")
    assert tab.do("ctrl+a, M") == "Flipped 2 items vertically; 1 more had nothing to flip"
    assert tab.draft.document.thing(CHAIR)[1:] == ("My throne", "throne", {}, "", "upside down")


def test_each_line_that_the_list_fills_in_gives_the_value_back():
    tab = tab_with([each for each in TYPED if not each.is_inherited])
    _, *choices, _ = tab.do(":pick item 1, w").choices
    assert [choice.label for choice in choices] == ["legs", "cushion.depth", "note"]
    for choice in choices:
        line = tab.do(f":{choice.line}").text
        assert line.isprintable()
        assert tab.do(f":{line}") == "That changes nothing"


def test_values_are_suggested_for_the_key_before_them():
    tab = tab_with()
    tab.do(":pick item 2")
    keys, values, _ = (each.suggestions for each in tab.table.commands["set"].parameters)

    def offered(suggestions, *arguments):
        return [choice.line for choice in suggestions.find(tab.context(), Typed("", arguments))]

    assert offered(keys) == ["legs", "wood", "cushion.depth", "note"]
    assert offered(values, "wood") == ["Oak", "Pine"]
    assert offered(values, "legs") == ["4"]


def test_the_panel_shows_types_dims_what_is_inherited_and_can_be_clicked():
    panel = Panel((28, 12), DARK)
    add_thing(panel, tab_with().draft.document, CHAIR, aside="")
    rows = ["".join(cell[0] for cell in row).split() for row in panel.grid.rows]
    assert rows[5:7] == [["legs", "int", "4"], ["wood", "Wood", "Oak"]]
    assert [panel.grid.rows[y][1][1] for y in (5, 6)] == [DARK.good, DARK.dim]
    assert [panel.clicks[y] for y in (1, 8)] == ["name", "edit-property cushion.depth"]
