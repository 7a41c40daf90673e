"""The shape of config.toml."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from ..base.blob import MIB, read_bytes
from ..base.colour import Depth
from ..base.errors import FormatError
from ..base.schema import parse_toml, validated


class _SettingsTable(Struct, forbid_unknown_fields=True):
    theme: Literal["dark", "light"] | None = None
    colours: Depth | Literal[256, 16] | None = None
    ascii: bool | None = None
    mouse: bool | None = None
    live_solver: bool | None = None
    brick_types: dict[str, Annotated[int, Meta(ge=0, le=255)]] = field(default_factory=dict)
    keys: dict[str, dict[str, str | list[str]]] = field(default_factory=dict)


def read_settings(path: Path) -> dict[str, Any]:
    """The settings that the file gives."""
    data = read_bytes(path, MIB)
    try:
        table = validated(parse_toml(data), _SettingsTable)
    except FormatError as error:
        raise error.within(path) from None
    given = {key: value for key, value in structs.asdict(table).items() if value is not None}
    return given | ({"colours": str(table.colours)} if table.colours else {})
