"""Where maps lie on the stage's plane of screens."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tui_editor.core.art.images import MAX_PIXELS
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.stage.model.manifest import MAX_SIDE, SCREENS
from tui_editor.core.tiled.maps import TiledMap

from . import losses, round_trip

_COLUMNS = 12


class Plot:
    """One map's part of the plane."""

    def __init__(self, area: Rect, size: Point) -> None:
        self.area = area  # in pixels
        self.size = size  # of a screen
        self.span = area.squares_under(size)  # the columns and rows of the screens it covers

    @property
    def screens_area(self) -> Rect:
        """In pixels. It is more than the map's own where the map doesn't fill its screens."""
        span, (width, height) = self.span, self.size
        return Rect(span.x * width, span.y * height, span.width * width, span.height * height)

    def screens_for(self, thing: Rect) -> list[Point]:
        """The map's screens that a thing touches, or else the nearest."""
        span = self.span
        if span.width == span.height == 1:
            return [(span.x, span.y)]
        under = thing.squares_under(self.size)
        left, right = (clamp(x, span.x, span.right - 1) for x in (under.x, under.right - 1))
        top, bottom = (clamp(y, span.y, span.bottom - 1) for y in (under.y, under.bottom - 1))
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def pieces_of(self, box: Rect) -> dict[Point, Rect]:
        """A box cut where the map's screens meet. What lies off the map stays on."""
        screens = self.screens_for(box)
        across, down = self.size
        first_column, first_row = screens[0]
        last_column, last_row = screens[-1]
        pieces = {}
        for column, row in screens:
            left = box.x if column == first_column else column * across
            top = box.y if row == first_row else row * down
            right = box.right if column == last_column else (column + 1) * across
            bottom = box.bottom if row == last_row else (row + 1) * down
            pieces[column, row] = Rect(left, top, right - left, bottom - top)
        return pieces


class ScreenLayout(NamedTuple):
    size: Point
    columns: int
    plots: list[Plot]  # a map
    is_exported: bool = False  # whether the screens are numbered as in the stage they came from


def lay_out(
    maps: Sequence[TiledMap], conversion: Conversion, exported: Mapping[str, Any]
) -> ScreenLayout:
    """`exported` is the settings of the stage that the maps came from, if they did."""
    areas = [found.area.moved(*found.position) for found in maps]
    if conversion.options.screen is not None:
        size = _parse_size(conversion.options.screen)
        _require_screen(size, maps, "choose a smaller --screen")
        return _cut(areas, size)
    size = (max(area.width for area in areas), max(area.height for area in areas))
    _require_screen(size, maps, f"cut {conversion.source} up with --screen WxH")
    if len(maps) > SCREENS:
        raise EditorError(
            f"{conversion.source}: {len(maps):,} maps, and a stage has {SCREENS} screens"
        )
    columns = exported.get("columns")
    if type(columns) is int and 1 <= columns <= SCREENS:
        is_lone = maps[0].path == conversion.source
        if is_lone and (number := _screen_number(maps[0])):
            return _numbered(areas, size, columns, first=number)._replace(is_exported=True)
        if _on_grid(areas, size, columns):
            return ScreenLayout(size, columns, [Plot(area, size) for area in areas], not is_lone)
    whole = Rect.union(areas)
    moved = [area.moved(-whole.x, -whole.y) for area in areas]
    across = Rect.union(moved).squares_under(size).width
    for columns in (_COLUMNS, across):
        if columns <= SCREENS and _on_grid(moved, size, columns):
            return ScreenLayout(size, columns, [Plot(area, size) for area in moved])
    conversion.lose(losses.WORLD_PLACES, len(maps))
    return _numbered(areas, size, _COLUMNS, first=1)


def _screen_number(source: TiledMap) -> int | None:
    """The maps of a world from 0.1.0 have it only as their name."""
    named = int(source.path.stem) if re.fullmatch("[0-9]{3}", source.path.stem) else None
    number = round_trip.number(source.spec.values(), round_trip.SCREEN) or named
    return number if number and 1 <= number <= SCREENS else None


def _cut(areas: Sequence[Rect], size: Point) -> ScreenLayout:
    whole = Rect.union(areas)
    span = whole._replace(x=0, y=0).squares_under(size)
    columns, rows = span.width, span.height
    if columns * rows > SCREENS:
        raise EditorError(
            f"{whole.width:,}×{whole.height:,} pixels is {columns:,}×{rows:,} screens of "
            f"{size[0]}×{size[1]}, and a stage has {SCREENS}; choose a larger --screen"
        )
    return ScreenLayout(
        size, columns, [Plot(area.moved(-whole.x, -whole.y), size) for area in areas]
    )


def _numbered(areas: Sequence[Rect], size: Point, columns: int, first: int) -> ScreenLayout:
    """A screen a map, one after another."""
    plots = []
    for index, area in enumerate(areas, start=first - 1):
        row, column = divmod(index, columns)
        plots.append(Plot(area._replace(x=column * size[0], y=row * size[1]), size))
    return ScreenLayout(size, columns, plots)


def _on_grid(areas: Sequence[Rect], size: Point, columns: int) -> bool:
    """Whether each map starts at the corner of a screen of its own."""
    width, height = size
    if len({(area.x, area.y) for area in areas}) < len(areas):
        return False
    for area in areas:
        if area.x % width or area.y % height:
            return False
        column, row = area.x // width, area.y // height
        if not (0 <= column < columns and 0 <= row * columns + column < SCREENS):
            return False
    return True


def _parse_size(text: str) -> Point:
    match = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*[xX×]\s*0*([1-9][0-9]{0,8})\s*", text)
    if not match:
        raise EditorError(
            f"on import, --screen is a size in pixels such as 320x180, not '{shortened(text)}'"
        )
    return int(match[1]), int(match[2])


def _require_screen(size: Point, maps: Sequence[TiledMap], mend: str) -> None:
    screen = f"a screen of {size[0]:,}×{size[1]:,} pixels"
    if max(size) > MAX_SIDE:
        raise EditorError(f"{screen} is over the limit of {MAX_SIDE:,} a side; {mend}")
    has_backdrop = any(source.chunks or source.spec.backgroundcolor for source in maps)
    if has_backdrop and size[0] * size[1] > MAX_PIXELS:
        raise EditorError(f"{screen} is over the limit of {MAX_PIXELS:,} a picture; {mend}")
