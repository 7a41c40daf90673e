"""The mouse among real pixels."""

import pytest

from tests.helpers.pixels import pixel_stage
from tui_editor.core.base.geometry import Rect

IN_PIXELS = b"\x1b[?1016h"


def pointing(editor, path, shows="kitty 0.41"):
    session = editor(path, shows=shows).command("zoom 100")
    return session.until(lambda: session.app.driver.keyboard.meanings.pointer.gets_pixels)


def dot_of(session, pixel):
    x, y, _, _ = session.tab.context().camera.project(Rect(*pixel, 1, 1))
    return x, y + 18  # below the heading


def drag(session, *dots):
    first, *others = places = [f"{x};{y}" for x, y in dots]
    moves = [f"\x1b[<32;{place}M" for place in others]
    return session.press(f"\x1b[<0;{first}M", *moves, f"\x1b[<0;{places[-1]}m")


def test_a_click_reaches_every_row_of_tiles(editor, samples):
    session = pointing(editor, samples / "keep.tmx").command("tiles", "zoom 100")
    side = session.tab.context().tile_side
    assert side < 18
    for row in range(2, 9):
        drag(session, dot_of(session, (5 * side, row * side)))
        assert session.tab.context().cell == (5, row)


def test_a_click_that_trembles_moves_nothing_and_a_drag_moves_by_pixels(editor, tmp_path):
    session = pointing(editor, pixel_stage(tmp_path / "stage", [(80, 45)])).press("g")
    x, y = dot_of(session, (83, 50))
    drag(session, (x, y), (x + 2, y - 1))
    assert session.tab.context().scene.cursor == (83, 50)
    assert not session.tab.draft.is_unsaved
    drag(session, (x, y), (x + 7, y), (x + 1, y + 2))
    (placed,) = session.document.screen(1).objects
    assert (placed.x, placed.y) == (81, 47)


def test_a_drag_may_end_beyond_the_window(editor, tmp_path):
    session = pointing(editor, pixel_stage(tmp_path / "stage", [(80, 45)]))
    scene = drag(session, dot_of(session, (120, 80)), (-30, -30)).tab.context().scene
    assert scene.selection
    assert not scene.band


def test_text_is_clicked_by_its_cell_in_either_unit(editor, samples):
    session = pointing(editor, samples / "keep.tmx")
    assert drag(session, (77 * 9, 23 * 18)).app.dialog
    session.press("escape").command("picture halves")
    session.until(lambda: not session.app.driver.keyboard.meanings.pointer.gets_pixels)
    assert session.drag((77, 23)).app.dialog


def test_a_click_before_the_terminal_has_changed_its_unit_counts_cells(editor, samples):
    session = editor(samples / "keep.tmx", shows="kitty 0.41").command("picture halves")
    session.until(lambda: not session.app.driver.keyboard.meanings.pointer.gets_pixels)
    session.terminal.withholds_answers = True
    assert session.command("picture kitty").drag((77, 23)).app.dialog


@pytest.mark.parametrize("shows", ["kitty", "konsole", "foot", "xterm", "silent"])
def test_other_terminals_are_left_counting_cells(editor, samples, shows):
    session = editor(samples / "keep.tmx", shows=shows).until("help")
    assert IN_PIXELS not in session.terminal.output
