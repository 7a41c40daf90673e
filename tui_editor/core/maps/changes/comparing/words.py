"""A designer's words for a map's layers and objects, and for what was done to them."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import key_in_a_sentence, plural, shortened
from tui_editor.core.tiled.schema import ObjectSpec
from tui_editor.core.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER_BITS

from .aspects import Aspects, own_name, unlike_aspects
from .cells import Patch
from .meanings import Meaning
from .properties import PropertyPath, TypedValue, changed_properties
from .version import ROOT, Key, Version

_FLIPS = {FLIP_X: "horizontally", FLIP_Y: "vertically", FLIP_DIAGONAL: "diagonally"}
_SWITCHES = {"visible": ("hid", "showed"), "locked": ("unlocked", "locked")}


def number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".") if abs(value) >= 1e-6 or not value else str(value)


def point(place: tuple[float, float]) -> str:
    return ",".join(map(number, place))


def value(given: object) -> str:
    if isinstance(given, bool):
        return str(given).lower()
    if isinstance(given, str) and not given.isdigit():
        return f"'{shortened(given, 60)}'"
    return number(given) if isinstance(given, float) else shortened(str(given), 60)


def tile(gid: int) -> str:
    flips = [way for bit, way in _FLIPS.items() if gid & bit]
    flipped = f" flipped {' and '.join(flips)}" if flips else ""
    return f"tile {gid & NUMBER_BITS}{flipped}" if gid else "nothing"


def place_of(patch: Patch) -> str:
    return f"{'at' if patch.size == 1 else 'around'} {point(patch.middle)}"


def distance(dx: float, dy: float, grid: Point) -> str:
    """Such as `2 tiles right and 3 pixels up`."""
    steps = []
    for pixels, side, ways in ((dx, grid[0], ("left", "right")), (dy, grid[1], ("up", "down"))):
        if pixels:
            length = float(number(abs(pixels)))
            is_tiles = not length % side
            count, unit = (length / side, "tile") if is_tiles else (length, "pixel")
            steps.append(f"{number(count)} {unit}{'' if count == 1 else 's'} {ways[pixels > 0]}")
    return " and ".join(steps)


def shift(tiles: Point) -> str:
    return distance(*tiles, grid=(1, 1))


def sort_of(spec: ObjectSpec) -> str:
    plain = "tile object" if spec.gid else spec.shape
    return shortened(spec.class_name or PurePosixPath(spec.template).stem or plain)


class Names:
    """What the parts of one version are called."""

    def __init__(self, version: Version) -> None:
        self._version = version

    def of(self, key: Key) -> str:
        if key == ROOT:
            return "the map"
        if key in self._version.layers:
            return self._layers[key]
        spec = self._version.objects[key].spec
        is_told_apart = spec.name and self._counts[sort_of(spec), spec.name] == 1
        return self._called(spec) if is_told_apart else self.placed(key)

    def placed(self, key: Key) -> str:
        """An object with its place, even if its name would do."""
        if key not in self._version.objects:
            return self.of(key)
        spec = self._version.objects[key].spec
        return f"{self._called(spec)} at {point((spec.x, spec.y))}"

    def target(self, id_: int) -> str:
        key = self._version.ids.get(id_)
        return self.of(key) if key else f"the missing object {id_}" if id_ else "no object"

    def _called(self, spec: ObjectSpec) -> str:
        return f"{sort_of(spec)} '{shortened(spec.name)}'" if spec.name else sort_of(spec)

    @cached_property
    def _counts(self) -> Counter[tuple[str, str]]:
        specs = (each.spec for each in self._version.objects.values())
        return Counter((sort_of(spec), spec.name) for spec in specs)

    @cached_property
    def _layers(self) -> dict[Key, str]:
        plain = {
            key: f"{'group' if layer.spec.type == 'group' else 'layer'} '{shortened(layer.name)}'"
            for key, layer in self._version.layers.items()
        }
        counts, seen, names = Counter(plain.values()), Counter[str](), {}
        for key, name in plain.items():
            seen[name] += 1
            names[key] = f"{name} ({seen[name]} of {counts[name]})" if counts[name] > 1 else name
        return names

    # What was done, in this version, to something that is called `it`

    def deeds(self, it: str, old: Meaning, new: Meaning) -> list[str]:
        changed = unlike_aspects(old.aspects, new.aspects)
        if "infinite" in changed:  # only then is a map's size among its aspects
            changed = [name for name in changed if name not in ("width", "height")]
        properties = changed_properties(old.properties, new.properties)
        found = [self.aspect_deed(it, name, old.aspects, new.aspects) for name in changed]
        return [*dict.fromkeys(found), *(self.property_deed(it, *each) for each in properties)]

    def property_deed(
        self, it: str, path: PropertyPath, old: TypedValue | None, new: TypedValue | None
    ) -> str:
        name = key_in_a_sentence(shortened(".".join(path), 60))
        if new is None:
            return f"unset {name} on {it}"
        if old and old._replace(oddities=()) == new._replace(oddities=()):
            return f"changed what is written with {name} on {it}"
        is_retyped = old and (old.type, old.class_name) != (new.type, new.class_name)
        as_type = f" ({new.class_name or new.type})" if is_retyped else ""
        return f"set {name} to {self.value_of(new)}{as_type} on {it}"

    def value_of(self, typed: TypedValue) -> str:
        if typed.members is not None:
            members = (f"{name}: {self.value_of(each)}" for name, each in typed.members.items())
            return f"{{{shortened(', '.join(members), 100)}}}"
        if isinstance(typed.value, tuple):
            return f"[{shortened(', '.join(map(self.value_of, typed.value)), 100)}]"
        if typed.type == "object" and isinstance(typed.value, int):
            return self.target(typed.value)
        return value(typed.value)

    def aspect_deed(self, it: str, aspect: str, old: Aspects, new: Aspects) -> str:
        was, now, name = old.get(aspect), new.get(aspect), shortened(own_name(aspect))
        if aspect == "place" and isinstance(now, tuple) and was:
            moved = distance(now[0] - was[0], now[1] - was[1], self._version.document.grid)
            return f"moved {it} {moved}"
        if aspect == "shape" and isinstance(now, tuple) and was:
            return _reshaping(it, *was[0], *now[0])
        if aspect == "picture" and isinstance(now, tuple) and now[0] != (was or [""])[0]:
            return f"set {_own(it, 'picture')} to {value(now[0])}"
        if aspect == "gid" and isinstance(now, float) and isinstance(was, float):
            return _retiling(it, int(was), int(now))
        if aspect in ("width", "height"):
            return f"resized {it} to {value(new.get('width', 0))}×{value(new.get('height', 0))}"
        if aspect == "name":
            return f"{'renamed' if was else 'named'} {it} {'to ' * bool(was)}{value(now or '')}"
        if aspect == "infinite":
            return f"made {it} {'infinite' if now else 'finite'}"
        if aspect == "rotation":
            return f"turned {it} to {value(now or 0)}°"
        if aspect in _SWITCHES and was != now and None in (was, now):
            return f"{_SWITCHES[aspect][bool(not was if now is None else now)]} {it}"
        if name.startswith("<") or isinstance(was if now is None else now, tuple):
            return _marking(it, own_name(aspect), was, now)
        if now in (None, ""):
            return f"reset {_own(it, name)}"
        return f"set {_own(it, name)} to {value(now)}"


def _own(it: str, name: str) -> str:
    return f"its {name}" if it == "it" else f"the {name} of {it}"


def _reshaping(it: str, old_shape: str, old: Any, shape: str, new: Any) -> str:
    if shape != old_shape:
        return f"made {it} {'an' if shape == 'ellipse' else 'a'} {shape}"
    if isinstance(new, frozenset):
        changed = [f"{_own(it, name)} to {value(each)}" for name, each in sorted(new - old)]
        return f"set {', and '.join(changed)}" if changed else f"changed {_own(it, 'text')}"
    if isinstance(old, tuple) and isinstance(new, tuple):
        if len(old) != len(new):
            return f"gave {it} {plural(len(new), 'point')} in place of {len(old)}"
        if count := sum(before != after for before, after in zip(old, new, strict=True)):
            return f"moved {plural(count, 'point')} of {it}"
    return f"changed {_own(it, 'shape')}"


def _retiling(it: str, old: int, new: int) -> str:
    flips = [way for bit, way in _FLIPS.items() if (old ^ new) & bit]
    if flips and not (old ^ new) & NUMBER_BITS:
        return f"flipped {it} {' and '.join(flips)}"
    return f"made {it} show {tile(new)}"


def _marking(it: str, name: str, old: object, new: object) -> str:
    """For comments, and elements that we know nothing about."""
    if name.startswith("<!--"):
        name = f"the comment {value(' '.join(name[4:].rpartition('-->')[0].split()))}"
    elif not name.endswith(">") and not name.startswith("<?"):
        name = f"the text {value(name[1:])}" if name.startswith("<") else f"the {name}"
    if old is None:
        return f"added {name} to {it}"
    return f"removed {name} from {it}" if new is None else f"changed {name} of {it}"


def listed(words: Iterable[str]) -> str:
    """For a conflict, where the first two will do."""
    first, *rest = words
    if len(rest) > 1:
        return f"{first}, {rest[0]}, and made {plural(len(rest) - 1, 'more change')}"
    return " and ".join([first, *rest])
