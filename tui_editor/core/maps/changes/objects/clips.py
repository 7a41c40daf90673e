"""Objects on the clipboard, and on their way into a map."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import walked
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.placing import Exact, exact_bounds
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import ObjectSpec

from .rewriting import own_properties, transplanted, with_values, written_anew
from .shaping import shifted

_NEW_LAYER = "Objects"


class PreferredLayer(NamedTuple):
    """The layer that an object would rather go to."""

    name: str
    place: int = -1  # its index, which tells apart layers of one name


class LooseObject(NamedTuple):
    """One that is on no layer. With `shift`, its position is from the clip's top left."""

    instance: MapObject
    shift: tuple[Decimal, Decimal] = (Decimal(0), Decimal(0))
    preferred: PreferredLayer | None = None


class CopiedObjects(NamedTuple):
    objects: Sequence[LooseObject]
    assets: Assets  # of the map that they are from
    chosen_layer: int  # there, at the time


class ObjectClip(NamedTuple):
    """Objects that are written for the map at `assets.path`."""

    objects: Sequence[LooseObject]
    is_from_here: bool = False  # so that their ids, and those that they refer to, mean the same
    cleared: int = 0  # references to objects that were left in another map


def shift_between(old: Exact, new: Exact) -> tuple[Decimal, Decimal]:
    """What keeps an object in its place, as it goes from one layer's offset to another's."""
    dx, dy = (Decimal(f"{was - now:.6f}").normalize() for was, now in zip(old, new, strict=True))
    return dx, dy


def loose_copy(
    spec: ObjectSpec, source: Assets, document: MapDocument, target: Assets
) -> LooseObject:
    """A new object like one of any map, which refers to no other."""
    each = written_anew(spec, source, document, target)
    each = _referring(each, dict.fromkeys(_references(each, target), 0), target)
    x, y, _, _ = exact_bounds(target.resolved(each.spec))
    return LooseObject(each, shift_between((0, 0), (x, y)))


def clip_for(copied: CopiedObjects, document: MapDocument, assets: Assets) -> ObjectClip:
    is_from_here = copied.assets.path == assets.path
    is_written_alike = all(each.is_written_like(document.frame) for each, _, _ in copied.objects)
    if is_written_alike and copied.assets.has_same_gids(assets):
        return ObjectClip(copied.objects, is_from_here)
    ids = {loose.instance.spec.id for loose in copied.objects}
    objects, cleared = [], 0
    for loose in copied.objects:
        each = loose.instance
        strays = set() if is_from_here else _references(each, copied.assets) - ids
        each = _referring(each, dict.fromkeys(strays, 0), copied.assets)
        objects.append(loose._replace(instance=transplanted(each, copied.assets, document, assets)))
        cleared += len(strays)
    return ObjectClip(objects, is_from_here, cleared)


def _references(each: MapObject, assets: Assets) -> set[object]:
    tree = own_properties(each.spec, assets)
    entries = (entry for _, entry in walked(tree) if entry.own and entry.type == "object")
    return {entry.spec.scalar() for entry in entries} - {0, ""}


def _referring(each: MapObject, new_ids: Mapping[object, int], assets: Assets) -> MapObject:
    def value_of(entry: ResolvedProperty) -> object:
        value = entry.spec.scalar()
        return new_ids.get(value, value) if entry.type == "object" else value

    return with_values(each, own_properties(each.spec, assets), value_of) if new_ids else each


def with_clip(
    document: MapDocument, assets: Assets, clip: ObjectClip, corner: Point, layers: Sequence[int]
) -> MapDocument:
    """`layers` may take new objects, the likeliest first. With none, a layer is added."""
    if not layers:
        document = document.with_new_layer("objectgroup", _NEW_LAYER)
        layers = [len(document.layers) - 1]
    by_layer: dict[int, list[MapObject]] = {}
    for each, (dx, dy), preferred in clip.objects:
        index = _layer_for(preferred, document, layers)
        x, y = shift_between(corner, document.placements[index].offset)
        by_layer.setdefault(index, []).append(shifted(each, dx + x, dy + y))
    arriving = [each for objects in by_layer.values() for each in objects]
    if clip.is_from_here and _were_cut(arriving, document):
        for index, objects in by_layer.items():
            layer = document.layers[index]
            document = document.with_layer(index, layer.with_objects([*layer.objects, *objects]))
        return document
    first = document.next_object_id
    new_ids: dict[object, int] = {
        each.spec.id: number if first else 0
        for number, each in enumerate(arriving, first)
        if each.spec.id
    }
    for index, objects in by_layer.items():
        followed = [_referring(each, new_ids, assets) for each in objects]
        document = document.with_new_objects(index, followed)
    return document


def _layer_for(
    preferred: PreferredLayer | None, document: MapDocument, layers: Sequence[int]
) -> int:
    named = [
        index for index in layers if preferred and document.layers[index].name == preferred.name
    ]
    return preferred.place if preferred and preferred.place in named else (named or layers)[0]


def _were_cut(objects: Collection[MapObject], document: MapDocument) -> bool:
    """Such objects keep their ids, so that whatever referred to them does again."""
    ids, counter = {each.spec.id for each in objects}, document.spec.nextobjectid
    if 0 in ids or (counter and max(ids) >= counter):
        return False
    return not any(each.spec.id in ids for each in document.objects)
