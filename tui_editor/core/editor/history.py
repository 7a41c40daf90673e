"""Undo and redo, in bounded memory.

A step is the bytes of the files that it changed, and a large file's versions share what they have
in common. The latest steps also hold their two documents, which make undo instant.
"""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from tui_editor.core.base.blob import MIB, NO_VERSIONS, Files, Versions
from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.merge.conflicted import ConflictedFile

from .blocks import BlockStore, size_beside
from .context import View

MAX_STEPS = 10_000
MAX_BYTES = 64 * MIB
_ROOM_FOR_DOCUMENTS = 32 * MIB
# Where a kind can't weigh an edit, these keep at most 20 steps whole, and 1 MiB of their files.
_USUAL_WEIGHT = _ROOM_FOR_DOCUMENTS // 20
_WEIGHT_OF_A_BYTE = 32

Way = Literal["undo", "redo"]


class Moment[D, V: View](NamedTuple):
    """One end of a step."""

    document: D | None  # None once the step is old
    view: V
    conflicted_files: tuple[ConflictedFile, ...]
    recovered: frozenset[str]
    files: Versions  # those that the step changed
    saved: Versions  # for a step that took files from the disk, what the disk was known to hold
    path: Path  # where the document then belonged

    def lightened(self) -> Moment[D, V]:
        return self._replace(document=None, view=self.view.deselected())


class Step[D, V: View](NamedTuple):
    label: str
    before: Moment[D, V]
    after: Moment[D, V]
    stroke: object = None  # steps that share one, such as those of a drag, are undone together
    number: int = 0  # counts the steps ever recorded
    size: int = 0  # in bytes, once it is recorded
    weight: int = 0  # the bytes that its documents take besides, for as long as it has them

    def measured(self, weigh: Callable[[D, D], int | None]) -> Step[D, V]:
        """One step's `after` is the next one's `before`, so the larger is counted."""
        before, after = self.before.files, self.after.files
        size = max(size_beside(before, after), size_beside(after, before))
        old, new = self.before.document, self.after.document
        weight = None if old is None or new is None else weigh(old, new)
        weight = weight or max(_USUAL_WEIGHT, _WEIGHT_OF_A_BYTE * size)
        return self._replace(size=size, weight=weight)

    def continues(self, last: Step[D, V]) -> bool:
        is_same_stroke = self.stroke is not None and self.stroke is last.stroke
        return is_same_stroke and last.after.document is self.before.document

    def then(self, later: Step[D, V]) -> Step[D, V]:
        before = self.before._replace(files={**later.before.files, **self.before.files})
        after = later.after._replace(files={**self.after.files, **later.after.files})
        return self._replace(label=later.label, before=before, after=after)


class _Replaced(NamedTuple):
    """Files that outside changes replaced."""

    files: Versions = NO_VERSIONS
    size: int = 0


class History[D, V: View]:
    def __init__(self, weigh: Callable[[D, D], int | None]) -> None:
        self.done: deque[Step[D, V]] = deque()
        self.undone: deque[Step[D, V]] = deque()
        self.is_cut_short = False  # the oldest steps have gone
        self.store = BlockStore()
        self._weigh = weigh
        self._size = 0
        self._recorded = 0
        # By the number of the step that they followed.
        self._replaced: dict[int, _Replaced] = {}

    def next_step(self, way: Way) -> Step[D, V]:
        if steps := self.steps_to(way):
            return steps[-1]
        if way == "undo" and self.is_cut_short:
            raise EditorError("undo reaches no further back")
        raise EditorError(f"nothing to {way}")

    def steps_to(self, way: Way) -> deque[Step[D, V]]:
        return self.done if way == "undo" else self.undone

    def pass_step(self, way: Way) -> None:
        if way == "undo":
            self.undone.append(self.done.pop())
        else:
            self.done.append(self.undone.pop())

    def note_replaced(self, files: Versions, by: Files) -> None:
        if files and (self.done or self.undone):
            known = self._replaced.get(self._recorded, _Replaced())
            unknown = files.keys() - known.files.keys()
            missed = {name: blob for name in unknown if (blob := files[name]) and blob.missed}
            new = self.store.versions(files, unknown - missed.keys())
            size = size_beside(new, self.store.versions(by, self.store.large_among(new)))
            all_files = {**known.files, **missed, **new}
            self._replaced[self._recorded] = _Replaced(all_files, known.size + size)
            self._size += size
            if self.store.large_among(files):  # the documents from before have nothing to share
                self._lighten(room=0)

    def replaced_since(self, step: Step[D, V]) -> Versions:
        """The files that have changed outside since a step, as the disk had them then."""
        earliest: Versions = {}
        for number, (files, _) in self._replaced.items():
            if number >= step.number:
                earliest = {**files, **earliest}
        return earliest

    def record(self, step: Step[D, V]) -> None:
        self._recorded += 1
        step = step._replace(number=self._recorded)
        while self.undone:
            self._size -= self.undone.pop().size
        if self.done and step.continues(self.done[-1]):
            last = self.done.pop()
            self._size -= last.size
            step = last.then(step)
        step = step.measured(self._weigh)
        self.done.append(step)
        self._size += step.size
        self._lighten(room=max(step.weight, _ROOM_FOR_DOCUMENTS))
        self._drop_oldest()

    def _drop_oldest(self) -> None:
        while len(self.done) > MAX_STEPS or (self._size > MAX_BYTES and len(self.done) > 1):
            self._size -= self.done.popleft().size
            self.is_cut_short = True
            oldest = self.done[0].number
            for number in [number for number in self._replaced if number < oldest]:
                self._size -= self._replaced.pop(number).size

    def _lighten(self, room: int) -> None:
        """Take the documents and selections out of the steps that are no longer the latest."""
        for age in range(1, len(self.done) + 1):
            step = self.done[-age]
            if step.before.document is None:
                return
            room -= step.weight
            if room < 0:
                before, after = step.before.lightened(), step.after.lightened()
                self.done[-age] = step._replace(before=before, after=after)
