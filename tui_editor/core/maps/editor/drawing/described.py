"""A map as data, for `show --json`."""

from collections.abc import Sequence

from tui_editor.core.base.errors import FormatError
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.objects.facts import facts_of, properties_of
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.model.tiles import gids_in
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.tiled.maps import PlacedLayer
from tui_editor.core.tiled.tilesets import Tileset

_LAYER_TYPES = {"tilelayer": "tiles", "objectgroup": "objects", "imagelayer": "image"}


def described(context: MapContext) -> dict[str, object]:
    """Tiles are many, so they are given only for an area that was asked for."""
    document, assets, area = context.document, context.assets, context.view.area
    layers = zip(document.layers, document.placements, strict=True)
    return {
        "size": (document.cells.width, document.cells.height),
        "corner": (document.cells.x, document.cells.y),
        "tile_size": document.grid,
        "infinite": document.spec.infinite,
        "area": area,
        "tick": context.view.tick,
        "properties": properties_of(document.spec, assets),
        "tilesets": [_tileset(*listed) for listed in assets.gids.listed],
        "layers": [_layer(context, layer, placement) for layer, placement in layers],
        "objects": _objects(context),
    }


def refs_in_area(context: MapContext) -> Sequence[ThingRef]:
    """The objects that touch the view's area; or all, where it has none."""
    plane, cells = context.plane, context.view.area
    refs = sorted(plane.refs())
    if cells is None:
        return refs
    pixels = context.document.in_pixels(cells)
    return [ref for ref in refs if plane.area(ref).overlaps(pixels)]


def _objects(context: MapContext) -> list[dict[str, object]]:
    """`row` is what `pick object` takes."""
    document, wanted = context.document, set(refs_in_area(context))
    objects = []
    for row, ref in enumerate(sorted(context.plane.refs()), start=1):
        if ref in wanted:
            layer = document.layers[ref.layer]
            facts = facts_of(layer.objects[ref.row], layer.name, context.assets)
            objects.append({"row": row} | facts.as_data())
    return objects


def _tileset(first: int, found: Tileset | FormatError) -> dict[str, object]:
    if isinstance(found, FormatError):
        return {"first_gid": first, "name": None, "file": None, "problem": str(found)}
    return {"first_gid": first, "name": found.spec.name, "file": found.path, "problem": None}


def _layer(context: MapContext, layer: Layer, placement: PlacedLayer) -> dict[str, object]:
    spec, area = layer.spec, context.view.area
    data: dict[str, object] = {
        "name": layer.name,
        "type": _LAYER_TYPES.get(spec.type, spec.type),
        "groups": placement.names[:-1],
        "visible": placement.visible,
        "properties": properties_of(spec, context.assets),
    }
    if area and layer.tiles:
        data["tiles"] = [gids_in(row).tolist() for row in layer.tiles.rows_in(area)]
    return data
