"""A row's map as JSON can hold it. A level file holds more, such as bytes and any type of key."""

import base64
import json
import math
from collections.abc import Mapping
from datetime import date, time


def json_value(value: object) -> object:
    """Bytes are in base 64, a time is in ISO form, and a number that isn't finite is null."""
    match value:
        case str() | int() | None:
            return value
        case float():
            return value if math.isfinite(value) else None
        case Mapping():
            return {_json_key(key): json_value(member) for key, member in value.items()}
        case list() | tuple():
            return list(map(json_value, value))
        case date() | time():
            return value.isoformat()
        case _:  # bytes, or one of msgpack's extensions
            return base64.b64encode(getattr(value, "data", value)).decode()  # type: ignore[arg-type]


def _json_key(key: object) -> str:
    plain = json_value(key)
    return plain if isinstance(plain, str) else json.dumps(plain)
