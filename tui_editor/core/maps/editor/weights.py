"""About how much memory two versions of a map don't share, by which undo knows how many to keep."""

from collections.abc import Iterable, Sequence

from tui_editor.core.base.sequences import unshared
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.model.tiles import TileChunk

# In bytes.
_VERSION = 32 << 10
_EDITED_OBJECT = 3 << 10
_LISTED_OBJECT = 24  # in the lists of the map, its layer and the layer's text
_REFERENCE = 8


def weight_between(one: MapDocument, other: MapDocument) -> int:
    ones, others = (
        {layer.frame.original: layer for layer in layers}
        for layers in unshared(one.layers, other.layers)
    )
    pairs = [(ones.get(key), others.get(key)) for key in ones.keys() | others]
    return _VERSION + sum(_of_objects(*pair) + _of_tiles(*pair) for pair in pairs)


def _of_objects(*layers: Layer | None) -> int:
    ones, others = (layer.objects if layer else () for layer in layers)
    return _LISTED_OBJECT * len(ones) + _EDITED_OBJECT * max(map(len, unshared(ones, others)))


def _of_tiles(*layers: Layer | None) -> int:
    chunks, other_chunks = map(_chunks_of, layers)
    rows, other_rows = map(_row_sizes, unshared(chunks, other_chunks))
    sizes = [_size_beside(rows, other_rows), _size_beside(other_rows, rows)]
    return _REFERENCE * (len(chunks) + len(rows)) + max(sizes)


def _chunks_of(layer: Layer | None) -> Sequence[TileChunk]:
    return layer.tiles.chunks if layer and layer.tiles else ()


def _row_sizes(chunks: Iterable[TileChunk]) -> dict[int, int]:
    """By identity, since rows that are equal needn't be shared."""
    return {id(row): len(row) for chunk in chunks for row in chunk.rows}


def _size_beside(rows: dict[int, int], others: dict[int, int]) -> int:
    return sum(rows[identity] for identity in rows.keys() - others.keys())
