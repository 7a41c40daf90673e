"""Saving from Python. The manual's examples cover the rest of the API."""

import pytest

from tests.helpers.documents import board, contents, stage_folder, stored
from tui_editor.core import EditorError, Rect, Screen, edit, load_board, load_stage, save

FLOOR = Screen(boxes=(Rect(0, 0, 9, 1),))


@pytest.fixture
def root(tmp_path):
    return stage_folder(tmp_path, s1=[[], 0, []], s2=[[], 0, []])


def test_saving_an_earlier_value_goes_back_to_it(root):
    before, stage = contents(root), load_stage(root)
    save(stage.with_screen(1, FLOOR).with_screen(9, FLOOR), root)
    assert stored(root, 9)[0] == [[0, 0, 9, 1]]
    save(stage, root)
    assert contents(root) == before


def test_what_others_changed_in_other_files_stays(root):
    stage = load_stage(root)
    assert stage.screen(2) == Screen()
    edit(root, "screen 2", "box 1 1 1 1")
    save(stage.with_screen(1, FLOOR), root)
    assert (stored(root, 1)[0], stored(root, 2)[0]) == ([[0, 0, 9, 1]], [[1, 1, 1, 1]])


def test_another_document_is_replaced_only_when_asked(root, samples):
    with pytest.raises(EditorError, match="which this stage lacks"):
        save(load_stage(root), samples / "prison")
    save(load_stage(root), samples / "prison", replace=True)
    assert load_stage(samples / "prison").used_screens() == [1, 2]
    with pytest.raises(EditorError, match="not a board"):
        save(board("M.\n.+"), root / "art/candle.txt")
    save(board("M.\n.+"), root / "art/candle.txt", replace=True)
    assert load_board(root / "art/candle.txt").side == 2
