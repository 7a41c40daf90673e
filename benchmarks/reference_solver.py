"""Independent reference solver for sliding-block puzzles: plain BFS, stdlib only, no tricks.

rows    strings; '#' wall, ' ' or '.' empty, any other character a brick (all cells with the
        same character are ONE rigid brick, connected or not). Outside the rows is wall.
master  the master brick's character.
target  (row, col) cells; solved when EVERY master cell lies on a target cell.
gates   (row, col) cells only the master may enter (write them as empty in rows).
metric  'move': one brick along any path counts 1;  'step': one brick by one cell counts 1.
full    ignore the goal as a stopping rule and count the whole reachable component.

Returns (optimal count or None if unsolvable, states seen). Non-master bricks of equal shape are
interchangeable. Whole layers are searched, so `states seen` is the number of states at distance
<= the optimum, whatever the move order. Raises TooBig past `limit` states.
"""


class TooBig(Exception):
    pass


def solve(rows, master, target, gates=(), metric="move", full=False, limit=5_000_000):
    if metric not in ("move", "step"):
        raise ValueError("metric must be 'move' or 'step'")
    stride = max(map(len, rows)) + 1  # one spare column, so nothing wraps round

    def bit(r, c):
        return 1 << ((r + 1) * stride + c)  # one spare row on top

    floor, bricks = 0, {}
    for r, row in enumerate(rows):
        for c, ch in enumerate(row):
            if ch != "#":
                floor |= bit(r, c)
            if ch not in "# .":
                bricks[ch] = bricks.get(ch, 0) | bit(r, c)
    if master not in bricks:
        raise ValueError("no master brick on the board")
    goal = sum({bit(r, c) for r, c in target})
    gate = sum({bit(r, c) for r, c in gates})

    def destinations(brick, free):
        seen, todo = {brick}, [brick]
        while todo:
            b = todo.pop()
            for n in (b << 1, b >> 1, b << stride, b >> stride):
                if n & free == n and n not in seen:
                    seen.add(n)
                    if metric == "move":
                        todo.append(n)
        return seen - {brick}

    def successors(state):
        empty = floor & ~sum(state)
        m, others = state[0], state[1:]
        for n in destinations(m, empty | m):
            yield (n, *others)
        for i, b in enumerate(others):
            for n in destinations(b, (empty | b) & ~gate):
                yield (m, *sorted((*others[:i], n, *others[i + 1 :])))

    # A state is (master mask, *sorted other masks): sorting forgets which equal brick is which.
    start = (bricks.pop(master), *sorted(bricks.values()))
    seen, layer, depth, best = {start}, [start], 0, None
    while layer:
        if best is None and any(s[0] & goal == s[0] for s in layer):
            best = depth
            if not full:
                break
        following = []
        for state in layer:
            for s in successors(state):
                if s not in seen:
                    seen.add(s)
                    following.append(s)
            if len(seen) > limit:
                raise TooBig(
                    f"more than {limit} states; no solution within {depth} {metric}s"
                    if best is None
                    else f"more than {limit} states"
                )
        layer, depth = following, depth + 1
    return best, len(seen)
