"""What a script does besides editing. Like its edits, all of it happens or none."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path

from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.storage.draft import AnyDraft

from .tab import AnyTab


class SideEffects:
    def __init__(self, *, dry_run: bool = False) -> None:
        self.dry_run = dry_run
        self.discarded: set[str] = set()  # the tokens of kept work, which goes at the end
        self.written: dict[AnyTab, AnyDraft] = {}  # each tab as at its last `write`
        self.created: list[Path] = []
        self._new_folders: set[Path] = set()

    def create(self, files: Mapping[Path, bytes]) -> None:
        """Write new files at once, since the next line may open them."""
        if not self.dry_run:
            folders = {folder for file in files for folder in file.parents}
            new_folders = {folder for folder in folders if not os.path.lexists(folder)}
            write_files(files)
            self._new_folders |= new_folders
        self.created += files

    def take_back(self) -> None:
        if self.dry_run:
            return
        with contextlib.suppress(OSError):
            for file in self.created:
                file.unlink()
            for folder in sorted(self._new_folders, reverse=True):
                folder.rmdir()
