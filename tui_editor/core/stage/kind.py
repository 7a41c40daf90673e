"""Stages, as a kind of document."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import EditorError, FormatError, Problem
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conflicts import MergedFiles, Mergers
from tui_editor.core.documents.merging import Conflict, FileMerge
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.history import State
from tui_editor.core.editor.kind import Kind, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.theme import Theme

from .changes.edits import every_thing
from .document import NUMBERS, Stage
from .editor import canvas, display, view
from .editor.commands import COMMANDS
from .editor.selection import described
from .editor.view import StageTab, StageView
from .formats import folder
from .model.manifest import parse_size
from .render.backdrops import fetch_ahead
from .render.picture import bare_shot


class StageKind(Kind[Stage, StageView]):
    name = "stage"
    about = "144 screens of collision boxes and animated objects"
    new_name = "untitled"
    main_file = folder.MANIFEST
    core_files = (main_file, *map(folder.level_name, NUMBERS))

    def scan(self, path: Path) -> Files:
        return folder.scan(path)

    def read(self, files: Files) -> Stage:
        return Stage.from_files(files)

    def files(self, document: Stage) -> Files:
        return document.files()

    def blank(self, title: str, size: str | None) -> Stage:
        from .changes.manifest_edits import new_stage

        return new_stage(title) if size is None else new_stage(title, parse_size(size))

    def finished(self, tab: StageTab) -> Stage:
        from .changes.finishing import finished

        return finished(tab.document, tab.path, tab.changes())

    def require_complete(self, before: Stage, after: Stage) -> None:
        if before.directory.pictures.keys() - after.directory.pictures.keys():
            for number in after.manifest.objects.keys() & before.manifest.objects.keys():
                if after.directory[number].problem and not before.directory[number].problem:
                    raise EditorError(f"{after.manifest.name_of(number)} now uses that art too")

    def summary(self, document: Stage) -> str:
        return f"{document.manifest.name}, {plural(len(document.used_screens()), 'screen')}"

    def problems(self, document: Stage) -> Iterable[Problem]:
        from .checks import problems

        return problems(document)

    def differences(self, old: Stage, new: Stage) -> list[str]:
        from .changes.diff import differences

        return differences(old, new)

    def merger(self, document: Stage, name: str) -> FileMerge | None:
        from .changes.level_diff import namer
        from .changes.merge.stage import merger

        return merger(name, namer(document.manifest))

    def merged(self, mergers: Mergers, base: Files, ours: Files, theirs: Files) -> MergedFiles:
        from .changes.merge.stage import merge_stages

        try:
            stages = [*map(self.read, (base, ours, theirs))]
        except FormatError:  # a stage.toml that can't be read is a conflict of its own
            return super().merged(mergers, base, ours, theirs)
        return merge_stages(*stages)

    def are_entangled(self, base: Files, ours: Files, theirs: Files) -> bool:
        from .changes.merge.stage import are_entangled

        try:
            return are_entangled(*map(self.read, (base, ours, theirs)))
        except FormatError:
            return False

    def doubt_in_git(
        self, file: Path, base: bytes | None, ours: bytes, theirs: bytes
    ) -> Conflict | None:
        from .changes.merge.in_git import doubt_in_git

        return doubt_in_git(file, base, ours, theirs)

    def conversions(self) -> ModuleType:
        from . import conversions

        return conversions

    def shown(self, tab: StageTab, size: Point, plain: bool) -> Shown:
        stage, number = tab.document, tab.view.screen
        screen = stage.screen(number)
        heading = "".join(text for text, _ in display.heading_of(stage, number, tab.theme))
        shot = bare_shot(stage, number, size, tab.theme)
        if plain:
            _, (width, height), scale = bare_shot(
                stage, number, (size[0] - 2, size[1] - 2), tab.theme
            ).camera
            bordered = view.Camera((-1, -2), (width + 2, height + 2), scale)
            shot = shot._replace(camera=bordered, schematic=True)
        details = [described(screen, stage.manifest, thing) for thing in every_thing(screen)]
        return Shown(f"{stage.manifest.name} · {heading}", shot.draw(tab.view.tick), details)

    def described(self, tab: StageTab) -> dict[str, object]:
        stage, number = tab.document, tab.view.screen
        (screen, stored), chapter = stage.level(number), stage.manifest.chapter_of(number)
        rows = stage.enter(number, tab.view.tick).rows
        return {
            "name": stage.manifest.name,
            "size": stage.manifest.size,
            "screens": stage.used_screens(),
            "screen": number,
            "chapter": chapter and chapter.name,
            "tick": tab.view.tick,
            "boxes": screen.boxes,
            "key": screen.key,
            "stored_key": stored,
            "objects": [
                {**placed._asdict(), "name": stage.manifest.name_of(placed.type), "phase": row[3]}
                for placed, row in zip(screen.objects, rows, strict=True)
            ],
        }

    def thumbnail(self, document: Stage, size: Point, theme: Theme, seconds: float) -> Grid:
        number = view.first_view(document).screen
        shot = bare_shot(document, number, size, theme)
        if document.visible(number).objects:
            shot = shot._replace(hidden=shot.hidden | {"boxes"})
        return shot.draw(int(seconds * document.manifest.ticks_per_second))

    def commands(self) -> Iterable[Command]:
        return COMMANDS

    def first_view(self, document: Stage) -> StageView:
        return view.first_view(document)

    def settled(self, tab: StageTab) -> StageView:
        return view.settled(tab)

    def revisited(self, view: StageView, earlier: StageView | None) -> StageView:
        if earlier is None:
            return view.deselected()
        return (
            (view.on_screen() if earlier.page == "screen" else view)
            .entering(earlier.screen)
            .deselected()
            ._replace(cursor=earlier.cursor, selection=earlier.selection, focus=earlier.focus)
            ._replace(page=earlier.page, studied=earlier.studied)
        )

    def view_for_undo(self, tab: StageTab, before: State[Stage, StageView]) -> StageView:
        """An edit that was given a screen or a pixel took place there, away from the cursor."""
        view = tab.view
        old, new = (stage.visible(view.screen) for stage in (before.document, tab.document))
        added = sum(map(len, new)) > sum(map(len, old)) and not before.view.anchor
        return view.deselected() if added or view.screen != before.view.screen else before.view

    def modes(self, view: StageView) -> Sequence[str]:
        if view.page == "overview":
            return ("overview",)
        playing = () if view.playing_since is None else ("playing",)
        if view.page == "object":
            return (*playing, "object", "preview")
        return (*(("stage-paste",) if view.floating else ()), *playing, "stage", "preview")

    def draw(self, tab: StageTab) -> Grid:
        if tab.view.page == "screen":
            return canvas.draw(tab)
        from .editor import object_page, overview

        return overview.draw(tab) if tab.view.page == "overview" else object_page.draw(tab)

    def panel(self, tab: StageTab, size: Point) -> Panel:
        return display.panel(tab, size)

    def wants_panel(self, tab: StageTab, window: Point) -> bool:
        page = tab.view.page
        return page == "object" or (page == "screen" and (tab.view.previewing or window[0] >= 104))

    def status(self, tab: StageTab) -> Status:
        return display.status(tab)

    def pace(self, tab: StageTab) -> float:
        if tab.view.playing_since is None or tab.view.page == "overview":
            return 0
        return tab.document.manifest.ticks_per_second * tab.view.speed

    def advance(self, tab: StageTab, ticks: int) -> None:
        tab.view = tab.view._replace(tick=tab.view.tick + ticks)

    def follow(self, tab: StageTab) -> None:
        if (later := tab.workspace.later) and tab.view.page == "screen":
            shot = canvas.shot_of(tab)
            numbers, scale = (number for number, _ in shot.neighbours()), min(1, shot.camera.scale)
            fetch_ahead(tab.document, numbers, scale, lambda: later(lambda: None))


KIND = StageKind
