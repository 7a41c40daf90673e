"""Finds the kind of document that a path holds. A kind is imported when a document needs it.

Each kind is a package with three fixed parts:

- `location` has `is_document(path)` and `locate(path)`, and imports next to nothing;
- `kind` has `FORMAT`, its `Format`;
- `editor.editor` has `EDITOR`, its `Editor`.
"""

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.settings import Settings

from .format import AnyFormat
from .storage.draft import AnyDraft, Draft


class Location(NamedTuple):
    format: AnyFormat
    root: Path  # of the document
    goto: str  # the command line that goes to the part of it that the path named


class Kinds:
    def __init__(self, packages: Mapping[str, str], settings: Settings) -> None:
        """`packages` are by the kind's name, in the order in which they claim a path."""
        self.settings = settings
        self.names = tuple(packages)
        self._packages = packages
        self._formats: dict[str, AnyFormat] = {}

    def part(self, name: str, module: str) -> ModuleType:
        if name not in self._packages:
            raise EditorError(f"a document is a {' or a '.join(self.names)}, not a '{name}'")
        return import_module(f"{self._packages[name]}.{module}")

    def format(self, name: str) -> AnyFormat:
        if name not in self._formats:
            self._formats[name] = self.part(name, "kind").FORMAT(self.settings)
        return self._formats[name]

    def formats(self) -> list[AnyFormat]:
        return [self.format(name) for name in self.names]

    def locate(self, path: Path) -> Location | None:
        for name in self.names:
            if found := self.part(name, "location").locate(path):
                return Location(self.format(name), *found)
        if path.is_file():  # reading it as the first kind says what is wrong with it
            return Location(self.format(self.names[0]), path, "")
        return None

    def read(self, path: Path) -> tuple[AnyDraft, str]:
        """The document at or around a path, and the command line that goes to that part."""
        found = self.locate(path)
        if found is None:
            cause = "a folder with no stage.toml" if path.is_dir() else "no such file or folder"
            raise FormatError(f"{path}: {cause}")
        format_, root, goto = found
        files = format_.scan(root)
        try:
            return Draft.of(format_, root, format_.read(files), files), goto
        except FormatError as error:
            raise FormatError(f"{root}{'/' if root.is_dir() else ': '}{error}") from None

    def documents_in(self, folder: Path) -> list[Path]:
        """The documents that a folder holds, kind by kind from the last."""
        try:
            names = sorted(os.listdir(folder), key=str.casefold)
        except OSError as error:
            raise EditorError(f"{folder}: {(error.strerror or '').lower()}") from None
        paths = [folder / name for name in names if not name.startswith(".")]
        locations = [self.part(name, "location") for name in reversed(self.names)]
        return [path for location in locations for path in paths if location.is_document(path)]
