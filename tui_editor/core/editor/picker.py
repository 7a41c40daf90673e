"""The picker: a folder's documents with their previews, and the ways to start one."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tui_editor.core.base.errors import EditorError, Unsupported
from tui_editor.core.base.text import capitalised, plural
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.storage.draft import AnyDraft, Draft
from tui_editor.core.documents.storage.recovery.folder import abandoned, records_for
from tui_editor.core.documents.storage.recovery.record import Record

from .command import quoted
from .replies import Choice, Menu
from .samples import samples_folder
from .thumbnails import Thumbnails
from .workspace import Workspace


def picker(workspace: Workspace) -> Menu:
    folder = workspace.folder
    real_folder = Path(os.path.realpath(folder))
    kept = abandoned().records
    documents = workspace.kinds.documents_in(folder)

    thumbnails = Thumbnails(workspace)
    choices = [_choice_at(workspace, path, kept, thumbnails) for path in documents]
    choices += _absent_choices(workspace, real_folder, kept)
    if not choices:
        choices.append(_samples_choice(workspace))
    for name in workspace.kinds.names:
        about = capitalised(workspace.kinds.locator(name).about)
        choices.append(Choice(f"New {name}…", about, line=f"new {name}"))
    subfolders = {path for path in folder.glob("[!.]*") if os.path.isdir(path)}
    for path in sorted(subfolders.difference(documents)):
        choices.append(Choice(f"{path.name}/", line=_open_line(path)))
    choices.append(Choice("../", line=_open_line(os.path.relpath(real_folder.parent))))
    return Menu(f"{real_folder.name or real_folder}: {plural(len(documents), 'document')}", choices)


def document_choice(draft: AnyDraft, thumbnails: Thumbnails) -> Choice:
    aside = "unsaved" if draft.is_unsaved else draft.format.name
    summary = draft.format.summary(draft.document)
    return Choice(draft.name, summary, _open_line(draft.path), thumbnails.of(draft), aside)


def _samples_choice(workspace: Workspace) -> Choice:
    first_sample = workspace.kinds.documents_in(samples_folder())[0]
    return Choice(
        "Try the samples",
        "Copies some stages, maps and boards into a new folder here, sample_levels",
        f"copy-samples {quoted(workspace.folder / 'sample_levels')}",
        Thumbnails(workspace).of(first_sample),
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


def _choice_at(
    workspace: Workspace, path: Path, kept: Sequence[Record], thumbnails: Thumbnails
) -> Choice:
    try:
        if tab := workspace.tab_at(path):
            draft = tab.draft
            choice = document_choice(draft, thumbnails)
        else:
            draft, choice = _from_disk(workspace.kinds, path, thumbnails)
        has_kept_work = bool(kept and records_for(draft, kept))
    except EditorError as error:
        aside = "unsupported" if isinstance(error, Unsupported) else "damaged"
        choice = Choice(path.name, _reason(error, path), _open_line(path), aside=aside)
        has_kept_work = any(record.was_made_in(path) for record in kept)
    return choice._replace(aside="recover") if has_kept_work else choice


def _from_disk(kinds: Kinds, path: Path, thumbnails: Thumbnails) -> tuple[AnyDraft, Choice]:
    """Where a glance gives its summary, the draft has the files but no document."""
    found = kinds.locate(path)
    if found and (summary := found.format.summary_at(path)):
        format_ = found.format
        choice = Choice(path.name, summary, _open_line(path), thumbnails.of(path), format_.name)
        return Draft(format_, path, None, format_.scan(path)), choice
    draft, _goto = kinds.read(path)
    return draft, document_choice(draft, thumbnails)


def _reason(error: EditorError, path: Path) -> str:
    """The row has the name already, and a long path would crowd the reason out."""
    return str(error).removeprefix(str(path)).lstrip("/: ")
