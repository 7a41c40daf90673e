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

from .examples import Example, PlacedExample, count_wholes

_SUFFIXES = (".tmx", ".tmj", ".json")
_LARGEST_MAP, _ALL_MAPS = MIB, 8 * MIB
_MOST_MAPS, _MOST_OBJECTS = 200, 10_000


class OtherExamples(NamedTuple):
    placed: list[PlacedExample]
    vocabulary: Vocabulary


class OtherMaps:
    """Any thread may read it."""

    def __init__(self, map_path: Path) -> None:
        self._map_path = map_path
        self._examples: OtherExamples | None = None

    @property
    def is_read(self) -> bool:
        return self._examples is not None

    def examples(self, progress: Progress | None = None) -> OtherExamples:
        if self._examples is None:
            self._examples = _examples_in(_beside(self._map_path), progress or Progress())
        return self._examples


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


def _examples_in(paths: list[Path], progress: Progress) -> OtherExamples:
    found, unwatched = OtherExamples([], Vocabulary()), Dependencies()
    for path in paths:
        if len(found.placed) >= _MOST_OBJECTS:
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
                example = Example.of(each, assets)
                example.count_in(found.vocabulary)
                found.placed.append(PlacedExample(example, layer.name))
    return found
