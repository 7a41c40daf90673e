"""What must hold for any map that can be read, when it is edited, compared and merged."""

import contextlib
from collections.abc import Iterator

from msgspec import structs

from tui_editor.core.base.errors import EditorError
from tui_editor.core.maps.changes.comparing.cells import are_alike
from tui_editor.core.maps.changes.diff import differences
from tui_editor.core.maps.changes.merge.rules import MapMergeRules
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.schema import Property

from . import seeds


@contextlib.contextmanager
def no_refusal() -> Iterator[None]:
    try:
        yield
    except EditorError as error:
        raise AssertionError(f"refused too late: {error}") from error


def edit_and_reread(data: bytes) -> None:
    document = MapDocument.decode(data)
    with no_refusal():
        assert document.encoded() == data
    edited = _edited(document, 1)
    saved = edited.encoded()
    with no_refusal():
        _require_same_meaning(MapDocument.decode(saved), edited)


def compare_and_merge(data: bytes) -> None:
    """It is the base of two sides' edits, and then one side against each form's usual map."""
    base = MapDocument.decode(data)
    ours, theirs = (_edited(base, side).encoded() for side in (1, 2))
    merge = MapMergeRules().merger("")
    with no_refusal():
        assert differences(base, MapDocument.decode(data)) == []
        assert differences(base, MapDocument.decode(ours))
        merged = MapDocument.decode(merge(data, data, theirs, ()).data)
        ids = [each.spec.id for each in base.objects if each.spec.id]
        if len(ids) == len(set(ids)):  # an edited object that shares its id may get a new one
            assert differences(merged, MapDocument.decode(theirs)) == []
        trios = [(data, ours, theirs)]
        for usual in (seeds.ODD_MAPS["as Tiled 1.8.tmx"], seeds.ODD_MAPS["as Tiled 1.8.tmj"]):
            differences(MapDocument.decode(usual), base)
            edited = _edited(MapDocument.decode(usual), 2).encoded()
            trios += [(usual, data, edited), (usual, edited, data)]
        for trio in trios:
            MapDocument.decode(merge(*trio, ()).data)


def _edited(document: MapDocument, side: int) -> MapDocument:
    document = document.with_property(Property(f"side {side}", "int", side))
    for index in range(len(document.layers)):
        document = document.with_layer(index, _edited_layer(document.layers[index], side))
        if objects := document.layers[index].objects:
            document = document.with_new_objects(index, objects[:1])
    return document.with_new_layer("layer", f"new {side}", 0 if document.layers else None)


def _edited_layer(layer: Layer, side: int) -> Layer:
    layer = layer.with_property(Property(f"side {side}", "string", "a\n<b>"))
    if layer.tiles:
        return layer.with_tiles(layer.tiles.changed({(side, 1): 70, (0, side): 0, (-40, side): 3}))
    if layer.holds_objects:
        return layer.with_objects(_edited_object(each, side) for each in layer.objects)
    return layer


def _edited_object(thing: MapObject, side: int) -> MapObject:
    if side == 1:
        return thing.moved(3, 0).with_name("é&").with_property(Property("speed", "float", 2.5))
    thing = thing.moved(0, -0.5).with_class("").without_property("to")
    return thing.with_points(thing.points[::-1]) if thing.points else thing


def _require_same_meaning(one: MapDocument, other: MapDocument) -> None:
    assert repr(one.spec) == repr(other.spec)  # as text, since a value may be NaN
    for ours, theirs in zip(one.layers, other.layers, strict=True):
        size = {"width": ours.spec.width, "height": ours.spec.height}  # an infinite layer's grows
        assert repr(ours.spec) == repr(structs.replace(theirs.spec, **size))
        assert repr([each.spec for each in ours.objects]) == repr(
            [each.spec for each in theirs.objects]
        )
        assert not (ours.tiles and theirs.tiles) or are_alike(ours.tiles, theirs.tiles)
