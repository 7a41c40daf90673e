"""The mouse on a 320×180 screen with a grid of 8. In cells, each is about 4×9 pixels."""

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tests.terminal.test_pointer import dot_of, drag, pointing
from tui_editor.core.scene.plane import ThingRef

WALL = [96, 40, 120, 100]


@pytest.fixture
def room(tmp_path):
    def make(boxes=(), objects=()):
        manifest = MANIFEST.replace("[64, 32]", "[320, 180]")
        return stage_folder(tmp_path, manifest, s1=[list(boxes), len(objects), list(objects)])

    return make


def cell_of(session, pixel):
    x, y = session.tab.context().camera.cell(pixel)
    return x, y + 1  # below the heading


def over(session, *pixels):
    return session.drag(*(cell_of(session, pixel) for pixel in pixels))


def corners(session):
    return [(placed.x, placed.y) for placed in session.document.screen(1).objects]


def test_a_click_on_a_grid_lines_cell_puts_the_cursor_on_that_line(editor, room):
    session = editor(room())
    for x in range(0, 320, 24):
        assert over(session, (x, 64)).tab.view.scene.cursor == (x, 64)


def test_by_pixel_the_mouse_does_not_snap(editor, room):
    session = pointing(editor, room(objects=[[1, 101, 53]])).press("g")
    drag(session, dot_of(session, (101, 53)), dot_of(session, (102, 58)))
    assert corners(session) == [(102, 58)]
    assert drag(session, dot_of(session, (33, 21))).tab.view.scene.cursor == (33, 21)


def test_a_click_takes_the_small_thing_under_the_pointer(editor, room):
    objects = [[1, 130, 66], [1, 141, 66], [1, 153, 77]]
    session = editor(room([WALL], objects)).command("grid-size 32")
    for row, (_, x, y) in enumerate(objects):
        scene = over(session, (x + 1, y)).tab.view.scene
        assert (scene.focus, scene.cursor) == (ThingRef(1, row), (128, 64))
    assert over(session, (130, 90)).tab.view.scene.focus == ThingRef(0, 0)
    assert corners(session) == [(x, y) for _, x, y in objects]


def test_ctrl_click_adds_the_thing_under_the_pointer(editor, room):
    session = editor(room(objects=[[1, 130, 66], [1, 153, 77]])).command("grid-size 32")
    x, y = cell_of(session, (130, 66))
    session.press(f"\x1b[<16;{x + 1};{y + 1}M")
    assert session.tab.view.scene.selection == {ThingRef(1, 0)}


def test_a_dragged_selection_keeps_its_shape_and_its_corner_lands_on_the_grid(editor, room):
    session = pointing(editor, room(objects=[[1, 101, 53], [1, 120, 60]])).press("ctrl+a")
    drag(session, *(dot_of(session, pixel) for pixel in [(121, 60), (130, 60), (141, 71)]))
    assert corners(session) == [(120, 64), (139, 71)]
    assert session.tab.view.scene.cursor == (136, 64)
    assert corners(session.press("u")) == [(101, 53), (120, 60)]


def test_a_trembling_click_leaves_a_thing_off_the_grid(editor, room):
    session = pointing(editor, room(objects=[[1, 101, 53]]))
    drag(session, dot_of(session, (101, 53)), dot_of(session, (103, 54)))
    assert not session.tab.draft.is_unsaved


def test_boxes_lassos_and_pastes_keep_to_the_grid(editor, room):
    session = pointing(editor, room(objects=[[1, 41, 41]]))
    drag(session, dot_of(session, (101, 53)))
    drag(session.press("b"), dot_of(session, (125, 70)))
    assert session.document.screen(1).boxes == ((96, 48, 32, 24),)
    drag(session, dot_of(session, (46, 46)), dot_of(session, (60, 60)))
    assert session.tab.view.scene.selection == {ThingRef(1, 0)}
    drag(session.press("y", "p"), dot_of(session, (205, 103)))
    assert corners(session) == [(41, 41), (200, 96)]


def test_a_click_at_the_edge_of_the_view_does_not_scroll_it(editor, room):
    session = editor(room()).command("grid-size 32", "zoom 100")
    camera = session.tab.context().camera
    assert camera.origin[0] % 32
    assert session.drag((0, 1)).tab.context().camera == camera
    assert session.tab.view.scene.cursor[0] % 32 == 0


def test_zoomed_out_a_drag_lands_on_the_grid_of_the_next_screen(editor, room):
    session = pointing(editor, room(objects=[[1, 301, 53]]))
    session.command("screen 2", "place candle 0 0", "screen 1", "zoom stage")
    drag(session, *(dot_of(session, pixel) for pixel in [(302, 54), (330, 54), (362, 70)]))
    assert [placed[1:3] for placed in session.document.screen(2).objects] == [(0, 0), (40, 72)]
