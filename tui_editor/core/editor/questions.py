"""What the editor asks about other versions of a document: on the disk, or in a record."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery.record import Record

from .command import quoted
from .replies import Answer, Question
from .tab import AnyTab

_NAMES_SHOWN = 6
_SUMMARY_LINES = 6


def ask_about_outside_changes(tab: AnyTab, *, again: bool = False) -> Question:
    """This also notes which versions the answer will be about."""
    draft, outside = tab.draft, tab.draft.outside
    tab.draft = replace(draft, outside=outside._replace(shown=outside.files))
    when = "since you were asked, and you have" if again else "while you had"
    entangled = _listed(draft, outside.entangled)
    where = f"in {entangled} that go with that" if entangled else "there"
    return Question(
        "Changed on disk",
        f"{_listed(draft, outside.files)} changed on disk {when} unsaved edits {where}.",
        [
            Answer("m", "Merge the two", "outside merge"),
            Answer("o", "Keep mine; the next save overwrites theirs", "outside mine"),
            Answer("t", "Take theirs; undo brings mine back", "outside theirs"),
            Answer("a", "Save mine under another name", "save-as"),
        ],
    )


def recovery_question(draft: AnyDraft, record: Record, notes: Sequence[str]) -> Question:
    changes = record.summary(draft)
    if len(changes) > _SUMMARY_LINES:
        shown = changes[: _SUMMARY_LINES - 1]
        changes = [*shown, f"and {len(changes) - len(shown):,} more"]
    what = "A save was cut off" if record.saving else "Unsaved work was kept"
    lines = [f"{what} on {record.when}:", *(f"  {change}" for change in changes), *notes]
    if not record.was_made_in(draft.path):
        lines.append(f"It was made in {record.path}, which has gone.")
    if draft.saved and record.overtaken_in(draft.saved):
        lines.append(f"{draft.name} has changed since; recovering merges the two.")
    line = f"recover {quoted(record.token)}"
    return Question(
        f"Recover {draft.name}?",
        "\n".join(lines),
        [Answer("r", "Recover it", line), Answer("D", "Discard it", f"{line} --discard")],
    )


def _listed(draft: AnyDraft, files: Iterable[str]) -> str:
    names = [name or draft.name for name in files]
    if len(names) > _NAMES_SHOWN:
        shown = names[: _NAMES_SHOWN - 1]
        names = [*shown, f"{len(names) - len(shown)} more files"]
    if len(names) <= 1:
        return "".join(names)
    *others, last = names
    return f"{', '.join(others)} and {last}"
