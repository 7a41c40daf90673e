"""What surrounds a map's canvas: the side panel and the status."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, Span
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.layers.names import is_locked
from tui_editor.core.scene.properties.thing_panel import thing_in_hand
from tui_editor.core.scene.status import cursor_report, scale_report

from .layers_panel import layers_panel
from .object_panel import object_panel
from .tile_status import tile_report

_FEWEST_ROWS_OF_LAYERS = 4


def status(context: MapContext) -> Status:
    view, theme = context.view, context.theme
    if view.is_painting:
        position, under_cursor, note = tile_report(context)
    else:
        x, y = view.scene.cursor
        position, under_cursor, note = f"{x},{y}", cursor_report(context), scale_report(context)
    if view.playback.is_previewing:
        note = view.playback.report
    mode = view.mode.for_viewing() if context.is_read_only else view.mode
    return Status(
        _heading(context), mode.name, position, under_cursor, (note, theme.dim), mode.hints
    )


def _heading(context: MapContext) -> list[Span]:
    document, view, theme = context.document, context.view, context.theme
    cells = document.cells
    size = "infinite" if document.spec.infinite else f"{cells.width}×{cells.height}"
    if not document.layers:
        return [(size, theme.dim)]
    spans = [
        ("layer ", theme.dim),
        (shortened(document.layers[view.layer].name, 24), theme.ink | BOLD),
    ]
    if view.is_alone:
        spans.append((" alone", theme.warning))
    elif view.layer not in context.shown_layers:
        spans.append((" hidden", theme.warning))
    if is_locked(document, view.layer):
        spans.append((" locked", theme.warning))
    return [*spans, (f" · {size}", theme.dim)]


def panel(context: MapContext, size: Point) -> Panel:
    """The object in hand above the layers, which get whatever room it leaves."""
    if context.view.is_painting or not (ref := thing_in_hand(context)):
        return layers_panel(context, size)
    selected = len(context.scene.selection)
    above = context.memo(object_panel)(context.plane, ref, selected, size, context.theme)
    if above.room <= _FEWEST_ROWS_OF_LAYERS:
        return above
    return context.memo(Panel.above)(above, layers_panel(context, (size[0], above.room - 1)))
