"""Choosing the converter for a source and a destination, among those that the kinds list."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.errors import EditorError, Unsupported
from tui_editor.core.base.text import shortened, suggestion
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.storage.draft import AnyDraft

from .converter import Conversion, Converters, Exporter, Importer, Options, Result


class _Plan(NamedTuple):
    converter: Importer | Exporter
    run: Callable[[Conversion], Result]


def converters_of(kinds: Kinds, kind: str) -> Converters:
    converters: Converters = kinds.part(kind, "conversions.converters", "CONVERTERS")
    return converters


def choose_converter(
    kinds: Kinds, conversion: Conversion, from_: str | None, to: str | None
) -> Callable[[Conversion], Result]:
    """`from_` and `to` name formats, where the files' names won't do."""
    plan = _plan(kinds, conversion, from_, to)
    _require_heeded(conversion.options, plan.converter)
    return plan.run


def _plan(kinds: Kinds, conversion: Conversion, from_: str | None, to: str | None) -> _Plan:
    """A document is exported; anything else is imported. For one that can be both, `dest` tells."""
    source = conversion.source
    os.stat(source)  # or a missing file would be called an unknown format
    if from_:
        return _import(kinds, _named(_importers(kinds), from_, "--from"), conversion, to)
    importers = _importers(kinds)
    importer = _by_suffix(importers, source)
    is_dest_like_source = _by_suffix(importers, conversion.dest) is importer
    if importer and not (is_dest_like_source or _asks_for_export(kinds, conversion, to)):
        return _import(kinds, importer, conversion, to)
    try:
        draft, goto = kinds.read(source)
    except EditorError as error:
        is_document = any(kinds.locator(kind).is_document(source) for kind in kinds.names)
        if (importer and is_document) or (not importer and isinstance(error, Unsupported)):
            raise
        recognised = (each for each in importers if each.recognises(source))
        if importer := importer or next(recognised, None):
            return _import(kinds, importer, conversion, to)
        raise
    if importer and draft.path != source:  # a file to import may lie in a document's folder
        return _import(kinds, importer, conversion, to)
    return _export(kinds, draft, goto, conversion, to)


def _asks_for_export(kinds: Kinds, conversion: Conversion, to: str | None) -> bool:
    exporters = [each for kind in kinds.names for each in converters_of(kinds, kind).exporters]
    return bool(to or _by_suffix(exporters, conversion.dest))


def _import(kinds: Kinds, importer: Importer, conversion: Conversion, to: str | None) -> _Plan:
    if _asks_for_export(kinds, conversion, to):
        raise EditorError(
            f"{conversion.source} is not {kinds.in_words} yet; "
            "import it first, then export the result"
        )
    return _Plan(importer, importer.run)


def _export(
    kinds: Kinds, draft: AnyDraft, goto: str, conversion: Conversion, to: str | None
) -> _Plan:
    kind = draft.format.name
    exporters = converters_of(kinds, kind).exporters
    if not exporters:
        raise EditorError(f"{conversion.source}: a {kind} has no exports")
    exporter = _named(exporters, to, "--to") if to else _by_suffix(exporters, conversion.dest)
    if exporter is None:
        suffixes = ", ".join(suffix for known in exporters for suffix in known.suffixes)
        can_be_imported = _by_suffix(_importers(kinds), conversion.source)
        way = "for anything else, import it first" if can_be_imported else "or give --to"
        raise EditorError(f"{conversion.dest}: a {kind} exports to {suffixes}; {way}")
    # A path to a part of the document stands for the option that is named like its command.
    option, _, value = goto.partition(" ")
    if option in exporter.options and getattr(conversion.options, option) is None:
        implied: dict[str, Any] = {option: value}
        conversion.options = conversion.options._replace(**implied)
    return _Plan(exporter, partial(exporter.run, draft.document))


def _require_heeded(options: Options, converter: Importer | Exporter) -> None:
    """Refuse an option that would silently do nothing."""
    for name, value in options._asdict().items():
        if value != Options._field_defaults[name] and name not in converter.options:
            known = ", ".join(f"--{option}" for option in converter.options) or "no options"
            raise EditorError(f"--{name} doesn't apply here: {converter.name} takes {known}")


def _importers(kinds: Kinds) -> list[Importer]:
    return [each for kind in kinds.names for each in converters_of(kinds, kind).importers]


def _named[C: (Importer, Exporter)](converters: Sequence[C], name: str, option: str) -> C:
    for converter in converters:
        if name.lower() == converter.name:
            return converter
    if by_suffix := _by_suffix(converters, Path(f"file.{name}")):
        return by_suffix
    names = [converter.name for converter in converters]
    hint = suggestion(name, names) or f"; use {', '.join(names)}"
    raise EditorError(f"{option}: unknown format '{shortened(name)}'{hint}")


def _by_suffix[C: (Importer, Exporter)](converters: Sequence[C], path: Path) -> C | None:
    return next((each for each in converters if path.suffix.lower() in each.suffixes), None)
