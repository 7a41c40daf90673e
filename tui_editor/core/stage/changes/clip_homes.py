"""Which screens copied things belong with, so that a paste in place puts each back on its own."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.model.straying import HERE, layers_of, screens_away


class ClipHomes(NamedTuple):
    """By the rows of a clip."""

    # Columns and rows from the clip's top left screen, for those that came from another.
    screens: Mapping[ThingRef, Point] = MappingProxyType({})
    # How many screens away they lay from their own, for those that lay off it, and will again.
    strays: Mapping[ThingRef, Point] = MappingProxyType({})


def strays_of(screen: Screen, directory: Directory) -> dict[ThingRef, Point]:
    """The things that lie wholly off a screen, and how many screens away."""
    width, height = directory.manifest.size
    return {
        ThingRef(layer, index): away
        for layer, rows in enumerate(layers_of(screen))
        for index, row in enumerate(rows)
        if not (0 <= row.x < width and 0 <= row.y < height)
        and (away := screens_away(row, directory)) != HERE
    }
