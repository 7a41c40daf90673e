"""What one side did to a screen's boxes, or to its objects, as far as its file tells."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from tui_editor.core.documents.merge.sequences import Origins, steady
from tui_editor.core.stage.changes.alignment import align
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
