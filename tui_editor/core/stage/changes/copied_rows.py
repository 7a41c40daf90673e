"""Things on the clipboard. They carry their types and art, since their stage may close."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.manifest import ObjectType
from tui_editor.core.stage.model.screen import Screen

from .clip_homes import ClipHomes

if TYPE_CHECKING:
    from tui_editor.core.stage.formats.object_art import ArtFile


class CopiedType(NamedTuple):
    entry: ObjectType
    art: ArtFile | None  # None if it couldn't be read


class Placeholder(NamedTuple):
    """A type that wasn't in the directory."""

    stage_name: str


CopiedTypes = Mapping[int, CopiedType | Placeholder]  # by the numbers that they had


class CopiedRows(NamedTuple):
    screen: Screen
    types: CopiedTypes
    homes: ClipHomes = ClipHomes()

    @classmethod
    def of(cls, screen: Screen, directory: Directory) -> CopiedRows:
        return cls(screen, copied_types({placed.type for placed in screen.objects}, directory))


def copied_types(numbers: Iterable[int], directory: Directory) -> CopiedTypes:
    """In the directory's order."""
    from tui_editor.core.stage.formats.object_art import StageArt  # few scripts copy anything

    wanted, folder, manifest = set(numbers), StageArt(directory.pictures), directory.manifest
    known = {
        number: CopiedType(entry, folder.read(entry.art))
        for number, entry in manifest.objects.items()
        if number in wanted
    }
    return {**known, **dict.fromkeys(sorted(wanted - known.keys()), Placeholder(manifest.name))}
