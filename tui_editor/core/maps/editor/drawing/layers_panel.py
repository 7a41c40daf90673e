"""The side panel's list of layers, from the front, with the tile that each has at the cursor."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, padded
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import is_locked, layer_number, listed_order
from tui_editor.core.maps.editor.tiles.cells import LayerTile
from tui_editor.core.tiled.tilesets import NUMBER_BITS

_SIGNS = {"tilelayer": "▦", "objectgroup": "◇", "imagelayer": "▣", "group": "▾"}
_DEEPEST_INDENT = 5


class _ListedLayers(NamedTuple):
    document: MapDocument
    chosen: int
    shown: Collection[int]
    here: Sequence[LayerTile]


def layers_panel(context: MapContext, size: Point) -> Panel:
    here = context.tiles_here if context.view.is_painting else ()
    listing = _ListedLayers(context.document, context.view.layer, context.shown_layers, here)
    return context.memo(_panel)(listing, size, context.theme)


def _panel(listing: _ListedLayers, size: Point, theme: Theme) -> Panel:
    document, here = listing.document, dict(listing.here)
    lines, order = Panel(size, theme), listed_order(document)
    lines.heading("Layers", "tile here" if here else str(len(order)))
    for row in lines.page(len(order), order.index(listing.chosen) if order else 0):
        index = order[row]
        layer, depth = document.layers[index], len(document.placements[index].names) - 1
        pointer, ink = " ", theme.ink if index in listing.shown else theme.line
        if index == listing.chosen:
            pointer, ink = "▸", theme.accent | BOLD
        start = f"{pointer}{' ' * min(depth, _DEEPEST_INDENT)}{_SIGNS[layer.spec.type]} "
        note, note_ink = _note(listing, index), theme.dim
        if index in here:
            note, note_ink = f"{note} {here[index] & NUMBER_BITS}", theme.good
        name = padded(start + layer.name, lines.width - len(note))
        lines.line((name, ink), (note, note_ink), click=f"layer {layer_number(index)}")
    return lines


def _note(listing: _ListedLayers, index: int) -> str:
    if index not in listing.shown:
        return " hidden"
    return " locked" if is_locked(listing.document, index) else ""
