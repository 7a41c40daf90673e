"""Where an imported stage meets what is already in the destination folder.

Screens that were exported go back into their stage, beside its other screens. Any other import
replaces the stage. Either way, a file that may be a user's work is never removed.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob, Files, require_within
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conversion.converter import Conversion, Loss, Result
from tui_editor.core.documents.conversion.file_names import numbered_names
from tui_editor.core.documents.storage.file_changes import file_changes
from tui_editor.core.stage.changes.art_import import content_tag
from tui_editor.core.stage.changes.format_number import with_right_format
from tui_editor.core.stage.changes.manifest_edits import edit_manifest, with_objects
from tui_editor.core.stage.changes.type_numbers import spent_numbers
from tui_editor.core.stage.conversions.signature import is_signed, signed
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import (
    LEVEL_LIMIT,
    MANIFEST,
    MANIFEST_LIMIT,
    backdrop_name,
    level_name,
    scan,
)

from . import losses
from .directory_builder import ART_FOLDER, number_for
from .fingerprint import fingerprint, visible_pixels
from .solidity import Solidity

_FORKED = Loss("types changed in Tiled", "added as new types, since other screens use the old")
_SETTINGS = Loss("the stage's settings in the tileset", "the stage keeps its own")
_SET_ASIDE = Loss("files that the stage no longer uses", "renamed to end in .old")
_ENTRY_KEYS = ("glyph", "hold", "frame", "tag", "drift", "period", "wrap", "properties")


class ImportedStage(NamedTuple):
    """What the maps came to. Its stage has the screens and backdrops, and as yet no types."""

    stage: Stage
    screens: list[int]  # empty ones too
    entries: Mapping[int, dict[str, Any]]
    art: Mapping[str, bytes]
    exported: Mapping[int, str]  # the types that an export numbered, and their fingerprints then
    solidity: Solidity


class Destination:
    def __init__(self, conversion: Conversion) -> None:
        if conversion.dest.is_file():
            raise EditorError(f"{conversion.dest} is a file, and a stage is a folder")
        self._conversion = conversion
        self._found = scan(conversion.dest)
        self._taken = {name.casefold(): name for name in self._found}

    def stage(self) -> Stage | None:
        """The stage that is there, if it has any screens to keep."""
        names = (name(number) for name in (level_name, backdrop_name) for number in NUMBERS)
        if MANIFEST not in self._found or not any(name in self._found for name in names):
            return None
        try:
            return Stage.from_files(self._found)
        except FormatError as error:
            raise error.within(self._conversion.dest) from None

    def replaced(self, new: ImportedStage, summary: str) -> Result:
        old_art: set[str] = set()
        with suppress(FormatError):
            old_art = {
                entry.art for entry in Stage.from_files(self._found).manifest.objects.values()
            }
        spare = {name for name in old_art if name.startswith(ART_FOLDER) and self._is_ours(name)}
        stage = self._with_solid_classes(new.stage, new.solidity)
        stage = with_right_format(self._with_types(stage, new.entries, new.art, spare))
        own = {MANIFEST, *map(level_name, NUMBERS), *map(backdrop_name, NUMBERS), *spare}
        kept = {name: blob for name, blob in self._found.items() if name not in own}
        warning = "the whole stage would be replaced" if MANIFEST in self._found else ""
        return self._result(
            kept | stage.files(), new.entries, summary + _boxes_in_words(stage, new), warning
        )

    def updated(self, old: Stage, new: ImportedStage, summary: str) -> Result:
        """The old stage, with the imported screens in place of its own."""
        new = _with_art_named_by_content(new)
        numbers, entries = self._matched_types(old, new)
        stage = self._with_types(old, entries, new.art, spare=())
        backdrops: dict[str, Blob | None] = {}
        for number in new.screens:
            screen = new.stage.screen(number)
            objects = tuple(placed._replace(type=numbers[placed.type]) for placed in screen.objects)
            screen = screen._replace(objects=objects)
            if old.damage(number) or old.screen(number) != screen:
                stage = stage.with_screen(number, screen)
            if not _same_backdrop(old, new.stage, number):
                name = backdrop_name(number)
                backdrops[name] = new.stage.files().get(name)
        stage = self._with_solid_classes(stage.with_files(backdrops), new.solidity)
        stage = with_right_format(stage, new.screens)
        if _settings(old) != _settings(new.stage):
            self._conversion.lose(_SETTINGS)
        summary += _boxes_in_words(stage, new)
        if others := set(old.used_screens()) - set(new.screens):
            summary += f"; {plural(len(others), 'other screen')} kept"
        beside = {name: blob for name, blob in self._found.items() if name not in old.files()}
        return self._result(beside | stage.files(), entries, summary)

    def _with_solid_classes(self, stage: Stage, solidity: Solidity) -> Stage:
        """With the classes of its collision boxes in `[walker]`."""
        if lists := solidity.classes_to_list(stage.manifest.walker):
            stage = edit_manifest(stage, lambda tree: tree.setdefault("walker", {}).update(lists))
        self._conversion.lose(losses.MISCAST, solidity.count_miscast(stage.manifest.walker))
        return stage

    def _matched_types(
        self, old: Stage, new: ImportedStage
    ) -> tuple[dict[int, int], dict[int, dict[str, Any]]]:
        """The number that each imported type has in the old stage, and the entries to write."""
        art = {name: Blob.of(data) for name, data in new.art.items()}
        incoming = with_objects(new.stage, new.entries).with_files(art)
        others = [number for number in old.used_screens() if number not in new.screens]
        in_use = _types_on(old, others)
        if any(map(old.damage, others)):
            in_use.update(old.manifest.objects)
        placed = _types_on(incoming, new.screens)
        alike = {fingerprint(old, number): number for number in old.manifest.objects}
        names = {entry.name.casefold() for entry in old.manifest.objects.values()}
        taken = spent_numbers(old).union(new.exported)
        numbers = {number: number for number in placed}
        entries: dict[int, dict[str, Any]] = {}
        for number, entry in new.entries.items():
            new_fingerprint = fingerprint(incoming, number)
            untouched = new.exported.get(number) == new_fingerprint
            is_same_type = number in new.exported and _is_same_type(old, incoming, number)
            if is_same_type and (untouched or new_fingerprint == fingerprint(old, number)):
                continue
            if is_same_type and number not in in_use:
                entries[number] = dict.fromkeys(_ENTRY_KEYS) | entry
            elif new_fingerprint in alike:
                numbers[number] = alike[new_fingerprint]
            elif number in placed or is_same_type:
                name = _free_name(entry["name"], names)
                numbers[number] = number_for(entry, new.art[entry["art"]], taken)
                entries[numbers[number]] = entry | {"name": name}
                names.add(name.casefold())
                taken.add(numbers[number])
                if is_same_type:
                    self._conversion.lose(_FORKED)
        return numbers, entries

    def _with_types(
        self,
        stage: Stage,
        entries: Mapping[int, dict[str, Any]],
        art: Mapping[str, bytes],
        spare: Collection[str],
    ) -> Stage:
        """Art overwrites only the `spare` files. It gets another name beside any other."""
        files: dict[str, Blob] = {}
        names: dict[str, str] = {}
        for wanted in dict.fromkeys(entry["art"] for entry in entries.values()):
            for name in numbered_names(wanted):
                if name in files or (name != wanted and name in art):
                    continue
                there = self._taken.get(name.casefold())
                if there is None or there in spare:
                    name = there or name
                    files[name] = Blob.of(signed(name, art[wanted]))
                    break
                if _same_picture(self._found[there], art[wanted]):
                    name, files[there] = there, self._found[there]
                    break
            names[wanted] = name
        if entries:
            stage = with_objects(stage, _with_art_renamed(entries, names))
        return stage.with_files(files)

    def _result(
        self, files: dict[str, Blob], types: Iterable[int], summary: str, warning: str = ""
    ) -> Result:
        """What it takes for the folder to hold these files."""
        try:
            _require_whole(files, types)
        except FormatError as error:
            raise error.within(f"{self._conversion.source}: the stage wouldn't open") from None
        for name in sorted(self._found.keys() - files.keys()):
            if not self._is_ours(name):
                aside = next(
                    free for free in numbered_names(f"{name}.old") if free not in self._found
                )
                files[aside] = self._found[name]
                self._conversion.lose(_SET_ASIDE)
        changes = file_changes(self._conversion.dest, self._found, files)
        written = {path: data for path, data in changes.items() if data is not None}
        kept = (blob for name, blob in self._found.items() if files.get(name) is blob)
        needed = [Path(blob.path) for blob in kept if blob.path]
        return Result(written, summary, changes.keys() - written.keys(), warning, needed)

    def _is_ours(self, name: str) -> bool:
        """Whether it is a level file of the stage, or a picture just as an import wrote it."""
        if name not in self._found:
            return False
        if name.startswith("levels/"):
            return MANIFEST in self._found
        return is_signed(Path(self._found[name].path or ""))


def _with_art_named_by_content(new: ImportedStage) -> ImportedStage:
    names = {
        name: f"{name.removesuffix('.png')}-{content_tag(data)}.png"
        for name, data in new.art.items()
    }
    return new._replace(
        entries=_with_art_renamed(new.entries, names),
        art={names[name]: data for name, data in new.art.items()},
    )


def _with_art_renamed(
    entries: Mapping[int, dict[str, Any]], names: Mapping[str, str]
) -> dict[int, dict[str, Any]]:
    return {number: entry | {"art": names[entry["art"]]} for number, entry in entries.items()}


def _settings(stage: Stage) -> tuple[object, ...]:
    manifest = stage.manifest
    return manifest.name, manifest.columns, manifest.chapters, manifest.grid, manifest.walker


def _boxes_in_words(stage: Stage, new: ImportedStage) -> str:
    """Solidity is read from names, so the user should see what came of it."""
    passable = new.solidity.count_open(stage.manifest.walker)
    return f" ({passable:,} not solid)" if passable else ""


def _require_whole(files: Files, types: Iterable[int]) -> None:
    require_within(MANIFEST_LIMIT, files[MANIFEST].data, MANIFEST)
    stage = Stage.from_files(files)
    for number, level in zip(NUMBERS, stage.levels, strict=True):
        if level and not level.path:
            require_within(LEVEL_LIMIT, level.data, level_name(number))
    for number in types:
        if problem := stage.directory[number].problem:
            raise FormatError(f"{stage.manifest.name_of(number)}: {problem}")


def _types_on(stage: Stage, screens: Iterable[int]) -> set[int]:
    return {placed.type for number in screens for placed in stage.visible(number).objects}


def _is_same_type(old: Stage, new: Stage, number: int) -> bool:
    """A number alone won't do: the map may come from another stage, or the number be reused."""
    if number not in old.manifest.objects:
        return False
    if old.manifest.name_of(number) == new.manifest.name_of(number):
        return old.manifest.name == new.manifest.name or _same_frames(old, new, number)
    return old.manifest.name == new.manifest.name and _same_frames(old, new, number)


def _same_frames(old: Stage, new: Stage, number: int) -> bool:
    before, after = old.directory[number].frames, new.directory[number].frames
    return list(map(visible_pixels, before)) == list(map(visible_pixels, after))


def _same_backdrop(old: Stage, new: Stage, number: int) -> bool:
    """Whether both show the same. What lies off the screen doesn't come back from a map."""

    def shown(stage: Stage) -> bytes | None:
        image = stage.backdrop(number)
        if image is None:
            return None
        on_screen = image.crop((0, 0, *stage.manifest.size))
        return visible_pixels(on_screen) if on_screen.getbbox() else None

    if backdrop_name(number) not in old.directory.pictures:
        return backdrop_name(number) not in new.directory.pictures
    try:
        return shown(old) == shown(new)
    except FormatError:
        return False


def _same_picture(there: Blob, data: bytes) -> bool:
    def frames(data: bytes) -> list[tuple[tuple[int, int], bytes]]:
        return [(frame.size, visible_pixels(frame)) for frame in decode_image(data).frames]

    try:
        return frames(there.data) == frames(data)
    except FormatError:
        return False


def _free_name(wanted: str, taken: Collection[str]) -> str:
    """`taken` is in folded case."""
    names = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)
