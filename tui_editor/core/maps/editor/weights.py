"""About how much memory one version of a map takes beside another, with which it shares most."""

from collections.abc import Iterable, Sequence

from tui_editor.core.base.sequences import new_among
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.model.tiles import TileChunk

# In bytes.
_VERSION = 32 << 10
_NEW_OBJECT = 3 << 10
_REFERENCE = 8


def weight_beside(document: MapDocument, other: MapDocument) -> int:
    others = {layer.frame.original: layer for layer in other.layers}
    weight = _VERSION + _REFERENCE * len(document.objects)
    for layer in new_among(document.layers, other.layers):
        earlier = others.get(layer.frame.original)
        weight += _NEW_OBJECT * len(new_among(layer.objects, earlier.objects if earlier else ()))
        weight += 2 * _REFERENCE * len(layer.objects)  # its list of them, and that of its text
        weight += _weight_of_tiles(_chunks_of(layer), _chunks_of(earlier))
    return weight


def _weight_of_tiles(chunks: Sequence[TileChunk], earlier: Sequence[TileChunk]) -> int:
    rows, old_rows = _row_sizes(new_among(chunks, earlier)), _row_sizes(new_among(earlier, chunks))
    new_bytes = sum(rows[identity] for identity in rows.keys() - old_rows.keys())
    return _REFERENCE * (len(chunks) + len(rows)) + new_bytes


def _row_sizes(chunks: Iterable[TileChunk]) -> dict[int, int]:
    """By identity, since rows that are equal needn't be shared."""
    return {id(row): len(row) for chunk in chunks for row in chunk.rows}


def _chunks_of(layer: Layer | None) -> Sequence[TileChunk]:
    return layer.tiles.chunks if layer and layer.tiles else ()
