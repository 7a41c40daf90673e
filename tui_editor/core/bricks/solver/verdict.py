"""What the solver says about a board."""

from typing import Literal, NamedTuple

from tui_editor.core.bricks.model.rules import Move


class Verdict(NamedTuple):
    status: Literal["solved", "unsolvable", "unknown"]
    moves: int | None = None
    solution: tuple[Move, ...] = ()
    more_than: int = 0  # proven: no solution has this many moves or fewer
    states: int = 0  # positions stored; 0 where no search was needed, or none could be made
    reason: str = ""  # why the search stopped short, or why there was none

    @property
    def summary(self) -> str:
        if self.status == "solved":
            return f"solvable in {self.moves}" if self.moves else "already solved"
        if self.status == "unsolvable":
            return "unsolvable"
        return f"more than {self.more_than}" if self.states else self.reason
