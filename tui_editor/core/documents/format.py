"""A kind of document as storage sees it. Shared code never asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.settings import Settings

from .merge.rules import MergeRules

D = TypeVar("D")  # the document: an immutable value


class Format(ABC, Generic[D]):
    """Reads, writes, checks, compares and merges one kind. Any thread may call it."""

    name: str
    about: str  # what one is, for the picker
    new_name: str  # offered for a new document
    main_file: str  # the name, among its files, of the one without which there is no document
    core_files: Sequence[str]  # that one first, then any that a merge needs to understand another

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @abstractmethod
    def scan(self, path: Path) -> Files:
        """The files on disk now, unread."""

    @abstractmethod
    def read(self, files: Files) -> D:
        """Raises FormatError if the files can't be opened."""

    @abstractmethod
    def files(self, document: D) -> Files: ...

    def finished(self, document: D, root: Path, changed: Collection[str], progress: Progress) -> D:
        """The document as a save should store it."""
        return document

    @abstractmethod
    def blank(self, title: str, size: str | None) -> D:
        """A new document; `size` is as the user typed it."""

    @abstractmethod
    def summary(self, document: D) -> str:
        """A few words for the picker."""

    @abstractmethod
    def problems(self, document: D, progress: Progress) -> Iterable[Problem]: ...

    @abstractmethod
    def differences(self, old: D, new: D) -> list[str]:
        """What changed, in a designer's words."""

    @abstractmethod
    def merge_rules(self) -> MergeRules[D]: ...

    @abstractmethod
    def conversions(self) -> ModuleType:
        """The module that lists this kind's IMPORTERS and EXPORTERS."""


AnyFormat = Format[Any]
