"""Pairing the items of two versions of a list.

`at` is an index in the old version, and `to` one in the new.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

Pair = tuple[int, int]  # an index in the new version, and one in the old
Origins = dict[int, int]  # the same, for every item that is in both
Gap = tuple[list[int], list[int]]  # unpaired indexes: old, new

_REACH = 4  # among many equal items, how far from its own rank an item looks for a partner


def steady(origins: Origins) -> Origins:
    """The most items that can be said to have kept their order. The others were restacked."""
    pairs = sorted(origins.items())
    sources = [at for _, at in pairs]
    return dict(pairs if sources == sorted(sources) else rising(pairs))


def rising(pairs: Iterable[Pair]) -> list[Pair]:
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


def in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """A longest common subsequence: exactly so, unless one value is repeated many times."""
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next(
        (at for at in range(shorter - head) if old[-1 - at] != new[-1 - at]), shorter - head
    )
    found = equals(old[head : len(old) - tail], new[head : len(new) - tail])
    middle = rising((head + to, head + at) for to, sources in enumerate(found) for at in sources)
    ends = ((len(new) - back, len(old) - back) for back in range(tail, 0, -1))
    return [*((at, at) for at in range(head)), *middle, *ends]


def equals(old: Iterable[Hashable], new: Iterable[Hashable]) -> Iterator[Sequence[int]]:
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


def pair_anywhere[T](
    origins: Origins, old: Sequence[T], new: Sequence[T], key: Callable[[T], Hashable]
) -> None:
    """Add to `origins` the unpaired items that have equal keys, wherever they are."""
    waiting: dict[Hashable, list[int]] = {}
    for at in sorted(set(range(len(old))) - set(origins.values()), reverse=True):
        waiting.setdefault(key(old[at]), []).append(at)
    for to, item in enumerate(new):
        if to not in origins and (sources := waiting.get(key(item))):
            origins[to] = sources.pop()


def gaps_between(origins: Origins, old_count: int, new_count: int) -> list[Gap]:
    """What is unpaired between each two steady items, where both versions have something."""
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
