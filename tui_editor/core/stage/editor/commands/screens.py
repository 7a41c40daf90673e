"""The overview, and copying, swapping and clearing whole screens. Chapters keep their numbers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Direction, Point
from tui_editor.core.base.progress import Progress
from tui_editor.core.editor.command import Commands, Text, arrow_keys
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Job, Reply
from tui_editor.core.stage.changes.copied_rows import CopiedTypes, copied_types
from tui_editor.core.stage.changes.whole_screens import (
    WholeScreen,
    copies_of,
    sources_by_target,
    swapped,
    with_whole_screens,
)
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.screen_marks import ScreenMarks
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT, backdrop_name
from tui_editor.core.stage.model.manifest import Manifest

from .screen_ranges import named, screens_meant, spend_marks, typed_lists

commands = Commands("Screens", "overview")


class CopiedScreens(NamedTuple):
    screens: Mapping[int, WholeScreen]  # by the numbers that they had
    columns: int  # of their stage
    size: Point
    types: CopiedTypes


@commands.add("overview", "stage:o")
def overview(context: StageContext) -> Reply:
    """See all 144 screens."""
    context.view = context.view._replace(page="overview")
    return None


@commands.add("leave", "enter o escape object:w object:enter object:escape")
def leave(context: StageContext) -> Reply:
    """Go back to the screen."""
    context.view = context.view.on_screen()
    return None


@commands.add("neighbour", arrow_keys("hjkl"))
def neighbour(context: StageContext, direction: Direction) -> Reply:
    """Go to the screen on one side."""
    number = context.view.screen
    for _ in range(context.count):
        number = context.document.manifest.neighbour(number, direction) or number
    context.view = context.view.entering(number)
    return None


def _over[T](
    screens: Collection[int],
    verb: str,
    work: Callable[[Progress], T],
    then: Callable[[StageContext, T], Reply],
    context: StageContext,
) -> Reply:
    """At once for a screen or two, and as a job for more."""
    if len(screens) <= 2:
        return then(context, work(Progress()))
    return Job(f"{verb} {named(screens)}", work, then)


def _taking(message: str, going_to: int | None = None) -> Callable[[StageContext, Stage], Reply]:
    """What ends a command that has replaced some screens."""

    def take(context: StageContext, stage: Stage) -> Reply:
        context.document = stage
        view = context.view.deselected().unmarked()
        context.view = view.entering(going_to or view.screen)
        return message

    return take


def _moving(stage: Stage, moves: Mapping[int, int]) -> Callable[[Progress], Stage]:
    """Every source is read before any target is written, so the two may overlap."""

    def work(progress: Progress) -> Stage:
        copies = copies_of(stage, sorted(set(moves.values())), progress)
        screens = {target: copies[source] for target, source in moves.items()}
        are_known_sound = screens.keys() <= copies.keys()
        return with_whole_screens(stage, screens, progress, force=are_known_sound)

    return work


def _two_sides(
    context: StageContext, lists: Sequence[frozenset[int]]
) -> tuple[frozenset[int], frozenset[int]]:
    return (lists[0] if len(lists) == 2 else screens_meant(context)), lists[-1]


def _chapter_note(manifest: Manifest, moves: Mapping[int, int]) -> str:
    chapter_of = manifest.chapter_of
    stay = all(chapter_of(target) == chapter_of(source) for target, source in moves.items())
    return "" if stay else "; chapters keep their numbers"


@commands.add("copy-screen", "y")
def copy_screen(context: StageContext, to: Text | None = None) -> Reply:
    """Copy this screen or the marked ones, to the clipboard or over a range.
    `copy-screen 1-3 to 13` names both sides.
    """
    stage, manifest = context.document, context.document.manifest
    if not (lists := typed_lists(to, most=2)):
        return _copy_to_clipboard(context, screens_meant(context))
    sources, targets = _two_sides(context, lists)
    moves = sources_by_target(sources, manifest.columns, targets, manifest)
    finish = _taking(f"Copied {named(sources)} over {named(moves)}", going_to=min(moves))
    return _over(moves, "Copying over", _moving(stage, moves), finish, context)


def _copy_to_clipboard(context: StageContext, numbers: frozenset[int]) -> Reply:
    stage = context.document

    def work(progress: Progress) -> CopiedScreens:
        screens = copies_of(stage, sorted(numbers), progress)
        used = (number for screen in screens.values() for number in screen.type_numbers)
        types = copied_types(used, stage.directory)
        return CopiedScreens(screens, stage.manifest.columns, stage.manifest.size, types)

    def finish(context: StageContext, clip: CopiedScreens) -> Reply:
        context.clipboard = clip
        spend_marks(context)
        return f"Copied {named(numbers)}"

    return _over(numbers, "Copying", work, finish, context)


@commands.add("paste-screen", "p")
def paste_screen(context: StageContext, screens: Text | None = None) -> Reply:
    """Put the copied screens down from this one on, or fill the marked ones or a range."""
    from tui_editor.core.stage.changes.type_import import with_types  # few scripts paste

    if not isinstance(clip := context.clipboard, CopiedScreens):
        raise EditorError("the clipboard holds no screen; copy one first")
    targets, manifest = screens_meant(context, screens), context.document.manifest
    moves = sources_by_target(clip.screens, clip.columns, targets, manifest)
    stage, numbers, remarks = with_types(context.document, clip.types)

    def work(progress: Progress) -> Stage:
        sources = progress.each(list(clip.screens))
        copies = {source: clip.screens[source].renumbered(numbers) for source in sources}
        pasted = {target: copies[source] for target, source in moves.items()}
        return with_whole_screens(stage, pasted, progress)

    message = "; ".join([f"Pasted over {named(moves)}", *remarks])
    if clip.size != manifest.size:
        message += "; copied at {}×{}, and not scaled".format(*clip.size)
    return _over(moves, "Pasting over", work, _taking(message), context)


@commands.add("swap-screens", "s", repeats=False)
def swap_screens(context: StageContext, other: Text | None = None) -> Reply:
    """Swap this screen or the marked ones with others; without a number, do it on each side.
    `swap-screens 1-3 with 13` names both sides.
    """
    view, stage, manifest = context.view, context.document, context.document.manifest
    if lists := typed_lists(other, most=2):
        one, others = _two_sides(context, lists)
    elif view.swapping:
        one, others = view.marked_screens(manifest), frozenset({view.screen})
    else:
        return _start_swap(context)
    moves = swapped(one, others, manifest)
    if len(one) < len(others):
        one, others = others, one
    there = [target for target, source in moves.items() if source in one]
    if len(one) == 1:
        message = f"Swapped screens {min(moves)} and {max(moves)}"
    elif one.isdisjoint(there):
        message = f"Swapped {named(one)} with {named(there)}"
    else:
        message = f"Moved {named(one)} to {named(there)}, and the others into the gap"
    finish = _taking(message + _chapter_note(manifest, moves))
    return _over(moves, "Swapping", _moving(stage, moves), finish, context)


def _start_swap(context: StageContext) -> Reply:
    screens = screens_meant(context)
    context.view = context.view._replace(marks=ScreenMarks(screens), swapping=min(screens))
    if len(screens) == 1:
        return f"Now go to the screen to swap with {min(screens)}, and swap again"
    return f"Now go to where screen {min(screens)} should be, and swap again"


@commands.add("clear-screen", "x delete")
def clear_screen(
    context: StageContext, screens: Text | None = None, *, force: bool = False
) -> Reply:
    """Empty this screen, the marked ones or a range like `1-12, 20`. --force clears damage too."""
    stage, numbers = context.document, screens_meant(context, screens)

    def work(progress: Progress) -> Stage:
        cleared = dict.fromkeys(sorted(numbers), WholeScreen())
        return with_whole_screens(stage, cleared, progress, force=force)

    return _over(numbers, "Clearing", work, _taking(f"Cleared {named(numbers)}"), context)


@commands.add("backdrop")
def backdrop(context: StageContext, file: PathText, screens: Text | None = None) -> Reply:
    """Make a PNG the backdrop of this screen, the marked ones or a range; `none` removes it."""
    numbers = screens_meant(context, screens)
    names = list(map(backdrop_name, numbers))
    spend_marks(context)
    if file == "none":
        context.document = context.document.with_files(dict.fromkeys(names))
        return f"Removed the backdrop of {named(numbers)}"
    blob = Blob.of(read_bytes(user_path(file), PICTURE_LIMIT))
    try:
        if not blob.data.startswith(b"\x89PNG"):
            raise FormatError("byte 0: expected a PNG")
        frames = decode_image(blob.data).frames
    except FormatError as error:
        raise error.within(file) from None
    context.document = context.document.with_files(dict.fromkeys(names, blob))
    caveat = "; only its first frame is shown" if len(frames) > 1 else ""
    return f"Set the backdrop of {named(numbers)}{caveat}"
