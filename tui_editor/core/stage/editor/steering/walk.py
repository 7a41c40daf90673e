"""A walk under way: where the character is, what it has been told, and its last few seconds."""

import math
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Direction, Point, Rect
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.walking.landmarks import Landmark, Landmarks
from tui_editor.core.stage.walking.rules import (
    Body,
    area_of_body,
    is_lost,
    is_standing,
    place_of_body,
)
from tui_editor.core.stage.walking.starts import body_at
from tui_editor.core.stage.walking.terrain import StageTerrain

from .controls import Controls
from .side_on import drift_to_ledge, steered_side_on
from .top_down import steered_top_down

_TICKS_KEPT = 600
_SECONDS_EARLY = 0.2  # for a jump, before it lands
_SECONDS_LATE = 0.25  # for a door, after it has run past
_SECONDS_TOLD = 3  # of a fall


class Instant(NamedTuple):
    """All that a tick changes."""

    body: Body
    controls: Controls = Controls()
    tick: int = 0  # since it entered its screen
    footing: Body | None = None  # where it last stood
    ticks_since_fall: int | None = None  # out of the stage


class Walk(NamedTuple):
    terrain: StageTerrain
    landmarks: Landmarks
    start: tuple[int, Point]  # a screen, and a pixel of it
    now: Instant
    past: tuple[Instant, ...] = ()  # a tick apart, the latest last
    hindrance: str = ""  # why it can't go on in the stage as that is now

    @classmethod
    def starting(cls, stage: Stage, screen: int, pixel: Point) -> Walk:
        """Raises EditorError if the character can't be put there."""
        terrain = StageTerrain(stage)
        body = body_at(terrain, screen, pixel)
        return cls(terrain, Landmarks(terrain), (screen, pixel), Instant(body))

    @classmethod
    def starting_at(cls, stage: Stage, name: str) -> Walk:
        terrain = StageTerrain(stage)
        landmarks = Landmarks(terrain)
        body = landmarks.body_at(landmarks.require(name))
        return cls(terrain, landmarks, place_of_body(terrain, body), Instant(body))

    def restarted(self) -> Walk:
        return self._replace(now=Instant(body_at(self.terrain, *self.start)), past=())

    def restarted_at(self, pixel: Point) -> Walk:
        """The pixel is counted from its present screen, and may lie on another."""
        manifest = self.terrain.manifest
        here = manifest.area_of(self.place[0])
        x, y = here.x + pixel[0], here.y + pixel[1]
        screen = manifest.screen_holding((x, y)) or self.place[0]
        there = manifest.area_of(screen)
        return self._replace(start=(screen, (x - there.x, y - there.y))).restarted()

    def in_stage(self, stage: Stage) -> Walk:
        """After any edit, from as near as it fits.

        If that is nowhere, it waits. Were it to end, the keys that steer it would start to edit.
        """
        if stage is self.terrain.stage:
            return self._replace(hindrance="")
        try:
            walk = Walk.starting(stage, *self.place)._replace(start=self.start)
        except EditorError as error:
            return self._replace(hindrance=str(error))
        now = self.now
        if walk.terrain.walker != self.terrain.walker:  # its arc and its keys may mean nothing now
            return walk._replace(now=walk.now._replace(tick=now.tick))
        body = walk.now.body._replace(air=now.body.air)
        footing = now.footing
        if footing and not _is_footing(walk.terrain, footing):
            footing = None
        return walk._replace(now=now._replace(body=body, footing=footing))

    # What there is to know

    @property
    def is_top_down(self) -> bool:
        return not self.terrain.walker.gravity

    @property
    def place(self) -> tuple[int, Point]:
        """Its screen, and the pixel of it where its middle is."""
        return place_of_body(self.terrain, self.now.body)

    @property
    def area(self) -> Rect:
        """In its screen's pixels."""
        screen = self.terrain.manifest.area_of(self.place[0])
        return self.area_in_stage.moved(-screen.x, -screen.y)

    @property
    def area_in_stage(self) -> Rect:
        return area_of_body(self.terrain, self.now.body)

    @property
    def is_in_the_air(self) -> bool:
        return not (self.is_top_down or is_standing(self.terrain, self.now.body))

    @property
    def is_lost(self) -> bool:
        """Out of the stage, with no footing to go back to."""
        return is_lost(self.terrain, self.now.body)

    @property
    def has_just_fallen(self) -> bool:
        since = self.now.ticks_since_fall
        return since is not None and since < self._ticks(_SECONDS_TOLD)

    @property
    def touched(self) -> list[Landmark]:
        """Its doors come first."""
        return sorted(self.landmarks.touched_by(self.now.body), key=lambda thing: not thing.to)

    def doors(self) -> list[Landmark]:
        """Those that it touches, or else any that it has only just run past."""
        recent = self.past[-self._ticks(_SECONDS_LATE) :] if self.now.controls.is_running else ()
        for instant in (self.now, *reversed(recent)):
            if doors := [each for each in self.landmarks.touched_by(instant.body) if each.to]:
                return doors
        return []

    # What the keys say

    def running(self, direction: Direction) -> Walk:
        controls = self.now.controls.running(direction)
        return self._told(controls._replace(has_flown=controls.has_flown and self.is_in_the_air))

    def halted(self, *, seeks_ledge: bool) -> Walk:
        controls = self.now.controls
        halted = controls.halted()
        if seeks_ledge and controls.is_running and self.is_in_the_air:
            behind = -STEPS[controls.facing][0]
            halted = halted._replace(drift=drift_to_ledge(self.terrain, self.now.body, behind))
        return self._told(halted)

    def inching(self, direction: Direction, pixels: int, *, seeks_holes: bool) -> Walk:
        controls = self.now.controls.inching(direction, pixels)
        return self._told(controls._replace(seeks_holes=seeks_holes))

    def jumping(self) -> Walk:
        return self._told(self.now.controls._replace(jump_ticks=self._ticks(_SECONDS_EARLY)))

    def dropping(self) -> Walk:
        return self._told(self.now.controls._replace(drops=True))

    def through(self, door: Landmark) -> Walk:
        """Raises EditorError if it leads nowhere."""
        stopped = self.now._replace(controls=Controls(self.now.controls.facing))
        return self._after(self._moved(stopped, self.landmarks.beyond(door)))

    def _told(self, controls: Controls) -> Walk:
        return self._replace(now=self.now._replace(controls=controls))

    # Time

    def advanced(self, ticks: int) -> Walk:
        walk = self
        for _ in range(0 if self.hindrance else ticks):
            walk = walk._after(walk._next())
        return walk

    def rewound(self, ticks: int) -> Walk:
        """Only a run is taken up again, so that a jump can be tried from another tick."""
        if not self.past:
            raise EditorError("the walk goes back no further")
        index = max(0, len(self.past) - ticks)
        then = self.past[index]
        controls = then.controls._replace(jump_ticks=0, inches=(0, 0), drops=False)
        return self._replace(now=then._replace(controls=controls), past=self.past[:index])

    def _after(self, instant: Instant) -> Walk:
        return self._replace(now=instant, past=(*self.past[1 - _TICKS_KEPT :], self.now))

    def _next(self) -> Instant:
        terrain, (body, controls, tick, footing, since_fall) = self.terrain, self.now
        if is_standing(terrain, body):
            footing = body
        steered = steered_top_down if self.is_top_down else steered_side_on
        moved, controls = steered(terrain, body, controls)
        if since_fall is not None:
            since_fall += 1
        if footing and is_lost(terrain, moved):
            moved, controls, since_fall = footing, Controls(controls.facing), 0
        return self._moved(Instant(body, controls, tick + 1, footing, since_fall), moved)

    def _moved(self, instant: Instant, body: Body) -> Instant:
        """Entering a screen builds its table afresh, at tick 0."""
        before, after = (place_of_body(self.terrain, each)[0] for each in (instant.body, body))
        return instant._replace(body=body, tick=instant.tick if before == after else 0)

    def _ticks(self, seconds: float) -> int:
        return math.ceil(seconds * self.terrain.manifest.ticks_per_second)


def _is_footing(terrain: StageTerrain, body: Body) -> bool:
    """Whether it could still stand just there."""
    walls, _, voids = terrain.near(Rect(body.x, body.y, 1, 1))
    is_free = not any(rect.holds((body.x, body.y)) for rect in walls + voids)
    return is_free and is_standing(terrain, body)
