"""Planes that don't start at 0,0, have no end, or have a grid that isn't square."""

import pytest

from tests.scene.room import Room, RoomContext, RoomTab
from tui_editor.core.base.geometry import Rect
from tui_editor.core.scene.plane import Thing


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.setattr(Room, "bounds", Rect(-240, -120, 2400, 1200))
    monkeypatch.setattr(RoomContext, "cursor_is_square", True)
    monkeypatch.setattr(RoomContext, "tile_side", 24)
    tab = RoomTab(Room([[], [Thing(Rect(13, 5, 10, 10), "stool", "", {})], []]))
    tab.do(":grid-size 24 12")
    return tab


def shows_the_cursors_square(context):
    canvas = Rect(0, 0, *context.canvas)
    return Rect.union([canvas, context.camera.cells(context.scene.cursor_area)]) == canvas


def test_steps_moves_and_snapping_use_both_sides_of_the_grid(tab):
    tab.do("l, j")
    assert tab.view.scene.cursor == (24, 12)
    tab.do("tab, #, L, J")
    assert tab.draft.document.contents[1][0].area == (48, 12, 10, 10)


def test_the_cursor_stops_at_the_bounds_unless_the_plane_is_endless(tab, monkeypatch):
    tab.do(":cursor -216 -108, h, h, k, k")
    assert tab.view.scene.cursor == (-240, -120)
    monkeypatch.setattr(Room, "is_endless", True)
    tab.do(", ".join("hk" * 30))
    assert tab.view.scene.cursor == (-960, -480)
    assert shows_the_cursors_square(tab.context())


def test_zooming_gives_a_square_whole_dots(tab):
    dots = []
    for _ in range(6):
        tab.do("+")
        dots.append(tab.context().camera.scale * 24)
    assert dots == [1, 2, 4, 8, 16, 24]


@pytest.mark.parametrize("key", ["l", "j", "end", "pagedown"])
def test_the_whole_square_stays_in_view_and_on_the_grid(tab, key):
    tab.do("+, +, +, +, +, +")
    for _ in range(20):
        tab.do(key)
        x, y = tab.view.scene.cursor
        assert shows_the_cursors_square(tab.context())
        assert (x % 24, y % 12) == (0, 0)
    assert (x, y) != (0, 0)


def test_a_jump_to_the_edge_shows_only_a_strip_beyond_it(tab):
    tab.do("+, +, +, :cursor 2136 1068")
    camera = tab.context().camera
    shown, (width, height) = camera.project(Room.bounds), camera.dots
    assert 0 <= width - shown.right <= width // 8
    assert 0 <= height - shown.bottom <= height // 8
