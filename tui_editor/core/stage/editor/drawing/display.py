"""What surrounds a stage's canvas: the side panel and the status."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, Span, padded
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.scene.modes import Mode
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.properties.thing_panel import thing_in_hand
from tui_editor.core.scene.selection import selection_in_order
from tui_editor.core.scene.status import cursor_report, scale_report
from tui_editor.core.scene.words import pick_line
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.charting import extent_report, screen_report
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import BOXES, OBJECTS, ScreenPlane
from tui_editor.core.stage.model.animation import AnimationTable
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.manifest import Manifest, short_number
from tui_editor.core.stage.model.screen import Box
from tui_editor.core.stage.render.box_styles import inks_on_paper

from .thing_panels import legend_panel, thing_panel

_CROWD = 500  # objects on a screen
_FEWEST_ROWS_OF_LIST = 3


def status(context: StageContext) -> Status:
    view, theme = context.view, context.theme
    position = under_cursor = note = ""
    if view.page == "screen":
        x, y = view.scene.cursor
        position, under_cursor = f"{x},{y}", cursor_report(context)
        note = view.playback.report if view.playback.is_previewing else scale_report(context)
    elif view.page == "overview":
        under_cursor, note = screen_report(context), extent_report(context)
    else:
        note = view.playback.report
    heading = heading_of(context.document, view.screen, theme)
    mode = view.mode.for_viewing() if context.is_read_only else view.mode
    hints = _hints(context, mode)
    return Status(heading, mode.name, position, under_cursor, (note, theme.dim), hints)


def _hints(context: StageContext, mode: Mode) -> Sequence[tuple[str, str]]:
    """On a thing they lead to its properties, for which `walk` makes room at 80 columns."""
    mode_name = context.view.mode.name
    if mode_name not in ("edit", "select") or not thing_in_hand(context):
        return mode.hints
    hints = [*mode.hints[:2], ("properties", "info"), *mode.hints[2:]]
    lines = [line for line, _ in hints]
    if {"walk", "quit"} <= set(lines):
        hints.insert(lines.index("quit"), hints.pop(lines.index("walk")))
    return hints if context.is_read_only else [*hints, ("class", "class"), ("flip", "flip")]


def heading_of(stage: Stage, number: int, theme: Theme) -> list[Span]:
    spans = [(f"screen {number}", theme.ink | BOLD)]
    if chapter := stage.manifest.chapter_of(number):
        spans.append((f" · {chapter.name}", theme.dim))
    if stage.damage(number):
        return [*spans, (" · damaged", theme.bad)]
    level = stage.level(number)
    spans += [(f" · Key {level.screen.key}", theme.ink), (" (object count", theme.dim)]
    if level.stored_key != level.screen.key:
        stored = "none" if level.stored_key is None else level.stored_key
        spans += [("; ", theme.dim), (f"file has {stored}", theme.warning)]
    return [*spans, (")", theme.dim)]


class _Listing(NamedTuple):
    """What a list of a screen's things shows. The cursor isn't here, so moving it costs nothing."""

    plane: ScreenPlane
    directory: Directory
    selection: frozenset[ThingRef]
    focus: ThingRef | None
    followed: ThingRef | None  # the list scrolls to it

    def ink(self, ref: ThingRef, theme: Theme) -> int:
        if ref in self.selection:
            return theme.selection | BOLD
        if ref == self.focus:
            return theme.accent | BOLD
        row, walker = self.plane.row(ref), self.directory.manifest.walker
        return inks_on_paper(theme)[walker.role_of(row)] if isinstance(row, Box) else theme.ink

    def pointer(self, ref: ThingRef) -> str:
        if ref == self.focus:
            return "▸"
        return "•" if ref in self.selection else " "


def panel(context: StageContext, size: Point) -> Panel:
    stage, view, scene, theme = context.document, context.view, context.scene, context.theme
    if view.page == "object":
        return context.memo(_directory_panel)(stage.manifest, view.studied, size, theme)
    followed = scene.focus
    if not followed and scene.selection:
        followed = selection_in_order(context)[0]
    listing = _Listing(context.plane, stage.directory, scene.selection, scene.focus, followed)
    if view.playback.is_previewing:
        return context.memo(_table_panel)(listing, view.tick, size, theme)
    if view.page != "screen":
        return context.memo(_things_panel)(listing, size, theme)
    above = _thing_panel(context, size)
    if above.room <= _FEWEST_ROWS_OF_LIST:
        return above
    below = context.memo(_things_panel)(listing, (size[0], above.room - 1), theme, followed)
    return context.memo(Panel.above)(above, below)


def _thing_panel(context: StageContext, size: Point) -> Panel:
    if (ref := thing_in_hand(context)) and not _is_passing_over_a_crowd(context, ref):
        selected = len(context.scene.selection)
        return context.memo(thing_panel)(context.plane, ref, selected, size, context.theme)
    is_crowded = context.plane.screen.key > _CROWD
    heading = "Select a thing to see it" if is_crowded else "Nothing at the cursor"
    return context.memo(legend_panel)(heading, size, context.theme)


def _is_passing_over_a_crowd(context: StageContext, ref: ThingRef) -> bool:
    """There each step of the cursor would rewrite the panel, with no more than the status says."""
    scene, plane = context.scene, context.plane
    return plane.screen.key > _CROWD and not (scene.focus or scene.selection or plane.row(ref).data)


def _table_panel(listing: _Listing, tick: int, size: Point, theme: Theme) -> Panel:
    objects, directory, followed = listing.plane.screen.objects, listing.directory, listing.followed
    lines = Panel(size, theme)
    lines.heading("Animation table", f"Key {len(objects)}")
    lines.line(("Key = objects, a row each", theme.dim))
    lines.line((f"{'type':<10}{'x':>5}{'y':>5}{'phase':>6}", theme.dim))
    followed_row = followed.row if followed and followed.layer == OBJECTS else 0
    rows = lines.page(len(objects), followed_row)
    table = AnimationTable(objects[rows.start : rows.stop], directory, tick)
    for row, (type_number, x, y, phase) in zip(rows, table.rows, strict=True):
        ref, place = ThingRef(OBJECTS, row), f" {x:>3} {y:>3}"
        label = objects[row].name or directory[type_number].name
        name = f"{short_number(type_number)} {label}".lstrip()
        lines.line(
            (padded(name, max(3, 20 - len(place))) + place, listing.ink(ref, theme)),
            (f" {phase:>5}", theme.good),
            click=pick_line(listing.plane, ref),
        )
    return lines


def _things_panel(
    listing: _Listing, size: Point, theme: Theme, detailed: ThingRef | None = None
) -> Panel:
    """The objects, and then the boxes.

    The place of the one that is `detailed` above is left out, or each move would send it twice.
    """
    screen, followed = listing.plane.screen, listing.followed
    lines = Panel(size, theme)
    lines.heading(plural(screen.key, "object").capitalize(), plural(len(screen.boxes), "box"))
    followed_index = followed.row if followed else 0
    if followed and followed.layer == BOXES:
        followed_index += screen.key
    for index in lines.page(screen.key + len(screen.boxes), followed_index):
        ref = (
            ThingRef(OBJECTS, index) if index < screen.key else ThingRef(BOXES, index - screen.key)
        )
        text = listing.pointer(ref) + _listed(listing.plane, ref, has_place=ref != detailed)
        lines.line((text, listing.ink(ref, theme)), click=pick_line(listing.plane, ref))
    return lines


def _listed(plane: ScreenPlane, ref: ThingRef, has_place: bool) -> str:
    thing = plane.thing(ref)
    name, area = thing.label, thing.area
    if ref.layer == BOXES:
        name += f" {area.width}×{area.height}"
    if thing.problem:
        name += " (no art)"
    place = f" {area.x},{area.y}" if has_place else ""
    return padded(name, max(4, 25 - len(place))) + place


def _directory_panel(manifest: Manifest, studied: int, size: Point, theme: Theme) -> Panel:
    objects, numbers = manifest.objects, list(manifest.objects)
    lines = Panel(size, theme)
    lines.heading("Directory", plural(len(numbers), "type"))
    for index in lines.page(len(numbers), numbers.index(studied) if studied in objects else 0):
        number = numbers[index]
        pointer, ink = ("▸", theme.accent | BOLD) if number == studied else (" ", theme.ink)
        lines.line(
            (f"{pointer}{short_number(number):>3} ", theme.dim),
            (objects[number].name, ink),
            click=f"object {number}",
        )
    return lines
