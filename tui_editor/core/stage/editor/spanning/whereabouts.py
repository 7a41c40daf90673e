"""What messages and the status say of the screens that things are on."""

from collections.abc import Collection

from tui_editor.core.stage.editor.view import StageView


def on_screens(screens: Collection[int], in_view: int | None = None) -> str:
    """` on 4 screens` or ` on screen 3`; nothing if that is the one in view."""
    if len(screens) != 1:
        return f" on {len(screens)} screens"
    (only,) = screens
    return "" if only == in_view else f" on screen {only}"


def selection_report(view: StageView) -> str:
    """For the status, when some of the selection is out of sight."""
    selections = view.selections
    total = sum(map(len, selections.values()))
    if len(selections) > 1 and not view.scene.selection:
        return f"{total:,} selected on {len(selections)} other screens"
    return f"{total:,} selected{on_screens(selections, view.screen)}"
