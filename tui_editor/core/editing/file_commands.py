"""Commands about files: opening, saving, closing, recovering and quitting."""

import copy
from collections.abc import Iterator
from typing import Annotated, Literal

from ..base.blob import overlaid
from ..base.errors import EditorError, SaveError
from ..base.text import plural, shortened
from . import outside
from .command import Commands, Options, quoted
from .completion import PathText, user_path
from .requests import Answer, Choice, Menu, Prompt, Question, Reply
from .saving import ChangedOutside, save
from .workspace import AnyTab, Workspace

commands = Commands("Files")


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
def save_as(workspace: Workspace, path: PathText) -> Reply:
    """Save under a new name, and carry on there. Never overwrites."""
    tab, target = workspace.tab, user_path(path)
    if workspace.tab_at(target) is tab:
        return _save(workspace, [tab], "write")
    workspace.require_free(target)
    before = tab.path, tab.saved, tab.saved_disputes, tab.clashes, tab.state
    # A file that can't be read mustn't stand between the work and the disk.
    if left_out := [name for name, blob in tab.files().items() if not blob.readable]:
        tab.load(overlaid(tab.files(), dict.fromkeys(left_out)))
    tab.path, tab.saved, tab.saved_disputes, tab.clashes = target, {}, (), []
    try:
        reply = _save(workspace, [tab], f"save-as {quoted(path)}")
    finally:
        if workspace.interactive and not tab.saved:
            tab.path, tab.saved, tab.saved_disputes, tab.clashes, state = before
            tab.document, tab.view, tab.disputes = state
    if left_out and not isinstance(reply, Question):
        names = shortened(", ".join(left_out), 200)
        return f"{reply or f'Saving {tab.name}'} without what can't be read: {names}"
    return reply


def _save(workspace: Workspace, tabs: list[AnyTab], retry: str) -> Reply:
    if not workspace.interactive:  # a script's work is saved when all of it has run
        for tab in tabs:
            tab.written = None  # or each copy would hold the one before
            tab.written = copy.copy(tab)
        return None
    try:
        count = save(tabs)
    except ChangedOutside:
        return outside.clash_question(workspace.show(next(tab for tab in tabs if tab.clashes)))
    except SaveError as error:
        return Question(
            "Not saved",
            f"{error}\nThe files are as they were, and your work is still open.",
            [Answer("a", "Save under another name", "save-as"), Answer("r", "Retry", retry)],
        )
    names = ", ".join(tab.name for tab in tabs)
    return f"Saved {names}" + (f" ({count} files)" if count > 1 else "") if count else "No changes"


@commands.add("quit", "q ctrl+q ctrl+c", aliases={"q": "quit", "q!": "quit --force"})
def quit_(workspace: Workspace, *, force: bool = False) -> Reply:
    """Leave the editor. Unsaved work is asked about, or with --force thrown away."""
    unsaved = [tab.name for tab in workspace.tabs if tab.unsaved]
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
        return _unsaved_question([tab.name], "close", "close --write")
    workspace.close(tab)
    return None


def _unsaved_question(names: list[str], verb: str, saving: str) -> Question:
    return Question(
        "Unsaved work",
        f"{', '.join(names)} {'has' if len(names) == 1 else 'have'} changes that aren't saved.",
        [
            Answer("s", f"Save and {verb}", saving),
            Answer("d", f"Discard the changes and {verb}", f"{verb} --force"),
        ],
    )


@commands.add("open", "ctrl+o", aliases={"e": "open"})
def open_(workspace: Workspace, path: PathText | None = None) -> Reply:
    """Open a board or a stage; a plain folder, or no path, opens the picker."""
    from .opening import open_path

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
        return Prompt(f"new {chosen.name} {quoted(workspace.folder / chosen.new_name)}")
    tab = workspace.create(chosen, user_path(path), size)
    return f"Started {tab.name}; it is written when you save"


@commands.add("copy-samples")
def samples(workspace: Workspace, folder: PathText) -> Reply:
    """Copy the sample boards and stages into a folder."""
    from .samples import copy_samples

    copy_samples(user_path(folder))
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
    from .picker import document_choice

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


@commands.add("outside", repeats=False)
def outside_(tab: AnyTab, action: Literal["merge", "mine", "theirs"]) -> Reply:
    """Choose what to do about files that changed both on disk and here."""
    disk = tab.kind.scan(tab.path)
    outside.find_clashes(tab, disk)  # no reloading here, or undoing this would undo that too
    if not tab.clashes:
        raise EditorError("nothing on disk clashes with your edits")
    {"merge": outside.merge_both, "mine": outside.keep_mine, "theirs": outside.take_theirs}[action](
        tab, disk
    )
    done = {"merge": "Merged the changes on disk", "mine": "Kept yours", "theirs": "Took theirs"}
    return _with_conflicts(tab, done[action])


@commands.add("recover", repeats=False)
def recover(tab: AnyTab, *, discard: bool = False) -> Reply:
    """Bring back the newest unsaved work on this document, or throw it away."""
    from .opening import pending_records

    records = pending_records(tab)
    if not records:
        raise EditorError(f"no unsaved work is kept for {tab.name}")
    if tab.read_only:
        raise EditorError(f"{tab.name} is open read-only")
    if not discard:
        records[0].restore(tab)
    elif tab.revived and not tab.history.done:
        tab.workspace.close(tab)  # the work was all there was of it
    tab.revived = False
    if keeper := tab.workspace.keeper:  # the old record goes only once the new one is written
        keeper.note(tab.workspace.tabs)
    if discard or (keeper and keeper.flush()):
        records[0].discard()
    older = f"; 'recover' again for {plural(len(records) - 1, 'older one')}" if records[1:] else ""
    done = "Discarded the unsaved work" if discard else "Recovered the work; save to keep it"
    return done + older if discard else _with_conflicts(tab, done + older)


def _with_conflicts(tab: AnyTab, message: str) -> Reply:
    return tab.workspace.execute("conflict") if tab.disputes else message
