"""Which maps a world has, and where."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.conversions.tiled import losses

from . import schema
from .parsing import Tree
from .sources import find, read_as, read_tree

# Tiled's patterns are Perl's. These are the parts that Python spells another way.
_PERL = re.compile(r"""\(\?[<'](?P<group>\w+)[>']|\\Q(?P<quoted>.*?)(?:\\E|$)|\[:\w+:\]|\\.""")
_SPELLINGS = {"[:digit:]": "0-9", "[:alpha:]": "A-Za-z", "[:alnum:]": "0-9A-Za-z", r"\z": r"\Z"}


def list_maps(conversion: Conversion) -> list[tuple[Path, Point, Tree | None]]:
    """A world's maps and their places, or the one map that the source is, already parsed."""
    path, tree = conversion.source, read_tree(conversion.source)
    if "maps" not in tree and "patterns" not in tree and tree.get("type") != "world":
        return [(path, (0, 0), tree)]
    world = read_as(path, schema.World, tree)
    conversion.lose(losses.PROPERTIES, len(world.entries()))
    places = [(find(entry.file_name, path), (entry.x, entry.y)) for entry in world.maps]
    places += [place for pattern in world.patterns for place in _matches(pattern, path)]
    if not places:
        raise FormatError(f"{path}: this world has no maps")
    return [(found, position, None) for found, position in dict.fromkeys(places)]


def _matches(pattern: schema.WorldPattern, world: Path) -> Iterator[tuple[Path, Point]]:
    place = f"{world}: patterns: '{shortened(pattern.regexp)}'"
    try:
        with warnings.catch_warnings(action="error"):  # what Python warns of, it would misread
            expression = re.compile(_PERL.sub(_respelled, pattern.regexp))
    except (re.error, Warning, OverflowError, RecursionError) as error:
        raise FormatError(f"{place} can't be read: {error}") from None
    try:
        for name in sorted(os.listdir(world.parent)):
            if (match := expression.search(name)) and world.with_name(name).is_file():
                x = int(match[1]) * pattern.multiplier_x + pattern.offset_x
                y = int(match[2]) * pattern.multiplier_y + pattern.offset_y
                yield world.with_name(name), (x, y)
    except (IndexError, TypeError, ValueError):
        raise FormatError(f"{place} must capture two numbers, x and y") from None
    except OSError as error:
        raise FormatError(f"{world.parent}: {(error.strerror or '').lower()}") from None


def _respelled(found: re.Match[str]) -> str:
    if found["group"]:
        return f"(?P<{found['group']}>"
    if found["quoted"] is not None:
        return re.escape(found["quoted"])
    return _SPELLINGS.get(found[0], found[0])
