"""The commands of a board."""

from . import moving, painting, playing, shaping

COMMANDS = [*moving.commands, *painting.commands, *shaping.commands, *playing.commands]
