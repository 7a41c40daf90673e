"""Putting objects and boxes on a screen, and taking them off."""

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.edits import Clip, Thing
from tui_editor.core.stage.editor.selection import chosen, described, named, put_screen, screen_of
from tui_editor.core.stage.editor.view import Anchor, StageTab
from tui_editor.core.stage.formats.level_file import MAX_ROWS, Placed, Screen
from tui_editor.core.stage.model.manifest import Manifest

from .parameters import ObjectName

commands = Commands("Place", "stage")


def _add(tab: StageTab, things: Screen) -> None:
    """Add things in front. One takes the focus; several are selected."""
    screen, new = edits.added(screen_of(tab), things)
    put_screen(tab, screen)
    view = tab.view.deselected().on_screen()
    tab.view = view._replace(selection=new) if len(new) > 1 else view._replace(focus=min(new))


def _point(tab: StageTab, x: int | None, y: int | None) -> Point:
    if x is None:
        return tab.view.cursor
    if y is None:
        raise EditorError("give both X and Y, or neither for the cursor")
    return x, y


@commands.add("place", "a")
def place(
    tab: StageTab, object_: ObjectName, x: int | None = None, y: int | None = None, start: int = 0
) -> Reply:
    """Place an object from the directory, at the cursor or at X Y."""
    manifest, at = tab.document.manifest, _point(tab, x, y)
    number = manifest.number_of(object_)
    _add(tab, Screen(objects=(Placed(number, *at, start),)))
    tab.view = tab.view._replace(cursor=at)
    return f"Placed {manifest.name_of(number)} at {at[0]},{at[1]}"


@commands.add("row", "r")
def row(
    tab: StageTab,
    object_: ObjectName,
    count: int,
    spacing: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a row of objects from the cursor, with their start phases staggered."""
    return grid(tab, object_, count, 1, spacing, None, stagger)


@commands.add("grid")
def grid(
    tab: StageTab,
    object_: ObjectName,
    columns: int,
    rows: int,
    dx: int | None = None,
    dy: int | None = None,
    stagger: int | None = None,
) -> Reply:
    """Place a grid of objects from the cursor. STAGGER is the ticks between their starts."""
    number, total = tab.document.manifest.number_of(object_), columns * rows
    if min(columns, rows) < 1 or total > MAX_ROWS:
        raise EditorError(
            f"that must be 1 to {MAX_ROWS:,} objects, which is all that a screen holds"
        )
    sprite, (x, y) = tab.document.directory[number], tab.view.cursor
    dx = sprite.size[0] + tab.view.grid if dx is None else dx
    dy = sprite.size[1] + tab.view.grid if dy is None else dy
    stagger = max(1, sprite.length // total) if stagger is None else stagger
    objects = tuple(
        Placed(number, x + at % columns * dx, y + at // columns * dy, at * stagger % sprite.period)
        for at in range(total)
    )
    _add(tab, Screen(objects=objects))
    width, height = tab.document.manifest.size
    beyond = sum(placed.x >= width or placed.y >= height for placed in objects)
    return f"Placed {total:,} × {sprite.name}" + f", {beyond:,} off the screen" * bool(beyond)


@commands.add("box")
def box(tab: StageTab, x: int, y: int, width: int, height: int) -> Reply:
    """Add a collision box."""
    if not tab.view.anchor:
        tab.view = tab.view._replace(cursor=(x, y))
    _add(tab, Screen(boxes=(edits.require_area(Rect(x, y, width, height)),)))
    return f"Added box {x},{y} {width}×{height}"


@commands.add("draw-box", "b", repeats=False)
def draw_box(tab: StageTab) -> Reply:
    """Start a collision box at the cursor, or finish it."""
    if band := tab.view.band:
        width, height = tab.document.manifest.size
        if Rect(0, 0, width, height).holds(
            (band.right - tab.view.stride, band.bottom - tab.view.stride)
        ):
            band = band._replace(  # the last grid square may hang over the screen's edge
                width=min(band.width, width - band.x), height=min(band.height, height - band.y)
            )
        reply = box(tab, *band)
        # Repeating this puts a box of the same size at the cursor.
        tab.view = tab.view._replace(clip=Screen(boxes=(band._replace(x=0, y=0),)))
        tab.workspace.last_edit = ("land", 1)
        return reply
    screen_of(tab)
    view = tab.view.deselected().on_screen()
    tab.view = view._replace(anchor=Anchor(view.cursor, makes_box=True))
    return None


@commands.add("delete", "x delete")
def delete(tab: StageTab) -> Reply:
    """Delete the selection."""
    things = chosen(tab)
    name = named(tab, things)
    put_screen(tab, edits.removed(screen_of(tab), things))
    tab.view = tab.view.deselected()
    return f"Deleted {name}"


def clip_of(screen: Screen, manifest: Manifest) -> Clip:
    known = {placed.type for placed in screen.objects} & manifest.objects.keys()
    return Clip(screen, {number: manifest.name_of(number) for number in known})


def _lifted(tab: StageTab) -> tuple[Clip, Point]:
    """A copy of the selection, and the corner that it came from."""
    screen, things, stage = screen_of(tab), chosen(tab), tab.document
    x, y, _, _ = Rect.union(edits.area_of(screen, thing, stage.directory) for thing in things)
    return clip_of(edits.shifted(edits.picked(screen, things), -x, -y), stage.manifest), (x, y)


@commands.add("copy", "y")
def copy(tab: StageTab) -> Reply:
    """Copy the selection."""
    name = named(tab, chosen(tab))
    tab.workspace.clipboard, corner = _lifted(tab)
    tab.view = tab.view.deselected()._replace(cursor=corner)  # so that a paste lands in place
    return f"Copied {name}"


@commands.add("cut", "d")
def cut(tab: StageTab) -> Reply:
    """Copy, then delete."""
    tab.workspace.clipboard, corner = _lifted(tab)
    reply = str(delete(tab)).replace("Deleted", "Cut", 1)
    tab.view = tab.view._replace(cursor=corner)
    return reply


@commands.add("paste", "p")
def paste(tab: StageTab, x: int | None = None, y: int | None = None) -> Reply:
    """Float the clipboard at the cursor, or put it straight down at X Y."""
    clip = tab.workspace.clipboard
    if not isinstance(clip, Clip):
        raise EditorError("the clipboard holds no objects or boxes; copy some first")
    return _float(tab, clip, x, y)


@commands.add("duplicate", "D")
def duplicate(tab: StageTab, x: int | None = None, y: int | None = None) -> Reply:
    """Copy and paste in one, leaving the clipboard alone."""
    clip, corner = _lifted(tab)
    tab.view = tab.view._replace(cursor=corner)
    return _float(tab, clip, x, y)


def _float(tab: StageTab, clip: Clip, x: int | None, y: int | None) -> Reply:
    things = clip.for_stage(tab.document.manifest)
    view = tab.view.deselected().on_screen()._replace(cursor=_point(tab, x, y))
    tab.view = view._replace(clip=things, floating=True)
    return land(tab) if x is not None or not tab.workspace.interactive else None


@commands.add("land", "stage-paste:enter stage-paste:p")
def land(tab: StageTab) -> Reply:
    """Put the floating paste down."""
    if tab.view.clip is None:
        raise EditorError("nothing is floating; paste first")
    _add(tab, edits.shifted(tab.view.clip, *tab.view.cursor))
    return "Pasted {} at {},{}".format(named(tab, chosen(tab)), *tab.view.cursor)


@commands.add("replace", "R")
def replace(tab: StageTab, old: ObjectName, new: ObjectName, *, stage: bool = False) -> Reply:
    """Replace one object with another in the selection, or else the screen, or the stage."""
    manifest, selection = tab.document.manifest, tab.view.selection
    numbers = {_used_number(manifest, old): manifest.number_of(new)}
    total, touched = 0, 0
    for number in _whole_screens(tab) if stage else [tab.view.screen]:
        screen = tab.document.screen(number) if stage else screen_of(tab)
        rows = (
            edits.rows_of(selection, objects=True) if selection and not stage else range(screen.key)
        )
        if rows := [row for row in rows if screen.objects[row].type in numbers]:
            tab.document = tab.document.with_screen(number, edits.retyped(screen, numbers, rows))
            total, touched = total + len(rows), touched + 1
    where = "in the selection" if selection else "on this screen"
    where = f"on {plural(touched, 'screen')}" if stage else where
    old, new = (manifest.name_of(number) for number in numbers.popitem())
    skipped = len(tab.document.used_screens()) - len(_whole_screens(tab)) if stage else 0
    caveat = f"; {plural(skipped, 'damaged screen')} left alone" if skipped else ""
    return f"Replaced {total:,} × {old} with {new} {where}{caveat}"


def _used_number(manifest: Manifest, word: str) -> int:
    """Also a number that the directory lacks, so that placeholders can be found and replaced."""
    digits = word.removeprefix("-")
    is_number = digits.isascii() and digits.isdigit() and len(digits) <= 10
    named_so = any(entry.name == word for entry in manifest.objects.values())
    return int(word) if is_number and not named_so else manifest.number_of(word)


def _whole_screens(tab: StageTab) -> list[int]:
    return [number for number in tab.document.used_screens() if not tab.document.damage(number)]


@commands.add("uses", "/")
def uses(tab: StageTab, object_: ObjectName) -> Reply:
    """List the screens that use an object."""
    stage, number = tab.document, _used_number(tab.document.manifest, object_)
    found, name = stage.uses(number), stage.manifest.name_of(number)
    choices = [
        Choice(
            f"screen {screen}",
            "  ".join("{1},{2}".format(*stage.screen(screen).objects[row]) for row in rows[:12]),
            f"pick object {rows[0] + 1} {screen}",
            aside=f"{len(rows):,}",
        )
        for screen, rows in found.items()
    ]
    title = f"{sum(map(len, found.values())):,} × {name}"
    return Menu(title, choices) if choices else f"No screen uses {name}"


@commands.add("list", "O")
def list_(tab: StageTab) -> Reply:
    """Search this screen's objects and boxes."""
    screen, manifest = screen_of(tab), tab.document.manifest

    def choice(thing: Thing) -> Choice:
        label = described(screen, manifest, thing)
        return Choice(label, line=thing.pick_line, aside=str(thing.row + 1))

    choices = list(map(choice, edits.every_thing(screen)))
    return Menu(f"Screen {tab.view.screen}", choices) if choices else "This screen is empty"
