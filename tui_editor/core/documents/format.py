"""A kind of document as storage sees it. Shared code never asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import Problem

if TYPE_CHECKING:  # git's drivers start sooner without these
    from tui_editor.core.base.progress import Progress
    from tui_editor.core.settings.user_settings import Settings

    from .merge.rules import MergeRules
    from .starting import NewOptions


class Format[D](ABC):
    """Reads, writes, checks, compares and merges one kind of immutable document, on any thread."""

    name: str
    new_name: str  # offered for a new document
    new_options: Sequence[str] = ("size",)  # those that it heeds, in the order that `:new` takes
    document_type: type[D]
    main_file = ""  # the name, among its files, of the one without which there is no document
    core_files: Sequence[str] = ("",)  # that one, then any that a merge needs to understand another

    def __init__(self, read_settings: Callable[[], Settings]) -> None:
        """A kind that doesn't call this is spared any fault in the user's settings."""
        self.read_settings = read_settings

    # Reading

    @abstractmethod
    def scan(self, path: Path) -> Files:
        """The files on disk now, unread."""

    @abstractmethod
    def read(self, files: Files) -> D:
        """Raises FormatError if the files can't be opened."""

    @abstractmethod
    def blank(self, title: str, size: str | None) -> D:
        """A new document; `size` is as the user typed it."""

    def started(self, path: Path, title: str, options: NewOptions) -> D:
        """A new document that is to be saved at a path."""
        return self.blank(title, options.size)

    # Writing

    @abstractmethod
    def files(self, document: D) -> Files: ...

    def finished(
        self, document: D, root: Path, saved: Files, changed: Collection[str], progress: Progress
    ) -> D:
        """The document as a save should store it, in place of the `saved` files."""
        return document

    def relocated(self, data: bytes, old: Path, new: Path) -> bytes:
        """A version of the main file, so that what it refers to is found from another path.

        Raises EditorError if the document can't go there.
        """
        return data

    def owns(self, name: str) -> bool:
        """Whether the format gives a file of this name its meaning. No other is ours to remove."""
        return name == self.main_file

    def require_readable(self, files: Files) -> None:
        """Raises FormatError if what a save is about to write wouldn't open again."""
        self.read(files)

    def is_storable(self, document: D) -> bool:
        """Whether a value that a program has put together would be read back the same."""
        return True

    # Checking, comparing and merging

    @abstractmethod
    def summary(self, document: D) -> str:
        """A few words for the picker."""

    def summary_at(self, path: Path) -> str | None:
        """The same without reading the document, if that is slow and its file looks sound."""
        return None

    @abstractmethod
    def problems(self, document: D, path: Path, progress: Progress) -> Iterable[Problem]:
        """`path` is where the document belongs, for what it refers to outside itself."""

    @abstractmethod
    def differences(self, old: D, new: D) -> list[str]:
        """What changed, in a designer's words."""

    def changed_parts(self, old: D, new: D) -> list[str]:
        """For each part that is worth drawing before and after, the command line to go there."""
        return [""] if self.differences(old, new) else []

    @abstractmethod
    def merge_rules(self) -> MergeRules[D]: ...


AnyFormat = Format[Any]
