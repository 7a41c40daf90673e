"""Which parts of a stage an export takes."""

import re
from collections.abc import Iterable

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened
from tui_editor.core.documents.conversion.converter import Conversion, Loss
from tui_editor.core.stage.document import Stage, require_screen
from tui_editor.core.stage.formats.folder import backdrop_name

_PLACEHOLDER = Loss("object types with no readable art", "became placeholders; see 'check'")


def chosen_screen(stage: Stage, conversion: Conversion) -> int:
    """The screen that --screen names. A stage with only one needs no option."""
    text, used = conversion.options.screen, stage.used_screens()
    if text is None:
        if len(used) > 1:
            raise EditorError(
                f"{conversion.source} has {len(used)} screens; choose one with --screen N"
            )
        return used[0] if used else 1
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise EditorError(f"on export, --screen is a screen's number, not '{shortened(text)}'")
    return require_screen(int(text))


def placed_types(stage: Stage, screens: Iterable[int]) -> set[int]:
    """Raises FormatError for a damaged screen, which must not pass for an empty one."""
    return {placed.type for number in screens for placed in stage.screen(number).objects}


def all_types(stage: Stage, screens: Iterable[int], conversion: Conversion) -> list[int]:
    """The whole directory, and any type on these screens that it lacks."""
    types = sorted(placed_types(stage, screens).union(stage.manifest.objects))
    note_placeholders(stage, types, conversion)
    return types


def note_placeholders(stage: Stage, types: Iterable[int], conversion: Conversion) -> None:
    for type_number in types:
        if stage.directory[type_number].problem:
            conversion.lose(_PLACEHOLDER)


def backdrop_file(stage: Stage, number: int) -> bytes | None:
    """Raises FormatError for a damaged one."""
    return stage.directory.pictures[backdrop_name(number)].data if stage.backdrop(number) else None
