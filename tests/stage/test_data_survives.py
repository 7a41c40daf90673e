"""Whatever else is done to a thing, it keeps what it has of its own."""

from collections import Counter
from contextlib import suppress

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers.documents import stage_folder
from tui_editor.core.base.errors import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.opening import open_path
from tui_editor.core.settings.user_settings import load_settings

# Each of these leaves as many things as there were, though maybe on another screen.
REARRANGING = [
    *("move left", "nudge down", "move-by 3 -2", "move-by 70 0", "move-to 5 5"),
    *("grid-size 8; snap", "align top", "distribute across"),
    *("size 5 7", "edge right 2", "pick-edge; go up; confirm"),
    *("stack front", "stack lower", "start 3 1"),
    *("replace candle gull", "replace gull candle --stage", "object-renumber gull 9"),
    *("cut; paste 9 9", "cut; screen 2; paste 1 1", "swap-screens 2"),
    *("delete; undo", "move right; undo; redo", "move down; repeat"),
    "mouse press 30 10; mouse drag 36 12; mouse release 36 12",
]
COPYING = ["duplicate 7 7", "duplicate; go right; land", "copy; screen 2; paste 2 2"]
CHOOSING = ["select-all", "find box", "find object", "pick box 1", "pick object 1"]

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
edits = st.tuples(st.sampled_from(CHOOSING), st.sampled_from(REARRANGING + COPYING))


def maps_in(stage):
    """As the bytes that would be saved for each row, so that 1 is not 1.0."""
    found = Counter()
    for level in filter(None, stage.levels):
        boxes, _, objects = msgpack.unpackb(level.data)
        found.update(msgpack.packb(row[4:]) for row in (*boxes, *objects))
    return found


@given(st.lists(extras, min_size=6, max_size=6), st.lists(edits, min_size=1, max_size=8))
def test_data_survives_every_edit(tmp_path_factory, extra, steps):
    data = [{"name": f"thing {index}", **each} for index, each in enumerate(extra)]
    boxes = [[20 * index, 10, 9, 9, data[index]] for index in range(3)]
    objects = [[1 + index % 2, 7 * index, 3 * index, 0, data[index]] for index in range(3, 6)]
    root = stage_folder(tmp_path_factory.mktemp("data"), s1=[boxes, 3, objects])
    workspace = new_workspace(load_settings())
    open_path(workspace, root)
    for choice, edit in steps:
        before = maps_in(workspace.tab.draft.document)
        with suppress(EditorError):  # as for resizing an object
            for line in (choice, *edit.split("; ")):
                workspace.execute(line)
        after = maps_in(workspace.tab.draft.document)
        assert after.keys() == before.keys()
        assert after >= before if edit in COPYING else after == before
