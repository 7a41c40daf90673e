"""What messages and command lines call a plane's things."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from tui_editor.core.base.text import plural

from .plane import Plane, ThingRef


def named(plane: Plane[Any], refs: Collection[ThingRef]) -> str:
    """One thing's label, or a count for each noun: `2 doors and 1 wall`."""
    if len(refs) == 1:
        (only,) = refs
        return plane.thing(only).label + plane.whereabouts(refs)
    by_layer = Counter([ref.layer for ref in refs])
    by_noun = Counter[str]()
    for layer in sorted(by_layer, reverse=True):
        by_noun[plane.layers[layer].noun] += by_layer[layer]
    return counted(by_noun) + plane.whereabouts(refs)


def counted(by_noun: Mapping[str, int]) -> str:
    return " and ".join(plural(count, noun) for noun, count in by_noun.items() if count)


def with_remarks(message: str, remarks: Iterable[str]) -> str:
    return "; ".join(filter(None, [message, *remarks]))


def any_thing(plane: Plane[Any]) -> str:
    """`a door or a wall`."""
    return " or ".join(map(with_article, _nouns(plane, plane.front_to_back())))


def things_of(plane: Plane[Any], layers: Iterable[int]) -> str:
    """`doors or walls`."""
    return " or ".join(plural(2, noun).removeprefix("2 ") for noun in _nouns(plane, layers))


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.startswith(tuple("aeiou")) else f"a {noun}"


def _nouns(plane: Plane[Any], layers: Iterable[int]) -> Iterable[str]:
    return dict.fromkeys(plane.layers[layer].noun for layer in sorted(layers, reverse=True))


# Things are numbered from 1 for each noun, through all the layers that share it, from the back.


def number_of(plane: Plane[Any], ref: ThingRef) -> int:
    noun, number = plane.layers[ref.layer].noun, ref.row + 1
    for behind in plane.layers[: ref.layer]:
        if behind.noun == noun:
            number += behind.rows
    return number


def numbered(plane: Plane[Any], noun: str, number: int) -> ThingRef | None:
    row = number - 1
    for index, layer in enumerate(plane.layers):
        if layer.noun == noun:
            if 0 <= row < layer.rows:
                return ThingRef(index, row)
            row -= layer.rows
    return None


def pick_line(plane: Plane[Any], ref: ThingRef) -> str:
    """The command that goes to a thing."""
    return f"pick {plane.layers[ref.layer].noun} {number_of(plane, ref)}"
