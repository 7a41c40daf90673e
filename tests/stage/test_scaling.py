import msgpack
import pytest
from PIL import Image

from tests.helpers.documents import stage_folder
from tui_editor.core import load_stage, render_screen
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.theme import DARK
from tui_editor.core.scene.camera import camera_over, filling_scale
from tui_editor.core.stage.render.screen_image import VOID
from tui_editor.core.stage.render.screen_picture import ScreenStyle, screen_picture

RED = (255, 0, 0)
SCALES = [dots / 320 for dots in range(7, 320, 11)]
MANIFEST = """\
format = 1
name = "Floor"
screen = [320, 180]
[objects.1]
name = "tile"
art = "art/tile.png"
[objects.2]
name = "belt"
art = "art/tile.png"
drift = [1, 1]
"""


@pytest.fixture
def root(tmp_path):
    root = stage_folder(tmp_path, MANIFEST)
    Image.new("RGB", (24, 24), RED).save(root / "art/tile.png")
    return root


def with_objects(root, objects):
    (root / "levels/001.lvl").write_bytes(msgpack.packb([[], len(objects), objects]))
    return load_stage(root)


def colours(image):
    return {colour for _, colour in image.getcolors()}


def test_touching_tiles_leave_no_holes(root):
    tiles = [[1, x, y] for x in range(-5, 320, 24) for y in range(-7, 180, 24)]
    stage = with_objects(root, tiles)
    for scale in SCALES:
        assert colours(render_screen(stage, 1, scale=scale)) == {RED}, scale


def test_drifting_tiles_touch_whatever_their_phases(root):
    places = [(x, y) for x in range(-48, 320, 24) for y in range(-48, 180, 24)]
    tiles = [[2, x - n % 7, y - n % 7, n % 7] for n, (x, y) in enumerate(places)]
    stage = with_objects(root, tiles)
    for tick, scale in enumerate(SCALES):
        assert colours(render_screen(stage, 1, tick, scale)) == {RED}, scale


def test_an_object_fills_just_the_dots_of_a_box_in_its_place(root):
    for x, scale in enumerate([*SCALES, 1, 1.1, 1.5, 2, 2.7], start=50):
        picture = render_screen(with_objects(root, [[1, x, x + 3]]), 1, scale=scale)
        box = Camera((0, 0), picture.size, scale).project(Rect(x, x + 3, 24, 24))
        wanted = Image.new("RGB", picture.size, VOID)
        wanted.paste(RED, (box.x, box.y, box.right, box.bottom))
        assert picture == wanted, scale


def test_backdrops_fill_their_screens_and_meet_their_neighbours(root):
    (root / "backdrops").mkdir()
    for number in (2, 13, 14, 15, 26):
        Image.new("RGB", (320, 180), RED).save(root / f"backdrops/{number:03}.png")
    stage = load_stage(root)
    for columns in range(40, 130, 7):
        camera, screen = Camera.on_canvas((columns, columns // 4)), Rect(0, 0, 320, 180)
        camera = camera_over(camera._replace(scale=filling_scale(camera, screen)), screen)
        grid = Fitter().fit(screen_picture(Memo(), stage, 14, camera, ScreenStyle(DARK)))
        cells = [*grid.rows[grid.height // 2], *(row[columns // 2] for row in grid.rows)]
        shades = {paper for _, _, paper in cells} | {ink for g, ink, _ in cells if g.strip()}
        assert all(red > 2 * blue for red, _, blue in map(channels, shades)), columns


def test_a_row_of_tiles_is_a_solid_floor_in_the_editor(root, editor):
    with_objects(root, [[1, 24 * index, 100] for index in range(13)])
    for size in [(80, 24), (120, 40)]:
        tab = editor(root, size=size).tab
        rows = Fitter().fit(tab.renderer.canvas(tab.context())).rows
        floors = ["".join("#" if channels(cell[2]) == RED else " " for cell in row) for row in rows]
        assert {len(floor.split()) for floor in floors} == {0, 1}
