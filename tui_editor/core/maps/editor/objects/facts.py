"""What a game would read of a map's objects: plain values, with all that they inherit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.maps.changes.objects.tile_matching import matching_gid
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import class_of, object_properties, whole_properties
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.placing import own_points
from tui_editor.core.tiled.properties import plain_values
from tui_editor.core.tiled.schema import Part


@dataclass(frozen=True)
class ObjectFacts:
    """Its position and size are as the file states them, so a tile's is its bottom left."""

    id: int  # 0 in a map from before objects had them
    layer: str
    name: str
    class_name: str
    shape: str
    x: float
    y: float
    width: float
    height: float
    rotation: float
    gid: int
    points: Sequence[tuple[float, float]]
    properties: dict[str, Any] = field(hash=False)
    key: object = field(repr=False)  # the same for one object through all its edits

    def as_data(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "key"}


def facts_of(part: MapObject, layer: str, assets: Assets) -> ObjectFacts:
    resolved = assets.resolved(part.spec)
    spec = resolved.spec
    return ObjectFacts(
        id=spec.id,
        layer=layer,
        name=spec.name,
        class_name=class_of(resolved),
        shape="tile" if spec.gid else spec.shape,
        x=_plain(spec.x),
        y=_plain(spec.y),
        width=_plain(spec.width),
        height=_plain(spec.height),
        rotation=_plain(spec.rotation or 0),
        gid=_gid_in_map(resolved, assets),
        points=tuple((_plain(x), _plain(y)) for x, y in own_points(spec)),
        properties=plain_values(object_properties(resolved, assets), assets.path),
        key=part.frame.original,
    )


def _gid_in_map(resolved: ResolvedObject, assets: Assets) -> int:
    """A template counts gids by its own tileset. That count stays if the map lacks the tile."""
    try:
        return matching_gid(resolved.spec.gid, resolved.gids, assets.gids)
    except EditorError:
        return resolved.spec.gid


def properties_of(whole: Part, assets: Assets) -> dict[str, Any]:
    """Of the map or a layer."""
    return plain_values(whole_properties(whole, assets), assets.path)


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
