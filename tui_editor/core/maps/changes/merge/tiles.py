"""Merging one layer's tiles cell by cell, and writing them into its text."""

from array import array
from collections.abc import Iterator
from itertools import compress

from tui_editor.core.base.text import plural
from tui_editor.core.maps.changes.comparing import words
from tui_editor.core.maps.changes.comparing.cells import (
    Patch,
    Stretch,
    are_alike,
    cut_to,
    patches,
    unlike_flags,
    unlike_rows,
)
from tui_editor.core.maps.changes.comparing.meanings import storage_of
from tui_editor.core.maps.changes.comparing.shifts import NO_SHIFT, shift_of_layer
from tui_editor.core.maps.changes.comparing.version import Key, Version
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.formats.syntax.json_nodes import JsonNode
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.maps.formats.tile_text import TileText
from tui_editor.core.maps.model.tiles import GID_BYTES, Run, TileChunk, Tiles, gids_in

from .sides import MapReferee, Sides, Spot

_MOST_CONFLICTS = 50  # on one layer; the last takes in all the rest
_STORAGE_FIELDS = ("encoding", "compression", "width", "height", "startx", "starty")


def merged_tiles(sides: Sides, key: Key, referee: MapReferee) -> Tiles:
    """Of a layer that all three versions have."""
    base, ours, theirs = (version.tiles[key] for version in sides)
    if (are_alike(base, theirs) and base.bounds == theirs.bounds) or are_alike(ours, theirs):
        return ours
    if are_alike(base, ours) and base.bounds == ours.bounds:
        return theirs
    name = sides.name_of(key)
    upheavals = [_upheaval(base, side) for side in (ours, theirs)]
    if any(upheavals) and not referee.is_settling:
        said = (deed or "changed its tiles" for deed in upheavals)
        return theirs if referee.is_for_theirs(Spot(key), name, *said) else ours

    runs: list[Run] = []
    contested: list[Stretch] = []
    for x, y, old, other in unlike_rows(base, theirs):
        mine = ours.row(x, y, len(old) // GID_BYTES)
        if mine not in (old, other):
            other, flags = _merged_row(old, mine, other)
            contested.append(Stretch(x, y, flags))
        runs.append((x, y, other))
    for patch in _at_most(patches(contested)):
        place = f"{name}, {plural(patch.size, 'tile')} {words.place_of(patch)}"
        said = (_painting(patch, side) for side in (ours, theirs))
        if referee.is_for_theirs(Spot(key, patch.middle), place, *said):
            runs += _runs_of(patch, theirs)
    return ours.with_runs(runs)


def _upheaval(old: Tiles, new: Tiles) -> str:
    """What was done to a whole layer, so that the other side's cells wouldn't fit it."""
    if not new.growth and new.bounds != old.bounds:
        return "resized it"
    shift = shift_of_layer(old, new)
    return "" if shift == NO_SHIFT else f"shifted it {words.shift(shift)}"


def _merged_row(base: bytes, ours: bytes, theirs: bytes) -> tuple[bytes, bytes]:
    """With our side of the cells that both changed, and a flag for each of those."""
    old, other = gids_in(base), gids_in(theirs)
    merged, is_contested = array("I", ours), bytearray(len(old))
    for x in compress(range(len(old)), unlike_flags(base, theirs)):
        if merged[x] == old[x]:
            merged[x] = other[x]
        is_contested[x] = merged[x] != other[x]
    return merged.tobytes(), bytes(is_contested)


def _at_most(found: list[Patch]) -> list[Patch]:
    first, rest = found[: _MOST_CONFLICTS - 1], found[_MOST_CONFLICTS - 1 :]
    return [*first, Patch([each for patch in rest for each in patch.stretches])] if rest else first


def _runs_of(patch: Patch, tiles: Tiles) -> Iterator[Run]:
    for x, y, flags in patch.stretches:
        for flagged in flags.split(b"\0"):
            if flagged:
                yield x, y, tiles.row(x, y, len(flagged))
            x += len(flagged) + 1


def _painting(patch: Patch, tiles: Tiles) -> str:
    gids = set().union(*(gids_in(run) for _, _, run in _runs_of(patch, tiles)))
    if gids == {0}:
        return "erased it" if patch.size == 1 else "erased them"
    if len(gids) == 1:
        return f"painted {words.tile(gids.pop())}"
    return f"painted {len(gids)} different tiles"


def storing_side(sides: Sides, key: Key, referee: MapReferee) -> Version:
    """The side whose encoding, and whatever it wrote among the tiles, the layer is to have."""
    base, ours, theirs = (version.layers[key] for version in sides)
    if base.frame.text == theirs.frame.text:
        return sides.ours
    old, mine, other = map(storage_of, (base, ours, theirs))
    if other in (old, mine):
        return sides.ours
    said = (
        f"stored it as {new.encoding}" if new.oddities == old.oddities else "wrote among its tiles"
        for new in (mine, other)
    )
    is_theirs = mine == old or referee.is_for_theirs(Spot(key), sides.name_of(key), *said)
    return sides.theirs if is_theirs else sides.ours


def with_tiles(layer: Layer, tiles: Tiles) -> Node:
    """A layer's text with any other tiles. The rows that stay the same keep theirs."""
    own = layer.tiles
    assert own
    if own.growth or own.bounds == tiles.bounds or not tiles.bounds:
        runs = [(x, y, row) for x, y, _, row in unlike_rows(own, tiles)]
        return layer.with_tiles(own.with_runs(runs)).node
    area = tiles.bounds
    node = layer.frame.with_fields({"width": area.width, "height": area.height}).with_data("")
    (chunk,) = cut_to(area, tiles).chunks
    text = TileText.of(node, layer.spec, area, TileChunk.blank(area).rows)
    return node.with_data(text.written(chunk.rows))


def with_storage(node: Node, source: Node) -> Node:
    """A layer with another version's tiles, just as they are written there."""
    spellings = source.spellings()
    node = node.with_spellings({name: spellings.get(name) for name in _STORAGE_FIELDS})
    if isinstance(node, JsonNode):
        return node.with_data(source.data).with_inner("chunks", source.inner("chunks"))
    return node.with_inner("data", source.inner("data"))
