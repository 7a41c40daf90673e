"""The picker: a folder's documents with their previews, and the ways to start one."""

import os
from collections.abc import Iterator, Sequence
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
    folder = workspace.folder
    real_folder = Path(os.path.realpath(folder))
    kept = abandoned().records
    documents = workspace.kinds.documents_in(folder)

    choices = [_choice_at(workspace, path, kept) for path in documents]
    choices += _absent_choices(workspace, real_folder, kept)
    if not choices:
        choices.append(_samples_choice(workspace))
    for format_ in workspace.kinds.formats():
        name = format_.name
        choices.append(Choice(f"New {name}…", format_.about.capitalize(), line=f"new {name}"))
    subfolders = {path for path in folder.glob("[!.]*") if os.path.isdir(path)}
    for path in sorted(subfolders.difference(documents)):
        choices.append(Choice(f"{path.name}/", line=_open_line(path)))
    choices.append(Choice("../", line=_open_line(os.path.relpath(real_folder.parent))))
    return Menu(f"{real_folder.name or real_folder}: {plural(len(documents), 'document')}", choices)


def document_choice(workspace: Workspace, draft: AnyDraft) -> Choice:
    @cache
    def tab() -> AnyTab:
        """Not the open one, whose renderer is busy with the canvas."""
        return workspace.new_tab(draft)

    def thumbnail(size: Point, seconds: float) -> "Picture":
        return tab().renderer.thumbnail(tab().context(), size, seconds)

    aside = "unsaved" if draft.is_unsaved else draft.format.name
    summary = draft.format.summary(draft.document)
    return Choice(draft.name, summary, _open_line(draft.path), thumbnail, aside)


def _samples_choice(workspace: Workspace) -> Choice:
    first_sample = workspace.kinds.documents_in(samples_folder())[0]
    return Choice(
        "Try the samples",
        "Copies some stages and boards into a new folder here, sample_levels",
        f"copy-samples {quoted(workspace.folder / 'sample_levels')}",
        _choice_at(workspace, first_sample, kept=()).preview,
    )


def _absent_choices(
    workspace: Workspace, real_folder: Path, kept: Sequence[Record]
) -> Iterator[Choice]:
    """The folder's documents of which there is only kept work."""
    by_path = {record.path: record for record in kept}
    for path, record in sorted(by_path.items()):
        if path.parent == real_folder and not workspace.kinds.locate(path):
            was_saved = any(record.unchanged.values()) or any(record.before.values())
            why = "gone from the disk" if was_saved else "never saved"
            yield Choice(path.name, why, _open_line(workspace.folder / path.name), aside="recover")


def _open_line(path: Path | str) -> str:
    return f"open {quoted(path)}"


def _choice_at(workspace: Workspace, path: Path, kept: Sequence[Record]) -> Choice:
    try:
        if tab := workspace.tab_at(path):
            draft = tab.draft
        else:
            draft, _goto = workspace.kinds.read(path)
        choice = document_choice(workspace, draft)
        has_kept_work = bool(kept and records_for(draft, kept))
    except EditorError as error:
        choice = Choice(path.name, str(error), _open_line(path), aside="damaged")
        has_kept_work = any(record.was_made_in(path) for record in kept)
    return choice._replace(aside="recover") if has_kept_work else choice
