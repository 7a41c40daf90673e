"""What messages and command lines call a map's layers, whose names may be the same or empty."""

from collections.abc import Callable, Iterator, Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer

CONTENTS = {
    "tilelayer": "tiles",
    "objectgroup": "objects",
    "imagelayer": "picture",
    "group": "group",
}


def layer_number(index: int) -> str:
    """Layers are counted from 1 in file order, which is from the back."""
    return f"#{index + 1}"


def layer_word(document: MapDocument, index: int) -> str:
    """Its name where that tells it from the others, and else its number."""
    name = document.layers[index].name
    is_plain = name.isprintable() and layers_called(document, name) == [index]
    return name if name and is_plain else layer_number(index)


def layer_title(document: MapDocument, index: int) -> str:
    """`'ground'`, or `'leaves' #5` where there are two."""
    name, word = document.layers[index].name, layer_word(document, index)
    return f"'{shortened(name, 24)}'" + ("" if word == name else f" {word}")


def layers_called(document: MapDocument, word: str) -> list[int]:
    """By `#NUMBER`, by name, by `GROUP/NAME`, in another letter case, or by a bare number."""
    names = [placement.names for placement in document.placements]
    ways: Sequence[Callable[[int], bool]] = (
        lambda index: word == layer_number(index),
        lambda index: word == names[index][-1],
        lambda index: word == "/".join(names[index]),
        lambda index: folded(word) in map(folded, (names[index][-1], "/".join(names[index]))),
        lambda index: word == str(index + 1),
    )
    matches = (list(filter(is_meant, range(len(names)))) for is_meant in ways)
    return next(filter(None, matches), [])


def layer_called(document: MapDocument, word: str, *, of_tiles: bool = False) -> int:
    found = layers_called(document, word)
    if not found:
        hint = suggestion(word, (layer.name for layer in document.layers))
        raise EditorError(f"there is no layer '{shortened(word)}'{hint}")
    if of_tiles:
        found = [index for index in found if document.layers[index].tiles]
        if not found:
            raise EditorError(f"layer '{shortened(word)}' is not a layer of tiles")
    if len(found) > 1:
        numbers = shortened(" or ".join(map(layer_number, found)), 60)
        raise EditorError(f"{len(found)} layers are called '{shortened(word)}'; say {numbers}")
    return found[0]


def listed_order(document: MapDocument) -> list[int]:
    """As Tiled lists them: from the front, with each group above its own layers."""
    indexes = {layer: index for index, layer in enumerate(document.layers)}
    return [indexes[layer] for layer in _from_the_front(document.top_layers)]


def _from_the_front(layers: Sequence[Layer]) -> Iterator[Layer]:
    for layer in reversed(layers):
        yield layer
        yield from _from_the_front(layer.layers)


def locking_layer(document: MapDocument, index: int) -> int | None:
    """The layer itself if it is locked, or else a locked group that it is in."""
    depth = len(document.placements[index].names) + 1
    for around in range(index, -1, -1):
        if len(document.placements[around].names) < depth:
            depth -= 1
            if document.layers[around].spec.locked:
                return around
    return None


def is_locked(document: MapDocument, index: int) -> bool:
    return locking_layer(document, index) is not None
