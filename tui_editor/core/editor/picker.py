"""The picker: a folder's documents with their previews, and the ways to start one."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery.folder import abandoned, records_for
from tui_editor.core.documents.storage.recovery.record import Record

from .command import quoted
from .replies import Choice, Menu
from .samples import samples_folder
from .tab import AnyTab
from .workspace import Workspace

if TYPE_CHECKING:  # a script draws nothing
    from tui_editor.core.graphics.picture import Picture


def picker(workspace: Workspace) -> Menu:
    folder, real = workspace.folder, Path(os.path.realpath(workspace.folder))
    kept, documents = abandoned()[0], workspace.kinds.documents_in(folder)
    choices = [_choice(workspace, path, kept) for path in documents]
    choices += [
        Choice(path.name, _absence(record), f"open {quoted(folder / path.name)}", aside="recover")
        for path, record in sorted({record.path: record for record in kept}.items())
        if path.parent == real and not workspace.kinds.locate(path)
    ]
    choices = choices or [_samples_choice(workspace)]
    choices += [
        Choice(f"New {kind.name}…", kind.about.capitalize(), f"new {kind.name}")
        for kind in workspace.kinds.formats()
    ]
    folders = sorted(set(filter(os.path.isdir, folder.glob("[!.]*"))) - set(documents))
    choices += [Choice(f"{path.name}/", "", f"open {quoted(path)}") for path in folders]
    choices.append(Choice("../", "", f"open {quoted(os.path.relpath(real.parent))}"))
    return Menu(f"{real.name or real}: {plural(len(documents), 'document')}", choices)


def document_choice(workspace: Workspace, draft: AnyDraft) -> Choice:
    @cache
    def tab() -> AnyTab:
        """Not the open one, whose renderer is busy with the canvas."""
        return workspace.new_tab(draft)

    def thumbnail(size: Point, seconds: float) -> "Picture":
        return tab().renderer.thumbnail(tab().context(), size, seconds)

    aside = "unsaved" if draft.is_unsaved else draft.format.name
    summary = draft.format.summary(draft.document)
    return Choice(draft.name, summary, f"open {quoted(draft.path)}", thumbnail, aside)


def _samples_choice(workspace: Workspace) -> Choice:
    sample = _choice(workspace, workspace.kinds.documents_in(samples_folder())[0], ())
    return Choice(
        "Try the samples",
        "Copies some stages and boards into a new folder here, sample_levels",
        f"copy-samples {quoted(workspace.folder / 'sample_levels')}",
        sample.preview,
    )


def _absence(record: Record) -> str:
    was_saved = any(record.unchanged.values()) or any(record.before.values())
    return "gone from the disk" if was_saved else "never saved"


def _choice(workspace: Workspace, path: Path, kept: Sequence[Record]) -> Choice:
    try:
        tab = workspace.tab_at(path)
        draft = tab.draft if tab else workspace.kinds.read(path)[0]
        choice = document_choice(workspace, draft)
        has_kept_work = bool(kept and records_for(draft, kept))
    except EditorError as error:
        choice = Choice(path.name, str(error), f"open {quoted(path)}", aside="damaged")
        has_kept_work = any(record.was_made_in(path) for record in kept)
    return choice._replace(aside="recover") if has_kept_work else choice
