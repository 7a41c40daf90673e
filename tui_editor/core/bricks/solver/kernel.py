"""The search kernel: A* over packed positions, compiled by numba.

Nodes are rows of one array, in the order found: a key, then a word for parent, depth and the
slot moved last. An open-addressing lookup table finds a key's row. There is no priority queue. Each
pass over the rows expands the open nodes whose estimate is within the bound, and children that
are within it too go first, by a stack, which makes the last pass a dive for the goal.

Children wait in a batch while the memory that they need is fetched. The kernel allocates nothing
and works for a short while at a time, so budgets, progress and cancelling are the caller's.
All compiled code is in this file, since numba's cache notices changes to no other.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic
from numpy import uint64 as u64
from numpy.typing import NDArray

from .tables import Slots, Tables

Array = NDArray[Any]
Number = Any  # numba infers its width. Unsigned indices spare a test for negative ones.

BATCH = 96
PARENT_MASK, SLOT_SHIFT, DEPTH_SHIFT = 0xFFFFFFFF, 32, 40  # a node's last word, its link
NO_SLOT = 255
MAX_ESTIMATE = 255
MAX_DEPTH = (1 << 24) - 1
NEVER = 1 << 40

SEARCHING, FOUND, EXHAUSTED, FULL, CROWDED = range(5)  # what `advance` returns
PATH, LINE, STEP = range(3)

# The places in `Store.counters`.
(
    COUNT,  # nodes stored
    BOUND,  # no solution is shorter than this
    CURSOR,  # how far this pass has come
    NEXT_BOUND,  # the least estimate that this pass left open
    NEXT_CURSOR,  # the first node that it left open
    STACKED,
    STAMP,  # marks the placements that the current flood has reached
    GOAL,  # the place in the batch of a solved position
) = range(8)
COUNTERS = GOAL + 1


class Plan(NamedTuple):
    metric: int
    masters: int
    roomy: bool  # whether looking for barriers pays


class Store(NamedTuple):
    nodes: NDArray[np.uint64]
    estimates: NDArray[np.uint8]  # at least this many moves are left; 0 once a node is expanded
    lookup: NDArray[np.uint32]  # a row + 1 in the bits of `row_mask`, and a hash's in the rest
    row_mask: int
    stack: NDArray[np.uint32]
    counters: NDArray[np.int64]


class Scratch(NamedTuple):
    placed: NDArray[np.uint32]  # by slot
    taken: NDArray[np.uint64]  # tiles, as in Tables
    standing: NDArray[np.uint64]
    touched: NDArray[np.uint64]
    cleared: NDArray[np.uint8]  # by slot
    reached: NDArray[np.uint32]
    stamps: NDArray[np.int64]  # by placement
    batch: NDArray[np.uint64]  # rows as in `nodes`, then a hash and an estimate


def _entry[F: Callable[..., Any]](function: F) -> F:
    options: dict[str, Any] = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the install folder nor the user's cache can be written
        return cast(F, numba.njit(**options)(function))


def _inner[F: Callable[..., Any]](function: F) -> F:
    """Without reference counts or wrappers, a call costs nothing and compiles sooner."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(forceinline=True, **options)(function))


def _prefetch_code(_: Any, array: Any, item: Any) -> Any:
    """Start to fetch an item of a contiguous array, counted as if it were flat."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        builder.call(prefetch, [address, number(0), number(3), number(1)])

    return numba.void(array, item), generate


_prefetch: Any = intrinsic(_prefetch_code)


@_inner
def _hash(rows: Array, row: Number, words: int) -> Number:
    mixed = u64(0)
    for word in range(words):
        mixed = (mixed ^ rows[row, word]) * u64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ mixed >> u64(32)) * u64(0xD6E8FEB86659FD93)
    return mixed


@_inner
def _home(lookup: Array, mixed: Number) -> Number:
    """Where a hash's probe starts, in a lookup of any size."""
    return (mixed >> u64(32)) * u64(len(lookup)) >> u64(32)


@_inner
def _tag(mixed: Number, row_mask: Number) -> Number:
    return np.uint32(mixed >> u64(8) & ~u64(row_mask))


@_inner
def _after(lookup: Array, at: Number) -> Number:
    return at + u64(1) if at + u64(1) < u64(len(lookup)) else u64(0)


@_inner
def _depth(link: Number) -> Number:
    return np.int64(link >> u64(DEPTH_SHIFT))


@_entry
def enter_rows(nodes: Array, lookup: Array, row_mask: int, start: Number, stop: int) -> None:
    """Enter some rows in a new lookup."""
    words = nodes.shape[1] - 1
    for row in range(start, stop):
        _prefetch(lookup, _home(lookup, _hash(nodes, u64(min(row + 16, stop - 1)), words)))
        mixed = _hash(nodes, u64(row), words)
        at = _home(lookup, mixed)
        while lookup[at]:
            at = _after(lookup, at)
        lookup[at] = _tag(mixed, row_mask) | (row + 1)


@_inner
def _unpack(
    tables: Tables, slots: Slots, nodes: Array, node: Number, placed: Array, taken: Array
) -> int:
    """Fill `placed` and `taken` from a node's key, and add up the placements' costs."""
    cost, first_word = 0, u64(1)
    for slot in range(len(placed)):
        field = nodes[node, slots.word[slot]] >> u64(slots.shift[slot]) & slots.mask[slot]
        at = np.uint32(slots.first[slot] + field)
        placed[slot] = at
        cost += tables.costs[at]
        first_word |= tables.tiles[at, 0]
    taken[0] = first_word
    for word in range(1, len(taken)):
        bits = u64(0)
        for slot in range(len(placed)):
            bits |= tables.tiles[placed[slot], word]
        taken[word] = bits
    return cost


@_inner
def _meets(tiles: Array, at: Number, taken: Array) -> bool:
    if tiles[at, 0] & taken[0]:
        return True
    for word in range(1, len(taken)):  # noqa: SIM110  (numba has no generators in `any`)
        if tiles[at, word] & taken[word]:
            return True
    return False


@_inner
def _toggle(tiles: Array, at: Number, taken: Array) -> None:
    taken[0] ^= tiles[at, 0]
    for word in range(1, len(taken)):
        taken[word] ^= tiles[at, word]


@_inner
def _has_barriers(
    tables: Tables, scratch: Scratch, counters: Array, masters: int, enough: int
) -> bool:
    """Whether at least `enough` moves are needed besides those that the costs count.

    Flood from a master among the bricks that cost nothing. If it can't get home, one of those
    that it touched must move. Take them all away and go on: no brick is counted twice.
    """
    placed, taken, standing, touched, cleared, reached, stamps, _batch = scratch
    tiles, exits, costs = tables.tiles, tables.exits, tables.costs
    counters[STAMP] += 1
    stamp, found = counters[STAMP], 0
    for word in range(len(taken)):
        standing[word] = taken[word]
    for slot in range(len(placed)):
        at = placed[slot]
        cleared[slot] = slot < masters or costs[at] > 0
        if cleared[slot]:
            _toggle(tiles, at, standing)
        if slot < masters and costs[at] and not found:
            reached[0], stamps[at], found = at, stamp, 1
    for _ in range(enough):
        for word in range(len(touched)):
            touched[word] = 0
        done = 0
        while done < found:
            for way in range(4):
                to = exits[reached[u64(done)], way]
                if to == 0 or stamps[to] == stamp:
                    continue
                if _meets(tiles, to, standing):
                    for word in range(len(touched)):
                        touched[word] |= tiles[to, word]
                elif costs[to] == 0:
                    return False
                else:
                    reached[u64(found)], stamps[to] = to, stamp
                    found += 1
            done += 1
        for slot in range(len(placed)):
            if not cleared[slot] and _meets(tiles, placed[slot], touched):
                cleared[slot] = True
                _toggle(tiles, placed[slot], standing)
    return True


@_inner
def _slides(tables: Tables, scratch: Scratch, counters: Array, start: Number, metric: int) -> int:
    """List in `reached`, from 1 on, where one move takes a brick. Returns the list's end."""
    taken, reached, stamps = scratch.taken, scratch.reached, scratch.stamps
    counters[STAMP] += 1
    stamp, done, found = counters[STAMP], 0, 1
    reached[0], stamps[start] = start, stamp
    _toggle(tables.tiles, start, taken)
    while done < found and (done == 0 or metric == PATH):
        for way in range(4):
            to = tables.exits[reached[u64(done)], way]
            while not _meets(tables.tiles, to, taken) and stamps[to] != stamp:
                reached[u64(found)], stamps[to] = to, stamp
                found += 1
                if metric != LINE:
                    break
                to = tables.exits[to, way]
        done += 1
    _toggle(tables.tiles, start, taken)
    return found


@_inner
def _move_in_key(
    slots: Slots, placed: Array, batch: Array, child: Number, slot: int, to: Number
) -> int:
    """Change a slot's placement in a copy of the key, keeping twins in order. Returns its slot."""
    first = slots.first[slot]
    while True:
        if slot + 1 < len(placed) and slots.first[slot + 1] == first and placed[slot + 1] < to:
            beside = slot + 1
        elif slot > 0 and slots.first[u64(slot - 1)] == first and placed[u64(slot - 1)] > to:
            beside = slot - 1
        else:
            break
        change = u64(placed[u64(beside)]) - u64(placed[slot])
        batch[child, slots.word[slot]] += change << u64(slots.shift[slot])
        slot = beside
    batch[child, slots.word[slot]] += (u64(to) - u64(placed[slot])) << u64(slots.shift[slot])
    return slot


@_inner
def _expand(
    tables: Tables,
    slots: Slots,
    store: Store,
    scratch: Scratch,
    node: Number,
    cost: int,
    metric: int,
    waiting: Number,
) -> Number:
    """Add a node's children to the batch. Returns the batch's length, or -1 on a solution."""
    nodes, placed, batch = store.nodes, scratch.placed, scratch.batch
    words = nodes.shape[1] - 1
    link = nodes[node, u64(words)]
    # In the path count, whatever the last brick can reach from here it could from the parent.
    last = np.int64(link >> u64(SLOT_SHIFT) & u64(NO_SLOT)) if metric == PATH else NO_SLOT
    child_link = u64(_depth(link) + 1) << u64(DEPTH_SHIFT) | node
    inherited: Number = store.estimates[node] - 1
    for slot in range(len(placed)):
        at, taken = placed[slot], scratch.taken[0]
        stuck = True
        for way in range(4):
            stuck &= tables.entered[at, way] & taken != 0
        if stuck or slot == last:
            continue
        for move in range(1, _slides(tables, scratch, store.counters, at, metric)):
            to, child = tables.rests[scratch.reached[move]], u64(waiting)
            for word in range(words):
                batch[child, word] = nodes[node, word]
            moved = _move_in_key(slots, placed, batch, child, slot, to)
            batch[child, u64(words)] = child_link | u64(moved) << u64(SLOT_SHIFT)
            left: Number = cost - np.int64(tables.costs[at]) + np.int64(tables.costs[to])
            if left == 0:
                store.counters[GOAL] = waiting
                return -1
            mixed = _hash(batch, child, words)
            _prefetch(store.lookup, _home(store.lookup, mixed))
            batch[child, u64(words + 1)] = mixed
            batch[child, u64(words + 2)] = min(max(left, inherited), MAX_ESTIMATE)
            waiting += 1
    return waiting


@_inner
def _leave_open(counters: Array, node: Number, total: int) -> None:
    counters[NEXT_BOUND] = min(counters[NEXT_BOUND], total)
    counters[NEXT_CURSOR] = min(counters[NEXT_CURSOR], np.int64(node))


@_inner
def _find(store: Store, batch: Array, child: Number, words: int) -> Number:
    """The place in the lookup that holds a child's key, or else the empty one that should."""
    mixed, row_mask = batch[child, u64(words + 1)], u64(store.row_mask)
    at, tag = _home(store.lookup, mixed), _tag(mixed, row_mask)
    while store.lookup[at]:
        if u64(store.lookup[at] ^ tag) <= row_mask:
            row, different = (store.lookup[at] & row_mask) - u64(1), u64(0)
            for word in range(words):
                different |= store.nodes[row, word] ^ batch[child, word]
            if not different:
                break
        at = _after(store.lookup, at)
    return at


@_inner
def _absorb(store: Store, batch: Array, waiting: Number) -> bool:
    """Store each child that is new, or nearer the start than before. False if there's no room."""
    nodes, estimates, lookup, row_mask, stack, counters = store
    words = nodes.shape[1] - 1
    for child in range(waiting):
        likely = lookup[_home(lookup, batch[child, u64(words + 1)])] & u64(row_mask)
        _prefetch(nodes, (np.int64(likely) - 1) * (words + 1))
    for child in range(waiting):
        at, link = _find(store, batch, child, words), batch[child, u64(words)]
        estimate: Number = np.uint8(batch[child, u64(words + 2)])
        if lookup[at]:
            row: Number = (lookup[at] & u64(row_mask)) - u64(1)
            if _depth(nodes[row, u64(words)]) <= _depth(link):
                continue
            estimate = max(estimate, estimates[row])
        else:
            if counters[COUNT] == len(nodes) or _depth(link) == MAX_DEPTH:
                return False
            row = u64(counters[COUNT])
            counters[COUNT] += 1
            lookup[at] = _tag(batch[child, u64(words + 1)], row_mask) | counters[COUNT]
            for word in range(words):
                nodes[row, word] = batch[child, word]
        nodes[row, u64(words)], estimates[row] = link, estimate
        total = _depth(link) + estimate
        if total <= counters[BOUND] and counters[STACKED] < len(stack):
            stack[u64(counters[STACKED])] = row
            counters[STACKED] += 1
        else:
            _leave_open(counters, row, total)
    return True


@_inner
def _next_node(store: Store) -> Number:
    """An open node within the bound, or -1 at the end of a pass."""
    nodes, estimates, _, _, stack, counters = store
    while counters[STACKED] or counters[CURSOR] < counters[COUNT]:
        if counters[STACKED]:
            counters[STACKED] -= 1
            node = u64(stack[u64(counters[STACKED])])
        else:
            node = u64(counters[CURSOR])
            counters[CURSOR] += 1
        if estimates[node]:
            total = _depth(nodes[node, u64(nodes.shape[1] - 1)]) + estimates[node]
            if total <= counters[BOUND]:
                return np.int64(node)
            _leave_open(counters, node, total)
    return -1


@_inner
def _postponed(
    tables: Tables, store: Store, scratch: Scratch, node: Number, cost: int, masters: int
) -> bool:
    """Whether barriers put a node beyond the bound. If so it stays open, with a higher estimate."""
    spare = store.counters[BOUND] - _depth(store.nodes[node, u64(store.nodes.shape[1] - 1)]) - cost
    if not 0 <= spare < min(len(scratch.placed), MAX_ESTIMATE - cost):
        return False
    if not _has_barriers(tables, scratch, store.counters, masters, spare + 1):
        return False
    store.estimates[node] = cost + spare + 1
    _leave_open(store.counters, node, store.counters[BOUND] + 1)
    return True


@_entry
def advance(
    tables: Tables, slots: Slots, store: Store, scratch: Scratch, plan: Plan, crowd: int, work: int
) -> int:
    """Search on for about `work` nodes and children, or until over `crowd` nodes are stored."""
    counters = store.counters
    waiting: Number = np.intp(0)  # a plain 0 would have each callee compiled twice
    while True:
        found = _next_node(store) if waiting < BATCH and work > 0 else -1
        if found >= 0:
            node = u64(found)
            work -= 1
            cost = _unpack(tables, slots, store.nodes, node, scratch.placed, scratch.taken)
            if plan.roomy and _postponed(tables, store, scratch, node, cost, plan.masters):
                continue
            waiting = _expand(tables, slots, store, scratch, node, cost, plan.metric, waiting)
            if waiting < 0:
                return FOUND
            store.estimates[node] = 0
        elif waiting:
            if not _absorb(store, scratch.batch, waiting):
                return FULL
            work -= waiting
            waiting = 0
            if counters[COUNT] > crowd:
                return CROWDED
        elif work <= 0:
            return SEARCHING
        elif counters[NEXT_BOUND] == NEVER:
            return EXHAUSTED
        else:
            counters[BOUND] = max(counters[BOUND], counters[NEXT_BOUND])
            counters[CURSOR] = counters[NEXT_CURSOR]
            counters[NEXT_BOUND] = counters[NEXT_CURSOR] = NEVER
