"""Pictures as cells, and the work that a fitter keeps. Work is counted, never timed."""

from dataclasses import dataclass

import pytest
from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import PIXELS, Grid, text_cells
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.picture import (
    Backdrop,
    Cursor,
    Fade,
    Inset,
    Outline,
    Outlines,
    Picture,
    SpriteGlyphs,
    Sprites,
    StillFrame,
    Track,
)
from tui_editor.core.stage.model.directory import Sprite

RED, GREEN, BLUE, WHITE = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF
LETTERS = {0: ".", RED: "r", GREEN: "g", BLUE: "b", 0x7F0000: "d", 0x800000: "d"}
CAMERA = Camera.on_canvas((6, 3))
BLINK = Sprite(
    "blink", [Image.new("RGBA", (2, 2), colour) for colour in ("lime", "blue")], [1, 1], glyphs="xo"
)


@dataclass(eq=False)
class RedImage:
    size: tuple[int, int]
    loads: int = 0

    def load(self):
        self.loads += 1
        return Image.new("RGBA", self.size, "red")


class CountedTuple(tuple):
    """Counts how often its items are gone through."""

    reads = 0

    def __iter__(self):
        self.reads += 1
        return super().__iter__()

    def __eq__(self, other):
        self.reads += 1
        return super().__eq__(other)

    __hash__ = tuple.__hash__


def blinking(*corners):
    return Sprites([Track(BLINK, 0)], CountedTuple((0, x, y) for x, y in corners))


def dots(grid):
    lines = []
    for row in grid.rows:
        lines.append("".join(LETTERS[top] for _, top, _ in row))
        lines.append("".join(LETTERS[bottom] for _, _, bottom in row))
    return " ".join(lines)


def test_layers_are_drawn_in_order_also_over_sprites():
    layers = (
        Backdrop(Rect(0, 0, 6, 1), RED),
        Fade(0.5),
        Backdrop(Rect(0, 1, 4, 3), BLUE, RedImage((1, 1))),
        blinking((2, 2), (5, 5)),
        Backdrop(Rect(3, 3, 2, 1), RED),
    )
    grid = Fitter().fit(Picture(CAMERA, 0, layers))
    assert dots(grid) == "dddddd rbbb.. bbgg.. bbgrr. ...... .....g"


def test_an_enlarged_picture_may_start_in_the_middle_of_a_pixel():
    camera = Camera.on_canvas((6, 2), origin=(1, 2), scale=2)
    grid = Fitter().fit(Picture(camera, 0, (blinking((1, 0)),), tick=1))
    assert dots(grid) == ".bbbb. .bbbb. ...... ......"


@pytest.mark.parametrize(
    ("outline", "lines"),
    [
        (Outline((Rect(1, 0, 4, 6),), "thin", WHITE), [" ┌──┐", " │  │", " └──┘"]),
        (Outline((Rect(2, 2, 2, 2),), "corners", WHITE, outside=True), [" ┏  ┓", "", " ┗  ┛"]),
        (Outline((Rect(1, 0, 4, 6),), "double", WHITE, side="right"), ["    ║"] * 3),
        (Outline((Rect(-9, 2, 12, 99),), "heavy", WHITE), ["", "━━┓", "  ┃"]),
    ],
)
def test_outlines_are_given_in_pixels(outline, lines):
    assert Fitter().fit(Picture(CAMERA, 0, marks=(Outlines((outline,)),))).lines() == lines


def test_marks_cover_pixels_insets_cover_marks_and_the_cursor_covers_all():
    small = Picture(Camera.on_canvas((2, 1)), 0, (StillFrame(BLINK, 1),))
    picture = Picture(
        CAMERA,
        0,
        layers=(Backdrop(Rect(0, 0, 6, 6), RED),),
        marks=(Outlines((Outline((Rect(0, 0, 6, 6),), "thin", WHITE),)),),
        insets=(Inset(Grid([text_cells("abc", WHITE, 0)], 3), (1, 0)), Inset(small, (1, 2))),
        cursor=Cursor((2, -50), WHITE, 0),
    )
    grid = Fitter().fit(picture)
    assert grid.lines() == ["┌a+c─┐", "│▀▀▀▀│", "└▀▀──┘"]
    assert (grid.rows[0][0], grid.rows[2][1]) == (("┌", WHITE, RED), (PIXELS, BLUE, BLUE))


def test_sprites_can_be_glyphs_which_the_cursor_leaves_readable():
    picture = Picture(CAMERA, 0, marks=(SpriteGlyphs(blinking((0, 0), (3, 3)), WHITE),))
    picture, fitter = picture._replace(cursor=Cursor((1, 1), 0, WHITE, keeps_letter=True)), Fitter()
    assert fitter.fit(picture).lines() == [" x", "", "    x"]
    assert fitter.fit(picture._replace(tick=1)).lines() == [" o", "", "    o"]


def test_a_short_loop_is_drawn_once_round_and_gives_the_same_rows_again():
    sprites, boxes = blinking((2, 2)), CountedTuple([Rect(0, 0, 6, 6)])
    marks = (Outlines((Outline(boxes, "thin", WHITE),)),)
    picture, fitter = Picture(CAMERA, 0, (sprites,), marks), Fitter()
    grids = [fitter.fit(picture._replace(tick=tick)) for tick in range(6)]
    assert (sprites.places.reads, boxes.reads) == (2, 1)
    assert grids[0].rows[1] != grids[1].rows[1]
    assert grids[0].rows[0] is grids[1].rows[0]
    assert grids[0].rows[1] is grids[4].rows[1]


def test_moving_the_cursor_looks_into_no_layer_and_no_mark():
    sprites, boxes = blinking((2, 2)), CountedTuple([Rect(0, 0, 6, 6)])
    marks = (Outlines((Outline(boxes, "thin", WHITE),)),)
    picture, fitter = Picture(CAMERA, 0, (sprites,), marks), Fitter()
    for x in range(6):
        fitter.fit(picture._replace(cursor=Cursor((x, 0), 0, WHITE)))
    assert (sprites.places.reads, boxes.reads) == (1, 1)


def test_ready_made_rows_pass_through_untouched():
    grid = Grid([text_cells("abc", WHITE, 0)], 3)
    assert Fitter().fit(Picture.of_cells(grid)).rows[0] is grid.rows[0]


def test_a_large_image_that_can_wait_is_left_to_a_job():
    image, fitter = RedImage((400, 400)), Fitter()
    picture = Picture(CAMERA, 0, (Backdrop(Rect(0, 0, 400, 400), BLUE, image, can_wait=True),))
    assert (set(dots(fitter.fit(picture))), image.loads) == (set(". "), 0)
    fitter.loading()(Progress())
    assert (set(dots(fitter.fit(picture))), image.loads) == (set("r "), 1)
    assert fitter.loading() is None


def test_only_the_latest_images_are_kept():
    images, fitter = [RedImage((1, 1)) for _ in range(100)], Fitter()
    for image in [*images, images[-5], images[0]]:
        fitter.fit(Picture(CAMERA, 0, (Backdrop(Rect(0, 0, 1, 1), 0, image),)))
    assert (images[-5].loads, images[0].loads) == (1, 2)
