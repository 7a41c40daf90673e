"""The palette, where a brush is chosen from a tileset's picture, and adding a tileset."""

from collections.abc import Iterator
from typing import Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.editor.command import Commands, Suggestions, Text, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.maps.changes.tilesets import NewTileset, is_tileset_file, with_tileset
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import TILES_KEY_MODE
from tui_editor.core.maps.editor.tiles.view import Palette
from tui_editor.core.maps.editor.tiles.words import tileset_names
from tui_editor.core.scene.commands.mouse import MouseAction
from tui_editor.core.scene.zoom import ChosenZoom, nearest, scale_of, stepped
from tui_editor.core.tiled.cutting import Cut
from tui_editor.core.tiled.tilesets import NUMBER_BITS

from . import target
from .brushes import take

commands = Commands("Tiles", TILES_KEY_MODE)


def _names(context: MapContext) -> list[str]:
    return tileset_names(context.assets.gids)


def _tileset_choices(context: MapContext, _typed: object) -> Iterator[Choice]:
    for name, (first_gid, _) in zip(_names(context), context.assets.gids.listed, strict=True):
        yield Choice(name, f"from gid {first_gid}", name)


TilesetName = Annotated[Text, Suggestions(_tileset_choices)]


@commands.add("tileset", "a")
def tileset(context: MapContext, name: TilesetName | None = None) -> Reply:
    """Show a tileset, to choose the brush from. It opens at the brush, or at the tile here."""
    tiles, listed = target.start_painting(context), context.assets.gids.listed
    if not listed and context.is_interactive:
        return _file_menu(context)
    if not listed:
        raise EditorError("this map has no tileset; add-tileset adds one")
    gid = (context.tile_view.brush_gid or tiles.at(*context.cell)) & NUMBER_BITS
    index = max(0, context.assets.gids.index_of(gid))
    palette = Palette(index if name is None else _tileset_called(context, name))
    _show(context, palette._replace(cursor=context.palette_layout(palette).place_of(gid)))
    return None


def _tileset_called(context: MapContext, name: str) -> int:
    names = _names(context)
    for index, each in enumerate(names):
        if folded(each) == folded(name):
            return index
    raise EditorError(f"there is no tileset '{shortened(name)}'{suggestion(name, names)}")


@commands.add("add-tileset", repeats=False)
def add_tileset(
    context: MapContext, file: PathText | None = None, size: str | None = None
) -> Reply:
    """Add a tileset's own file, or a picture to cut into tiles of a SIZE such as 16x16+1+2.

    The last two numbers are the margin and the spacing. Without a size, the map's own is tried.
    """
    if file is None:
        return _file_menu(context)
    path = user_path(file)
    if size and is_tileset_file(path):
        raise EditorError(f"{path.name} states its own tile size, so give none")
    new = NewTileset.of(path, Cut.parse(size) if size else None, context.document.grid)
    context.document = with_tileset(context.document, context.assets, new)
    first_gid, _ = context.assets.gids.listed[-1]
    if context.is_interactive and context.view.is_painting:
        _show(context, Palette(len(context.assets.gids.listed) - 1))
    name = shortened(_names(context)[-1])
    return f"Added tileset '{name}' of {new.cut} tiles, from gid {first_gid}"


def _file_menu(context: MapContext) -> Menu:
    from tui_editor.core.maps.editor.questions import tileset_choices  # it draws, with Pillow

    if not context.is_interactive:
        raise EditorError("FILE is missing; usage: add-tileset FILE [SIZE]")
    choices = tileset_choices(context.path.parent, lambda file: f"add-tileset {quoted(file)}")
    typed = Choice("Another file…", "Type its path, and maybe a size", "command-line add-tileset")
    return Menu("Add a tileset", [*choices, typed])


def _show(context: MapContext, palette: Palette) -> None:
    context.tile_view = context.tile_view._replace(palette=palette, pen=None)


def _palette(context: MapContext) -> Palette:
    assert context.tile_view.palette
    return context.tile_view.palette


# What the scene's commands do in the palette


def go(context: MapContext, direction: Direction) -> Reply:
    return _step(context, direction, (1, 1))


def pan(context: MapContext, direction: Direction) -> Reply:
    return _step(context, direction, context.palette_layout(_palette(context)).visible)


def _step(context: MapContext, direction: Direction, stride: Point) -> Reply:
    palette, (dx, dy) = _palette(context), STEPS[direction]
    x = palette.cursor[0] + dx * stride[0] * context.count
    y = palette.cursor[1] + dy * stride[1] * context.count
    _show(context, palette._replace(cursor=(x, y)))
    return None


def next_(context: MapContext, *, back: bool = False) -> Reply:
    steps = -context.count if back else context.count
    _show(context, Palette((_palette(context).tileset + steps) % len(context.assets.gids.listed)))
    return None


def corner(context: MapContext) -> Reply:
    palette = _palette(context)
    if palette.corner:
        return confirm(context)
    _show(context, palette._replace(corner=palette.cursor))
    return None


def confirm(context: MapContext) -> Reply:
    palette = _palette(context)
    stamp = context.palette_layout(palette).stamp(palette.area)
    if stamp.is_blank:
        raise EditorError("there is no tile here to take")
    return take(context, stamp)


def deselect(context: MapContext) -> Reply:
    palette = _palette(context)
    still_open = palette._replace(corner=None) if palette.corner else None
    context.tile_view = context.tile_view._replace(palette=still_open)
    return None


def zoom(context: MapContext, size: str) -> Reply:
    """A percentage gives the nearest size that there is; of a collection, for the map's tiles."""
    size, palette = size.lower(), _palette(context)
    layout, zoomed = context.palette_layout(palette), Palette(palette.tileset)
    if size not in ("fit", "fill"):
        if size in ("in", "out"):
            side = stepped(layout.sides, max(layout.tile), size, context.count)
        else:
            side = nearest(layout.sides, scale_of(size) * (layout.pixels or context.tile_side))
        zoomed = zoomed._replace(zoom=ChosenZoom(side, layout.camera.cell_dots))
    cursor = context.palette_layout(zoomed).place_of(layout.gid_at(palette.cursor))
    _show(context, zoomed._replace(cursor=cursor))
    return None


def mouse(context: MapContext, action: MouseAction, x: int, y: int) -> Reply:
    """A click takes a tile, and a drag takes a block."""
    palette = _palette(context)
    layout = context.palette_layout(palette)
    place = layout.place_under((x, y), palette.first, context.mouse_dot)
    if action == "release":
        return confirm(context) if palette.corner else None
    if action == "drag" and palette.corner:
        _show(context, palette._replace(cursor=place))
    elif layout.whole.holds(place) and Rect(*palette.first, *layout.visible).holds(place):
        _show(context, palette._replace(cursor=place, corner=place))
    return None
