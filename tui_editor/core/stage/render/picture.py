"""A screen as cells: half-block pixels, with boxes and marks drawn over them in line glyphs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.geometry import STEPS, Point, Rect
from tui_editor.core.base.memo import last_result
from tui_editor.core.graphics.camera import Camera, fit_scale
from tui_editor.core.graphics.cells import BOLD, Cell, Grid, channels, marked, outline, text_cells
from tui_editor.core.graphics.colour import PALETTE
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.selection import drawn_area
from tui_editor.core.stage.model.directory import Directory, Sprite
from tui_editor.core.stage.model.screen import Placed

from .backdrops import is_at_hand, scaled_backdrop
from .screen_image import VOID, Cast

BOX, SELECTED, FLOATING, BORDER = "┌┐└┘─│", "┏┓┗┛━┃", "╔╗╚╝═║", "····╌╎"
BOX_INK, NEIGHBOUR_BOX_INK = 0x5FFF87, 0x5F875F
STUDIO = 0x444444
_FEW_COLOURS = 256
_DIMMING = 0.62  # how far the neighbours fade into the paper
_LOOP_CELLS = 500_000  # a loop of ticks is kept whole if it takes no more cells than this

Marks = dict[Point, tuple[str, int]]


class Shot(NamedTuple):
    """One screen through one camera: all that its picture depends on, apart from the tick."""

    stage: Stage
    number: int
    camera: Camera
    theme: Theme
    hidden: frozenset[str] = frozenset()
    schematic: bool = False
    true_colour: bool = True

    @property
    def objects(self) -> Sequence[Placed]:
        return () if "objects" in self.hidden else self.stage.visible(self.number).objects

    def neighbours(self) -> Iterator[tuple[int, Point]]:
        """The screens on the four sides, and their top left corners in this one's pixels."""
        manifest = self.stage.manifest
        for direction, (dx, dy) in () if "neighbours" in self.hidden else STEPS.items():
            if number := manifest.neighbour(self.number, direction):
                yield number, (dx * manifest.size[0], dy * manifest.size[1])

    def draw(self, tick: int) -> Grid:
        """The grid is shared: copy it to draw on it."""
        reel = _reel(self)
        reel.catch_up()
        return reel.frame(tick)


class _Reel:
    """The frames of a shot. What doesn't move is drawn once, and a short loop only once round."""

    def __init__(self, shot: Shot) -> None:
        self.shot = shot
        (x, y), (columns, rows), scale = shot.camera.origin, shot.camera.canvas, shot.camera.scale
        self.lens, self.enlargement = shot.camera, max(1, int(scale))
        if scale > 1:  # drawn at its own size and then enlarged, so a huge sprite costs little
            size = (math.ceil(columns / scale) + 1, math.ceil(2 * rows / scale) + 1)
            self.lens = Camera((x // self.enlargement, y // self.enlargement), size)
        self.cast = Cast(shot.objects, shot.stage.directory, self.lens)
        self.awaited: list[int] = []  # neighbours whose backdrops are still being decoded
        self.still = None if shot.schematic else self._still()
        self.overlay = Overlay(self._box_marks())
        self.keeps_all = self.cast.loop * columns * rows <= _LOOP_CELLS
        self.frames: dict[int, Grid] = {}

    def catch_up(self) -> None:
        """Take in the backdrops that have arrived."""
        if any(is_at_hand(self.shot.stage, number, self.lens.scale) for number in self.awaited):
            self.awaited, self.frames = [], {}
            self.still = self._still()

    def frame(self, tick: int) -> Grid:
        tick %= self.cast.loop
        if tick not in self.frames:
            if not self.keeps_all:
                self.frames.clear()
            self.frames[tick] = self._pixels(self.still, tick) if self.still else self._glyphs(tick)
        return self.frames[tick]

    def _still(self) -> Image.Image:
        shot = self.shot
        paper = Image.new("RGB", self.lens.dots, channels(shot.theme.paper))
        image = paper.copy()
        for number, corner in shot.neighbours():
            if is_at_hand(shot.stage, number, self.lens.scale):
                self._ground(image, number, corner)
            else:
                self.awaited.append(number)
        image = Image.blend(image, paper, _DIMMING)
        self._ground(image, shot.number, (0, 0))
        return image

    def _ground(self, image: Image.Image, number: int, corner: Point) -> None:
        stage = self.shot.stage
        width, height = stage.manifest.size
        own = self.lens.project(Rect(0, 0, width, height))
        # Every backdrop has one size, so a neighbour is set against this screen's edge.
        area = own.moved(corner[0] // width * own.width, corner[1] // height * own.height)
        if area.overlaps(Rect(0, 0, *image.size)):
            image.paste(VOID, (area.x, area.y, area.right, area.bottom))
            shown = "backdrop" not in self.shot.hidden
            if shown and (backdrop := scaled_backdrop(stage, number, self.lens.scale)):
                part = Rect(max(0, -area.x), max(0, -area.y), *image.size)
                edges = (part.x, part.y, min(part.right, area.width), min(part.bottom, area.height))
                backdrop = backdrop.crop(edges)
                image.paste(backdrop, (max(0, area.x), max(0, area.y)), backdrop)

    def _pixels(self, still: Image.Image, tick: int) -> Grid:
        image, times = still.copy(), self.enlargement
        self.cast.draw(image, tick)
        if not self.shot.true_colour and image.getcolors(_FEW_COLOURS) is None:
            # Rounded here all at once, most cells repeat, and need no working out or sending.
            image = image.quantize(palette=_palette(), dither=Image.Dither.NONE).convert("RGB")
        if times > 1:
            (x, y), (width, height), _ = self.shot.camera
            left, top = x % times, y % times
            image = image.resize(
                (image.width * times, image.height * times), Image.Resampling.NEAREST
            )
            image = image.crop((left, top, left + width, top + height))
        return self.overlay.over(Grid.of_image(image))

    def _glyphs(self, tick: int) -> Grid:
        shot, theme, directory = self.shot, self.shot.theme, self.shot.stage.directory
        grid = self.overlay.over(Grid.blank(shot.camera.canvas, theme.paper))
        for placed in shot.objects:
            sprite, area = directory[placed.type], drawn_area(placed, directory, tick)
            glyph = sprite.glyph_at((placed.start + tick) % sprite.period)
            x, y = shot.camera.cell((area.x + area.width // 2, area.y + area.height // 2))
            grid.put(x, y, text_cells(glyph, theme.accent | BOLD, theme.paper))
        return grid

    def _box_marks(self) -> Marks:
        shot, camera, marks = self.shot, self.shot.camera, Marks()
        if shot.schematic:
            border = camera.cells(Rect(0, 0, *shot.stage.manifest.size))
            marks |= edge_marks([grown(border)], BORDER, shot.theme.line, camera.canvas)
        if "boxes" not in shot.hidden:
            for number, corner in shot.neighbours():
                boxes = (box.moved(*corner) for box in shot.stage.visible(number).boxes)
                marks |= edge_marks(map(camera.cells, boxes), BOX, NEIGHBOUR_BOX_INK, camera.canvas)
            own = map(camera.cells, shot.stage.visible(shot.number).boxes)
            ink = shot.theme.good if shot.schematic else BOX_INK
            marks |= edge_marks(own, BOX, ink, camera.canvas)
        return marks


_reel = last_result(_Reel)


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(colour.to_bytes(3) for colour in PALETTE))
    return image


class Overlay:
    """Marks to lay over frame after frame. A row that hasn't changed isn't marked again."""

    def __init__(self, marks: Marks) -> None:
        self._rows: dict[int, list[tuple[int, str, int]]] = {}
        self._latest: dict[int, tuple[list[Cell], list[Cell]]] = {}
        for (x, y), (glyph, ink) in marks.items():
            self._rows.setdefault(y, []).append((x, glyph, ink))

    def over(self, grid: Grid) -> Grid:
        grid = grid.copy()
        for y, marks in self._rows.items():
            plain = grid.rows[y]
            if y not in self._latest or self._latest[y][0] is not plain:
                row = plain.copy()
                for x, glyph, ink in marks:
                    if row[x][0] and (x + 1 == len(row) or row[x + 1][0]):  # not on a wide glyph
                        row[x] = marked(row[x], glyph, ink)
                self._latest[y] = plain, row
            grid.rows[y] = self._latest[y][1]
        return grid


def edge_marks(areas: Iterable[Rect], glyphs: str, ink: int, canvas: Point) -> Marks:
    return {
        point: (glyph, ink)
        for area in dict.fromkeys(areas)
        for point, glyph in outline(area, glyphs, canvas).items()
    }


def grown(area: Rect) -> Rect:
    return Rect(area.x - 1, area.y - 1, area.width + 2, area.height + 2)


def bare_shot(stage: Stage, number: int, cells: Point, theme: Theme) -> Shot:
    """A screen alone, as large as fits in that many cells."""
    return Shot(
        stage, number, tight_camera(stage.manifest.size, cells), theme, frozenset({"neighbours"})
    )


def sprite_grid(sprite: Sprite, frame: int, cells: Point, paper: int, largest: int = 4) -> Grid:
    """One frame of an object, as large as fits in that many cells."""
    scale = min(largest, fit_scale(sprite.size, (cells[0], 2 * cells[1])))
    width, height = (max(1, math.floor(side * scale)) for side in sprite.size)
    how = Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.BOX
    art = sprite.frames[frame].resize((width, height), how)
    image = Image.new("RGB", art.size, channels(paper))
    image.paste(art, (0, 0), art)
    return Grid.of_image(image, paper)


def sprite_preview(directory: Directory, number: int, cells: Point, seconds: float) -> Grid:
    """An object animating in place, on a grey that both dark and light art show against."""
    sprite = directory[number]
    tick = int(seconds * directory.manifest.ticks_per_second)
    grid = Grid.blank(cells, STUDIO)
    grid.centre(sprite_grid(sprite, sprite.frame_at(tick), cells, STUDIO))
    return grid
