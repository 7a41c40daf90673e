"""Reading stage.toml into a Manifest, with errors that give the key's path."""

import codecs
import re
import tomllib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.schema import parse_toml, validated
from tui_editor.core.base.text import shortened
from tui_editor.core.stage.model.manifest import (
    FIRST_HASHED,
    MAX_PERIOD,
    MAX_SIDE,
    MAX_TYPES,
    SCREENS,
    Chapter,
    Manifest,
    ObjectType,
    Retired,
    parse_screens,
)
from tui_editor.core.stage.model.screen import INT_MAX
from tui_editor.core.stage.model.walker import LEAST_GRAVITY, Walker

from .folder import inner_path

FIRST_FORMAT = 1
FORMAT = 2  # adds a map to a level file's rows, and these keys
_NEW_STAGE_KEYS, _NEW_OBJECT_KEYS = {"grid", "walker"}, {"wrap"}
# A comment that starts so remembers a number that has left the directory. Git can bring in
# placements of such a number from another branch, without asking us.
RETIRED_PREFIX = "# No longer in the directory:"
_RETIRED_LINE = re.compile(rf"(?m)^{RETIRED_PREFIX} ([0-9]{{1,10}}) = (.*)".encode())

_Pixels = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Ticks = Annotated[int, Meta(ge=1, le=MAX_PERIOD)]
_Speed = Annotated[float, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]


class _ObjectTable(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1)]
    art: str
    glyph: str = ""
    hold: _Ticks | Annotated[tuple[_Ticks, ...], Meta(min_length=1)] | None = None
    frame: tuple[_Pixels, _Pixels] | None = None
    tag: str | None = None
    drift: tuple[_Speed, _Speed] | None = None
    period: _Ticks | None = None
    properties: dict[str, Any] = msgspec.field(default_factory=dict)
    wrap: bool = False


class _WalkerTable(Struct, forbid_unknown_fields=True):
    size: tuple[_Pixels, _Pixels] | None = None
    speed: _Pixels | None = None
    jump: Annotated[int, Meta(ge=0, le=MAX_SIDE)] | None = None
    gravity: Annotated[float, Meta(ge=0, le=MAX_SIDE)] | None = None
    solid: tuple[str, ...] | None = None
    one_way: tuple[str, ...] | None = None
    drops: bool | None = None


class _ChapterTable(Struct, forbid_unknown_fields=True):
    name: str
    screens: str | int
    music: str = ""


class _StageTable(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    name: str
    screen: tuple[_Pixels, _Pixels]
    columns: Annotated[int, Meta(ge=1, le=SCREENS)] = 12
    ticks_per_second: Annotated[int, Meta(ge=1, le=1000)] = 30
    # msgspec 0.23 crashes on a union of a bounded int and a fixed tuple, so this is a list.
    grid: _Pixels | Annotated[list[_Pixels], Meta(min_length=2, max_length=2)] | None = None
    walker: dict[str, Any] = msgspec.field(default_factory=dict)
    chapters: list[Any] = msgspec.field(default_factory=list)
    objects: dict[str, Any] = msgspec.field(default_factory=dict)


def decode_manifest(data: bytes) -> Manifest:
    if len(data) > 4 * MAX_TYPES:  # parsing too many types would take seconds, only to refuse
        from .toml_text import count_numbered_tables

        _limit_types(count_numbered_tables(data, most=MAX_TYPES + 1))
    table = parse_toml(data)
    version = table.get("format")
    if type(version) is int and version > FORMAT:
        raise FormatError(
            f"format: this is format {version}, and this tui-editor reads up to format {FORMAT}; "
            "install a newer one"
        )
    stage = validated(table, _StageTable)
    _limit_types(len(stage.objects))
    grid = _square(stage.grid) if stage.grid else None
    return Manifest(
        name=stage.name,
        size=stage.screen,
        columns=stage.columns,
        ticks_per_second=stage.ticks_per_second,
        chapters=tuple(_chapter(index, entry) for index, entry in enumerate(stage.chapters)),
        objects=_object_types(stage),
        retired=_retired_numbers(data),
        format=stage.format,
        least_format=FORMAT if _has_new_keys(table) else FIRST_FORMAT,
        grid=grid,
        walker=_walker(stage, grid),
    )


def _has_new_keys(table: dict[str, Any]) -> bool:
    entries = table.get("objects", {}).values()
    return bool(_NEW_STAGE_KEYS & table.keys()) or not all(
        map(_NEW_OBJECT_KEYS.isdisjoint, entries)
    )


def _square(written: int | list[int]) -> Point:
    across, down = (written, written) if isinstance(written, int) else written
    return across, down


def _walker(stage: _StageTable, grid: Point | None) -> Walker:
    settings = msgspec.structs.asdict(validated(stage.walker, _WalkerTable, "walker"))
    given = {key: value for key, value in settings.items() if value is not None}
    if 0 < given.get("gravity", 0) < LEAST_GRAVITY:
        raise FormatError(f"walker.gravity: expected 0, or at least {LEAST_GRAVITY}")
    return Walker.suiting(stage.screen, grid)._replace(**given)


def _limit_types(count: int) -> None:
    if count > MAX_TYPES:
        raise FormatError(f"objects: {count:,} types or more is over the limit of {MAX_TYPES:,}")


def _chapter(index: int, table: object) -> Chapter:
    place = f"chapters[{index}]"
    chapter = validated(table, _ChapterTable, place)
    try:
        return Chapter(chapter.name, parse_screens(str(chapter.screens)), chapter.music)
    except FormatError as error:
        raise error.within(f"{place}.screens") from None


def _object_types(stage: _StageTable) -> dict[int, ObjectType]:
    """In the order of their numbers, except that hashed ones stay as written."""
    entries = {}
    for key, table in stage.objects.items():
        place = f"objects.{shortened(key)}"
        if not re.fullmatch("0|[1-9][0-9]{0,9}", key) or int(key) > INT_MAX:
            raise FormatError(f"{place}: expected the object's number, as in [objects.1]")
        entries[int(key)] = _object_type(table, place, stage.screen)
    order = sorted(entries, key=lambda number: min(number, FIRST_HASHED))
    return {number: entries[number] for number in order}


def _object_type(table: object, place: str, screen_size: Point) -> ObjectType:
    entry = ObjectType(**msgspec.structs.asdict(validated(table, _ObjectTable, place)))
    try:
        inner_path(entry.art)
    except FormatError as error:
        raise error.within(f"{place}.art") from None
    period = entry.drift_period(screen_size)
    if period is not None and period > MAX_PERIOD:
        raise FormatError(
            f"{place}.drift: crossing the screen takes over the limit of {MAX_PERIOD:,} ticks; "
            "give a period"
        )
    return entry


def _retired_numbers(data: bytes) -> Retired:
    """A comment that has been edited into something else is just a comment."""
    retired: Retired = {}
    for number, text in _RETIRED_LINE.findall(data.removeprefix(codecs.BOM_UTF8)):
        try:
            fate = tomllib.loads(f"fate = {text.decode().strip()}")["fate"]
        except ValueError, RecursionError:
            continue
        if type(fate) is int or (isinstance(fate, dict) and "name" in fate):
            retired[int(number)] = fate
    return retired
