"""The comments in stage.toml that remember numbers which are no longer in the directory.

Git can bring in placements of such a number from another branch, without asking us.
"""

import re
import tomllib
from typing import Any

PREFIX = "# No longer in the directory:"
_LINE = re.compile(rf"(?m)^{PREFIX} ([0-9]{{1,10}}) = (.*)".encode())

Retired = dict[int, int | dict[str, Any]]  # by old number: its new one, or the removed entry


def retired_numbers(data: bytes) -> Retired:
    """A comment that has been edited into something else is just a comment."""
    retired: Retired = {}
    for number, text in _LINE.findall(data.removeprefix(b"\xef\xbb\xbf")):
        try:
            value = tomllib.loads(f"value = {text.decode().strip()}")["value"]
        except (ValueError, RecursionError):
            continue
        if type(value) is int or (isinstance(value, dict) and "name" in value):
            retired[int(number)] = value
    return retired
