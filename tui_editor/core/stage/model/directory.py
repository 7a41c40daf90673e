"""The object directory: each type's frames and timing, loaded once for the whole stage."""

import posixpath
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from PIL import Image

from tui_editor.core.art.images import Art, cut, decode_image, is_image
from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import folded, plural, suggestion

from .manifest import MAX_PERIOD, Manifest, ObjectType, inner_path

T = TypeVar("T")


class Sprite:
    """An object type, ready to draw at any phase."""

    def __init__(
        self,
        name: str,
        frames: Sequence[Image.Image],
        holds: Sequence[int],
        *,
        glyphs: str = "",
        drift: tuple[Fraction, Fraction] = (Fraction(), Fraction()),
        period: int | None = None,
        problem: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.frames = tuple(frames)
        self.holds = tuple(holds)  # ticks, a frame
        self.glyphs = glyphs or name[:1]
        self.drift = drift
        self.size: Point = frames[0].size
        self.length = sum(holds)  # of the frame sequence, in ticks
        self.period = period or self.length
        self.problem = problem  # why this is a placeholder, if it is one
        self.notes = tuple(notes)  # where it may differ from what its art file means
        self._ends = list(accumulate(holds))
        self._ratios = (*drift[0].as_integer_ratio(), *drift[1].as_integer_ratio())

    def frame_at(self, phase: int) -> int:
        return bisect_right(self._ends, phase % self.length)

    def offset_at(self, phase: int) -> Point:
        x_over, x_under, y_over, y_under = self._ratios
        return phase * x_over // x_under, phase * y_over // y_under

    def glyph_at(self, phase: int) -> str:
        return self.glyphs[self.frame_at(phase) % len(self.glyphs)]


class Directory(dict[int, Sprite]):
    """Sprites by type number. Any number has one: what can't be loaded is a placeholder."""

    def __init__(self, manifest: Manifest, pictures: Files) -> None:
        self.manifest = manifest
        self.pictures = pictures

    # Two directories aren't alike just because the same sprites have been asked for so far.
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__  # type: ignore[assignment]

    def __missing__(self, number: int) -> Sprite:
        name = self.manifest.name_of(number)
        try:
            if number not in self.manifest.objects:
                raise FormatError(f"type {number} is not in the directory")
            sprite = self._load(self.manifest.objects[number])
        except FormatError as error:
            sprite = Sprite(name, [_placeholder()], [1], glyphs="?", problem=str(error))
        self[number] = sprite
        return sprite

    def _load(self, entry: ObjectType) -> Sprite:
        art = self._art(entry)
        holds = _holds(entry, art, self.manifest.ticks_per_second)
        period = entry.drift_period(self.manifest.size)
        if sum(holds) > MAX_PERIOD:
            raise FormatError(f"its {sum(holds):,} ticks are over the limit of {MAX_PERIOD:,}")
        return Sprite(
            entry.name,
            art.frames,
            holds,
            glyphs=entry.glyph,
            drift=entry.exact_drift,
            period=period,
            notes=art.notes,
        )

    def _art(self, entry: ObjectType) -> Art:
        name = inner_path(entry.art)
        if name.lower().endswith(".json"):
            from tui_editor.core.art.aseprite import decode_sheet

            sheet = self._decoded(name, "sheet", decode_sheet)
            image_name = inner_path(sheet.meta.image, posixpath.dirname(name))
            picture = self._decoded(image_name, "art", _decode_art).frames[0]
            try:
                return sheet.art(picture, entry.tag)
            except FormatError as error:
                raise error.within(name) from None
        if entry.tag is not None:
            raise FormatError(f"{name}: only an Aseprite sheet has tags")
        art = self._decoded(name, "art", _decode_art)
        if size := entry.frame:
            return self._decoded(name, size, lambda _: cut(art, size))
        return art

    def _decoded(self, name: str, key: Hashable, decode: Callable[[bytes], T]) -> T:
        try:
            return self._find(name).decoded(key, decode)
        except FormatError as error:
            raise error.within(name) from None

    def _find(self, name: str) -> Blob:
        """A picture by its path, in any letter case, since stages travel between systems."""
        if name in self.pictures:
            return self.pictures[name]
        found = self._by_folded_name.get(folded(name), [])
        if len(found) == 1:
            return self.pictures[found[0]]
        if found:
            raise FormatError(f"could be {' or '.join(found)}; match the letter case")
        folder = name
        while folder := posixpath.dirname(folder):
            if folder in self.pictures:  # a link out of the stage, which refuses to be read
                return self.pictures[folder]
        nearby = self.pictures if len(self.pictures) < 1000 else ()
        raise FormatError(f"no such file{suggestion(name, nearby)}")

    @cached_property
    def _by_folded_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self.pictures):
            names.setdefault(folded(name), []).append(name)
        return names


def ticks_for(milliseconds: float, ticks_per_second: int) -> int:
    """A duration as the nearest whole number of ticks, and at least one."""
    return max(1, int(milliseconds * ticks_per_second / 1000 + 0.5))


def _decode_art(data: bytes) -> Art:
    if is_image(data):
        return decode_image(data)
    if b"\0" in data[:64]:
        raise FormatError("byte 0: expected a PNG, a GIF, an Aseprite JSON sheet or UTF-8 text art")
    from tui_editor.core.art.text_art import decode_text_art

    return decode_text_art(data)


def _holds(entry: ObjectType, art: Art, ticks_per_second: int) -> Sequence[int]:
    if entry.hold is None:
        return [1 if ms is None else ticks_for(ms, ticks_per_second) for ms in art.milliseconds]
    if isinstance(entry.hold, int):
        return [entry.hold] * len(art.frames)
    if len(entry.hold) != len(art.frames):
        frames = plural(len(art.frames), "frame")
        raise FormatError(f"'hold' lists {len(entry.hold)}, but {entry.art} has {frames}")
    return entry.hold


def _placeholder() -> Image.Image:
    """The magenta chequer that games use for missing art."""
    magenta, black = b"\xff\x00\xff\xff", b"\x20\x00\x20\xff"
    chequer = Image.frombytes("RGBA", (2, 2), magenta + black + black + magenta)
    return chequer.resize((8, 8), Image.Resampling.NEAREST)
