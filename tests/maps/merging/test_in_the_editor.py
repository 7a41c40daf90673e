"""The merge as the command line and the editor use it."""

import pytest

from tests.maps.merging.commands import write_tilesets
from tests.maps.merging.small_maps import MAP, changed
from tui_editor.core.catalog import new_workspace

OURS = changed("7,8", "7,1", 'x="64"', 'x="80"')
THEIRS = changed("7,8", "7,2", 'x="64"', 'x="32"', "to cave", "out")


@pytest.fixture
def path(tmp_path):
    write_tilesets(tmp_path)
    (tmp_path / "cave.tmx").write_text(MAP)
    return tmp_path / "cave.tmx"


@pytest.fixture
def conflicted(path, cli):
    base, theirs = path.rename(path.with_name("base")), path.with_name("theirs")
    path.write_text(OURS)
    theirs.write_text(THEIRS)
    result = cli("merge", base, path, theirs)
    assert (result.exit_code, result.stdout.count(": conflict ")) == (1, 2)
    return path


def test_conflicts_are_settled_one_by_one_and_edits_meanwhile_stay(conflicted, cli):
    assert (
        cli("edit", conflicted, "-c", "tile floor 0 0 5", "-c", "resolve theirs 2").exit_code == 0
    )
    assert cli("check", conflicted).output.count("merge conflict") == 1
    assert cli("edit", conflicted, "-c", "resolve ours").exit_code == 0
    assert conflicted.read_text() == changed("7,2", "7,1", "\n1,2", "\n5,2", text=THEIRS)
    assert not conflicted.with_suffix(".tmx.conflict").exists()


def test_each_conflict_goes_to_its_place(conflicted):
    workspace = new_workspace()
    tab = workspace.open(conflicted)
    workspace.execute("conflict 2")
    workspace.execute("name here")
    assert tab.draft.document.objects[2].spec.name == "here"
    workspace.execute("conflict 1")
    workspace.execute("delete")
    assert tab.draft.document.layers[0].tiles.at(1, 2) == 0


def test_an_outside_change_merges_and_undo_takes_back_only_our_edit(path, editor):
    session = editor(path).command("tile floor 1 2 1")
    path.write_text(changed("9,9", "9,3"))
    session.until("Merge the two").press("m", "ctrl+s")
    assert path.read_text() == changed("9,9", "9,3", "7,8", "7,1")
    session.press("u", "ctrl+s")
    assert path.read_text() == changed("9,9", "9,3")


def test_an_outside_change_that_cannot_be_read_is_a_conflict_that_says_why(path, editor):
    session = editor(path).command("tile floor 1 2 1")
    path.write_text(changed("</map>\n", ""))
    session.press("ctrl+s").until("Merge the two").press("m").until("can't be merged")


def test_side_by_side_draws_the_change_with_the_tilesets_of_its_place(path, cli, tmp_path_factory):
    old, new = (tmp_path_factory.mktemp("copies") / name for name in ("old", "new"))
    old.write_text(MAP)
    new.write_text(OURS)
    placed, lost = (cli("diff", "-y", old, new, *more).output for more in (["--path", path], []))
    assert "Before: " in placed
    assert "After: " in placed
    assert "ground.tsx" in lost
    assert "ground.tsx" not in placed
