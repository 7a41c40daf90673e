"""Long sequences of immutable things, of which an edit changes a few and keeps the rest."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import compress, count, pairwise
from operator import is_not, ne


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many things are the very same at the start of both, and how many more at the end."""
    shortest = min(len(one), len(other))

    def alike(ones: Iterable[object], others: Iterable[object]) -> int:
        return next(compress(count(), map(is_not, ones, others, strict=False)), shortest)

    first = alike(one, other)
    return first, min(alike(reversed(one), reversed(other)), shortest - first)


def unshared[T: Hashable](one: Sequence[T], other: Sequence[T]) -> tuple[set[T], set[T]]:
    """What only the one has, and what only the other has."""
    first, last = shared_ends(one, other)
    ones, others = set(one[first : len(one) - last]), set(other[first : len(other) - last])
    return ones - others, others - ones


class Mapper[T: Hashable, R]:
    """Maps one version after another, and works out only what is new. Any thread may use it."""

    def __init__(self) -> None:
        self._latest: tuple[Sequence[T], list[R]] = ((), [])

    def map(self, work_out: Callable[[T], R], things: Sequence[T]) -> list[R]:
        """A thing must always give the same result. Neither sequence may be changed afterwards."""
        earlier, results = self._latest
        if things is not earlier:
            first, last = shared_ends(things, earlier)
            old, new = slice(first, len(earlier) - last), slice(first, len(things) - last)
            known = dict(zip(earlier[old], results[old], strict=True))
            results = results.copy()
            results[old] = [known.get(thing) or work_out(thing) for thing in things[new]]
            self._latest = things, results
        return results


def differing_indices[T](old: Sequence[T], new: Sequence[T]) -> Iterator[int]:
    """In order, as far as the shorter goes."""
    return compress(count(), map(ne, old, new, strict=False))


def even_parts(length: int, most: int) -> list[range]:
    """A length from 0, cut into so many parts, or into fewer if some would be empty."""
    parts = min(most, length)
    cuts = [length * at // parts for at in range(parts + 1)]
    return [range(start, stop) for start, stop in pairwise(cuts)]
