"""All that a walker can get to from one place, and the screens and named things that it can't."""

from collections.abc import Container, Sized
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.stage.document import Stage

from .arcs import arcs_of
from .doors import BlindDoor, Doors
from .flooding import Flood
from .landmarks import Landmark, Landmarks, wholes
from .leaping import Leaps
from .rules import Body, place_of_body
from .starts import body_at
from .strips import BitStrip
from .terrain import StageTerrain
from .visited import Visited

MAX_PIXELS = 144 * 1920 * 1080  # in the rectangle around the screens that hold anything
MAX_ARC_TICKS = 300
_PIECES_A_COUNT = 4096  # of the work, between counts of the screens reached so far

# A thing's name; a screen with X and Y; or None, for the stage's own start.
Start = str | tuple[int, int, int] | None


class Reach(NamedTuple):
    start: tuple[int, int, int]  # the screen, and the pixel there of the walker's middle
    visited: Visited
    screens: list[int]  # that the walker's middle gets to
    missed_screens: list[int]  # the others that hold anything
    damaged_screens: frozenset[int]  # which are among those
    things: list[Landmark]  # those with names that it touches
    missed_things: list[Landmark]  # the others, unless they are marked as out of reach
    blind_doors: list[BlindDoor]  # that it touches, but that lead nowhere

    @property
    def is_complete(self) -> bool:
        return not self.missed_screens and not self.missed_things

    def among(self, screens: Container[int]) -> Reach:
        """With only these screens, and the things on them, in its lists."""
        return self._replace(
            screens=[number for number in self.screens if number in screens],
            missed_screens=[number for number in self.missed_screens if number in screens],
            things=[thing for thing in self.things if thing.screen in screens],
            missed_things=[thing for thing in self.missed_things if thing.screen in screens],
            blind_doors=[blind for blind in self.blind_doors if blind.door.screen in screens],
        )

    @property
    def summary(self) -> str:
        counts = [_counted(self.screens, self.missed_screens, "screen")]
        if self.things or self.missed_things:
            counts.append(_counted(self.things, self.missed_things, "named thing"))
        return f"reached {' and '.join(counts)}"


def _counted(reached: Sized, missed: Sized, noun: str) -> str:
    return f"{len(reached):,} of {plural(len(reached) + len(missed), noun)}"


def reach_from(stage: Stage, start: Start, progress: Progress) -> Reach:
    """Raises EditorError if there is no such start, or no room there."""
    terrain = StageTerrain(stage)
    return find_reach(terrain, _body_at_start(terrain, start), progress)


def _body_at_start(terrain: StageTerrain, start: Start) -> Body:
    landmarks = Landmarks(terrain)
    if isinstance(start, str):
        return landmarks.body_at(landmarks.require(start))
    if start is not None:
        number, x, y = start
        return body_at(terrain, number, (x, y))
    if thing := landmarks.start():
        return landmarks.body_at(thing)
    width, height = terrain.manifest.size
    return body_at(terrain, min(terrain.screens_in_play(), default=1), (width // 2, height // 2))


def find_reach(terrain: StageTerrain, start: Body, progress: Progress) -> Reach:
    """From a body at rest. Raises EditorError at once if the search would be too large."""
    in_play = terrain.screens_in_play()
    extent = Rect.union(map(terrain.manifest.area_of, in_play))
    _require_within_limits(terrain, extent)
    landmarks = Landmarks(terrain)
    things: list[Landmark] = []
    for number in progress.each(in_play):
        terrain.within(terrain.positions_on(number))  # here, where it can be cancelled
        things += landmarks.on_screen(number)

    # The extent has a rim of walls, so that the search needn't look out for its edges.
    search = (Leaps if terrain.walker.gravity else Flood)(terrain, extent.grown(1))
    doors = Doors([thing for thing in things if thing.to], landmarks)
    entrances, unseen = [start], set(in_play)
    progress.done = 0
    while entrances:
        for body in entrances:
            search.add(body.x, body.y)
        entrances = doors.entrances_from(_worked_through(search, terrain, unseen, progress))

    visited = Visited(search.strips.made.values(), terrain.walker.size)
    number, (x, y) = place_of_body(terrain, start)
    reach = Reach(
        (number, x, y), visited, [], [], frozenset(terrain.damaged), [], [], sorted(doors.blind)
    )
    for number in in_play:
        is_reached = visited.has_any(terrain.positions_on(number))
        (reach.screens if is_reached else reach.missed_screens).append(number)
    for pieces in wholes([thing for thing in things if thing.name], terrain.manifest):
        progress.check()
        if any(piece.touch and visited.has_any(piece.touch) for piece in pieces):
            reach.things.append(pieces[0])
        elif pieces[0].is_wanted:
            reach.missed_things.append(pieces[0])
    return reach


def _require_within_limits(terrain: StageTerrain, extent: Rect) -> None:
    if extent.width * extent.height > MAX_PIXELS:
        raise EditorError(
            f"the screens in use span {extent.width:,}×{extent.height:,} pixels; "
            "reach takes up to as many as 144 screens of 1920×1080 have"
        )
    ticks = max(map(len, arcs_of(terrain.walker))) if terrain.walker.gravity else 0
    if ticks > MAX_ARC_TICKS:
        raise EditorError(
            f"with so little gravity a jump or a fall gathers speed for {ticks:,} ticks, and "
            f"reach follows up to {MAX_ARC_TICKS}; raise gravity under [walker] in stage.toml"
        )


def _worked_through(
    search: Leaps | Flood, terrain: StageTerrain, unseen: set[int], progress: Progress
) -> set[BitStrip]:
    """Run a search until it is dry. Returns the strips in which it has found more."""
    strips = set()
    for pieces, strip in enumerate(search.run(), start=1):
        strips.add(strip)
        progress.check()
        if pieces % _PIECES_A_COUNT == 0:
            visited = Visited(search.strips.made.values(), terrain.walker.size)
            unseen -= {each for each in unseen if visited.has_any(terrain.positions_on(each))}
            progress.done = max(0, progress.total - len(unseen) - 1)
    return strips
