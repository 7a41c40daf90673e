"""An object of one map as another must write it: in its form, with its gids and its paths."""

from collections.abc import Iterable

from tui_editor.core.base.errors import EditorError
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import object_properties, walked
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.files import path_for
from tui_editor.core.tiled.placing import own_points
from tui_editor.core.tiled.properties import ResolvedProperty
from tui_editor.core.tiled.schema import SHAPES_WITH_POINTS, ObjectSpec

from .properties import ValueOf, restated, value_for
from .tile_matching import matching_gid

_PLAIN_FIELDS = ("name", "x", "y", "width", "height", "ellipse", "capsule", "point")
_DEFAULTS = {"rotation": 0, "opacity": 1, "visible": True}  # which only an instance need state


def own_properties(spec: ObjectSpec, assets: Assets) -> list[ResolvedProperty]:
    if not spec.properties:
        return []
    return [entry for entry in object_properties(assets.resolved(spec), assets) if entry.own]


def written_anew(
    spec: ObjectSpec, source: Assets, document: MapDocument, target: Assets
) -> MapObject:
    """From what it means alone."""
    fields = {name: value for name in _PLAIN_FIELDS if (value := getattr(spec, name))}
    for name, default in _DEFAULTS.items():
        if (value := getattr(spec, name)) is not None and (spec.template or value != default):
            fields[name] = value
    if spec.class_name:
        fields["type"] = spec.class_name
    if spec.shape in SHAPES_WITH_POINTS:
        fields[spec.shape] = own_points(spec)
    if isinstance(spec.text, dict):
        fields["text"] = spec.text_settings()
    written = document.new_object(**fields, **_outward_fields(spec, source, target))
    for entry in own_properties(spec, source):
        written = written.with_property(restated(entry, value_for(target.path)))
    return written


def transplanted(
    each: MapObject, source: Assets, document: MapDocument, target: Assets
) -> MapObject:
    """With its own text where the two maps are written alike. It keeps its id for now."""
    if not each.is_written_like(document.frame):
        written = written_anew(each.spec, source, document, target)
        return written.with_fields(id=each.spec.id or None, **_unknown_fields(each))
    tree = own_properties(each.spec, source)
    each = with_values(each, tree, value_for(target.path))
    return each.with_fields(**_outward_fields(each.spec, source, target))


def with_values(each: MapObject, tree: Iterable[ResolvedProperty], value_of: ValueOf) -> MapObject:
    """With any of its own values that `value_of` changes."""
    for top in tree:
        if any(_is_changed(entry, value_of) for _, entry in walked([top])):
            each = each.with_property(restated(top, value_of))
    return each


def _is_changed(entry: ResolvedProperty, value_of: ValueOf) -> bool:
    is_plain = entry.type not in ("class", "list")
    return bool(entry.own) and is_plain and value_of(entry) != entry.spec.scalar()


def _outward_fields(spec: ObjectSpec, source: Assets, target: Assets) -> dict[str, object]:
    """Those that mean something outside the object."""
    fields: dict[str, object] = {}
    if spec.gid:
        fields["gid"] = matching_gid(spec.gid, source.gids, target.gids)
    if spec.template:
        fields["template"] = path_for(target.path, spec.template, source.path)
    return fields


def _unknown_fields(each: MapObject) -> dict[str, object]:
    """Those that other programs have added. Only plain ones can be put in another form."""
    known = {*ObjectSpec.__struct_encode_fields__, "properties"}
    fields = {name: value for name, value in each.frame.tree().items() if name not in known}
    odd = [
        name for name in fields if isinstance(fields[name], dict | list) or not name.isidentifier()
    ]
    elements = (
        name for name in each.frame.spellings() if name.startswith("<") and name[1].isalpha()
    )
    odd += [name for name in elements if name.strip("<>") not in known]
    if odd:
        raise EditorError(f"an object holds '{odd[0]}', which can't be written in this map's form")
    return fields
