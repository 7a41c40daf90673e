"""Commands that save documents, or leave them."""

from collections.abc import Callable, Mapping

from tui_editor.core.base.blob import overlaid
from tui_editor.core.base.errors import SaveError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural, shortened
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.saving import ChangedOutside, Saved, save
from tui_editor.core.editor.command import Commands, Scope, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.questions import ask_about_outside_changes
from tui_editor.core.editor.replies import Answer, Question, Response
from tui_editor.core.editor.tab import AnyTab
from tui_editor.core.editor.workspace import Workspace, WorkspaceContext

commands = Commands("Files", scope=Scope.WORKSPACE)

_PATIENCE = 2  # seconds for which a save waits while another program writes the document

_Drafts = Mapping[AnyTab, AnyDraft]  # what to save of each tab
_Outcome = Saved | ChangedOutside | SaveError
_Then = Callable[[str | None], Response]  # what follows a save, given its message if it has one


@commands.add("write", "ctrl+s", aliases={"w": "write"})
def write(context: WorkspaceContext, path: PathText | None = None) -> Response:
    """Save, or save under a new name."""
    if path is not None:
        return save_as(context, path)
    return _save(context.workspace, {context.tab: context.tab.draft}, retry="write")


@commands.add("write-all", aliases={"wa": "write-all"})
def write_all(context: WorkspaceContext) -> Response:
    """Save every open document."""
    drafts = {tab: tab.draft for tab in context.workspace.tabs if tab.draft.is_unsaved}
    return _save(context.workspace, drafts, retry="write-all")


@commands.add("save-as")
def save_as(context: WorkspaceContext, path: PathText, *, force: bool = False) -> Response:
    """Save under a new name, and carry on there. --force leaves out files that can't be read."""
    workspace, tab = context.workspace, context.tab
    target = user_path(path)
    if workspace.tab_at(target) is tab:
        return write(context)
    workspace.require_free(target)
    # A file that can't be read mustn't stand between the work and the disk.
    draft = tab.draft
    unreadable = {name: blob for name, blob in draft.files().items() if not blob.readable}
    names = shortened(", ".join(unreadable), 200)
    if not force and not all(blob.is_refused for blob in unreadable.values()):
        return Question(
            "Not whole",
            f"The copy would lack {plural(len(unreadable), 'file')} that can't be read: {names}",
            [Answer("s", "Save it without them", f"save-as {quoted(path)} --force")],
        )
    if unreadable:
        draft = draft.with_files(overlaid(draft.files(), dict.fromkeys(unreadable)))

    def copy() -> _Drafts:
        return {tab: workspace.lasting(draft.copied_to(target))}

    def report(message: str | None) -> Response:
        if not unreadable:
            return message
        tab.deselect()
        done = message or f"Saving {target.name}"
        return f"{done} without what can't be read: {names}"

    return _save_prepared(workspace, target.name, copy, f"save-as {quoted(path)}", report)


def _save(
    workspace: Workspace, drafts: _Drafts, retry: str, then: _Then = lambda message: message
) -> Response:
    names = ", ".join(draft.name for draft in drafts.values())
    return _save_prepared(workspace, names, lambda: drafts, retry, then)


def _save_prepared(
    workspace: Workspace, names: str, prepare: Callable[[], _Drafts], retry: str, then: _Then
) -> Response:
    """Each tab takes its draft only once that is on the disk. `prepare` is part of the job."""
    if not workspace.shared.is_interactive:  # a script's work is saved when all of it has run
        for tab, draft in prepare().items():
            tab.draft = workspace.side_effects.written[tab] = draft
        return then(None)

    def work(progress: Progress) -> tuple[_Drafts, _Outcome]:
        drafts = prepare()
        try:
            return drafts, save(list(drafts.values()), _PATIENCE, progress)
        except (ChangedOutside, SaveError) as refusal:
            return drafts, refusal

    def finish(result: tuple[_Drafts, _Outcome]) -> Response:
        drafts, outcome = result
        if isinstance(outcome, Saved):
            for tab, update in zip(drafts, outcome.updates, strict=True):
                tab.take(update)
            return then(_saved_message(outcome, names))
        if isinstance(outcome, ChangedOutside):
            changed_tab = workspace.tab_at(outcome.update.draft.path)
            if changed_tab:
                changed_tab.take(outcome.update)
                return ask_about_outside_changes(workspace.show(changed_tab))
        return Question(
            "Not saved",
            f"{outcome}.\nThe files are as they were, and your work is still open.",
            [Answer("a", "Save under another name", "save-as"), Answer("r", "Retry", retry)],
        )

    return workspace.jobs.in_foreground(f"Saving {names}", work, finish)


def _saved_message(saved: Saved, names: str) -> str:
    if not saved.written:
        return "No changes"
    files = f" ({saved.written} files)" if saved.written > 1 else ""
    return "; ".join([f"Saved {names}{files}", *saved.notes])


@commands.add("quit", "q ctrl+q ctrl+c", aliases={"q": "quit", "q!": "quit --force"})
def quit_(context: WorkspaceContext, *, force: bool = False) -> Response:
    """Leave the editor. Unsaved work is asked about, or with --force thrown away."""
    workspace = context.workspace
    unsaved = [tab.draft for tab in workspace.tabs if tab.draft.is_unsaved]
    if unsaved and not force and workspace.shared.is_interactive:
        return _unsaved_question(unsaved, "quit", "write-quit")
    if force:
        workspace.tabs, workspace.current = [], None
    workspace.finished = True
    return None


@commands.add("write-quit", aliases={"wq": "write-quit", "x": "write-quit"})
def write_quit(context: WorkspaceContext) -> Response:
    """Save every open document, and leave."""
    workspace = context.workspace
    tabs = [tab for tab in workspace.tabs if tab.draft.is_unsaved or tab is workspace.current]
    drafts = {tab: tab.draft for tab in tabs if not tab.draft.is_read_only}
    return _save(workspace, drafts, "write-quit", then=lambda _: quit_(context))


@commands.add("close", "ctrl+w")
def close(context: WorkspaceContext, *, write: bool = False, force: bool = False) -> Response:
    """Close this document."""
    workspace, tab = context.workspace, context.tab
    if write:
        return _save(workspace, {tab: tab.draft}, "close --write", then=lambda _: close(context))
    written = workspace.side_effects.written.get(tab)
    is_written = written and written.document is tab.draft.document
    if tab.draft.is_unsaved and not force and not is_written:
        return _unsaved_question([tab.draft], "close", "close --write")
    workspace.close(tab)
    return None


def _unsaved_question(drafts: list[AnyDraft], verb: str, saving: str) -> Question:
    names = ", ".join(draft.name for draft in drafts)
    text = f"{names} {'has' if len(drafts) == 1 else 'have'} changes that aren't saved."
    if any(draft.recovered for draft in drafts):
        text += "\nRecovered work that you don't save is offered again."
    return Question(
        "Unsaved work",
        text,
        [
            Answer("s", f"Save and {verb}", saving),
            Answer("d", f"Discard the changes and {verb}", f"{verb} --force"),
        ],
    )
