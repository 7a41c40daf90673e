"""A stage as JSON and one sheet of frames, as docs/engines.md describes."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from PIL import Image

from tui_editor.core.art.images import require_within_limit
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conversion.converter import Conversion, Result
from tui_editor.core.documents.conversion.file_names import side_folder
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.json_values import json_value
from tui_editor.core.stage.model.screen import Box, Placed, have_data

from .choices import all_types, backdrop_file
from .side_files import SideFiles

FIRST_FORMAT, FORMAT = 1, 2  # of the export, which needn't change whenever a stage's does
_OWN_FILES = r"([0-9]{3}|sheet)(-[0-9]+)?\.png"
_GAP = 1  # clear pixels between frames, so that a filtered texture doesn't bleed


def export_json(stage: Stage, conversion: Conversion) -> Result:
    manifest, folder = stage.manifest, side_folder(conversion.dest)
    side = SideFiles(conversion.dest, folder, _OWN_FILES)
    screens = []
    for number in conversion.each("screen", NUMBERS):
        screen, data = stage.screen(number), backdrop_file(stage, number)
        backdrop = f"{folder.name}/{side.add(f'{number:03}.png', data)}" if data else None
        rows = {"boxes": _rows(screen.boxes), "key": screen.key, "objects": _rows(screen.objects)}
        screens.append({"number": number, **rows, "backdrop": backdrop})
    types = all_types(stage, NUMBERS, conversion)
    sheet, corners = _packed(frame for number in types for frame in stage.directory[number].frames)
    sheet_name = side.add("sheet.png", encode_png(sheet))
    # A stage that has nothing of format 2 is written as before, for the engines that read that.
    is_new = manifest.least_format > FIRST_FORMAT or any(map(stage.has_data, NUMBERS))
    document = {
        "format": FORMAT if is_new else FIRST_FORMAT,
        "name": manifest.name,
        "screen": manifest.size,
        "columns": manifest.columns,
        "ticks_per_second": manifest.ticks_per_second,
        **({"grid": manifest.grid, "walker": manifest.walker._asdict()} if is_new else {}),
        "sheet": f"{folder.name}/{sheet_name}",
        "chapters": [
            {"name": chapter.name, "screens": sorted(chapter.screens), "music": chapter.music}
            for chapter in manifest.chapters
        ],
        "objects": {str(number): _described(stage, number, corners, is_new) for number in types},
        "screens": screens,
    }
    files = side.files | {conversion.dest: msgspec.json.encode(document) + b"\n"}
    summary = (
        f"{len(screens)} screens and {plural(len(types), 'object type')}; pictures in {folder}"
    )
    return Result(files, summary, side.leftovers())


def _rows(rows: tuple[Box, ...] | tuple[Placed, ...]) -> Sequence[Sequence[object]]:
    """As in a level file: four numbers, and then a map for one that has data of its own."""
    if not have_data(rows):
        return rows
    return [(*row, json_value(row.data.entries)) if row.data else row for row in rows]


def _described(
    stage: Stage, number: int, corners: dict[int, Point], is_new: bool
) -> dict[str, Any]:
    sprite, entry = stage.directory[number], stage.manifest.objects.get(number)
    return {
        "name": sprite.name,
        "frames": [(*corners[id(frame)], *frame.size) for frame in sprite.frames],
        "holds": sprite.holds,
        "period": sprite.period,
        "drift": [speed.as_integer_ratio() for speed in sprite.drift],
        **({"wrap": bool(entry and entry.wrap)} if is_new else {}),
        "properties": entry.properties if entry else {},
        "placeholder": bool(sprite.problem),
    }


def _packed(frames: Iterable[Image.Image]) -> tuple[Image.Image, dict[int, Point]]:
    """A roughly square sheet in shelves, tallest first, and each frame's corner by its id()."""
    by_id = {id(frame): frame for frame in frames}
    unique = sorted(by_id.values(), key=lambda frame: -frame.height)
    area = sum((frame.width + _GAP) * (frame.height + _GAP) for frame in unique)
    width = max([math.isqrt(area), 1, *(frame.width for frame in unique)])
    corners: dict[int, Point] = {}
    x = y = bottom = 0
    for frame in unique:
        if x + frame.width > width:
            x, y = 0, bottom + _GAP
        corners[id(frame)] = x, y
        x, bottom = x + frame.width + _GAP, max(bottom, y + frame.height)
    try:
        require_within_limit((width, bottom))
    except FormatError as error:
        raise error.within("the sheet of frames") from None
    sheet = Image.new("RGBA", (width, max(1, bottom)))
    for frame in unique:
        sheet.paste(frame, corners[id(frame)])
    return sheet, corners
