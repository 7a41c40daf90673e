import gc
import tracemalloc

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tui_editor.core import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor import history


def crowded(tmp_path, count):
    wide = MANIFEST.replace("[64, 32]", "[200, 32]")  # so that nothing goes over to screen 2
    root = stage_folder(
        tmp_path, wide, s1=[[], count, [[1, n % 60, n // 60] for n in range(count)]]
    )
    workspace = new_workspace()
    workspace.open(root)
    workspace.execute("select-all")
    return workspace


def test_an_old_step_costs_about_its_bytes_and_still_undoes(tmp_path):
    workspace = crowded(tmp_path, 500)
    first, size = (
        workspace.tab.draft.document.screen(1),
        len(workspace.tab.draft.files()["levels/001.lvl"].data),
    )

    def memory_after(line):
        for _ in range(30):
            workspace.execute(line)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        some, more, undone = map(memory_after, ["move-by 1 0", "move-by 1 0", "2 undo"])
    finally:
        tracemalloc.stop()
    assert max(more, undone) - some < 30 * 5 * size
    assert workspace.tab.draft.document.screen(1) == first
    workspace.execute("60 redo")
    assert workspace.tab.draft.document.screen(1).objects[0].x == 60


def test_the_oldest_steps_go_once_the_limit_is_reached(tmp_path, monkeypatch):
    workspace = crowded(tmp_path, 100)
    size = len(workspace.tab.draft.files()["levels/001.lvl"].data)
    monkeypatch.setattr(history, "MAX_BYTES", 5 * size)
    for _ in range(9):
        workspace.execute("move-by 1 0")
    workspace.execute("99 undo")
    assert workspace.tab.draft.document.screen(1).objects[0].x == 4
    with pytest.raises(EditorError, match="no further back"):
        workspace.execute("undo")
