"""The palette's picture: the names of the tilesets, one's tiles, and the chosen ones enlarged."""

from tui_editor.core.base.geometry import Point, Rect, Side
from tui_editor.core.base.text import shortened
from tui_editor.core.graphics.artwork import Figure, Figures
from tui_editor.core.graphics.camera import TWO_DOTS, whole_below
from tui_editor.core.graphics.cells import BOLD, Grid, text_cells, text_width
from tui_editor.core.graphics.picture import Backdrop, Inset, Layer, Outline, Outlines, Picture
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.tiles.palette_layout import (
    CORNER,
    PREVIEW_WIDTH,
    PaletteLayout,
    has_preview,
)
from tui_editor.core.maps.editor.tiles.swatches import swatch
from tui_editor.core.maps.editor.tiles.view import Palette
from tui_editor.core.maps.editor.tiles.words import tileset_names
from tui_editor.core.maps.render.tile_art import plain_art
from tui_editor.core.tiled.tilesets import Gids, Tileset

from .canvas import shaded


def draw(context: MapContext, palette: Palette) -> Picture:
    theme, canvas = context.theme, context.canvas
    gids, grid = context.assets.gids, context.document.grid
    layout, names = context.palette_layout(palette), tileset_names(gids)
    insets = [Inset(context.memo(_tabs)(names, palette.tileset, canvas[0], theme))]
    camera = layout.camera
    if not layout.numbers:
        _, tileset = gids.listed[palette.tileset]
        reason = "This tileset has no tiles" if isinstance(tileset, Tileset) else str(tileset)
        line = Grid.blank((canvas[0], 1), theme.paper)
        line.write(1, 0, [(reason, theme.warning)], theme.paper)
        return Picture(camera, theme.paper, insets=(*insets, Inset(line, (0, 2))))
    if has_preview(canvas):
        box = Rect(canvas[0] - PREVIEW_WIDTH, 2, PREVIEW_WIDTH, min(12, canvas[1] - 2))
        stamp, room = layout.stamp(palette.area), context.room((box.width, max(1, box.height)))
        insets.append(context.memo(swatch)(gids, grid, stamp, theme.bar, room).centred_in(box))
    shown = _shown_tiles(layout, palette.first)
    chosen = layout.dots_of(palette.area.shared_with(shown) or palette.area, palette.first)
    outline = Outline((chosen,), "heavy", theme.accent | BOLD, outside=True)
    if palette.corner:
        outline = outline._replace(style="double", ink=theme.selection | BOLD)
    layers = context.memo(_tiles)(gids, grid, layout, palette.first, theme)
    return Picture(
        camera,
        theme.paper,
        shaded(context, layers),
        (Outlines((*_more_beyond(layout, palette.first, theme), outline), darkens=True),),
        tuple(insets),
    )


def _shown_tiles(layout: PaletteLayout, first: Point) -> Rect:
    return layout.whole.shared_with(Rect(*first, *layout.visible)) or layout.whole


def _tiles(
    gids: Gids, grid: Point, layout: PaletteLayout, first: Point, theme: Theme
) -> tuple[Layer, ...]:
    """On a chequered ground, which shows where each tile is clear and where it ends."""
    art = plain_art(gids, grid)
    is_exact = layout.camera.cell_dots != TWO_DOTS and not layout.pixels
    squares, figures = [], []
    for x, y in _shown_tiles(layout, first).points():
        if gid := layout.gid_at((x, y)):
            square = layout.dots_of(Rect(x, y, 1, 1), first)
            square = Rect(square.x, square.y, square.width - layout.gap, square.height - layout.gap)
            squares.append(Backdrop(square, theme.bar if (x + y) % 2 else theme.panel))
            figures.append(Figure(art[gid].art, _fitted(art[gid].area, square, is_exact)))
    return *squares, Figures(figures)


def _fitted(area: Rect, square: Rect, is_exact: bool) -> Rect:
    """In its own proportions, in the middle of a square."""
    scale = min(square.width / area.width, square.height / area.height)
    if is_exact:
        scale = whole_below(scale)
    width, height = max(1, round(area.width * scale)), max(1, round(area.height * scale))
    left, top = square.x + (square.width - width) // 2, square.y + (square.height - height) // 2
    return Rect(left, top, width, height)


def _more_beyond(layout: PaletteLayout, first: Point, theme: Theme) -> list[Outline]:
    """A dashed line on each side where the tileset goes on."""
    shown, whole = _shown_tiles(layout, first), layout.whole
    goes_on: dict[Side, bool] = {
        "left": shown.x > 0,
        "top": shown.y > 0,
        "right": shown.right < whole.right,
        "bottom": shown.bottom < whole.bottom,
    }
    areas = (layout.dots_of(shown, first),)
    sides = (side for side, does in goes_on.items() if does)
    return [Outline(areas, "dashed", theme.dim, outside=True, side=side) for side in sides]


def _tabs(names: list[str], chosen: int, width: int, theme: Theme) -> Grid:
    """From as far back as leaves the chosen one in view."""
    labels = [f" {shortened(name, 24)} " for name in names]
    first = 0
    while first < chosen and text_width("".join(labels[first : chosen + 1])) >= width - 2:
        first += 1
    row, x = Grid.blank((width, 1), theme.paper), CORNER[0]
    for index, label in enumerate(labels[first:], first):
        colours = theme.highlight(theme.accent) if index == chosen else (theme.dim, theme.paper)
        row.put(x, 0, text_cells(label, *colours))
        x += text_width(label)
    return row
