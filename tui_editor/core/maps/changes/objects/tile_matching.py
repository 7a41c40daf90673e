"""The same tile in another map or template, whose tilesets may start at other gids."""

import os
from collections.abc import Hashable

from tui_editor.core.base.errors import EditorError
from tui_editor.core.tiled.tilesets import NUMBER_BITS, Gids, Tileset

_FLAGS = (1 << 32) - 1 - NUMBER_BITS


def matching_gid(gid: int, source: Gids, target: Gids) -> int:
    """With its flips. Refuses if the target has no tileset with that tile."""
    if source is target or not gid:
        return gid & (_FLAGS | NUMBER_BITS)
    if not (owner := source.owner(gid)):
        raise EditorError(f"the tileset of tile {gid & NUMBER_BITS} can't be read")
    tileset, number = owner
    candidates = [(first, each) for first, each in target.listed if isinstance(each, Tileset)]
    candidates.sort(key=lambda pair: _identity(pair[1]) != _identity(tileset))
    for first, other in candidates:
        if (found := _number_in(other, tileset, number)) is not None:
            return gid & _FLAGS | first + found
    name = tileset.spec.name or tileset.path.name
    raise EditorError(f"this map lacks the tileset '{name}'; add it first, with 'add-tileset'")


def _identity(tileset: Tileset) -> Hashable:
    return os.path.realpath(tileset.path), tileset.spec.name


def _number_in(other: Tileset, tileset: Tileset, number: int) -> int | None:
    wanted = _look(tileset, number)
    return next((each for each in (number, *other.tiles) if _look(other, each) == wanted), None)


def _look(tileset: Tileset, number: int) -> Hashable:
    """Equal for tiles that are the same part of the same picture."""
    spec, tile = tileset.spec, tileset.spec_of(number)
    part = tile if tile.has_picture else spec
    if not part.has_picture:
        return _identity(tileset), number
    written = tileset.path.parent / part.image.replace("\\", "/").replace("\0", "")
    picture = os.path.realpath(written) if part.image else part.imagedata
    if tile.has_picture:
        return picture, tile.x, tile.y, tile.width, tile.height
    return picture, spec.tilewidth, spec.tileheight, spec.margin, spec.spacing, number
