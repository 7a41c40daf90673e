"""The clock that a stage's animation is previewed by."""

from typing import NamedTuple


class Playback(NamedTuple):
    tick: int = 0
    playing_since: int | None = None  # the tick at which play began
    speed: float = 1
    shows_table: bool = False  # the panel has the animation table, until play is stopped

    @property
    def is_playing(self) -> bool:
        return self.playing_since is not None

    @property
    def hit_tick(self) -> int:
        """During play, objects count as being where they were when it began, so as to be hit."""
        return self.tick if self.playing_since is None else self.playing_since

    def playing(self) -> "Playback":
        return self._replace(playing_since=self.tick)

    def paused(self) -> "Playback":
        return self._replace(playing_since=None)

    def rewound(self) -> "Playback":
        """At tick 0, and still playing if it was."""
        start = self._replace(tick=0)
        return start.playing() if self.is_playing else start
