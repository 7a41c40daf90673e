"""The part of the side panel that tells of the object in hand."""

from tui_editor.core.base.geometry import Point
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.maps.editor.plane import MapPlane
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.thing_panel import add_thing


def object_panel(plane: MapPlane, ref: ThingRef, selected: int, size: Point, theme: Theme) -> Panel:
    panel, id_ = Panel(size, theme), plane.instance(ref).spec.id
    shown_id = f"#{id_}" if id_ else ""
    add_thing(panel, plane, ref, f"1 of {selected:,}" if selected > 1 else shown_id)
    return panel
