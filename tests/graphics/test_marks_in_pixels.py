"""Marks and the cursor where a terminal shows real pixels."""

import math
from random import Random
from typing import NamedTuple, get_args

import pytest

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.core.graphics.cutouts.marks import loose_strokes
from tui_editor.core.graphics.cutouts.marks.stroking import CASING
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.picture import (
    Backdrop,
    Cursor,
    Gridlines,
    Labels,
    LineStyle,
    Outline,
    Outlines,
    Picture,
    Shape,
    Shapes,
)
from tui_editor.core.graphics.terminal.capabilities import Capabilities

SKY, GREEN, YELLOW, PINK = 0x87CEEB, 0x5FFF87, 0xFFD75F, 0xFFAFFF
VIEW = Rect(0, 0, 360, 216)
LAYERS = (Backdrop(Rect(-999, -999, 9999, 9999), SKY),)
SCALES = [0.3, 1, 2, 2.7, 8, 16]


class Polyline(NamedTuple):
    points: tuple


class Canvas:
    def __init__(self, scale=1, cell=(9, 18), origin=(0, 0)):
        self.camera = Camera(origin, VIEW[2:], scale, cell)
        self._terminal = Capabilities("truecolor", protocol="kitty", cell_size=cell)
        self._fitter = Fitter()

    def grid(self, *marks, cursor=None):
        picture = Picture(self.camera, SKY, LAYERS, marks, cursor=cursor)
        return self._fitter.fit(picture, self._terminal)

    def groups(self, *marks, cursor=None):
        return self.grid(*marks, cursor=cursor).viewports[0].picture.groups()

    def cutouts(self, *marks, cursor=None):
        """With the ground left out."""
        return [each for group in self.groups(*marks, cursor=cursor)[1:] for each in group.cutouts]

    def image(self, *marks, cursor=None):
        return composed(self.groups(*marks, cursor=cursor), VIEW)


def boxes(*areas, style="thin", ink=GREEN, **more):
    return Outlines((Outline(areas, style, ink, **more),))


def dots_in(image, colour):
    pixels = image.load()
    return {dot for dot in VIEW.points() if pixels[dot] == channels(colour)}


def rim(area, width=1):
    return set(area.points()) - set(area.grown(-width).points())


def changed(before, after):
    return [(old, new) for old, new in zip(before, after, strict=True) if old != new]


def random_shapes(chance, count, largest):
    def shape():
        area = Rect(*(chance.randint(-40, 360) for _ in "xy"), *chance.choices(largest, k=2))
        corners = ((area.x, area.y), (area.right, area.y + 1), (area.x + 1, area.bottom))
        edge = chance.choice(["box", "box", "dashed", "point", Polyline(corners)])
        return Shape(area, chance.choice([GREEN, PINK]), edge=edge)

    return [shape() for _ in range(count)]


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("box", [Rect(2, 1, 14, 9), Rect(-7, 3, 500, 400)])
def test_a_boxs_line_runs_just_inside_its_edge_in_a_casing(scale, box):
    canvas = Canvas(scale)
    image, dots = canvas.image(boxes(box)), canvas.camera.project(box).shared_with(VIEW.grown(9))
    width, view = 2 if scale >= 2 else 1, set(VIEW.points())
    assert dots_in(image, GREEN) == rim(dots, width) & view
    casing = rim(dots.grown(1), width + 2) - rim(dots, width)
    assert dots_in(image, int.from_bytes(CASING[:3])) == casing & view


def test_lines_are_wider_on_a_display_of_fine_dots():
    box = Rect(10, 10, 40, 30)
    assert dots_in(Canvas(cell=(18, 36)).image(boxes(box)), GREEN) == rim(box, 2)


def test_boxes_that_touch_or_cross_keep_all_of_their_lines():
    areas = [Rect(5, 5, 40, 30), Rect(45, 5, 20, 30), Rect(20, 20, 330, 190), Rect(6, 6, 9, 9)]
    assert dots_in(Canvas().image(boxes(*areas)), GREEN) == set().union(*map(rim, areas))


def test_a_selected_box_keeps_its_own_line():
    box = Rect(20, 20, 30, 30)
    image = Canvas().image(boxes(box), boxes(box, style="heavy", ink=YELLOW))
    assert dots_in(image, GREEN) == rim(box)
    assert dots_in(image, YELLOW) == rim(box.grown(3), 2)


@pytest.mark.parametrize("style", get_args(LineStyle))
def test_a_line_around_art_hides_none_of_it_and_blends_with_nothing(style):
    canvas, art = Canvas(3), Rect(10, 10, 16, 32)
    marks = boxes(art, style=style, outside=True)
    image = canvas.image(marks)
    assert dots_in(image, GREEN)
    assert dots_in(image, SKY) >= set(canvas.camera.project(art).points())
    (cutout,) = canvas.cutouts(marks)
    assert set(cutout.plate.source.getchannel("A").tobytes()) == {0, 255}


def test_one_side_is_drawn_alone():
    image = Canvas().image(boxes(Rect(10, 10, 40, 30), style="double", side="right"))
    assert {x for x, _ in dots_in(image, GREEN)} == {47, 49}


@pytest.mark.parametrize("scale", [1, 3, 16])
def test_the_cursor_rings_its_pixel_and_leaves_it_in_view(scale):
    canvas = Canvas(scale)
    image = canvas.image(cursor=Cursor((12, 8), YELLOW, 0))
    pixel = canvas.camera.project(Rect(12, 8, 1, 1))
    assert dots_in(image, SKY) & set(pixel.grown(3).points()) == set(pixel.points())
    assert dots_in(image, YELLOW) >= rim(pixel.grown(3), 2)


def test_a_cursor_out_of_view_stays_at_the_edge_and_is_closed():
    assert (VIEW.right - 1, 30) in dots_in(
        Canvas(3).image(cursor=Cursor((10**9, 10), YELLOW, 0)), YELLOW
    )


@pytest.mark.parametrize("scale", [1, 3, 8])
def test_a_sprites_corners_and_the_cursor_move_on_as_one_cutout(scale):
    canvas = Canvas(scale)

    def at(x):
        corners = boxes(Rect(x, 2, 16, 32), style="corners", outside=True)
        return canvas.cutouts(boxes(Rect(0, 20, 900, 9)), corners, cursor=Cursor((x, 2), YELLOW, 0))

    apart, joined = at(3), at(11)
    assert len(joined) == len(apart) - 1
    moves = changed(joined, at(19))
    assert [(new.plate is old.plate, new.x - old.x) for old, new in moves] == [(True, 8 * scale)]


def test_deleting_a_box_leaves_the_others_where_they_were():
    canvas, areas = Canvas(), [Rect(30 * at, 9, 10 + at, 10) for at in range(8)]
    before = canvas.cutouts(boxes(*areas))
    assert changed(before, canvas.cutouts(boxes(*areas[1:]))) == [(before[0], None)]


def test_immense_marks_take_only_the_dots_that_show():
    far = 10**15
    slant = Shape(Rect(-far, 0, 2 * far, 99), PINK, edge=Polyline(((-far, 50), (far, 50))))
    dashed = Shape(Rect(-far, 5, 2 * far, far), GREEN, edge="dashed")
    canvas = Canvas(4)
    marks = Shapes([slant, dashed]), boxes(Rect(2, 2, far, far))
    assert sum(math.prod(each.plate.size) for each in canvas.cutouts(*marks)) < 7000
    assert dots_in(canvas.image(*marks), PINK) >= {(x, 200) for x in range(12, 360)}


@pytest.mark.parametrize(("seed", "scale"), list(enumerate([0.6, 1, 2.7, 7])))
def test_loose_marks_and_a_sheet_of_them_look_the_same(monkeypatch, seed, scale):
    marks = Shapes(random_shapes(Random(seed), 50, largest=[1, 3, 20, 60, 300]))
    loose = Canvas(scale, origin=(-7, 13)).image(marks)
    monkeypatch.setattr(loose_strokes, "_MOST_STROKES", 0)
    assert Canvas(scale, origin=(-7, 13)).image(marks) == loose


def test_an_edit_among_a_crowd_changes_few_cutouts_and_leaves_nothing_behind():
    chance, canvas = Random(5), Canvas()
    shapes = random_shapes(chance, 600, largest=[2, 9, 14])
    before = canvas.cutouts(Shapes(shapes))
    assert len(before) <= 4
    for _ in range(6):
        shapes = shapes.copy()
        at = chance.randrange(len(shapes))
        shapes[at : at + chance.randint(0, 2)] = random_shapes(chance, 1, largest=[9])
        assert canvas.image(Shapes(shapes)) == Canvas().image(Shapes(shapes))
    before = canvas.cutouts(Shapes(shapes))
    after = canvas.cutouts(Shapes([*shapes, Shape(Rect(9, 9, 9, 9), YELLOW)]))
    assert len(changed(before, after)) == 1


@pytest.mark.parametrize(("scale", "step"), [(3, 8), (2.7, 8), (0.5, 32), (40, 8)])
def test_a_grids_lines_are_on_the_first_dots_of_its_squares_within_its_area(scale, step):
    canvas, area = Canvas(scale, origin=(-11, -5)), Rect(0, 0, 100, 70)
    marked = set(VIEW.points()) - dots_in(canvas.image(Gridlines(area, (8, 8))), SKY)
    corners = [canvas.camera.project(Rect(at, at, 1, 1)) for at in range(0, 100, step)]
    shown = canvas.camera.project(area)
    xs, ys = {corner.x for corner in corners}, {corner.y for corner in corners}
    assert all(shown.holds((x, y)) and (x in xs or y in ys) for x, y in marked)
    crossings = {(x, y) for x in xs for y in ys if shown.holds((x, y)) and VIEW.holds((x, y))}
    assert marked > crossings


def test_an_endless_grid_is_one_plate():
    cutouts = Canvas(3, origin=(-77, 31)).cutouts(Gridlines(VIEW.grown(2**30), (8, 8)))
    assert len({cutout.plate for cutout in cutouts}) == 1 < len(cutouts) <= 6


def test_a_label_makes_way_for_the_cursor():
    canvas, labels = Canvas(), Labels(Shapes([Shape(Rect(90, 90, 36, 18), PINK, "door")]), 0)
    assert canvas.grid(labels, cursor=Cursor((100, 100), YELLOW, 0)).lines()[4].strip() == "door"
    assert not any(canvas.grid(labels, cursor=Cursor((100, 80), YELLOW, 0)).lines())


def test_labels_stay_where_they_are_as_the_focus_moves():
    chance, canvas = Random(2), Canvas()
    areas = [Rect(chance.randrange(330), chance.randrange(200), 16, 16) for _ in range(14)]
    shapes = Shapes(
        [
            Shape(area, PINK, letter * 4)
            for area, letter in zip(areas, "abcdefghijklmn", strict=True)
        ]
    )

    def letters(*urgent):
        rows = enumerate(canvas.grid(Labels(shapes, 0, urgent)).lines())
        return {(x, y, each) for y, row in rows for x, each in enumerate(row) if each != " "}

    for shape in shapes.shapes:
        assert {each for _, _, each in letters(shape) - letters()} <= {shape.label[0]}
