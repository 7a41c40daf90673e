"""Giving the tiles of several versions one numbering, whatever first gids their tilesets have."""

import posixpath
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from tui_editor.core.documents.merge.ordering import merged_order
from tui_editor.core.documents.merge.three_way import three_way
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.maps.formats.syntax.nodes import Node
from tui_editor.core.maps.model.tiles import gids_in
from tui_editor.core.tiled.schema import TilesetSpec
from tui_editor.core.tiled.tilesets import NUMBER_BITS

from .cells import filled_rows, renumbered, used_gids
from .neighbours import Neighbours
from .version import Version

TilesetKey = tuple[str, str, int]  # its file or its name, and which of several such it is
_UNKNOWN_ROOM = 1 << 16  # gids to leave for a tileset that can't be read


class ListedTileset(NamedTuple):
    node: Node
    spec: TilesetSpec
    room: int  # the gids up to the next tileset; 0 for the last

    @property
    def label(self) -> str:
        return f"tileset '{self.spec.source or self.spec.name}'"


Listing = dict[TilesetKey, ListedTileset]  # in the order of their gids


def listing_of(version: Version) -> Listing:
    document = version.document
    found = zip(document.frame.children("tilesets"), document.spec.tilesets, strict=True)
    in_order = sorted(found, key=lambda each: each[1].firstgid)
    rooms = [later.firstgid - spec.firstgid for (_, spec), (_, later) in pairwise(in_order)]
    listing: Listing = {}
    seen = Counter[tuple[str, str]]()
    for (node, spec), room in zip(in_order, [*rooms, 0], strict=False):
        name = (posixpath.normpath(spec.source), "") if spec.source else ("", spec.name)
        seen[name] += 1
        listing[(*name, seen[name])] = ListedTileset(node, spec, room)
    return listing


def traced_listing(version: Version, base: Version) -> Listing:
    """One that took another's place, and most of its tiles' places, is that one renamed."""
    old, new = listing_of(base), listing_of(version)
    gone = {listed.spec.firstgid: key for key, listed in old.items() if key not in new}
    keys = {}
    for key, listed in new.items():
        if key not in old and (former := gone.get(listed.spec.firstgid)):
            before, after = set(_uses(base, old[former])), set(_uses(version, listed))
            if 2 * len(before & after) > len(before):
                keys[key] = former
    return {keys.get(key, key): listed for key, listed in new.items()}


def _uses(version: Version, listed: ListedTileset) -> Iterator[tuple[float, float, int]]:
    first = listed.spec.firstgid
    own = range(first, first + (listed.room or NUMBER_BITS))
    for tiles in version.tiles.values():
        for left, y, row in filled_rows(tiles):
            cells = enumerate(gids_in(row), left)
            yield from ((x, y, gid) for x, gid in cells if gid & NUMBER_BITS in own)
    specs = (each.spec for each in version.objects.values())
    yield from ((spec.x, spec.y, spec.gid) for spec in specs if spec.gid & NUMBER_BITS in own)


def _tiles_in_use(version: Version) -> set[int]:
    """Their gids, without flips."""
    gids = {each.spec.gid for each in version.objects.values()}
    return {gid & NUMBER_BITS for gid in gids.union(*map(used_gids, version.tiles.values()))}


class Numbering:
    """Every tileset of the base and two sides. Those that a side removed come last."""

    def __init__(self, versions: Sequence[Version], neighbours: Neighbours) -> None:
        self.listings = [traced_listing(version, versions[0]) for version in versions]
        base, ours, theirs = self.listings
        self.removed = [key for key in base if key not in ours or key not in theirs]
        self.firsts = _firsts(ours)
        if not _firsts(base) == self.firsts == _firsts(theirs):
            self.firsts = dict(self._laid_out(versions, neighbours))
        self.versions = list(map(self._renumbered, versions, self.listings, strict=True))

    def _laid_out(
        self, versions: Sequence[Version], neighbours: Neighbours
    ) -> Iterator[tuple[TilesetKey, int]]:
        needed = Counter[TilesetKey]()
        for version, listing in zip(versions, self.listings, strict=True):
            owners = _Owners(_firsts(listing))
            for key, number in filter(None, map(owners.of, _tiles_in_use(version))):
                needed[key] = max(needed[key], number + 1)
        first = three_way(*(min(_firsts(listing).values(), default=1) for listing in self.listings))
        staying = [key for key in merged_order(self.listings) if key not in self.removed]
        for key in (*staying, *self.removed):
            yield key, first
            first += max(self._room(key, neighbours), needed[key])

    def _room(self, key: TilesetKey, neighbours: Neighbours) -> int:
        """A side that changed it has seen the tileset grow or shrink."""
        old, *sides = (listing[key].room if key in listing else 0 for listing in self.listings)
        if room := max((room for room in sides if room != old), default=0) or old:
            return room
        specs = (listing[key].spec for listing in self.listings if key in listing)
        return max(map(neighbours.tile_count, specs)) or _UNKNOWN_ROOM

    def _renumbered(self, version: Version, listing: Listing) -> Version:
        if _firsts(listing).items() <= self.firsts.items():
            return version
        new_gid = partial(_Owners(_firsts(listing)).counted_from, self.firsts)

        def with_new_gid(each: MapObject) -> MapObject:
            gid = new_gid(each.spec.gid)
            return each if gid == each.spec.gid else each.with_fields(gid=gid)

        tiles = {key: renumbered(tiles, new_gid) for key, tiles in version.tiles.items()}
        return replace(version.with_objects(with_new_gid), tiles=tiles)

    def as_written(self, listing: Listing, gid: int) -> int:
        """A gid of this numbering, as the version with that listing has it."""
        return _Owners(self.firsts).counted_from(_firsts(listing), gid)

    def owners(self, gids: Iterable[int]) -> set[TilesetKey]:
        """The tilesets that some gids of this numbering count in."""
        owners = _Owners(self.firsts)
        return {found[0] for gid in gids if (found := owners.of(gid & NUMBER_BITS))}


def _firsts(listing: Listing) -> dict[TilesetKey, int]:
    return {key: listed.spec.firstgid for key, listed in listing.items()}


class _Owners:
    def __init__(self, firsts: dict[TilesetKey, int]) -> None:
        self._keys, self._firsts = list(firsts), list(firsts.values())

    def of(self, gid: int) -> tuple[TilesetKey, int] | None:
        """The tileset that a gid counts in, and its number there."""
        index = bisect_right(self._firsts, gid) - 1
        return (self._keys[index], gid - self._firsts[index]) if gid and index >= 0 else None

    def counted_from(self, firsts: dict[TilesetKey, int], gid: int) -> int:
        """The same tile, where its tileset has another first gid."""
        if not (found := self.of(gid & NUMBER_BITS)) or found[0] not in firsts:
            return gid
        key, number = found
        return gid & ~NUMBER_BITS | firsts[key] + number
