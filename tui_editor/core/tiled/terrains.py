"""A tileset's terrain sets, which the files call Wang sets, in the forms of any version of Tiled.

They are read only when asked for, so a fault in one doesn't keep its tileset from being used.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, field

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened

from .schema import Count, Whole, shaped
from .tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS, Tileset

# The terrain at each edge and corner of a tile, counted from 1, in the order of `AROUND`.
Pattern = tuple[int, ...]
AROUND: Sequence[Point] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
EDGES, CORNERS = range(0, 8, 2), range(1, 8, 2)
BLANK: Pattern = (0,) * 8

_OLD_CORNER_ORDER = (7, 1, 5, 3)  # top left, top right, bottom left, bottom right
_TURNS = (0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y)

Probability = Annotated[float, Meta(ge=0, le=1e9)]


class Terrain(Struct):
    name: str = ""
    tile: Whole = -1  # the one that stands for it
    probability: Probability = 1


class _WangTile(Struct):
    tileid: Count
    wangid: str | int | list[int]


class _WangSet(Struct):
    name: str = ""
    type: str = "mixed"
    colors: list[Terrain] = []
    edgecolors: list[Terrain] = []  # these two before Tiled 1.5, each counted from 1
    cornercolors: list[Terrain] = []
    wangtiles: list[_WangTile] = []

    @property
    def terrains(self) -> list[Terrain]:
        return self.colors or self.edgecolors + self.cornercolors


class _Transformations(Struct):
    hflip: bool = False
    vflip: bool = False
    rotate: bool = False
    preferuntransformed: bool = False

    def allowed_flags(self) -> set[int]:
        turns = _TURNS if self.rotate else (0,)
        flips = product((0, FLIP_X * self.hflip), (0, FLIP_Y * self.vflip), turns)
        return {across ^ down ^ turn for across, down, turn in flips}


class _TerrainTile(Struct):
    terrain: str | list[int] | None = None  # before Tiled 1.5
    probability: Probability = 1


class TerrainSpec(Struct):
    """What a tileset says of terrains."""

    wangsets: list[_WangSet] = []
    terrains: list[Terrain] = []  # before Tiled 1.5
    transformations: _Transformations = field(default_factory=_Transformations)
    tiles: dict[int, _TerrainTile] = {}


class Variant(NamedTuple):
    tile: int  # its number in the tileset, with a gid's flags
    weight: float


class TerrainSet:
    def __init__(
        self,
        name: str,
        terrains: Sequence[Terrain],
        patterns: Mapping[int, Pattern],
        spec: TerrainSpec,
    ) -> None:
        self.name = name
        self.terrains = terrains
        self.patterns = patterns  # by the tile's number
        self._spec = spec

    def name_of(self, terrain: int) -> str:
        if not terrain:
            return "no terrain"
        return self.terrains[terrain - 1].name or f"terrain {terrain}"

    def pattern_of(self, tile: int) -> Pattern:
        """`tile` is its number in the tileset, and may have a gid's flags."""
        pattern = self.patterns.get(tile & NUMBER_BITS, BLANK)
        return pattern if tile <= NUMBER_BITS else _transformed(pattern, tile)

    @cached_property
    def variants(self) -> dict[Pattern, list[Variant]]:
        """The tiles that may be chosen for each pattern. One of probability 0 never is."""
        allowed = self._spec.transformations
        plain, transformed = defaultdict(list), defaultdict(list)
        for number, pattern in sorted(self.patterns.items()):
            weight = self._spec.tiles.get(number, _TerrainTile()).probability
            weight *= math.prod(self.terrains[each - 1].probability for each in pattern if each)
            if weight:
                plain[pattern].append(Variant(number, weight))
                for flags in sorted(allowed.allowed_flags()):
                    transformed[_transformed(pattern, flags)].append(
                        Variant(number | flags, weight)
                    )
        return {**transformed, **plain} if allowed.preferuntransformed else dict(transformed)

    @cached_property
    def meets_nothing(self) -> bool:
        """Whether some tile leads from a terrain to none."""
        places = self.places_of(0)
        return any(not pattern[place] for pattern in self.variants for place in places)

    def farthest_from(self, terrains: set[int]) -> int:
        """The most transitions that it takes to get from these to any that they lead to."""
        places = self.places_of(0)
        meetings = {frozenset(pattern[place] for place in places) for pattern in self.variants}
        reached, steps = terrains, 0
        while (further := reached.union(*filter(reached.intersection, meetings))) != reached:
            reached, steps = further, steps + 1
        return steps

    def places_of(self, terrain: int) -> set[int]:
        """The edges and corners where some tile has it. For 0, where some tile has any."""
        return {
            place
            for pattern in self.variants
            for place, found in enumerate(pattern)
            if found and terrain in (found, 0)
        }


def terrain_sets(tileset: Tileset) -> list[TerrainSet]:
    try:
        return list(_sets_in(shaped(_terrain_fields(tileset), TerrainSpec)))
    except FormatError as error:
        raise error.within(tileset.path) from None


def _terrain_fields(tileset: Tileset) -> dict[str, Any]:
    spec = tileset.spec
    return {
        "wangsets": spec.wangsets,
        "terrains": spec.terrains,
        "transformations": spec.transformations,
        "tiles": {
            number: {"terrain": tile.terrain, "probability": tile.probability}
            for number, tile in tileset.tiles.items()
        },
    }


def _sets_in(spec: TerrainSpec) -> Iterator[TerrainSet]:
    if spec.terrains:
        patterns = {
            number: _old_terrain_pattern(number, tile.terrain, len(spec.terrains))
            for number, tile in spec.tiles.items()
            if tile.terrain
        }
        yield TerrainSet("Terrains", spec.terrains, _without_blanks(patterns), spec)
    for wang in spec.wangsets:
        patterns = {tile.tileid: _wang_pattern(tile, wang) for tile in wang.wangtiles}
        yield TerrainSet(wang.name, wang.terrains, _without_blanks(patterns), spec)


def _without_blanks(patterns: Mapping[int, Pattern]) -> dict[int, Pattern]:
    return {number: pattern for number, pattern in patterns.items() if pattern != BLANK}


def _old_terrain_pattern(number: int, stated: str | list[int], count: int) -> Pattern:
    """Four corners, counted from 0. One with no terrain is empty in XML, and -1 in JSON."""
    corners = _numbers(stated, empty=-1)
    if len(corners) != 4 or not all(-1 <= corner < count for corner in corners):
        found = shortened(str(stated))
        raise FormatError(f"tile {number}: expected 4 of the {count} terrains, not '{found}'")
    by_place = dict(zip(_OLD_CORNER_ORDER, corners, strict=True))
    return tuple(by_place.get(place, -1) + 1 for place in range(8))


def _wang_pattern(tile: _WangTile, wang: _WangSet) -> Pattern:
    pattern = _wang_numbers(tile.wangid)
    count = len(wang.terrains)
    if not wang.colors:  # the corners' colours come after the edges'
        pattern = [
            found + len(wang.edgecolors) if found and place in CORNERS else found
            for place, found in enumerate(pattern)
        ]
    if len(pattern) != 8 or not all(0 <= found <= count for found in pattern):
        raise FormatError(
            f"terrain set '{shortened(wang.name)}', tile {tile.tileid}: "
            f"expected a wangid of 8 numbers up to {count}, not '{shortened(str(tile.wangid))}'"
        )
    used = {"corner": CORNERS, "edge": EDGES}.get(wang.type, range(8))
    return tuple(found if place in used else 0 for place, found in enumerate(pattern))


def _wang_numbers(wangid: str | int | list[int]) -> list[int]:
    """Before Tiled 1.5, XML had one number with a hexadecimal digit for each place."""
    if isinstance(wangid, list) or "," in str(wangid):
        return _numbers(wangid if isinstance(wangid, list) else str(wangid), empty=0)
    try:
        packed = int(str(wangid), 0)
    except ValueError:
        return []
    return [packed >> 4 * place & 15 for place in range(8)]


def _numbers(stated: str | list[int], empty: int) -> list[int]:
    """None at all, if one of them isn't a number."""
    if isinstance(stated, list):
        return stated
    try:
        return [int(word.strip() or empty) for word in stated.split(",")]
    except ValueError:
        return []


def _transformed(pattern: Pattern, flags: int) -> Pattern:
    """As Tiled draws a tile: flipped on its diagonal first, and then across and down."""
    moved = {}
    for (x, y), terrain in zip(AROUND, pattern, strict=True):
        if flags & FLIP_DIAGONAL:
            x, y = y, x
        moved[-x if flags & FLIP_X else x, -y if flags & FLIP_Y else y] = terrain
    return tuple(moved[place] for place in AROUND)
