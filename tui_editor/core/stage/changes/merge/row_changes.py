"""What one side did to a screen's boxes, or to its objects, as far as its file tells."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import accumulate

from tui_editor.core.documents.merge.sequences import Origins, steady
from tui_editor.core.stage.changes.alignment import align, mark_of, nature, unique_marks
from tui_editor.core.stage.model.screen import Box, Placed

from .hidden_edits import displaced, maybe_restacked, slid, twins


class RowChanges[Row: (Placed, Box)]:
    def __init__(self, base: Sequence[Row], rows: Sequence[Row]) -> None:
        self.base: Sequence[Row] = base
        self.rows: Sequence[Row] = rows
        self.origins = align(base, rows)

    @cached_property
    def added(self) -> set[Row]:
        return {row for at, row in enumerate(self.rows) if at not in self.origins}

    @cached_property
    def gone(self) -> set[int]:
        """The base rows that have nothing like them left."""
        return set(range(len(self.base))).difference(self.origins.values())

    @cached_property
    def shifted(self) -> set[int]:
        """The base rows that are gone, or elsewhere."""
        base, rows = self.base, self.rows
        return set(range(len(base))).difference(
            at
            for to, at in self.origins.items()
            if base[at].x == rows[to].x and base[at].y == rows[to].y
        )

    @cached_property
    def restacked(self) -> set[int]:
        return maybe_restacked(self.origins, self._in_order)

    @cached_property
    def hidden_edits(self) -> dict[int, str]:
        """What may have been done to base rows that look untouched, in a conflict's words."""
        pushed = set(displaced(self.origins, self._in_order))
        copied = twins(self.base, self.rows, self.origins, self.restacked | pushed)
        added_again = self._maybe_added_again()
        return (
            dict.fromkeys(pushed, "may have moved it, and added its like here")
            | dict.fromkeys(slid(self.base, self.rows), "may have moved it along its line")
            | dict.fromkeys(copied, "copied or changed it, or another just like it")
            | dict.fromkeys(added_again, "restacked it, or added its like in its place")
        )

    def surely_kept(self, at: int) -> bool:
        """Whether what a base row seems to have become is that very thing, and not its like."""
        if (to := self._places.get(at)) is None:
            return False
        old, new = self.base[at], self.rows[to]
        copies_before, copies_after = self._copies_by_numbers
        if old.numbers == new.numbers:
            is_alone = copies_before[old.numbers] == copies_after[old.numbers] == 1
            is_settled = to == at or nature(old) not in self._natures_come_or_gone
            if is_alone and is_settled:
                return True
        elif copies_before[new.numbers] or copies_after[old.numbers] >= copies_before[old.numbers]:
            return False  # it is in another's place, or another in its: only a name may have moved
        return mark_of(old) == mark_of(new) and mark_of(old) in self._unique_marks

    @cached_property
    def _places(self) -> dict[int, int]:
        return {at: to for to, at in self.origins.items()}

    @cached_property
    def _copies_by_numbers(self) -> tuple[Counter[Hashable], Counter[Hashable]]:
        return Counter(row.numbers for row in self.base), Counter(row.numbers for row in self.rows)

    @cached_property
    def _natures_come_or_gone(self) -> set[Hashable]:
        return {*map(nature, self.added), *(nature(self.base[at]) for at in self.gone)}

    @cached_property
    def _unique_marks(self) -> set[Hashable]:
        return unique_marks(self.base) & unique_marks(self.rows)

    def _maybe_added_again(self) -> set[int]:
        """A row that is added again comes forward. With nothing new about, the others just sank."""
        if not set(self.base).issuperset(self.rows):
            return self.restacked
        order = [at for _, at in sorted(self.origins.items())]
        highest_so_far = accumulate(order, max)
        came_forward = {at for at, top in zip(order, highest_so_far, strict=True) if at < top}
        return self.restacked & came_forward

    @cached_property
    def _in_order(self) -> Origins:
        return steady(self.origins)
