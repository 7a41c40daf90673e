"""A grid's viewports as images among printed lines, with which they then scroll."""

from collections.abc import Iterator

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.covers import covers_of, uncovered
from tui_editor.core.graphics.cutouts.composing import composed
from tui_editor.core.graphics.image_files import png_of
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from . import kitty, sixel

_SAVE_CURSOR, _RESTORE_CURSOR = b"\x1b7", b"\x1b8"
_LARGEST_IMAGE = (4096, 4096)  # pixels; kitty refuses sides over 10,000
_EFFORT = 6  # zlib's usual level


def printed_images(grid: Grid, capabilities: Capabilities, largest_sixel: Point) -> bytes:
    """To follow the grid's lines, which have made room. The cursor stays on the line below them."""
    is_sixel = capabilities.protocol == "sixel"
    largest = largest_sixel if is_sixel and all(largest_sixel) else _LARGEST_IMAGE
    commands = [_SAVE_CURSOR]
    for cells, image in _images(grid, capabilities.cell_size, largest):
        commands.append(b"\x1b[%dA\x1b[%dG" % (grid.height - cells.y, cells.x + 1))
        commands.append(
            sixel.encode(image) if is_sixel else kitty.print_image(png_of(image, _EFFORT))
        )
        commands.append(_RESTORE_CURSOR + _SAVE_CURSOR)  # some terminals restore only once
    return b"".join(commands)


def _images(grid: Grid, cell_size: Point, largest: Point) -> Iterator[tuple[Rect, Image.Image]]:
    """Each with its cells. They leave out whatever text lies over a viewport."""
    across, down = cell_size
    most_cells = max(1, largest[0] // across), max(1, largest[1] // down)
    for index, (area, picture) in enumerate(grid.viewports):
        groups = picture.groups()
        for part in uncovered(area, covers_of(grid, index)):
            for cells in _cut_up(part, most_cells):
                yield cells, composed(groups, cells.moved(-area.x, -area.y).scaled(cell_size))


def _cut_up(area: Rect, most: Point) -> Iterator[Rect]:
    width, height = most
    for y in range(area.y, area.bottom, height):
        for x in range(area.x, area.right, width):
            yield Rect(x, y, min(width, area.right - x), min(height, area.bottom - y))
