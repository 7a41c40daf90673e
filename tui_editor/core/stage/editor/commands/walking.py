"""Going from screen to screen."""

from typing import Literal

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import selecting
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.document import require_screen
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.view import StageView
from tui_editor.core.stage.model.manifest import SCREENS

commands = Commands("Move and select", "stage")


@commands.add("screen", "S overview:S")
def go_to_screen(context: StageContext, number: int) -> Reply:
    """Go to a screen, 1 to 144."""
    view = context.view
    if view.scene.spread and not context.is_interactive:  # a script has no status to warn it
        view = view.deselected()
    view = view.entering(require_screen(number))
    context.view = view if view.page == "overview" else view.on_screen()
    return None


@commands.add("next-screen", {"n": "", "N": "--back"})
def next_screen(context: StageContext, *, back: bool = False) -> Reply:
    """Go to the screen with the next number."""
    steps = -context.count if back else context.count
    return go_to_screen(context, (context.view.screen - 1 + steps) % SCREENS + 1)


def next_(context: StageContext, *, back: bool = False) -> Reply:
    """Go to the next object or box; after a search of the stage, to the next that it found."""
    if not context.scene.spread:
        return selecting.next_(context, back=back)
    view = context.view.on_screen()
    selections = view.selections
    total = sum(map(len, selections.values()))
    index = _index_after(view, -context.count if back else context.count) % total
    number, ref = _selected_at(selections, index)
    context.view = view.entering(number)
    selecting.go_to(context, ref)
    return f"{index + 1:,} of {total:,} selected"


def _index_after(view: StageView, steps: int) -> int:
    """Among all that is selected. Without a focus, the first step is to this screen's first."""
    selection, focus = view.scene.selection, view.scene.focus
    earlier = sum(len(refs) for number, refs in view.selections.items() if number < view.screen)
    if focus is None:
        return earlier + steps - (steps > 0)
    earlier += sum(ref < focus for ref in selection)
    return earlier + steps - (steps > 0 and focus not in selection)


def _selected_at(selections: Selections, index: int) -> tuple[int, ThingRef]:
    for number, refs in selections.items():
        if index < len(refs):
            return number, sorted(refs)[index]
        index -= len(refs)
    raise IndexError(index)


def pick(
    context: StageContext, what: Literal["object", "box"], row: int, screen: int | None = None
) -> Reply:
    """Go to an object or a box by its row, counted from 1."""
    if screen:
        context.view = context.view.entering(require_screen(screen))
    return selecting.pick(context, what, row)
