"""`convert`: imports and exports, by the converters that each kind lists."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened, suggestion
from tui_editor.core.catalog import load_kinds
from tui_editor.core.documents.conversion.converter import (
    Conversion,
    Exporter,
    Importer,
    Options,
    Result,
)
from tui_editor.core.documents.conversion.writing import write_result
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.write_locks import write_locks

from .output import PATH, progress, say, tell

C = TypeVar("C", Importer, Exporter)
_Plan = tuple[Importer | Exporter, Callable[[Conversion], Result]]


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
    converter, run = _plan(kinds, conversion, from_, to)
    require_heeded(conversion.options, converter)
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


def require_heeded(options: Options, converter: Importer | Exporter) -> None:
    for name, value, unset in zip(options._fields, options, Options(), strict=True):
        if value != unset and name not in converter.options:
            known = ", ".join(f"--{option}" for option in converter.options) or "no options"
            raise EditorError(f"--{name} doesn't apply here: {converter.name} takes {known}")


def _plan(kinds: Kinds, conversion: Conversion, from_: str | None, to: str | None) -> _Plan:
    """A document is exported; anything else is imported."""
    os.stat(conversion.source)  # or a missing file would be called an unknown format
    if from_:
        return _import(kinds, _named(_importers(kinds), from_, "--from"), conversion, to)
    try:
        draft, goto = kinds.read(conversion.source)
    except EditorError:
        importers = _importers(kinds)
        recognised = (importer for importer in importers if importer.recognises(conversion.source))
        if importer := _by_suffix(importers, conversion.source) or next(recognised, None):
            return _import(kinds, importer, conversion, to)
        raise
    # A map that lies in a stage's folder is still a map.
    if draft.path != conversion.source and (
        importer := _by_suffix(_importers(kinds), conversion.source)
    ):
        return _import(kinds, importer, conversion, to)
    return _export(draft, goto, conversion, to)


def _import(kinds: Kinds, importer: Importer, conversion: Conversion, to: str | None) -> _Plan:
    modules = [kind.conversions() for kind in kinds.formats()]
    if to or any(_by_suffix(module.EXPORTERS, conversion.dest) for module in modules):
        raise EditorError(
            f"{conversion.source} is not a board or a stage yet; "
            "import it first, then export the result"
        )
    return importer, importer.run


def _export(draft: AnyDraft, goto: str, conversion: Conversion, to: str | None) -> _Plan:
    exporters: Sequence[Exporter] = draft.format.conversions().EXPORTERS
    exporter = _named(exporters, to, "--to") if to else _by_suffix(exporters, conversion.dest)
    if exporter is None:
        suffixes = ", ".join(suffix for known in exporters for suffix in known.suffixes)
        raise EditorError(
            f"{conversion.dest}: a {draft.format.name} exports to {suffixes}; or give --to"
        )
    # A path to a part of the document, such as a level file, stands for that option.
    option, _, value = goto.partition(" ")
    if option in exporter.options and getattr(conversion.options, option) is None:
        conversion.options = conversion.options._replace(**{option: value})  # type: ignore[arg-type]
    return exporter, partial(exporter.run, draft.document)


def _importers(kinds: Kinds) -> list[Importer]:
    return [each for kind in kinds.formats() for each in kind.conversions().IMPORTERS]


def _named(converters: Sequence[C], name: str, option: str) -> C:
    for converter in converters:
        if name.lower() == converter.name:
            return converter
    if converter_ := _by_suffix(converters, Path(f"file.{name}")):
        return converter_
    names = [converter.name for converter in converters]
    hint = suggestion(name, names) or f"; use {', '.join(names)}"
    raise EditorError(f"{option}: unknown format '{shortened(name)}'{hint}")


def _by_suffix(converters: Sequence[C], path: Path) -> C | None:
    return next((each for each in converters if path.suffix.lower() in each.suffixes), None)
