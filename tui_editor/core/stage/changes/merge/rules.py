"""How two people's changes to a stage come together, as storage asks for it."""

import re
from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.documents.merge.file_sets import MergedFiles, Mergers
from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.documents.merge.three_way import Conflict, FileMerge
from tui_editor.core.stage.changes.level_diff import namer
from tui_editor.core.stage.document import Stage

from . import in_git
from .stage import are_entangled, merge_stages, merger

_SCREEN_FILE = re.compile(r"levels/[0-9]{3}\.lvl|backdrops/[0-9]{3}\.png")


class StageMergeRules(MergeRules[Stage]):
    def merger(self, name: str, *documents: Stage) -> FileMerge | None:
        return merger(name, namer(*(stage.manifest for stage in documents)))

    def merged(self, mergers: Mergers, base: Files, ours: Files, theirs: Files) -> MergedFiles:
        try:
            stages = [Stage.from_files(files) for files in (base, ours, theirs)]
        except FormatError:  # a stage.toml that can't be read is a conflict of its own
            return super().merged(mergers, base, ours, theirs)
        return merge_stages(*stages)

    def are_entangled(self, base: Files, ours: Files, theirs: Files) -> bool:
        try:
            return are_entangled(*map(Stage.from_files, (base, ours, theirs)))
        except FormatError:
            return False

    def wider_conflict_in_git(
        self, file: Path, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        return in_git.wider_conflict_in_git(file, base, ours, theirs)

    def vetted(self, stored: Conflict) -> Conflict:
        """It can name screens and their files, and no more."""
        goto = stored.goto if re.fullmatch(r"screen [0-9]+", stored.goto) else ""
        companions = tuple(
            (name, ours, theirs)
            for name, ours, theirs in stored.companions
            if _SCREEN_FILE.fullmatch(name)
        )
        return stored._replace(goto=goto, companions=companions)

    def require_complete(self, before: Stage, after: Stage) -> None:
        if before.directory.pictures.keys() - after.directory.pictures.keys():
            for number in after.manifest.objects.keys() & before.manifest.objects.keys():
                if after.directory[number].problem and not before.directory[number].problem:
                    raise EditorError(f"{after.manifest.name_of(number)} now uses that art too")
