"""Real pixels by kitty's protocol, on an emulated terminal."""

import pytest

from tests.helpers.pixels import (
    busy_stage,
    drawn_afresh,
    largest_difference,
    output_for,
    pixel_stage,
)
from tui_editor.core.graphics.cutouts import loose
from tui_editor.ui.terminal.kitty import store


@pytest.fixture
def stage(tmp_path):
    return busy_stage(tmp_path / "stage")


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


def test_a_crowd_plays_as_a_sheet_and_is_edited_sprite_by_sprite(editor, stage, monkeypatch):
    monkeypatch.setattr(loose, "_CROWD", 2)
    session = editor(stage, size=(120, 40), shows="kitty").command("zoom 400", "pick object 5")
    images = session.terminal.graphics

    output_for(session, "L")
    loose_count = len(images.placements)
    output_for(session, ":tick 1\r")
    assert len(images.placements) < loose_count
    output_for(session, "L")
    output_for(session, "L")
    uploads = images.uploads
    assert b"a=p" in output_for(session, "L")
    assert images.uploads == uploads


def test_plates_have_no_seams_however_far_off_they_are(editor, samples):
    session = editor(samples / "keep.tmx", size=(50, 14), shows="kitty").command("zoom 100")
    session.command(f"mouse press 0 {2**36}")
    assert largest_difference(session.image, drawn_afresh(session)) == 0
