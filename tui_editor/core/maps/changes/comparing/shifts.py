"""Finding how far a map's contents were shifted, as by a resize at its left or top.

The file doesn't say. A few likely shifts are tried on a sample of the rows, and one is believed
only if it puts clearly more tiles and objects in place than any other.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, product
from operator import eq

from tui_editor.core.base.geometry import STEPS, Point, Rect
from tui_editor.core.maps.model.tiles import GID_BYTES, Run, Tiles, gids_in

from .cells import count_filled, cut_to, filled_rows, moved, unlike_rows
from .version import Version

NO_SHIFT = (0, 0)
_SAMPLE = 20_000  # cells
_WINDOW = 4  # cells that are looked for in the new version
_WINDOWS = 12
_LIKELIEST = 3
_OBJECT_WEIGHT = 3  # as many tiles as one object in place counts for
_MARGIN = 3  # tiles by which a resize's shift has to beat any other
_FEWEST = 8  # tiles that make a shift of a layer, and not just an edit


class _Evidence:
    """Of some layers of tiles, each in two versions, and of how far objects moved."""

    def __init__(self, layers: Sequence[tuple[Tiles, Tiles]], moves: Counter[Hashable]) -> None:
        rows = [(run, new) for old, new in layers for run in filled_rows(old)]
        cells = sum(len(row) for (_, _, row), _ in rows) // GID_BYTES
        self._rows: Sequence[tuple[Run, Tiles]] = rows[:: 1 + cells // _SAMPLE]
        self._moves = moves
        self.total = count_filled(run for run, _ in self._rows) + _OBJECT_WEIGHT * moves.total()

    def _gids(self) -> Iterator[list[int]]:
        return (gids_in(row).tolist() for (_, _, row), _ in self._rows)

    def in_place(self, shift: Point) -> int:
        dx, dy = shift
        count = _OBJECT_WEIGHT * self._moves[shift]
        for (x, y, row), new in self._rows:
            before, after = gids_in(row), gids_in(new.row(x + dx, y + dy, len(row) // GID_BYTES))
            count += sum(compress(map(eq, before, after, strict=True), before))
        return count

    def likely_shifts(self) -> set[Point]:
        """Those of the objects, and of the most varied runs of tiles."""
        windows = [
            (len(set(gids[start : start + _WINDOW])), index, start)
            for index, gids in enumerate(self._gids())
            for start in range(0, max(1, len(gids) - _WINDOW + 1), 2)
        ]
        votes = Counter[Hashable]()
        for _, index, start in sorted(windows, reverse=True)[:_WINDOWS]:
            (x, y, row), new = self._rows[index]
            sought = row[GID_BYTES * start : GID_BYTES * (start + _WINDOW)]
            for left, top, other in filled_rows(new):
                column, rest = divmod(other.find(sought), GID_BYTES)
                if not rest:
                    votes[left + column - x - start, top - y] += 1
        found = (*votes.most_common(_LIKELIEST), *self._moves.most_common(_LIKELIEST))
        return {shift for shift, _ in found if isinstance(shift, tuple)}

    def shift_without_resize(self) -> Point:
        shift = max(sorted({NO_SHIFT, *self.likely_shifts()}), key=self.in_place)
        astray, astray_if_still = (self.total - self.in_place(by) for by in (shift, NO_SHIFT))
        is_clear = astray_if_still - astray >= _FEWEST and 3 * astray <= astray_if_still
        return shift if is_clear else NO_SHIFT

    def shift_of_resize(self, more: Point) -> Point | None:
        across, down = ((0, extra // 2, extra) for extra in more)
        usual = set(product(across, down))
        scores = {by: self.in_place(by) for by in usual | self.likely_shifts()}
        x, y = best = max(sorted(scores), key=scores.__getitem__)
        scores |= {(x + dx, y + dy): self.in_place((x + dx, y + dy)) for dx, dy in STEPS.values()}
        score = scores.pop(best)
        is_clear = score - max(scores.values()) >= _MARGIN and 3 * score >= self.total
        tiles_in_place = score - _OBJECT_WEIGHT * self._moves[best]  # objects may just have moved
        return best if is_clear and (best in usual or tiles_in_place >= _FEWEST) else None


def size_of(version: Version) -> Point:
    """An infinite map has none."""
    spec = version.document.spec
    return (0, 0) if spec.infinite else (spec.width, spec.height)


def shift_between(old: Version, new: Version) -> Point | None:
    """In tiles. None if the map was resized, and it isn't clear at which edges."""
    layers = [(tiles, new.tiles[key]) for key, tiles in old.tiles.items() if key in new.tiles]
    (old_width, old_height), (width, height) = size_of(old), size_of(new)
    if old.document.spec.infinite != new.document.spec.infinite:
        return NO_SHIFT
    if (old_width, old_height) != (width, height):
        evidence = _Evidence(layers, _moves(old, new))
        found = evidence.shift_of_resize((width - old_width, height - old_height))
        if found and any(
            shift_of_layer(moved(was, *found), now) != NO_SHIFT for was, now in layers
        ):
            return None  # a whole layer says otherwise
        return found
    if not (redrawn := sum(_is_redrawn(*pair) for pair in layers)):
        return NO_SHIFT
    moves = _moves(old, new)
    shift = _Evidence(layers, moves).shift_without_resize()
    is_all = 2 * moves[shift] > moves.total() if moves else redrawn > 1
    return shift if is_all else NO_SHIFT


def shift_of_layer(old: Tiles, new: Tiles) -> Point:
    if not _is_redrawn(old, new):
        return NO_SHIFT
    return _Evidence([(old, new)], Counter()).shift_without_resize()


def _is_redrawn(old: Tiles, new: Tiles) -> bool:
    changed = {y for _, y, _, _ in unlike_rows(old, new)}
    filled = {y for _, y, _ in filled_rows(old)} if changed else set()
    return 2 * len(changed & filled) > len(filled)


def _moves(old: Version, new: Version) -> Counter[Hashable]:
    """How many objects moved by each number of tiles; under None, by parts of tiles."""
    width, height = old.document.grid
    moves = Counter[Hashable]()
    for key in old.objects.keys() & new.objects.keys():
        was, now = old.objects[key].spec, new.objects[key].spec
        across, down = round((now.x - was.x) / width, 3), round((now.y - was.y) / height, 3)
        moves[(int(across), int(down)) if across % 1 == down % 1 == 0 else None] += 1
    return moves


def shifted(version: Version, shift: Point) -> Version:
    """As Tiled's resize shifts it: tiles, objects, and the pictures of image layers."""
    if shift == NO_SHIFT:
        return version
    (across, down), (width, height) = shift, version.document.grid
    dx, dy = across * width, down * height
    version = version.with_objects(lambda each: each.moved(dx, dy))
    pictures = {
        key: layer.with_fields(
            offsetx=layer.spec.offsetx + dx or None, offsety=layer.spec.offsety + dy or None
        )
        for key, layer in version.layers.items()
        if layer.spec.type == "imagelayer"
    }
    tiles = {key: moved(tiles, across, down) for key, tiles in version.tiles.items()}
    return replace(version, members=version.members | pictures, tiles=tiles)


def resized(version: Version, size: Point, base: Version) -> Version:
    """Where it has no cells of its own it takes the base's, which then count as unchanged."""
    area = Rect(0, 0, *size)
    tiles = {
        key: tiles if tiles.bounds == area else cut_to(area, base.tiles.get(key, tiles), tiles)
        for key, tiles in version.tiles.items()
    }
    return replace(version, tiles=tiles)
