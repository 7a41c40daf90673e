"""Rules of the source's layout that import-linter's contracts can't state."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from itertools import permutations
from pathlib import Path

import grimp
import pytest

import tui_editor
from tui_editor.core.catalog import KINDS

SOURCE = Path(tui_editor.__file__).parent


@pytest.fixture(scope="module")
def imports():
    """All of them: those inside functions, and those only for types."""
    return grimp.build_graph("tui_editor", cache_dir=None)


def trees():
    for file in SOURCE.rglob("*.py"):
        yield file.relative_to(SOURCE).as_posix(), ast.parse(file.read_text())


def test_no_two_files_import_each_other_even_through_a_package(imports):
    needs = {
        module: imports.find_modules_directly_imported_by(module) for module in imports.modules
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(imports.modules)


def test_the_kinds_in_the_catalog_never_meet(imports):
    for one, other in permutations(KINDS.values(), 2):
        assert not imports.chain_exists(one, other, as_packages=True)


def test_only_the_job_queue_starts_threads():
    starters = {
        name
        for name, tree in trees()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith(("Thread", "Executor", "to_thread", "run_worker"))
    }
    # The second runs in the solver's own process.
    assert starters == {"core/editor/jobs.py", "core/bricks/solver/worker.py"}


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name
        for _, tree in trees()
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
