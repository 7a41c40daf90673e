"""Where the camera is, as objects are found and dragged."""

import pytest

from tui_editor.core.base.geometry import Rect


def cells_of(session, area):
    return session.tab.context().camera.cells(area)


def is_in_view(session, area):
    canvas = Rect(0, 0, *session.tab.context().canvas)
    return Rect.union([canvas, cells_of(session, area)]) == canvas


def test_all_of_an_object_stays_in_view_as_it_is_moved(editor, samples):
    session = editor(samples / "keep.tmx").press("/moat", "enter")
    for step in range(1, 20):
        session.press("L")
        assert is_in_view(session, Rect(112 + 16 * step, 164, 80, 28))


def test_a_map_that_is_lower_than_the_window_is_in_the_middle_of_it(editor, samples):
    session = editor(samples / "keep.tmx", size=(120, 40))
    cells, (_, rows) = cells_of(session, session.document.area), session.tab.context().canvas
    assert cells.y > 0
    assert abs(cells.y - (rows - cells.bottom)) <= 1


@pytest.mark.parametrize("zoom", ["0", "escape"], ids=["whole map", "first zoom"])
def test_a_drag_goes_as_far_as_the_mouse_though_the_panel_then_opens(editor, samples, zoom):
    session = editor(samples / "keep.tmx").press(zoom).command("cursor 340 132")
    camera = session.tab.context().camera
    x, y = camera.cell((344, 136))
    session.drag((x, y + 1), (x - 2, y + 1), (x - 4, y + 1))
    (guard,) = (each.spec for each in session.document.objects if each.spec.name == "guard")
    moved = camera.pixel((x - 4, y))[0] - camera.pixel((x, y))[0]
    assert guard.x == 336 + moved != 336
    assert "patrol" in session.text
