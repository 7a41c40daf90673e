"""A tileset's picture on its own, and how it would be cut, for choosing one."""

from functools import lru_cache
from pathlib import Path

from PIL import Image

from tui_editor.core.base.blob import stamp_of
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.picture import Backdrop, Picture
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.tiled.cutting import Cut
from tui_editor.core.tiled.glancing import glance
from tui_editor.core.tiled.library import Library
from tui_editor.core.tiled.pictures import picture_at

_PAPER = 0x444444  # a grey that both dark and light art show against
_SHOWN_TILES = (5, 3)


class _Loaded:
    """An image as the source of itself."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def load(self) -> Image.Image:
        return self.image


def sheet_picture(file: Path, cut: Cut | None, room: Camera) -> Picture:
    """All of it; or with a `cut`, some of its tiles drawn apart, which shows a wrong one up."""
    try:
        source = _source(file, stamp_of(str(file)), cut)
    except FormatError, OSError:
        return Picture.of_cells(Grid([], 0))
    area = Rect(0, 0, *source.image.size)
    return Picture(tight_camera(area, room), _PAPER, (Backdrop(area, _PAPER, source),))


@lru_cache(maxsize=2)
def _source(file: Path, _stamp: object, cut: Cut | None) -> _Loaded:
    sheet = _first_sheet(file) if glance(file).sort == "tileset" else picture_at(file)
    return _Loaded(_drawn_apart(sheet, cut) if cut else sheet)


def _first_sheet(file: Path) -> Image.Image:
    """Of a collection of pictures, the first stands for all."""
    tileset = Library().tileset_at(file)
    found = tileset.locate(next(iter(tileset.numbers()), 0))
    if found is None:
        raise FormatError("it has no tiles")
    sheet, _ = found
    return sheet


def _drawn_apart(sheet: Image.Image, cut: Cut) -> Image.Image:
    """From the first row that has any art."""
    _, top, _, _ = sheet.getbbox() or (0, 0, 0, 0)
    columns, rows = cut.layout(sheet.size)
    first_row = min(top // (cut.height + cut.spacing), rows - 1)
    shown = Rect(0, 0, min(columns, _SHOWN_TILES[0]), min(rows - first_row, _SHOWN_TILES[1]))
    gap = max(1, cut.width // 4)
    across, down = cut.width + gap, cut.height + gap
    apart = Image.new("RGBA", (shown.width * across + gap, shown.height * down + gap), "black")
    for column, row in shown.points():
        area = cut.area_of(column, first_row + row)
        tile = sheet.crop(area.edges)
        apart.paste(tile, (gap + column * across, gap + row * down))
    return apart
