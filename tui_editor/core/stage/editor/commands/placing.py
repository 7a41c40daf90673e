"""Putting objects and boxes on a screen, and taking them off."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Choice, Edited, Menu, Reply
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.edits import Clip, Thing
from tui_editor.core.stage.editor.selection import chosen, described, named, put_screen, screen_of
from tui_editor.core.stage.editor.view import Anchor, StageContext
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import MAX_ROWS, Placed, Screen

from .parameters import ObjectName

commands = Commands("Place", "stage")


def _add(context: StageContext, things: Screen) -> None:
    """Add things in front. One takes the focus; several are selected."""
    screen, new = edits.added(screen_of(context), things)
    put_screen(context, screen)
    view = context.view.deselected().on_screen()
    context.view = view._replace(selection=new) if len(new) > 1 else view._replace(focus=min(new))


def _point(context: StageContext, x: int | None, y: int | None) -> Point:
    if x is None:
        return context.view.cursor
    if y is None:
        raise EditorError("give both X and Y, or neither for the cursor")
    return x, y


@commands.add("place", "a")
def place(
    context: StageContext,
    object_: ObjectName,
    x: int | None = None,
    y: int | None = None,
    start: int = 0,
) -> Reply:
    """Place an object from the directory, at the cursor or at X Y."""
    manifest, at = context.document.manifest, _point(context, x, y)
    number = manifest.number_of(object_)
    _add(context, Screen(objects=(Placed(number, *at, start),)))
    context.view = context.view._replace(cursor=at)
    return f"Placed {manifest.name_of(number)} at {at[0]},{at[1]}"


@commands.add("row", "r")
def row(
    context: StageContext,
    object_: ObjectName,
    count: int,
    spacing: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a row of objects from the cursor, with their start phases staggered."""
    return grid(context, object_, count, 1, spacing, None, stagger)


@commands.add("grid")
def grid(
    context: StageContext,
    object_: ObjectName,
    columns: int,
    rows: int,
    dx: int | None = None,
    dy: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a grid of objects from the cursor. STAGGER is the ticks between their starts."""
    number, total = context.document.manifest.number_of(object_), columns * rows
    if min(columns, rows) < 1 or total > MAX_ROWS:
        raise EditorError(
            f"that must be 1 to {MAX_ROWS:,} objects, which is all that a screen holds"
        )
    sprite, (x, y) = context.document.directory[number], context.view.cursor
    dx = sprite.size[0] + context.view.grid if dx is None else dx
    dy = sprite.size[1] + context.view.grid if dy is None else dy
    stagger = max(1, sprite.length // total) if stagger is None else stagger
    objects = tuple(
        Placed(number, x + at % columns * dx, y + at // columns * dy, at * stagger % sprite.period)
        for at in range(total)
    )
    _add(context, Screen(objects=objects))
    width, height = context.document.manifest.size
    beyond = sum(placed.x >= width or placed.y >= height for placed in objects)
    return f"Placed {total:,} × {sprite.name}" + f", {beyond:,} off the screen" * bool(beyond)


@commands.add("box")
def box(context: StageContext, x: int, y: int, width: int, height: int) -> Reply:
    """Add a collision box."""
    if not context.view.anchor:
        context.view = context.view._replace(cursor=(x, y))
    _add(context, Screen(boxes=(edits.require_area(Rect(x, y, width, height)),)))
    return f"Added box {x},{y} {width}×{height}"


@commands.add("draw-box", "b", repeats=False)
def draw_box(context: StageContext) -> Reply:
    """Start a collision box at the cursor, or finish it."""
    if band := context.view.band:
        width, height = context.document.manifest.size
        if Rect(0, 0, width, height).holds(
            (band.right - context.view.stride, band.bottom - context.view.stride)
        ):
            band = band._replace(  # the last grid square may hang over the screen's edge
                width=min(band.width, width - band.x), height=min(band.height, height - band.y)
            )
        reply = box(context, *band)
        # Repeating this puts a box of the same size at the cursor.
        context.view = context.view._replace(clip=Screen(boxes=(band._replace(x=0, y=0),)))
        return Edited(str(reply), repeat="land")
    screen_of(context)
    view = context.view.deselected().on_screen()
    context.view = view._replace(anchor=Anchor(view.cursor, makes_box=True))
    return None


@commands.add("delete", "x delete")
def delete(context: StageContext) -> Reply:
    """Delete the selection."""
    things = chosen(context)
    name = named(context, things)
    put_screen(context, edits.removed(screen_of(context), things))
    context.view = context.view.deselected()
    return f"Deleted {name}"


def clip_of(screen: Screen, manifest: Manifest) -> Clip:
    known = {placed.type for placed in screen.objects} & manifest.objects.keys()
    return Clip(screen, {number: manifest.name_of(number) for number in known})


def _lifted(context: StageContext) -> tuple[Clip, Point]:
    """A copy of the selection, and the corner that it came from."""
    screen, things, stage = screen_of(context), chosen(context), context.document
    x, y, _, _ = Rect.union(edits.area_of(screen, thing, stage.directory) for thing in things)
    return clip_of(edits.shifted(edits.picked(screen, things), -x, -y), stage.manifest), (x, y)


@commands.add("copy", "y")
def copy(context: StageContext) -> Reply:
    """Copy the selection."""
    name = named(context, chosen(context))
    context.clipboard, corner = _lifted(context)
    context.view = context.view.deselected()._replace(
        cursor=corner
    )  # so that a paste lands in place
    return f"Copied {name}"


@commands.add("cut", "d")
def cut(context: StageContext) -> Reply:
    """Copy, then delete."""
    context.clipboard, corner = _lifted(context)
    reply = str(delete(context)).replace("Deleted", "Cut", 1)
    context.view = context.view._replace(cursor=corner)
    return reply


@commands.add("paste", "p")
def paste(context: StageContext, x: int | None = None, y: int | None = None) -> Reply:
    """Float the clipboard at the cursor, or put it straight down at X Y."""
    clip = context.clipboard
    if not isinstance(clip, Clip):
        raise EditorError("the clipboard holds no objects or boxes; copy some first")
    return _float(context, clip, x, y)


@commands.add("duplicate", "D")
def duplicate(context: StageContext, x: int | None = None, y: int | None = None) -> Reply:
    """Copy and paste in one, leaving the clipboard alone."""
    clip, corner = _lifted(context)
    context.view = context.view._replace(cursor=corner)
    return _float(context, clip, x, y)


def _float(context: StageContext, clip: Clip, x: int | None, y: int | None) -> Reply:
    things = clip.for_stage(context.document.manifest)
    view = context.view.deselected().on_screen()._replace(cursor=_point(context, x, y))
    context.view = view._replace(clip=things, floating=True)
    return land(context) if x is not None or not context.is_interactive else None


@commands.add("land", "stage-paste:enter stage-paste:p")
def land(context: StageContext) -> Reply:
    """Put the floating paste down."""
    if context.view.clip is None:
        raise EditorError("nothing is floating; paste first")
    _add(context, edits.shifted(context.view.clip, *context.view.cursor))
    return "Pasted {} at {},{}".format(named(context, chosen(context)), *context.view.cursor)


@commands.add("list", "O")
def list_(context: StageContext) -> Reply:
    """Search this screen's objects and boxes."""
    screen, manifest = screen_of(context), context.document.manifest

    def choice(thing: Thing) -> Choice:
        label = described(screen, manifest, thing)
        return Choice(label, line=thing.pick_line, aside=str(thing.row + 1))

    choices = list(map(choice, edits.every_thing(screen)))
    return Menu(f"Screen {context.view.screen}", choices) if choices else "This screen is empty"
