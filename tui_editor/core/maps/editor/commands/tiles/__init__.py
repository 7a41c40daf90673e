"""The commands for tiles, and what the scene's commands do among tiles and in the palette."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps

from tui_editor.core.editor.command import Command
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE, PALETTE_KEY_MODE

from . import blocks, brushes, cursor, painting, palette, replacing

TILE_COMMANDS = [
    command
    for module in (cursor, brushes, palette, painting, replacing, blocks)
    for command in module.commands
]

_Functions = Mapping[str, Callable[..., Reply]]

_AMONG_TILES: _Functions = {
    "go": cursor.go,
    "cursor": cursor.cursor,
    "corner": cursor.corner,
    "confirm": cursor.confirm,
    "select-all": cursor.select_all,
    "deselect": cursor.deselect,
    "fine": cursor.keep_the_grid,
    "grid-size": cursor.keep_the_grid,
    "mouse": cursor.mouse,
    "delete": blocks.delete,
    "copy": blocks.copy,
    "duplicate": blocks.duplicate,
    "cut": blocks.cut,
    "paste": blocks.paste,
    "move": blocks.move,
    "flip": blocks.flip,
}
_IN_PALETTE: _Functions = {
    "go": palette.go,
    "pan": palette.pan,
    "zoom": palette.zoom,
    "next": palette.next_,
    "corner": palette.corner,
    "confirm": palette.confirm,
    "mark": palette.confirm,
    "deselect": palette.deselect,
    "mouse": palette.mouse,
}


def also_for_tiles(commands: Iterable[Command]) -> list[Command]:
    """The commands for objects, made to do the like for tiles while those are being worked on."""
    return [
        _for_every_mode(command) if command.name in {*_AMONG_TILES, *_IN_PALETTE} else command
        for command in commands
    ]


def _for_every_mode(command: Command) -> Command:
    name, keys = command.name, dict(command.keys)

    @wraps(command.function)
    def function(context: MapContext, *arguments: object, **flags: bool) -> Reply:
        if context.tile_view.palette and name in _IN_PALETTE:
            return _IN_PALETTE[name](context, *arguments, **flags)
        if context.view.is_painting and name in _AMONG_TILES:
            return _AMONG_TILES[name](context, *arguments, **flags)
        return command.function(context, *arguments, **flags)

    if name in _IN_PALETTE:
        own = {key: line for (mode, key), line in command.keys.items() if mode == KEY_MODE}
        keys |= {(PALETTE_KEY_MODE, key): line for key, line in own.items()}
    return command.variant(function, keys, command.summary)
