"""The commands of a stage."""

from . import arranging, moving, objects, placing, previewing, screens, viewing

COMMANDS = [
    command
    for module in (moving, placing, arranging, viewing, previewing, screens, objects)
    for command in module.commands
]
