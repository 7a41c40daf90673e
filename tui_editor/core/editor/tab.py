"""A document in the editor: its draft, with a view, a history and a renderer."""

import copy
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from tui_editor.core.base.blob import differing
from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.text import uncapitalised
from tui_editor.core.documents.storage.draft import Draft
from tui_editor.core.documents.storage.outside import Update, take_in

from .command import Scope
from .command_table import CommandTable, split_count
from .context import Context, View
from .editor import Editor, Renderer
from .history import History, Moment, Step, Way
from .replies import Edited, Reply
from .shared import Shared
from .undo import stepped


class Tab[D, V: View]:
    def __init__(
        self, draft: Draft[D], editor: Editor[D, V, Any], table: CommandTable, shared: Shared
    ) -> None:
        self.draft = draft
        self.view = editor.first_view(draft.document)
        self.panel: bool | None = None
        self.history = History[D, V](editor.weight_of_edit)
        self.dependencies = Dependencies()
        self.editor = editor
        self.table = table
        self._shared = shared
        self._memo = Memo()

    @cached_property
    def renderer(self) -> Renderer[Any]:
        return self.editor.renderer()

    def context(self, count: int = 1) -> Context[D, V]:
        return self._context_of(self.draft, self.view, count)

    def keys(self) -> dict[str, str]:
        """The command line of each key, as things stand."""
        return self.table.keymap.active(self.view.key_modes)

    def settle(self) -> None:
        self.view = self.editor.settled(self.context())

    def deselect(self) -> None:
        """For when the document has been replaced, and what was selected may have gone."""
        self.view = self.view.deselected()
        self.settle()

    def advance(self, ticks: int) -> None:
        self.view = self.editor.advanced(self.context(), ticks)

    def stand_in(self) -> Tab[D, V]:
        """A copy to rehearse on. It shares this tab's renderer, and so all that is drawn."""
        stand_in = copy.copy(self)
        stand_in.renderer = self.renderer
        return stand_in

    def rehearse(self, line: str, count: int) -> bool:
        """Run a line if all that it changes is the view. Returns whether it was such a line."""
        line, count = split_count(line, count)
        if not line:
            return True
        call = self.table.parse(line, count)
        if call.command.scope is not Scope.DOCUMENT:
            return False
        context = self.context(count)
        only_looks = (
            isinstance(call.run(context), str | None)
            and context.document is self.draft.document
            and context.clipboard is self._shared.clipboard
            and context.settings is self._shared.settings
        )
        if only_looks:
            self.view, self.panel = self.editor.settled(context), context.panel
        return only_looks

    # Edits

    def run(self, label: str, command: Callable[[Context[D, V]], Reply], count: int = 1) -> Reply:
        """Run a command as one undo step. If it raises, nothing has changed."""
        context = self.context(count)
        reply = command(context)
        is_same = context.document is self.draft.document
        draft = self.draft if is_same else replace(self.draft, document=context.document)
        return self._commit(draft, context, label, reply)

    def edit(self, draft: Draft[D], message: str) -> str:
        """Make another draft this tab's, as one undo step."""
        view = self.view if draft.document is self.draft.document else self.view.deselected()
        after = self._context_of(draft, view)
        return str(self._commit(draft, after, label=message, reply=message))

    def _commit(self, draft: Draft[D], after: Context[D, V], label: str, reply: Reply) -> Reply:
        old = self.draft
        is_new = draft.document is not old.document
        names = differing(old.files(), draft.files()) if is_new else []
        is_edit = bool(names) or draft.conflicted_files != old.conflicted_files
        if is_edit and old.is_read_only:
            raise EditorError(f"{old.name} is open read-only")
        if is_new and not is_edit:
            after.document = old.document
            draft = replace(draft, document=old.document)
            if draft.recovered == old.recovered:
                reply = _with_nothing_changed(reply)
        after.view = self.editor.settled(after)
        if is_edit:
            self.history.record(self._step(draft, after, names, label, reply))
            self.history.store.release_all_but(draft.files(), draft.saved)
        self.draft, self.view, self.panel = draft, after.view, after.panel
        self._shared.clipboard, self._shared.settings = after.clipboard, after.settings
        return reply

    def _step(
        self, draft: Draft[D], after: Context[D, V], names: list[str], label: str, reply: Reply
    ) -> Step[D, V]:
        stroke = None
        if isinstance(reply, Edited):
            label, stroke = uncapitalised(reply.message), reply.stroke
        elif isinstance(reply, str):
            label = uncapitalised(reply)
        from_disk = () if draft.saved is self.draft.saved else names
        view_before = self.editor.view_for_undo(self.context(), after)
        start = self._moment(self.draft, view_before, names, from_disk)
        end = self._moment(draft, after.view, names, from_disk)
        return Step(label, start, end, stroke)

    def _moment(
        self, draft: Draft[D], view: V, changed: Collection[str], from_disk: Collection[str]
    ) -> Moment[D, V]:
        files = self.history.store.versions(draft.files(), changed)
        saved = self.history.store.versions(draft.saved, from_disk)
        return Moment(
            draft.document, view, draft.conflicted_files, draft.recovered, files, saved, draft.path
        )

    def travel(self, way: Way) -> Step[D, V]:
        """Undo or redo the next step, and keep whatever came from outside since."""
        history = self.history
        step = history.next_step(way)
        start, end = (step.after, step.before) if way == "undo" else (step.before, step.after)
        try:
            self.draft = stepped(self.draft, start, end, history.replaced_since(step))
        except EditorError as error:
            raise EditorError(f"can't go past '{step.label}': {error}") from None
        history.pass_step(way)
        history.store.release_all_but(self.draft.files(), self.draft.saved)
        self.view = self.view.revisiting(end.view)
        self.settle()
        if self.draft.outside.files or step.before.saved:
            self.catch_up()
        return step

    # The disk

    def catch_up(self) -> str:
        """Take in what has changed on the disk. Returns a message if there is anything to tell."""
        return self.take(take_in(self.draft, self.draft.scan()))

    def take(self, update: Update) -> str:
        """It is no undo step: a change from outside is no edit of ours, and undo leaves it be."""
        self.draft = update.draft
        if update.replaced:
            self.history.note_replaced(update.replaced, self.draft.files())
            self.deselect()
        return update.message

    def _context_of(self, draft: Draft[D], view: V, count: int = 1) -> Context[D, V]:
        return self.editor.context_type(
            draft, view, self.panel, self._shared, self.table, self._memo, self.dependencies, count
        )


AnyTab = Tab[Any, Any]


def _with_nothing_changed(reply: Reply) -> Reply:
    if isinstance(reply, Edited) and reply.stroke:
        return None
    return "That changes nothing" if isinstance(reply, str | Edited) else reply
