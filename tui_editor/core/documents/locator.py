"""How a kind's documents are found on disk. Every kind is asked about a path, so this is light."""

from abc import ABC, abstractmethod
from pathlib import Path


class Locator(ABC):
    about: str  # what one is, for the picker
    marker = ""  # the file that makes a folder a document; none for a kind of one file

    @abstractmethod
    def is_document(self, path: Path) -> bool:
        """A damaged one counts where its name says what it is, so that the damage is reported."""

    def refusal(self, path: Path) -> str:
        """Why a file can't be opened, if it is one of this kind's relations or looks like one."""
        return ""

    def locate(self, path: Path) -> tuple[Path, str] | None:
        """The document that a path is, or is in, and the command line that goes to that part."""
        return (path, "") if self.is_document(path) else None
