"""Undo, recovery and outside changes, on maps small and large."""

import gc
import tracemalloc
import weakref

import pytest

from tests.helpers.terminal import Terminal
from tests.maps.map_files import copy_of
from tests.maps.odd_maps import ODD_MAPS, packed
from tests.maps.small_maps import read, small_map
from tui_editor.core import edit
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.storage.recovery.folder import recovery_folder
from tui_editor.core.documents.storage.saving import save
from tui_editor.core.editor import history
from tui_editor.ui.window import Window

DOOR, SLIME = ("pick object 13", "move-by 32 0"), ("pick object 10", "move-by 0 -16")


@pytest.fixture
def path(samples):
    return samples / "keep.tmx"


def has_both(path):
    return 'x="448" y="144"' in path.read_text() and 'x="240" y="128"' in path.read_text()


def test_a_killed_editors_work_is_merged_with_what_came_since(cli, path):
    with Terminal(path) as terminal:
        terminal.until("save").press(*(f":{line}\r" for line in DOOR))
        terminal.until(lambda: list(recovery_folder().glob("*.rec"))).process.kill()
    edit(path, *SLIME)
    assert "door" in cli("recover", path).stdout
    assert has_both(path)


def test_work_on_a_map_that_was_never_saved_is_offered_by_the_picker(cli, editor, samples):
    new = samples / "new.json"
    session = editor(samples / "twins.bricks")
    session.command(f"new map {new} {samples}/keep/tiles.tsx 16 3x2", "tile Tiles 1 1 7").__exit__()
    editor(samples).press("new.json").until("never saved")
    assert cli("recover", new).exit_code == 0
    assert (
        '"tiles": [[0, 0, 0], [0, 7, 0]]' in cli("show", new, "--json", "--area", 0, 0, 3, 2).stdout
    )


def test_the_picker_marks_a_map_with_kept_work(editor, path):
    session = editor(path)
    session.command(*DOOR).__exit__()
    editor(path.parent).press("keep.tmx").until("recover")


def test_an_outside_change_is_reloaded_and_undo_leaves_it_be(editor, path):
    session = editor(path).command(*DOOR, "write")
    edit(path, *SLIME)
    session.until("Reloaded keep.tmx").press("u", "ctrl+s")
    assert 'x="416" y="144"' in path.read_text()
    session.press("U", "ctrl+s")
    assert has_both(path)


def test_an_outside_change_to_unsaved_work_is_merged(editor, path):
    session = editor(path).command(*DOOR)
    edit(path, *SLIME)
    session.press("ctrl+s").until("Merge").press("m", "ctrl+s")
    assert has_both(path)


def test_a_half_written_map_leaves_what_is_open(editor, path):
    session, whole = editor(path), path.read_bytes()
    path.write_bytes(whole[:500])
    session.until("Kept what was open")
    path.write_bytes(whole.replace(b'name="door"', b'name="gate"'))
    assert session.until("Reloaded").document.objects[12].spec.name == "gate"


def test_preview_plays_and_saves_nothing(path):
    before = path.read_bytes()
    with Terminal("preview", path, "--area", "10", "4", "12", "8") as terminal:
        terminal.until("PLAY").press(*(f":{line}\r" for line in DOOR)).until("read-only")
    assert path.read_bytes() == before


def test_a_large_maps_steps_cost_only_what_they_change(tmp_path, monkeypatch):
    cells = ",".join(str(number * 7919 % 1000) for number in range(500 * 500))
    path = tmp_path / "large.tmx"
    path.write_text(
        '<map width="500" height="500" tilewidth="8" tileheight="8" nextobjectid="8">'
        f'<layer width="500" height="500"><data encoding="csv">{cells}</data></layer>'
        '<objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></map>'
    )
    first = path.read_bytes()
    monkeypatch.setattr(history, "MAX_BYTES", 2 * len(first))
    workspace = new_workspace()
    tab = workspace.open(path)
    workspace.execute("pick object 1")
    tracemalloc.start()
    try:
        for _ in range(30):
            workspace.execute("duplicate")
            tab.take(*save([tab.draft]).updates)
        gc.collect()
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert used < 6 * len(first)
    last = tab.draft.files()[""].data
    workspace.execute("30 undo")
    assert tab.draft.files()[""].data == first
    workspace.execute("30 redo")
    assert tab.draft.files()[""].data == last


def test_undo_goes_far_back_without_reading_the_map_again(path):
    workspace = new_workspace()
    tab = workspace.open(path)
    first = tab.draft.document
    for x in range(100):
        for line in (f"tile ground {x % 20} {x // 20} 70", "pick object 13", "move-by 1 0"):
            workspace.execute(line)
    workspace.execute(f"{len(tab.history.done)} undo")
    assert tab.draft.document is first


def test_heavy_edits_of_a_small_file_keep_few_whole_maps(tmp_path):
    cells = packed("zlib", [0] * 1000 * 1000)
    data = f'<data encoding="base64" compression="zlib">{cells}</data>'
    path = small_map(tmp_path, f"<layer>{data}</layer>", size=(1000, 1000))
    workspace = new_workspace()
    tab = workspace.open(path)
    for gid in (1, 2) * 6:
        for line in (f"brush {gid}", "cell 0 0", "rectangle 1000 1000"):
            workspace.execute(line)
    assert 0 < sum(step.before.document is not None for step in tab.history.done) < 9
    workspace.execute("12 undo")
    assert not tab.draft.is_unsaved


def test_a_map_that_is_reloaded_is_freed_without_the_collector(path):
    workspace = new_workspace()
    tab, window, objects = workspace.open(path), Window(workspace), []
    gc.disable()
    try:
        for _ in range(4):
            for line in ("pick object 13", "move-by 1 0", "undo", "redo"):
                workspace.execute(line)
                window.draw()
            objects.append(weakref.ref(tab.draft.document.objects[0]))
            tab.take(*save([tab.draft]).updates)
            edit(path, *SLIME)
            tab.catch_up()
            tab.history.done.clear()
        assert objects[1]() is None
    finally:
        gc.enable()


def test_a_copy_is_pasted_in_the_form_that_the_map_has_since_taken(tmp_path):
    path = copy_of("as Tiled 1.8.tmx", tmp_path)
    workspace = new_workspace()
    tab = workspace.open(path)
    workspace.execute("pick object 1")
    workspace.execute("copy")
    path.write_bytes(ODD_MAPS["as Tiled 1.8.tmj"])
    tab.catch_up()
    workspace.execute("paste 0 0")
    save([tab.draft])
    assert [each.spec.name for each in read(path).objects].count("door") == 2
