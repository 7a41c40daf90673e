"""Finding copied object types in a stage, and bringing in those that it lacks."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import folded, listed, plural
from tui_editor.core.documents.conversion.file_names import numbered_names
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import inner_path
from tui_editor.core.stage.formats.object_art import StageArt
from tui_editor.core.stage.model.foregrounds import is_foreground
from tui_editor.core.stage.model.manifest import Manifest, ObjectType
from tui_editor.core.stage.model.screen import Screen

from . import edits
from .art_import import is_same_art, with_art_file
from .copied_rows import CopiedType, CopiedTypes, Placeholder
from .type_numbers import new_number, number_for

_NAMES_LISTED = 3
_KnownTypes = Mapping[int, CopiedType]


class Arrival(NamedTuple):
    """A stage that has all of some copied types."""

    stage: Stage
    numbers: Mapping[int, int]  # by the old number, of those that have another here
    remarks: Sequence[str]  # what came, and what will look different

    def renumbered(self, screen: Screen) -> Screen:
        return edits.retyped(screen, self.numbers, range(screen.key)) if self.numbers else screen


def with_types(stage: Stage, types: CopiedTypes) -> Arrival:
    """Numbers mean other things in other stages, so types are matched by name."""
    finder = _TypeFinder(stage)
    numbers, missing, unlike = {}, {}, []
    placeholders = _placeholders_renumbered(stage.manifest, types)
    for old, copied in types.items():
        if isinstance(copied, Placeholder):
            continue
        if (number := finder.number_of(old, copied)) is None:
            missing[old] = copied
            continue
        numbers[old] = number
        if not finder.has_art_of(number, copied):
            unlike.append(stage.manifest.name_of(number))
    after, new_numbers = _with_new_types(stage, missing) if missing else (stage, {})
    remarks = list(_what_came(stage, after, missing, new_numbers))
    if unlike:
        remarks.append(f"this stage has its own art for {_listed(unlike)}")
    if placeholders:
        remarks.append(f"{plural(len(placeholders), 'unknown type')} had to take another number")
    changed = {old: new for old, new in (numbers | new_numbers).items() if old != new}
    return Arrival(after, changed | placeholders, remarks)


def _placeholders_renumbered(manifest: Manifest, types: CopiedTypes) -> dict[int, int]:
    """Those from another stage that would otherwise turn into one of this stage's types."""
    taken = manifest.type_numbers_given_out()
    return {
        old: new_number(f"{copied.stage_name} {old}", b"", taken)
        for old, copied in types.items()
        if isinstance(copied, Placeholder) and copied.stage_name != manifest.name and old in taken
    }


class _TypeFinder:
    def __init__(self, stage: Stage) -> None:
        self._objects = stage.manifest.objects
        self._folder = StageArt(stage.directory.pictures)
        self._by_name: dict[str, list[int]] = {}
        for number, entry in self._objects.items():
            self._by_name.setdefault(folded(entry.name), []).append(number)

    def number_of(self, old: int, copied: CopiedType) -> int | None:
        name = copied.entry.name
        if self._is_the_original(old, copied):
            return old
        if is_foreground(name):  # every import has these names, each for its own scenery
            names = _names_from(name)
            while namesakes := self._by_name.get(folded(next(names))):
                if self.has_art_of(namesakes[0], copied):
                    return namesakes[0]
            return None

        def likeness(number: int) -> tuple[bool, ...]:
            entry = self._objects[number]
            has_settings = entry._replace(art=copied.entry.art) == copied.entry
            return entry.name == name, self.has_art_of(number, copied), has_settings, number == old

        return max(self._by_name.get(folded(name), ()), key=likeness, default=None)

    def has_art_of(self, number: int, copied: CopiedType) -> bool:
        return is_same_art(self._folder.read(self._objects[number].art), copied.art)

    def _is_the_original(self, number: int, copied: CopiedType) -> bool:
        """Whatever it has been named since: only its own stage has the very same file."""
        entry = self._objects.get(number)
        if not entry or entry._replace(name=copied.entry.name) != copied.entry:
            return False
        art = self._folder.read(entry.art)
        return bool(art and copied.art and art.blob is copied.art.blob)


def _names_from(name: str) -> Iterator[str]:
    return chain([name], (f"{name}-{number}" for number in count(2)))


def _with_new_types(stage: Stage, types: _KnownTypes) -> tuple[Stage, dict[int, int]]:
    from .manifest_edits import with_objects  # it takes 9 ms to import, and few pastes need it

    manifest = stage.manifest
    names = {folded(entry.name) for entry in manifest.objects.values()}
    taken = manifest.type_numbers_given_out()
    numbers, tables = {}, {}
    for old, (entry, art) in types.items():
        if art:
            stage, path = with_art_file(stage, art)
        else:
            path = _first_free(numbered_names(inner_path(entry.art)), _file_names(stage))
        entry = entry._replace(name=_first_free(_names_from(entry.name), names), art=path)
        numbers[old] = number_for(stage, entry, taken)
        taken.add(numbers[old])
        tables[numbers[old]] = _table_of(entry)
    try:
        return with_objects(stage, tables), numbers
    except FormatError as error:
        raise error.within(f"can't bring {_listed(_names_of(types))}") from None


def _first_free(names: Iterator[str], taken: Container[str]) -> str:
    return next(name for name in names if folded(name) not in taken)


def _file_names(stage: Stage) -> set[str]:
    return set(map(folded, stage.directory.pictures))


def _table_of(entry: ObjectType) -> dict[str, object]:
    """As stage.toml has it."""
    defaults = ObjectType._field_defaults
    table = {key: value for key, value in entry._asdict().items() if value != defaults.get(key)}
    if entry.drift:
        table["drift"] = [int(speed) if speed == int(speed) else speed for speed in entry.drift]
    return table


def _what_came(
    before: Stage, after: Stage, types: _KnownTypes, numbers: Mapping[int, int]
) -> Iterator[str]:
    if not types:
        return
    names = _listed([after.manifest.name_of(number) for number in numbers.values()])
    files = len(after.directory.pictures) - len(before.directory.pictures)
    yield f"brought {names}, with {plural(files, 'art file')}" if files else f"brought {names}"
    if without_art := [entry.name for entry, art in types.values() if not art]:
        yield f"the art of {_listed(without_art)} couldn't be read"


def _names_of(types: _KnownTypes) -> list[str]:
    return [copied.entry.name for copied in types.values()]


def _listed(names: Sequence[str]) -> str:
    if len(names) > _NAMES_LISTED:
        others = plural(len(names) - _NAMES_LISTED + 1, "other type")
        names = [*names[: _NAMES_LISTED - 1], others]
    return listed(names, "and")
