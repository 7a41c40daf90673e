"""What a game would read of a map's objects: plain values, with all that they inherit."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled.maps import Written
from tui_editor.core.tiled.placing import own_points
from tui_editor.core.tiled.properties import resolve_properties
from tui_editor.core.tiled.schema import Part


class ObjectFacts(NamedTuple):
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
    properties: dict[str, Any]


def facts_of(part: MapObject, layer: str, assets: Assets) -> ObjectFacts:
    (spec, gids, written), _ = assets.resolved(part.spec)
    class_name, uses = spec.class_name, {"object"}
    if spec.gid and (owner := gids.owner(spec.gid)):
        tileset, number = owner
        written = [(tileset.spec_of(number), tileset.path), *written]
        if not class_name:
            class_name, uses = tileset.spec_of(number).class_name, {"object", "tile"}
    has_points = spec.shape in ("polygon", "polyline")
    return ObjectFacts(
        id=spec.id,
        layer=layer,
        name=spec.name,
        class_name=class_name,
        shape="tile" if spec.gid else spec.shape,
        x=_plain(spec.x),
        y=_plain(spec.y),
        width=_plain(spec.width),
        height=_plain(spec.height),
        rotation=_plain(spec.rotation or 0),
        gid=spec.gid,
        points=[(_plain(x), _plain(y)) for x, y in own_points(spec)] if has_points else [],
        properties=_values(written, class_name, uses, assets),
    )


def own_properties(part: Part, use: str, assets: Assets) -> dict[str, Any]:
    """Of the map or a layer, as `use` says, with the defaults of its class."""
    return _values([(part, assets.path)], part.class_, {use}, assets)


def _values(
    written: Sequence[Written], class_name: str, uses: set[str], assets: Assets
) -> dict[str, Any]:
    entries = [(part.entries(), path) for part, path in written]
    try:
        folder = assets.path.parent
        return resolve_properties(entries, class_name, uses, assets.project, folder).values
    except FormatError:  # of the project, which `check` reports
        return {name: value for part, _ in written for name, value in part.values().items()}


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
