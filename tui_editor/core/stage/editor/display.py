"""What surrounds a stage's canvas: the side panel and the status."""

from collections.abc import Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import last_result
from tui_editor.core.base.text import plural
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, Span, padded
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.changes.edits import Thing
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.animation import AnimationTable
from tui_editor.core.stage.model.manifest import short_number
from tui_editor.core.stage.model.screen import Screen

from .selection import at_cursor, described, in_order, under_cursor
from .view import StageContext, StageView, camera

_HINTS: dict[str, Sequence[tuple[str, str]]] = {
    "edit": [
        ("place", "place"),
        ("draw-box", "box"),
        ("move", "move"),
        ("delete", "delete"),
        ("play", "play"),
        ("write", "save"),
        ("quit", "quit"),
        ("undo", "undo"),
        ("overview", "screens"),
        ("next", "next"),
    ],
    "select": [
        ("move", "move"),
        ("copy", "copy"),
        ("delete", "delete"),
        ("align", "align"),
        ("deselect", "deselect"),
        ("write", "save"),
        ("duplicate", "duplicate"),
    ],
    "box": [
        ("go", "size it"),
        ("confirm", "make the box"),
        ("fine", "by pixel"),
        ("deselect", "cancel"),
    ],
    "lasso": [("go", "size it"), ("confirm", "select"), ("deselect", "cancel")],
    "edge": [("go", "move the edge"), ("pick-edge", "next edge"), ("confirm", "done")],
    "paste": [("go", "position"), ("land", "put down"), ("deselect", "cancel")],
    "play": [
        ("pause", "pause"),
        ("step", "step"),
        ("faster", "faster"),
        ("slower", "slower"),
        ("stop", "stop"),
    ],
    "paused": [
        ("play", "play"),
        ("step", "step"),
        ("step --back", "back"),
        ("stop", "stop"),
        ("write", "save"),
    ],
    "overview": [
        ("leave", "open"),
        ("copy-screen", "copy"),
        ("paste-screen", "paste"),
        ("swap-screens", "swap"),
        ("clear-screen", "clear"),
        ("chapter", "chapter"),
        ("music", "music"),
    ],
    "object": [
        ("browse", "browse"),
        ("configure hold", "timing"),
        ("configure drift", "drift"),
        ("object-add", "add"),
        ("leave", "back"),
        ("configure cut-frames", "frames"),
        ("configure object-rename", "rename"),
        ("configure object-remove", "remove"),
    ],
}


def status(context: StageContext) -> Status:
    view, theme, mode = context.view, context.theme, _mode(context.view)
    scale = camera(context).scale
    note = f"{scale:.0%}" + ("  by pixel" if view.fine else f"  grid {view.grid}")
    if view.previewing or view.page == "object":
        note = f"tick {view.tick}" + (f" ×{view.speed:g}" if view.speed != 1 else "")
    position, under = "{},{}".format(*view.cursor), ""
    if view.page == "screen":
        under = _under_cursor(context)
    else:
        position, note = "", "" if view.page == "overview" else note
    heading = heading_of(context.document, view.screen, theme)
    return Status(heading, mode, position, under, (note, theme.dim), _HINTS[mode])


def heading_of(stage: Stage, number: int, theme: Theme) -> list[Span]:
    chapter = stage.manifest.chapter_of(number)
    spans = [(f"screen {number}", theme.ink | BOLD)]
    spans += [(f" · {chapter.name}", theme.dim)] if chapter else []
    if stage.damage(number):
        return [*spans, (" · damaged", theme.bad)]
    screen, stored = stage.level(number)
    spans.append((f" · Key {screen.key}", theme.ink))
    if stored != screen.key:
        spans.append((f" (file has {'none' if stored is None else stored})", theme.warning))
    return spans


def _mode(view: StageView) -> str:
    modes = (
        (view.page != "screen", view.page),
        (view.floating, "paste"),
        (view.edge, "edge"),
        (view.anchor, "box" if view.anchor and view.anchor.makes_box else "lasso"),
        (view.playing_since is not None, "play"),
        (view.selection, "select"),
        (view.previewing, "paused"),
    )
    return next((mode for active, mode in modes if active), "edit")


def _under_cursor(context: StageContext) -> str:
    view, stage = context.view, context.document
    if view.band:
        return "{2}×{3} at {0},{1}".format(*view.band)
    selected = f"{len(view.selection):,} selected; " if view.selection else ""
    if not (thing := under_cursor(context)):
        return selected.removesuffix("; ")
    screen = stage.visible(view.screen)
    text = described(screen, stage.manifest, thing)
    if view.edge:
        return f"{view.edge} edge of {text}"
    if thing.is_object and (problem := stage.directory[screen.objects[thing.row].type].problem):
        text += f": {problem}"
    others = 0 if view.focus else len(at_cursor(context)) - 1
    return selected + text + (f" +{others}" if others else "")


def panel(context: StageContext, size: Point) -> Panel:
    # Nothing in the panel depends on the cursor, so moving it needn't draw the panel again.
    return _panel(context.document, context.view._replace(cursor=(0, 0)), context.theme, size)


@last_result
def _panel(stage: Stage, view: StageView, theme: Theme, size: Point) -> Panel:
    lines = Panel(size, theme)
    fill = _directory if view.page == "object" else _table if view.previewing else _things
    fill(lines, stage, view)
    return lines


def _followed(view: StageView) -> Thing | None:
    return view.focus or (in_order(view.selection)[0] if view.selection else None)


def _table(lines: Panel, stage: Stage, view: StageView) -> None:
    theme = lines.theme
    objects, followed = stage.visible(view.screen).objects, _followed(view)
    lines.heading("Animation table", f"Key {len(objects)}")
    lines.line((f"{'type':<10}{'x':>5}{'y':>5}{'phase':>6}", theme.dim))
    rows = lines.window(len(objects), followed.row if followed and followed.is_object else 0)
    table = AnimationTable(objects[rows.start : rows.stop], stage.directory, view.tick)
    for row, (kind, x, y, phase) in zip(rows, table.rows, strict=True):
        place = f" {x:>3} {y:>3}"
        name = f"{short_number(kind)} {stage.directory[kind].name}".lstrip()
        label = padded(name, max(3, 20 - len(place)))
        thing = Thing(True, row)
        spans = (label + place, _ink(thing, view, theme)), (f" {phase:>5}", theme.good)
        lines.line(*spans, click=thing.pick_line)


def _things(lines: Panel, stage: Stage, view: StageView) -> None:
    screen, followed = stage.visible(view.screen), _followed(view)
    lines.heading(plural(screen.key, "object").capitalize(), plural(len(screen.boxes), "box"))
    at = 0 if not followed else followed.row + (0 if followed.is_object else screen.key)
    for index in lines.window(screen.key + len(screen.boxes), at):
        thing = Thing(True, index) if index < screen.key else Thing(False, index - screen.key)
        pointer = "▸" if thing == view.focus else "•" if thing in view.selection else " "
        text = pointer + _listed(screen, stage, thing)
        lines.line((text, _ink(thing, view, lines.theme)), click=thing.pick_line)


def _listed(screen: Screen, stage: Stage, thing: Thing) -> str:
    if thing.is_object:
        kind, x, y, _ = screen.objects[thing.row]
        name = stage.manifest.name_of(kind) + " (no art)" * bool(stage.directory[kind].problem)
    else:
        x, y, width, height = screen.boxes[thing.row]
        name = f"box {width}×{height}"
    place = f" {x},{y}"
    return padded(name, max(4, 25 - len(place))) + place


def _ink(thing: Thing, view: StageView, theme: Theme) -> int:
    if thing in view.selection:
        return theme.selection | BOLD
    return (
        theme.accent | BOLD if thing == view.focus else theme.ink if thing.is_object else theme.good
    )


def _directory(lines: Panel, stage: Stage, view: StageView) -> None:
    theme, objects, studied = lines.theme, stage.manifest.objects, view.studied
    numbers = list(objects)
    lines.heading("Directory", plural(len(numbers), "type"))
    for index in lines.window(len(numbers), numbers.index(studied) if studied in objects else 0):
        number = numbers[index]
        pointer, ink = ("▸", theme.accent | BOLD) if number == studied else (" ", theme.ink)
        spans = (f"{pointer}{short_number(number):>3} ", theme.dim), (objects[number].name, ink)
        lines.line(*spans, click=f"object {number}")
