"""The overview's chart for a tab as it stands, and what the status line says of it."""

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.text import plural

from .chart import Chart, ChartRoom
from .context import StageContext

_LEGEND_LINES = 1


def chart_of(context: StageContext) -> Chart:
    """The view's own, unless it has none yet or the window or the stage's shape has changed."""
    room, chart, place = _room(context), context.view.chart, context.surroundings.place
    if chart and chart.room == room:
        return chart.following(place)
    used = Rect.union([context.surroundings.used, Rect(*place, 1, 1)])
    height = min(chart.card[1], room.cells[1]) if chart and chart.is_zoomed else 0
    return Chart.framing(room, used, place, height)


def _room(context: StageContext) -> ChartRoom:
    manifest, (columns, lines) = context.document.manifest, context.canvas
    (width, height), (across, down) = manifest.size, context.capabilities.cell_dots
    cells = (columns, max(1, lines - _LEGEND_LINES))
    return ChartRoom(cells, context.surroundings.places.size, width / height * down / across)


def screen_report(context: StageContext) -> str:
    """What the screen under the cursor holds, and its music."""
    stage, number = context.document, context.view.screen
    screen, chapter = stage.visible(number), stage.manifest.chapter_of(number)
    counts = f"{plural(screen.key, 'object')}, {plural(len(screen.boxes), 'box')}"
    music = chapter.music if chapter else ""
    return " · ".join(filter(None, [stage.damage(number) or counts, music]))


def extent_report(context: StageContext) -> str:
    """How much of the stage is in view, if not all of it is."""
    chart = chart_of(context)
    whole = Rect(0, 0, *chart.room.places).scaled(chart.card).moved(*chart.corner)
    across, down = chart.room.cells
    beyond = {"◂": -whole.x, "▴": -whole.y, "▾": whole.bottom - down, "▸": whole.right - across}
    more = "".join(arrow for arrow, cells in beyond.items() if cells > 0)
    return f"more {more}" if more else ""
