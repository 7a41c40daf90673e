"""What holds for every kind's Format, and for its single files."""

import os
import shutil

import pytest

from tests.helpers.documents import contents, save_tab
from tests.helpers.wandering import wander
from tui_editor.core import FormatError, save
from tui_editor.core.base.blob import Blob, differing
from tui_editor.core.base.errors import SEVERITIES
from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.versions.reading import common_file, sorts_of


def read(path):
    draft, _ = load_kinds().read(path)
    return draft


def copy(path, folder):
    place = path.parent / folder / path.name
    place.parent.mkdir()
    copier = shutil.copytree if path.is_dir() else shutil.copy
    copier(path, place)
    return place


def single_files(draft):
    """The names of the files that merge by their meaning."""
    return [name for name in draft.files() if draft.merger(name)]


@pytest.fixture
def versions(examples):
    """A sample, and a copy of it after some edits."""
    base = examples[0]
    edited = copy(base, "edited")
    save_tab(wander(edited, seed=1, steps=80).tab)
    assert contents(edited) != contents(base)
    return base, edited


def test_an_example_is_read_as_its_kind_and_gives_back_its_bytes(kind, examples):
    for path in examples:
        draft = read(path)
        assert draft.format.name == kind
        assert isinstance(draft.document, draft.format.document_type)
        assert {name or ".": blob.data for name, blob in draft.files().items()} == contents(path)
        assert draft.format.is_storable(draft.document)
        assert draft.format.summary(draft.document)


def test_a_missing_or_damaged_main_file_is_a_format_error(kind):
    format_ = load_kinds().format(kind)
    for files in ({}, {format_.main_file: Blob.of(b"\xff\xfe not ours")}):
        with pytest.raises(FormatError):
            format_.read(files)


def test_each_problem_has_a_place_and_a_mend(cli, examples, versions):
    for path in (*examples, *versions):
        problems = read(path).problems()
        for problem in problems:
            assert problem.severity in SEVERITIES
            assert all((problem.place, problem.message, problem.mend))
        has_failure = any(problem.severity != "note" for problem in problems)
        assert cli("check", path).exit_code == int(has_failure)


def test_an_example_has_no_differences_with_itself(cli, examples):
    for path in examples:
        one, other = read(path), read(path)
        assert one.format.differences(one.document, other.document) == []
        assert one.format.changed_parts(one.document, other.document) == []
        result = cli("diff", path, path)
        assert (result.exit_code, result.stdout) == (0, "")


def test_diff_says_what_the_format_says_and_draws_it(cli, versions):
    old, new = map(read, versions)
    lines = old.format.differences(old.document, new.document)
    result = cli("diff", *versions)
    assert lines
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, len(lines))
    drawn = cli("diff", "--side-by-side", *versions).stdout
    assert drawn.count("Before: ") == len(old.format.changed_parts(old.document, new.document)) > 0


def test_an_example_merges_with_itself_to_itself(examples):
    for path in examples:
        draft, files = read(path), read(path).files()
        merged = draft.merged(files, files, files)
        assert (differing(merged.files, files), merged.conflicted_files) == ([], [])


@pytest.mark.parametrize("editors", ["ours", "theirs", "ours theirs"])
def test_edits_that_nobody_contradicts_merge_to_just_those(cli, versions, editors):
    base, edited = versions
    ours, theirs = (copy(edited if side in editors else base, side) for side in ("ours", "theirs"))
    assert cli("merge", base, ours, theirs).exit_code == 0
    assert contents(ours) == contents(edited)


def test_each_sort_of_single_file_is_known_by_its_content_alone(kind, examples, tmp_path):
    kinds, found = load_kinds(), set()
    for draft in map(read, examples):
        for name in single_files(draft):
            data = draft.files()[name].data
            file = common_file(kinds, [(name, data)], tmp_path / "nameless")
            assert file.merger()(data, data, data, ()).conflicts == ()
            found.add(type(file))
    assert found == set(sorts_of(kinds, kind))


def test_single_files_are_compared_with_each_other_and_with_no_file(cli, versions):
    old, new = map(read, versions)
    changed = set(single_files(old)) & set(single_files(new)) & {*differing(old.saved, new.saved)}
    assert changed
    for name in changed:
        before, after = old.path / name, new.path / name
        for pair in ((before, after), (os.devnull, after), (before, os.devnull)):
            result = cli("diff", *pair)
            assert (result.exit_code, bool(result.stdout), result.stderr) == (1, True, "")


def test_the_api_saves_a_document_elsewhere(examples, tmp_path):
    blank = examples[-1]
    save(read(blank).document, tmp_path / blank.name)
    assert contents(tmp_path / blank.name) == contents(blank)
