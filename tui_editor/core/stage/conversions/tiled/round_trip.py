"""Custom properties of our own, which an export leaves so that it imports back unchanged."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import Chapter, format_screens
from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN
from tui_editor.core.tiled.maps import TiledMap

PREFIX = "tui-editor:"
SETTINGS = PREFIX + "stage"  # on the tileset: stage.toml without its objects
TYPE = PREFIX + "type"  # on a tile: its number in the directory
ENTRY = PREFIX + "entry"  # on a tile: its entry, but for art and timing. Absent: an unknown type
FINGERPRINT = PREFIX + "fingerprint"  # on a tile: tells whether it was changed in Tiled
SCREEN = PREFIX + "screen"  # on a map
START = PREFIX + "start"  # on an object: its start phase
BOX = PREFIX + "box"  # on a rectangle: a box, although it has no area
REMAINDER = PREFIX + "row"  # on an object: see remainder.py
LAST_ID = PREFIX + "last-id"  # on a map: objects with a higher id were made in Tiled
SIZE = PREFIX + "size"  # on a map whose tiles reach past the screen: the screen's size, as WxH
ORDER = "order"  # in an entry: of its properties, if those that the tile shows don't come last

_SIZE = "([1-9][0-9]{0,4})x([1-9][0-9]{0,4})"
OWN_LAYERS = ("objects", "boxes")
FURTHER_SETTINGS = ("format", "grid", "walker")


def is_export(source: TiledMap) -> bool:
    has_directory = any(SETTINGS in tileset.spec.entries() for tileset in source.gids.tilesets)
    return has_directory or SCREEN in source.spec.entries()


def screen_within(source: TiledMap) -> Rect:
    """The map's area, less what an export added to make whole tiles of it."""
    if match := re.fullmatch(_SIZE, str(source.spec.values().get(SIZE))):
        screen = Rect(0, 0, int(match[1]), int(match[2]))
        if screen.squares_under(source.grid).scaled(source.grid) == source.area:
            return screen
    return source.area


def user_properties(values: Mapping[str, Any]) -> dict[str, Any]:
    """The properties that aren't ours."""
    return {name: value for name, value in values.items() if not name.startswith(PREFIX)}


def number(values: Mapping[str, Any], name: str) -> int | None:
    value = values.get(name)
    if value is None or (type(value) is int and INT_MIN <= value <= INT_MAX):
        return value
    raise FormatError(f"property {name}: expected a 32-bit int")


def table(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    try:
        return parse_toml(str(values.get(name, "")).encode(errors="replace"))
    except FormatError as error:
        raise error.within(f"property {name}") from None


def settings_of(stage: Stage) -> dict[str, Any]:
    manifest, as_written = stage.manifest, parse_toml(stage.manifest_file.data)
    settings: dict[str, Any] = {
        "name": manifest.name,
        "columns": manifest.columns,
        "ticks_per_second": manifest.ticks_per_second,
    }
    settings |= {key: as_written[key] for key in FURTHER_SETTINGS if key in as_written}
    if manifest.chapters:
        settings["chapters"] = list(map(_chapter_table, manifest.chapters))
    return settings


def _chapter_table(chapter: Chapter) -> dict[str, str]:
    table = {"name": chapter.name, "screens": format_screens(chapter.screens)}
    if chapter.music:
        table["music"] = chapter.music
    return table


def written(values: Mapping[str, Any]) -> str:
    """A table as TOML that XML can hold."""
    return re.sub("[\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], tomlkit.dumps(values))
