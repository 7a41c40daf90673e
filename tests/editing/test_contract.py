"""What holds for every kind of document, under any commands."""

import contextlib
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from tests.helpers.documents import contents, save_tab
from tests.helpers.terminal import KEYS
from tui_editor.core import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.commands import COMMON_COMMANDS
from tui_editor.ui.window import Window

DOCUMENTS = ["thin-ice.bricks", "prison"]
# These reach outside the document, or search for long.
LEFT_OUT = {"Files", "hint", "solution", "object-add", "backdrop"}
WORDS = ["candle", "torch", "3", "Prison", "none", "a[/x]b", "1-3", "2 2", "4x4", "日本"]


def random_line(chance, commands):
    command = chance.choice(commands)
    words = [command.name]
    for parameter in command.parameters:
        if parameter.is_flag:
            words += [parameter.label] * (chance.random() < 0.3)
        elif not parameter.required and chance.random() < 0.4:
            break
        elif parameter.type in (int, float):
            words.append(chance.choice([chance.randint(0, 8)] * 6 + [-1, 25, 60, 2**31]))
        else:
            words.append(chance.choice(get_args(parameter.type) or WORDS))
    return " ".join(map(str, words))


def wander(path, seed, steps=250):
    """Run random commands. A refused one must change nothing, and every state must draw."""
    chance, workspace = Random(seed), new_workspace()
    workspace.shared.window = chance.choice([(80, 24), (120, 40), (20, 5), (57, 9)])
    tab, window = workspace.open(path), Window(workspace)
    commands = [c for c in workspace.table.commands.values() if not {c.name, c.group} & LEFT_OUT]
    for _ in range(steps):
        line, before = random_line(chance, commands), tab.draft.document
        try:
            workspace.execute(line, chance.choice([1, 1, 1, 3]))
        except EditorError:
            assert tab.draft.document is before, line
        assert [len(row) for row in window.draw().rows] == [
            workspace.shared.window[0]
        ] * workspace.shared.window[1], line
    return workspace


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", DOCUMENTS)
def test_any_document_saves_and_reopens_equal_and_undo_gives_the_original_bytes(
    samples, name, seed
):
    original = contents(samples / name)
    workspace = wander(samples / name, seed)
    tab = workspace.tab
    assert tab.history.done
    save_tab(tab)
    reopened, _ = new_workspace().kinds.read(samples / name)
    assert tab.draft.format.differences(tab.draft.document, reopened.document) == []
    edited = contents(samples / name)
    assert edited == {key or ".": blob.data for key, blob in tab.draft.files().items()}
    steps = len(tab.history.done)
    workspace.execute("undo", steps)
    save_tab(tab)
    assert contents(samples / name) == original
    workspace.execute("redo", steps)
    save_tab(tab)
    assert contents(samples / name) == edited


@pytest.mark.parametrize(("size", "seed"), [((80, 24), 1), ((20, 5), 2), ((120, 40), 3)])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_random_keys_never_crash_the_editor(editor, samples, monkeypatch, name, size, seed):
    monkeypatch.chdir(samples)
    chance, session = Random(seed), editor(samples / name, size=size)
    # Without the keys that leave the document, or that could type a path outside this folder.
    keys = [chr(code) for code in range(33, 127) if chr(code) not in "q/~"]
    keys += sorted(KEYS.keys() - {"ctrl+q", "ctrl+c", "ctrl+w", "ctrl+o"}) + ["enter", "escape"] * 6
    for _ in range(12):
        session.press(*chance.choices(keys, k=20))
        if session.workspace.finished:  # `:x` happened
            break
        assert len(session.text.split("\n")) == size[1]
    assert new_workspace().kinds.read(samples / name)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_no_key_has_two_commands_and_every_command_has_a_summary(samples, name):
    workspace = new_workspace()
    commands = [*workspace.open(samples / name).editor.commands(), *COMMON_COMMANDS]
    keys = [key for command in commands for key in command.keys]
    assert len(keys) == len(set(keys))
    assert len(commands) == len({command.name for command in commands})
    assert all(command.summary.endswith(".") for command in commands)


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_read_only_document_cannot_be_edited(samples, name):
    workspace = new_workspace()
    tab = workspace.open(samples / name)
    tab.draft = replace(tab.draft, is_read_only=True)
    with contextlib.suppress(EditorError):
        workspace.execute("title changed")
    assert not tab.draft.is_unsaved
