"""Copying whole screens, and where the copies go. A screen is moved as bytes where it can be."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.formats.level_file import decode_level, encode_level
from tui_editor.core.stage.model.manifest import SCREENS, Manifest
from tui_editor.core.stage.model.screen import Screen

from . import edits


class WholeScreen(NamedTuple):
    level: Blob | None = None  # None if it has no things
    backdrop: Blob | None = None
    type_numbers: frozenset[int] = frozenset()

    def renumbered(self, numbers: Mapping[int, int]) -> WholeScreen:
        if not self.level or self.type_numbers.isdisjoint(numbers):
            return self
        screen = decode_level(self.level.data).screen
        level = Blob.of(encode_level(edits.retyped(screen, numbers, range(screen.key))))
        now = frozenset(numbers.get(number, number) for number in self.type_numbers)
        return WholeScreen(level, self.backdrop, now)


def copies_of(stage: Stage, numbers: Sequence[int], progress: Progress) -> dict[int, WholeScreen]:
    """All is read at once, since the files may be gone by the time that the copies are saved."""
    return {number: _copy_of(stage.borrowing(number), number) for number in progress.each(numbers)}


def _copy_of(stage: Stage, number: int) -> WholeScreen:
    screen, level = stage.screen(number), stage.levels[number - 1]
    if screen == Screen() or not level:
        level = None
    elif stage.needs_key(number):
        level = Blob.of(encode_level(screen))
    else:
        level = level.bare()
    type_numbers = frozenset(placed.type for placed in screen.objects)
    return WholeScreen(level, _backdrop_of(stage, number), type_numbers)


def _backdrop_of(stage: Stage, number: int) -> Blob | None:
    pictures = stage.directory.pictures
    backdrop = pictures.get(backdrop_name(number))
    # A folder of backdrops that links out of the stage stands as one file, which can't be read.
    if (folder := pictures.get("backdrops")) and folder.is_refused:
        backdrop = folder
    try:
        return Blob.of(backdrop.data) if backdrop else None
    except FormatError as error:
        raise error.within(backdrop_name(number)) from None


def with_whole_screens(
    stage: Stage, screens: Mapping[int, WholeScreen], progress: Progress, *, force: bool = False
) -> Stage:
    """A damaged screen is replaced only by force."""
    backdrops = {}
    for number in progress.each(list(screens)):
        stage.census(number)  # which reads the old file, as the base for any later merge
        if not force and (damage := stage.borrowing(number).damage(number)):
            raise EditorError(f"{damage}; mend the file, or use 'clear-screen --force'")
        level, backdrop, _ = screens[number]
        if not level and number in stage.had_files:
            level = Blob.of(encode_level(Screen()))
        stage = stage.with_level(number, level)
        if backdrop or backdrop_name(number) in stage.directory.pictures:
            backdrops[backdrop_name(number)] = backdrop
    return stage.with_files(backdrops) if backdrops else stage


def sources_by_target(
    sources: Collection[int], columns: int, targets: Collection[int], manifest: Manifest
) -> dict[int, int]:
    """Which copy goes on each screen. The copies are from a stage of so many `columns`.

    One target is where the first goes. More take the copies in order, over and over.
    """
    sources, targets = sorted(sources), sorted(targets)
    if len(targets) == 1:
        targets = _laid_out_from(targets[0], sources, columns, manifest)
    if len(targets) % len(sources):
        raise EditorError(
            f"{len(sources)} screens don't go evenly into {len(targets)}; "
            "give as many, or only the first"
        )
    return dict(zip(targets, cycle(sources)))


def _laid_out_from(
    first: int, sources: Sequence[int], columns: int, manifest: Manifest
) -> list[int]:
    """In the shape that they had on the map, if that fits; otherwise by their numbers."""
    (left, top), (first_row, first_column) = (
        manifest.position_of(first),
        divmod(sources[0] - 1, columns),
    )
    shaped = []
    for source in sources:
        row, column = divmod(source - 1, columns)
        if target := manifest.screen_at(left + column - first_column, top + row - first_row):
            shaped.append(target)
    if len(shaped) == len(sources):
        return shaped
    counted = [first + source - sources[0] for source in sources]
    if counted[-1] > SCREENS:
        raise EditorError(
            f"from screen {first}, {plural(len(sources), 'screen')} would run on to "
            f"{counted[-1]}, and the last is {SCREENS}"
        )
    return counted


def swapped(one: Collection[int], other: Collection[int], manifest: Manifest) -> dict[int, int]:
    """Which screen goes on each. A single screen stands for as many as the other side has.

    Where the two overlap, `one` moves in a piece, and what it displaces fills the room it left.
    """
    if len(one) == 1 < len(other):
        one, other = other, one
    if len(other) not in (1, len(one)):
        raise EditorError(
            f"can't swap {len(one)} screens with {len(other)}; give as many, or only the first"
        )
    moves = sources_by_target(one, manifest.columns, other, manifest)
    vacated, displaced = sorted(set(one) - moves.keys()), sorted(moves.keys() - set(one))
    return moves | dict(zip(vacated, displaced, strict=True))
