"""The three versions of a merge, and the referee that words and decides their conflicts."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.merge.three_way import Conflict, Referee
from tui_editor.core.maps.changes.comparing.cells import are_alike
from tui_editor.core.maps.changes.comparing.meanings import Meaning, have_same_oddities, meaning_of
from tui_editor.core.maps.changes.comparing.version import Key, Version
from tui_editor.core.maps.changes.comparing.words import Names


class IrreconcilableError(Exception):
    """The choice is between the two whole files."""

    def __init__(self, ours: str, theirs: str) -> None:
        self.conflict = Conflict("the whole map", ours, theirs, is_whole=True)


class Spot(NamedTuple):
    """Where a conflict is, for the editor to go there."""

    key: Key
    cell: Point | None = None


class MapReferee(Referee):
    def __init__(self, take_theirs: Collection[int]) -> None:
        super().__init__(take_theirs)
        self.spots: list[Spot] = []  # one for each conflict
        self.contested_edges = 0  # of the map, which are the first conflicts

    def is_for_theirs(self, spot: Spot, place: str, ours: str, theirs: str) -> bool:
        self.spots.append(spot)
        return self.pick(Conflict(place, ours, theirs), False, True)


class Sides:
    def __init__(self, base: Version, ours: Version, theirs: Version) -> None:
        self.base, self.ours, self.theirs = base, ours, theirs
        self._meanings: dict[tuple[Version, Key], Meaning] = {}

    def __iter__(self) -> Iterator[Version]:
        return iter((self.base, self.ours, self.theirs))

    @property
    def opposed(self) -> tuple[tuple[Version, Version], ...]:
        """Each side, with the other."""
        return (self.ours, self.theirs), (self.theirs, self.ours)

    def in_order[T](self, side: Version, own: T, others: T) -> tuple[T, T]:
        """What is said of one side and of the other, as ours and then theirs."""
        return (own, others) if side is self.ours else (others, own)

    @cached_property
    def names(self) -> dict[Version, Names]:
        return {version: Names(version) for version in self}

    def name_of(self, key: Key) -> str:
        return self.names[next(version for version in self if key in version.parts)].of(key)

    def meaning(self, version: Version, key: Key) -> Meaning:
        if (version, key) not in self._meanings:
            part = version.parts[key]
            self._meanings[version, key] = meaning_of(part.frame, part.spec)
        return self._meanings[version, key]

    def agree(self, one: Version, other: Version, key: Key) -> bool:
        """Whether a member that both have says the same of itself, and has the same tiles."""
        if key in one.tiles and not are_alike(one.tiles[key], other.tiles[key]):
            return False
        if one.members[key].frame.text == other.members[key].frame.text:
            return True
        if key in one.tiles and not have_same_oddities(one.layers[key], other.layers[key]):
            return False
        return self.meaning(one, key) == self.meaning(other, key)

    def deeds(self, side: Version, key: Key, it: str = "it") -> list[str]:
        """What a side did to one member, apart from its own members."""
        base, names = self.base, self.names[side]
        if key not in side.members:
            return [f"removed {it}"] if key in base.members else []
        if key not in base.members:
            return [f"added {it}"]
        found = []
        if not self.agree(base, side, key):
            found = names.deeds(it, self.meaning(base, key), self.meaning(side, key))
            if key in base.tiles and not (found and are_alike(base.tiles[key], side.tiles[key])):
                found.append(f"painted on {it}")
        if side.parents[key] != base.parents[key]:
            found.append(f"moved {it} into {names.of(side.parents[key])}")
        return found
