"""TOML read into typed structures, with errors that give the key path."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from .blob import decode_text
from .errors import FormatError
from .text import suggestion

S = TypeVar("S", bound=msgspec.Struct)


def parse_toml(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(decode_text(data))
    except RecursionError:
        raise FormatError("values are nested too deeply") from None
    except ValueError as error:
        cause, _, place = str(error).removesuffix(")").partition(" (at ")
        raise FormatError(f"{place or 'TOML'}: {cause[:1].lower()}{cause[1:]}") from None


def validated(table: object, shape: type[S], path: str = "") -> S:
    """A parsed table as a `shape`. `path` is the table's own key path."""
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).partition(" - at `$")
        place = (path + inner.removesuffix("`")).strip(".")
        if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
            place = f"{place}.{unknown[1]}".lstrip(".")
            known = shape.__struct_fields__
            cause = "unknown key" + (suggestion(unknown[1], known) or f"; use {', '.join(known)}")
        elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
            place, cause = f"{place}.{missing[1]}".lstrip("."), "this key is required"
        else:
            cause = cause.replace("`object`", "a table").replace(" | null", "").replace("`", "")
        raise FormatError(f"{place or 'top'}: {cause[:1].lower()}{cause[1:]}") from None
