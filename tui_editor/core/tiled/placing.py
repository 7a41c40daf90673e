"""Where Tiled puts tiles and objects, in pixels. None of it needs Pillow."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from tui_editor.core.base.geometry import Point, Rect

from . import schema
from .maps import ResolvedObject, nearest
from .tilesets import FLIP_DIAGONAL, Tile

Exact = tuple[float, float]
Area = tuple[float, float, float, float]  # x, y, width and height, before rounding
_PLAIN_TILESET = schema.TilesetSpec()
_UNKNOWN_TILE = (32, 32)  # Tiled's size for the mark of a missing tile
_FARTHEST = 2**33


def object_bounds(resolved: ResolvedObject, offset: Exact = (0, 0)) -> Rect:
    """The upright rectangle around any object, at least a pixel each way.

    `offset` is its layer's. A picture is read only if no file states the size that is needed.
    """
    return rounded(exact_bounds(resolved, offset))


def exact_bounds(resolved: ResolvedObject, offset: Exact = (0, 0)) -> Area:
    spec = resolved.spec
    anchor, angle = anchor_of(spec, offset), spec.rotation or 0
    shape = "tile" if spec.gid else spec.shape
    if shape not in ("point", "ellipse", "polygon", "polyline"):
        return turned(object_frame(resolved, offset), angle, anchor)
    if shape == "ellipse":
        return _around_ellipse(object_frame(resolved, offset), angle, anchor)
    xs, ys = zip(*placed_points(spec, offset) or [anchor], strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def anchor_of(spec: schema.ObjectSpec, offset: Exact) -> Exact:
    """The point that an object's x and y give, and that it turns about."""
    return offset[0] + spec.x, offset[1] + spec.y


def object_frame(resolved: ResolvedObject, offset: Exact = (0, 0)) -> Area:
    """What a rectangle, an ellipse, a text or a tile object covers before it is turned."""
    spec = resolved.spec
    anchor = anchor_of(spec, offset)
    if not spec.gid:
        return (*anchor, spec.width, spec.height)
    tileset, number = resolved.gids.owner(spec.gid) or (None, 0)
    settings = tileset.spec if tileset else _PLAIN_TILESET
    is_shifted = settings.tileoffset.x or settings.tileoffset.y or settings.fillmode != "stretch"
    size = _UNKNOWN_TILE
    if tileset and (is_shifted or not (spec.width and spec.height)):
        size = tileset.size_of(number) or size
    return fitted_into(aligned_frame(spec, settings, size, anchor), settings, size, spec.gid)


def aligned_frame(
    spec: schema.ObjectSpec, tileset: schema.TilesetSpec, tile_size: Point, anchor: Exact
) -> Area:
    """The rectangle that an object's tile is fitted to. Its anchor is bottom left by default."""
    width, height = spec.width or tile_size[0], spec.height or tile_size[1]
    alignment = tileset.objectalignment.replace("unspecified", "bottomleft")
    x, y = anchor
    if alignment.endswith("right"):
        x -= width
    elif not alignment.endswith("left"):
        x -= width / 2
    if alignment.startswith("bottom"):
        y -= height
    elif not alignment.startswith("top"):
        y -= height / 2
    return x, y, width, height


def cell_frame(tile: Tile, grid: Point) -> Area:
    """The rectangle that a layer's tile is fitted to, from its cell's top left."""
    width, height = grid if tile.tileset.spec.tilerendersize == "grid" else tile.size
    return 0, grid[1] - height, width, height


def fitted_into(frame: Area, tileset: schema.TilesetSpec, tile_size: Point, gid: int) -> Area:
    """What a tile covers once it is fitted to a frame. A negative side is a mirrored one."""
    left, top, width, height = frame
    scale_x, scale_y = width / tile_size[0], height / tile_size[1]
    if tileset.fillmode == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    middle_x = left + width / 2 + tileset.tileoffset.x * scale_x
    middle_y = top + height / 2 + tileset.tileoffset.y * scale_y
    across, down = tile_size[0] * scale_x, tile_size[1] * scale_y
    if gid & FLIP_DIAGONAL:  # the sides swap, and the bottom left corner stays
        middle_x, middle_y = middle_x + (height - width) / 2, middle_y + (height - width) / 2
        across, down = down, across
    return middle_x - across / 2, middle_y - down / 2, across, down


def own_points(spec: schema.ObjectSpec) -> list[Exact]:
    """A polygon's or a polyline's, from its anchor. Any that can't be read are left out."""
    written = spec.polygon or spec.polyline
    if isinstance(written, str):
        pairs = [pair.split(",") for pair in written.split()]
    elif isinstance(written, list):
        pairs = [[each.get("x", 0), each.get("y", 0)] for each in written if isinstance(each, dict)]
    else:
        return []
    points = []
    for pair in pairs:
        with suppress(TypeError, ValueError, OverflowError):
            x, y = map(float, pair)
            if abs(x) <= _FARTHEST and abs(y) <= _FARTHEST:
                points.append((x, y))
    return points


def placed_points(spec: schema.ObjectSpec, offset: Exact = (0, 0)) -> list[Exact]:
    """A polygon's or a polyline's points, turned and in the map's pixels."""
    x, y = anchor = anchor_of(spec, offset)
    points = [(x + dx, y + dy) for dx, dy in own_points(spec)]
    return turned_points(points, spec.rotation or 0, anchor)


def in_draw_order(layer: schema.LayerSpec, objects: list[ResolvedObject]) -> list[ResolvedObject]:
    """From back to front."""
    if layer.draworder == "index":
        return objects
    return sorted(objects, key=lambda resolved: resolved.spec.y)


def turned(area: Area, angle: float, pivot: Exact) -> Area:
    """The upright rectangle around one that is turned clockwise about `pivot`."""
    left, top, width, height = area
    if not angle and width >= 0 and height >= 0:
        return area
    cos, sin = rotation(angle)
    dx, dy = left + width / 2 - pivot[0], top + height / 2 - pivot[1]
    across, down = abs(width * cos) + abs(height * sin), abs(width * sin) + abs(height * cos)
    x, y = pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos
    return x - across / 2, y - down / 2, across, down


def turned_points(points: Iterable[Exact], angle: float, pivot: Exact) -> list[Exact]:
    cos, sin = rotation(angle)
    x, y = pivot
    steps = ((point[0] - x, point[1] - y) for point in points)
    return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in steps]


def _around_ellipse(frame: Area, angle: float, pivot: Exact) -> Area:
    left, top, width, height = frame
    cos, sin = rotation(angle)
    ((x, y),) = turned_points([(left + width / 2, top + height / 2)], angle, pivot)
    across, down = math.hypot(width * cos, height * sin), math.hypot(width * sin, height * cos)
    return x - across / 2, y - down / 2, across, down


def rounded(area: Area) -> Rect:
    """Each edge goes to its nearest pixel, so that rectangles that touched still touch."""
    x, y, width, height = area
    left, top = nearest(x), nearest(y)
    return Rect(left, top, nearest(x + width) - left or 1, nearest(y + height) - top or 1)


@lru_cache(maxsize=64)
def rotation(angle: float) -> Exact:
    """Cosine and sine, exact at quarter turns."""
    radians = math.radians(angle)
    return round(math.cos(radians), 15), round(math.sin(radians), 15)
