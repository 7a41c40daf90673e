"""Names, classes, flips and properties of a stage's objects and boxes.

The screen is 64×32 with a grid of 2, the cursor starts at 32,16, and objects are 2×2.
"""

import json

import msgpack
import pytest

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tests.maps.small_maps import script
from tui_editor.core.editor.completion import complete
from tui_editor.core.stage.editor.things.stage_words import StageWords

LIT = MANIFEST.replace(
    "hold = 2\n",
    "hold = 2\nproperties = { heat = 3, made = 1999-12-31, glow = { hue = 'gold', far = 2 } }\n",
)
AT = [1, 32, 16, 0]
AREA = [30, 10, 9, 9]
FOREIGN = {
    "path": [[1, 2], {"x": 1.5}],
    "odd": {7: "seven", "blob": b"\x00\x01", "none": None, "ext": msgpack.ExtType(5, b"abc")},
    "empty": {},
}


def level(boxes=(), objects=()):
    return [list(boxes), len(objects), list(objects)]


def having(**properties):
    return {"properties": properties}


def typed(value):
    """For comparing, since 1 == 1.0 == True."""
    return msgpack.packb(value)


def read(root, screen=1):
    data = (root / f"levels/{screen:03}.lvl").read_bytes()
    return msgpack.unpackb(data, strict_map_key=False)


def offered(session, line):
    return {choice.label: choice.detail for choice in complete(session.workspace, line).choices}


EDITS = {
    "name": ({}, ":name front door\r", {"name": "front door"}),
    "class": ({}, "Cdanger\r", {"class": "danger"}),
    "flip": ({}, "f", {"flip": "x"}),
    "flip both ways": ({}, "Mf", {"flip": "xy"}),
    "flip back": ({"flip": "xy"}, "f", {"flip": "y"}),
    "the first number is a number": ({}, ":set hp 3\r", having(hp=3)),
    "a truth": ({}, ":set lit true\r", having(lit=True)),
    "a decimal": ({}, ":set speed 1.5\r", having(speed=1.5)),
    "a colour is text": ({}, ":set tint #FF0000\r", having(tint="#FF0000")),
    "a door's end is text": ({}, ":set to 2\r", having(to="2")),
    "a property keeps its type": (having(speed=1.5), ":set speed 2\r", having(speed=2.0)),
    "set-as changes it": (having(hp=3), ":set-as string hp 3\r", having(hp="3")),
    "an override": ({}, ":set heat 9\r", having(heat=9)),
    "an inherited member": ({}, ":set glow.far 5\r", having(glow={"hue": "gold", "far": 5})),
    "unset": (having(hp=3, mp=1), ":unset hp\r", having(mp=1)),
    "unknown keys stay": ({"mine": [1]}, ":name a\r", {"name": "a", "mine": [1]}),
    "a list's member": (having(a=[1, [2, 3]]), ":set a.2.1 9\r", having(a=[1, [9, 3]])),
    "a list grows": (having(a=[1]), ":set a.2 x\r", having(a=[1, "x"])),
    "a list shrinks": (having(a=[1, 2]), ":unset a.1\r", having(a=[2])),
    "a map grows": (having(a={}), ":set a.b 1\r", having(a={"b": 1})),
    "the name from the menu": ({}, "I\rwick\r", {"name": "wick"}),
    "a property from the menu": ({}, "Iheat\r4\r", having(heat=4)),
}


@pytest.mark.parametrize("name", EDITS)
def test_keys_edit_an_object_and_undo_restores(editor, tmp_path, name):
    before, keys, after = EDITS[name]
    rows = [[*AT, before] if before else AT[:3], [1, 0, 0]]
    root = stage_folder(tmp_path, LIT, s1=level(objects=rows))
    original = stored(root)
    session = editor(root).press(keys, "ctrl+s")
    assert typed(stored(root)) == typed(level(objects=[[*AT, after], [1, 0, 0]]))
    session.press("9u", "ctrl+s")
    assert stored(root) == original


def test_a_row_loses_its_map_with_the_last_thing_in_it(editor, tmp_path):
    data = {"name": "a", "class": "b", **having(c=1)}
    root = stage_folder(tmp_path, s1=level([[*AREA, data]]))
    editor(root).command('name ""', 'class ""', "unset c", "write")
    assert stored(root) == level([AREA])


REFUSALS = {
    "set heat warm": "heat takes a whole number, not 'warm'",
    "unset heat": "heat is inherited",
    "set-as color tint #ffffff": "use one of string, int, float, bool",
    "set made 2001": "made holds a date value",
    "set odd.blob 1": "odd.blob holds a binary value",
    "set path 1": "path is a list; set its members",
    "set path.4 1": "path has no member '4'",
    "set odd. 1": "odd has no member ''",
    "set hp.most 1": "hp is not a map",
}


def test_what_would_damage_a_value_is_refused(editor, tmp_path):
    rows = [[*AT, having(hp=1, **FOREIGN)], [2, 0, 0, 0, having(hp={"most": 9})]]
    session = editor(stage_folder(tmp_path, LIT, s1=level(objects=rows)), size=(120, 24))
    document = session.document
    for line, complaint in REFUSALS.items():
        assert complaint in session.command(line).message
        assert session.document is document


def test_what_another_program_stored_shows_and_outlives_edits_beside_it(editor, tmp_path):
    root = stage_folder(tmp_path, s1=level(objects=[[*AT, having(**FOREIGN)]]))
    session = editor(root, size=(120, 40))
    words = " ".join(session.text.split())
    for row in ("path list", "x float 1.5", "7 seven", "blob binary 2 bytes", "empty map"):
        assert row in words
    session.command("set path.2.x 2.5", "set odd.7 sept", "write")
    changed = {"path": [[1, 2], {"x": 2.5}], "odd": FOREIGN["odd"] | {7: "sept"}}
    assert typed(read(root)[2][0][4]) == typed(having(**FOREIGN | changed))


def test_a_box_takes_a_class_but_no_flip(editor, tmp_path):
    root = stage_folder(tmp_path, s1=level([AREA]))
    session = editor(root)
    assert "no picture or outline to flip in box" in session.press("f").message
    session.press("Cone\t\r", "ctrl+s")
    assert stored(root) == level([[*AREA, {"class": "one-way"}]])


def test_a_new_property_has_the_type_that_it_has_on_another_screen(cli, tmp_path):
    other = level(objects=[[*AT, having(speed=1.5, code="007")]])
    root = stage_folder(tmp_path, s1=level([AREA]), s9=other)
    cli("edit", root, "-c", "pick box 1", "-c", "set speed 2", "-c", "set code 12")
    assert typed(stored(root)[0][0][4]) == typed(having(speed=2.0, code="12"))


@pytest.fixture
def castle(tmp_path):
    here = level(
        [AREA, [0, 0, 8, 8, {"name": "exit", "class": "goal"}]],
        [[1, 4, 20], [2, 50, 4, 0, {"name": "candle"}], [1, 9, 20, 0, {"class": "trap"}]],
    )
    there = level(objects=[[*AT, {"name": "cellar", "class": "door", **having(lock="iron")}]])
    return stage_folder(tmp_path, LIT, s1=here, s7=there, s8=b"name, but damaged")


def test_completion_draws_on_the_whole_stage(editor, castle):
    session = editor(castle).command("pick box 1")
    assert list(offered(session, "class ")) == [
        "one-way",
        "trigger",
        "solid",
        "goal",
        "trap",
        "door",
    ]
    assert {"to", "lock", "heat", "glow.hue"} <= offered(session, "set ").keys()
    assert list(offered(session, "set lock ")) == ["iron"]
    assert offered(session, "set to ce") == {"cellar": "candle on screen 7"}
    assert list(offered(session, "set-as ")) == ["string", "int", "float", "bool"]
    assert "one-way" not in offered(session.command("pick object 1"), "class ")


def test_completion_follows_edits_and_undo(editor, castle):
    session = editor(castle)
    assert list(offered(session, "set to ce")) == ["cellar"]
    session.command("pick object 1 7", "name cell", "class gate", "object-rename candle wick")
    session.command("pick box 1 1")
    assert offered(session, "set to ce") == {"cell": "wick on screen 7"}
    assert list(offered(session, "class "))[3:] == ["goal", "trap", "gate"]
    session.press("3u").command("pick box 1 1")
    assert offered(session, "set to ce") == {"cellar": "candle on screen 7"}
    assert "gate" not in offered(session, "class ")


def test_the_words_of_a_stage_are_read_before_they_are_wanted(editor, tmp_path):
    other = level([[*AREA, {"name": "attic"}]])
    manifest = MANIFEST.replace("format = 1", "format = 2")
    session = editor(stage_folder(tmp_path, manifest, s1=level([AREA]), s99=other))
    words = session.tab.context().memo(StageWords)()
    session.until(lambda: words.is_read)
    assert [thing.screen for thing in words.named("attic")] == [99]


def test_hostile_words_stay_text(editor, tmp_path, cli):
    word = "\x1b]0;x\x07\n城\u202e" * 40
    data = {"name": word, "class": word, "properties": {word: word, "": {"": [word]}, "to": 7}}
    root = stage_folder(tmp_path, s1=level([[*AREA, data]], [[*AT, data]]))
    session = editor(root, size=(120, 40))
    for keys in ("\t", "I", "\r", "\r", "O", "escape", ":set ", "escape", "]", "f"):
        assert len(session.press(keys).text.splitlines()) == 40
    assert b"\x1b]0;x" not in session.terminal.output
    assert "\x1b" not in cli("show", root).output


def test_a_door_is_not_offered_itself(editor, castle):
    session = editor(castle).command("pick box 1", "set to exit", "pick box 2")
    assert list(offered(session, "set to ")) == ["candle", "cellar"]


REMARKS = [
    ("pick box 1", "class stone", "'stone'; now a trigger, which stops nothing"),
    ("pick box 1", "class lava", "'lava'"),
    ("pick box 1", "class one-way", "; now a ledge, which is solid only from above"),
    ("pick box 1", 'class ""', "; now solid"),
    ("pick object 1", "class one-way", "'one-way'"),
    ("pick box 2", "set to attic", "; nothing has that name yet"),
    ("pick box 2", "set to Cellar", "; it leads to the candle on screen 7"),
    ("pick object 1 7", "name vault", "; that leaves 1 door to 'cellar' with no end"),
    ("pick object 1 7", "name crypt", "'crypt'"),
    ("pick object 1 7", "set to crypt", "; nothing else has that name yet"),
]


def test_messages_say_what_an_edit_leads_to(editor, castle):
    session = editor(castle, size=(120, 24))
    for choice, line, ending in REMARKS:
        assert session.command(choice, line).message.endswith(ending)


@pytest.mark.parametrize(
    ("to", "screen"), [("cellar", 3), ("Cellar", 2), ("CELLAR", 2), ("twin", 4)]
)
def test_a_door_leads_where_its_message_said(cli, tmp_path, to, screen):
    names = {1: "twin", 2: "Cellar", 3: "cellar", 4: "twin"}
    floor = [0, 30, 64, 2]
    screens = {
        f"s{number}": level([floor, [20, 20, 8, 10, {"name": name, "class": "door"}]])
        for number, name in names.items()
    }
    root = stage_folder(tmp_path, **screens)
    said = cli("edit", root, *script("pick box 2", f"set to {to}", "walk TWIN", "door")).output
    assert f"it leads to the box on screen {screen}" in said
    assert f"on screen {screen}, tick 0" in said.splitlines()[-1]


FOUND = {"exit": 1, "GOAL": 1, "trap": 1, "box": 2, "object": 3, "gull": 1, "candle": 3}


def test_find_goes_by_name_class_and_type(editor, castle):
    session = editor(castle)
    for word, count in FOUND.items():
        assert len(session.command(f"find {word}").tab.view.scene.selection) == count, word


def test_messages_and_lists_use_names(editor, castle, cli):
    session = editor(castle, size=(120, 40))
    assert session.command("pick box 2", "set n 1").message == "Set n to 1 (int) on exit"
    assert "▸exit 8×8" in session.text
    lines = ["candle (gull) at 50,4", "candle (trap) at 9,20", "exit (goal box) 0,0 8×8"]
    listing, shown = session.press("O").text, cli("show", castle).output
    assert all(line in listing and line in shown for line in lines)


def test_the_panel_shows_the_thing_at_the_cursor_over_a_list_that_stays_put(editor, castle):
    def panel():
        return [" ".join(line[92:].split()) for line in session.text.splitlines()[1:-2]]

    session = editor(castle, size=(120, 40)).command("cursor 60 30")
    assert "╒═╕ ledge class one-way" in panel()
    list_at = panel().index("3 objects 2 boxes")
    session.command("cursor 2 2")
    assert panel()[:4] == ["exit box 2", "name exit", "class goal", "is trigger"]
    assert panel().index("3 objects 2 boxes") == list_at
    session.command("cursor 9 20")
    assert {"class trap", "type candle", "flip no", "heat int 3"} <= set(panel())


def test_the_hints_lead_to_the_menu_where_there_is_no_panel(editor, castle):
    session = editor(castle).command("cursor 60 30")
    assert " I " not in session.text.splitlines()[-1]
    assert {"I", "q"} <= set(session.command("cursor 2 2").text.splitlines()[-1].split())
    words = " ".join(session.press("I").text.split())
    assert "name exit" in words
    assert "class goal" in words


def test_show_json_has_the_data_beside_what_it_had(cli, tmp_path):
    data = {"name": "wick", "flip": "x", **having(far=float("inf"), **FOREIGN)}
    rows = level([AREA, [*AREA, {"class": "one-way"}]], [[*AT, data]])
    root = stage_folder(tmp_path, s1=rows)
    before = contents(root)
    shown = json.loads(cli("show", root, "--json").output)
    assert (shown["boxes"], shown["box_data"]) == ([AREA, AREA], [{}, {"class": "one-way"}])
    odd = {"7": "seven", "blob": "AAE=", "none": None, "ext": "YWJj"}
    data["properties"] |= {"far": None, "odd": odd}
    numbers = {"type": 1, "x": 32, "y": 16, "start": 0, "phase": 0}
    assert shown["objects"] == [{**numbers, "name": "candle", "data": data}]
    assert contents(root) == before
