"""Telling which layer is which, after an edit, an undo or a change from outside."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from tui_editor.core.maps.formats.layers import Layer

# From the surest. A map that is read again has new nodes, and an old one has no ids.
_MARKS: Sequence[Callable[[Layer], Hashable]] = (
    lambda layer: layer.frame.original,
    lambda layer: layer.spec.id,
    lambda layer: (layer.spec.type, layer.name),
)


def new_indexes(before: Sequence[Layer], after: Sequence[Layer]) -> dict[int, int]:
    """By their old ones, for the layers that are still there."""
    found: dict[int, int] = {}
    for mark_of in _MARKS:
        unclaimed = defaultdict(list)
        for new in sorted(set(range(len(after))).difference(found.values()), reverse=True):
            unclaimed[mark_of(after[new])].append(new)
        for old, layer in enumerate(before):
            if old not in found and (mark := mark_of(layer)) and unclaimed[mark]:
                found[old] = unclaimed[mark].pop()
        if len(found) == len(before):
            break
    return found
