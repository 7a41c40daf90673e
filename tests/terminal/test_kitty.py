"""Real pixels by kitty's protocol, on an emulated terminal."""

from random import Random

import pytest

from tests.helpers.pixels import drawn_afresh, largest_difference, pixel_stage
from tui_editor.core.graphics.cutouts import loose
from tui_editor.ui.terminal import pixels
from tui_editor.ui.terminal.kitty import store

KEYS = [*"hjklHJKL+-0nNiux\t ", "shift+tab", "pagedown", "end", "ctrl+a", "y", "p", "enter", "\x7f"]


@pytest.fixture
def stage(tmp_path):
    objects = [(10, 10), (14, 14, 1), (150, 84, 2), (-4, 40), (80, 45)]
    return pixel_stage(tmp_path / "stage", objects, boxes=[(0, 80, 160, 10), (30, 30, 20, 55)])


@pytest.mark.parametrize(("seed", "cell_size"), [(1, (9, 18)), (2, (8, 17)), (3, (11, 23))])
def test_after_any_keys_the_terminal_shows_the_picture_and_nothing_else(
    editor, stage, seed, cell_size
):
    chance = Random(seed)
    session = editor(stage, shows="kitty", cell_size=cell_size)
    for _ in range(15):
        keys = chance.choices(KEYS, k=3)
        session.press(*keys)
        if session.app.dialog or chance.random() < 0.2:
            session.press("?", "escape")
        assert session.image.getbbox()
        assert largest_difference(session.image, drawn_afresh(session)) == 0, keys
        if chance.random() < 0.1:
            session.resize((chance.randint(40, 100), chance.randint(12, 30)))


def output_for(session, *keys):
    assert session.image.getbbox()
    start = len(session.terminal.output)
    assert largest_difference(session.press(*keys).image, drawn_afresh(session)) == 0
    return session.terminal.output[start:]


def test_the_cursor_and_a_sprite_move_in_150_bytes(editor, stage):
    session = editor(stage, size=(120, 40), shows="kitty").command("zoom 400", "pick object 5")
    for key in "LL":  # these also change the status line's mark, and show a message
        output_for(session, key)
    assert all(0 < len(output_for(session, key)) <= 150 for key in "JLKH")
    output_for(session, "escape", "5h")
    assert all(0 < len(output_for(session, key)) <= 150 for key in "jhkl")


def test_frames_and_screens_that_were_shown_before_upload_nothing(editor, stage):
    session = editor(stage, size=(120, 40), shows="kitty")
    images = session.terminal.graphics
    output_for(session, "n")
    uploads = images.uploads
    for keys in ("N", ":tick 1\r", ":tick 2\r", "n"):
        assert b"a=p" in output_for(session, keys)
    assert images.uploads == uploads


def test_painting_a_tile_uploads_only_the_plates_under_it(editor, samples):
    session = editor(samples / "keep.tmx", size=(120, 40), shows="kitty")
    assert session.image.getbbox()
    held = session.terminal.graphics.bytes_held
    before = session.image
    output_for(session, ":tile ground 17 9 25\r")
    assert largest_difference(session.image, before)
    assert 0 < session.terminal.graphics.bytes_held - held < held / 3


@pytest.mark.parametrize(("limit", "most"), [("MOST_DOTS", 700_000), ("MOST_PLATES", 30)])
def test_the_terminal_holds_only_so_much(editor, tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(store, limit, most)
    session = editor(pixel_stage(tmp_path / "stage", [(10, 10)], screens=8), shows="kitty")
    images, held = session.terminal.graphics, []
    for key in "nnnnnnnNNN":
        output_for(session, key)
        sizes = [each.width * each.height for each in images.images.values() if each.size != (1, 1)]
        held.append(sum(sizes) if limit == "MOST_DOTS" else len(sizes))
    assert most / 2 < max(held) <= most
    assert images.uploads > len(images.images)


def test_too_many_sprites_to_place_look_the_same(editor, stage, monkeypatch):
    placed = editor(stage, shows="kitty").command("zoom 300", "tick 1")
    wanted = placed.image
    monkeypatch.setattr(loose, "_MOST_CUTOUTS", 2)
    drawn = editor(stage, shows="kitty").command("zoom 300", "tick 1")
    assert largest_difference(drawn.press("escape").image, placed.press("escape").image) == 0
    assert wanted.getbbox()
    assert len(drawn.terminal.graphics.placements) < len(placed.terminal.graphics.placements)


def test_no_image_lies_over_a_dialog(editor, stage):
    session = editor(stage, shows="kitty")
    whole = session.image
    covered = session.press(":").image
    x, y, width, height = session.app.dialog.region
    dialog = (9 * x, 18 * y, 9 * (x + width), 18 * (y + height))
    assert whole.crop(dialog).getbbox()
    whole.paste((0, 0, 0, 0), dialog)
    assert largest_difference(covered, whole) == 0


def test_a_board_after_a_stage_has_no_image_over_it(editor, stage, samples):
    session = editor(stage, shows="kitty")
    assert session.image.getbbox()
    assert not session.command(f"open {samples / 'classic.bricks'}").image.getbbox()


@pytest.mark.parametrize("shows", ["kitty", "sixel"])
def test_a_map_that_is_slow_to_draw_shows_in_cells_first(editor, samples, monkeypatch, shows):
    session = editor(samples / "keep.tmx", size=(50, 14), shows=shows, cell_size=(6, 12))
    assert session.image.getbbox()
    monkeypatch.setattr(pixels, "_DRAWING_WORTH_WAITING", 0)
    monkeypatch.setattr(pixels, "TURN", 0)
    start, output = len(session.terminal.output), session.terminal.output
    session.command("zoom 200").press("l")
    session.until(lambda: output.count("▀".encode(), start) + output.count(b"48;", start) > 50)
    assert not session.app.driver.presenter.has_sent_all
    monkeypatch.setattr(pixels, "TURN", 1)
    assert largest_difference(session.image, drawn_afresh(session)) <= (shows == "sixel")
