"""The shape of config.toml."""

from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, field, structs

from tui_editor.core.base.blob import MIB, read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.schema import parse_toml, validated
from tui_editor.core.graphics.survey.choice import PictureMode
from tui_editor.core.graphics.terminal.colour import Depth
from tui_editor.core.graphics.theme import THEMES

from .choices import one_of

_CHOICES = {"theme": tuple(THEMES), "colours": get_args(Depth), "picture": get_args(PictureMode)}


class _SettingsTable(Struct, forbid_unknown_fields=True):
    theme: str | None = None
    colours: str | int | None = None
    picture: str | None = None
    ascii: bool | None = None
    mouse: bool | None = None
    live_solver: bool | None = None
    brick_types: dict[str, Any] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)


def read_settings(path: Path) -> dict[str, Any]:
    """The settings that the file gives."""
    data = read_bytes(path, MIB)
    try:
        table = validated(parse_toml(data), _SettingsTable)
        # Entry by entry, because msgspec's errors leave out a table's keys.
        _validate_values(table.brick_types, Annotated[int, Meta(ge=0, le=255)], "brick_types")
        _validate_values(table.keys, dict, "keys")
        for mode, bindings in table.keys.items():
            _validate_values(bindings, str | list[str], f"keys.{mode}")
        given = {key: value for key, value in structs.asdict(table).items() if value is not None}
        for key in _CHOICES:
            if key in given:
                given[key] = one_of(_CHOICES[key], given[key], key)
        return given
    except FormatError as error:
        raise error.within(path) from None


def _validate_values(table: dict[str, Any], shape: Any, path: str) -> None:
    for key, value in table.items():
        validated(value, shape, f"{path}.{key}")
