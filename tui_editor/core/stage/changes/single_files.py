"""A level file and a stage.toml as `diff`, `merge` and git meet them, away from their stage.

Git starts a process for each file, so merging, drawing and whole stages are imported on demand.
"""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, partial
from pathlib import Path

from tui_editor.core.base.blob import blob_of, read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.git.patterns import exactly, in_any_case
from tui_editor.core.documents.merge.three_way import Conflict, FileMerge
from tui_editor.core.documents.single_file import DocumentPart, SingleFile
from tui_editor.core.documents.versions.reading import read_folder
from tui_editor.core.stage.formats.folder import LEVEL_LIMIT, MANIFEST, level_name, scan
from tui_editor.core.stage.formats.level_file import Level, decode_level
from tui_editor.core.stage.formats.manifest_file import decode_manifest
from tui_editor.core.stage.location import LOCATOR
from tui_editor.core.stage.model.manifest import MAX_SIDE, Manifest
from tui_editor.core.stage.model.screen import Screen

from .level_diff import NameOf, level_file_changes, namer, screen_of

_LEVELS = in_any_case("levels/[0-9][0-9][0-9].lvl")
_MARGIN = 8  # pixels: the size of an object whose art is unknown


class _StageFile(SingleFile):
    locator = LOCATOR

    def wider_conflict_in_git(
        self, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        from .merge.in_git import wider_conflict_in_git

        return wider_conflict_in_git(self.path.absolute(), base, ours, theirs)


class LevelFile(_StageFile):
    about = "a level file"
    suffix = ".lvl"
    starts = (b"\x91", b"\x93", b"\xdc", b"\xdd")  # msgpack's headers for arrays of 1 or 3

    @classmethod
    def fits_name(cls, name: str) -> bool:
        return bool(screen_of(name))

    @classmethod
    def document_for(cls, path: Path) -> Path | None:
        return super().document_for(path) if _screen_named(path) else None

    @classmethod
    def git_patterns(cls, top: Path, names: Sequence[str]) -> Iterator[str]:
        """One for all stages, even those to come, unless another program has such files here."""
        folders = [name[: -len(MANIFEST)] for name in names if Path(name).name.lower() == MANIFEST]
        stages = [folder for folder in folders if _manifest_in(top / folder)]
        levels = [name for name in names if name.lower().endswith(cls.suffix)]
        well_placed = {name for name in levels if fnmatchcase(f"/{name}", f"*/{_LEVELS}")}
        in_stages = {name for name in well_placed if name[: -len(level_name(1))] in stages}
        if all(_is_level(top / name) for name in well_placed - in_stages):
            covered = well_placed
            yield f"**/{_LEVELS}"
        else:
            covered = in_stages
            for stage in stages:
                yield exactly(stage) + _LEVELS
        for name in levels:
            if name not in covered and _is_level(top / name):
                yield exactly(name)

    def decode(self, data: bytes) -> Level:
        return decode_level(data)

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        changes = level_file_changes(blob_of(old), blob_of(new), self.path.name, self._name_of)
        lines = [change.words for change in changes]
        if screen := _screen_named(self.path):
            return [f"screen {screen}: {line}" for line in lines]
        return lines

    def merger(self) -> FileMerge:
        from .merge.level import merge_level

        return partial(merge_level, screen=_screen_named(self.path), name_of=self._name_of)

    def parts_to_draw(self, *versions: bytes | None) -> list[DocumentPart | None]:
        if self._root and self._manifest:
            stage = read_folder(self.format, self._root)
        else:
            width, height = _extent([decode_level(data).screen for data in versions if data])
            stage = self.format.blank("No stage", f"{width}x{height}")
        screen = _screen_named(self.path) or 1
        stages = [stage.with_files({level_name(screen): blob_of(data)}) for data in versions]
        return [DocumentPart(self.format, each, f"screen {screen}") for each in stages]

    @cached_property
    def _root(self) -> Path | None:
        """The stage around the file, whatever the file is called."""
        return super().document_for(self.path)

    @cached_property
    def _manifest(self) -> Manifest | None:
        return _manifest_in(self._root) if self._root else None

    @cached_property
    def _name_of(self) -> NameOf:
        return namer(self._manifest) if self._manifest else namer()


class ManifestFile(_StageFile):
    about = f"a {MANIFEST}"
    suffix = ".toml"
    is_text = is_clear_as_text = True

    @classmethod
    def resembles(cls, data: bytes) -> bool:
        return b"format" in data and b"\0" not in data

    @classmethod
    def fits_name(cls, name: str) -> bool:
        return name == MANIFEST

    @classmethod
    def git_patterns(cls, top: Path, names: Sequence[str]) -> Iterator[str]:
        yield in_any_case(MANIFEST)

    def decode(self, data: bytes) -> Manifest:
        return decode_manifest(data)

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        from .manifest_diff import manifest_differences

        if new is None:
            return [f"removed {MANIFEST}"]
        if old is None:
            return [f"added {MANIFEST}"]
        return manifest_differences(old, new)

    def merger(self) -> FileMerge:
        from .merge.manifest import merge_manifest

        return merge_manifest


def _screen_named(path: Path) -> int | None:
    return screen_of(f"levels/{path.name.lower()}")


def _manifest_in(folder: Path) -> Manifest | None:
    """None if it can't be read."""
    try:
        blob = scan(folder).get(MANIFEST)
        return decode_manifest(blob.data) if blob else None
    except FormatError:
        return None


def _is_level(path: Path) -> bool:
    try:
        decode_level(read_bytes(path, LEVEL_LIMIT))
    except FormatError:
        return False
    return True


def _extent(screens: Sequence[Screen]) -> Point:
    """A screen size that shows everything, for level files with no stage to give one."""
    width = height = _MARGIN
    for screen in screens:
        for box in screen.boxes:
            width, height = max(width, box.right), max(height, box.bottom)
        for placed in screen.objects:
            width, height = max(width, placed.x + _MARGIN), max(height, placed.y + _MARGIN)
    return min(width, MAX_SIDE), min(height, MAX_SIDE)


SINGLE_FILES = (LevelFile, ManifestFile)
