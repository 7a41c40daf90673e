"""The screen page zoomed out over the stage, in real pixels and in cells."""

from random import Random

import msgpack
import pytest
from PIL import Image, ImageChops

from tests.helpers.documents import MANIFEST, stage_folder, stored
from tests.helpers.pixels import busy_stage, wander
from tests.helpers.stage_maps import (
    BOX,
    DOT_COLOUR,
    SIZE,
    camera_of,
    cell_of,
    colour_at,
    colour_of,
    coloured_stage,
    made_screens,
    settled,
)
from tui_editor.core.base.geometry import Rect

NINE = (1, 2, 3, 13, 14, 15, 25, 26, 27)
ALL = range(1, 145)


def whole_screens(session):
    context = session.tab.context()
    view, manifest = Rect(0, 0, *context.wide_camera.dots), context.document.manifest
    return {n for n in ALL if view.contains(context.wide_camera.project(manifest.area_of(n)))}


def test_one_step_out_shows_the_neighbours_whole_with_their_objects_and_boxes(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, ALL), shows="kitty").command("screen 14").press("0-")
    assert whole_screens(session) >= set(NINE)
    assert len(whole_screens(session)) <= 15
    for number in NINE:
        assert colour_at(settled(session), number, (120, 20)) == colour_of(number)
        assert colour_at(session, number, (44, 44)) == DOT_COLOUR
        dots = camera_of(session).project(BOX.moved(*session.document.manifest.area_of(number)[:2]))
        edge = session.image.getpixel((dots.x + dots.width // 2, 18 + dots.y))
        assert edge[1] > max(edge[0], edge[2])
        assert edge[:3] != colour_of(number)


@pytest.mark.parametrize("shows", ["kitty", None])
@pytest.mark.parametrize("columns", [1, 5, 12, 144])
def test_the_steps_end_at_the_whole_stage_and_come_back(editor, tmp_path, shows, columns):
    session = editor(coloured_stage(tmp_path, ALL, columns), shows=shows)
    fit = camera_of(session)
    scales = [camera_of(session.press("-")).scale for _ in range(12)]
    assert scales == sorted(scales, reverse=True)
    assert len(set(scales)) >= 4
    assert whole_screens(session) == set(ALL)
    assert camera_of(session.command("zoom stage")).scale == scales[-1]
    assert camera_of(session.press("+")).scale == sorted(set(scales))[1]
    assert camera_of(session.press("0")) == fit


def test_six_screens_in_the_middle_of_a_stage_fill_the_window(editor, tmp_path):
    six = (54, 55, 56, 66, 67, 68)
    session = editor(coloured_stage(tmp_path, six), shows="kitty").command("zoom stage")
    assert whole_screens(session) == set(six)
    area = Rect.union(map(session.document.manifest.area_of, six))
    assert camera_of(session).cells(area).width >= 76


def test_a_stage_of_one_screen_still_zooms_out_to_its_neighbours(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, [14])).press("9-")
    assert whole_screens(session) >= set(NINE)


def test_only_a_stage_zooms_to_the_stage(editor, samples):
    assert "fill or a percentage" in editor(samples / "keep.tmx").command("zoom stage").message
    assert "stage or a percentage" in editor(samples / "prison").command("zoom big").message


@pytest.mark.parametrize("size", [(80, 24), (61, 17), (120, 40)])
def test_only_the_frame_and_the_cursor_move_at_a_seam(editor, tmp_path, size):
    session = editor(coloured_stage(tmp_path, NINE), shows="kitty", size=size)
    session.command("layer boxes", "zoom stage", "cursor 159 80")
    before, camera = settled(session).image.convert("RGB"), camera_of(session)
    assert "screen 2" in session.press("l").text
    assert camera_of(session) == camera
    changed = ImageChops.difference(before, session.image.convert("RGB"))
    both = camera.project(Rect(0, 0, 2 * SIZE[0], SIZE[1])).moved(0, 18)
    assert changed.crop(both.edges).getbbox()
    changed.paste(0, both.grown(10).edges)
    assert not changed.getbbox()


def test_the_screen_in_view_has_a_frame_without_colour_too(editor, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    session = editor(coloured_stage(tmp_path, NINE)).command("zoom stage", "screen 14")
    x, y, width, height = camera_of(session).cells(session.document.manifest.area_of(14))
    lines = session.text.split("\n")[1:]
    assert lines[y + height // 2][x - 1] == lines[y + 1][x + width] == "┃"


def test_the_view_follows_the_cursor_once_that_is_out_of_sight(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, ALL), shows="kitty").press("0-")
    scale = camera_of(session).scale
    assert 90 in whole_screens(session.command("screen 90"))
    assert colour_at(settled(session), 90, (120, 20)) == colour_of(90)
    assert camera_of(session).scale == scale


def test_panning_goes_by_screens_until_all_is_in_view(editor, tmp_path):
    session = editor(coloured_stage(tmp_path, ALL), shows="kitty").press("0-", "5", "pagedown")
    assert session.tab.view.screen == 61
    assert 61 in whole_screens(session)
    assert session.command("zoom stage").press("pagedown").tab.view.screen == 61


@pytest.mark.parametrize("shows", ["kitty", None])
def test_a_click_enters_another_screen_with_the_cursor_under_the_mouse(editor, tmp_path, shows):
    session = editor(coloured_stage(tmp_path, NINE), shows=shows).command("zoom stage", "fine")
    camera, manifest = camera_of(session), session.document.manifest
    whole = camera.cells(Rect(0, 0, 3 * SIZE[0], 3 * SIZE[1])).grown(-1)
    for column, row in Random(1).sample(list(whole.points()), 25):
        view = session.drag((column, row + 1)).tab.view
        (x, y), (left, top, _, _) = view.scene.cursor, manifest.area_of(view.screen)
        assert Rect(0, 0, *SIZE).holds((x, y))
        assert (left + x, top + y) == camera.pixel((column, row))
        assert camera_of(session) == camera


def test_a_thing_on_another_screen_is_dragged_and_shows_where_it_was_left(editor, tmp_path):
    root = coloured_stage(tmp_path, NINE)
    session = editor(root, shows="kitty").command("zoom stage")
    session.drag(cell_of(session, 15, (48, 48)), cell_of(session, 15, (108, 48)))
    session.drag(cell_of(session, 1, (120, 20))).press("ctrl+s")
    [[_, x, y]] = stored(root, 15)[2]
    assert (x, y) == pytest.approx((100, 40), abs=8)
    assert colour_at(settled(session), 15, (x + 8, y + 8)) == DOT_COLOUR
    assert colour_at(session, 15, (44, 44)) == colour_of(15)


def test_a_paste_follows_the_mouse_to_another_screen(editor, tmp_path):
    root = coloured_stage(tmp_path, NINE)
    session = editor(root, shows="kitty").command("zoom stage", "pick object 1").press("yp")
    session.drag(cell_of(session, 2, (90, 20)), cell_of(session, 27, (90, 20))).press("ctrl+s")
    assert [stored(root, number)[1] for number in (1, 2, 27)] == [1, 1, 2]


def test_an_edit_makes_one_screens_picture_anew(editor, tmp_path, monkeypatch):
    session = settled(editor(coloured_stage(tmp_path, ALL), shows="kitty").command("zoom stage"))
    settled(session.command("screen 2", "screen 1"))
    made = made_screens(monkeypatch)
    session.command("pick object 1", "move-by 9 0", "screen 2", "chapter Caves", "write")
    assert settled(session).image
    assert len(made) == 1


def test_large_screens_come_from_a_job_and_keys_go_ahead(editor, tmp_path, monkeypatch):
    root = coloured_stage(tmp_path, NINE, size=(1600, 900))
    session = editor(root, shows="kitty")
    made = made_screens(monkeypatch)
    settled(session.command("zoom stage"))
    assert made.count("MainThread") == 1  # the screen being edited
    assert [colour_at(session, n, (900, 200)) for n in NINE] == list(map(colour_of, NINE))


def test_what_was_found_on_other_screens_is_marked_and_counted(editor, tmp_path):
    for name, screens, counts in (("near", NINE, 8), ("far", ALL, 0)):
        session = editor(coloured_stage(tmp_path / name, screens), shows="kitty")
        session.command("zoom stage")
        around = Rect(40, 40, 16, 16).moved(*session.document.manifest.area_of(14)[:2])
        edges = camera_of(session).project(around).moved(0, 18).grown(5).edges

        def is_marked(session=session, edges=edges):
            colours = settled(session).image.convert("RGB").crop(edges).getcolors(9999)
            return (0x5F, 0xD7, 0xFF) in {colour for _, colour in colours}

        assert not is_marked()
        session.command("find dot --stage").press("l")
        assert is_marked()
        assert session.text.count("●1") == counts


def test_the_schematic_has_the_other_screens_glyphs_and_boxes(editor, tmp_path):
    level = [[[8, 20, 40, 10]], 1, [[1, 30, 6]]]
    root = stage_folder(tmp_path, MANIFEST, s1=level, s2=level, s3=level)
    text = "\n".join(editor(root).press("s").command("zoom stage").text.split("\n")[1:-2])
    assert text.count("c") == text.count("┌") == 3


def test_damaged_files_among_the_screens_are_marked_or_passed_over(editor, tmp_path):
    root = coloured_stage(tmp_path, NINE)
    (root / "levels/002.lvl").write_bytes(b"\x93")
    (root / "levels/003.lvl").write_bytes(b"\x93\x90\x01\x91\xa1x")
    (root / "backdrops/013.png").write_bytes(b"\x89PNG")
    session = settled(editor(root, shows="kitty").command("zoom stage"))
    assert "!!" in session.text
    assert colour_at(session, 3, (44, 44)) == colour_of(3)
    assert colour_at(session, 13, (44, 44)) == DOT_COLOUR


def test_a_neighbours_objects_show_faded_at_the_usual_zoom(editor, tmp_path):
    root = coloured_stage(tmp_path, [1, 2])
    Image.new("RGB", SIZE).save(root / "backdrops/002.png")
    session = editor(root, shows="kitty", size=(100, 14))
    x, y, _, _ = camera_of(session).project(Rect(SIZE[0] + 44, 44, 1, 1))
    assert 60 < settled(session).image.getpixel((x, y + 18))[0] < 160
    assert settled(session.command("layer objects")).image.getpixel((x, y + 18))[0] < 30


def test_random_keys_leave_the_right_picture(editor, tmp_path):
    session = editor(busy_stage(tmp_path / "stage"), shows="kitty")
    for seed in range(3):
        wander(session.command("zoom stage"), Random(seed), steps=3)


def test_a_band_that_wraps_keeps_off_the_other_screens(editor, tmp_path):
    band = '[objects.2]\nname = "band"\nart = "art/band.png"\ndrift = [1, 0]\nwrap = true'
    root = coloured_stage(tmp_path, NINE, more=band)
    Image.new("RGB", (SIZE[0], 20), "lime").save(root / "art/band.png")
    (root / "levels/014.lvl").write_bytes(msgpack.packb([[], 2, [[2, 0, 10], [2, 160, 10]]]))
    session = editor(root, shows="kitty").command("screen 14", "zoom stage", "tick 80")
    found = [colour_at(settled(session), number, (120, 20)) for number in (13, 14, 15)]
    assert found == [colour_of(13), (0, 255, 0), colour_of(15)]


def test_reach_is_shaded_at_every_zoom_and_unreached_screens_are_told_apart(editor, tmp_path):
    root = coloured_stage(tmp_path, [1, 2, 3], more="[walker]\ngravity = 0")
    (root / "levels/002.lvl").write_bytes(msgpack.packb([[[100, 0, 20, 90]], 0, []]))
    session = editor(root, shows="kitty").command("cursor 20 20", "reach")
    session.until("Out of reach").press("escape").command("zoom stage")
    assert session.text.count("unreached") == 1
    settled(session)
    for number, pixel in ((1, (120, 30)), (1, (44, 44)), (2, (60, 30))):
        assert colour_at(session, number, pixel) not in (colour_of(number), DOT_COLOUR)
    behind_the_wall, cut_off = (colour_at(session, number, (140, 30)) for number in (2, 3))
    assert sum(colour_at(session, 2, (60, 30))) > sum(behind_the_wall) > 1.5 * sum(cut_off)
    tinted = colour_at(session, 2, (60, 30))
    for keys in ("o", "o0n"):
        colours = settled(session.press(keys)).image.convert("RGB").getcolors(99_999)
        assert any(
            count > 1000 and colour == pytest.approx(tinted, abs=2) for count, colour in colours
        )
