"""The picker: a folder's documents with their previews, and the ways to start one."""

import os
from functools import partial
from pathlib import Path

from ..base.cells import Grid
from ..base.errors import EditorError
from ..base.geometry import Point
from ..base.text import plural
from .command import quoted
from .recovery import abandoned
from .requests import Choice, Menu
from .samples import samples_folder
from .workspace import AnyTab, Workspace


def picker(workspace: Workspace) -> Menu:
    folder, real = workspace.folder, Path(os.path.realpath(workspace.folder))
    kept = {record.path for record in abandoned()[0]}
    documents = workspace.catalog.documents_in(folder)
    choices = [_choice(workspace, path, Path(os.path.realpath(path)) in kept) for path in documents]
    choices += [
        Choice(path.name, "never saved", f"open {quoted(folder / path.name)}", aside="recover")
        for path in sorted(kept)
        if path.parent == real and not workspace.catalog.locate(path)
    ]
    choices = choices or [_samples_choice(workspace)]
    choices += [
        Choice(f"New {kind.name}…", kind.about.capitalize(), f"new {kind.name}")
        for kind in workspace.catalog.kinds()
    ]
    folders = sorted(set(filter(os.path.isdir, folder.glob("[!.]*"))) - set(documents))
    choices += [Choice(f"{path.name}/", "", f"open {quoted(path)}") for path in folders]
    choices.append(Choice("../", "", f"open {quoted(os.path.relpath(real.parent))}"))
    return Menu(f"{real.name or real}: {plural(len(documents), 'document')}", choices)


def document_choice(tab: AnyTab) -> Choice:
    return Choice(
        tab.name,
        tab.kind.summary(tab.document),
        f"open {quoted(tab.path)}",
        partial(_thumbnail, tab),
        "unsaved" if tab.unsaved else tab.kind.name,
    )


def _samples_choice(workspace: Workspace) -> Choice:
    sample = _choice(workspace, workspace.catalog.documents_in(samples_folder())[0], False)
    return Choice(
        "Try the samples",
        "Copies some stages and boards into a new folder here, sample_levels",
        f"copy-samples {quoted(workspace.folder / 'sample_levels')}",
        sample.preview,
    )


def _choice(workspace: Workspace, path: Path, has_kept_work: bool) -> Choice:
    try:
        choice = document_choice(workspace.tab_at(path) or workspace.read(path)[0])
    except EditorError as error:
        choice = Choice(path.name, str(error), f"open {quoted(path)}", aside="damaged")
    return choice._replace(aside="recover") if has_kept_work else choice


def _thumbnail(tab: AnyTab, size: Point, seconds: float) -> Grid:
    return tab.kind.thumbnail(tab.document, size, tab.theme, seconds)
