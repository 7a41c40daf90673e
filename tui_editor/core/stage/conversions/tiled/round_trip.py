"""Custom properties of our own, which an export leaves so that it imports back unchanged."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.stage.model.manifest import Chapter, Manifest, format_screens
from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN

PREFIX = "tui-editor:"
SETTINGS = PREFIX + "stage"  # on the tileset: stage.toml without its objects
TYPE = PREFIX + "type"  # on a tile: its number in the directory
ENTRY = PREFIX + "entry"  # on a tile: its entry, but for art and timing. Absent: an unknown type
FINGERPRINT = PREFIX + "fingerprint"  # on a tile: tells whether it was changed in Tiled
SCREEN = PREFIX + "screen"  # on a map
START = PREFIX + "start"  # on an object: its start phase
BOX = PREFIX + "box"  # on a rectangle: a box, although it has no area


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


def settings_of(manifest: Manifest) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "name": manifest.name,
        "columns": manifest.columns,
        "ticks_per_second": manifest.ticks_per_second,
    }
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
