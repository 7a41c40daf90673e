"""A stage: an immutable set of files, each decoded when it is first needed."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.blob import Blob, Files, overlaid, require_within
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.merge.conflict_file import without_conflict_files
from tui_editor.core.documents.origin import Origin

from .formats.census import Census, take_census
from .formats.folder import LEVEL_LIMIT, MANIFEST, backdrop_name, level_name
from .formats.level_file import Level, decode_boxes, decode_level, encode_level
from .formats.manifest_file import decode_manifest
from .formats.storable import storable
from .model.animation import AnimationTable
from .model.directory import Directory, Sprite
from .model.manifest import SCREENS, Manifest, ObjectType
from .model.screen import Box, Screen

if TYPE_CHECKING:  # git's merge driver reads whole stages, and starts sooner without Pillow
    from PIL import Image

NUMBERS = range(1, SCREENS + 1)
_LEVEL_NAMES = tuple(map(level_name, NUMBERS))
_NO_FILE = Level(Screen(), 0)


class Stage(NamedTuple):
    manifest_file: Blob
    levels: tuple[Blob | None, ...]  # screens 1 to 144
    directory: Directory  # holds the decoded manifest, and the art and backdrop files
    had_files: frozenset[int]  # screens that keep a file even when emptied
    origin: Origin = Origin()

    @classmethod
    def from_files(cls, files: Files) -> Stage:
        """Raises FormatError if stage.toml can't be read. Other damage is found per screen."""
        try:
            if MANIFEST not in files:
                raise FormatError("no such file")
            manifest = files[MANIFEST].decoded("manifest", decode_manifest)
        except FormatError as error:
            raise error.within(MANIFEST) from None
        pictures = dict(without_conflict_files(files))
        for name in (MANIFEST, *_LEVEL_NAMES):
            pictures.pop(name, None)
        levels = tuple(map(files.get, _LEVEL_NAMES))
        had_files = frozenset(number for number in NUMBERS if levels[number - 1])
        return cls(files[MANIFEST], levels, _open_directory(manifest, pictures), had_files)

    def files(self) -> dict[str, Blob]:
        levels = {name: blob for name, blob in zip(_LEVEL_NAMES, self.levels, strict=True) if blob}
        return {MANIFEST: self.manifest_file, **levels, **self.directory.pictures}

    @property
    def manifest(self) -> Manifest:
        return self.directory.manifest

    def level(self, number: int) -> Level:
        """A screen and its stored Key. Raises FormatError if its file is damaged."""
        blob = self.levels[require_screen(number) - 1]
        try:
            return blob.decoded("level", decode_level) if blob else _NO_FILE
        except FormatError as error:
            raise error.within(level_name(number)) from None

    def screen(self, number: int) -> Screen:
        """Screen 1 to 144. Raises FormatError if its file is damaged."""
        return self.level(number).screen

    def damage(self, number: int) -> str:
        """Why a screen's file can't be read, or nothing."""
        try:
            self.level(number)
        except FormatError as error:
            return str(error)
        return ""

    def visible(self, number: int) -> Screen:
        """What there is to show of a screen: a damaged one shows nothing."""
        return _NO_FILE.screen if self.damage(number) else self.screen(number)

    def boxes(self, number: int) -> tuple[Box, ...]:
        """Decoded anew on each call, without the objects. None show if they are damaged."""
        blob = self.levels[number - 1]
        try:
            return decode_boxes(blob.data) if blob else ()
        except FormatError:
            return ()

    def backdrop(self, number: int) -> Image.Image | None:
        """Decoded anew on each call, since 144 of them can be gigabytes."""
        from tui_editor.core.art.images import decode_image

        blob = self.directory.pictures.get(backdrop_name(number))
        try:
            return decode_image(blob.data).frames[0] if blob else None
        except FormatError as error:
            raise error.within(backdrop_name(number)) from None

    def used_screens(self) -> list[int]:
        """The screens that have a level file or a backdrop."""
        pictures = self.directory.pictures
        return [
            number
            for number in NUMBERS
            if self.levels[number - 1] or backdrop_name(number) in pictures
        ]

    def screen_by_screen(self, progress: Progress) -> Iterator[tuple[int, Stage]]:
        """Each used screen's number, with this stage as a copy that doesn't keep it decoded.

        A million decoded objects take 140 MB, and the garbage collector then stalls the keys.
        """
        for number in progress.each(self.used_screens()):
            yield number, self.borrowing(number)

    def borrowing(self, number: int) -> Stage:
        """A copy in which to decode one screen, which this stage then won't hold on to."""
        level = self.levels[number - 1]
        return self.with_level(number, level and level.borrowed())

    def rows_of_type(self, number: int, type_number: int) -> list[int]:
        """The rows of a screen at which an object type is placed."""
        objects = self.visible(number).objects
        return [row for row, placed in enumerate(objects) if placed.type == type_number]

    def uses(self, type_number: int) -> dict[int, list[int]]:
        """The rows at which an object type is placed, by screen."""
        rows = {number: self.rows_of_type(number, type_number) for number in self.used_screens()}
        return {number: found for number, found in rows.items() if found}

    def enter(self, number: int, tick: int = 0) -> AnimationTable:
        """Build a screen's animation table. Leaving the screen is dropping the table."""
        return AnimationTable(self.screen(number).objects, self.directory, tick)

    def with_screen(self, number: int, screen: Screen) -> Stage:
        old = self.visible(number)  # this also reads the old file, as the base for any later merge
        screen = storable(screen, old)
        blob = None
        if screen != _NO_FILE.screen or number in self.had_files:
            level = Level(screen, screen.key)
            blob = Blob.encoding(level, lambda level: encode_level(level.screen), "level")
            if screen.has_data:  # numbers alone can't come to the limit
                require_within(LEVEL_LIMIT, blob.data, level_name(number))
        return self.with_level(number, blob)

    def with_screen_from(self, number: int, other: Stage) -> Stage:
        """With another stage's screen, as bytes that are decoded again when it is needed."""
        level = other.levels[number - 1]
        return self.with_level(number, level and level.bare())

    def with_level(self, number: int, level: Blob | None) -> Stage:
        levels = list(self.levels)
        levels[require_screen(number) - 1] = level
        return self._replace(levels=tuple(levels))

    def with_files(self, changes: Mapping[str, Blob | None]) -> Stage:
        """Replace, add or (for None) remove files, such as stage.toml or a picture."""
        for folder in {name.partition("/")[0] for name in changes if "/" in name}:
            if folder in self.directory.pictures:
                raise FormatError(f"{folder}: a file, or a link that leaves the stage's folder")
        stage = Stage.from_files(overlaid(self.files(), changes))
        return stage._replace(had_files=self.had_files, origin=self.origin)

    def census(self, number: int) -> Census | None:
        """A screen's counts, at a glance; None if a glance shows that its file is damaged."""
        blob = self.levels[number - 1]
        try:
            return blob.decoded("census", take_census) if blob else Census(0, 0, 0)
        except FormatError:
            return None

    def has_art(self, number: int) -> bool:
        """Whether a screen has any object, or a backdrop."""
        census = self.census(number)
        return bool(census and census.objects) or backdrop_name(number) in self.directory.pictures

    def holds_nothing(self, number: int) -> bool:
        """Whether a screen has no box, object or backdrop. A damaged one may have any."""
        census = self.census(number)
        return not (census is None or census.boxes or self.has_art(number))

    def has_data(self, number: int) -> bool:
        """Whether any row of a screen has a map. The screen isn't kept decoded for this."""
        return self.borrowing(number).visible(number).has_data

    def needs_key(self, number: int) -> bool:
        """Whether a screen is undamaged, and its Key is missing or wrong."""
        census = self.census(number)
        if census is None or census.stored_key == census.objects:
            return False
        return not self.damage(number)


def require_screen(number: int) -> int:
    if isinstance(number, float) or number not in NUMBERS:
        raise EditorError(f"screens run from 1 to {SCREENS}, not {number!r}")
    return number


def _open_directory(manifest: Manifest, pictures: Files) -> Directory:
    """No art is read, and no code for it is imported, until a type is asked for."""

    @cache
    def loader() -> Callable[[ObjectType], Sprite]:
        from .formats.object_art import sprite_loader

        return sprite_loader(manifest, pictures)

    return Directory(manifest, pictures, lambda entry: loader()(entry))
