"""Zooming, scrolling and the mouse, on cells of any size."""

import pytest
from PIL import Image, ImageChops

from tests.helpers.pixels import SCREEN, SPRITE, backdrop_art, pixel_stage, sprite_strip
from tests.maps.small_maps import colour_of, layer, rows_of, small_map
from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.core.graphics.fitting import Fitter

CELL_SIZES = [(9, 18), (8, 17), (10, 21), (20, 42)]


@pytest.fixture
def stage(tmp_path):
    return pixel_stage(tmp_path / "stage", [], screens=1)


@pytest.fixture
def plain(tmp_path):
    """A map of 120×80 tiles, with tile 5 all over."""
    return small_map(tmp_path, layer(" ".join(["5" * 120] * 80)), size=(120, 80))


def camera_of(session):
    return session.tab.context().camera


def scales_after(session, keys):
    return [round(camera_of(session.press(key)).scale, 2) for key in keys]


def enlarged(art, times):
    return art.resize((art.width * times, art.height * times), Image.Resampling.NEAREST)


def corner_of(art, window):
    """Where the window has just these pixels, found by the middle of their top line."""
    top = art.convert("RGBA").crop((0, 0, art.width, 1)).tobytes()
    index = window.tobytes().find(top)
    assert index >= 0
    y, x = divmod(index // 4, window.width)
    return x, y


def assert_shows(window, art):
    x, y = corner_of(art, window)
    assert window.crop((x, y, x + art.width, y + art.height)).tobytes() == art.tobytes()
    return Rect(x, y, *art.size)


def with_font(session, cell_size):
    session.terminal.change_font(cell_size)
    session.resize(session.workspace.shared.window)
    return session.until(lambda: camera_of(session).cell_dots == cell_size)


@pytest.mark.parametrize("cell_size", CELL_SIZES)
def test_a_whole_zoom_is_exact(editor, stage, cell_size):
    session = editor(stage, shows="kitty", cell_size=cell_size).command("cursor 0 89", "zoom 300%")
    assert "300% exact" in session.text
    assert_shows(session.image, enlarged(backdrop_art(1).crop((0, 0, 160, 80)), 3))


def test_filling_shows_every_pixel_in_order_between_whole_zooms(editor, stage):
    session = editor(stage, shows="kitty", cell_size=(8, 17)).command("cursor 0 89", "zoom fill")
    camera, window, art = camera_of(session), session.image, backdrop_art(1)
    assert camera.project(Rect(0, 0, *SCREEN)).height == (21 - 1) * 17
    assert "378%  grid" in session.text
    for x, y in Rect(0, 0, 160, 80).points():
        left, top, width, height = camera.project(Rect(x, y, 1, 1)).moved(0, 17)
        dots = window.crop((left, top, left + width, top + height))
        assert dots.getcolors() == [(width * height, art.getpixel((x, y)))]


def test_the_steps_have_the_whole_zoom_that_fits_and_the_scale_that_fills(editor, stage):
    session = editor(stage, shows="kitty", cell_size=(8, 17))
    assert scales_after(session, "0++++----") == [3, 3.78, 4, 6, 8, 6, 4, 3.78, 3]


def test_a_screen_opens_filling_the_window_if_a_whole_zoom_is_much_smaller(editor, samples):
    session = editor(samples / "prison", size=(120, 40)).command("panel")
    assert camera_of(session).cells(Rect(0, 0, 72, 40)).width == 118
    assert scales_after(session, "-++0") == [1, 1.64, 2, 1.64]


def test_filling_follows_the_window(editor, stage):
    session = editor(stage).command("zoom fill").resize((62, 40))
    assert camera_of(session).cells(Rect(0, 0, *SCREEN)).width == 60


@pytest.mark.parametrize(
    ("size", "error"),
    [("0", "from 1% to 6400%"), ("6401", "from 1% to 6400%"), ("big", "or a percentage")],
)
def test_a_bad_zoom_is_refused(editor, stage, size, error):
    assert error in editor(stage).command(f"zoom {size}").message


@pytest.mark.parametrize("cell_size", CELL_SIZES)
def test_a_click_means_the_pixel_in_the_middle_of_its_cell(editor, stage, cell_size):
    session, (across, down) = editor(stage, shows="kitty", cell_size=cell_size), cell_size
    times = across // 4
    session.command("cursor 0 89", f"zoom {times}00")
    left, top = corner_of(enlarged(backdrop_art(1), times), session.image)
    pixel = (41 * across + across // 2 - left) // times, (12 * down + down // 2 - top) // times
    assert session.press("g").drag((41, 12)).tab.view.scene.cursor == pixel


def test_the_view_keeps_its_place_and_size_on_other_cells_and_comes_back(editor, plain):
    session = editor(plain, shows="kitty").command("zoom 600").press("end", "3j", "5h")
    first, cursor = camera_of(session), session.tab.view.scene.cursor

    def assert_in_place(scale):
        camera = camera_of(session)
        assert camera.scale == scale
        assert camera.cell(cursor) == pytest.approx(first.cell(cursor), abs=1)

    with_font(session, (20, 42))
    assert_in_place(12)
    session.command("picture halves")
    assert_in_place(0.5)
    session.command("picture auto")
    assert camera_of(with_font(session, (9, 18))) == first


def test_the_zoom_comes_back_after_scrolling_on_other_cells(editor, plain):
    session = editor(plain, shows="kitty").command("zoom 600", "picture halves").press("end")
    cursor = session.tab.view.scene.cursor
    cell = camera_of(session).cell(cursor)
    camera = camera_of(session.command("picture auto"))
    assert (camera.scale, camera.cell(cursor)) == (6, cell)


@pytest.mark.parametrize(("cell_size", "scale"), [((9, 18), 2), ((20, 42), 4)])
def test_a_map_opens_on_a_games_screen_and_fills_the_canvas(editor, plain, cell_size, scale):
    session = editor(plain, shows="kitty", cell_size=cell_size)
    camera = camera_of(session)
    assert camera.scale == scale
    assert camera.cell(session.tab.view.scene.cursor) == pytest.approx((40, 10), abs=1)
    last_dot = (80 * cell_size[0] - 1, 22 * cell_size[1] - 1)
    assert session.image.getpixel(last_dot)[:3] == colour_of(5)


def test_an_area_stays_whole_when_the_picture_changes(editor, plain):
    session = editor(plain, shows="kitty").command("picture halves", "area 10 10 14 7")
    assert camera_of(session).scale == 0.5
    camera = camera_of(session.command("picture auto"))
    assert camera.scale == 6
    assert Rect.union([camera.seen, Rect(80, 80, 112, 56)]) == camera.seen


@pytest.mark.parametrize("cell_size", CELL_SIZES)
def test_the_mouse_takes_the_tile_that_it_is_on_and_paints_with_it(editor, tmp_path, cell_size):
    path = small_map(tmp_path, layer("11111 11111 11112"))
    session = editor(path, shows="kitty", cell_size=cell_size)

    def middle_cell_of(gid):
        window = session.image.convert("RGB")
        difference = ImageChops.difference(window, Image.new("RGB", window.size, colour_of(gid)))
        same = difference.convert("L").point(lambda level: level == 0)
        left, top, right, bottom = same.getbbox()
        return (left + right) // 2 // cell_size[0], (top + bottom) // 2 // cell_size[1]

    session.command("tileset").drag(middle_cell_of(8))
    assert rows_of(session.drag(middle_cell_of(2)).document) == "11111 11111 11118"


def test_the_palette_zooms_by_whole_steps(editor, tmp_path):
    session = editor(small_map(tmp_path, layer("1")), shows="kitty").command("tileset")
    for line, side in [("zoom 300", 24), ("zoom in", 32), ("zoom fit", 32), ("zoom 500", 48)]:
        assert (
            session.command(line)
            .image.convert("RGB")
            .getcolors(9999)
            .count((side * side, colour_of(9)))
        )


def test_the_picker_and_the_object_page_are_exact(editor, stage):
    session = editor(stage.parent, shows="kitty", cell_size=(10, 21))
    session.until(lambda: session.image.getbbox())
    assert_shows(session.image, enlarged(backdrop_art(1), 3))
    session.press("enter", "w")
    ground = Image.new("RGBA", SPRITE, "#444")
    last_frame = Image.alpha_composite(ground, sprite_strip().crop((16, 0, 24, 12)))
    assert_shows(session.image, enlarged(last_frame, 6))


def test_the_strips_of_a_long_map_join_up_exactly(editor, tmp_path):
    row = "".join(str(1 + column % 7) for column in range(240))
    tab = editor(small_map(tmp_path, layer(row), size=(240, 1)), shows="kitty").tab
    context = tab.context()
    picture = tab.renderer.shown(context, (80, 22), plain=False).picture
    assert picture.has_pixels
    line = b""
    for area, strip in Fitter().fit(picture, context.capabilities).viewports:
        line += composed(strip.groups(), Rect(0, 9, 9 * area.width, 1)).convert("RGB").tobytes()
    assert b"".join(8 * bytes(colour_of(int(gid))) for gid in row) in line
