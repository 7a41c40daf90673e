"""What changed between two versions of a map, in a designer's words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural, shortened
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.model.tiles import Tiles

from .comparing import words
from .comparing.cells import changed_patches, count_filled, filled_rows, moved
from .comparing.meanings import asides_of, have_same_oddities, meaning_of, storage_of
from .comparing.neighbours import Neighbours
from .comparing.properties import plain_properties
from .comparing.references import references_in, repointed
from .comparing.shifts import NO_SHIFT, resized, shift_between, shift_of_layer, shifted, size_of
from .comparing.tilesets import Numbering
from .comparing.version import ROOT, Key, Version
from .comparing.words import Names

_MOST_PATCHES = 8  # that are listed for one layer
_MARGIN = 4  # tiles that are drawn around the changes


class Change(NamedTuple):
    line: str
    places: Sequence[Point] = ()  # in pixels


def differences(old: MapDocument, new: MapDocument) -> list[str]:
    if old.blob.data == new.blob.data:
        return []
    comparison = MapComparison(old, new)
    lines = [change.line for change in comparison.changes()]
    respellings = list(comparison.respellings())
    if lines:
        return lines + respellings
    return ["saved again, with no change of meaning", *(f"  {line}" for line in respellings)]


def listing(document: MapDocument) -> list[str]:
    """What a map holds, for one that was added or removed."""
    version = Version.of("only", document)
    names = Names(version)
    size = "infinite" if document.spec.infinite else "{}×{} tiles".format(*size_of(version))
    return [size, *(names.of(key) + _holding(version, names, key) for key in version.layers)]


def framings(old: MapDocument, new: MapDocument) -> tuple[str, str]:
    """For each version, the command line that brings what changed into view."""
    comparison, (width, height) = MapComparison(old, new), new.grid
    places = [place for change in comparison.changes() for place in change.places]
    if not places or comparison.shift != NO_SHIFT:
        return "", ""
    x, y, across, down = Rect.around((x // width, y // height) for x, y in places)
    area = Rect(x - _MARGIN, y - _MARGIN, across + 2 * _MARGIN, down + 2 * _MARGIN)
    before, after = (
        "area {} {} {} {}".format(*area) if area.overlaps(each.cells) else "" for each in (old, new)
    )
    return before, after


class MapComparison:
    def __init__(self, old_map: MapDocument, new_map: MapDocument) -> None:
        versions = Version.of("old", old_map), Version.of("new", new_map)
        self._numbering = Numbering([*versions, versions[0]], Neighbours())
        old, new, _ = self._numbering.versions
        new = new.traced(old)
        self.shift = shift_between(old, new) or NO_SHIFT
        self._old_size = size_of(old)
        if self.shift != NO_SHIFT:
            old = shifted(old, self.shift)
            new = new.traced(old)
        self._uncut = old
        self._is_resized = all((*self._old_size, *size_of(new))) and self._old_size != size_of(new)
        if self._is_resized or (self.shift != NO_SHIFT and not new_map.spec.infinite):
            old = resized(old, size_of(new), old)
        self._old, self._new = _with_ids_of(new, old), new
        self._before, self._after = Names(old), Names(new)

    def changes(self) -> Iterator[Change]:
        old, new = self._old, self._new
        yield from map(Change, (*self._reframing(), *self._deeds(ROOT), *self._tilesets()))
        if asides_of(old.document) != asides_of(new.document):
            yield Change("changed the comments around the map")
        for key in old.members:
            if key not in new.members and old.parents[key] in new.parts:
                line = f"removed {self._before.placed(key)}{_holding(old, self._before, key)}"
                yield Change(line, _corners(old, key))
        restacked = {key for parent in new.children for key in new.restacked(old, parent)}
        for key in new.members:
            lines = self._edits(key, restacked) if key in old.members else self._addition(key)
            yield from (Change(line, _corners(old, key) + _corners(new, key)) for line in lines)
            if key in old.tiles and key in new.tiles:
                yield from self._painting(key)

    def _reframing(self) -> Iterator[str]:
        if self._is_resized:
            sizes = *self._old_size, *size_of(self._new)
            yield "resized the map from {}×{} to {}×{} tiles".format(*sizes)
        if self.shift != NO_SHIFT:
            yield f"shifted everything {words.shift(self.shift)}"
        if self._uncut.tiles is not self._old.tiles:
            had, has = (sum(map(_count, each.tiles.values())) for each in (self._uncut, self._old))
            if had > has:
                yield f"cut off {plural(had - has, 'tile')}"

    def _deeds(self, key: Key) -> list[str]:
        old, new = self._old.parts[key], self._new.parts[key]
        if key in self._new.objects and old.frame.text == new.frame.text:
            return []
        meanings = meaning_of(old.frame, old.spec), meaning_of(new.frame, new.spec)
        return self._after.deeds(self._before.of(key), *meanings)

    def _tilesets(self) -> Iterator[str]:
        old, new, _ = self._numbering.listings
        yield from (f"removed {listed.label}" for key, listed in old.items() if key not in new)
        for key, listed in new.items():
            if key not in old:
                yield f"added {listed.label}"
            elif old[key].node.text != listed.node.text:
                meanings = (meaning_of(each.node, each.spec) for each in (old[key], listed))
                yield from self._after.deeds(old[key].label, *meanings)

    def _addition(self, key: Key) -> Iterator[str]:
        parent = self._new.parents[key]
        within = "" if parent == ROOT else f" in {self._after.of(parent)}"
        yield f"added {self._after.placed(key)}{within}{_holding(self._new, self._after, key)}"

    def _edits(self, key: Key, restacked: set[Key]) -> Iterator[str]:
        old, new, it = self._old, self._new, self._before.of(key)
        yield from self._deeds(key)
        if old.parents[key] != (parent := new.parents[key]):
            where = "out of its group" if parent == ROOT else f"to {self._after.of(parent)}"
            yield f"moved {it} {where}"
        elif key in restacked:
            yield f"restacked {it}"
        old_id, new_id = old.members[key].spec.id, new.members[key].spec.id
        if old_id and old_id != new_id:
            yield f"changed the id of {it} from {old_id} to {new_id or 'none'}"

    def _painting(self, key: Key) -> Iterator[Change]:
        old, new, it = self._old.tiles[key], self._new.tiles[key], self._after.of(key)
        width, height = self._new.document.grid
        layers = self._old.layers[key], self._new.layers[key]
        if not have_same_oddities(*layers):
            yield Change(f"{it}: changed what is written among its tiles")
        if old.bounds != new.bounds and new.bounds and not (old.growth or new.growth):
            yield Change(f"{it}: resized to {new.bounds.width}×{new.bounds.height} tiles")
        if (shift := shift_of_layer(old, new)) != NO_SHIFT:
            yield Change(f"{it}: shifted {words.shift(shift)}")
            old = moved(old, *shift)
        patches = changed_patches(old, new)
        for patch in patches[:_MOST_PATCHES]:
            x, y = patch.middle
            line = f"{it}: {plural(patch.size, 'tile')} changed {words.place_of(patch)}"
            if patch.size == 1:
                before, after, _ = self._numbering.listings
                was = self._numbering.as_written(before, old.at(x, y))
                now = self._numbering.as_written(after, new.at(x, y))
                line += f", from {words.tile(was)} to {words.tile(now)}"
            yield Change(line, [(x * width, y * height) for x, y in patch.ends()])
        if rest := patches[_MOST_PATCHES:]:
            count = plural(sum(patch.size for patch in rest), "more tile")
            yield Change(f"{it}: {count} changed in {plural(len(rest), 'other place')}")

    def respellings(self) -> Iterator[str]:
        """What is written in another way, and means the same."""
        old, new = self._old, self._new
        if old.document.is_json != new.document.is_json:
            yield f"wrote it as {'JSON' if new.document.is_json else 'TMX'}"
        for noun, members in (("layer", new.layers), ("object", new.objects)):
            kept = (key for key in members if key in old.members and members[key].spec.id)
            if count := sum(not old.members[key].spec.id for key in kept):
                yield f"gave ids to {plural(count, noun)}"
        before, after, _ = self._numbering.listings
        for name, listed in after.items():
            if name in before and (first := before[name].spec.firstgid) != listed.spec.firstgid:
                yield f"numbered {listed.label} from {listed.spec.firstgid}, not {first}"
        for key in new.tiles:
            if key in old.tiles and old.layers[key].frame.text != new.layers[key].frame.text:
                was, now = (storage_of(each.layers[key]).encoding for each in (old, new))
                if was != now:
                    yield f"stored {self._after.of(key)} as {now}, not {was}"


def _with_ids_of(new: Version, old: Version) -> Version:
    """The old version, with references that give their objects' new ids."""
    ids = {id_: new.objects[key].spec.id for id_, key in old.ids.items() if key in new.objects}
    if all(before == after for before, after in ids.items()):
        return old
    references = references_in(old, Neighbours())
    return repointed(
        old, {each: ids.get(each.id) or each.id for each in references if each.is_sure}
    )


def _count(tiles: Tiles) -> int:
    return count_filled(filled_rows(tiles))


def _holding(version: Version, names: Names, key: Key) -> str:
    """Such as `, with 3 objects`; for an object, its properties."""
    if key in version.objects:
        table = plain_properties(version.objects[key].spec).items()
        said = ", ".join(f"{shortened(name)} {names.value_of(each)}" for name, each in table)
        return f", with {shortened(said, 200)}" if said else ""
    if key in version.tiles:
        return f", with {plural(_count(version.tiles[key]), 'tile')}"
    count, noun = (
        len(version.children[key]),
        "object" if version.layers[key].holds_objects else "layer",
    )
    return f", with {plural(count, noun)}" if count else ""


def _corners(version: Version, key: Key) -> list[Point]:
    """Of an object; a layer has none."""
    if key not in version.objects:
        return []
    spec = version.objects[key].spec
    far_y = spec.y - spec.height if spec.gid else spec.y + spec.height
    return [(round(spec.x), round(spec.y)), (round(spec.x + spec.width), round(far_y))]
