"""Stepping through a map's animated tiles. A tick is too short to see, so a step is a frame."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.maps.editor.context import MapContext


def step(context: MapContext, *, back: bool = False) -> None:
    """Pause, and step to the next frame of any tile in view."""
    from tui_editor.core.maps.editor.drawing.canvas import timings_in_view  # a script draws nothing

    if not (timings := timings_in_view(context)):
        raise EditorError("no animated tile is in view")
    tick = context.view.tick
    for _ in range(context.count):
        if back:
            tick = max(timing.start_of_frame(max(0, tick - 1)) for timing in timings)
        else:
            ends = (timing.end_of_frame(tick) for timing in timings)
            tick = min(filter(None, ends), default=tick)
    context.view = context.view.with_playback(context.view.playback.paused_at(tick))
