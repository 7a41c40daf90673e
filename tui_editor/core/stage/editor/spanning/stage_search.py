"""Reading every screen for the things that a word finds, or for a list of all that there are.

A thing's words depend only on its type and its data, so of those that share both, one is asked.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import folded, shortened
from tui_editor.core.scene.plane import Thing, ThingRef
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import plane_of
from tui_editor.core.stage.editor.things.plane import BOXES, OBJECTS, ScreenPlane

MOST_FOUND = 500_000  # each takes memory in every command on the selection
MOST_LISTED = 5_000


class _Alike(NamedTuple):
    """Things of one screen that the same words find."""

    first: Thing
    layer: int
    rows: Sequence[int]

    @property
    def refs(self) -> Iterator[ThingRef]:
        return map(ThingRef, repeat(self.layer), self.rows)


class Listed(NamedTuple):
    thing: Thing
    screen: int
    noun: str
    row: int


class WordUse(NamedTuple):
    word: str  # in one of its spellings
    things: int
    screens: frozenset[int]


class StageSearch:
    """One pass over a stage, which may be on a job's thread."""

    def __init__(self, stage: Stage, progress: Progress) -> None:
        self.damaged: list[int] = []
        self._stage = stage
        self._progress = progress
        self._spellings: dict[str, str] = {}  # by folded word, like the next two
        self._counts = Counter[str]()
        self._screens: defaultdict[str, set[int]] = defaultdict(set)

    def things_called(self, text: str) -> Selections:
        wanted, found = folded(text), {}
        for number, _, groups in self._screen_by_screen():
            if self._counts[wanted] > MOST_FOUND:
                raise EditorError(
                    f"over {MOST_FOUND:,} things are called '{shortened(text)}', which is more "
                    "than can be selected at once"
                )
            matching = (group for group in groups if wanted in _words_of(group.first))
            if refs := frozenset(ref for group in matching for ref in group.refs):
                found[number] = refs
        return found

    def listing(self) -> tuple[Sequence[Listed], int]:
        """As many things as a list can hold, and how many there are in all.

        If they are too many, those with neither a name nor a class are the first to be left out.
        """
        titled: list[Listed] = []
        plain: list[Listed] = []
        total = 0
        for number, plane, groups in self._screen_by_screen():
            for first, layer, rows in groups:
                total += len(rows)
                listed = titled if first.name or first.class_ else plain
                noun = plane.layers[layer].noun
                for row in rows[: MOST_LISTED - len(listed)]:
                    listed.append(Listed(plane.thing(ThingRef(layer, row)), number, noun, row))
        return (titled + plain if total <= MOST_LISTED else titled), total

    def words(self) -> list[WordUse]:
        """Of all that was read, the most used first."""
        return [
            WordUse(self._spellings[key], count, frozenset(self._screens[key]))
            for key, count in self._counts.most_common()
        ]

    def _screen_by_screen(self) -> Iterator[tuple[int, ScreenPlane, Sequence[_Alike]]]:
        memo = Memo()
        for number, stage in self._stage.screen_by_screen(self._progress):
            if stage.damage(number):
                self.damaged.append(number)
                continue
            plane = plane_of(stage, number, (), 0, memo)
            groups = _groups_of(plane)
            for group in groups:
                for key, word in _words_of(group.first).items():
                    self._spellings.setdefault(key, word)
                    self._counts[key] += len(group.rows)
                    self._screens[key].add(number)
            yield number, plane, groups


def _words_of(thing: Thing) -> Mapping[str, str]:
    return {folded(word): word for word in thing.words if word}


def _groups_of(plane: ScreenPlane) -> list[_Alike]:
    boxes: defaultdict[object, list[int]] = defaultdict(list)
    objects: defaultdict[object, list[int]] = defaultdict(list)
    for row, box in enumerate(plane.screen.boxes):
        boxes[id(box.data)].append(row)
    for row, placed in enumerate(plane.screen.objects):
        objects[placed.type, id(placed.data)].append(row)
    return [
        _Alike(plane.thing(ThingRef(layer, rows[0])), layer, rows)
        for layer, groups in ((BOXES, boxes), (OBJECTS, objects))
        for rows in groups.values()
    ]
