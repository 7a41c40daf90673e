"""Scenery that an import puts in front of objects. It is large and mostly clear."""

_PREFIX = "foreground-"


def foreground_name(screen: int) -> str:
    return f"{_PREFIX}{screen:03}"


def is_foreground(type_name: str) -> bool:
    return type_name.startswith(_PREFIX)
