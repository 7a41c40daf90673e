"""Random merges of maps, against an oracle that knows which layer and object is which.

MAP_MERGES=10000 pytest -s tests/maps/merging/test_histories.py runs more, and prints the counts.
"""

import os
from collections import Counter
from itertools import product
from random import Random

from tests.maps.merging.histories import history, net_readings
from tests.maps.merging.oracle import NoRightResultError, faults, numbering_faults, right_result
from tests.maps.merging.plain_maps import read
from tests.maps.merging.raw_edits import RAW_EDITS
from tui_editor.core.maps.changes.merge.whole import merge_map

MERGES = int(os.environ.get("MAP_MERGES", 150))
FIRST_SEED = int(os.environ.get("MAP_MERGES_FROM", 0))


def faults_of(data, base, ours, theirs):
    try:
        return faults(read(data), right_result(base, ours, theirs), base, ours, theirs)
    except NoRightResultError as error:
        return ["no right result", error]


def has_right_result(versions):
    try:
        return bool(right_result(*versions))
    except NoRightResultError:
        return False


def verdict(merge, versions, files, chance):
    base, ours, theirs = versions
    data, conflicts = merge(*files, ())
    if conflicts:
        taken = {at for at in range(len(conflicts)) if chance.random() < 0.5}
        chosen = merge(*files, taken)
        is_sound = not any(any(numbering_faults(read(each))) for each in (data, chosen.data))
        if len(chosen.conflicts) != len(conflicts) or not is_sound:
            return "wrong"
        return "needless conflict" if has_right_result(versions) else "true conflict"
    if not faults_of(data, *versions):
        return "clean"
    readings = product(net_readings(base, ours), net_readings(base, theirs))
    if any(not faults_of(data, base, *sides) for sides in readings):
        return "clean, by the net change"
    return "wrong"


def trial(merge, edits, count, folder):
    """The seeds of each verdict."""
    seeds = {}
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        versions, files = history(seed, edits, folder)
        seeds.setdefault(verdict(merge, versions, files, Random(seed)), []).append(seed)
    print(dict(Counter({name: len(each) for name, each in seeds.items()}).most_common()))
    return seeds


def test_no_merge_of_other_programs_edits_is_wrong(tmp_path):
    seeds = trial(merge_map, RAW_EDITS, MERGES, tmp_path)
    assert seeds.get("wrong") is None
    assert len(seeds["needless conflict"]) < 0.2 * len(seeds["clean"])
