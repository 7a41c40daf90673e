"""The object directory that an import builds: a type for each look, name and set of properties."""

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
from tui_editor.core.tiled.properties import Properties
from tui_editor.core.tiled.tilesets import Tile, Tileset

from . import losses, marks
from .looks import Look

ART_FOLDER = "art/tiled"
_TICK_RATES = (30, 60, 50, 100)  # the first that keeps every frame's duration is the stage's
_FINE_RATE = 60


class Art(NamedTuple):
    path: str
    size: Point  # of a frame
    milliseconds: tuple[int, ...]  # empty for a still
    inked: Rect | None  # around all that any frame draws


class Type(NamedTuple):
    number: int
    art: Art


class ObjectTypes:
    def __init__(self, conversion: Conversion) -> None:
        self._job = conversion
        self.properties = Properties(conversion)
        self.files: dict[str, bytes] = {}
        self.exported: dict[int, str] = {}  # the restored types' fingerprints
        self._art: dict[Look, Art] = {}
        self._known: dict[tuple[Look, str, str], Type] = {}
        self._entries: dict[int, tuple[dict[str, Any], Art]] = {}
        self._numbers: set[int] = set()
        self._names, self._stems = _Unique(), _Unique()

    def restore(self, tileset: Tileset) -> None:
        """Give the tiles of an exported directory, used or not, their old numbers and entries."""
        for index, spec in tileset.tiles.items():
            number = marks.number(spec.values(), marks.TYPE)
            if number is None or number in self._numbers or not (tile := Tile.of(tileset, index)):
                continue
            look, properties = Look(tile, tile.size), self.properties.of_tile(tile)
            entry = _entry(tile, properties)
            if "name" in entry:
                self._names.claim(str(entry["name"]))
                art = self._baked(look, str(entry["name"]))
                self._entries[number] = entry, art
            else:  # it wasn't in the directory, and stays out of it
                art = Art("", tile.size, (), Rect(0, 0, *tile.size))
            self._numbers.add(number)
            self.exported[number] = str(spec.values().get(marks.FINGERPRINT, ""))
            self._known[look, "", repr(properties)] = Type(number, art)

    def of(self, look: Look, name: str = "", properties: dict[str, Any] | None = None) -> Type:
        """Without properties of its own, it has its tile's."""
        if properties is None:
            properties = self.properties.of_tile(look.tile)
        key = (look, name, repr(properties))
        if key not in self._known:
            entry = _entry(look.tile, properties)
            plain = str(entry.get("name", look.tile.name))
            entry["name"] = "-".join([name or plain, *look.changes])
            self._known[key] = self._added(entry, self._baked(look, plain))
        return self._known[key]

    def of_picture(self, image: Image.Image, name: str) -> Type:
        return self._added({"name": name}, self._stored([image], (), name))

    def tick_rate(self) -> int:
        durations = {ms for _, art in self._entries.values() for ms in art.milliseconds}
        exact = (rate for rate in _TICK_RATES if not any(ms * rate % 1000 for ms in durations))
        return next(exact, _FINE_RATE)

    def entries(self, rate: int) -> dict[int, dict[str, Any]]:
        """The tables for stage.toml, with timing in ticks."""
        tables = {}
        for number, (entry, art) in sorted(self._entries.items()):
            table = tables[number] = {"name": entry["name"], "art": art.path}
            holds = [ticks_for(ms, rate) for ms in art.milliseconds]
            pairs = [pair for pair in zip(holds, art.milliseconds, strict=True) if pair[1]]
            rounded = sum(abs(ticks * 1000 / rate - ms) > 0.5 for ticks, ms in pairs)
            self._job.lose(losses.TIMING, rounded)
            if sum(holds) > MAX_PERIOD:
                raise FormatError(
                    f"{entry['name']}: its loop is over the limit of {MAX_PERIOD:,} ticks"
                )
            if len(holds) > 1 and not art.milliseconds[-1]:
                holds[-1] += MAX_PERIOD - sum(holds)
                self._job.lose(losses.ONCE)
            if len(holds) > 1:
                table["frame"] = list(art.size)
            if holds:
                table["hold"] = holds if len(set(holds)) > 1 else holds[0]
            table.update({key: value for key, value in entry.items() if key not in table})
        return tables

    def _added(self, entry: dict[str, Any], art: Art) -> Type:
        if len(self._entries) >= MAX_TYPES:
            raise FormatError(f"its objects need over the limit of {MAX_TYPES:,} types")
        entry = entry | {"name": self._names.claim(entry["name"])}
        number = len(self._entries) + 1
        if self.exported:  # a stage with a history, to which other branches may add too
            number = number_for(entry, self.files[art.path], self._numbers)
        self._numbers.add(number)
        self._entries[number] = entry, art
        return Type(number, art)

    def _baked(self, look: Look, name: str) -> Art:
        if look not in self._art:
            durations = tuple(frame.duration for frame in look.tile.animation)
            name = "-".join([name, *look.changes])
            note_frames(look.tile, self._job)
            self._art[look] = self._stored(look.frames(), durations, name)
        return self._art[look]

    def _stored(self, frames: Sequence[Image.Image], durations: tuple[int, ...], name: str) -> Art:
        width, height = frames[0].size
        strip = Image.new("RGBA", (width * len(frames), height))
        for index, frame in enumerate(frames):
            strip.paste(frame, (index * width, 0))
        path = f"{ART_FOLDER}/{self._stems.claim(file_stem(name) or 'tile')}.png"
        self.files[path] = encode_png(strip)
        edges = filter(None, (frame.getbbox() for frame in frames))
        inked = [Rect(left, top, right - left, bottom - top) for left, top, right, bottom in edges]
        return Art(path, (width, height), durations, Rect.union(inked) if inked else None)


class _Unique:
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


def number_for(entry: Mapping[str, Any], art: bytes, taken: Container[int]) -> int:
    return new_number(str(entry["name"]), art + ascii(entry.get("properties")).encode(), taken)


def note_frames(tile: Tile, conversion: Conversion) -> None:
    frames = [Tile.of(tile.tileset, frame.tileid) for frame in tile.spec.animation]
    conversion.lose(losses.NO_FRAME, frames.count(None))
    conversion.lose(losses.FRAME_SIZE, sum(frame.size != tile.size for frame in frames if frame))


def _entry(tile: Tile, properties: dict[str, Any]) -> dict[str, Any]:
    entry = marks.table(tile.spec.values(), marks.ENTRY)
    if properties:
        old = entry.get("properties")
        entry["properties"] = (old if isinstance(old, dict) else {}) | properties
    return entry
