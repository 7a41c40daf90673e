"""The commands of a stage."""

from . import arranging, moving, objects, placing, previewing, screens, searching, viewing

COMMANDS = [
    command
    for module in (moving, placing, searching, arranging, viewing, previewing, screens, objects)
    for command in module.commands
]
