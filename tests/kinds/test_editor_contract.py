"""What holds for every kind's Editor, under any commands."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.helpers.documents import contents, save_tab
from tests.helpers.terminal import KEYS
from tests.helpers.wandering import harmless_commands, random_line, wander
from tui_editor.core import EditorError
from tui_editor.core.catalog import new_workspace
from tui_editor.core.editor.commands import COMMON_COMMANDS
from tui_editor.core.editor.opening import open_path
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.fitting import Fitter


@pytest.mark.parametrize("seed", range(6))
def test_any_document_saves_and_reopens_equal_and_undo_gives_the_original_bytes(examples, seed):
    for path in examples:
        save_tab(new_workspace().open(path))  # which may mend what an older program wrote
        edit_then_undo_and_redo(path, seed)


def edit_then_undo_and_redo(path, seed):
    original = contents(path)
    workspace = wander(path, seed)
    tab = workspace.tab
    assert tab.history.done
    save_tab(tab)
    reopened, _ = new_workspace().kinds.read(path)
    assert tab.draft.format.differences(tab.draft.document, reopened.document) == []
    edited = contents(path)
    assert edited == {key or ".": blob.data for key, blob in tab.draft.files().items()}
    steps = len(tab.history.done)
    workspace.execute("undo", steps)
    save_tab(tab)
    assert contents(path) == original
    workspace.execute("redo", steps)
    save_tab(tab)
    assert contents(path) == edited


@pytest.mark.parametrize(("size", "seed"), [((80, 24), 1), ((20, 5), 2), ((120, 40), 3)])
def test_random_keys_never_crash_the_editor(editor, samples, monkeypatch, examples, size, seed):
    path = examples[-seed % len(examples)]  # the blank one, then samples
    monkeypatch.chdir(samples)
    chance, session = Random(seed), editor(path, size=size)
    # Without the keys that leave the document, or that could type a path outside this folder.
    keys = [chr(code) for code in range(33, 127) if chr(code) not in "q/~"]
    keys += sorted(KEYS.keys() - {"ctrl+q", "ctrl+c", "ctrl+w", "ctrl+o"}) + ["enter", "escape"] * 6
    for _ in range(12):
        session.press(*chance.choices(keys, k=20))
        if session.workspace.finished:  # `:x` happened
            break
        assert len(session.text.split("\n")) == size[1]
    assert new_workspace().kinds.read(path)


def test_no_key_has_two_commands_and_every_command_has_a_summary(examples):
    workspace = new_workspace()
    commands = [*workspace.open(examples[0]).editor.commands(), *COMMON_COMMANDS]
    keys = [key for command in commands for key in command.keys]
    assert len(keys) == len(set(keys))
    assert len(commands) == len({command.name for command in commands})
    assert all(command.summary.endswith(".") for command in commands)


def test_a_read_only_document_cannot_be_edited(examples):
    chance, workspace = Random(0), new_workspace()
    tab = workspace.open(examples[0])
    tab.draft = replace(tab.draft, is_read_only=True)
    refusals = []
    for _ in range(250):
        try:
            workspace.execute(random_line(chance, harmless_commands(workspace)))
        except EditorError as error:
            refusals.append(str(error))
    assert not tab.draft.is_unsaved
    assert any("read-only" in refusal for refusal in refusals)


def test_every_example_is_shown_as_a_picture_and_as_data(cli, kind, examples):
    for path in examples:
        assert cli("show", path).stdout.strip()
        assert json.loads(cli("show", path, "--json").stdout)["kind"] == kind


@pytest.mark.parametrize("size", [(40, 12), (4, 2)])
def test_the_picker_offers_every_example_with_a_thumbnail(kind, examples, samples, size):
    workspace = new_workspace()
    choices = {choice.label: choice for choice in open_path(workspace, samples).choices}
    assert f"New {kind}…" in choices
    for path in examples:
        assert Fitter().fit(choices[path.name].preview(Camera.on_canvas(size), 0.5)).height
