"""The versions of a large file share what they have in common."""

import random

from hypothesis import given
from hypothesis import strategies as st

from tui_editor.core.base.blob import Blob
from tui_editor.core.editor.blocks import BlockStore, size_beside

ROWS = b"".join(b"%d," % random.Random(n // 7).randrange(300) for n in range(150_000))
SPARSE = b"0," * 150_000 + ROWS[:100_000] + b"0," * 150_000
splices = st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=40))


def version(store, data):
    return store.versions({"": Blob.of(data)}, [""])


@given(st.sampled_from([0, 1]), st.lists(st.lists(splices, max_size=3), min_size=1, max_size=4))
def test_a_version_costs_only_the_blocks_around_its_edits(which, steps):
    data, store = [ROWS, SPARSE][which], BlockStore()
    last = version(store, data)
    for step in steps:
        for where, removed, added in step:
            start = int(where * len(data))
            data = data[:start] + added + data[start + removed :]
        latest = version(store, data)
        assert latest[""].data == data
        assert size_beside(latest, last) < 1000 + 50_000 * len(step)
        last = latest


def test_a_rewritten_file_costs_all_of_its_bytes():
    store = BlockStore()
    first, second = version(store, ROWS), version(store, ROWS[::-1])
    assert second[""].data == ROWS[::-1]
    assert size_beside(second, first) == len(ROWS)
