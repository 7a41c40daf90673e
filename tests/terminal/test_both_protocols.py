"""What holds of real pixels by either protocol, on an emulated terminal."""

from random import Random

import pytest

from tests.helpers.pixels import busy_stage, is_right, largest_difference, wander
from tui_editor.ui.terminal import pixels

SIZE = (50, 14)


@pytest.fixture(params=["kitty", "sixel"])
def shows(request):
    return request.param


@pytest.fixture
def stage(tmp_path):
    return busy_stage(tmp_path / "stage")


@pytest.mark.parametrize(("seed", "cell_size"), [(1, (6, 20)), (2, (8, 17)), (3, (11, 23))])
def test_after_any_keys_the_terminal_shows_the_picture_and_nothing_else(
    editor, stage, shows, seed, cell_size
):
    size, steps = ((80, 24), 15) if shows == "kitty" else (SIZE, 6)  # sixel is slow to emulate
    session = editor(stage, size=size, shows=shows, cell_size=cell_size)
    wander(session.command("zoom 300"), Random(seed), steps)


def test_no_image_lies_over_a_dialog(editor, stage, shows):
    session = editor(stage, size=SIZE, shows=shows)
    whole = session.image
    covered = session.press(":").image
    x, y, width, height = session.app.dialog.region
    dialog = (9 * x, 18 * y, 9 * (x + width), 18 * (y + height))
    assert whole.crop(dialog).getbbox()
    whole.paste((0, 0, 0, 0), dialog)
    assert largest_difference(covered, whole) == 0


def test_a_dialog_keeps_its_text(editor, stage, shows):
    plain = editor(stage, size=SIZE).press("?").text.splitlines()
    session = editor(stage, size=SIZE, shows=shows).press("?")
    inside = [line[6:-6] for line in session.text.splitlines()[3:-3]]
    assert inside == [line[6:-6] for line in plain[3:-3]]
    assert any(map(str.strip, inside))


def test_a_board_after_a_stage_has_no_image_over_it(editor, stage, samples, shows):
    session = editor(stage, size=SIZE, shows=shows)
    assert session.image.getbbox()
    assert not session.command(f"open {samples / 'classic.bricks'}").image.getbbox()


def test_a_map_that_is_slow_to_draw_shows_in_cells_first(editor, samples, monkeypatch, shows):
    session = editor(samples / "keep.tmx", size=SIZE, shows=shows, cell_size=(6, 12))
    assert session.image.getbbox()
    monkeypatch.setattr(pixels, "_DRAWING_WORTH_WAITING", 0)
    monkeypatch.setattr(pixels, "TURN", 0)
    start, output = len(session.terminal.output), session.terminal.output
    session.command("zoom 200").press("l")
    session.until(lambda: output.count("▀".encode(), start) + output.count(b"48;", start) > 50)
    assert not session.app.driver.presenter.has_sent_all
    monkeypatch.setattr(pixels, "TURN", 1)
    assert is_right(session)
