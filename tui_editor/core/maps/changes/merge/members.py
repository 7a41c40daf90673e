"""Which layers and objects the result has, what each is in, and in what order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from tui_editor.core.documents.merge.ordering import merged_order
from tui_editor.core.documents.merge.three_way import both_changed, three_way
from tui_editor.core.maps.changes.comparing.references import Reference
from tui_editor.core.maps.changes.comparing.version import ROOT, Key, Version
from tui_editor.core.maps.changes.comparing.words import listed

from .sides import IrreconcilableError, MapReferee, Sides, Spot


class Membership:
    def __init__(
        self, sides: Sides, referee: MapReferee, new_references: Sequence[dict[Key, Reference]]
    ) -> None:
        """`new_references` are each side's, by the objects that they refer to."""
        self._sides, self._referee = sides, referee
        base, ours, theirs = sides
        self._new_references = dict(zip((ours, theirs), new_references, strict=True))
        self.winners: dict[Key, Version] = {}  # of those that are taken whole from one side
        self._gone = base.members.keys() - (ours.members.keys() & theirs.members.keys())
        self._asked: set[Key] = set()  # of those that one side removed
        for remover, keeper in sides.opposed:
            self._settle_removals(remover, keeper)
        if not referee.is_settling:  # or else both sides are this document, with nothing to doubt
            self._settle_doubts()
            self._settle_heirs()
        self._require_no_circle()
        self._parents = {key: self._parent_of(key) for key in {**ours.members, **theirs.members}}
        self.children: dict[Key, list[Key]] = {}
        for parent in (ROOT, *{**ours.layers, **theirs.layers}):
            self.children[parent] = self._ordered(parent)
        self.kept = dict.fromkeys(self._within(ROOT))  # in file order

    def _within(self, parent: Key) -> Iterator[Key]:
        for key in self.children.get(parent, ()):
            yield key
            yield from self._within(key)

    def _winner(self, key: Key, side: Version, own: str, others: str) -> Version:
        sides = self._sides
        said = sides.in_order(side, own, others)
        is_theirs = self._referee.is_for_theirs(Spot(key), sides.name_of(key), *said)
        return sides.theirs if is_theirs else sides.ours

    def _needs(self, side: Version, key: Key, it: str = "it") -> list[str]:
        """What a side did that relies on a member's being there."""
        deeds = self._sides.deeds(side, key, it)
        if reference := self._new_references[side].get(key):
            holder = self._sides.names[side].of(reference.holder)
            deeds.append(f"pointed {'.'.join(reference.path)} of {holder} at {it}")
        return deeds

    # Removed on one side

    def _settle_removals(self, remover: Version, keeper: Version) -> None:
        """A removed layer is one conflict, with all that was done or put in it."""
        base, names = self._sides.base, self._sides.names[keeper]
        outermost: dict[Key, Key] = {}
        for key, parent in keeper.parents.items():
            is_removed = key in base.members and key not in remover.members
            if parent in outermost and (is_removed or parent != base.parents.get(key)):
                outermost[key] = outermost[parent]
            elif is_removed:
                outermost[key] = key
        groups = defaultdict[Key, list[Key]](list)
        for key, top in outermost.items():
            groups[top].append(key)
        for top, keys in groups.items():
            deeds = self._needs(keeper, top)
            for key in keys[1:]:
                deeds += self._needs(keeper, key, f"its {names.of(key)}")
            self._asked.update(keys if deeds else ())
            if deeds and self._winner(top, remover, "removed it", listed(deeds)) is keeper:
                self._gone.difference_update(keys)

    # In doubt

    def _settle_doubts(self) -> None:
        base, ours, theirs = sides = self._sides
        for key in sorted(ours.doubtful | theirs.doubtful):
            if key not in ours.members or key not in theirs.members:
                continue
            said = {side: self._needs(side, key) for side in (ours, theirs)}
            for side, deeds in said.items():
                if key in base.layers and set(side.children[key]) - set(base.children[key]):
                    deeds.append("added to it")
            is_alike = (
                key in ours.doubtful and key in theirs.doubtful and said[ours] == said[theirs]
            )
            is_same = is_alike and sides.agree(ours, theirs, key)
            if is_same or not any(
                key in side.doubtful and said[other] for side, other in sides.opposed
            ):
                continue
            words = [_doubted(said[side], key in side.doubtful) for side in (ours, theirs)]
            self.winners[key] = self._winner(key, ours, *words)
        for side, other in sides.opposed:
            for key in sorted(side.doubtful & side.members.keys() - other.members.keys()):
                if key not in self._asked and side.parents[key] in other.parts:
                    winner = self._winner(key, side, _doubted([], True), "removed it")
                    self._gone -= {key} if winner is side else set()

    def _settle_heirs(self) -> None:
        """What one side seems to have added may be what both seem to have removed, changed."""
        base, ours, theirs = sides = self._sides
        if not (gone := base.members.keys() - ours.members.keys() - theirs.members.keys()):
            return
        for side, other in sides.opposed:
            for key, former in side.heirs(gone):
                is_settled = key in self.winners or key not in side.members
                if is_settled or (key in other.members and sides.agree(side, other, key)):
                    continue
                name = sides.name_of(former)
                winner = self._winner(key, side, f"may have made it of {name}", f"removed {name}")
                if key in other.members:
                    self.winners[key] = winner
                elif winner is other:
                    self._gone.add(key)

    # What each is in

    def _require_no_circle(self) -> None:
        base, ours, theirs = self._sides
        homes = {}
        for key in {**ours.layers, **theirs.layers}:
            parents = {side.parents[key] for side in (ours, theirs) if key in side.parents}
            homes[key] = parents - {base.parents.get(key)} or parents
        try:
            TopologicalSorter(homes).prepare()
        except CycleError:
            raise IrreconcilableError(
                "put one group into another", "put that one into the first"
            ) from None

    def _parent_of(self, key: Key) -> Key | None:
        base, ours, theirs = sides = self._sides
        old, mine, other = (version.parents.get(key) for version in sides)
        if mine is None or other is None:
            parent = mine or other
        elif key in self.winners:
            parent = self.winners[key].parents[key]
        elif both_changed(old, mine, other):
            said = (
                f"moved it into {sides.names[side].of(side.parents[key])}"
                for side in (ours, theirs)
            )
            parent = self._winner(key, ours, *said).parents[key]
        else:
            parent = three_way(old, mine, other)
        if key in self._gone:
            return None
        if parent in self.winners and parent != old and not (old and key in base.layers):
            parent = self.winners[parent].parents.get(key)  # only the winner adds to a layer
        if not self._is_lost(parent) or mine is None or other is None:
            return parent
        # It was moved into something that has been removed, so it stays out.
        fallback = other if parent == mine else mine
        return ROOT if key in base.layers and self._is_lost(fallback) else fallback

    def _is_lost(self, key: Key | None) -> bool:
        _, ours, theirs = self._sides
        while key and key not in self._gone and (key in ours.members) != (key in theirs.members):
            key = ours.parents.get(key) or theirs.parents[key]
        return key in self._gone

    def _ordered(self, parent: Key) -> list[Key]:
        def theirs_wins(key: Key) -> bool:
            said = "restacked it", "restacked it to another place"
            return self._winner(key, self._sides.ours, *said) is self._sides.theirs

        lists = self._trusted_orders(parent)
        order = lists[0] if lists.count(lists[0]) == 3 else merged_order(lists, theirs_wins)
        return [key for key in order if self._parents.get(key) == parent]

    def _trusted_orders(self, parent: Key) -> list[list[Key]]:
        """A restacking is in doubt too, where the other side's like things can't be told apart."""
        base, ours, theirs = sides = self._sides
        lists = {version: version.children.get(parent, []) for version in sides}
        doubting = [side for side in (ours, theirs) if not side.doubtful.isdisjoint(lists[base])]
        if doubting and not self._referee.is_settling:
            said = {
                side: [f"restacked {sides.name_of(key)}" for key in side.restacked(base, parent)]
                for side in (ours, theirs)
            }
            if any(said[other] for side, other in sides.opposed if side in doubting):
                words = (_doubted_order(said[side], side in doubting) for side in (ours, theirs))
                loser = theirs if self._winner(parent, ours, *words) is ours else ours
                lists[loser] = _unstacked(lists[loser], lists[base])
        return list(lists.values())


def _unstacked(keys: list[Key], old: list[Key]) -> list[Key]:
    """With those that were in the list before in their old order."""
    staying = set(old).intersection(keys)
    as_before = filter(staying.__contains__, old)
    return [next(as_before) if key in staying else key for key in keys]


def _doubted_order(deeds: list[str], is_doubtful: bool) -> str:
    return _doubted(deeds, is_doubtful) if deeds else "changed what may be any of several"


def _doubted(deeds: list[str], is_doubtful: bool) -> str:
    if not is_doubtful:
        return listed(deeds) if deeds else "left it"
    if not deeds:
        return "changed it or one like it"
    return f"{listed(deeds)}, unless that is another one"
