"""TOML read into typed structures, with errors that give the key path."""

import re
import tomllib
from typing import Any

import msgspec

from .blob import decode_text
from .errors import FormatError
from .text import shortened, suggestion, uncapitalised

# tomllib's memory grows with the square of a key's parts.
_DEEP_KEY = re.compile(r"""(?m)^[ \t\[]*+(?:(?:[\w \t-]++|"[^"\n]*+"|'[^'\n]*+')++\.){100}""")
_WINDOWS_PATH = re.compile(r'"([^"\n]*\\[^"\n]*)"')


def parse_toml(data: bytes) -> dict[str, Any]:
    text = decode_text(data)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise FormatError("values are nested too deeply") from None
    except ValueError as error:
        cause, _, place = str(error).removesuffix(")").partition(" (at ")
        mend = _backslash_mend(text, place) if re.search("Unescaped|hex value", cause) else ""
        raise FormatError(f"{place or 'TOML'}: {uncapitalised(cause)}{mend}") from None


def _backslash_mend(text: str, place: str) -> str:
    """In double quotes a backslash starts an escape, which a Windows path doesn't mean."""
    numbered = re.match("line ([0-9]+)", place)
    if not numbered:
        return ""
    number = int(numbered[1])
    line = text.split("\n", number)[number - 1]
    if path := _WINDOWS_PATH.search(line[:1000]):
        written = shortened(path[1], 80)
        forward = written.replace("\\", "/")
        return f"; write \"{forward}\", or '{written}' in single quotes"
    return ""


def validated[S](table: object, shape: type[S], path: str = "") -> S:
    """A parsed table as a `shape`. `path` is the table's own key path."""
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).partition(" - at `$")
        place = (path + inner.removesuffix("`")).strip(".")
        if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
            place = f"{place}.{unknown[1]}".lstrip(".")
            known = getattr(shape, "__struct_fields__", ())
            cause = "unknown key" + (suggestion(unknown[1], known) or f"; use {', '.join(known)}")
        elif missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
            place, cause = f"{place}.{missing[1]}".lstrip("."), "this key is required"
        else:
            cause = cause.replace("`object`", "a table").replace(" | null", "").replace("`", "")
        raise FormatError(f"{place or 'top'}: {uncapitalised(cause)}") from None
