"""Finds the kind of document that a path holds. A kind's parts are imported as they are needed.

Each kind is a package with five fixed parts:

    module                  name          what it is
    location                LOCATOR       a Locator; it imports next to nothing
    kind                    FORMAT        its class of Format
    changes.single_files    SINGLE_FILES  its classes of SingleFile, for `diff`, `merge` and git
    conversions.converters  CONVERTERS    its Converters
    editor.editor           EDITOR        its Editor
"""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_editor.core.base.errors import EditorError, FormatError, Unsupported
from tui_editor.core.base.text import listed

from .format import AnyFormat
from .locator import Locator

if TYPE_CHECKING:  # git's drivers start sooner without these
    from tui_editor.core.settings.user_settings import Settings

    from .storage.draft import AnyDraft


class Location(NamedTuple):
    format: AnyFormat
    root: Path  # of the document
    goto: str  # the command line that goes to the part of it that the path named


class Kinds:
    def __init__(self, packages: Mapping[str, str], read_settings: Callable[[], Settings]) -> None:
        """`packages` are by the kind's name, in the order in which they claim a path."""
        self.names = tuple(packages)
        self._packages = packages
        self._read_settings = read_settings
        self._formats: dict[str, AnyFormat] = {}

    @cached_property
    def settings(self) -> Settings:
        return self._read_settings()

    @property
    def in_words(self) -> str:
        """Such as `a board, a map or a stage`."""
        return listed([f"a {name}" for name in self.names], "or")

    def part(self, kind: str, module: str, name: str) -> Any:
        """One of the fixed parts. Each is asked for in one place, which gives it its type."""
        if kind not in self._packages:
            raise EditorError(f"a document is {self.in_words}, not a '{kind}'")
        return getattr(import_module(f"{self._packages[kind]}.{module}"), name)

    def locator(self, kind: str) -> Locator:
        locator: Locator = self.part(kind, "location", "LOCATOR")
        return locator

    def format(self, kind: str) -> AnyFormat:
        if kind not in self._formats:
            format_type: type[AnyFormat] = self.part(kind, "kind", "FORMAT")
            self._formats[kind] = format_type(lambda: self.settings)
        return self._formats[kind]

    def formats(self) -> list[AnyFormat]:
        return [self.format(kind) for kind in self.names]

    def folder_kinds(self) -> list[str]:
        """Those whose documents are folders."""
        return [kind for kind in self.names if self.locator(kind).marker]

    def locate(self, path: Path) -> Location | None:
        for kind in self.names:
            if found := self.locator(kind).locate(path):
                root, goto = found
                return Location(self.format(kind), root, goto)
        if path.is_file():  # reading it as the first kind says what is wrong with it
            return Location(self.format(self.names[0]), path, "")
        return None

    def read(self, path: Path) -> tuple[AnyDraft, str]:
        """The document at or around a path, and the command line that goes to that part."""
        from .storage.draft import Draft

        found = self.locate(path)
        if found is None and path.is_dir():
            markers = " or ".join(self.locator(kind).marker for kind in self.folder_kinds())
            raise FormatError(f"{path}: a folder with no {markers}")
        if found is None:
            raise FormatError(f"{path}: no such file or folder")
        self._require_supported(found)
        files = found.format.scan(found.root)
        try:
            return Draft.of(found.format, found.root, found.format.read(files), files), found.goto
        except FormatError as error:
            raise self.placed(error, found.format, found.root) from None

    def _require_supported(self, found: Location) -> None:
        """Of a file that no kind claims, any kind may know what it is."""
        own = self.locator(found.format.name)
        for locator in [own] if own.is_document(found.root) else map(self.locator, self.names):
            if reason := locator.refusal(found.root):
                raise Unsupported(f"{found.root}: {reason}")

    def placed(self, error: FormatError, format_: AnyFormat, root: Path) -> FormatError:
        """With its document's path in front. The errors of a folder start with a file's name."""
        separator = "/" if self.locator(format_.name).marker else ": "
        return FormatError(f"{root}{separator}{error}")

    def documents_in(self, folder: Path) -> list[Path]:
        """The documents that a folder holds, kind by kind from the last."""
        try:
            names = sorted(os.listdir(folder), key=str.casefold)
        except OSError as error:
            raise EditorError(f"{folder}: {(error.strerror or '').lower()}") from None
        paths = [folder / name for name in names if not name.startswith(".")]
        locators = [self.locator(kind) for kind in reversed(self.names)]
        return [path for locator in locators for path in paths if locator.is_document(path)]
