"""Restacking a selection that spans screens, each of which has its own drawing order."""

from collections.abc import Sequence
from functools import partial

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import plural
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import arranging
from tui_editor.core.scene.commands.arranging import Stacking
from tui_editor.core.scene.plane import ThingRef, rows_by_layer
from tui_editor.core.scene.selection import take_in_band
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.crossing import Crossing
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import OBJECTS
from tui_editor.core.stage.model.screen import Screen

from .edits import run_over_screens
from .following import Outcome
from .whereabouts import on_screens


def stack_on_each_screen(context: StageContext, way: Stacking) -> Reply:
    context.require_in_view()
    take_in_band(context)
    stage, view, count = context.document, context.view, context.count
    selections = dict(view.selections)
    by_layer = {number: rows_by_layer(refs) for number, refs in selections.items()}
    objects = {number: rows[OBJECTS] for number, rows in by_layer.items() if OBJECTS in rows}
    if not objects:
        raise EditorError("this works on objects; none is selected")
    focus = view.scene.focus

    def restacked(number: int, rows: Sequence[int], screen: Screen) -> Screen:
        nonlocal focus
        order = arranging.restacking(screen.key, rows, way, count)
        new_refs = {ThingRef(OBJECTS, old): ThingRef(OBJECTS, new) for new, old in enumerate(order)}
        selections[number] = frozenset(new_refs.get(ref, ref) for ref in selections[number])
        if focus and number == view.screen:
            focus = new_refs.get(focus, focus)
        return edits.picked(screen, range(len(screen.boxes)), order)

    def work(progress: Progress) -> tuple[Outcome, None]:
        crossing = Crossing(stage, view.screen, objects)
        for number, rows in progress.each(list(objects.items())):
            crossing.change(number, partial(restacked, number, rows))
        after = view.with_scene(view.scene._replace(focus=focus))
        return Outcome(crossing.stage, after.selecting(selections, crossing.stage)), None

    name = plural(sum(map(len, objects.values())), "object") + on_screens(objects, view.screen)
    return run_over_screens(
        context, objects, work, lambda *_: arranging.stacking_message(way, name)
    )
