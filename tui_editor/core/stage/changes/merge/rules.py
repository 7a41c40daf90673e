"""How two people's changes to a stage come together, as storage asks for it."""

from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.documents.conflicts import MergedFiles, Mergers
from tui_editor.core.documents.format import MergeRules
from tui_editor.core.documents.merging import Conflict, FileMerge
from tui_editor.core.stage.changes.level_diff import namer
from tui_editor.core.stage.document import Stage

from .in_git import doubt_in_git
from .stage import are_entangled, merge_stages, merger


class StageMergeRules(MergeRules[Stage]):
    def merger(self, document: Stage, name: str) -> FileMerge | None:
        return merger(name, namer(document.manifest))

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

    def doubt_in_git(
        self, file: Path, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        return doubt_in_git(file, base, ours, theirs)

    def require_complete(self, before: Stage, after: Stage) -> None:
        if before.directory.pictures.keys() - after.directory.pictures.keys():
            for number in after.manifest.objects.keys() & before.manifest.objects.keys():
                if after.directory[number].problem and not before.directory[number].problem:
                    raise EditorError(f"{after.manifest.name_of(number)} now uses that art too")
