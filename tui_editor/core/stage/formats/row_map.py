"""The map that a row may end in: a thing's name, class, flip and properties."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.stage.model.thing_data import FLIPS, ThingData

MAX_DEPTH = 32  # of maps and lists within each other

_decode = msgspec.msgpack.Decoder(dict[Any, Any]).decode
_TOO_DEEP = f"its values are nested over the limit of {MAX_DEPTH} deep"


def decode_row_map(data: bytes, *, can_flip: bool) -> ThingData:
    try:
        entries = _decode(data)
    except RecursionError:
        raise FormatError(_TOO_DEEP) from None
    except UnicodeDecodeError:
        raise FormatError("its text is not UTF-8") from None
    except (msgspec.MsgspecError, TypeError) as error:
        cause = str(error).replace("`object`", "a map").replace("`", "")
        raise FormatError(cause.lower()) from None
    _require_shallow(entries, MAX_DEPTH)
    for key in ("name", "class"):
        if not isinstance(entries.get(key, ""), str):
            raise FormatError(f"'{key}' must be text, not {_shown(entries[key])}")
    if can_flip and entries.get("flip", "") not in ("", *FLIPS):
        raise FormatError(f"'flip' must be x, y or xy, not {_shown(entries['flip'])}")
    properties = entries.get("properties", {})
    if not isinstance(properties, dict) or not all(isinstance(key, str) for key in properties):
        raise FormatError(f"'properties' must be a map by name, not {_shown(properties)}")
    return ThingData(entries)


def storable_row_map(data: ThingData, *, can_flip: bool) -> ThingData:
    """As it would be read back, and so sharing nothing with what a program goes on changing."""
    try:
        encoded = msgspec.msgpack.encode(data.as_dict(), enc_hook=_plain_map)
    except RecursionError:
        raise FormatError(_TOO_DEEP) from None
    except (TypeError, ValueError, OverflowError) as error:
        raise FormatError(f"a level file can't hold this: {error}") from None
    return decode_row_map(encoded, can_flip=can_flip)


def _plain_map(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(_shown(value))


def _require_shallow(value: object, levels: int) -> None:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        if not levels:
            raise FormatError(_TOO_DEEP)
        for each in value:
            _require_shallow(each, levels - 1)


def _shown(value: object) -> str:
    return shortened(repr(value))
