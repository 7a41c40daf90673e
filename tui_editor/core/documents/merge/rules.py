"""What a kind says about how two people's changes come together."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from tui_editor.core.base.blob import Files

from .file_sets import MergedFiles, Mergers, merge_files
from .three_way import Conflict, FileMerge


class MergeRules[D](ABC):
    """A kind of one file needs only `merger`."""

    @abstractmethod
    def merger(self, name: str, *documents: D) -> FileMerge | None:
        """How to merge one file, if it can be. Conflicts name things as these documents do."""

    def at(self, path: Path) -> MergeRules[D]:
        """For the document at this path, where a merge may look at the files around it."""
        return self

    def merged(self, mergers: Mergers, base: Files, ours: Files, theirs: Files) -> MergedFiles:
        """The three-way merge of whole documents."""
        files, conflicted_files = merge_files(mergers, base, ours, theirs)
        return MergedFiles(files, conflicted_files, notes=[])

    def are_entangled(self, base: Files, ours: Files, theirs: Files) -> bool:
        """Whether taking their files one at a time could go wrong, even those we didn't change."""
        return False

    def wider_conflict_in_git(
        self, file: Path, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        """Why a file that git is merging can't be merged alone, if its history shows that."""
        return None

    def vetted(self, stored: Conflict) -> Conflict:
        """A `.conflict` file may come from anyone, so the commands and files that it names go.

        A kind that has wider conflicts keeps those that it could have written itself.
        """
        return stored._replace(goto="", companions=())

    def require_complete(self, before: D, after: D) -> None:  # noqa: B027 (few kinds need it)
        """Refuse an undo that takes away something that a change from outside relies on."""


AnyMergeRules = MergeRules[Any]
