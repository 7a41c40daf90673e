"""Taking a document's files to another path, so that what they refer to is still found."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tui_editor.core.base.blob import Blob, Versions
from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.merge.conflicted import ConflictedFile


def relocated(format_: AnyFormat, files: Versions, old: Path, new: Path) -> Versions:
    """A document's files as they must be at another path; the same object if they will do."""
    blob = files.get(format_.main_file)
    if blob is None or old == new or not blob.readable:
        return files
    data = blob.data
    moved = format_.relocated(data, old, new)
    return files if moved == data else {**files, format_.main_file: Blob.of(moved)}


def relocated_conflicts(
    format_: AnyFormat, files: Iterable[ConflictedFile], old: Path, new: Path
) -> tuple[ConflictedFile, ...]:
    """Each side goes along, since either may yet be chosen."""

    def moved(file: ConflictedFile, data: bytes | None) -> bytes | None:
        if data and file.name == format_.main_file:
            with suppress(FormatError):  # a side that is damaged stays as it is
                return format_.relocated(data, old, new)
        return data

    return tuple(
        file._replace(
            base=moved(file, file.base),
            ours=moved(file, file.ours),
            theirs=moved(file, file.theirs),
        )
        for file in files
    )
