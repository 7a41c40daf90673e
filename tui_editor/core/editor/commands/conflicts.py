"""Commands that go to merge conflicts, and settle them."""

from contextlib import suppress
from typing import Literal

from tui_editor.core.base.blob import differing, overlaid
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conflicts import Dispute, blob_of, data_of
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Answer, Question, Reply
from tui_editor.core.editor.workspace import AnyTab

commands = Commands("Editor")


@commands.add("conflict", repeats=False)
def conflict(tab: AnyTab, number: int = 1) -> Reply:
    """Go to a merge conflict, and choose a side."""
    conflicts = list(tab.conflicts())
    _require_conflict(number, len(conflicts))
    dispute, _, found = conflicts[number - 1]
    for line in found.goto.splitlines():
        with suppress(EditorError):  # the place may be off the screen, or gone
            tab.workspace.execute(line)
    return Question(
        f"Conflict {number} of {len(conflicts)}",
        f"{dispute.name or tab.name}, {found.place}",
        [
            Answer("o", f"Ours: {found.ours}", f"resolve ours {number}"),
            Answer("t", f"Theirs: {found.theirs}", f"resolve theirs {number}"),
        ],
    )


@commands.add("resolve", repeats=False)
def resolve(tab: AnyTab, side: Literal["ours", "theirs"], number: int | None = None) -> Reply:
    """Settle one merge conflict, or all of them."""
    conflicts = list(tab.conflicts())
    _require_conflict(1 if number is None else number, len(conflicts))
    if tab.workspace.interactive and not tab.missing:
        on_disk = tab.disputes_in(tab.kind.scan(tab.path))
        if any(dispute not in on_disk for dispute in tab.saved_disputes):
            raise EditorError("the conflicts have changed on disk meanwhile, so nothing was chosen")
    chosen = conflicts if number is None else [conflicts[number - 1]]
    before, picked = tab.files(), [dispute for dispute, _, _ in chosen if dispute.doubt]
    covered = [d for d in tab.disputes if d not in picked and any(p.covers(d) for p in picked)]
    tab.disputes = tuple(
        settled
        for dispute in tab.disputes
        if dispute not in covered
        and (settled := _settle(tab, dispute, side, {at for d, at, _ in chosen if d is dispute}))
    )
    if tab.workspace.interactive and any(tab.conflicts()):
        return conflict(tab)
    others = [n for n in differing(before, tab.files()) if all(d.name != n for d, _, _ in chosen)]
    took = f"Took {side} in {plural(len(chosen), 'conflict')}"
    return f"{took}, which also changed {', '.join(others)}" if others else took


def _require_conflict(number: int, total: int) -> None:
    if not 1 <= number <= total:
        raise EditorError(f"no such conflict; this document has {plural(total, 'conflict')}")


def _settle(tab: AnyTab, dispute: Dispute, side: str, indexes: set[int]) -> Dispute | None:
    """Apply a choice to the document. Returns the dispute if any of it is left."""
    if not indexes:
        return dispute
    merge = tab.merger(dispute.name)
    if side == "ours":
        settled = dispute.settled(indexes, ())
    else:
        settled = dispute.settled((), indexes)
        data = dispute.with_theirs(indexes, data_of(tab.files(), dispute.name), merge)
        tab.load(overlaid(tab.files(), {dispute.name: blob_of(data)}))
    if companions := dispute.companions(side, tab.files()):
        tab.load(overlaid(tab.files(), companions))
    return settled if any(settled.unsettled(merge)) else None
