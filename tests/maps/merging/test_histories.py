"""Random merges of maps, against an oracle that knows which layer and object is which.

MAP_MERGES=10000 pytest -s tests/maps/merging/test_histories.py runs more, and prints the counts.
"""

import os
import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from tests.maps.merging.commands import write_tilesets
from tests.maps.merging.histories import EVERY_EDIT, history, net_readings
from tests.maps.merging.oracle import (
    NoRightResultError,
    facts,
    faults,
    numbering_faults,
    right_result,
)
from tests.maps.merging.plain_maps import read
from tests.maps.merging.raw_edits import RAW_EDITS
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.three_way import Merged
from tui_editor.core.maps.changes.diff import differences
from tui_editor.core.maps.changes.merge.whole import merge_map
from tui_editor.core.maps.document import MapDocument

MERGES = int(os.environ.get("MAP_MERGES", 120))
FIRST_SEED = int(os.environ.get("MAP_MERGES_FROM", 0))
# Either choice may give the same file, for the user to look over.
DOUBT = re.compile("unless that|one like it|may have|any of several")
# A conflict that isn't between two values, for which the oracle has no result to compare.
WIDER = re.compile(f"{DOUBT.pattern}|the whole map|edge|shifted it|restacked|<note>")

LEFT_OUT = {
    "they change only the view, the selection, the brush or the clipboard": """
        cursor next pick cycle mark corner select select-all select-same deselect find fine
        grid-size copy list pick-edge properties edit-property pick-point zoom pan area play pause
        stop step tick speed faster slower layer next-layer hide unhide alone tiles cell
        select-tiles pick-tile brush eraser terrain tileset command-line palette help problems panel
        gridlines cancel theme ascii redraw picture terminal suspend conflict changes
    """,
    "they open, save or close whole documents": """
        write write-all save-as quit write-quit close open new copy-samples next-document documents
    """,
    "they bring in another version, by the merge that is tested here": "resolve outside recover",
    "it changes only a map with two objects of one id": "mend-ids",
}


@pytest.fixture
def folder(tmp_path):
    write_tilesets(tmp_path)
    return tmp_path


def faults_of(data, base, ours, theirs, winner=None):
    """None if there is no right result."""
    try:
        return faults(read(data), right_result(base, ours, theirs, winner), base, ours, theirs)
    except NoRightResultError:
        return None


def is_right(data, versions, winner=None):
    base, ours, theirs = versions
    readings = product(net_readings(base, ours), net_readings(base, theirs))
    return any(faults_of(data, base, *sides, winner) == [] for sides in readings)


def verdict(merge, versions, files, chance):
    data, conflicts = merge(*files, ())
    if not conflicts:
        if faults_of(data, *versions) == []:
            return "clean"
        return "clean, by the net change" if is_right(data, versions) else "wrong"
    order = chance.sample(range(len(conflicts)), len(conflicts))
    some, all_theirs = merge(*files, order[::2]), merge(*files, order)
    if not len(conflicts) == len(some.conflicts) == len(all_theirs.conflicts):
        return "wrong"
    if any(any(numbering_faults(read(each))) for each in (data, some.data, all_theirs.data)):
        return "wrong"
    if all_theirs.data == data and not all(DOUBT.search(str(each)) for each in conflicts):
        return "wrong"
    is_plain = not WIDER.search(str(conflicts)) and faults_of(data, *versions, "ours") is not None
    if is_plain and not any("removed it" in each for each in conflicts):
        choices = [(data, "ours"), (all_theirs.data, "theirs")]
        choices.append((settled_one_by_one(merge, files, data, order), "theirs"))
        for result, winner in choices:
            has_result = faults_of(result, *versions, winner) is not None
            if has_result and not is_right(result, versions, winner):
                return "wrong"
    return "true conflict" if faults_of(data, *versions) is None else "needless conflict"


def settled_one_by_one(merge, files, data, order):
    file = ConflictedFile("", *files)
    for index in order:
        data, file = file.with_theirs([index], data, merge), file.settled((), [index])
    return data


def trial(merge, edits, count, folder):
    """The seeds of each verdict, and the commands that changed a map."""
    seeds, changers = {}, set()
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        versions, files = history(seed, edits, folder, changers)
        seeds.setdefault(verdict(merge, versions, files, Random(seed)), []).append(seed)
    print(dict(Counter({name: len(each) for name, each in seeds.items()}).most_common()))
    return seeds, changers


def test_no_merge_is_wrong_whatever_the_commands(folder):
    seeds, changers = trial(merge_map, EVERY_EDIT, MERGES, folder)
    assert seeds.get("wrong") is None
    assert len(seeds["needless conflict"]) < 0.2 * len(seeds["clean"])
    left_out = set(" ".join(LEFT_OUT.values()).split())
    assert changers | left_out == set(new_workspace().tables.of("map").commands)
    assert not changers & left_out


def test_no_merge_of_other_programs_edits_is_wrong(folder):
    seeds, _ = trial(merge_map, RAW_EDITS, MERGES, folder)
    assert seeds.get("wrong") is None
    assert len(seeds["needless conflict"]) < 0.2 * len(seeds["clean"])


def test_no_merge_is_wrong_where_both_only_paint(folder):
    """Among other edits, the two seldom meet in one cell."""
    seeds, _ = trial(merge_map, ["paint", "erase"], MERGES // 2, folder)
    assert seeds.get("wrong") is None
    assert seeds["true conflict"]


@pytest.mark.parametrize("seed", [6967, 7406], ids=["an edge", "an order in doubt"])
def test_one_choice_does_not_change_the_other_conflicts(seed, folder):
    _, files = history(seed, RAW_EDITS, folder, set())
    count = len(merge_map(*files).conflicts)
    assert count
    assert {len(merge_map(*files, [taken]).conflicts) for taken in range(count)} == {count}


@pytest.mark.parametrize(
    ("seed", "edits"),
    [
        pytest.param(705741, RAW_EDITS, id="an exact copy"),
        pytest.param(702576, RAW_EDITS, id="a line that moved, less its last"),
        pytest.param(802227, RAW_EDITS, id="a line that moved, less its middle"),
        pytest.param(801350, EVERY_EDIT, id="a new class, after a copy"),
        pytest.param(901078, EVERY_EDIT, id="the newest, moved from under its copy"),
    ],
)
def test_a_history_that_could_be_read_two_ways_is_not_guessed_at(seed, edits, folder):
    assert "conflict" in verdict(merge_map, *history(seed, edits, folder, set()), Random(seed))


def test_a_diff_says_that_nothing_changed_only_if_that_is_so(folder):
    for seed in range(MERGES):
        (base, *sides), (old, *files) = history(seed, RAW_EDITS, folder, set())
        for side, new in zip(sides, files, strict=True):
            lines = differences(MapDocument.decode(old), MapDocument.decode(new))
            if not lines or lines[0].startswith("saved again"):
                assert faults(read(new), facts(base), base, base, base) == [], seed
            elif [each.name for each in base.walk()] == [each.name for each in side.walk()]:
                assert facts(base) != facts(side), (seed, lines)


@pytest.mark.parametrize(
    "careless",
    [
        lambda base, ours, theirs, take: Merged(ours),
        lambda base, ours, theirs, take: Merged(merge_map(base, ours, theirs, take).data),
        lambda base, ours, theirs, take: merge_map(base, ours, theirs, ()),
    ],
    ids=["drops theirs", "hides its conflicts", "ignores the choice"],
)
def test_the_oracle_finds_a_wrong_merge(careless, folder):
    assert trial(careless, RAW_EDITS, 40, folder)[0]["wrong"]
