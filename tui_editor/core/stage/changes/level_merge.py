"""The three-way merge of a level file, by box and by object."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Generic

from ...base.errors import FormatError
from ...base.geometry import Rect
from ...editing.merging import Conflict, Merged, Referee, clash, three_way
from ..level import MAX_ROWS, Placed, Screen, decode_level, encode_level
from .alignment import Row, align
from .level_diff import NameOf, numbered, restacking, row_edits, row_name
from .ordering import merged_order

# The parts of a row that merge separately. A position is one thing, and so is a size.
_ASPECTS: dict[type, Sequence[Sequence[str]]] = {
    Placed: (["type"], ["x", "y"], ["start"]),
    Rect: (["x", "y"], ["width", "height"]),
}


def merge_level(
    base: bytes | None,
    ours: bytes,
    theirs: bytes,
    take_theirs: Collection[int],
    screen: int | None = None,
    name_of: NameOf = numbered,
) -> Merged:
    """`screen` and `name_of` only serve to word the conflicts."""
    old = Screen() if base is None else decode_level(base).screen
    mine, other = decode_level(ours).screen, decode_level(theirs).screen
    referee = Referee(take_theirs)
    boxes = _RowMerge(old.boxes, referee, screen, name_of).merge(mine.boxes, other.boxes)
    objects = _RowMerge(old.objects, referee, screen, name_of).merge(mine.objects, other.objects)
    return referee.merged(encode_level(Screen(boxes, objects)))


class _RowMerge(Generic[Row]):
    """Each row gets an id: its index in the base or, if it was added, a number past those."""

    def __init__(
        self, base: Sequence[Row], referee: Referee, screen: int | None, name_of: NameOf
    ) -> None:
        self.base: Sequence[Row] = base
        self.referee = referee
        self.screen = screen
        self.name_of = name_of
        self._additions: dict[tuple[Row, int], int] = {}

    def merge(self, ours: tuple[Row, ...], theirs: tuple[Row, ...]) -> tuple[Row, ...]:
        if not clash(self.base, ours, theirs):
            return ours if theirs == self.base else theirs
        mine, other = self._identified(ours, theirs)
        rows = other | mine
        most = len(rows)
        for at, old in enumerate(self.base):
            here, there = mine.get(at), other.get(at)
            if here == there:
                continue
            if clash(old, here, there):
                row = self._merged_row(old, here, there)
            else:
                row = three_way(old, here, there)
                most -= row is None
            if row is None:
                del rows[at]
            else:
                rows[at] = row
        if most > MAX_ROWS:
            raise FormatError(f"together the sides have over the limit of {MAX_ROWS:,} rows")
        return tuple(rows[id_] for id_ in self._order(mine, other) if id_ in rows)

    def _identified(self, ours: Sequence[Row], theirs: Sequence[Row]) -> list[dict[int, Row]]:
        """Each side's rows by id, in its order. Equal additions share an id."""
        sides = [(rows, align(self.base, rows)) for rows in (ours, theirs)]
        added = [{row for at, row in enumerate(rows) if at not in known} for rows, known in sides]
        identified = []
        for (rows, origins), added_opposite in zip(sides, reversed(added), strict=True):
            by_id, copies = {}, Counter[Row]()
            for at, row in enumerate(rows):
                id_ = origins.get(at)
                # What looks like an edit into the very row that they added is that addition.
                if id_ is None or (row in added_opposite and row != self.base[id_]):
                    copies[row] += 1
                    next_id = len(self.base) + len(self._additions)
                    id_ = self._additions.setdefault((row, copies[row]), next_id)
                by_id[id_] = row
            identified.append(by_id)
        return identified

    def _merged_row(self, old: Row, ours: Row | None, theirs: Row | None) -> Row | None:
        if ours is None or theirs is None:
            conflict = self._conflict(old, self._edits(old, ours), self._edits(old, theirs), ours)
            return self.referee.pick(conflict, ours, theirs)
        merged = old
        for names in _ASPECTS[type(old)]:
            here, there = _copied(names, ours, old), _copied(names, theirs, old)
            chosen = three_way(old, here, there)
            if clash(old, here, there):
                conflict = self._conflict(
                    old, self._edits(old, here), self._edits(old, there), ours
                )
                chosen = self.referee.pick(conflict, here, there)
            merged = _copied(names, chosen, merged)
        return merged

    def _order(self, ours: dict[int, Row], theirs: dict[int, Row]) -> list[int]:
        indexes = [{id_: at for at, id_ in enumerate(side)} for side in (ours, theirs)]

        def theirs_wins(id_: int) -> bool:
            row = self.base[id_]
            here, there = (restacking(row, "it", at[id_] > id_, at[id_], len(at)) for at in indexes)
            return self.referee.pick(self._conflict(row, here, there, ours[id_]), False, True)

        return merged_order((range(len(self.base)), ours, theirs), theirs_wins)

    def _edits(self, old: Row, new: Row | None) -> str:
        return " and ".join(row_edits(old, new, self.name_of, "it")) if new else "removed it"

    def _conflict(self, old: Row, ours: str, theirs: str, now: Row | None) -> Conflict:
        place, goto = row_name(old, self.name_of), f"cursor {(now or old).x} {(now or old).y}"
        if self.screen:
            place, goto = f"screen {self.screen}, {place}", f"screen {self.screen}\n{goto}"
        return Conflict(place, ours, theirs, goto)


def _copied(names: Sequence[str], source: Row, target: Row) -> Row:
    return target._replace(**{name: getattr(source, name) for name in names})
