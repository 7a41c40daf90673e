"""Commands about files: opening, saving, closing and quitting."""

import copy
from collections.abc import Iterator
from typing import Annotated

from tui_editor.core.base.blob import overlaid
from tui_editor.core.base.errors import SaveError
from tui_editor.core.base.text import plural, shortened
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.storage import outside
from tui_editor.core.documents.storage.saving import ChangedOutside, save
from tui_editor.core.editor.command import Commands, Options, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Answer, Choice, Menu, Prompt, Question, Reply
from tui_editor.core.editor.workspace import AnyTab, Workspace

commands = Commands("Files")

_PATIENCE = 2  # seconds for which the keys wait while another program writes the document


def _kinds(workspace: Workspace, _: str) -> Iterator[Choice]:
    return (Choice(kind.name, kind.about, kind.name) for kind in workspace.catalog.kinds())


@commands.add("write", "ctrl+s", aliases={"w": "write"})
def write(workspace: Workspace, path: PathText | None = None) -> Reply:
    """Save, or save under a new name."""
    return _save(workspace, [workspace.tab], "write") if path is None else save_as(workspace, path)


@commands.add("write-all", aliases={"wa": "write-all"})
def write_all(workspace: Workspace) -> Reply:
    """Save every open document."""
    return _save(workspace, [tab for tab in workspace.tabs if tab.unsaved], "write-all")


@commands.add("save-as")
def save_as(workspace: Workspace, path: PathText, *, force: bool = False) -> Reply:
    """Save under a new name, and carry on there. --force leaves out files that can't be read."""
    tab, target = workspace.tab, user_path(path)
    if workspace.tab_at(target) is tab:
        return _save(workspace, [tab], "write")
    workspace.require_free(target)
    # A file that can't be read mustn't stand between the work and the disk.
    unreadable = {name: blob for name, blob in tab.files().items() if not blob.readable}
    names = shortened(", ".join(unreadable), 200)
    if not force and not all(blob.is_refused for blob in unreadable.values()):
        return Question(
            "Not whole",
            f"The copy would lack {plural(len(unreadable), 'file')} that can't be read: {names}",
            [Answer("s", "Save it without them", f"save-as {quoted(path)} --force")],
        )
    before = tab.path, tab.saved, tab.saved_disputes, tab.clashes, tab.missing, tab.state
    if unreadable:
        tab.load(overlaid(tab.files(), dict.fromkeys(unreadable)))
    tab.path, tab.saved, tab.saved_disputes = workspace.lasting(target), {}, ()
    tab.clashes, tab.missing = {}, frozenset()
    try:
        reply = _save(workspace, [tab], f"save-as {quoted(path)}")
    finally:
        if workspace.interactive and not tab.saved:
            tab.path, tab.saved, tab.saved_disputes, tab.clashes, tab.missing, tab.state = before
    if unreadable and not isinstance(reply, Question):
        return f"{reply or f'Saving {tab.name}'} without what can't be read: {names}"
    return reply


def _save(workspace: Workspace, tabs: list[AnyTab], retry: str) -> Reply:
    if not workspace.interactive:  # a script's work is saved when all of it has run
        for tab in tabs:
            tab.written = None  # or each copy would hold the one before
            tab.written = copy.copy(tab)
        return None
    try:
        saved = save(tabs, _PATIENCE)
    except ChangedOutside:
        return outside.clash_question(workspace.show(next(tab for tab in tabs if tab.clashes)))
    except SaveError as error:
        return Question(
            "Not saved",
            f"{error}.\nThe files are as they were, and your work is still open.",
            [Answer("a", "Save under another name", "save-as"), Answer("r", "Retry", retry)],
        )
    if not saved.written:
        return "No changes"
    names = ", ".join(tab.name for tab in tabs)
    return "; ".join(
        [f"Saved {names}" + f" ({saved.written} files)" * (saved.written > 1), *saved.notes]
    )


@commands.add("quit", "q ctrl+q ctrl+c", aliases={"q": "quit", "q!": "quit --force"})
def quit_(workspace: Workspace, *, force: bool = False) -> Reply:
    """Leave the editor. Unsaved work is asked about, or with --force thrown away."""
    unsaved = [tab for tab in workspace.tabs if tab.unsaved]
    if unsaved and not force and workspace.interactive:
        return _unsaved_question(unsaved, "quit", "write-quit")
    if force:
        workspace.tabs, workspace.current = [], None
    workspace.finished = True
    return None


@commands.add("write-quit", aliases={"wq": "write-quit", "x": "write-quit"})
def write_quit(workspace: Workspace) -> Reply:
    """Save every open document, and leave."""
    tabs = [tab for tab in workspace.tabs if tab.unsaved or tab is workspace.current]
    reply = _save(workspace, [tab for tab in tabs if not tab.read_only], "write-quit")
    return reply if isinstance(reply, Question) else quit_(workspace)


@commands.add("close", "ctrl+w")
def close(workspace: Workspace, *, write: bool = False, force: bool = False) -> Reply:
    """Close this document."""
    tab = workspace.tab
    if write and isinstance(reply := _save(workspace, [tab], "close --write"), Question):
        return reply
    is_written = tab.written and tab.written.document is tab.document
    if tab.unsaved and not force and not is_written:
        return _unsaved_question([tab], "close", "close --write")
    workspace.close(tab)
    return None


def _unsaved_question(tabs: list[AnyTab], verb: str, saving: str) -> Question:
    names = ", ".join(tab.name for tab in tabs)
    text = f"{names} {'has' if len(tabs) == 1 else 'have'} changes that aren't saved."
    if any(tab.recovered for tab in tabs):
        text += "\nRecovered work that you don't save is offered again."
    return Question(
        "Unsaved work",
        text,
        [
            Answer("s", f"Save and {verb}", saving),
            Answer("d", f"Discard the changes and {verb}", f"{verb} --force"),
        ],
    )


@commands.add("open", "ctrl+o", aliases={"e": "open"})
def open_(workspace: Workspace, path: PathText | None = None) -> Reply:
    """Open a board or a stage; a plain folder, or no path, opens the picker."""
    from tui_editor.core.editor.opening import open_path

    return open_path(workspace, workspace.folder if path is None else user_path(path))


@commands.add("new")
def new(
    workspace: Workspace,
    kind: Annotated[str, Options(_kinds, "New document")],
    path: PathText | None = None,
    size: str | None = None,
) -> Reply:
    """Start a document. SIZE is a board's side, or a stage's screen size, as 320x180."""
    chosen = workspace.catalog.kind(kind)
    if path is None:
        offered = workspace.folder / chosen.new_name
        return Prompt(f"new {chosen.name} {quoted(offered)}", suggested=offered.stem)
    tab = workspace.create(chosen, user_path(path), size)
    return f"Started {tab.name}; it is written when you save"


@commands.add("copy-samples")
def samples(workspace: Workspace, folder: PathText) -> Reply:
    """Copy the sample boards and stages into a folder."""
    from tui_editor.core.editor.samples import sample_copies

    files = sample_copies(user_path(folder))
    if not workspace.interactive:
        workspace.side_effects.create(files)
        return f"Copied the samples into {folder}"
    write_files(files)
    return open_(workspace, folder)


@commands.add("next-document", "ctrl+n")
def next_document(workspace: Workspace) -> Reply:
    """Switch to the next open document."""
    at = workspace.tabs.index(workspace.tab) + workspace.tab.count
    workspace.show(workspace.tabs[at % len(workspace.tabs)])
    return None if len(workspace.tabs) > 1 else "This is the only open document"


@commands.add("documents")
def documents(workspace: Workspace) -> Reply:
    """List the open documents."""
    from tui_editor.core.editor.picker import document_choice

    return Menu("Open documents", [document_choice(tab) for tab in workspace.tabs])


@commands.add("changes")
def changes(tab: AnyTab) -> Reply:
    """List what differs from the saved document."""
    if not tab.saved:
        return f"{tab.name} has never been saved"
    lines = tab.kind.differences(tab.kind.read(tab.saved), tab.document)
    return (
        Menu("Unsaved changes", [Choice(line, line=" ") for line in lines])
        if lines
        else "No changes"
    )
