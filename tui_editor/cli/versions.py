"""Single files as `diff` and `merge` meet them: under any name, and away from their stage."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tui_editor.core.base.blob import Blob, blob_of, read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.merge.three_way import FileMerge
from tui_editor.core.stage import location
from tui_editor.core.stage.changes.level_diff import (
    NameOf,
    level_file_differences,
    namer,
    screen_of,
)
from tui_editor.core.stage.changes.merge.level import merge_level
from tui_editor.core.stage.formats import folder
from tui_editor.core.stage.formats.level_file import decode_level
from tui_editor.core.stage.formats.manifest_file import decode_manifest
from tui_editor.core.stage.model.manifest import MAX_SIDE, Manifest
from tui_editor.core.stage.model.screen import Screen

if TYPE_CHECKING:
    from tui_editor.core.documents.format import AnyFormat
    from tui_editor.core.stage.document import Stage

_BOARD_START = b"\x01"
_LEVEL_STARTS = (b"\x91", b"\x93", b"\xdc", b"\xdd")  # msgpack's headers for arrays of 1 or 3
_MARGIN = 8  # pixels: the size of an object whose art is unknown


class Scene(NamedTuple):
    """A version as a document that can be drawn."""

    kind: str
    document: Any
    goto: str = ""


class Format(ABC):
    """A sort of file. `path` is where it belongs, whatever its versions are called."""

    name: str

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def decode(self, data: bytes) -> Any: ...

    @abstractmethod
    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        """For versions that differ. None is no file."""

    @abstractmethod
    def merger(self) -> FileMerge: ...

    def scenes(self, *versions: bytes | None) -> list[Scene | None]:
        return [None for _ in versions]

    def opens_as(self) -> Path | None:
        """The document in which the editor shows this file."""
        found = location.locate(self.path)
        return found[0] if found else None


class BoardFile(Format):
    name = "a board"

    @cached_property
    def _kind(self) -> "AnyFormat":
        from tui_editor.core.catalog import load_kinds

        return load_kinds().format("board")

    def decode(self, data: bytes) -> Any:
        return self._kind.read({"": Blob.of(data)})

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        if old is not None and new is not None:
            return self._kind.differences(self.decode(old), self.decode(new))
        from tui_editor.core.bricks.changes.diff import listing

        lines = listing(self.decode(old or new or b""))
        return [f"{'added' if new else 'removed'} the board:", *(f"  {line}" for line in lines)]

    def merger(self) -> FileMerge:
        return cast(FileMerge, self._kind.merge_rules().merger(""))

    def scenes(self, *versions: bytes | None) -> list[Scene | None]:
        return [Scene("board", self.decode(data)) if data else None for data in versions]

    def opens_as(self) -> Path | None:
        return self.path


class LevelFile(Format):
    name = "a level file"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.screen = screen_of(f"levels/{path.name.lower()}")

    def decode(self, data: bytes) -> Any:
        return decode_level(data)

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        lines = level_file_differences(blob_of(old), blob_of(new), self.path.name, self._name_of)
        return [f"screen {self.screen}: {line}" for line in lines] if self.screen else lines

    def merger(self) -> FileMerge:
        return partial(merge_level, screen=self.screen, name_of=self._name_of)

    def scenes(self, *versions: bytes | None) -> list[Scene | None]:
        from tui_editor.core.stage.changes.manifest_edits import new_stage

        root, number = super().opens_as(), self.screen or 1
        if root and self._manifest:
            stage = read_stage(root)
        else:
            stage = new_stage("No stage", _extent([decode_level(d).screen for d in versions if d]))
        levels = ({folder.level_name(number): blob_of(data)} for data in versions)
        return [Scene("stage", stage.with_files(level), f"screen {number}") for level in levels]

    def opens_as(self) -> Path | None:
        return super().opens_as() if self.screen else None

    @cached_property
    def _name_of(self) -> NameOf:
        return namer(*filter(None, [self._manifest]))

    @cached_property
    def _manifest(self) -> Manifest | None:
        """That of the stage around the file, if there is one and it can be read."""
        if root := super().opens_as():
            try:
                return decode_manifest(folder.scan(root)[folder.MANIFEST].data)
            except FormatError:
                pass
        return None


class ManifestFile(Format):
    name = "a stage.toml"

    def decode(self, data: bytes) -> Any:
        return decode_manifest(data)

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        from tui_editor.core.stage.changes.manifest_diff import manifest_differences

        if old is None or new is None:
            return [f"{'removed' if new is None else 'added'} {folder.MANIFEST}"]
        return manifest_differences(old, new)

    def merger(self) -> FileMerge:
        from tui_editor.core.stage.changes.merge.manifest import merge_manifest

        return merge_manifest


_BY_SUFFIX = {".bricks": BoardFile, ".lvl": LevelFile, ".toml": ManifestFile}


def _extent(screens: Sequence[Screen]) -> Point:
    """A screen size that shows everything, for level files with no stage to give one."""
    corners = [(box.right, box.bottom) for screen in screens for box in screen.boxes]
    corners += [(row.x + _MARGIN, row.y + _MARGIN) for screen in screens for row in screen.objects]
    width, height = map(max, zip((_MARGIN, _MARGIN), *corners, strict=True))
    return min(width, MAX_SIDE), min(height, MAX_SIDE)


def read_version(path: Path) -> bytes | None:
    """None for the null device, which is how git says that there is no file."""
    return None if str(path) == os.devnull else read_bytes(path, folder.MANIFEST_LIMIT)


def recognise(data: bytes, path: Path) -> type[Format]:
    """By content; the name only says what a damaged file should have been."""
    if data.startswith(_BOARD_START):
        return BoardFile
    if data.startswith(_LEVEL_STARTS):
        return LevelFile
    if found := _BY_SUFFIX.get(path.suffix.lower()):
        return found
    if b"format" in data and b"\0" not in data:
        return ManifestFile
    raise FormatError("byte 0: expected a board, a level file or a stage.toml")


def is_foreign(data: bytes | None) -> bool:
    """Whether a file doesn't even start like a board or a level file."""
    return not (data or b"").startswith((_BOARD_START, *_LEVEL_STARTS))


def common_format(versions: Sequence[tuple[object, bytes | None]], real: Path) -> Format:
    """The format of some named versions. Raises FormatError unless each can be read in it."""
    found: Format | None = None
    for name, data in versions:
        try:
            if data is not None:
                sort = recognise(data, real)
                found = found or sort(real)
                if not isinstance(found, sort):
                    raise FormatError(f"this is {sort.name}, and the other is {found.name}")
                found.decode(data)
        except FormatError as error:
            raise error.within(name) from None
    if found is None:
        raise FormatError(f"{real}: no version of it has any content")
    return found


def likeliest(paths: Sequence[Path]) -> Path:
    """Of a file's versions, the one to take for its real place: the first that is in a stage."""
    files = [path for path in paths if str(path) != os.devnull] or paths
    return next((path for path in files if location.locate(path)), files[0])


def read_stage(path: Path) -> "Stage":
    from tui_editor.core.stage.document import Stage

    if not path.is_dir():
        cause = "a file, where the other is a stage" if path.exists() else "no such folder"
        raise FormatError(f"{path}: {cause}")
    try:
        return Stage.from_files(folder.scan(path))
    except FormatError as error:
        raise FormatError(f"{path}/{error}") from None
