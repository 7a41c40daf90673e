"""Reading the versions of a file or a folder, and finding which sort or kind they are."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tui_editor.core.base.blob import MIB, read_bytes, require_within
from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.single_file import SingleFile

_LARGEST_LIMIT = 256 * MIB  # of any sort; its own is known only once it is read


class VersionPaths(NamedTuple):
    base: Path
    ours: Path
    theirs: Path


def sorts_of(kinds: Kinds, kind: str) -> Sequence[type[SingleFile]]:
    sorts: Sequence[type[SingleFile]] = kinds.part(kind, "changes.single_files", "SINGLE_FILES")
    return sorts


def all_sorts(kinds: Kinds) -> Iterator[tuple[str, type[SingleFile]]]:
    """Each with its kind's name. A kind isn't imported until its turn."""
    for kind in kinds.names:
        for sort in sorts_of(kinds, kind):
            yield kind, sort


def read_version(path: Path) -> bytes | None:
    """None for the null device, which is how git says that there is no file."""
    return None if str(path) == os.devnull else read_bytes(path, _LARGEST_LIMIT)


def common_file(
    kinds: Kinds, versions: Sequence[tuple[object, bytes | None]], real: Path
) -> SingleFile:
    """The file of which these are named versions. Raises FormatError unless each can be read."""
    file: SingleFile | None = None
    for name, data in versions:
        if data is None:
            continue
        try:
            kind, sort = _recognise(kinds, data, real)
            if file is None:
                file = sort(real, partial(kinds.format, kind))
            if not isinstance(file, sort):
                raise FormatError(f"this is {sort.about}, and the other is {file.about}")
            require_within(sort.limit, data, "it")
            file.decode(data)
        except FormatError as error:
            raise error.within(name) from None
    if file is None:
        raise FormatError(f"{real}: no version of it has any content")
    return file


def _recognise(kinds: Kinds, data: bytes, path: Path) -> tuple[str, type[SingleFile]]:
    """By content; the name only says what a damaged file should have been."""
    for kind, sort in all_sorts(kinds):
        if data.startswith(sort.starts):
            return kind, sort
    for kind, sort in all_sorts(kinds):
        if path.suffix.lower() == sort.suffix:
            return kind, sort
    for kind, sort in all_sorts(kinds):
        if sort.resembles(data):
            return kind, sort
    *others, last = (sort.about for _, sort in all_sorts(kinds))
    raise FormatError(f"byte 0: expected {', '.join(others)} or {last}")


def likeliest_place(kinds: Kinds, paths: Sequence[Path]) -> Path:
    """Of a file's versions, the one to take for its real place: the first inside a document."""
    files = [path for path in paths if str(path) != os.devnull] or paths
    locators = [kinds.locator(kind) for kind in kinds.folder_kinds()]
    for path in files:
        if any(locator.locate(path) for locator in locators):
            return path
    return files[0]


def folder_format(kinds: Kinds, paths: Sequence[Path]) -> AnyFormat:
    """The format of some folders. If none is a document, reading one will say what it lacks."""
    for kind in kinds.folder_kinds():
        if any(map(kinds.locator(kind).is_document, paths)):
            return kinds.format(kind)
    return kinds.format(kinds.folder_kinds()[0])


def read_folder(format_: AnyFormat, path: Path) -> Any:
    if not path.exists():
        raise FormatError(f"{path}: no such folder")
    if not path.is_dir():
        raise FormatError(f"{path}: a file, where the other is a {format_.name}")
    try:
        return format_.read(format_.scan(path))
    except FormatError as error:
        raise FormatError(f"{path}/{error}") from None
