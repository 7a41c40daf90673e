"""Going from screen to screen."""

from typing import Literal

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import selecting
from tui_editor.core.stage.document import require_screen
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.manifest import SCREENS

commands = Commands("Move and select", "stage")


@commands.add("screen", "S overview:S")
def go_to_screen(context: StageContext, number: int) -> Reply:
    """Go to a screen, 1 to 144."""
    view = context.view.entering(require_screen(number))
    context.view = view if view.page == "overview" else view.on_screen()
    return None


@commands.add("next-screen", {"n": "", "N": "--back"})
def next_screen(context: StageContext, *, back: bool = False) -> Reply:
    """Go to the screen with the next number."""
    steps = -context.count if back else context.count
    return go_to_screen(context, (context.view.screen - 1 + steps) % SCREENS + 1)


def pick(
    context: StageContext, what: Literal["object", "box"], row: int, screen: int | None = None
) -> Reply:
    """Go to an object or a box by its row, counted from 1."""
    if screen:
        context.view = context.view.entering(require_screen(screen))
    return selecting.pick(context, what, row)
