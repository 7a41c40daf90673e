"""A document that is being worked on, with all that is known of its files on the disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.blob import NO_VERSIONS, Files, Versions, differing, overlaid
from tui_editor.core.base.errors import SEVERITIES, Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.merge.conflict_file import without_conflict_files
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.file_sets import MergedFiles
from tui_editor.core.documents.merge.kept_conflicts import read_conflicts
from tui_editor.core.documents.merge.three_way import Conflict, FileMerge

from .relocating import relocated, relocated_conflicts


class OutsideChanges(NamedTuple):
    """Changes on the disk that meet unsaved edits, and so wait for the user's answer."""

    files: Versions = NO_VERSIONS  # as they are on the disk
    shown: Versions = NO_VERSIONS  # as they were when the user was asked
    entangled: Sequence[str] = ()  # files edited only here, which depend on those


@dataclass(frozen=True, eq=False, repr=False)
class Draft[D]:
    """It has no view and no history, and never changes, so that any thread may work on it."""

    format: Format[D]
    path: Path
    document: D
    saved: Files  # as it was read, or last saved
    conflicted_files: tuple[ConflictedFile, ...] = ()
    saved_conflicted_files: tuple[ConflictedFile, ...] = ()
    outside: OutsideChanges = OutsideChanges()  # noqa: RUF009 (it is immutable)
    missing: frozenset[str] = frozenset()  # files that went when the document left the disk
    recovered: frozenset[str] = frozenset()  # the records of unsaved work that it now holds
    offered: frozenset[str] = frozenset()  # the records that the user has been told of
    is_revived: bool = False  # opened from a record, which the user has yet to accept
    is_salvaged: bool = False  # revived with only the files that the record held
    is_read_only: bool = False

    @classmethod
    def of(cls, format_: Format[D], path: Path, document: D, disk: Files) -> Draft[D]:
        """`disk` is the files that the document came from. A new document has none."""
        draft = cls(format_, path, document, without_conflict_files(disk))
        found = draft.conflicted_files_in(disk)
        return replace(draft, conflicted_files=found, saved_conflicted_files=found)

    @property
    def name(self) -> str:
        return self.path.name if self.path.name not in ("", "..") else self.path.resolve().name

    def files(self) -> Files:
        return self.format.files(self.document)

    def scan(self) -> Files:
        """The files on the disk now."""
        return self.format.scan(self.path)

    def with_files(self, files: Files) -> Draft[D]:
        """With a document that is made of these files."""
        return replace(self, document=self.format.read(files))

    def copied_to(self, path: Path) -> Draft[D]:
        """As a document that has yet to be saved, at another path."""
        format_, files = self.format, self.files()
        moved = relocated(format_, files, self.path, path)
        return replace(
            self,
            path=path,
            document=self.document if moved is files else format_.read(overlaid({}, moved)),
            saved={},
            conflicted_files=relocated_conflicts(format_, self.conflicted_files, self.path, path),
            saved_conflicted_files=(),
            outside=OutsideChanges(),
            missing=frozenset(),
        )

    @cached_property
    def edited(self) -> list[str]:
        """The names of the files that were changed here."""
        return differing(self.saved, self.files())

    @property
    def changed(self) -> list[str]:
        """The names of the files that a save would write or remove."""
        return sorted(self.missing.union(self.edited)) if self.missing else self.edited

    @property
    def is_unsaved(self) -> bool:
        return bool(self.changed) or self.conflicted_files != self.saved_conflicted_files

    def merger(self, name: str) -> FileMerge | None:
        return self.format.merge_rules().at(self.path).merger(name, self.document)

    def merged(self, base: Files, ours: Files, theirs: Files) -> MergedFiles:
        return self.format.merge_rules().merged(self.merger, base, ours, theirs)

    def conflicted_files_in(self, disk: Files) -> tuple[ConflictedFile, ...]:
        return read_conflicts(self.path, disk, self.merger, self.format.merge_rules)

    def conflicts(self) -> Iterator[tuple[ConflictedFile, int, Conflict]]:
        """Each unsettled conflict, with its file and its index there."""
        for file in self.conflicted_files:
            for index, conflict in file.unsettled(self.merger(file.name)):
                yield file, index, conflict

    def problems(self, progress: Progress | None = None) -> list[Problem]:
        """The findings of `check`, the worst first."""
        found = [
            Problem(
                "error",
                f"{file.name} {conflict.place}".strip(),
                f"merge conflict: ours {conflict.ours}, theirs {conflict.theirs}",
                f"choose with 'resolve ours {number}' or 'resolve theirs {number}'",
                f"conflict {number}",
            )
            for number, (file, _, conflict) in enumerate(self.conflicts(), start=1)
        ]
        found += self.format.problems(self.document, self.path, progress or Progress())
        return sorted(found, key=lambda problem: SEVERITIES.index(problem.severity))


AnyDraft = Draft[Any]
