"""The clock that a plane's animation is previewed by."""

from typing import NamedTuple


class Playback(NamedTuple):
    tick: int = 0
    playing_since: int | None = None  # the tick at which play began
    speed: float = 1
    is_previewing: bool = False  # from playing or stepping, until it is stopped

    @property
    def is_playing(self) -> bool:
        return self.playing_since is not None

    @property
    def hit_tick(self) -> int:
        """During play, objects count as being where they were when it began, so as to be hit."""
        return self.tick if self.playing_since is None else self.playing_since

    @property
    def report(self) -> str:
        """For the status line."""
        return f"tick {self.tick}" if self.speed == 1 else f"tick {self.tick} ×{self.speed:g}"

    def pace(self, ticks_per_second: float) -> float:
        """Ticks a second just now, given how many there are at normal speed."""
        return ticks_per_second * self.speed if self.is_playing else 0

    def advanced(self, ticks: int) -> Playback:
        return self._replace(tick=self.tick + ticks)

    def playing(self) -> Playback:
        return self._replace(playing_since=self.tick)

    def paused(self) -> Playback:
        return self._replace(playing_since=None)

    def paused_at(self, tick: int) -> Playback:
        return self.paused()._replace(tick=tick, is_previewing=True)

    def rewound(self) -> Playback:
        """At tick 0, and still playing if it was."""
        start = self._replace(tick=0)
        return start.playing() if self.is_playing else start
