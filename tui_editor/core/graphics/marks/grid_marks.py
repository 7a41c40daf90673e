"""A grid as glyphs. A glyph takes a whole cell of the art, so only the crossings have one."""

from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Gridlines

from .gridlines import rulings
from .marking import InkedGlyphs

_CROSSING = ("·", 0xD0D0D0)


def grid_glyphs(grid: Gridlines, camera: Camera) -> InkedGlyphs:
    columns, lines = (
        [(dot - first) // cell for dot in ruling.between(first, first + length)]
        for ruling, first, length, cell in zip(
            rulings(grid, camera, is_in_cells=True),
            camera.origin,
            camera.dots,
            camera.cell_dots,
            strict=True,
        )
    )
    return {(x, y): _CROSSING for y in lines for x in columns}
