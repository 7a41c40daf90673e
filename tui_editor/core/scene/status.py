"""What the status line says of a plane."""

from tui_editor.core.graphics.camera import is_whole

from .context import AnySceneContext
from .selection import at_cursor, under_cursor


def cursor_report(context: AnySceneContext) -> str:
    """The rectangle being dragged out, or what is selected and what is under the cursor."""
    scene = context.scene
    if band := scene.band_area:
        text = f"{band.width}×{band.height} at {band.x},{band.y}"
        return f"{context.spread_report}; {text}" if scene.selected_elsewhere else text
    ref = under_cursor(context)
    if ref and scene.edge and not scene.selected_elsewhere:
        return f"{scene.edge} edge of {context.plane.described(ref)}"
    if held := scene.held_point:
        total = len(context.plane.points(held.ref))
        return f"point {held.place + 1} of {total} of {context.plane.thing(held.ref).label}"
    parts = []
    if scene.selected_elsewhere:
        parts.append(context.spread_report + (f", by the {scene.edge} edge" if scene.edge else ""))
    elif scene.selection:
        parts.append(f"{len(scene.selection):,} selected")
    if ref:
        plane = context.plane
        text = plane.described(ref)
        if problem := plane.thing(ref).problem:
            text += f": {problem}"
        if not scene.focus and (others := len(at_cursor(context)) - 1):
            text += f" +{others}"
        parts.append(text)
    return "; ".join(parts)


def scale_report(context: AnySceneContext) -> str:
    """The zoom, and how far the cursor steps."""
    across, down = context.scene.grid
    grid = f"grid {across}" if across == down else f"grid {across}×{down}"
    step = "by pixel" if context.scene.fine else grid
    return f"{zoom_report(context.camera.scale)}  {step}"


def zoom_report(scale: float) -> str:
    return f"{scale:.0%} exact" if is_whole(scale) else f"{scale:.0%}"
