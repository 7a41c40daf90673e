"""Commands about other versions of a document: one changed on disk, and work that was kept."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.storage import outside
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.editor.workspace import AnyTab, Workspace

commands = Commands("Files")


@commands.add("outside", repeats=False)
def outside_(workspace: Workspace, action: Literal["merge", "mine", "theirs"]) -> Reply:
    """Choose what to do about files that changed both on disk and here."""
    tab = workspace.tab
    outside.take_in(tab, tab.kind.scan(tab.path))
    if not tab.clashes:
        raise EditorError("nothing on disk clashes with your edits")
    names = outside.answerable(tab)

    def take_theirs() -> str:
        outside.take_theirs(tab, names)
        return "Took theirs"

    if action == "theirs":
        reply = workspace.edit(tab, action, take_theirs)
    elif action == "mine":
        outside.keep_mine(tab, names)
        reply = "Kept yours"
    else:  # no undo step: their change is no edit of ours, and undo leaves it be
        reply = ". ".join(["Merged the changes on disk", *outside.merge_both(tab, names)])
    return outside.clash_question(tab, again=True) if tab.clashes else _with_conflicts(tab, reply)


@commands.add("recover", repeats=False)
def recover(tab: AnyTab, work: str | None = None, *, discard: bool = False) -> Reply:
    """Bring back the newest unsaved work on this document, or throw it away."""
    from tui_editor.core.editor.opening import pending_records, unrecovered

    records = pending_records(tab)
    records = unrecovered(tab, records) or (records if discard else [])
    record = next((record for record in records if work in (None, record.token)), None)
    if record is None:
        which = "no unsaved work is" if work is None else "that work is no longer"
        raise EditorError(f"{which} kept for {tab.name}")
    if tab.read_only:
        raise EditorError(f"{tab.name} is open read-only")
    older = f"; 'recover' again for {plural(len(records) - 1, 'older one')}" if records[1:] else ""
    if discard:
        _discard(tab, record.tokens)
        return f"Discarded the unsaved work{older}"
    record.restore(tab)
    tab.revived = False
    return _with_conflicts(tab, f"Recovered the work; save to keep it{older}")


def _discard(tab: AnyTab, tokens: frozenset[str]) -> None:
    from tui_editor.core.documents.storage.recovery.folder import discard

    if tab.workspace.interactive:
        discard(tokens)
    else:
        tab.workspace.side_effects.discarded |= tokens
    if tab.revived and not tab.history.done:
        tab.workspace.close(tab)  # the work was all there was of it
    tab.revived, tab.recovered = False, tab.recovered - tokens


def _with_conflicts(tab: AnyTab, reply: Reply) -> Reply:
    return tab.workspace.execute("conflict") if tab.disputes else reply
