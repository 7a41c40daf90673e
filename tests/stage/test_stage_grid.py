"""The grid's size belongs to the stage."""

from dataclasses import replace

import pytest

from tests.helpers.documents import MANIFEST, contents, stage_folder


def with_grid(grid):
    return MANIFEST.replace("t = 1", "t = 2").replace("[64, 32]\n", f"[64, 32]\ngrid = {grid}\n")


@pytest.mark.parametrize(("typed", "stored", "shown"), [("5", "5", "5"), ("6 3", "[6, 3]", "6×3")])
def test_it_is_stored_and_the_view_follows_undo(editor, tmp_path, typed, stored, shown):
    root = stage_folder(tmp_path)
    session = editor(root).command(f"grid-size {typed}", "write")
    assert (root / "stage.toml").read_text() == with_grid(stored)
    assert f"grid {shown}" in editor(root).text
    assert session.press("u").tab.view.scene.grid == (2, 2)
    assert f"grid {shown}" in session.command("redo").press("l").text


def test_the_view_follows_a_change_from_outside(editor, tmp_path):
    root = stage_folder(tmp_path, with_grid(4))
    session = editor(root)
    (root / "stage.toml").write_text(with_grid([16, 8]))
    session.until(lambda: session.tab.view.scene.grid == (16, 8))
    assert session.press("l").tab.view.scene.cursor == (48, 16)


def test_the_view_may_have_a_grid_of_its_own(editor, tmp_path):
    session = editor(stage_folder(tmp_path, with_grid(4))).command("grid-size 3 --view")
    assert not session.tab.draft.is_unsaved
    assert session.command("title Other").tab.view.scene.grid == (3, 3)
    assert session.command("grid-size 4").tab.view.scene.grid == (4, 4)


def test_a_read_only_stage_changes_only_its_view(editor, tmp_path):
    root = stage_folder(tmp_path)
    original, session = contents(root), editor(root)
    session.tab.draft = replace(session.tab.draft, is_read_only=True)
    assert "this view only" in session.command("grid-size 5").message
    assert session.press("l").tab.view.scene.cursor == (35, 16)
    assert contents(root) == original


@pytest.mark.parametrize(("size", "reason"), [("0", "at least"), ("1 20000", "at most")])
def test_a_bad_size_is_refused(editor, tmp_path, size, reason):
    session = editor(stage_folder(tmp_path)).command(f"grid-size {size}")
    assert reason in session.message
    assert session.tab.view.scene.grid == (2, 2)
