"""The commands of any kind that has a plane. `binding.bound` makes them that kind's own."""

from . import arranging, clipboard, cursor, grid, listing, mouse, selecting, sizing, zooming

SCENE_COMMANDS = [
    command
    for module in (cursor, selecting, grid, mouse, clipboard, listing, arranging, sizing, zooming)
    for command in module.commands
]
