"""Edits that reach other screens: to a selection that spans them, by a move, and by a paste.

Each is one undo step, and runs as a job if the screens hold much.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.editor.replies import Edited, Job, Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import take_in_band
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.clip_homes import ClipHomes
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.changes.crossing import Crossing, corners_off, hold_more_than
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext, arrived
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.model.straying import HERE, screens_away, start_within

from .following import Outcome, following, showing_delivered
from .gathering import GatheredContext
from .whereabouts import on_screens

_THINGS_AT_ONCE = 5_000
_BYTES_AT_ONCE = 10 * _THINGS_AT_ONCE  # of level files
_BYTES_TO_DRAG = 10 * _BYTES_AT_ONCE  # a drag can't wait for a job at each motion


def _is_heavy(stage: Stage, screens: Iterable[int]) -> bool:
    """Whether work on these screens would hold up the keys."""
    return hold_more_than(_BYTES_AT_ONCE, stage, screens)


def run_over_screens[T](
    context: StageContext,
    screens: Collection[int],
    work: Callable[[Progress], tuple[Outcome, T]],
    then: Callable[[StageContext, Outcome, T], Reply],
    *,
    is_long: bool = False,
) -> Reply:
    """`work` may read only values that never change. `then` gets the context with its outcome."""

    def finish(context: StageContext, done: tuple[Outcome, T]) -> Reply:
        outcome, result = done
        context.document = outcome.stage
        # The clock has run on meanwhile, and only the screen and the scene are the edit's.
        view = context.view.on_screen().entering(outcome.view.screen)
        context.view = view.with_scene(outcome.view.scene)
        return then(context, outcome, result)

    if context.scene.drag and hold_more_than(_BYTES_TO_DRAG, context.document, screens):
        raise EditorError("these screens hold too much to drag across; move with the keys")
    if context.scene.drag or not (is_long or _is_heavy(context.document, screens)):
        return finish(context, work(Progress()))
    return Job(f"Working on {plural(len(screens), 'screen')}", work, finish)


# A selection that spans screens


def on_whole_selection[T](
    context: StageContext,
    command: Callable[[StageContext], T],
    then: Callable[[StageContext, T], Reply],
) -> Reply:
    context.require_in_view()
    take_in_band(context)
    selections = context.view.selections
    # A job's thread mustn't share the memo that the canvas is drawn with.
    memo = Memo() if _is_heavy(context.document, selections) else context.memo

    def work(progress: Progress) -> tuple[Outcome, tuple[T, object]]:
        gathered = GatheredContext(context, selections, memo, progress)
        result = command(gathered)
        return gathered.put_back(progress), (result, gathered.clipboard)

    def finish(context: StageContext, outcome: Outcome, done: tuple[T, object]) -> Reply:
        result, context.clipboard = done
        return _with_remarks(then(context, result), outcome.remarks)

    return run_over_screens(context, selections, work, finish)


def _with_remarks(reply: Reply, remarks: Sequence[str]) -> Reply:
    if isinstance(reply, Edited):
        return reply._replace(message=words.with_remarks(reply.message, remarks))
    return words.with_remarks(reply, remarks) if isinstance(reply, str) else reply


def sample_of_selection(context: StageContext, things: int) -> StageContext:
    """Only the first screens are read, since completion asks at each key."""
    sample = {}
    for number, refs in context.view.selections.items():
        sample[number] = frozenset(sorted(refs)[:things])
        things -= len(refs)
        if things <= 0 or _is_heavy(context.document, sample):
            break
    return GatheredContext(context, sample, context.memo, Progress())


# Going over an edge


def carry_over(context: StageContext, shifts: Mapping[ThingRef, Point]) -> Sequence[str]:
    """Of the things on the screen in view, which have just moved by so much."""
    stage, view, screen = context.document, context.view, context.editable_screen()
    if not (suspects := corners_off(screen, shifts, stage.manifest.size)):
        return ()
    crossing, their_shifts = Crossing(stage, view.screen), {ref: shifts[ref] for ref in suspects}
    crossing.change(
        view.screen, lambda old: crossing.without_leavers(view.screen, old, their_shifts)
    )
    if crossing.destinations:
        crossing.deliver(Progress())
        context.document, context.view = crossing.stage, following(crossing, view)
    return crossing.remarks(len(shifts))


def paste_across(context: StageContext, floating: object) -> Reply:
    """Put a paste down at the cursor, unless it all stays on the screen in view."""
    stage, homes = context.document, ClipHomes()
    remarks: Sequence[str] = ()
    if isinstance(floating, CopiedRows):
        stage, clip, remarks = context.memo(arrived)(stage, floating)
        homes = floating.homes
    else:
        assert isinstance(floating, Screen)
        clip = floating
    if not homes.screens and start_within(clip, context.scene.cursor, stage.manifest.size):
        return None

    def report(context: StageContext, crossing: Crossing) -> str:
        delivered = crossing.delivered()
        if focus := context.scene.focus:
            what = words.named(context.plane, [focus])
        else:
            what = words.counted({"object": len(clip.objects), "box": len(clip.boxes)})
        if len(delivered) == 1:
            whole = Rect.union(map(context.plane.area, delivered[context.view.screen]))
            what += f" at {whole.x},{whole.y}"
        message = f"Pasted {what}{on_screens(delivered, started_on)}"
        return words.with_remarks(message, [*crossing.remarks(sum(map(len, clip))), *remarks])

    started_on, rows = context.view.screen, edits.shifted(clip, *context.scene.cursor)
    return _lay(context, stage, rows, homes, report)


def lay_row(context: StageContext, rows: Screen, message: str) -> Reply:
    """Add objects that run past an edge of the screen in view."""
    stage, started_on = context.document, context.view.screen

    def report(_: StageContext, crossing: Crossing) -> str:
        where = on_screens(crossing.delivered(), started_on)
        if beyond := crossing.past_the_edge:
            where += f", {beyond:,} off the screen"
        return words.with_remarks(message + where, crossing.remarks(rows.key))

    # A row that starts out of view is one that is meant to drift in.
    starts_out_of_view = screens_away(rows.objects[0], stage.directory) != HERE
    return _lay(context, stage, rows, ClipHomes(), report, heeds_drift=starts_out_of_view)


def _lay(
    context: StageContext,
    stage: Stage,
    rows: Screen,
    homes: ClipHomes,
    report: Callable[[StageContext, Crossing], Reply],
    *,
    heeds_drift: bool = True,
) -> Reply:
    """Add things to `stage`, each on the screen where it lies, from the one in view."""
    context.require_editable()
    view, manifest = context.view, stage.manifest
    left, top, width, height = manifest.area_of(view.screen)
    places = {((left + row.x) // width, (top + row.y) // height) for part in rows for row in part}
    screens = {manifest.screen_at(*place) or view.screen for place in places}

    def work(progress: Progress) -> tuple[Outcome, Crossing]:
        crossing = Crossing(stage, view.screen, screens)
        crossing.lay(rows, homes, heeds_drift)
        crossing.deliver(progress)
        return Outcome(crossing.stage, showing_delivered(crossing, view)), crossing

    def finish(context: StageContext, _: Outcome, crossing: Crossing) -> Reply:
        return report(context, crossing)

    return run_over_screens(
        context, screens, work, finish, is_long=sum(map(len, rows)) > _THINGS_AT_ONCE
    )
