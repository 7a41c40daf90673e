"""The object directory that an import builds: a type for each look of each tile."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from PIL import Image

from tui_editor.core.art.images import ticks_for
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.documents.conversion.file_names import file_stem
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.stage.changes.type_numbers import new_number
from tui_editor.core.stage.model.manifest import MAX_PERIOD, MAX_TYPES
from tui_editor.core.stage.model.thing_data import ThingData
from tui_editor.core.tiled.poses import Pose
from tui_editor.core.tiled.tilesets import FLIP_X, FLIP_Y, Tile, Tileset

from . import losses, round_trip
from .hints import table_in
from .object_properties import ObjectProperties

ART_FOLDER = "art/tiled"
FLIP_NAMES = {0: "", FLIP_X: "x", FLIP_Y: "y", FLIP_X | FLIP_Y: "xy"}  # by a gid's flags
_TICK_RATES = (30, 60, 50, 100)  # the first that keeps every frame's duration is the stage's
_FINE_RATE = 60


class BakedArt(NamedTuple):
    path: str
    size: Point  # of a frame
    milliseconds: tuple[int, ...]  # empty for a still
    inked: Rect | None  # around all that any frame draws

    def inked_when(self, flip: str) -> Rect | None:
        if not (self.inked and flip):
            return self.inked
        width, height = self.size
        x = width - self.inked.right if "x" in flip else self.inked.x
        y = height - self.inked.bottom if "y" in flip else self.inked.y
        return self.inked._replace(x=x, y=y)


class ImportedType(NamedTuple):
    number: int
    art: BakedArt


class DirectoryBuilder:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self.properties = ObjectProperties(conversion)
        self.files: dict[str, bytes] = {}
        self.exported: dict[int, str] = {}  # the restored types' fingerprints
        self._known: dict[Pose, ImportedType] = {}
        self._entries: dict[int, tuple[dict[str, Any], BakedArt]] = {}
        self._numbers: set[int] = set()
        self._names, self._stems = _UniqueNames(), _UniqueNames()

    def restore(self, tileset: Tileset) -> None:
        """Give the tiles of an exported directory, used or not, their old numbers and entries."""
        for index, spec in tileset.tiles.items():
            number = round_trip.number(spec.values(), round_trip.TYPE)
            if number is None or number in self._numbers or not (tile := Tile.of(tileset, index)):
                continue
            pose, entry = Pose(tile, tile.size), self._entry(tile)
            if "name" in entry:
                self._names.claim(str(entry["name"]))
                art = self._baked(pose, str(entry["name"]))
                self._entries[number] = entry, art
            else:  # it wasn't in the directory, and stays out of it
                art = BakedArt("", tile.size, (), Rect(0, 0, *tile.size))
            self._numbers.add(number)
            self.exported[number] = str(spec.values().get(round_trip.FINGERPRINT, ""))
            self._known[pose] = ImportedType(number, art)

    def of(self, pose: Pose) -> tuple[ImportedType, str]:
        """The type that gives this pose, and the flip that its row needs for that."""
        flip = FLIP_NAMES[pose.flips & (FLIP_X | FLIP_Y)]
        if flip:
            pose = pose.unmirrored()
        if pose not in self._known:
            entry = self._entry(pose.tile)
            plain = str(entry.get("name", pose.tile.name))
            entry["name"] = "-".join([plain, *pose.changes])
            self._known[pose] = self._added(entry, self._baked(pose, plain))
        return self._known[pose], flip

    def of_picture(self, image: Image.Image, name: str) -> ImportedType:
        return self._added({"name": name}, self._stored([image], (), name))

    def tick_rate(self) -> int:
        durations = {duration for _, art in self._entries.values() for duration in art.milliseconds}
        for rate in _TICK_RATES:
            if all(duration * rate % 1000 == 0 for duration in durations):
                return rate
        return _FINE_RATE

    def entries(self, rate: int) -> dict[int, dict[str, Any]]:
        """The tables for stage.toml, with timing in ticks."""
        tables = {}
        for number, (entry, art) in sorted(self._entries.items()):
            table = tables[number] = {"name": entry["name"], "art": art.path}
            holds = self._holds(entry["name"], art.milliseconds, rate)
            if len(holds) > 1:
                table["frame"] = list(art.size)
            if holds:
                table["hold"] = holds if len(set(holds)) > 1 else holds[0]
            table.update({key: value for key, value in entry.items() if key not in table})
        return tables

    def _entry(self, tile: Tile) -> dict[str, Any]:
        entry = round_trip.table(tile.spec.values(), round_trip.ENTRY)
        order = entry.pop(round_trip.ORDER, None)
        if properties := self.properties.of_tile(tile):
            properties = table_in(entry, "properties") | properties
            first = map(str, order) if isinstance(order, list) else ()
            ordered = {name: properties[name] for name in first if name in properties}
            entry["properties"] = ordered | properties
        return entry

    def _holds(self, name: str, milliseconds: Sequence[int], rate: int) -> list[int]:
        holds = [ticks_for(duration, rate) for duration in milliseconds]
        for ticks, duration in zip(holds, milliseconds, strict=True):
            if duration and abs(ticks * 1000 / rate - duration) > 0.5:
                self._conversion.lose(losses.TIMING)
        if sum(holds) > MAX_PERIOD:
            raise FormatError(f"{name}: its loop is over the limit of {MAX_PERIOD:,} ticks")
        if len(holds) > 1 and not milliseconds[-1]:  # Tiled rests on its last frame
            holds[-1] += MAX_PERIOD - sum(holds)
            self._conversion.lose(losses.ONCE)
        return holds

    def _added(self, entry: dict[str, Any], art: BakedArt) -> ImportedType:
        if len(self._entries) >= MAX_TYPES:
            raise FormatError(f"its objects need over the limit of {MAX_TYPES:,} types")
        entry = entry | {"name": self._names.claim(entry["name"])}
        number = len(self._entries) + 1
        if self.exported:  # a stage with a history, to which other branches may add too
            number = number_for(entry, self.files[art.path], self._numbers)
        self._numbers.add(number)
        self._entries[number] = entry, art
        return ImportedType(number, art)

    def _baked(self, pose: Pose, name: str) -> BakedArt:
        durations = tuple(frame.duration for frame in pose.tile.animation)
        note_frames(pose.tile, self._conversion)
        return self._stored(pose.frames(), durations, "-".join([name, *pose.changes]))

    def _stored(
        self, frames: Sequence[Image.Image], durations: tuple[int, ...], name: str
    ) -> BakedArt:
        width, height = frames[0].size
        strip = Image.new("RGBA", (width * len(frames), height))
        for index, frame in enumerate(frames):
            strip.paste(frame, (index * width, 0))
        path = f"{ART_FOLDER}/{self._stems.claim(file_stem(name) or 'tile')}.png"
        self.files[path] = encode_png(strip)
        edges = filter(None, (frame.getbbox() for frame in frames))
        inked = [Rect(left, top, right - left, bottom - top) for left, top, right, bottom in edges]
        return BakedArt(path, (width, height), durations, Rect.union(inked) if inked else None)


class _UniqueNames:
    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        """The name, or the name with the next number, so that no two differ only in case."""
        name = wanted
        while self._uses[name.casefold()]:
            self._uses[wanted.casefold()] += 1
            name = f"{wanted}-{self._uses[wanted.casefold()]}"
        self._uses[name.casefold()] = 1
        return name


def flipped(data: ThingData, flip: str) -> ThingData:
    return data.with_entries({"flip": flip}) if flip else data


def number_for(entry: Mapping[str, Any], art: bytes, taken: Container[int]) -> int:
    return new_number(str(entry["name"]), art + ascii(entry.get("properties")).encode(), taken)


def note_frames(tile: Tile, conversion: Conversion) -> None:
    frames = [Tile.of(tile.tileset, frame.tileid) for frame in tile.spec.animation]
    conversion.lose(losses.NO_FRAME, frames.count(None))
    conversion.lose(losses.FRAME_SIZE, sum(frame.size != tile.size for frame in frames if frame))
