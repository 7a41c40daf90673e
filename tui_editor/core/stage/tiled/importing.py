"""A Tiled map or world as a stage."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...base.blob import Blob
from ...base.errors import EditorError, FormatError
from ...base.geometry import Point
from ...base.text import plural, shortened, suggestion
from ...editing.conversion import Job, Result
from ..folder import MANIFEST, backdrop_name, level_name, scan
from ..manifest_edits import new_stage, with_chapters, with_objects
from ..model import NUMBERS, Stage
from . import marks, schema
from .canvas import Canvas
from .contents import Contents
from .layout import Layout, lay_out
from .object_types import ART_FOLDER, ObjectTypes
from .reading import Library, Map, list_maps
from .sources import read_as

_KEPT = ("tile", "animated tile", "image layer", "tile object", "box")


def import_tiled(job: Job) -> Result:
    if job.dest.is_file():
        raise EditorError(f"{job.dest} is a file, and a stage is a folder")
    stage, summary = _imported(job)
    files = {job.dest / name: blob.data for name, blob in stage.files().items()}
    return Result(files, summary, _superseded(job.dest))


def _superseded(folder: Path) -> list[Path]:
    """What a stage there would leave behind: its screens, and the art of an earlier import."""
    found = scan(folder)
    names = {MANIFEST, *map(level_name, NUMBERS), *map(backdrop_name, NUMBERS)}
    with suppress(FormatError):
        arts = (entry.art for entry in Stage.from_files(found).manifest.objects.values())
        names.update(art for art in arts if art.startswith(f"{ART_FOLDER}/"))
    return [Path(blob.path) for name, blob in found.items() if name in names and blob.path]


def _imported(job: Job) -> tuple[Stage, str]:
    """The stage, and in words what went into it."""
    library = Library()
    maps = [
        Map(path, read_as(path, schema.Map, tree), library, position)
        for path, position, tree in job.each("reading map", list_maps(job.source))
    ]
    _require_layers(maps, job.options.layer)
    types, kept = ObjectTypes(), Counter[str]()
    exported = _restore_directory(maps, types)
    layout = lay_out(maps, job, exported)
    screens, backdrops = {}, {}
    for canvas in _drawn(maps, layout, types, job, kept):
        screens[canvas.number], backdrop = canvas.finish()
        if backdrop:
            backdrops[backdrop_name(canvas.number)] = backdrop
    try:
        stage = _empty_stage(job, layout, types, exported)
    except FormatError as error:
        raise error.within(job.source) from None
    stage = stage.with_files({n: Blob.of(data) for n, data in (types.files | backdrops).items()})
    for number, screen in screens.items():
        stage = stage.with_screen(number, screen)
    size = "{} of {}×{}".format(plural(len(screens), "screen"), *layout.size)
    return stage, ", ".join([size, *(plural(kept[noun], noun) for noun in _KEPT if kept[noun])])


def _drawn(
    maps: Sequence[Map], layout: Layout, types: ObjectTypes, job: Job, kept: Counter[str]
) -> Iterator[Canvas]:
    """Screen after screen. A map is unpacked for its first screen and dropped after its last."""
    covering: dict[Point, list[int]] = defaultdict(list)
    for index, plot in enumerate(layout.plots):
        for position in plot.span.points():
            covering[position].append(index)
    unpacked: dict[int, Contents] = {}
    for column, row in job.each("screen", sorted(covering, key=lambda position: position[::-1])):
        canvas = Canvas(row * layout.columns + column + 1, (column, row), layout.size, types, job)
        for index in covering[column, row]:
            plot = layout.plots[index]
            if index not in unpacked:
                unpacked[index] = Contents(maps[index], plot, types, job, kept)
            try:
                unpacked[index].draw(canvas)
            except FormatError as error:
                raise error.within(maps[index].path) from None
            if (column + 1, row + 1) == (plot.span.right, plot.span.bottom):
                del unpacked[index]
        yield canvas


def _restore_directory(maps: Sequence[Map], types: ObjectTypes) -> dict[str, Any]:
    """Take back an exported directory, and give the settings of the stage that it came from."""
    settings: dict[str, Any] = {}
    for tileset in dict.fromkeys(tileset for found in maps for tileset in found.gids.tilesets):
        try:
            settings = settings or marks.table(tileset.spec.values(), marks.SETTINGS)
            types.restore(tileset)
        except FormatError as error:
            raise FormatError(str(error).removeprefix(f"{tileset.path}: ")).within(
                tileset.path
            ) from None
    return settings


def _empty_stage(job: Job, layout: Layout, types: ObjectTypes, exported: dict[str, Any]) -> Stage:
    stage = new_stage(
        exported.get("name", job.source.stem),
        layout.size,
        columns=layout.columns,
        ticks_per_second=exported.get("ticks_per_second") or types.tick_rate(),
    )
    chapters = exported.get("chapters")
    for index, chapter in enumerate(chapters if isinstance(chapters, list) else ()):
        stage = with_chapters(stage, {index: chapter}) if isinstance(chapter, dict) else stage
    entries = types.entries(stage.manifest.ticks_per_second, job)
    return with_objects(stage, entries) if entries else stage


def _require_layers(maps: Sequence[Map], names: Sequence[str]) -> None:
    layers = [layer for found in maps for layer in found.layers]
    for name in names:
        if not any(layer.is_called(name) for layer in layers):
            known = dict.fromkeys(layer.spec.name for layer in layers)
            hint = suggestion(name, known) or f"; there are: {shortened(', '.join(known), 300)}"
            raise EditorError(f"no layer '{shortened(name)}'{hint}")
