"""Making a directory's entries into sprites, from the art files in the stage's folder."""

import posixpath
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from tui_editor.core.art.images import Art
from tui_editor.core.art.loading import ArtFolder
from tui_editor.core.base.blob import Blob, Files
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import folded, plural, suggestion
from tui_editor.core.stage.model.directory import Sprite
from tui_editor.core.stage.model.manifest import MAX_PERIOD, Manifest, ObjectType
from tui_editor.core.stage.model.wrapping import laps_of, seamless_period

from .folder import inner_path

_MOST_TO_SUGGEST_FROM = 1000  # files; comparing a name with more is slow


def sprite_loader(manifest: Manifest, pictures: Files) -> Callable[[ObjectType], Sprite]:
    folder = StageArt(pictures)
    return lambda entry: _sprite(entry, folder, manifest)


class ArtFile(NamedTuple):
    """An art file that has been read, so that it can go into another stage."""

    name: str
    blob: Blob
    image: ArtFile | None = None  # the one that a sheet refers to


class StageArt(ArtFolder):
    def __init__(self, pictures: Files) -> None:
        self._pictures = pictures

    def resolve(self, written: str, folder: str) -> str:
        return inner_path(written, folder)

    def find(self, name: str) -> Blob:
        """A picture by its path, in any letter case, since stages travel between systems."""
        pictures = self._pictures
        if name in pictures:
            return pictures[name]
        found = self._by_folded_name.get(folded(name), [])
        if len(found) == 1:
            return pictures[found[0]]
        if found:
            raise FormatError(f"could be {' or '.join(found)}; match the letter case")
        folder = name
        while folder := posixpath.dirname(folder):
            if folder in pictures:  # a link out of the stage, which refuses to be read
                return pictures[folder]
        nearby = pictures if len(pictures) < _MOST_TO_SUGGEST_FROM else ()
        raise FormatError(f"no such file{suggestion(name, nearby)}")

    def read(self, path: str) -> ArtFile | None:
        """None if it can't be read, or is a sheet whose image can't."""
        try:
            name = self.resolve(path, "")
            image_name = self.image_behind(name)
            image = self._file(image_name) if image_name else None
            return self._file(name)._replace(image=image)
        except FormatError:
            return None

    def _file(self, name: str) -> ArtFile:
        blob = self.find(name)
        if not blob.readable:  # from now on the blob has its bytes, whatever becomes of the file
            raise FormatError(f"{name} can't be read")
        return ArtFile(name, blob)

    @cached_property
    def _by_folded_name(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in sorted(self._pictures):
            names.setdefault(folded(name), []).append(name)
        return names


def _sprite(entry: ObjectType, folder: ArtFolder, manifest: Manifest) -> Sprite:
    art = folder.load(entry.art, tag=entry.tag, frame_size=entry.frame)
    holds = _holds(entry, art, manifest.ticks_per_second)
    if sum(holds) > MAX_PERIOD:
        raise FormatError(f"its {sum(holds):,} ticks are over the limit of {MAX_PERIOD:,}")
    drift, laps, period = entry.exact_drift, (0, 0), entry.drift_period(manifest.size)
    if entry.wrap and any(drift):
        laps = laps_of(drift, art.frames[0].size, manifest.size)
        period = entry.period or seamless_period(drift, laps, sum(holds))
    return Sprite(
        entry.name,
        art.frames,
        holds,
        glyphs=entry.glyph,
        drift=drift,
        laps=laps,
        period=period,
        notes=art.notes,
    )


def _holds(entry: ObjectType, art: Art, ticks_per_second: int) -> Sequence[int]:
    if entry.hold is None:
        return art.holds(ticks_per_second)
    if isinstance(entry.hold, int):
        return [entry.hold] * len(art.frames)
    if len(entry.hold) != len(art.frames):
        frames = plural(len(art.frames), "frame")
        raise FormatError(f"'hold' lists {len(entry.hold)}, but {entry.art} has {frames}")
    return entry.hold
