"""The part of a side panel that shows a thing: its name, class, place and properties."""

from collections.abc import Sequence
from typing import Any

from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import Span, padded, text_width
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.selection import selection_in_order, under_cursor

from .named_plane import NamedPlane
from .values import TEXT, ThingProperty

_LABEL_WIDTH = 7


def thing_in_hand(context: AnySceneContext) -> ThingRef | None:
    """Of a selection, the one at the cursor or else the first."""
    ref, selection = under_cursor(context), context.scene.selection
    return selection_in_order(context)[0] if selection and ref not in selection else ref


def add_thing(panel: Panel, plane: NamedPlane[Any], ref: ThingRef, aside: str) -> None:
    """A click on a row starts the command that changes it."""
    thing, theme = plane.thing(ref), panel.theme
    panel.heading(padded(thing.label, panel.width - len(aside) - 1).rstrip(), aside)
    for label, value, line in plane.all_details(ref):
        panel.line(
            (f"{label:<{_LABEL_WIDTH}}", theme.dim), (_on_one_line(value), theme.ink), click=line
        )
    if thing.problem:
        panel.line((thing.problem, theme.bad), click="problems")
    _add_properties(panel, plane, ref)


def _add_properties(panel: Panel, plane: NamedPlane[Any], ref: ThingRef) -> None:
    """Where there is room, a long value has a row to itself."""
    entries, rows = plane.properties(ref), panel.room
    shown = entries if len(entries) <= rows else entries[: max(0, rows - 1)]
    spare = rows - len(entries)
    for entry in shown:
        lines = _lines(panel, entry, plane.shown_value(entry), may_wrap=spare > 0)
        spare -= len(lines) - 1
        for spans in lines:
            panel.line(*spans, click=f"edit-property {quoted(entry.key)}")
    if len(shown) < len(entries) and rows > 0:
        more = f"… {len(entries) - len(shown):,} more"
        panel.line((more, panel.theme.dim), click="properties")
    elif not entries:
        panel.line(("+ property", panel.theme.dim), click="set")


def _on_one_line(text: str) -> str:
    return text[:200].replace("\n", " ¶ ")


def _lines(panel: Panel, entry: ThingProperty, value: str, may_wrap: bool) -> list[Sequence[Span]]:
    theme = panel.theme
    name_ink, value_ink = (theme.dim,) * 2 if entry.is_inherited else (theme.good, theme.ink)
    name = "  " * (len(entry.path) - 1) + entry.name
    type_ = "" if entry.type == TEXT else f" {entry.type.label}"
    value = _on_one_line(value)
    gap = panel.width - text_width(name + value)
    if gap >= 1 + text_width(type_):
        spaces = " " * (gap - text_width(type_))
        return [[(name, name_ink), (type_ + spaces, theme.line), (value, value_ink)]]
    if gap < 1 and may_wrap:
        return [[(name, name_ink), (type_, theme.line)], [(f"  {value}", value_ink)]]
    return [[(name + " " * max(1, gap), name_ink), (value, value_ink)]]
