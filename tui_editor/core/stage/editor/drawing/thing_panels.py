"""The top of a stage's side panel: the thing in hand, or else what the lines of boxes mean.

Both take the same rows where they can, so that the list beneath stays put as the cursor moves.
"""

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.thing_panel import add_thing
from tui_editor.core.scene.words import pick_line
from tui_editor.core.stage.editor.things.plane import ScreenPlane
from tui_editor.core.stage.model.walker import Role
from tui_editor.core.stage.render.box_styles import SIGNS, inks_on_paper

_USUAL_ROWS = 10
_LEGEND: dict[Role, tuple[str, str]] = {
    "solid": ("solid", "no class"),
    "ledge": ("ledge", "class one-way"),
    "open": ("trigger", "other classes"),
}


def thing_panel(
    plane: ScreenPlane, ref: ThingRef, selected: int, size: Point, theme: Theme
) -> Panel:
    panel, row = Panel(size, theme), pick_line(plane, ref).removeprefix("pick ")
    add_thing(panel, plane, ref, f"1 of {selected:,}" if selected > 1 else row)
    return _padded(panel, size)


def legend_panel(heading: str, size: Point, theme: Theme) -> Panel:
    panel, inks = Panel(size, theme), inks_on_paper(theme)
    panel.line((heading, theme.dim))
    panel.heading("Boxes")
    for role, (name, classes) in _LEGEND.items():
        panel.line((f"{SIGNS[role]} {name:<9}", inks[role]), (classes, theme.dim))
    return _padded(panel, size)


def _padded(panel: Panel, size: Point) -> Panel:
    _, height = size
    while height - panel.room < min(_USUAL_ROWS, height // 2):
        panel.line()
    return panel
