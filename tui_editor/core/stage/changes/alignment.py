"""Which box or object of one version of a screen is which of another.

Rows have no ids, so identity is inferred. An edit leaves a row where it is in the list; so rows
that are unchanged are paired first, and the rest only within the gaps between those.
Here and in the merge, `at` is an index in the old version and `to` one in the new.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.stage.model.screen import Placed

Row = TypeVar("Row", Placed, Rect)
Pair = tuple[int, int]  # an index in the new version, and one in the old
Origins = dict[int, int]  # the same, for every row that is in both
_Gap = tuple[list[int], list[int]]  # unpaired indexes: old, new

_REACH = 4  # among many equal rows, how far from its own rank a row looks for a partner
_SMALL_GAP = 1024  # old rows × new rows, up to which every pairing is weighed
_CROWD = 4  # this many rows with one offset were moved together


def align(old: Sequence[Row], new: Sequence[Row]) -> Origins:
    origins = dict(_in_order(old, new))
    if min(len(old), len(new)) - len(origins) >= _CROWD:
        together = dict(_moved_together(old, new))
        if len(together) - len(origins) >= _CROWD:
            origins = together
    if len(origins) in (len(old), len(new)):
        return origins
    _pair_anywhere(origins, old, new, lambda row: row)
    for key in (_corner, nature):
        for before, after in _gaps(origins, len(old), len(new)):
            if len(before) * len(after) > _SMALL_GAP:
                pairs = _in_order([key(old[at]) for at in before], [key(new[at]) for at in after])
            else:
                pairs = _most_alike([old[at] for at in before], [new[at] for at in after])
            origins |= {after[to]: before[source] for to, source in pairs}
    # Edited and restacked at once: it is the same row if it stayed put, or is the only one such.
    _pair_anywhere(origins, old, new, lambda row: (nature(row), _corner(row)))
    counts = Counter(map(nature, old)) | Counter(map(nature, new))

    def nature_if_only(row: Row) -> Hashable:
        return nature(row) if counts[nature(row)] == 1 else object()  # which equals nothing

    _pair_anywhere(origins, old, new, nature_if_only)
    return origins


def steady(origins: Origins) -> Origins:
    """The most rows that can be said to have kept their order. The others were restacked."""
    pairs = sorted(origins.items())
    sources = [at for _, at in pairs]
    return dict(pairs if sources == sorted(sources) else _rising(pairs))


def _corner(row: Placed | Rect) -> Hashable:
    return row.x, row.y


def nature(row: Placed | Rect) -> Hashable:
    """What a row is, wherever it lies: an object's type, or a box's size."""
    return row.type if isinstance(row, Placed) else (row.width, row.height)


def _rising(pairs: Iterable[Pair]) -> list[Pair]:
    """The longest run of the pairs, in the order given, whose old indexes rise."""
    pairs = list(pairs)
    # For each length, the run of that length that ends lowest: its last old index, and last pair.
    lowest_ends: list[int] = []
    last_pairs: list[int] = []
    previous: list[int | None] = []  # for each pair, the one before it in its best run
    for number, (_, source) in enumerate(pairs):
        if not lowest_ends or source > lowest_ends[-1]:
            previous.append(last_pairs[-1] if last_pairs else None)
            lowest_ends.append(source)
            last_pairs.append(number)
            continue
        length = bisect_left(lowest_ends, source)
        previous.append(last_pairs[length - 1] if length else None)
        if lowest_ends[length] != source:
            lowest_ends[length], last_pairs[length] = source, number
    run = []
    step = last_pairs[-1] if last_pairs else None
    while step is not None:
        run.append(pairs[step])
        step = previous[step]
    return run[::-1]


def _in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """A longest common subsequence: exactly so, unless one value is repeated many times."""
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next(
        (at for at in range(shorter - head) if old[-1 - at] != new[-1 - at]), shorter - head
    )
    found = _equals(old[head : len(old) - tail], new[head : len(new) - tail])
    middle = _rising((head + to, head + at) for to, sources in enumerate(found) for at in sources)
    ends = ((len(new) - back, len(old) - back) for back in range(tail, 0, -1))
    return [*((at, at) for at in range(head)), *middle, *ends]


def _equals(old: Iterable[Hashable], new: Iterable[Hashable]) -> Iterator[Sequence[int]]:
    """For each new value, the old indexes where it may have come from, the last first."""
    places: dict[Hashable, list[int]] = {}
    for at, value in enumerate(old):
        places.setdefault(value, []).append(at)
    ranks: Counter[Hashable] = Counter()
    for value in new:
        found = places.get(value, [])
        if len(found) > _REACH:
            rank = ranks[value] = ranks[value] + 1
            found = found[max(0, rank - 1 - _REACH) : rank + _REACH]
        yield found[::-1]


def _moved_together(old: Sequence[Row], new: Sequence[Row]) -> list[Pair]:
    """Like `_in_order`, but a row may also have moved by the commonest offset."""
    facing = (*zip(old, new, strict=False), *zip(old[::-1], new[::-1], strict=False))
    offsets: Counter[Point] = Counter((now.x - was.x, now.y - was.y) for was, now in facing)
    del offsets[0, 0]
    dx, dy = max(offsets, key=offsets.__getitem__, default=(0, 0))
    if offsets[dx, dy] < _CROWD:
        return []
    moved = [row._replace(x=row.x + dx, y=row.y + dy) for row in old]
    both = map(chain, _equals(old, new), _equals(moved, new))
    return _rising(
        (to, at) for to, sources in enumerate(both) for at in sorted(sources, reverse=True)
    )


def _pair_anywhere(
    origins: Origins, old: Sequence[Row], new: Sequence[Row], key: Callable[[Row], Hashable]
) -> None:
    waiting: dict[Hashable, list[int]] = {}
    for at in sorted(set(range(len(old))) - set(origins.values()), reverse=True):
        waiting.setdefault(key(old[at]), []).append(at)
    for to, row in enumerate(new):
        if to not in origins and (sources := waiting.get(key(row))):
            origins[to] = sources.pop()


def _gaps(origins: Origins, old_count: int, new_count: int) -> list[_Gap]:
    if len(origins) in (old_count, new_count):
        return []
    gaps = []
    paired = set(origins.values())
    old_start = new_start = 0
    for new_end, old_end in (*steady(origins).items(), (new_count, old_count)):
        if old_start < old_end and new_start < new_end:
            before = [at for at in range(old_start, old_end) if at not in paired]
            gaps.append((before, [to for to in range(new_start, new_end) if to not in origins]))
        old_start, new_start = old_end + 1, new_end + 1
    return gaps


def _most_alike(old: Sequence[Placed | Rect], new: Sequence[Placed | Rect]) -> list[Pair]:
    """The pairing, in order, with the greatest total likeness."""
    # The best pairing of the old rows so far with each number of new rows, and its total.
    pairings: list[tuple[Pair, ...]] = [()] * (len(new) + 1)
    totals = [0.0] * (len(new) + 1)
    for at, before in enumerate(old):
        earlier_pairings, earlier_totals = pairings, totals
        pairings, totals = [()], [0.0]
        for to, after in enumerate(new):
            pairing = earlier_pairings[to + 1]  # without `before`
            total = earlier_totals[to + 1]
            if totals[to] > total:
                pairing, total = pairings[to], totals[to]  # without `after`
            with_both = earlier_totals[to] + _likeness(before, after)
            if with_both > total:
                pairing = (*earlier_pairings[to], (to, at))
                total = with_both
            pairings.append(pairing)
            totals.append(total)
    return list(pairings[-1])


def _likeness(old: Placed | Rect, new: Placed | Rect) -> float:
    """0 for rows that can't be the same thing."""
    distance = abs(old.x - new.x) + abs(old.y - new.y)
    is_alike = nature(old) == nature(new)
    overlaps = isinstance(old, Rect) and isinstance(new, Rect) and old.overlaps(new)
    if distance and not is_alike and not overlaps:
        return 0
    likeness = 3.0 if is_alike else 2.0
    if _tie_breaker(old) == _tie_breaker(new):
        likeness += 0.5
    return likeness + 1 / (1 + distance)


def _tie_breaker(row: Placed | Rect) -> int:
    return row.start if isinstance(row, Placed) else row.height
