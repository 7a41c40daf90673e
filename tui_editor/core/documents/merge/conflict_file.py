"""The `.conflict` file, which lies beside a conflicted file and holds all three versions.

It is one or more msgpack arrays. Each is _MAGIC, base, ours, theirs, the indexes kept and taken,
whether it is git's, and then the fields of its wider conflict if it has one.
"""

import operator
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tui_editor.core.base.blob import MIB, Blob, Files, read_bytes
from tui_editor.core.base.errors import FormatError

from .conflicted import ConflictedFile
from .three_way import Conflict

ENDING = ".conflict"
_MAGIC = "tui-editor conflict 1"
_LIMIT = 1024 * MIB


def conflict_file_path(file: Path) -> Path:
    return file.with_name(file.name + ENDING)


def without_conflict_files(files: Files) -> dict[str, Blob]:
    """They lie among a document's files, and are no part of it."""
    return {name: blob for name, blob in files.items() if not name.endswith(ENDING)}


def conflicts_beside(file: Path) -> list[ConflictedFile]:
    return [each for each in read_conflict_file(conflict_file_path(file)) if not each.from_git]


def read_conflict_file(path: Path) -> list[ConflictedFile]:
    """Nothing for a file that isn't ours. No link is, since a save would write through it."""
    if os.path.islink(path):
        return []
    try:
        return decode_conflict_file("", read_bytes(path, _LIMIT))
    except FormatError:
        return []


def encode_conflict_file(files: Iterable[ConflictedFile]) -> bytes:
    return b"".join(map(_encoded, files))


def _encoded(file: ConflictedFile) -> bytes:
    choices = sorted(file.kept), sorted(file.taken)
    row: list[object] = [_MAGIC, *file.versions, *choices, file.from_git]
    if file.wider_conflict:
        row.append(file.wider_conflict)
    import msgpack  # most commands meet no conflict, and it takes 2 ms to import

    return msgpack.packb(row)


def decode_conflict_file(name: str, data: bytes) -> list[ConflictedFile]:
    """As many as are whole. A wider conflict is to be vetted by the kind's rules before use."""
    import msgpack

    files = []
    with suppress(ValueError, TypeError):
        unpacker = msgpack.Unpacker(max_buffer_size=_LIMIT, max_array_len=min(MIB, len(data)))
        unpacker.feed(data)
        for magic, base, ours, theirs, kept, taken, from_git, *wider in unpacker:
            versions = _version(base), _version(ours), _version(theirs)
            if magic != _MAGIC:
                continue
            file = ConflictedFile(name, *versions, _indexes(kept), _indexes(taken), bool(from_git))
            if wider:
                file = file._replace(wider_conflict=_conflict(*wider[0]))
            files.append(file)
    return files


def _conflict(
    place: object, ours: object, theirs: object, goto: object, is_whole: object, files: Any = ()
) -> Conflict:
    companions = tuple(
        (str(name), _version(our_version), _version(their_version))
        for name, our_version, their_version in files
    )
    return Conflict(str(place), str(ours), str(theirs), str(goto), bool(is_whole), companions)


def _version(stored: Any) -> bytes | None:
    return None if stored is None else bytes(memoryview(stored))


def _indexes(stored: Any) -> frozenset[int]:
    return frozenset(map(operator.index, stored))
