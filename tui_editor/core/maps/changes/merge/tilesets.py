"""Merging a map's list of tilesets."""

from collections.abc import Callable, Iterable
from functools import partial

from tui_editor.core.maps.changes.comparing.cells import are_alike
from tui_editor.core.maps.changes.comparing.meanings import NOTHING, meaning_of
from tui_editor.core.maps.changes.comparing.tilesets import ListedTileset, Numbering, TilesetKey
from tui_editor.core.maps.changes.comparing.version import ROOT, Version
from tui_editor.core.maps.formats.syntax.nodes import Node

from .sides import IrreconcilableError, MapReferee, Sides, Spot
from .takings import takings


def require_same_sheets(sides: Sides, numbering: Numbering) -> None:
    """In a sheet with another number of columns, the other side's gids are other tiles."""
    listings = dict(zip(sides, numbering.listings, strict=True))
    for side, other in sides.opposed:
        for key, listed in listings[side].items():
            old, others = (_columns(listings[each].get(key)) for each in (sides.base, other))
            is_recut = old and old == others and _columns(listed) not in (0, old)
            if is_recut and _has_placed_tiles(other, sides.base):
                deed = f"gave {listed.label} another number of columns"
                raise IrreconcilableError(*sides.in_order(side, deed, "placed tiles"))


def _columns(listed: ListedTileset | None) -> int:
    """0 unless the map itself says."""
    if not (listed and (spec := listed.spec).tilewidth and spec.imagewidth):
        return 0
    return int(spec.imagewidth - spec.margin + spec.spacing) // (spec.tilewidth + spec.spacing)


def _has_placed_tiles(side: Version, base: Version) -> bool:
    def gids(version: Version) -> set[object]:
        return {(key, each.spec.gid) for key, each in version.objects.items() if each.spec.gid}

    return not gids(side) <= gids(base) or any(
        key not in base.tiles or not are_alike(base.tiles[key], tiles)
        for key, tiles in side.tiles.items()
    )


def with_tilesets(
    node: Node,
    sides: Sides,
    referee: MapReferee,
    numbering: Numbering,
    used_gids: Callable[[], Iterable[int]],
) -> Node:
    """One that a side removed stays for as long as the result uses it."""
    in_use = numbering.owners(used_gids()) if numbering.removed else set()
    nodes = []
    for key, first in numbering.firsts.items():
        merged, is_wanted = _merged(key, sides, referee, numbering)
        if is_wanted or key in in_use:
            nodes.append(
                merged
                if merged.field("firstgid") == str(first)
                else merged.with_fields({"firstgid": first})
            )
    is_unchanged = set(nodes) == set(node.children("tilesets"))
    return node if is_unchanged else node.with_children("tilesets", nodes)


def _merged(
    key: TilesetKey, sides: Sides, referee: MapReferee, numbering: Numbering
) -> tuple[Node, bool]:
    """Its text, and whether it is to stay even if none of its tiles is used."""
    base, ours, theirs = found = [listing.get(key) for listing in numbering.listings]
    own = ours or theirs or base
    assert own
    texts = [listed.node.text for listed in found if listed]
    if len(set(texts)) == 1:
        return own.node, key not in numbering.removed
    meanings = [meaning_of(each.node, each.spec) if each else NOTHING for each in found]
    ask = partial(referee.is_for_theirs, Spot(ROOT), own.label)
    if ours and theirs:
        taken = takings(meanings, [sides.names[sides.ours], sides.names[sides.theirs]], ask)
        return taken.written_into(ours.node, theirs.node, theirs.spec), True
    if meanings[0] in meanings[1:]:
        return own.node, False
    said = ("changed it" if side else "removed it" for side in (ours, theirs))
    return own.node, ask(*said) == bool(theirs)
