"""The animation table: Key rows by four columns, built on entering a screen."""

from collections.abc import Iterator, Sequence

from tui_editor.core.base.text import printable

from .directory import Directory
from .screen import Placed

Row = tuple[int, int, int, int]  # type, x, y, phase


class AnimationTable:
    """One screen's table at one tick. Stepping it and jumping to a tick agree."""

    def __init__(self, objects: Sequence[Placed], directory: Directory, tick: int = 0) -> None:
        self.directory = directory
        self.tick = tick
        self.rows: list[Row] = [
            (kind, x, y, (start + tick) % directory[kind].period) for kind, x, y, start in objects
        ]

    @property
    def key(self) -> int:
        return len(self.rows)

    def step(self) -> None:
        """Advance column four of every row, as the engine does after each draw."""
        directory = self.directory
        self.rows = [
            (kind, x, y, (phase + 1) % directory[kind].period) for kind, x, y, phase in self.rows
        ]
        self.tick += 1

    def lines(self) -> Iterator[str]:
        """The table as text, with what each phase means beside the four columns."""
        yield f"tick {self.tick}  Key {self.key}"
        yield f"{'type':>6}{'x':>7}{'y':>7}{'phase':>7}   draws"
        for kind, x, y, phase in self.rows:
            sprite = self.directory[kind]
            draws = f"{printable(sprite.name)}, frame {sprite.frame_at(phase)}"
            if any(sprite.drift):
                draws += ", offset {},{}".format(*sprite.offset_at(phase))
            yield f"{kind:>6} {x:>6} {y:>6} {phase:>6}   {draws}"
