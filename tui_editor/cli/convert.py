"""`tui-editor convert`: imports and exports."""

from pathlib import Path
from typing import Any

import click

from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.conversion.converter import Conversion, Options
from tui_editor.core.documents.conversion.planning import choose_converter
from tui_editor.core.documents.conversion.writing import write_result
from tui_editor.core.documents.storage.write_locks import write_locks

from .output import PATH, progress, say, tell


@click.command()
@click.argument("source", type=PATH)
@click.argument("dest", type=PATH)
@click.option("--from", "from_", metavar="FORMAT", help="SOURCE's format, if its name won't do.")
@click.option("--to", metavar="FORMAT", help="DEST's format, if its name won't do.")
@click.option("--force", is_flag=True, help="Replace the files that a refusal names.")
@click.option("--screen", metavar="N|WxH", help="Export screen N, or cut a map into WxH screens.")
@click.option("--object", metavar="NAME", help="Draw one object of the directory.")
@click.option("--tick", type=click.IntRange(0), metavar="T", help="Draw, or start at, this tick.")
@click.option("--ticks", type=click.IntRange(1, 1_000_000), metavar="COUNT", help="A GIF's length.")
@click.option("--scale", type=float, metavar="FACTOR", help="Enlarge or shrink a picture.")
@click.option("--boxes", is_flag=True, help="Outline the collision boxes in a picture.")
@click.option("--layer", multiple=True, metavar="NAME", help="Take boxes from this layer; repeats.")
@click.option("--draw", is_flag=True, help="Also draw the tile layers that --layer names.")
@click.option(
    "--foreground/--no-foreground",
    default=None,
    help="Keep tiles in front of objects (the default), or put them in the backdrop.",
)
@click.option("--project", type=PATH, metavar="FILE", help="The Tiled project with the classes.")
@click.option("--board", metavar="N|TITLE", help="Import one of a text's many boards.")
@click.option("--master", metavar="LETTER", help="A letter grid's master brick.")
@click.option("--target", metavar="X,Y", help="Where a letter grid's master must go.")
def convert(
    source: Path, dest: Path, from_: str | None, to: str | None, force: bool, **options: Any
) -> None:
    """Import or export, and report every loss.

    \b
    map.tmx STAGE      a Tiled map or world (.tmx .tmj .json .world) as a stage
    puzzle.txt BOARD   text (text, gnome, kts, rush-hour, letters) as boards
    STAGE out.png      the whole stage, a --screen or an --object
    STAGE out.gif      the loop of a --screen or an --object
    STAGE out.json     everything that an engine needs
    STAGE out.world    Tiled maps; out.tmx for one --screen
    BOARD out.png      a picture; out.txt for text
    """
    kinds = load_kinds()
    conversion = Conversion(source, dest, kinds.settings, Options(**options))
    run = choose_converter(kinds, conversion, from_, to)
    with write_locks([dest]), progress() as show:
        conversion.on_step = show
        result = run(conversion)
        show(f"writing {dest}")
        write_result(result, conversion, force=force)
    say(f"{dest}: {result.summary}")
    if conversion.losses:
        tell("Not carried over as it was:")
    for loss, count in sorted(conversion.losses.items()):
        tell(f"  {loss.things}: {count:,} ({loss.fate})")
