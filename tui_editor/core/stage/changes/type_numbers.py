"""Numbers for new object types.

Git merges level files without stage.toml, and asks no driver about a file that only one side
changed. So a number that means two things can't be put right in a merge, only prevented: it comes
from the type itself, and is never given out again.
"""

import hashlib
from collections.abc import Container

from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import inner_path
from tui_editor.core.stage.model.manifest import FIRST_HASHED, ObjectType

_NINE_DIGITS = range(FIRST_HASHED, 10 * FIRST_HASHED)


def new_number(name: str, art: bytes, taken: Container[int]) -> int:
    """Another branch picks the same number only for a type of the same name and art."""
    digest = hashlib.sha256(ascii(name).encode() + art).digest()
    while (number := _NINE_DIGITS[int.from_bytes(digest) % len(_NINE_DIGITS)]) in taken:
        digest = hashlib.sha256(digest).digest()
    return number


def number_for(stage: Stage, entry: ObjectType, taken: Container[int]) -> int:
    """A new number for an entry whose art is in the stage."""
    file = stage.directory.pictures.get(inner_path(entry.art))
    art = file.data if file and file.readable else b""
    return new_number(entry.name, ascii((entry.art, entry.tag, entry.frame)).encode() + art, taken)


def spent_numbers(stage: Stage) -> set[int]:
    """Those in the directory, those removed from it, and those of placeholders on any screen."""
    screens = map(stage.visible, stage.used_screens())
    placed = {row.type for screen in screens for row in screen.objects}
    return stage.manifest.type_numbers_given_out() | placed
