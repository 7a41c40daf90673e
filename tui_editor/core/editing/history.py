"""Undo and redo. Documents are immutable and share structure, so a step is two of them."""

from typing import Generic, NamedTuple

from .disputes import Dispute
from .kind import D, V


class State(NamedTuple, Generic[D, V]):
    document: D
    view: V
    disputes: tuple[Dispute, ...]


class Step(NamedTuple, Generic[D, V]):
    label: str
    before: State[D, V]
    after: State[D, V]
    stroke: object = None  # steps that share one, such as those of a drag, are undone together


class History(Generic[D, V]):
    def __init__(self) -> None:
        self.done: list[Step[D, V]] = []
        self.undone: list[Step[D, V]] = []

    def record(self, step: Step[D, V]) -> None:
        self.undone.clear()
        last = self.done[-1] if self.done else None
        if (
            last
            and step.stroke is not None
            and step.stroke is last.stroke
            and last.after.document is step.before.document
        ):
            step = step._replace(before=self.done.pop().before)
        self.done.append(step)
