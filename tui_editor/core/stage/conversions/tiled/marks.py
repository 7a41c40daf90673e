"""Custom properties of our own, which an export leaves so that it imports back unchanged."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.schema import parse_toml
from tui_editor.core.stage.model.manifest import Manifest, format_screens
from tui_editor.core.stage.model.screen import INT_MAX, INT_MIN

PREFIX = "tui-editor:"
SETTINGS = PREFIX + "stage"  # on the tileset: stage.toml without its objects
TYPE = PREFIX + "type"  # on a tile: its number in the directory
ENTRY = PREFIX + "entry"  # on a tile: its entry, but for art and timing. Absent: an unknown type
FINGERPRINT = PREFIX + "fingerprint"  # on a tile: tells whether it was changed in Tiled
SCREEN = PREFIX + "screen"  # on a map
START = PREFIX + "start"  # on an object: its start phase
BOX = PREFIX + "box"  # on a rectangle: a box, although it has no area


def users(values: Mapping[str, Any]) -> dict[str, Any]:
    """The properties that aren't marks."""
    return {name: value for name, value in values.items() if not name.startswith(PREFIX)}


def number(values: Mapping[str, Any], mark: str) -> int | None:
    value = values.get(mark)
    if value is None or (type(value) is int and INT_MIN <= value <= INT_MAX):
        return value
    raise FormatError(f"property {mark}: expected a 32-bit int")


def table(values: Mapping[str, Any], mark: str) -> dict[str, Any]:
    try:
        return parse_toml(str(values.get(mark, "")).encode(errors="replace"))
    except FormatError as error:
        raise error.within(f"property {mark}") from None


def settings_of(manifest: Manifest) -> dict[str, Any]:
    settings = {key: getattr(manifest, key) for key in ("name", "columns", "ticks_per_second")}
    chapters = [
        {"name": name, "screens": format_screens(screens)} | ({"music": music} if music else {})
        for name, screens, music in manifest.chapters
    ]
    return settings | ({"chapters": chapters} if chapters else {})


def written(values: Mapping[str, Any]) -> str:
    """A table as TOML that XML can hold."""
    return re.sub("[\ufffe\uffff]", lambda found: ascii(found[0])[1:-1], tomlkit.dumps(values))
