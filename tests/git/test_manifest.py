"""Diffing and merging stage.toml, and diffing whole stages."""

import copy
import re
import tomllib
from itertools import combinations
from random import Random

import pytest
import tomlkit

from tui_editor.core.base.blob import Blob
from tui_editor.core.stage.changes.diff import differences
from tui_editor.core.stage.changes.manifest_tree import spelled
from tui_editor.core.stage.changes.merge.stage import merger
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import scan
from tui_editor.core.stage.model.screen import Placed

BASE = """\
# The cellar.
format = 1
name = "Cellar"
screen = [64, 32]

[[chapters]]
name = "Stairs"
screens = "1-10"

# Lit from the start.
[objects.1]
name = "candle"
art = "art/candle.txt"  # redraw this
hold = [
  4,  # slow [sic
  2,
]
properties = { sound = "hiss # not a comment" }

[objects.2]
name = "rat"
art = "art/rat.txt"
"""
BAT = '\n# Flies.\n[objects.3]\nname = "bat"\nart = "art/bat.txt"\n'
OWL = '\n# Hoots.\n[objects.3]\nname = "owl"\nart = "art/owl.txt"\nhold = 2\n'
EDITS = [
    ('name = "Cellar"', 'name = "Vault"'),
    ("[64, 32]\n", "[64, 32]\ncolumns = 6  # narrow\n"),
    ("# The cellar.", "# The cellar, by night."),
    ('name = "Stairs"', 'name = "Steps"'),
    ('"1-10"\n', '"1-10"\nmusic = "drip.ogg"\n'),
    ("\n# Lit from", '\n[[chapters]]\nname = "Well"\nscreens = "11"\n\n# Lit from'),
    ("# redraw this", "# redrawn"),
    ("art/candle.txt", "art/candle.gif"),
    ("  2,\n", "  3,\n"),
    ('\n[objects.2]\nname = "rat"\nart = "art/rat.txt"\n', ""),
]


def merge(base, ours, theirs, take=()):
    sides = (text and text.encode() for text in (base, ours, theirs))
    data, conflicts = merger("stage.toml")(*sides, take)
    return data.decode(), conflicts


def test_any_two_edits_both_arrive_with_their_comments():
    for one, other in combinations(EDITS, 2):
        ours, theirs = BASE.replace(*one), BASE.replace(*other)
        both = (ours.replace(*other), ())
        assert merge(BASE, ours, theirs) == merge(BASE, theirs, ours) == both


def test_line_endings_and_the_byte_order_mark_stay():
    def as_on_windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    ours = BASE.replace(*EDITS[0])
    merged, _ = merge(BASE, as_on_windows(ours), (BASE + BAT).rstrip())
    assert merged == as_on_windows(ours + BAT)


def test_one_key_set_two_ways_is_a_conflict():
    sides = BASE, BASE.replace("art/rat", "art/a"), BASE.replace("art/rat", "art/b")
    merged, (conflict,) = merge(*sides)
    assert conflict[:3] == ("object 2 (rat), art", 'set it to "art/a.txt"', 'set it to "art/b.txt"')
    assert (merged, merge(*sides, {0})[0]) == sides[1:]


def test_removing_an_entry_that_was_changed_is_a_conflict():
    sides = BASE, BASE.replace(*EDITS[-1]), BASE + "hold = 2\n"
    merged, (conflict,) = merge(*sides)
    assert conflict[:3] == ("object 2 (rat)", "removed it", "changed its hold")
    assert (merged, merge(*sides, {0})[0]) == sides[1:]


@pytest.mark.parametrize("other", [OWL, OWL.replace('"owl"', '"bat"')])
def test_one_number_for_two_objects_is_a_conflict_that_keeps_both_entries(other):
    sides = BASE, BASE + BAT, BASE + other
    (our_way, (conflict,)), (their_way, _) = merge(*sides), merge(*sides, {0})
    assert "object-renumber" in conflict.place
    assert re.sub("[0-9]{9}", "N", our_way) == BASE + BAT + other.replace("3", "N")
    assert re.sub("[0-9]{9}", "N", their_way) == BASE + BAT.replace("3", "N") + other


def test_an_edit_does_not_land_on_a_new_type_that_took_the_number():
    sides = BASE, BASE.replace("rat", "owl"), BASE + "hold = 2\n"
    merged, (conflict,) = merge(*sides)
    assert conflict[:3] == ("object 2 (rat)", "changed its name, art", "changed its hold")
    assert (merged, merge(*sides, {0})[0]) == sides[1:]


def chapter(name, screens):
    return f'\n# By {name}.\n[[chapters]]\nname = "{name}"\nscreens = "{screens}"\n'


def test_screens_given_to_two_chapters_stay_in_one():
    sides = BASE, BASE + chapter("Well", "11-14"), BASE + chapter("Roof", "13-20")
    merged, (conflict,) = merge(*sides)
    assert conflict[:3] == ("screens 13-14", "put them in chapter Well", "put them in chapter Roof")
    assert merged == sides[1] + chapter("Roof", "15-20")
    assert merge(*sides, {0})[0] == BASE + chapter("Well", "11-12") + chapter("Roof", "13-20")


def test_a_screen_taken_out_of_its_chapter_and_moved_to_another_is_a_conflict():
    ours = BASE.replace("1-10", "1-9")
    merged, (conflict,) = merge(BASE, ours, ours + chapter("Well", "10-11"))
    assert conflict[:3] == ("screen 10", "put it in no chapter", "put it in chapter Well")
    assert merged == ours + chapter("Well", "11")


def test_music_follows_a_renamed_chapter_and_not_its_old_name():
    ours = BASE.replace(*EDITS[3]) + chapter("Stairs", "20")
    assert merge(BASE, ours, BASE.replace(*EDITS[4])) == (ours.replace(*EDITS[4]), ())


def test_a_chapter_renamed_and_moved_does_not_outlive_its_removal():
    sides = BASE + chapter("Well", "11"), BASE + chapter("Pit", "11-12"), BASE
    merged, (conflict,) = merge(*sides)
    assert conflict[:3] == ("chapter Well", "removed it, or made it Pit", "removed it")
    assert (merged, merge(*sides, {0})[0]) == sides[1:]


def test_the_same_new_object_is_not_doubled():
    assert merge(BASE, BASE + BAT, BASE + BAT + "hold = 2\n") == (BASE + BAT + "hold = 2\n", ())
    assert merge(None, BASE, BASE + BAT) == (BASE + BAT, ())


@pytest.mark.parametrize(
    "theirs",
    [
        BASE.replace("{ sound", "{ heat = { max = 2 }, sound"),
        BASE.replace(
            'properties = { sound = "hiss # not a comment" }',
            '[objects.1.properties]\nsound = "hiss # not a comment"\nheat.max = 2',
        ),
        BASE.replace(
            'properties = { sound = "hiss # not a comment" }',
            'properties.sound = "hiss # not a comment"\nproperties."heat" = { max = 2 }',
        ),
    ],
)
def test_properties_merge_however_they_are_written(theirs):
    ours = BASE.replace("{ sound", "{ light = true, sound")
    for merged, conflicts in (merge(BASE, ours, theirs), merge(BASE, theirs, ours)):
        assert tomllib.loads(merged)["objects"]["1"]["properties"] == {
            "light": True,
            "heat": {"max": 2},
            "sound": "hiss # not a comment",
        }
        assert "# redraw this" in merged
        assert not conflicts


def test_a_directory_and_chapters_written_inline_merge_too():
    base = (
        'format = 1\nname = "A"\nscreen = [8, 8]\nchapters = [{ name = "a", screens = 1 }]\n'
        '[objects]\n1 = { name = "a", art = "a" }\n'
    )
    ours, theirs = (
        base.replace("}]", f'}}, {{ name = "{name}", screens = {number} }}]')
        + f'2 = {{ name = "{name}", art = "a" }}\n'
        for name, number in (("b", 2), ("c", 3))
    )
    merged = tomllib.loads(merge(base, ours, theirs)[0])
    assert [chapter["name"] for chapter in merged["chapters"]] == ["a", "b", "c"]
    assert [entry["name"] for entry in merged["objects"].values()] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (EDITS[0], 'changed name from "Cellar" to "Vault"'),
        (EDITS[1], "set columns to 6"),
        (EDITS[2], "changed comments or layout"),
        (EDITS[3], 'changed chapter Stairs, name from "Stairs" to "Steps"'),
        (EDITS[5], "added chapter Well with screens 11"),
        (EDITS[8], "changed object 1 (candle), hold from [4, 2] to [4, 3]"),
        (EDITS[9], "removed object 2 (rat)"),
    ],
)
def test_each_edit_is_told_as_that_edit(edit, expected):
    texts = BASE, BASE.replace(*edit)
    old, new = (Stage.from_files({"stage.toml": Blob.of(text.encode())}) for text in texts)
    assert differences(old, new) == [f"stage.toml: {expected}"]


def test_a_stage_names_its_screens_art_and_damage(samples):
    old = Stage.from_files(scan(samples / "prison"))
    new = old.with_screen(37, old.screen(37)._replace(objects=(Placed(1, 40, 12),)))
    new = new.with_files(
        {
            "levels/002.lvl": Blob.of(b"\x93"),
            "backdrops/003.png": None,
            "art/candle.txt": Blob.of(b""),
        }
    )
    art, damage, backdrop, added = differences(old, new)
    assert art.startswith("changed art/candle.txt (the art of candle)")
    assert damage.startswith("screen 2: levels/002.lvl is damaged: byte 1")
    assert backdrop == "screen 3: removed the backdrop"
    assert added == "screen 37: added candle at 40,12"


def test_equal_files_are_not_decoded():
    files = {"stage.toml": BASE.encode(), "levels/001.lvl": b"damaged"}
    old, new = (Stage.from_files({n: Blob.of(data) for n, data in files.items()}) for _ in range(2))
    assert differences(old, new) == []


def random_edits(chance, tree):
    tree = copy.deepcopy(tree)
    objects, chapters = tree.setdefault("objects", {}), tree.setdefault("chapters", [])
    for _ in range(chance.randint(1, 4)):
        key, word, action = (
            chance.choice("1234"),
            chance.choice(["a", "b.c", "d\n[e]"]),
            chance.randrange(6),
        )
        if action == 0:
            objects.pop(key, None)
        elif action == 1:
            objects.setdefault(key, {"name": word, "art": "a"})["hold"] = chance.randint(1, 2)
        elif action == 2 and key in objects:
            value = chance.choice([1, True, [{"x": 1}, {"x": 2}], {"deep": word}])
            objects[key].setdefault("properties", {})[word] = value
        elif action == 3:
            chapters.insert(chance.randint(0, len(chapters)), {"name": word, "screens": key})
        elif chapters:
            chapter = chapters.pop(chance.randrange(len(chapters)))
            chapters += [chapter | {"music": word}] * (action == 4)
    return tree


def test_any_edits_merge_to_the_same_meaning_from_either_side():
    def meaning(text):
        tree = tomllib.loads(text)
        return tree.get("objects", {}), sorted(map(spelled, tree.get("chapters", [])))

    for seed in range(150):
        chance = Random(seed)
        tree = random_edits(chance, tomllib.loads(BASE))
        base, ours, theirs = map(tomlkit.dumps, (tree, *(random_edits(chance, tree) for _ in "ot")))
        assert meaning(merge(base, base, theirs)[0]) == meaning(theirs), seed
        _, conflicts = merge(base, ours, theirs)
        their_way, same_conflicts = merge(base, ours, theirs, range(len(conflicts)))
        assert same_conflicts == conflicts
        if not any("object-renumber" in conflict.place for conflict in conflicts):
            assert meaning(their_way) == meaning(merge(base, theirs, ours)[0]), seed
