"""A test that takes `kind` or `examples` runs for each kind in the catalog, and a third."""

import sys

import pytest

from tests import word_list
from tui_editor.core.catalog import KINDS, load_kinds


@pytest.fixture
def third_kind(monkeypatch, samples):
    """The one line in the catalog, and a sample."""
    monkeypatch.setitem(KINDS, word_list.NAME, word_list.__name__)
    for name, data in word_list.SAMPLES.items():
        (samples / name).write_bytes(data)
    # `new` lists the kinds as it is imported.
    sys.modules.pop("tui_editor.cli.new", None)
    yield word_list.NAME
    sys.modules.pop("tui_editor.cli.new", None)


@pytest.fixture(params=[*KINDS, word_list.NAME])
def kind(request):
    if request.param == word_list.NAME:
        request.getfixturevalue("third_kind")
    return request.param


@pytest.fixture
def examples(kind, samples, cli):
    """The samples that the kind claims, then a blank document."""
    kinds = load_kinds()
    claimed = sorted(filter(kinds.locator(kind).is_document, samples.iterdir()))
    assert claimed, f"sample_levels has no {kind}"
    blank = samples / kinds.format(kind).new_name
    assert cli("new", kind, blank).exit_code == 0
    return [*claimed, blank]
