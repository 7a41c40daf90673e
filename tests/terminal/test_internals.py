"""Textual's private names: one module holds them, and checks them before the editor starts."""

import ast
import inspect
import sys
import termios
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import rich
import textual

from tests.helpers.terminal import Terminal
from tui_editor.ui.terminal import internals

ROOT = Path(__file__).parents[2]
LIBRARIES = ("textual", "rich")
ADAPTER = Path(internals.__file__)
SEARCHED = [
    file
    for folder in ("tui_editor/ui", "tests/helpers", "benchmarks", "fuzz")
    for file in sorted((ROOT / folder).rglob("*.py"))
]
NOT_PRIVATE = {"_asdict", "_replace", "_fields", "_make", "_exit"}  # a NamedTuple's, and os._exit

WITHOUT = """
import sys
import textual.app
from textual.app import App
from textual.screen import Screen

def forget(owner, name):
    start = owner.__init__
    def forgetting(self, *arguments, **options):
        start(self, *arguments, **options)
        delattr(self, name)
    owner.__init__ = forgetting

{change}
from tui_editor.__main__ import run
run()
"""


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("del App._display", "App._display"),
        ("del App._handle_exception", "App._handle_exception"),
        ("forget(App, '_batch_count')", "App._batch_count"),
        ("forget(Screen, '_compositor')", "Screen._compositor.render_strips"),
        ("sys.modules['textual._xterm_parser'] = None", "_xterm_parser.XTermParser.feed"),
    ],
)
def test_without_one_the_editor_stops_with_a_line_and_leaves_the_terminal_alone(
    samples, change, name
):
    command = (sys.executable, "-c", WITHOUT.format(change=change))
    with Terminal(samples / "prison", command=command) as terminal:
        assert terminal.exit_status() == 2
        assert termios.tcgetattr(terminal.child_fd) == terminal.modes_before
    (line,) = terminal.output.decode().splitlines()
    assert f"can't run on Textual {textual.__version__}, which lacks {name};" in line
    assert "\x1b" not in line


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


def is_own(node):
    return isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"


def member_names(class_tree):
    """What a class defines, and all that its methods use of `self`."""
    names = {node.attr for node in ast.walk(class_tree) if is_own(node)}
    for statement in class_tree.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            names |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return names


@cache
def library_members(base):
    if base.__module__.split(".")[0] not in LIBRARIES:
        return set()
    return set(vars(base)) | member_names(ast.parse(inspect.getsource(base)).body[0])


@cache
def library_words():
    """The source of both libraries, in which to look for a name whose owner we can't tell."""
    folders = [Path(library.__file__).parent for library in (textual, rich)]
    return " ".join(file.read_text() for folder in folders for file in folder.rglob("*.py"))


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def reached_into(tree):
    """Names taken from anything but `self`, with a dot or as a string."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and not is_own(node):
            yield node.attr
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def inherited(file, tree):
    """Names that a subclass shares with its bases in the libraries, on purpose or by chance."""
    if not file.is_relative_to(ROOT / "tui_editor"):
        return
    module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            for base in getattr(module, node.name).__mro__:
                yield from member_names(node) & library_members(base)


def private_names(file):
    tree = ast.parse(file.read_text())
    found = set(filter(is_private, inherited(file, tree)))
    for path in imported(tree):
        library, *parts = path.split(".")
        if library in LIBRARIES:
            found.update(filter(is_private, parts))
    for name in set(filter(is_private, reached_into(tree))) - NOT_PRIVATE:
        if f".{name}" in library_words():
            found.add(name)
    return found


def test_only_the_adapter_uses_a_private_name_of_textual_or_rich():
    found = {file: names for file in SEARCHED if (names := private_names(file))}
    checked = {"_display", "_handle_exception", "_batch_count", "_compositor", "_xterm_parser"}
    assert found == {ADAPTER: checked}
