"""Giving each layer and object its id in the result, with the references that follow it."""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from tui_editor.core.documents.merge.three_way import three_way
from tui_editor.core.maps.changes.comparing.neighbours import Neighbours
from tui_editor.core.maps.changes.comparing.references import Reference, references_in, repointed
from tui_editor.core.maps.changes.comparing.version import Key, Version
from tui_editor.core.maps.formats.syntax.nodes import Node

from .sides import MapReferee, Sides, Spot

_KeysOf = Callable[[Version], Collection[Key]]
_COUNTERS: dict[str, _KeysOf] = {
    "nextlayerid": lambda version: version.layers,
    "nextobjectid": lambda version: version.objects,
}


def with_shared_additions(sides: Sides, neighbours: Neighbours) -> Sides:
    """What both sides added alike is one thing, and takes our key."""
    base, ours, theirs = sides
    waiting: dict[object, list[Key]] = {}
    for key in reversed(ours.members):
        if key not in base.members:
            waiting.setdefault((ours.parents[key], ours.content(key)), []).append(key)
    if not waiting:
        return sides
    same: dict[Key, Key] = {}
    for key, parent in theirs.parents.items():
        if key not in base.members:
            alike = waiting.get((same.get(parent, parent), theirs.content(key)))
            if alike and sides.meaning(ours, alike[-1]) == sides.meaning(theirs, key):
                same[key] = alike.pop()
    # Equal numbers may refer to different objects.
    references = [each for each in references_in(theirs, neighbours) if each.holder in same]
    while unlike := [
        holder
        for holder, _, id_, is_sure in references
        if is_sure and holder in same and id_ in theirs.ids
        if same.get(theirs.ids[id_], theirs.ids[id_]) != ours.ids.get(id_)
    ]:
        same = {key: twin for key, twin in same.items() if key not in unlike}
    return Sides(base, ours, theirs.rekeyed(same))


class Ids:
    """Ours keep theirs. They don't depend on how any conflict is settled."""

    def __init__(self, sides: Sides, neighbours: Neighbours) -> None:
        self._sides, self._neighbours = sides, neighbours
        self._references = {version: references_in(version, neighbours) for version in sides}
        self._wanted = {
            self._target(side, reference)
            for side, _ in sides.opposed
            for reference in self._references[side]
            if reference.is_sure
        }
        older = {self._link(sides.base, each) for each in self._references[sides.base]}
        # Ours and theirs, by the objects that they refer to.
        self.new_references = [
            {
                target: each
                for each in self._references[side]
                if each.is_sure and (target := side.ids.get(each.id))
                if self._link(side, each) not in older
            }
            for side in (sides.ours, sides.theirs)
        ]
        self.of: dict[Key, int] = {}
        for counter in _COUNTERS:
            self.of |= self._given(counter)

    def _target(self, version: Version, reference: Reference) -> Key | None:
        """A side may have removed an object, and left references to it."""
        return version.ids.get(reference.id) or self._sides.base.ids.get(reference.id)

    def _link(self, version: Version, reference: Reference) -> object:
        return reference.holder, reference.path[0], self._target(version, reference)

    def _wish(self, key: Key) -> int:
        """The ids that they gave to a map that had none are left out, unless they are in use."""
        base, ours, theirs = (
            version.members[key].spec.id if key in version.members else None
            for version in self._sides
        )
        if ours is None or theirs is None:
            wish = ours or theirs or base
        else:
            wish = three_way(base, ours, theirs) if base else ours
        return wish or (theirs or ours or 0 if key in self._wanted else 0)

    def _given(self, counter: str) -> dict[Key, int]:
        base, ours, _ = sides = self._sides
        keys_of = _COUNTERS[counter]
        wishes = {key: self._wish(key) for version in sides for key in keys_of(version)}
        given = {
            key: wishes[key] for key in keys_of(ours) if wishes[key] == ours.members[key].spec.id
        }
        taken = set(given.values())
        if counter == "nextobjectid":  # or else a reference to nothing would find a new object
            taken |= {
                each.id
                for each in self._references[ours]
                if each.is_sure and not self._target(ours, each)
            }
        highest = max(wishes.values(), default=0)
        fresh = count(max(highest + 1, *(getattr(side.document.spec, counter) for side in sides)))
        # Their later ids move too, so that a later merge can see that those were given out again.
        clashes = [id_ for key, id_ in wishes.items() if key not in given and id_ in taken and id_]
        first_clash = min(clashes, default=highest + 1)
        we_have_ids = any(given.values())
        for key in sorted(wishes.keys() - given.keys(), key=lambda key: (wishes[key], key)):
            wish, is_new = wishes[key], key not in base.members
            must_move = wish and (wish in taken or (is_new and wish > first_clash))
            needs_one = not wish and we_have_ids and key not in ours.members
            given[key] = next(fresh) if must_move or needs_one else wish
            taken.add(given[key])
        return given

    def followed(self, referee: MapReferee) -> Sides:
        """The versions, with references that give these ids."""
        return Sides(*(repointed(each, dict(self._moves(each, referee))) for each in self._sides))

    def _moves(self, version: Version, referee: MapReferee) -> Iterator[tuple[Reference, int]]:
        sides, older = self._sides, set(self._references[self._sides.base])
        for reference in self._references[version]:
            target = self._target(version, reference)
            if target is None or self.of[target] in (0, reference.id):
                continue
            if reference.is_sure:
                yield reference, self.of[target]
            elif reference not in older:
                name = f"{'.'.join(reference.path)} on {sides.name_of(reference.holder)}"
                meant = f"may mean {sides.name_of(target)}, whose id is now {self.of[target]}"
                said = sides.in_order(version, meant, f"leaves it as the number {reference.id}")
                is_theirs = referee.is_for_theirs(Spot(reference.holder), name, *said)
                if is_theirs == (version is sides.theirs):
                    yield reference, self.of[target]

    def without_lost_references(self, sides: Sides, kept: Collection[Key]) -> Sides:
        """New references to objects that stay removed are as they were, or else refer to none."""
        lost = {self.of[key] for new in self.new_references for key in new if key not in kept}
        if not lost:
            return sides
        base, *found = (references_in(version, self._neighbours) for version in sides)
        former = {(each.holder, each.path): each.id for each in base}
        ours, theirs = (
            repointed(
                side,
                {
                    each: former.get((each.holder, each.path), 0)
                    for each in references
                    if each.is_sure and each.id in lost
                },
            )
            for side, references in zip((sides.ours, sides.theirs), found, strict=True)
        )
        return Sides(sides.base, ours, theirs)

    def counted(self, node: Node, kept: Collection[Key]) -> Node:
        """A map with its counters past every id that either side has given out."""
        _, ours, theirs = self._sides
        for counter, keys_of in _COUNTERS.items():
            mine, other = (getattr(side.document.spec, counter) for side in (ours, theirs))
            ids = [self.of[key] for side in (ours, theirs) for key in keys_of(side) if key in kept]
            following = max(mine, other, max(ids, default=0) + 1)
            if (mine or (other and any(ids))) and following != mine:
                node = node.with_fields({counter: following})
        return node
