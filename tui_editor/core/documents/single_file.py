"""One file of a kind as `diff`, `merge` and git meet it: under any name, and away from the rest."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from tui_editor.core.base.blob import MIB, Blob

from .format import AnyFormat
from .git.patterns import exactly, in_any_case
from .locator import Locator
from .merge.three_way import Conflict, FileMerge


class DocumentPart(NamedTuple):
    """A version as something that can be drawn."""

    format: AnyFormat
    document: Any
    goto: str = ""  # the command line that goes to the part
    path: Path = Path()  # where it belongs, for the files that it names


class SingleFile(ABC):
    """A class is a sort of file, and an instance is one such file in all its versions."""

    about: ClassVar[str]  # as `a board`
    locator: ClassVar[Locator]  # its kind's
    suffix: ClassVar[str]
    starts: ClassVar[tuple[bytes, ...]] = ()  # first bytes that no other sort has
    is_text: ClassVar[bool] = False  # then git can diff and merge it by lines
    is_clear_as_text: ClassVar[bool] = False  # then git's own diff shows it
    limit: ClassVar[int] = 16 * MIB

    def __init__(self, path: Path, load_format: Callable[[], AnyFormat]) -> None:
        """`path` is where it belongs, whatever its versions are called."""
        self.path = path
        self._load_format = load_format

    @property
    def format(self) -> AnyFormat:
        """Its kind's, which is imported only now."""
        return self._load_format()

    @classmethod
    def resembles(cls, data: bytes) -> bool:
        """The last resort, where no sort knows a file by its start or its suffix."""
        return False

    @classmethod
    def fits_name(cls, name: str) -> bool:
        """Whether the file of this name, in a document that is a folder, is of this sort."""
        return False

    @classmethod
    def document_for(cls, path: Path) -> Path | None:
        """The document in which the editor shows such a file."""
        if found := cls.locator.locate(path):
            root, _ = found
            return root
        return None

    @classmethod
    @abstractmethod
    def git_patterns(cls, top: Path, names: Sequence[str]) -> Iterator[str]:
        """Attribute patterns for such files in a work tree, and for no other program's."""

    @abstractmethod
    def decode(self, data: bytes) -> Any:
        """Raises FormatError if it can't be read."""

    @abstractmethod
    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        """For versions that differ. None is no file."""

    @abstractmethod
    def merger(self) -> FileMerge | None: ...

    def wider_conflict_in_git(
        self, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        """The same answer as its kind's MergeRules give."""
        return None

    def parts_to_draw(self, *versions: bytes | None) -> list[DocumentPart | None]:
        return [None for _ in versions]


class DocumentFile(SingleFile):
    """A file that is a whole document, so that its Format does the work."""

    @classmethod
    def document_for(cls, path: Path) -> Path | None:
        return path

    @classmethod
    def git_patterns(cls, top: Path, names: Sequence[str]) -> Iterator[str]:
        """One for its suffix, unless another program has such files here, and one a stray."""
        pattern = in_any_case(f"*{cls.suffix}")
        length = max(map(len, cls.starts), default=0)
        heads = {name: head_of(top / name, length) for name in names}
        covered = {name for name in names if fnmatchcase(name, pattern)}
        if all(heads[name].startswith(cls.starts) for name in covered if heads[name]):
            yield pattern
        else:
            covered = set()
        for name in names:
            is_stray = name not in covered and heads[name].startswith(cls.starts)
            if is_stray and cls.locator.is_document(top / name):
                yield exactly(name)

    def decode(self, data: bytes) -> Any:
        return self.format.read({"": Blob.of(data)})

    def differences(self, old: bytes | None, new: bytes | None) -> list[str]:
        if old is not None and new is not None:
            return self.format.differences(self.decode(old), self.decode(new))
        verb = "removed" if new is None else "added"
        lines = self.listing(self.decode(old or new or b""))
        return [f"{verb} the {self.format.name}:", *(f"  {line}" for line in lines)]

    def listing(self, document: Any) -> list[str]:
        """What a document holds, for one that was added or removed."""
        return [self.format.summary(document)]

    def merger(self) -> FileMerge | None:
        return self.format.merge_rules().at(self.path).merger("")

    def parts_to_draw(self, *versions: bytes | None) -> list[DocumentPart | None]:
        return [DocumentPart(self.format, self.decode(data)) if data else None for data in versions]


def head_of(path: Path, length: int) -> bytes:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with open(path, "rb") as file:
        return file.read(length)
