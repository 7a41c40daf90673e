"""Whatever else is done to a thing, it keeps what it has of its own."""

from collections import Counter
from contextlib import suppress

import msgpack
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers.documents import stage_folder
from tui_editor.core.base.blob import differing
from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.opening import open_path
from tui_editor.core.settings.user_settings import load_settings

# Each of these leaves as many things as there were, though maybe on another screen.
REARRANGING = [
    *("select-all; move left", "pick box 1; nudge down", "find object; move-by 3 -2"),
    *("select-all; move-by 70 0", "pick object 2; move-to 5 5", "select-all; grid-size 8; snap"),
    *("select-all; align top", "select-all; distribute across"),
    *("find box; size 5 7", "find box; edge right 2", "pick box 2; pick-edge; go up; confirm"),
    *("pick object 1; stack front", "pick object 3; stack lower", "find object; start 3 1"),
    *("deselect; replace candle gull", "replace gull candle --stage", "object-renumber gull 9"),
    *("select-all; cut; paste 9 9", "pick box 1; cut; screen 2; paste 1 1", "swap-screens 2"),
    *("select-all; move up; delete; undo", "select-all; move right; undo; redo; repeat"),
    "select-all; mouse press 30 15; mouse drag 36 12; mouse release 36 12",
]
COPYING = [
    *("select-all; duplicate 7 7", "pick object 1; duplicate; go right; land"),
    *("select-all; copy; screen 2; paste 2 2", "copy-screen 3"),
]
EDITS = REARRANGING + COPYING

values = st.recursive(
    st.one_of(st.text(max_size=3), st.booleans(), st.integers(-9, 9), st.floats(), st.binary()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
extras = st.fixed_dictionaries(
    {},
    optional={
        "class": st.sampled_from(["one-way", "door"]),
        "flip": st.sampled_from(["x", "y", "xy"]),
        "properties": st.dictionaries(st.text(max_size=2), values, min_size=1, max_size=2),
        "unknown": values,
    },
)
six_extras = st.lists(extras, min_size=6, max_size=6)


def maps_in(stage):
    """As the bytes that would be saved for each row, so that 1 is not 1.0."""
    found = Counter()
    for level in filter(None, stage.levels):
        boxes, _, objects = msgpack.unpackb(level.data)
        found.update(msgpack.packb(row[4:]) for row in (*boxes, *objects))
    return found


def opened(folder, extra):
    data = [{"name": f"thing {index}", **each} for index, each in enumerate(extra)]
    boxes = [[20 * index, 10 + index, 9, 19, data[index]] for index in range(3)]
    objects = [[1 + index % 2, 7 * index, 3 * index, 0, data[index]] for index in range(3, 6)]
    workspace = new_workspace(load_settings())
    open_path(workspace, stage_folder(folder, s1=[boxes, 3, objects]))
    return workspace


def check_edit(workspace, edit):
    before = maps_in(workspace.tab.draft.document)
    with suppress(EditorError):  # an earlier edit may have taken its things to another screen
        for line in edit.split("; "):
            workspace.execute(line)
    after = maps_in(workspace.tab.draft.document)
    assert after.keys() == before.keys(), edit
    assert after >= before if edit in COPYING else after == before, edit


@settings(max_examples=5)
@given(six_extras)
def test_data_survives_each_edit(tmp_path_factory, extra):
    for edit in EDITS:
        workspace = opened(tmp_path_factory.mktemp("data"), extra)
        before = workspace.tab.draft.document.files()
        check_edit(workspace, edit)
        assert differing(before, workspace.tab.draft.document.files()), edit


@settings(max_examples=30)
@given(six_extras, st.lists(st.sampled_from(EDITS), min_size=2, max_size=8))
def test_data_survives_any_run_of_edits(tmp_path_factory, extra, edits):
    workspace = opened(tmp_path_factory.mktemp("data"), extra)
    for edit in edits:
        check_edit(workspace, edit)
