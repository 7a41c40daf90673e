"""Every kind's folder has the same shape, and holds each of the fixed parts."""

import inspect
from importlib import import_module
from pathlib import Path

from tui_editor.core.catalog import KINDS, new_workspace
from tui_editor.core.documents.conversion.converter import Converters
from tui_editor.core.documents.conversion.planning import converters_of
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.locator import Locator
from tui_editor.core.documents.single_file import SingleFile
from tui_editor.core.documents.versions.reading import all_sorts, sorts_of
from tui_editor.core.editor.editor import Editor

FILES = {"__init__", "kind", "location"}
PARTS = {"model", "formats", "changes", "render", "checks", "conversions", "editor"}
OPTIONAL = {"document", "solver", "walking", "__pycache__"}


def test_its_folder_lists_what_the_others_do(kind):
    folder = Path(import_module(KINDS[kind]).__file__).parent
    assert {entry.stem for entry in folder.iterdir()} - OPTIONAL == FILES | PARTS


def test_it_has_each_part(kind):
    workspace = new_workspace()
    kinds = workspace.kinds
    assert isinstance(kinds.locator(kind), Locator)
    assert isinstance(kinds.format(kind), Format)
    assert isinstance(converters_of(kinds, kind), Converters)
    assert isinstance(workspace.tables.editor(kind), Editor)
    assert sorts_of(kinds, kind)
    for sort in sorts_of(kinds, kind):
        assert issubclass(sort, SingleFile)
        assert not inspect.isabstract(sort)
        assert sort.about
        assert sort.suffix.startswith(".")


def test_its_parts_agree(kind):
    kinds = new_workspace().kinds
    format_, locator = kinds.format(kind), kinds.locator(kind)
    assert format_.name == kind
    assert kinds.locator(format_.name).about
    assert format_.main_file == format_.core_files[0] == locator.marker
    assert format_.owns(format_.main_file)
    assert {sort.locator for sort in sorts_of(kinds, kind)} == {locator}


def test_no_two_sorts_of_file_start_alike(third_kind):
    starts = [start for _, sort in all_sorts(new_workspace().kinds) for start in sort.starts]
    for start in starts:
        assert [other for other in starts if start.startswith(other)] == [start]
