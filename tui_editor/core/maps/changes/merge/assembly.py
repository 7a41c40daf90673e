"""Putting the result's text together, from each member's merged text."""

from collections.abc import Iterator
from functools import partial

from tui_editor.core.maps.changes.comparing.cells import used_gids
from tui_editor.core.maps.changes.comparing.meanings import asides_of
from tui_editor.core.maps.changes.comparing.version import ROOT, Key, Version
from tui_editor.core.maps.formats.map_file import Envelope
from tui_editor.core.maps.formats.syntax.nodes import Group, Node
from tui_editor.core.maps.formats.syntax.xml_nodes import XmlNode
from tui_editor.core.maps.model.tiles import Tiles

from .ids import Ids
from .members import Membership
from .sides import MapReferee, Sides, Spot
from .takings import Takings, takings
from .tiles import merged_tiles, storing_side, with_storage, with_tiles


class Assembly:
    """A member that is left out is merged too, so that the conflicts are always the same."""

    def __init__(self, sides: Sides, referee: MapReferee, membership: Membership, ids: Ids) -> None:
        self._sides, self._referee, self._membership, self._ids = sides, referee, membership, ids
        self._takings: dict[Key, Takings] = {}
        self._tiles: dict[Key, Tiles] = {**sides.theirs.tiles, **sides.ours.tiles}
        self._storing: dict[Key, Version] = {}
        for key in sides.ours.parts:
            if key in membership.winners:
                self._take_whole(key, membership.winners[key])
            elif key in sides.base.parts and key in sides.theirs.parts:
                self._merge(key)
        self._sides = ids.without_lost_references(sides, membership.kept)

    def _take_whole(self, key: Key, winner: Version) -> None:
        sides = self._sides
        self._takings[key] = Takings.all(sides.meaning(sides.ours, key), sides.meaning(winner, key))
        if key in winner.tiles:
            self._tiles[key], self._storing[key] = winner.tiles[key], winner

    def _merge(self, key: Key) -> None:
        base, ours, theirs = sides = self._sides
        if key == ROOT or base.members[key].frame.text != theirs.members[key].frame.text:
            meanings = [sides.meaning(version, key) for version in sides]
            ask = partial(self._referee.is_for_theirs, Spot(key), sides.name_of(key))
            self._takings[key] = takings(meanings, [sides.names[ours], sides.names[theirs]], ask)
        if key in base.tiles:
            self._storing[key] = storing_side(sides, key, self._referee)
            self._tiles[key] = merged_tiles(sides, key, self._referee)

    def map_node(self) -> Node:
        """But for its tilesets, size and counters."""
        return self._node(ROOT)

    def _node(self, key: Key) -> Node:
        _, ours, theirs = self._sides
        side = ours if key in ours.parts else theirs
        node = side.parts[key].frame
        if key in side.tiles:
            storing = self._storing.get(key, side)
            written = with_tiles(storing.layers[key], self._tiles[key])
            node = written if storing is side else with_storage(node, written)
        elif key in self._membership.children:
            node = self._with_members(node, key, side)
        if key in self._takings:
            source = theirs.parts[key]
            node = self._takings[key].written_into(node, source.frame, source.spec)
            if key in self._membership.children:
                node = self._with_comments_in_place(node, key)
        if key != ROOT and self._ids.of[key] != side.members[key].spec.id:
            node = node.with_fields({"id": self._ids.of[key] or None})
        return node

    def _with_members(self, node: Node, key: Key, side: Version) -> Node:
        if not (side.children[key] or self._membership.children[key]):
            return node
        group = self._group_of(key)
        nodes = list(map(self._node, self._membership.children[key]))
        return node if nodes == list(node.children(group)) else node.with_children(group, nodes)

    def _group_of(self, key: Key) -> Group:
        layer = self._sides.ours.layers.get(key) or self._sides.theirs.layers.get(key)
        return "objects" if layer and layer.holds_objects else "layers"

    def _with_comments_in_place(self, node: Node, key: Key) -> Node:
        """Each comment of theirs goes before the layer or object that it stood before."""
        source, group = self._sides.theirs.parts[key].frame, self._group_of(key)
        comments = [name for name in self._takings[key].aspects if name.startswith("<!--")]
        if comments and isinstance(node, XmlNode) and isinstance(source, XmlNode):
            places = {child: place for place, child in enumerate(self._membership.children[key])}
            for name in filter(set(comments).__contains__, source.spellings()):
                later = self._sides.theirs.children[key][source.members_before(name, group) :]
                if (follower := next(filter(places.__contains__, later), None)) is not None:
                    node = node.with_other_before(name, group, places[follower])
        return node

    def gids(self) -> Iterator[int]:
        """All that the result may use."""
        _, ours, theirs = self._sides
        for key in self._membership.kept:
            if key in self._tiles:
                yield from used_gids(self._tiles[key])
            elif key not in self._membership.children:
                is_theirs = (
                    key not in ours.objects or "gid" in self._takings.get(key, Takings()).aspects
                )
                yield (theirs if is_theirs else ours).objects[key].spec.gid

    def envelope(self) -> Envelope:
        """Ours, unless they changed the comments around the map."""
        base, ours, theirs = (version.document for version in self._sides)
        old, mine, other = map(asides_of, (base, ours, theirs))
        said = "changed them", "changed them in another way"
        ask = partial(self._referee.is_for_theirs, Spot(ROOT), "the comments around the map", *said)
        is_theirs = mine != other != old and (mine == old or ask())
        return (theirs if is_theirs else ours).envelope
