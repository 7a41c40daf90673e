"""All that a walker can get to from one place, and the screens and named things that it can't."""

from collections.abc import Container, Sized
from itertools import count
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
from .terrain import StageTerrain
from .visited import Visited

MAX_PIXELS = 144 * 1920 * 1080  # in the rectangle around the screens that hold anything
MAX_BOXES = 250_000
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
    """Raises EditorError if there is no such start or no room there, or the stage is too large."""
    terrain = StageTerrain(stage)
    landmarks = Landmarks(terrain)
    in_play = terrain.screens_in_play()
    _require_within_limits(terrain, in_play)
    things: list[Landmark] = []
    damaged = set()
    for number in progress.each(in_play):
        if terrain.is_damaged(number):
            damaged.add(number)
        things += landmarks.on_screen(number)

    body = _body_at_start(terrain, landmarks, start)
    doors = Doors([thing for thing in things if thing.to], landmarks)
    visited = _search(terrain, body, doors, progress)

    screens = [number for number in in_play if visited.has_any(terrain.positions_on(number))]
    touched, missed = [], []
    for pieces in wholes([thing for thing in things if thing.name], stage.manifest):
        progress.check()
        if any(piece.touch and visited.has_any(piece.touch) for piece in pieces):
            touched.append(pieces[0])
        elif pieces[0].is_wanted:
            missed.append(pieces[0])
    number, (x, y) = place_of_body(terrain, body)
    return Reach(
        start=(number, x, y),
        visited=visited,
        screens=screens,
        missed_screens=[number for number in in_play if number not in screens],
        damaged_screens=frozenset(damaged),
        things=touched,
        missed_things=missed,
        blind_doors=sorted(doors.blind),
    )


def _require_within_limits(terrain: StageTerrain, in_play: list[int]) -> None:
    if not in_play:
        raise EditorError("this stage holds nothing to walk on; draw a box first")
    _, _, width, height = Rect.union(map(terrain.manifest.area_of, in_play))
    if width * height > MAX_PIXELS:
        raise EditorError(
            f"the screens in use span {width:,}×{height:,} pixels, and "
            "the limit for reach is as many as 144 screens of 1920×1080 have"
        )
    boxes = sum(census.boxes for census in map(terrain.stage.census, in_play) if census)
    if boxes > MAX_BOXES:
        raise EditorError(f"{boxes:,} boxes is over the limit for reach of {MAX_BOXES:,}")
    ticks = max(map(len, arcs_of(terrain.walker))) if terrain.walker.gravity else 0
    if ticks > MAX_ARC_TICKS:
        raise EditorError(
            f"a jump or a fall changes speed for {ticks:,} ticks, and the limit for reach is "
            f"{MAX_ARC_TICKS}; raise gravity under [walker] in stage.toml"
        )


def _body_at_start(terrain: StageTerrain, landmarks: Landmarks, start: Start) -> Body:
    if isinstance(start, str):
        return landmarks.body_at(landmarks.require(start))
    if start is not None:
        number, x, y = start
        return body_at(terrain, number, (x, y))
    if thing := landmarks.start():
        return landmarks.body_at(thing)
    width, height = terrain.manifest.size
    return body_at(terrain, terrain.screens_in_play()[0], (width // 2, height // 2))


def _search(terrain: StageTerrain, start: Body, doors: Doors, progress: Progress) -> Visited:
    """It goes as far as it can, then through the doors that it has come to, and so on."""
    unseen = set(terrain.screens_in_play())
    # The extent has a rim of walls, so that the search needn't look out for its edges.
    extent = Rect.union(map(terrain.manifest.area_of, unseen)).grown(1)
    search = (Leaps if terrain.walker.gravity else Flood)(terrain, extent)
    entrances, pieces, progress.done = [start], count(1), 0
    while entrances:
        for body in entrances:
            search.add(body.x, body.y)
        changed = set()
        for strip in search.run():
            changed.add(strip)
            progress.check()
            if next(pieces) % _PIECES_A_COUNT == 0:
                visited = Visited(search.strips.made.values(), terrain.walker.size)
                unseen -= {each for each in unseen if visited.has_any(terrain.positions_on(each))}
                progress.done = max(0, progress.total - len(unseen) - 1)
        entrances = doors.entrances_from(changed)
    return Visited(search.strips.made.values(), terrain.walker.size)
