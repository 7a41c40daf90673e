"""How to recognise a map on disk: by its content, or else by its suffix."""

from pathlib import Path

from tui_editor.core.base.text import shortened
from tui_editor.core.documents.locator import Locator
from tui_editor.core.tiled.glancing import Sort, glance

SUFFIXES = (".tmx", ".tmj")

_RELATIONS: dict[Sort, str] = {
    "tileset": "this is a Tiled tileset; open a map that uses it, or start one with 'new map'",
    "template": "this is a Tiled object template; open a map that uses it",
    "world": "this is a Tiled world; open one of its maps, or make a stage of it with 'convert'",
    "project": "this is a Tiled project; open one of its maps, or its folder",
}


class MapLocator(Locator):
    about = "tiles and objects, in one of Tiled's formats"

    def is_document(self, path: Path) -> bool:
        return glance(path).sort == "map"

    def refusal(self, path: Path) -> str:
        found = glance(path)
        if found.sort == "map":
            orientation = shortened(found.orientation)
            refusal = f"this map is {orientation}, and only orthogonal maps can be edited"
            return "" if orientation == "orthogonal" else refusal
        if found.sort != "other":
            return _RELATIONS[found.sort]
        if found.form:
            return f"this is {found.form}, but not a Tiled map"
        if path.suffix.lower() == ".json":
            return "line 1: this doesn't start as JSON does, so it is no Tiled map"
        return ""


LOCATOR = MapLocator()
