"""Which property makes a thing a door, and which thing the name in it means."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

DOOR_KEY = "to"


def door_target(properties: Mapping[str, Any]) -> str:
    """The name that a door leads to. `set-as int to 2` stores a number, and 2 can be a name."""
    to = properties.get(DOOR_KEY)
    return str(to) if type(to) in (str, int) else ""


def meant_by[T](name: str, namesakes: Iterable[T], name_of: Callable[[T], str]) -> T | None:
    """Of things that have a name in any letter case, the first spelt just so, or else the first."""
    first = None
    for thing in namesakes:
        if name_of(thing) == name:
            return thing
        first = first or thing
    return first
