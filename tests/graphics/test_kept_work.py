"""What the editor draws once, it doesn't draw again."""

import pytest

from tui_editor.core.bricks.render import tiles
from tui_editor.core.catalog import new_workspace
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.marks.marking import LineOverlay
from tui_editor.core.graphics.picture import Sprites
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.stage.render.layers import BackdropFile
from tui_editor.ui.window import Window

COSTLY = [
    (BackdropFile, "load"),
    (Sprites, "__init__"),
    (Compositor, "image_at"),
    (LineOverlay, "__init__"),
    (tiles, "face_at"),
]


@pytest.fixture
def work(monkeypatch):
    """The costly steps of drawing, as they are taken."""
    steps = []

    def noting(function):
        def noted(*arguments):
            steps.append(function.__qualname__)
            return function(*arguments)

        return noted

    for owner, name in COSTLY:
        monkeypatch.setattr(owner, name, noting(getattr(owner, name)))
    return steps


@pytest.fixture
def workspace():
    workspace = new_workspace()
    workspace.shared.window = (120, 40)
    yield workspace
    workspace.put_away()


@pytest.mark.parametrize("name", ["prison", "classic.bricks"])
def test_thumbnails_never_undo_the_work_of_the_canvas(samples, workspace, work, name):
    tab, window, menu = workspace.open(samples / name), Window(workspace), Fitter()
    before = window.draw()
    assert work
    for side in range(4, 44):
        menu.fit(tab.renderer.thumbnail(tab.context(), (2 * side, side), side))
    work.clear()
    after = window.draw()
    assert work == []
    assert after.rows == before.rows


@pytest.mark.parametrize("name", ["prison", "classic.bricks"])
def test_moving_the_cursor_draws_only_its_rows_and_the_status(samples, workspace, work, name):
    workspace.open(samples / name)
    window = Window(workspace)
    before = window.draw()
    work.clear()
    workspace.execute("go down")
    after = window.draw()
    assert work == []
    assert sum(old is not new for old, new in zip(before.rows, after.rows, strict=True)) <= 3
