"""What `place` and `row` offer, and what a word means among those."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, is_number, shortened, suggestion
from tui_editor.core.editor.command import Suggestions
from tui_editor.core.editor.replies import Choice
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.maps.changes.objects.tile_matching import matching_gid
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.objects import prototypes
from tui_editor.core.maps.editor.objects.examples import PlacedExample
from tui_editor.core.maps.editor.objects.properties import project_names
from tui_editor.core.maps.editor.objects.prototypes import Prototype
from tui_editor.core.maps.editor.plane import MapPlane
from tui_editor.core.scene.properties.values import spelled
from tui_editor.core.tiled.files import find
from tui_editor.core.tiled.maps import ResolvedObject
from tui_editor.core.tiled.placing import object_bounds
from tui_editor.core.tiled.schema import ObjectSpec
from tui_editor.core.tiled.tilesets import GID_RANGE, NUMBER_BITS

if TYPE_CHECKING:
    from tui_editor.core.graphics.picture import Picture

_BRUSH = "tile"


def _sources(context: MapContext) -> Iterator[tuple[str, dict[str, Prototype]]]:
    """All that can be added, the nearest first. The later ones read other files."""
    plane, assets = context.plane, context.assets
    yield "this map", context.memo(_prototypes_here)(plane)
    yield "shape", prototypes.shape_prototypes(context.document.grid, assets)
    yield "template", context.memo(prototypes.template_prototypes)(assets)
    elsewhere = plane.other_maps.examples().placed
    yield "other maps", context.memo(prototypes.prototypes_among)(elsewhere)
    classes = project_names(assets, "object")
    yield "project", {folded(name): _of_class(context, name) for name in classes}


def _of_class(context: MapContext, name: str) -> Prototype:
    across, down = context.document.grid
    return Prototype.of_one(name, ObjectSpec(type=name, width=across, height=down), context.assets)


def _prototypes_here(plane: MapPlane) -> dict[str, Prototype]:
    examples, layers = plane.index.examples_of(plane.document).by_object, plane.document.layers
    placed = (
        PlacedExample(examples[each], layer.name) for layer in layers for each in layer.objects
    )
    return prototypes.prototypes_among(placed)


def _offers(context: MapContext, _: object) -> Iterator[Choice]:
    seen, offers = {_BRUSH}, []
    for source, by_word in _sources(context):
        for key, each in by_word.items():
            if each.is_listed and key not in seen and _has_its_tile(context, each):
                seen.add(key)
                offers.append(_offer(each, source, context.theme.panel))
    yield from sorted(offers, key=lambda choice: choice.aside == "shape")
    if context.tile_view.brush_gid:
        yield Choice(_BRUSH, "the brush's tile, as an object", _BRUSH, aside="shape")


def _has_its_tile(context: MapContext, each: Prototype) -> bool:
    """Another map's object may be from a tileset that this one lacks."""
    try:
        matching_gid(each.usual.spec.gid, each.usual.assets.gids, context.assets.gids)
    except EditorError:
        return False
    return True


def _offer(each: Prototype, source: str, paper: int) -> Choice:
    spec, usual = each.new_spec(), each.usual
    resolved = usual.assets.resolved(spec)
    area = object_bounds(resolved)
    details = [usual.class_] if usual.class_ and usual.class_ != each.word else []
    details += [f"{area.width}×{area.height}"] if source != "shape" else []
    details += [f"{key}={spelled(value)}" for key, value in spec.values().items()]
    preview = partial(_tile_picture, resolved, paper) if resolved.spec.gid else None
    aside = f"{len(each.placed):,} here" if source == "this map" else source
    return Choice(each.word, shortened(" ".join(details), 200), each.word, preview, aside)


def _tile_picture(resolved: ResolvedObject, paper: int, room: Camera, seconds: float) -> Picture:
    from tui_editor.core.maps.render.tile_art import tile_preview  # a script draws nothing

    return tile_preview(resolved.gids, resolved.spec.gid, paper, room, seconds)


What = Annotated[str, Suggestions(_offers, "Add", novel="a rectangle of a new class")]


def prototype_called(context: MapContext, word: str, may_be_new: bool) -> Prototype:
    known: list[str] = []
    for _, by_word in _sources(context):
        if found := by_word.get(folded(word)) or _spelled_out(context, word):
            return found
        known += [each.word for each in by_word.values()]
    if may_be_new and word:
        return _of_class(context, word)
    hint = suggestion(word, known) or "; --new makes it a new class"
    raise EditorError(f"the game's maps have nothing called '{shortened(word)}'{hint}")


def _spelled_out(context: MapContext, word: str) -> Prototype | None:
    """A template by its path, or a tile by its gid or as the brush's."""
    assets = context.assets
    if prototypes.is_template(word):
        return prototypes.template_prototype(word, find(word, assets.path), assets)
    is_gid = is_number(word)
    if not is_gid and word.lower() != _BRUSH:
        return None
    gid = int(word) if is_gid else context.tile_view.brush_gid
    if not gid:
        raise EditorError("there is no tile to add; take one as the brush first, or give its gid")
    tileset, number = assets.gids.owner(gid) or (None, 0)
    if gid not in GID_RANGE:
        raise EditorError(f"no tile has gid {gid}")
    if not (tileset and tileset.has(number) and (size := tileset.size_of(number))):
        raise EditorError(f"no tile has gid {gid & NUMBER_BITS}")
    width, height = size
    spec = ObjectSpec(gid=gid, width=width, height=height)
    return Prototype.of_one(tileset.name_of(number), spec, assets)
