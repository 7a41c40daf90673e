"""Stages as storage sees them."""

from collections.abc import Collection, Iterable
from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import Problem
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.documents.format import Format
from tui_editor.core.documents.merge.rules import MergeRules

from .document import NUMBERS, Stage
from .formats import folder
from .model.manifest import parse_size


class StageFormat(Format[Stage]):
    name = "stage"
    new_name = "untitled"
    document_type = Stage
    main_file = folder.MANIFEST
    core_files = (main_file, *map(folder.level_name, NUMBERS))

    def scan(self, path: Path) -> Files:
        return folder.scan(path)

    def read(self, files: Files) -> Stage:
        return Stage.from_files(files)

    def files(self, document: Stage) -> Files:
        return document.files()

    def owns(self, name: str) -> bool:
        return folder.is_own_name(name)

    def blank(self, title: str, size: str | None) -> Stage:
        from .changes.manifest_edits import new_stage

        return new_stage(title) if size is None else new_stage(title, parse_size(size))

    def finished(
        self,
        document: Stage,
        root: Path,
        saved: Files,
        changed: Collection[str],
        progress: Progress,
    ) -> Stage:
        from .changes.finishing import finished

        return finished(document, root, saved, changed, progress)

    def summary(self, document: Stage) -> str:
        return f"{document.manifest.name}, {plural(len(document.used_screens()), 'screen')}"

    def problems(self, document: Stage, path: Path, progress: Progress) -> Iterable[Problem]:
        from .checks.problems import problems

        return problems(document, progress)

    def differences(self, old: Stage, new: Stage) -> list[str]:
        from .changes.diff import differences

        return differences(old, new)

    def changed_parts(self, old: Stage, new: Stage) -> list[str]:
        from .changes.diff import changed_screens

        return [f"screen {number}" for number in changed_screens(old, new)]

    def merge_rules(self) -> MergeRules[Stage]:
        from .changes.merge.rules import StageMergeRules

        return StageMergeRules()


FORMAT = StageFormat
