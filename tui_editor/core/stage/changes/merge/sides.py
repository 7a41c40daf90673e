"""The two sides of a merge, as indexes into a pair."""

OURS, THEIRS = SIDES = (0, 1)


def opposite_of(side: int) -> int:
    return THEIRS if side == OURS else OURS


def ours_first[T](side: int, own: T, opposite: T) -> tuple[T, T]:
    """What belongs to a side, and what to its opposite, as ours and theirs."""
    return (own, opposite) if side == OURS else (opposite, own)
