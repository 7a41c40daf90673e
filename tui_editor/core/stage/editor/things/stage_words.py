"""The names, classes and properties in use all over a stage, for completion."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import folded
from tui_editor.core.editor.replies import AnyJob, Job
from tui_editor.core.scene.properties.values import ThingProperty
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.data_tally import Tally, tally_of
from tui_editor.core.stage.formats.manifest_file import FIRST_FORMAT
from tui_editor.core.stage.model.door_ends import DOOR_KEY, meant_by
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.thing_data import ThingData

from .property_tree import STORED_TYPES, Properties, thing_properties
from .thing_words import BOX


def type_name(manifest: Manifest, type_number: int | None) -> str:
    return BOX if type_number is None else manifest.name_of(type_number)


class NamedThing(NamedTuple):
    data: ThingData
    type_name: str
    screen: int

    @property
    def whereabouts(self) -> str:
        return f"{self.type_name} on screen {self.screen}"


class StageWords:
    """It is kept through a tab's edits, so that only the things that changed cost time."""

    def __init__(self) -> None:
        self.is_read = False
        self.vocabulary = Vocabulary()
        self._levels: dict[int, Blob | None] = {}
        self._tallies: dict[int, Tally] = {}
        self._type_names: dict[int | None, str] = {}  # as the vocabulary has them

    def updated(self, stage: Stage, progress: Progress | None = None) -> StageWords:
        manifest, progress = stage.manifest, progress or Progress()
        if any(name != type_name(manifest, number) for number, name in self._type_names.items()):
            self.take(StageWords())
        for number, level in zip(NUMBERS, stage.levels, strict=True):
            if level is not self._levels.get(number):
                old, new = self._tallies.get(number, Tally()), tally_of(level)
                change = new.copy()
                change.subtract(old)
                self._count(change, manifest, progress)
                self._levels[number], self._tallies[number] = level, new
        self.is_read = True
        return self

    def take(self, other: StageWords) -> None:
        """What was read on another thread, which has finished with it."""
        self.is_read, self.vocabulary = other.is_read, other.vocabulary
        self._levels, self._tallies = other._levels, other._tallies
        self._type_names = other._type_names

    def _count(self, tally: Tally, manifest: Manifest, progress: Progress) -> None:
        for (type_number, data), times in tally.items():
            if times:
                progress.check()
                type_ = self._type_names[type_number] = type_name(manifest, type_number)
                examples = _examples(data.properties)
                self.vocabulary.add(data.name, data.class_name, examples, times, type_)

    def named_from(self, start: str) -> Iterator[NamedThing]:
        """The things whose names start so, in the order of screens."""
        start = folded(start)
        for number in sorted(self._tallies):
            for (type_number, data), times in self._tallies[number].items():
                if (name := data.name) and folded(name).startswith(start):
                    yield from [NamedThing(data, self._type_names[type_number], number)] * times

    def named(self, name: str) -> list[NamedThing]:
        return [thing for thing in self.named_from(name) if folded(thing.data.name) == folded(name)]

    def end_of_door(self, name: str, door: NamedThing) -> NamedThing | None:
        """Where the walker would come out, which is never at the door itself."""
        namesakes = self.named(name)
        if door in namesakes:
            namesakes.remove(door)
        return meant_by(name, namesakes, lambda thing: thing.data.name)

    def doors_to(self, name: str) -> int:
        uses = self.vocabulary.uses_of(DOOR_KEY, "", name)
        return sum(times for entry, times in uses if folded(entry.text) == folded(name))


def reading_job(words: StageWords, stage: Stage) -> AnyJob | None:
    """Has the words ready before completion wants them. A stage of the first format has none."""
    if words.is_read or stage.manifest.format == FIRST_FORMAT:
        return None
    return Job(
        "",
        work=lambda progress: StageWords().updated(stage, progress),
        then=lambda _, read: words.take(read),
        lane="words",
        is_stale=lambda _: words.is_read,
    )


def directory_vocabulary(manifest: Manifest) -> Vocabulary:
    vocabulary = Vocabulary()
    for entry in manifest.objects.values():
        vocabulary.add_properties(entry.name, _examples(entry.properties))
    return vocabulary


def _examples(properties: Properties) -> list[ThingProperty]:
    """Those that another thing could be given: a place in a list means nothing elsewhere."""
    entries = thing_properties(properties, {})
    return [entry for entry in entries if entry.type.base in STORED_TYPES and not _is_listed(entry)]


def _is_listed(entry: ThingProperty) -> bool:
    parent = entry.parent
    return parent is not None and (parent.type.base == "list" or _is_listed(parent))
