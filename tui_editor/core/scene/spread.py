"""The rest of a selection that spans several planes, where those lie side by side."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .plane import ThingRef

Selections = Mapping[int, frozenset[ThingRef]]  # by the plane's number; none is empty


class Spread(NamedTuple):
    others: Selections  # on the planes that aren't in view
    was_found: bool  # a search made it, so it lasts even where none of it is in view
    version: Any  # of the planes whose rows these are, for the kind to tell when they change

    def outlasts_entering(self, plane: int) -> bool:
        return self.was_found or plane in self.others
