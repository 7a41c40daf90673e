"""The three-way merge of a screen's boxes, or of its objects.

Where no base row was touched by both sides, the merged rows are the same whichever row is which.
So a row that both may have touched is a conflict, and nothing else rests on a guess. Only a row
that both surely kept, as by its name, is merged field by field.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.merge.ordering import merged_order
from tui_editor.core.documents.merge.three_way import Conflict, Referee, both_changed, three_way
from tui_editor.core.stage.changes.alignment import mark_of, nature
from tui_editor.core.stage.changes.level_diff import NameOf, restacking, row_edits, row_name
from tui_editor.core.stage.model.screen import MAX_ROWS, Box, Placed

from .row_changes import RowChanges
from .row_fields import fields_clash, merged_fields
from .sides import OURS, SIDES, THEIRS, opposite_of, ours_first

_REBUILT = "changed most of the room, so this may belong elsewhere"


class RowMerge[Row: (Placed, Box)]:
    """Each row gets an id: its index in the base or, if it was added, a number past those."""

    def __init__(
        self,
        ours: RowChanges[Row],
        theirs: RowChanges[Row],
        referee: Referee,
        screen: int | None,
        name_of: NameOf,
    ) -> None:
        self.base: Sequence[Row] = ours.base
        self.changes: tuple[RowChanges[Row], RowChanges[Row]] = ours, theirs
        self.referee = referee
        self.screen = screen
        self.name_of = name_of
        self._additions: dict[tuple[Row, int], int] = {}

    def merged(self, is_rebuilt: Sequence[bool]) -> tuple[Row, ...]:
        """If a side rebuilt the room, each of the other side's changes is a conflict."""
        ours, theirs = self.changes
        if not both_changed(self.base, ours.rows, theirs.rows) and not any(is_rebuilt):
            return tuple(three_way(self.base, ours.rows, theirs.rows))
        sides = mine, other = self._identified(ours, theirs), self._identified(theirs, ours)
        rows: dict[int, Row | None] = {**other, **mine}
        removed_by_both = []
        count = len(rows)  # at its largest, whoever wins the conflicts
        for at, old in enumerate(self.base):
            here, there = mine.get(at), other.get(at)
            if here == there == old:
                continue
            if here and there and self._is_one_thing(at, here, there, is_rebuilt):
                rows[at] = self._merged_by_field(old, here, there)
            elif conflict := self._conflict_over(at, here, there, is_rebuilt):
                rows[at] = self.referee.pick(conflict, here, there)
            elif here is None and there is None:
                removed_by_both.append(old)
            else:
                rows[at] = three_way(old, here, there)
                if rows[at] is None:
                    count -= 1
        if count > MAX_ROWS:
            raise FormatError(f"together the sides have over the limit of {MAX_ROWS:,} rows")
        if not self.referee.is_settling:
            self._question_new_rows(rows, sides, removed_by_both, is_rebuilt)
        return tuple(row for id_ in self._order(mine, other) if (row := rows.get(id_)))

    @cached_property
    def _repeated(self) -> set[Row]:
        return {row for row, copies in Counter(self.base).items() if copies > 1}

    def _identified(self, side: RowChanges[Row], opposite: RowChanges[Row]) -> dict[int, Row]:
        """A side's rows by id, in its order. Equal additions share an id."""
        # If we seem to have removed a row and added just what they made of it, that is one edit.
        their_edits = {
            opposite.rows[to]: at
            for to, at in opposite.origins.items()
            if at in side.gone and opposite.rows[to] != self.base[at]
        }
        by_id, copies = {}, Counter[Row]()
        for at, row in enumerate(side.rows):
            id_ = side.origins[at] if at in side.origins else their_edits.pop(row, None)
            if id_ is None:
                copies[row] += 1
                next_id = len(self.base) + len(self._additions)
                id_ = self._additions.setdefault((row, copies[row]), next_id)
            by_id[id_] = row
        return by_id

    def _is_one_thing(self, at: int, ours: Row, theirs: Row, is_rebuilt: Sequence[bool]) -> bool:
        """Whether both sides changed a base row, and neither can have put another in its place."""
        return (
            both_changed(self.base[at], ours, theirs)
            and not any(is_rebuilt)
            and all(side.surely_kept(at) for side in self.changes)
        )

    def _merged_by_field(self, old: Row, ours: Row, theirs: Row) -> Row:
        if fields_clash(old, ours, theirs):
            conflict = self._conflict(old, self._edits(old, ours), self._edits(old, theirs), ours)
            if self.referee.pick(conflict, OURS, THEIRS) == THEIRS:
                return merged_fields(old, winner=theirs, loser=ours)
        return merged_fields(old, winner=ours, loser=theirs)

    def _conflict_over(
        self, at: int, ours: Row | None, theirs: Row | None, is_rebuilt: Sequence[bool]
    ) -> Conflict | None:
        """For a base row that one side, at least, changed."""
        old = self.base[at]
        if both_changed(old, ours, theirs):
            return self._conflict(old, self._edits(old, ours), self._edits(old, theirs), ours)
        if self.referee.is_settling:
            return None
        if ours == theirs:
            if old not in self._repeated:
                return None
            words = f"{self._edits(old, ours)}, or did so to another just like it"
            return self._conflict(old, words, words, ours)
        idle, edited = (OURS, theirs) if ours == old else (THEIRS, ours)
        suspicion = self.changes[idle].hidden_edits.get(at)
        if suspicion is None and is_rebuilt[idle]:
            suspicion = _REBUILT
        if suspicion is None and edited is None and at in self.changes[idle].restacked:
            suspicion = "restacked it"  # what looks removed may have been moved and replaced
        if suspicion is None:
            return None
        here, there = ours_first(idle, suspicion, self._edits(old, edited))
        return self._conflict(old, here, there, ours)

    def _question_new_rows(
        self,
        rows: dict[int, Row | None],
        sides: Sequence[dict[int, Row]],
        removed_by_both: Sequence[Row],
        is_rebuilt: Sequence[bool],
    ) -> None:
        """A side's new row may be one that the other removed or made, or be in the wrong room."""
        own = [self._own(sides[side], sides[opposite_of(side)]) for side in SIDES]
        for side in SIDES:
            opposite = opposite_of(side)
            new = own[side]
            questions = {}  # by id: the row that it is about, this side's words and the other's
            edited_into = {row: id_ for id_, row in own[opposite].items() if id_ < len(self.base)}
            for id_, row in new.items():
                if row in edited_into and edited_into[row] < id_:
                    questions[id_] = row, "put one here", "changed another into just such a one"
                elif is_rebuilt[opposite] and id_ >= len(self.base):
                    questions[id_] = row, "added it", _REBUILT
            instead = {id_: sides[opposite].get(id_) for id_ in questions}
            for old, id_ in successors(removed_by_both, new):
                words = f"removed it, or made it {row_name(new[id_], self.name_of)}"
                questions.setdefault(id_, (old, words, "removed it"))
            for id_, (old, own_words, opposite_words) in questions.items():
                here, there = ours_first(side, own_words, opposite_words)
                winner = self.referee.pick(self._conflict(old, here, there, new[id_]), OURS, THEIRS)
                if winner != side and rows[id_] == new[id_]:
                    rows[id_] = instead.get(id_)

    def _own(self, side: dict[int, Row], opposite: dict[int, Row]) -> dict[int, Row]:
        """The rows that a side added or edited, unless the other did just the same."""
        base = self.base
        return {
            id_: row
            for id_, row in side.items()
            if row != opposite.get(id_) and (id_ >= len(base) or row != base[id_])
        }

    def _order(self, ours: dict[int, Row], theirs: dict[int, Row]) -> list[int]:
        our_places = {id_: place for place, id_ in enumerate(ours)}
        their_places = {id_: place for place, id_ in enumerate(theirs)}

        def words(id_: int, places: dict[int, int]) -> str:
            return restacking(self.base[id_], "it", places[id_] > id_, places[id_], len(places))

        def theirs_wins(id_: int) -> bool:
            here, there = words(id_, our_places), words(id_, their_places)
            conflict = self._conflict(self.base[id_], here, there, ours[id_])
            return self.referee.pick(conflict, OURS, THEIRS) == THEIRS

        # Of two that changed places, suspect the one that was edited, or that both sides moved.
        by_both = self.changes[OURS].restacked & self.changes[THEIRS].restacked
        moved = [
            by_both | {at for at in changes.restacked if side.get(at) != self.base[at]}
            for changes, side in zip(self.changes, (ours, theirs), strict=True)
        ]
        return merged_order((range(len(self.base)), ours, theirs), theirs_wins, moved)

    def _edits(self, old: Row, new: Row | None) -> str:
        return " and ".join(row_edits(old, new, self.name_of, "it")) if new else "removed it"

    def _conflict(self, old: Row, ours: str, theirs: str, now: Row | None) -> Conflict:
        shown = now or old
        place, goto = row_name(old, self.name_of), f"cursor {shown.x} {shown.y}"
        if self.screen:
            place, goto = f"screen {self.screen}, {place}", f"screen {self.screen}\n{goto}"
        return Conflict(place, ours, theirs, goto)


def successors[Row: (Placed, Box)](
    removed: Sequence[Row], new: dict[int, Row]
) -> list[tuple[Row, int]]:
    """For each removed row, while they last, the id of a new one: its like, if there is one.

    Among those that are as like it, the last is taken.
    """
    pairs: list[tuple[Row, int]] = []
    left: dict[int, Row] = dict(new)
    for likeness in (mark_of, nature):
        if not removed:
            break
        alike: dict[object, list[int]] = {}
        for id_, row in left.items():
            alike.setdefault(likeness(row), []).append(id_)
        alike.pop(None, None)
        unlike: list[Row] = []
        for old in removed:
            if ids := alike.get(likeness(old)):
                pairs.append((old, ids[-1]))
                del left[ids.pop()]
            else:
                unlike.append(old)
        removed = unlike
    last_first: list[int] = sorted(left, reverse=True)
    pairs += zip(removed, last_first, strict=False)
    return pairs
