"""The commands that every kind of document has."""

from . import conflicts, files, general, rescue, saving, terminal

COMMON_COMMANDS = [
    command
    for module in (general, terminal, conflicts, saving, files, rescue)
    for command in module.commands
]
