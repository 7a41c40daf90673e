"""Random merges of stages, against an oracle that knows which thing is which.

STAGE_MERGES sets how many; with `pytest -s`, the counts are printed.
"""

import os
from collections import Counter
from random import Random

import pytest

from tests.git import stage_histories as histories
from tests.git.stage_oracle import Version, data_of, judged
from tui_editor.core.base.blob import differing
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.merge.file_sets import merge_files
from tui_editor.core.stage.changes.level_diff import screen_of
from tui_editor.core.stage.changes.merge.numbering import with_numbers_agreed
from tui_editor.core.stage.changes.merge.stage import merge_stages, merger, wider_conflict
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST, backdrop_name, level_name
from tui_editor.core.stage.formats.level_file import decode_level
from tui_editor.core.stage.model.screen import Screen

MERGES = int(os.environ.get("STAGE_MERGES", "200"))
FIRST_SEED = 300_000
EDITS_A_SIDE = 3
FAULTS = {"wrong", "missed"}


def random_merges(folder, seeds):
    """Each seed's three versions, and the two histories. The first edits take turns by command."""
    histories.write_art(folder)
    workspace, empty, recipes = (
        new_workspace(),
        histories.empty_stage(),
        [*histories.EDITS.values()],
    )
    for seed in seeds:
        chance = Random(seed)
        base = histories.random_stage(chance, empty, folder)
        sides = [
            histories.History(side, workspace, base, folder, chance) for side in ("our", "their")
        ]
        for side in sides:
            for turn in range(EDITS_A_SIDE):
                is_first = turn == 0 and side is sides[seed % 2]
                side.edit(recipes[seed // 2 % len(recipes)] if is_first else None)
        versions = [Version(side.stage, side.known) for side in sides]
        yield seed, [Version(base, histories.first_identities(base)), *versions], sides


def as_folders(base, ours, theirs):
    return merge_stages(base, ours, theirs)[:2]


def asked_about(base, ours, theirs):
    """Git asks about a file only if both sides have it, and changed it in different ways."""
    changed = differing(base, ours), differing(base, theirs), differing(ours, theirs)
    return set(ours).intersection(theirs, *changed)


def as_git(base, ours, theirs):
    files = [stage.files() for stage in (base, ours, theirs)]
    asked = filter(merger, asked_about(*files))
    found = {name: wider_conflict(name, base, ours, theirs) for name in asked}
    return merge_files(
        merger, *files, {name: conflict for name, conflict in found.items() if conflict}
    )


def verdicts_on(merge, versions):
    files, conflicted_files = merge(*(version.stage for version in versions))
    conflicted_names = {conflicted.name for conflicted in conflicted_files}
    conflicted_names.update(
        *(conflicted.companions("theirs", files) for conflicted in conflicted_files)
    )
    return judged(versions, Stage.from_files(files), conflicted_names), conflicted_files


def overall(verdicts):
    order = [
        "wrong",
        "missed",
        "unseen type",
        "unseen backdrop",
        "unseen move",
        "caught",
        "needless",
        "twin",
        "right",
    ]
    return min(verdicts.values(), key=order.index)


def require_resolvable(conflicted_files):
    """Choosing a side throughout keeps all of that side's new rows, and invents none."""
    for conflicted in (
        conflicted
        for conflicted in conflicted_files
        if screen_of(conflicted.name) and not conflicted.wider_conflict
    ):
        has_data = any(screen_in(data).has_data for data in conflicted[1:4])
        parts_in = fields_in if has_data else rows_in  # such rows may merge field by field
        merge, (old, *sides) = merger(conflicted.name), map(parts_in, conflicted[1:4])
        conflicts = conflicted.outcome(merge)[1]
        for side, taken in zip(sides, ((), range(len(conflicts))), strict=True):
            data, again = conflicted.settled((), taken).outcome(merge)
            assert again == conflicts
            assert side - old <= parts_in(data) <= old.union(*sides)


def screen_in(data):
    return decode_level(data).screen if data else Screen()


def rows_in(data):
    return {(type(row), row) for rows in screen_in(data) for row in rows}


def fields_in(data):
    boxes, objects = screen_in(data)
    aspects = [(box.area, *data_of(box)) for box in boxes]
    aspects += [(row[1:3], *data_of(row), row.type, row.start) for row in objects]
    return {field for row in aspects for field in enumerate(row) if field[1] not in (None, "")}


def is_out_of_gits_sight(versions, place):
    """The conflicts that can lie in files that git doesn't ask about."""
    stages = [version.stage for version in versions]
    base, ours, theirs = (stage.files() for stage in stages)
    if isinstance(place, tuple):  # a move between screens
        return True
    if (place if place == MANIFEST else level_name(place)) in asked_about(base, ours, theirs):
        return False
    if place == MANIFEST:
        return bool(with_numbers_agreed(*stages)[1])
    return backdrop_name(place) in [*differing(base, ours), *differing(base, theirs)]


def test_every_command_is_an_edit_or_is_left_out_for_a_reason():
    workspace = new_workspace()
    table = workspace.tables.of("stage").commands
    # The commands under Files save, open or merge whole documents.
    names = {name for name, command in table.items() if command.group != "Files"}
    left_out = " ".join(histories.LEFT_OUT.values()).split()
    assert sorted(names) == sorted([*histories.EDITS, *left_out])


def test_no_merge_is_wrong(tmp_path):
    counts, used = {"as folders": Counter(), "as git": Counter()}, set()
    for seed, versions, sides in random_merges(tmp_path, range(FIRST_SEED, FIRST_SEED + MERGES)):
        story = f"seed {seed}: {[side.lines for side in sides]}"
        used.update(*(side.effective for side in sides))
        verdicts, conflicted_files = verdicts_on(as_folders, versions)
        assert not FAULTS.intersection(verdicts.values()), f"{verdicts}; {story}"
        require_resolvable(conflicted_files)
        counts["as folders"][overall(verdicts)] += 1
        verdicts, _ = verdicts_on(as_git, versions)
        for place, verdict in verdicts.items():
            if verdict in FAULTS:
                assert is_out_of_gits_sight(versions, place), f"{verdicts}; {story}"
                kinds = {str: "unseen type", int: "unseen backdrop", tuple: "unseen move"}
                verdicts[place] = kinds[type(place)]
        counts["as git"][overall(verdicts)] += 1
    assert used == histories.EDITS.keys()
    print(f"\n{MERGES:,} merges", *(f"{way}: {dict(counts[way])}" for way in counts), sep="\n")


def never_in_conflict(base, ours, theirs):
    return as_folders(base, ours, theirs)[0], []


def without_their_screens(base, ours, theirs):
    return as_folders(base, ours, theirs._replace(levels=base.levels))


@pytest.mark.parametrize(
    ("merge", "fault"), [(never_in_conflict, "missed"), (without_their_screens, "wrong")]
)
def test_the_oracle_finds_a_bad_merge_out(tmp_path, merge, fault):
    merges = random_merges(tmp_path, range(50))
    assert any(fault in verdicts_on(merge, versions)[0].values() for _, versions, _ in merges)
