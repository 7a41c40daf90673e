"""Pictures in block glyphs, read back from the bytes that a terminal is sent."""

from array import array
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from benchmarks.likeness import painted, sent
from benchmarks.real_screens import GameScreen, screens_of
from tests.helpers.likeness import DOWN, decoded, lost_hues, ssim
from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.artwork import Figure, TileLayer
from tui_editor.core.graphics.block_glyphs import BLOCKS, LINES, block_cell
from tui_editor.core.graphics.blocks.rows import fine_blocks, half_blocks
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import PIXELS, RGB, Grid, channels, ground_colours, text_cells
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.picture import Backdrop, Picture, Sprites, Track
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.glyphs import OWN_GLYPHS
from tui_editor.core.graphics.terminal.hues import matches
from tui_editor.core.graphics.terminal.roughening import roughened
from tui_editor.core.graphics.theme import THEMES, VOID_COLOUR
from tui_editor.core.stage.model.directory import Sprite
from tui_editor.ui.terminal.strips import cells_of, strip_of

OCTANTS = Capabilities("truecolor", erases_in_colour=True, blocks="octants")
LIGHT, DARK = 0xF1C232, 0x123456


def noise(size, seed=0):
    return Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1]))


def picture_of(image, cells):
    return GameScreen("", image).picture(cells)


def every_pattern(lines):
    """A row of cells, each two pixels across and twelve down."""
    inked = [
        [pattern >> (y * lines // DOWN * 2 + x) & 1 for pattern in range(4**lines) for x in (0, 1)]
        for y in range(DOWN)
    ]
    return Image.fromarray(np.array([channels(DARK), channels(LIGHT)], np.uint8)[inked])


@pytest.mark.parametrize("blocks", LINES)
def test_every_pattern_of_two_colours_arrives_exactly(blocks):
    lines, capabilities = LINES[blocks], OCTANTS._replace(blocks=blocks)
    wanted = every_pattern(lines)
    dots = wanted.resize((wanted.width, lines), Image.Resampling.NEAREST)
    data = painted(fine_blocks(dots, blocks), capabilities)
    assert decoded(data, (4**lines, 1)) == wanted
    assert not set(data.decode()) & set("\U0001cea0\U0001cea3\U0001cea8\U0001ceab")
    assert b"G" not in data  # no column is given again, as it is after a glyph of unsure width


@pytest.mark.parametrize(("blocks", "last"), [("quadrants", "▟"), ("sextants", "\U0001fb3b")])
def test_a_terminal_gets_no_finer_glyph_than_it_has(blocks, last):
    capabilities = OCTANTS._replace(blocks=blocks)
    grid = Fitter().fit(picture_of(noise((160, 160)), (80, 40)), capabilities)
    glyphs = set(painted(grid, capabilities).decode())
    assert max(glyphs) == last
    assert not any("\U0001cd00" <= glyph <= "\U0001cfff" for glyph in glyphs)


def test_a_picture_at_half_size_in_two_colours_is_exact_in_octants():
    image = noise((40, 40)).convert("1").convert("RGB")
    assert sent(GameScreen("", image), (20, 10), OCTANTS).image == image


def test_the_pen_inverts_a_glyph_rather_than_exchange_its_colours():
    cells = [
        block_cell("octants", 0b00110110, *pair) for pair in [(LIGHT, DARK), (DARK, LIGHT)] * 9
    ]
    assert painted(Grid([cells], 18), OCTANTS).count(b"m") == 1


def test_a_nearly_flat_cell_is_flat():
    image = noise((8, 8)).point(lambda value: 100 + value % 3)
    grid = Fitter().fit(picture_of(image, (4, 2)), OCTANTS)
    assert all(ink == paper for row in grid.rows for _, ink, paper in row)


@pytest.mark.parametrize(
    ("camera", "limit"),
    [
        (Camera.on_canvas((8, 4), scale=1), {}),
        (Camera.on_canvas((8, 4), scale=1.6), {}),
        (Camera.on_canvas((8, 4), scale=2, cell_dots=(8, 17)), {}),
        *(
            (Camera.on_canvas((8, 4), scale=0.5), limit)
            for limit in (
                {"depth": "16"},
                {"depth": "none"},
                {"ascii": True},
                {"wide_ambiguous": True},
                {"encoding": "latin-1"},
                {"linux_console": True},
            )
        ),
    ],
    ids=str,
)
def test_half_blocks_stay_where_they_are_exact_or_all_that_there_is(camera, limit):
    layer = Backdrop(Rect(0, 0, 64, 64), 0, GameScreen("", noise((64, 64))))
    picture, capabilities = Picture(camera, 0, (layer,)), OCTANTS._replace(**limit)
    halves = Fitter().fit(picture, capabilities._replace(blocks="halves"))
    assert Fitter().fit(picture, capabilities).rows == halves.rows
    assert (halves.width, halves.height) == (8, 4)


@pytest.mark.parametrize("depth", ["truecolor", "256"])
@pytest.mark.parametrize("blocks", ["halves", *LINES])
def test_moving_a_sprite_changes_only_the_cells_that_it_touches(blocks, depth):
    scene, fitter = picture_of(noise((80, 80)), (20, 10)), Fitter()
    track = Track(Sprite("dot", [Image.new("RGBA", (4, 4), "white")], [1]), 0)
    before, after = (
        fitter.fit(
            scene._replace(layers=(*scene.layers, Sprites([track], [(0, x, 16)]))),
            Capabilities(depth, blocks=blocks),
        ).rows
        for x in (8, 40)
    )
    assert [y for y in range(10) if before[y] is not after[y]] == [2]
    assert [x for x in range(20) if before[2][x] != after[2][x]] == [2, 10]


class NoisyTiles:
    """The source of one tile, and that tile's artwork."""

    grid, reach, timing = (24, 24), Rect(0, 0, 24, 24), None

    def __getitem__(self, number):
        return Figure(self, self.reach)

    def image(self, frame, size):
        return noise(self.grid).convert("RGBA")


def test_tiles_that_fall_between_dots_look_as_one_image_of_them_does():
    squares = SimpleNamespace(area=Rect(0, 0, 3, 3), rows=[array("I", [1] * 3).tobytes()] * 3)
    whole = picture_of(Image.fromarray(np.tile(noise((24, 24)), (3, 3, 1))), (16, 8))
    tiled = whole._replace(layers=(TileLayer(NoisyTiles(), [squares]),))
    assert Fitter().fit(tiled, OCTANTS).rows == Fitter().fit(whole, OCTANTS).rows


def test_the_interfaces_glyphs_are_not_taken_for_a_picture():
    assert OWN_GLYPHS.intersection(BLOCKS) == {PIXELS}
    assert ground_colours(("▌", LIGHT, DARK)) == (DARK, DARK)
    assert set(ground_colours(block_cell("quadrants", 0b0101, LIGHT, DARK))) == {LIGHT, DARK}


def test_a_dialogs_strips_keep_every_glyph():
    cells = [(glyph, LIGHT, DARK) for glyph in BLOCKS]
    strip = strip_of(cells)
    assert strip.cell_length == len(cells)
    assert cells_of(strip.crop(3, 200), 0, 0) == cells[3:200]


def test_the_interfaces_colours_stay_exact_in_256_colours():
    colours = [VOID_COLOUR, *(each & RGB for theme in THEMES.values() for each in theme[1:])]
    assert matches(colours) == colours


@pytest.mark.parametrize("colour", [0x285032, 0x3C6446, 0x5A3C6E, 0x6E3728], ids=hex)
def test_a_dull_colour_keeps_its_hue_whatever_else_is_in_the_picture(colour):
    plain, busy = Image.new("RGB", (40, 40), channels(colour)), noise((40, 40))
    busy.paste(channels(colour), (0, 0, 1, 2))
    (cell,) = {half_blocks(image, to_palette=True).rows[0][0] for image in (plain, busy)}
    shown = decoded(painted(Grid([[cell]], 1), Capabilities("256")), (1, 1))
    assert list(lost_hues(plain.crop((0, 0, 1, 1)), shown.crop((0, 0, 1, 1)))) == [1, 0, 0]


@pytest.mark.parametrize("blocks", ["halves", "octants"])
def test_a_sketch_of_any_picture_takes_under_5_kb(blocks):
    image = noise((30, 37)).resize((240, 148), Image.Resampling.BILINEAR)
    grid = Fitter().fit(picture_of(image, (120, 37)), OCTANTS._replace(blocks=blocks))
    assert len(painted(Grid(map(roughened, grid.rows), 120), OCTANTS)) < 5000


def test_a_sketch_keeps_the_words_and_the_large_shapes_and_no_outlines():
    image = Image.new("RGB", (160, 4), "#0087ff")
    image.paste("#ffd700", (60, 0, 90, 4))
    grid = Fitter().fit(picture_of(image, (80, 1)), OCTANTS)
    words = list(text_cells("a▌語", LIGHT, DARK))
    grid.put(3, 0, words + words[:2])
    grid.put(20, 0, text_cells("┌─┐", LIGHT, 0x0087FF))
    sky, sand = (" ", 0x0087FF, 0x0087FF), (" ", 0xFFD700, 0xFFD700)
    rough = roughened(grid.rows[0])
    assert rough == [sky] * 3 + words + words[:2] + [sky] * 21 + [sand] * 15 + [sky] * 35


def test_ssim_is_one_for_the_same_picture_and_follows_its_formula_for_flat_ones():
    assert ssim(noise((30, 20)), noise((30, 20))) == pytest.approx(1)
    assert abs(ssim(noise((90, 90)), noise((90, 90), seed=1))) < 0.05
    dark, light = (Image.new("RGB", (20, 20), (grey,) * 3) for grey in (50, 100))
    assert ssim(dark, light) == pytest.approx((10_000 + 6.5025) / (12_500 + 6.5025))


def test_octants_are_much_more_like_a_real_game_than_half_blocks(corpus):
    screens = list(screens_of(corpus / "games/tuxemon/maps/cotton_town.tmx"))
    halves, octants = (
        np.mean([ssim(each.image, sent(each, (120, 38), terminal).image) for each in screens])
        for terminal in (OCTANTS._replace(blocks="halves"), OCTANTS)
    )
    assert octants > halves + 0.1


def test_the_editor_draws_a_reduced_screen_in_octants(editor, samples):
    session = editor(samples / "harbour", size=(50, 16), shows="octants")
    session.until(lambda: any("\U0001cd00" <= glyph <= "\U0001cde5" for glyph in session.text))
