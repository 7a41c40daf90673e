"""Adding objects to a map."""

import math
from collections.abc import Iterator
from typing import Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.editor.command import Commands, Suggestions
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.maps.changes.objects.clips import Home, LooseObject, ObjectClip, loose_copy
from tui_editor.core.maps.changes.stamps import Stamp
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.maps.editor.objects import stock
from tui_editor.core.maps.editor.objects.entries import project_names
from tui_editor.core.maps.editor.objects.stock import Stock
from tui_editor.core.maps.editor.plane import MapPlane
from tui_editor.core.scene.commands.adding import (
    add_clip,
    add_rectangle,
    finish_drawing,
    start_drawing,
)
from tui_editor.core.scene.commands.cursor import point_or_cursor
from tui_editor.core.scene.selection import chosen
from tui_editor.core.scene.values import spelled
from tui_editor.core.tiled.files import find
from tui_editor.core.tiled.placing import object_bounds
from tui_editor.core.tiled.schema import ObjectSpec
from tui_editor.core.tiled.tilesets import NUMBER_BITS

commands = Commands("Place", KEY_MODE)

_LONGEST_ROW = 10_000
_BRUSH = "tile"


def _shelves(context: MapContext) -> Iterator[tuple[str, dict[str, Stock]]]:
    """All that can be added, the nearest first. The later ones read other files."""
    plane, assets = context.plane, context.assets
    yield "this map", context.memo(_stocks_here)(plane)
    yield "shape", stock.shape_stocks(context.document.grid, assets)
    yield "template", context.memo(stock.template_stocks)(assets)
    yield "other maps", context.memo(stock.stocks_among)(plane.game.neighbours().residents)
    across, down = context.document.grid
    yield (
        "project",
        {
            folded(name): stock.only(name, ObjectSpec(type=name, width=across, height=down), assets)
            for name in project_names(assets, "object")
        },
    )


def _stocks_here(plane: MapPlane) -> dict[str, Stock]:
    specimens, layers = plane.index.tally_of(plane.document).specimens, plane.document.layers
    residents = ((specimens[each], layer.name) for layer in layers for each in layer.objects)
    return stock.stocks_among(residents)


def _offers(context: MapContext, _: object) -> Iterator[Choice]:
    seen, offers = {_BRUSH}, []
    for shelf, stocks in _shelves(context):
        for key, each in stocks.items():
            if each.is_listed and key not in seen:
                seen.add(key)
                offers.append(_offer(each, shelf))
    yield from sorted(offers, key=lambda choice: choice.aside == "shape")
    if _brush_gid(context):
        yield Choice(_BRUSH, "the brush's tile, as an object", _BRUSH, aside="shape")


def _offer(each: Stock, shelf: str) -> Choice:
    spec, usual = each.new_spec(), each.usual()
    area = object_bounds(usual.assets.resolved(spec)[0])
    facts = [usual.class_] if usual.class_ and usual.class_ != each.word else []
    facts += [f"{area.width}×{area.height}"] if shelf != "shape" else []
    facts += [f"{key}={spelled(value)}" for key, value in spec.values().items()]
    aside = f"{len(each.residents):,} here" if shelf == "this map" else shelf
    return Choice(each.word, shortened(" ".join(facts), 200), each.word, aside=aside)


What = Annotated[str, Suggestions(_offers, "Add")]


def _stock_called(context: MapContext, word: str) -> Stock:
    known: list[str] = []
    for _, stocks in _shelves(context):
        if found := stocks.get(folded(word)):
            return found
        if found := _spelled_out(context, word):
            return found
        known += [each.word for each in stocks.values()]
    hint = suggestion(word, known) or "; add a rectangle, and give it that class"
    raise EditorError(f"the game's maps have nothing called '{shortened(word)}'{hint}")


def _spelled_out(context: MapContext, word: str) -> Stock | None:
    """A template by its path, or a tile by its gid or as the brush's."""
    assets = context.assets
    if stock.is_template(word):
        return stock.template_stock(word, find(word, assets.path), assets)
    is_gid = word.isascii() and word.isdigit() and len(word) <= 10
    if not is_gid and word.lower() != _BRUSH:
        return None
    gid = int(word) if is_gid else _brush_gid(context)
    if not gid:
        raise EditorError("there is no tile to add; take one as the brush first, or give its gid")
    tileset, number = assets.gids.owner(gid) or (None, 0)
    if gid >> 32 or not (tileset and tileset.has(number) and (size := tileset.size_of(number))):
        raise EditorError(f"no tile has gid {gid if gid >> 32 else gid & NUMBER_BITS}")
    return stock.only(
        tileset.name_of(number), ObjectSpec(gid=gid, width=size[0], height=size[1]), assets
    )


def _brush_gid(context: MapContext) -> int:
    brush = context.view.tiles.brush
    return brush.first_gid if isinstance(brush, Stamp) else 0


def _new_object(context: MapContext, found: Stock) -> tuple[LooseObject, Rect]:
    """With its top left at 0,0, and its bounds."""
    loose = loose_copy(found.new_spec(), found.usual().assets, context.document, context.assets)
    resolved, problem = context.assets.resolved(loose.instance.spec)
    if problem:
        raise EditorError(problem)
    return loose._replace(home=_home(context, found)), object_bounds(resolved)


def _home(context: MapContext, found: Stock) -> Home | None:
    """Games look for objects by their layer's name, so one goes where its kind usually is.

    It goes to the chosen layer if that has its kind already, or has nothing yet.
    """
    layers = context.document.layers
    if layers and (chosen_layer := layers[context.view.layer]).holds_objects:
        has_kind = any(name == chosen_layer.name for _, name in found.residents)
        if has_kind or not chosen_layer.objects:
            return None
    return Home(name) if (name := found.usual_layer()) else None


def _put(context: MapContext, objects: list[LooseObject], corner: Point) -> str:
    """Returns where, in words."""
    add_clip(context, ObjectClip(objects), corner)
    context.scene = context.scene._replace(cursor=corner)
    layer = context.document.layers[min(chosen(context)).layer]
    return f"at {corner[0]},{corner[1]} on {shortened(layer.name)}"


@commands.add("place", "a")
def place(context: MapContext, what: What, x: int | None = None, y: int | None = None) -> Reply:
    """Add an object like the game's others, a template, a shape or a tile; here, or at X Y."""
    found = _stock_called(context, what)
    loose, _ = _new_object(context, found)
    return f"Placed {found.word} {_put(context, [loose], point_or_cursor(context, x, y))}"


@commands.add("row", "r")
def row(context: MapContext, what: What, count: int, spacing: int | None = None) -> Reply:
    """Add a row of objects from the cursor. SPACING is the pixels from one to the next."""
    if not 1 <= count <= _LONGEST_ROW:
        raise EditorError(f"a row is 1 to {_LONGEST_ROW:,} objects")
    found, (x, y), (across, _) = (
        _stock_called(context, what),
        context.scene.cursor,
        context.scene.grid,
    )
    loose, area = _new_object(context, found)
    if spacing is None:
        spacing = (math.ceil(area.width / across) + 1) * across
    dx, dy = loose.shift
    objects = [loose._replace(shift=(dx + place * spacing, dy)) for place in range(count)]
    message = f"Placed {count:,} × {found.word} {_put(context, objects, (x, y))}"
    beyond = sum(not context.reach.holds((x + place * spacing, y)) for place in range(count))
    return f"{message}, {beyond:,} off the map" if beyond else message


@commands.add("box")
def box(context: MapContext, x: int, y: int, width: int, height: int) -> Reply:
    """Add a rectangle."""
    return add_rectangle(context, "rectangle", Rect(x, y, width, height))


@commands.add("draw-box", "b", repeats=False)
def draw_box(context: MapContext) -> Reply:
    """Start a rectangle at the cursor, or finish it."""
    if context.scene.band:
        return finish_drawing(context, "rectangle")
    start_drawing(context, "rectangle")
    return None
