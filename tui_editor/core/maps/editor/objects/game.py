"""The game's other maps, which are those beside this one. They are read once, and only so many."""

import os
from bisect import bisect
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.blob import MIB
from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.progress import Progress
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.files import read_as
from tui_editor.core.tiled.maps import flattened

from .survey import Specimen, count_wholes

_SUFFIXES = (".tmx", ".tmj", ".json")
_LARGEST_MAP, _ALL_MAPS = MIB, 8 * MIB
_MOST_MAPS, _MOST_OBJECTS = 200, 10_000

Resident = tuple[Specimen, str]  # with the name of its layer


class OtherMaps(NamedTuple):
    residents: list[Resident]
    vocabulary: Vocabulary


class GameMaps:
    """Any thread may read it."""

    def __init__(self, map_path: Path) -> None:
        self._map_path = map_path
        self._neighbours: OtherMaps | None = None

    @property
    def is_read(self) -> bool:
        return self._neighbours is not None

    def neighbours(self, progress: Progress | None = None) -> OtherMaps:
        if self._neighbours is None:
            self._neighbours = _surveyed(_beside(self._map_path), progress or Progress())
        return self._neighbours


def _beside(map_path: Path) -> list[Path]:
    """Those whose names come nearest to this one's, which tend to be most like it."""
    sizes = {}
    with suppress(OSError), os.scandir(map_path.parent) as entries:
        for entry in entries:
            is_other = entry.name != map_path.name and not entry.name.startswith(".")
            if is_other and entry.name.lower().endswith(_SUFFIXES) and entry.is_file():
                sizes[entry.name] = entry.stat().st_size
    names = sorted(name for name, size in sizes.items() if size <= _LARGEST_MAP)
    here = bisect(names, map_path.name)
    paths, total = [], 0
    for _, name in sorted(enumerate(names), key=lambda pair: abs(pair[0] - here))[:_MOST_MAPS]:
        if (total := total + sizes[name]) <= _ALL_MAPS:
            paths.append(map_path.parent / name)
    return paths


def _surveyed(paths: list[Path], progress: Progress) -> OtherMaps:
    found, unwatched = OtherMaps([], Vocabulary()), Dependencies()
    for path in paths:
        if len(found.residents) >= _MOST_OBJECTS:
            break
        try:
            spec = read_as(path, schema.MapSpec)
            layers = [layer.spec for layer in flattened(spec.layers)]
        except FormatError:  # it may be a tileset, or the game's own data
            continue
        assets = Assets(path, spec, unwatched)
        count_wholes(found.vocabulary, [spec, *layers], assets)
        for layer in layers:
            for each in layer.objects:
                progress.check()
                specimen = Specimen.of(each, assets)
                specimen.count_in(found.vocabulary)
                found.residents.append((specimen, layer.name))
    return found
