"""A picture's cutouts by their places: which are in an area, and where another picture differs."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cutout import Group

# A cutout's left, top, right and bottom, its plate's key and its frame. Equal ones look the same.
CutoutKey = tuple[int, int, int, int, int, int]
_Keys = Sequence[CutoutKey | None]
_FEW_CUTOUTS = 3  # a sprite, its outline and the cursor


class CutoutIndex:
    """Its areas are in the camera's dots."""

    def __init__(self, groups: Sequence[Group] = (), earlier: CutoutIndex | None = None) -> None:
        known = earlier._by_identity() if earlier else {}
        self._groups = groups
        self._earlier_groups: Sequence[Group] = ()  # as they were before the latest change
        if earlier:
            has_changed = groups != earlier._groups
            self._earlier_groups = earlier._groups if has_changed else earlier._earlier_groups
        self._keys = [known.get(id(group)) or _keys(group) for group in groups]

    def _by_identity(self) -> dict[int, _Keys]:
        return dict(zip(map(id, self._groups), self._keys, strict=True))

    def changes_since(self, earlier: CutoutIndex) -> list[list[Rect]]:
        """For each group from the back, where its cutouts that changed were and are."""
        pairs = zip_longest(earlier._keys, self._keys, fillvalue=())
        return [[] if old is new else list(_changed_areas(old, new)) for old, new in pairs]

    def carried_on(self) -> CutoutIndex | None:
        """With what has just moved gone as far again. None unless a few cutouts merely moved."""
        if len(self._groups) != len(self._earlier_groups):
            return None
        groups, moved = list(self._groups), 0
        for at, (earlier, group) in enumerate(zip(self._earlier_groups, self._groups, strict=True)):
            if earlier is group:
                continue
            cutouts = list(group.cutouts)
            for index, (old, new) in enumerate(zip(earlier.cutouts, cutouts, strict=False)):
                if old != new:
                    moved += 1
                    if not (old and new and old.plate is new.plate and moved <= _FEW_CUTOUTS):
                        return None
                    cutouts[index] = new._replace(x=2 * new.x - old.x, y=2 * new.y - old.y)
            groups[at] = group._replace(cutouts=cutouts)
        return CutoutIndex(groups, self) if moved else None

    def within(self, area: Rect) -> tuple[tuple[CutoutKey, ...], Group]:
        """The cutouts that overlap an area, from the back, and their keys."""
        left, top, right, bottom = area.x, area.y, area.right, area.bottom
        found = [
            (each, group.cutouts[index])
            for group, keys in zip(self._groups, self._keys, strict=True)
            for index, each in enumerate(keys)
            if each and each[1] < bottom and top < each[3] and each[0] < right and left < each[2]
        ]
        return tuple(key for key, _ in found), Group([cutout for _, cutout in found])


def _keys(group: Group) -> _Keys:
    found: list[CutoutKey | None] = []
    for cutout in group.cutouts:
        if cutout:
            plate, x, y, frame = cutout
            found.append((x, y, x + plate.size[0], y + plate.frame_height, plate.key, frame))
        else:
            found.append(None)
    return found


def _changed_areas(old: _Keys, new: _Keys) -> Iterator[Rect]:
    """A cutout that has moved only a little gives one area for both of its places."""
    for before, after in zip_longest(old, new):
        if before == after:
            continue
        areas = [_area(key) for key in (before, after) if key]
        if before and after and areas[0].overlaps(areas[1]):
            yield Rect.union(areas)
        else:
            yield from areas


def _area(key: CutoutKey) -> Rect:
    left, top, right, bottom, _, _ = key
    return Rect(left, top, right - left, bottom - top)
