"""Which maps a world has, and where."""

import os
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened

from . import schema
from .files import find
from .parsing import Tree

# Tiled's patterns are Perl's. These are the parts that Python spells another way.
_PERL = re.compile(r"""\(\?[<'](?P<group>\w+)[>']|\\Q(?P<quoted>.*?)(?:\\E|$)|\[:\w+:\]|\\.""")
_SPELLINGS = {"[:digit:]": "0-9", "[:alpha:]": "A-Za-z", "[:alnum:]": "0-9A-Za-z", r"\z": r"\Z"}


class MapPlace(NamedTuple):
    path: Path
    position: Point  # in the world's pixels


def is_world(tree: Tree) -> bool:
    return "maps" in tree or "patterns" in tree or tree.get("type") == "world"


def maps_of(world: schema.World, path: Path) -> list[MapPlace]:
    """Those that the world at `path` lists, then those that its patterns find. Each comes once."""
    places = [MapPlace(find(entry.file_name, path), (entry.x, entry.y)) for entry in world.maps]
    for pattern in world.patterns:
        places += _matches(pattern, path)
    return list(dict.fromkeys(places))


def _matches(pattern: schema.WorldPattern, world: Path) -> Iterator[MapPlace]:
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
                yield MapPlace(world.with_name(name), (x, y))
    except IndexError, TypeError, ValueError:
        raise FormatError(f"{place} must capture two numbers, x and y") from None
    except OSError as error:
        raise FormatError(f"{world.parent}: {(error.strerror or '').lower()}") from None


def _respelled(found: re.Match[str]) -> str:
    if found["group"]:
        return f"(?P<{found['group']}>"
    if found["quoted"] is not None:
        return re.escape(found["quoted"])
    return _SPELLINGS.get(found[0], found[0])
