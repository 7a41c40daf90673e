"""Saving from Python. The manual's examples cover the rest of the API."""

import pickle

import msgpack
import pytest

from tests.helpers.documents import board, board_file, contents, stage_folder, stored
from tui_editor.core import EditorError, Placed, Rect, Screen, edit, load_board, load_stage, save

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
    (root.parent / "mine/art").mkdir(parents=True)
    (root.parent / "mine/art/candle.txt").write_text("my notes")
    with pytest.raises(EditorError, match="no part of a stage"):
        save(load_stage(root), root.parent / "mine")
    with pytest.raises(EditorError, match="not a board"):
        save(board("M.\n.+"), root / "art/candle.txt")
    save(board("M.\n.+"), root / "art/candle.txt", replace=True)
    assert load_board(root / "art/candle.txt").side == 2


@pytest.mark.parametrize(
    "screen",
    [
        Screen(objects=(Placed(1, 8.5, 1),)),
        Screen(objects=(Placed("torch", 1, 1),)),
        Screen(objects=(Placed(1, None, 1),)),
        Screen(objects=(Placed(1, 2**31, 1),)),
        Screen(objects=((1, 2),)),
        Screen(objects=Placed(1, 2, 3)),
        Screen(boxes=(Rect(0, 0, 1.0, 1),)),
        Screen(boxes=None),
        None,
    ],
)
def test_a_screen_that_no_file_can_hold_is_refused(root, screen):
    before = contents(root)
    with pytest.raises(EditorError):
        save(load_stage(root).with_screen(1, screen), root)
    assert contents(root) == before


def test_rows_may_be_any_sequences_of_any_integers(root):
    numpy = pytest.importorskip("numpy")
    save(load_stage(root).with_screen(1, Screen([numpy.arange(4)], [[1, True, 2]])), root)
    assert (root / "levels/001.lvl").read_bytes() == msgpack.packb([[[0, 1, 2, 3]], 1, [[1, 1, 2]]])


@pytest.mark.parametrize(
    "fields", [{"side": 3}, {"side": 1}, {"title": 7}, {"title": "字"}, {"types": bytes(256)}]
)
def test_a_board_that_no_file_can_hold_is_refused(tmp_path, fields):
    path = board_file(tmp_path, "M.\n.+")
    before = path.read_bytes()
    for document in (load_board(path)._replace(**fields), FLOOR):
        with pytest.raises(EditorError):
            save(document, path)
    assert path.read_bytes() == before


def test_a_board_does_not_go_over_a_change_made_since_it_was_loaded(tmp_path):
    path = board_file(tmp_path, "M.\n.+")
    loaded = pickle.loads(pickle.dumps(load_board(path)))
    save(load_board(path)._replace(title="Theirs"), path)
    save(loaded, path)
    with pytest.raises(EditorError, match="changed on disk since it was loaded"):
        save(loaded.with_brick([(1, 0)], "plain"), path)
    assert load_board(path).title == "Theirs"
    save(loaded, path, replace=True)
    assert load_board(path) == loaded


@pytest.mark.parametrize("spelling", ["stage", "./stage/../stage", "link", "{}/stage"])
def test_a_stage_is_known_by_any_spelling_of_its_path(root, monkeypatch, spelling):
    (root.parent / "link").symlink_to(root)
    monkeypatch.chdir(root)
    stage = load_stage(".")
    monkeypatch.chdir(root.parent)
    assert stage.screen(2) == Screen()
    edit(root, "screen 2", "box 1 1 1 1", "screen 9", "box 9 9 9 9")
    for _ in range(2):
        save(stage.with_screen(1, FLOOR), spelling.format(root.parent))
    assert [stored(root, n)[0] for n in (1, 2, 9)] == [[[0, 0, 9, 1]], [[1] * 4], [[9] * 4]]
    with pytest.raises(EditorError, match=r"002\.lvl: changed on disk"):
        save(stage.with_screen(2, FLOOR), spelling.format(root.parent))
