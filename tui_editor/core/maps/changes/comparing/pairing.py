"""The pairs found so far between two versions' layers, or their objects.

`at` is an index in the old version, and `to` one in the new.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.documents.merge.sequences import Origins, gaps_between, steady

from .traits import Traits


class Home(NamedTuple):
    """One list in both versions, without those that went to or came from another."""

    ats: list[int]
    tos: list[int]
    origins: Origins  # by their ranks in these two


class Gap(NamedTuple):
    """What is unpaired between two that kept their order."""

    ats: list[int]
    tos: list[int]
    is_last: bool  # which is where new ones go


class Pairing:
    def __init__(self, old: Sequence[Traits], new: Sequence[Traits], has_ids: bool) -> None:
        self.old, self.new, self.has_ids = old, new, has_ids
        self.origins: Origins = {}
        self.successors: dict[int, int] = {}
        self.doubtful: set[int] = set()  # old indexes

    def pair(self, to: int, at: int, is_sure: bool = True) -> None:
        self.origins[to], self.successors[at] = at, to
        if not is_sure:
            self.doubtful.add(at)

    def is_open(self, to: int, at: int) -> bool:
        """Whether these two may still be inferred to be one."""
        ids_would_say = self.has_ids and self.old[at].id and self.new[to].id
        return not (ids_would_say or to in self.origins or at in self.successors)

    def is_known_by_id(self, at: int) -> bool:
        """Whether its id says what became of it."""
        was, to = self.old[at], self.successors.get(at)
        return bool(self.has_ids and was.id) and (to is None or self.new[to].id == was.id)

    def has_left_home(self, at: int) -> bool:
        return at in self.successors and self.new[self.successors[at]].home != self.old[at].home

    def homes(self) -> Iterator[Home]:
        lists = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for at, was in enumerate(self.old):
            if not self.has_left_home(at):
                lists[was.home][0].append(at)
        for to, now in enumerate(self.new):
            if to not in self.origins or not self.has_left_home(self.origins[to]):
                lists[now.home][1].append(to)
        for ats, tos in lists.values():
            ranks = {at: rank for rank, at in enumerate(ats)}
            paired = ((rank, to) for rank, to in enumerate(tos) if to in self.origins)
            yield Home(ats, tos, {rank: ranks[self.origins[to]] for rank, to in paired})

    def gaps(self) -> Iterator[Gap]:
        for ats, tos, origins in self.homes():
            last_steady = max(steady(origins).values(), default=-1)
            for old_ranks, new_ranks in gaps_between(origins, len(ats), len(tos)):
                if old_ranks:
                    yield Gap(
                        [ats[rank] for rank in old_ranks],
                        [tos[rank] for rank in new_ranks],
                        is_last=old_ranks[0] > last_steady,
                    )
