"""`tui-editor reach`: the screens and named things that a stage's walker can't get to."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from tui_editor.core.api import load_stage
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.stage.model.manifest import parse_screens
from tui_editor.core.stage.walking.landmarks import Landmark
from tui_editor.core.stage.walking.reach import Reach, reach_from

from .output import PATH, SCREEN, say, say_json, tell


@click.command()
@click.argument("path", type=PATH, metavar="STAGE")
@click.option("--from", "name", metavar="NAME", help="Start at the thing of this name.")
@click.option("--screen", type=SCREEN, metavar="N", help="Start on this screen.")
@click.option("--at", type=int, nargs=2, metavar="X Y", help="At this pixel, and not its middle.")
@click.option("--only", metavar="SCREENS", help="Ask only for these, as in '1-12, 20'.")
@click.option("--json", "as_json", is_flag=True, help="Print what is reached and what isn't.")
def reach(
    path: Path,
    name: str | None,
    screen: int | None,
    at: tuple[int, int] | None,
    only: str | None,
    as_json: bool,
) -> None:
    """List the screens and named things that a stage's walker can't get to.

    It starts at the thing called `start`, or else in the middle of the first screen.
    """
    if name is not None and screen:
        raise click.UsageError("give --from or --screen, and not both")
    if at and not screen:
        raise click.UsageError("--at needs a --screen")
    wanted = None if only is None else parse_screens(only)
    if wanted is not None and not wanted:
        raise click.UsageError("--only needs some screens, as in '1-12, 20'")
    stage = load_stage(path)
    width, height = stage.manifest.size
    start = (screen, *(at or (width // 2, height // 2))) if screen else name
    try:
        found = reach_from(stage, start, Progress())
    except EditorError as error:
        raise EditorError(f"{path}: {error}") from None
    if wanted:
        found = found.among(wanted)

    if as_json:
        say_json(_as_data(found))
    elif lines := [f"{path}: {line}" for line in _findings(found)]:
        say(*lines)
    number, x, y = found.start
    tell(f"From screen {number} at {x},{y}: {found.summary}")
    sys.exit(0 if found.is_complete else 1)


def _findings(found: Reach) -> Iterator[str]:
    for number in found.missed_screens:
        why = "; its file is damaged" if number in found.damaged_screens else ""
        yield f"screen {number}: can't be reached{why}"
    for thing in found.missed_things:
        yield f"{_place(thing)}: can't be reached"
    for door, reason in found.blind_doors:
        yield f"{_place(door)}: note: it leads nowhere; {reason}"


def _place(thing: Landmark) -> str:
    name = f" '{thing.name}'" if thing.name else ""
    return f"screen {thing.screen}: {thing.sort}{name} at {thing.area.x},{thing.area.y}"


def _as_data(found: Reach) -> dict[str, object]:
    return {
        "start": dict(zip(("screen", "x", "y"), found.start, strict=True)),
        "screens": found.screens,
        "missed_screens": found.missed_screens,
        "things": list(map(_thing_data, found.things)),
        "missed_things": list(map(_thing_data, found.missed_things)),
        "blind_doors": [
            {**_thing_data(door), "to": door.to, "reason": reason}
            for door, reason in found.blind_doors
        ],
    }


def _thing_data(thing: Landmark) -> dict[str, object]:
    return {
        "name": thing.name,
        "screen": thing.screen,
        "layer": thing.layer,
        "row": thing.row + 1,
        "x": thing.area.x,
        "y": thing.area.y,
    }
