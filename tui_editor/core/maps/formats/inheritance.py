"""What an object, a layer or a map is called, and the properties that it has from anywhere."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PureWindowsPath

from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.properties import (
    OwnProperties,
    ResolvedProperty,
    object_uses,
    property_tree,
)

from .assets import Assets

KeyPath = tuple[str, ...]  # a property's name, then its member's; a list's items count from 1


def class_of(resolved: ResolvedObject) -> str:
    spec = resolved.spec
    return spec.class_name or (resolved.gids.spec_of(spec.gid).class_name if spec.gid else "")


def label_of(resolved: ResolvedObject) -> str:
    return resolved.spec.name or class_of(resolved) or made_from(resolved)


def made_from(resolved: ResolvedObject) -> str:
    """The name of its template or its tile, or else its shape."""
    spec = resolved.spec
    if spec.template:
        return PureWindowsPath(spec.template).stem
    if not spec.gid:
        return spec.shape
    if not (owner := resolved.gids.owner(spec.gid)):
        return "tile"
    tileset, number = owner
    return tileset.name_of(number)


def object_properties(resolved: ResolvedObject, assets: Assets) -> list[ResolvedProperty]:
    spec = resolved.spec
    written = [(part.entries(), path) for part, path in resolved.written]
    if spec.gid and (owner := resolved.gids.owner(spec.gid)):
        tileset, number = owner
        written.insert(0, (tileset.spec_of(number).entries(), tileset.path))
    return _tree(written, class_of(resolved), object_uses(spec.class_name), assets)


def whole_properties(spec: schema.Part, assets: Assets) -> list[ResolvedProperty]:
    """Of a map or a layer."""
    use = "map" if isinstance(spec, schema.MapSpec) else "layer"
    return _tree([(spec.entries(), assets.path)], spec.class_, {use}, assets)


def _tree(
    written: Sequence[OwnProperties], class_name: str, uses: set[str], assets: Assets
) -> list[ResolvedProperty]:
    """A damaged project is for `check` to tell of. The map is edited as if it had none."""
    for project in (assets.project, None):
        try:
            return property_tree(written, class_name, uses, project)
        except FormatError:
            continue
    return []


def named_members(entry: ResolvedProperty) -> Iterator[tuple[str, ResolvedProperty]]:
    for number, member in enumerate(entry.members, start=1):
        yield (str(number) if entry.type == "list" else member.spec.name), member


def walked(tree: Iterable[ResolvedProperty]) -> Iterator[tuple[KeyPath, ResolvedProperty]]:
    """Each property, and after it all that it holds."""
    for entry in tree:
        yield from _walked((entry.spec.name,), entry)


def _walked(path: KeyPath, entry: ResolvedProperty) -> Iterator[tuple[KeyPath, ResolvedProperty]]:
    yield path, entry
    for name, member in named_members(entry):
        yield from _walked((*path, name), member)
