"""A record of unsaved work.

A record is MAGIC, the CRC-32 of the rest, then one msgpack map. For each changed file it holds
the bytes that the work began from and the new ones, so it can be merged into a document that
has changed since, and a save that was cut off can be finished. It holds the merge conflicts that
the work began from and ended with, too. Of the unchanged files it holds any that had left the
disk, and the kind's core files, which show what the work meant and which document it was made in.
"""

import os
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.blob import (
    MIB,
    Blob,
    Files,
    Versions,
    blob_of,
    data_of,
    differing,
    overlaid,
    read_bytes,
    same,
)
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.merge.conflict_file import decode_conflict_file, encode_conflict_file
from tui_editor.core.documents.merge.conflicted import ConflictedFile, rebased
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.open_locks import token_of

MAGIC = b"tui-editor recovery 1\n"
_CHECKSUM_BYTES = 4
_CORE_BYTES = 2 * MIB  # a record is written after each edit, so it holds no more core files
_LARGEST = 4096 * MIB
_TELLING = 16  # bytes; smaller files, such as an empty screen's, are alike in any document

ConflictedFiles = tuple[ConflictedFile, ...]


class Record(NamedTuple):
    file: Path
    kind: str
    path: Path  # of the document
    time: float
    saving: bool  # a save was under way
    before: Versions  # the files that the work changed, as it found them
    after: Versions
    conflicted_before: ConflictedFiles
    conflicted_after: ConflictedFiles
    unchanged: Versions
    includes: frozenset[str]  # the tokens of earlier records, which were recovered into this work

    @property
    def token(self) -> str:
        return token_of(self.file)

    @property
    def tokens(self) -> frozenset[str]:
        """Its own, and those of the records that it includes. They are kept or ended together."""
        return self.includes | {self.token}

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))

    def was_made_in(self, document: Path) -> bool:
        return self.path == Path(os.path.realpath(document))

    def unsaved_in(self, disk: Files) -> set[str]:
        """Those of its files that the disk doesn't have as the work left them."""
        return _unlike(self.after, disk)

    def overtaken_in(self, disk: Files) -> set[str]:
        """Those of its files that someone else has changed since."""
        return _unlike(self.before, disk) & _unlike(self.after, disk)

    def is_torn(self, disk: Files) -> bool:
        """Whether this is a save of which only a part reached the disk."""
        return self.saving and 0 < len(self.unsaved_in(disk)) < len(self.after)

    def has_landed(self, draft: AnyDraft) -> bool:
        """Whether all of its work is on the disk."""
        stored = draft.saved_conflicted_files
        return (
            draft.format.main_file in draft.saved.keys() - draft.missing
            and not self.unsaved_in(draft.saved)
            and set(self._applied_to(stored)) == set(stored)
        )

    def fits(self, draft: AnyDraft) -> bool:
        """Whether the work began from this document, by any name."""
        main_file, saved = draft.format.main_file, draft.saved
        if self.kind != draft.format.name or main_file not in saved:
            return False
        began = overlaid({}, self.before)
        if same(began.get(main_file) or self.unchanged.get(main_file), saved[main_file]):
            return True
        is_telling = sum(len(blob.data) for blob in began.values()) >= _TELLING
        return is_telling and not _unlike(began, saved)

    def is_whole(self, format_: AnyFormat) -> bool:
        """Whether it holds all of its document: one that is a single file, or was never saved."""
        is_single_file = format_.main_file == ""
        is_new = format_.main_file in self.before and self.before[format_.main_file] is None
        return is_single_file or is_new

    def covers(self, other: Record) -> bool:
        """Whether it holds all that another does."""
        return (
            self.conflicted_before == other.conflicted_before
            and self.conflicted_after == other.conflicted_after
            and other.after.keys() <= self.after.keys()
            and not _unlike(other.before, self.before)
            and not _unlike(other.after, self.after)
            and other.unchanged.keys() <= self.unchanged.keys() | self.after.keys()
        )

    def restored(self, draft: AnyDraft) -> AnyDraft:
        """The draft with the work in it, merged where the document has changed."""
        now = draft.files()
        then = overlaid(now, self.unchanged) if draft.saved else now
        base, files = overlaid(then, self.before), overlaid(then, self.after)
        new_conflicts: Sequence[ConflictedFile] = ()
        if draft.saved:  # otherwise there is nothing on disk to merge with
            unreadable = (name for name in self.after if name in now and not now[name].readable)
            theirs = overlaid(now, {name: base.get(name) for name in unreadable})
            files, new_conflicts, _ = draft.merged(base, files, theirs)
        return replace(
            draft.with_files(files),
            conflicted_files=(*self._applied_to(draft.conflicted_files), *new_conflicts),
            recovered=draft.recovered | self.tokens,
        )

    def summary(self, draft: AnyDraft) -> list[str]:
        """What restoring it would change."""
        try:
            restored = self.restored(draft)
            old = draft.format.blank("", None) if draft.is_revived else draft.document
            lines = draft.format.differences(old, restored.document)
            if restored.conflicted_files != draft.saved_conflicted_files:
                count = len(list(restored.conflicts()))
                lines.append(f"{plural(count, 'merge conflict')} to settle")
        except FormatError as error:
            lines = [str(error)]
        if draft.saved and not draft.is_revived:
            return lines
        return [f"a {self.kind} that is missing from the disk, or damaged there", *lines]

    def _applied_to(self, conflicted_files: ConflictedFiles) -> ConflictedFiles:
        return rebased(conflicted_files, self.conflicted_before, self.conflicted_after)


def _unlike(versions: Versions, files: Versions) -> set[str]:
    return {name for name, blob in versions.items() if not same(blob, files.get(name))}


def encode(draft: AnyDraft, saving: bool = False) -> bytes | None:
    """A draft's record; None if there is nothing unsaved in it."""
    old, new = draft.saved, draft.files()

    def is_known(name: str) -> bool:  # one file that can't be read mustn't cost all the others
        return name not in new or new[name].readable

    changed = list(filter(is_known, differing(old, new)))
    if not changed and not draft.missing and draft.conflicted_files == draft.saved_conflicted_files:
        return None
    unchanged = {*_core_files(draft.format, new), *draft.missing}.difference(changed)
    body = {
        "kind": draft.format.name,
        "path": os.fsencode(os.path.realpath(draft.path)),
        "time": time.time(),
        "saving": saving,
        "files": [
            [os.fsencode(name), _data_if_readable(old.get(name)), data_of(new, name)]
            for name in changed
        ],
        "disputes": [_rows(draft.saved_conflicted_files), _rows(draft.conflicted_files)],
        "unchanged": [
            [os.fsencode(name), data_of(new, name)] for name in unchanged if is_known(name)
        ],
        "includes": sorted(draft.recovered),
    }
    packed = b"".join(_pieces(body))
    return b"".join([MAGIC, _checksum(packed), packed])  # unlike `+`, this lets other threads run


def _pieces(body: Mapping[str, object]) -> Iterator[bytes]:
    """The body in msgpack, a file at a time. Packing megabytes in one call would stall the keys."""
    import msgpack  # a script that saves one file writes no record

    packer = msgpack.Packer()
    yield packer.pack_map_header(len(body))
    for key, value in body.items():
        yield packer.pack(key)
        if isinstance(value, list):
            yield packer.pack_array_header(len(value))
            yield from map(packer.pack, value)
        else:
            yield packer.pack(value)


def _rows(files: ConflictedFiles) -> list[list[bytes]]:
    return [
        [os.fsencode(file.name), os.fsencode(file.spelling), encode_conflict_file([file])]
        for file in files
    ]


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)


def _core_files(format_: AnyFormat, files: Files) -> Iterator[str]:
    size = 0
    for name in format_.core_files:
        blob = files.get(name)
        if size <= _CORE_BYTES and not (blob and blob.missed):
            size += len(_data_if_readable(blob) or b"")
            yield name


def _data_if_readable(blob: Blob | None) -> bytes | None:
    return blob.data if blob and blob.readable else None


def read_record(file: Path) -> Record:
    data = read_bytes(file, _LARGEST)
    body_start = len(MAGIC) + _CHECKSUM_BYTES
    checksum, packed = data[len(MAGIC) : body_start], data[body_start:]
    try:
        if not data.startswith(MAGIC) or not packed or checksum != _checksum(packed):
            raise ValueError("wrong checksum")
        return _decoded(file, packed)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{file}: this record of unsaved work is damaged ({error})") from None


def _decoded(file: Path, packed: bytes) -> Record:
    from .record_shape import decode_body

    body = decode_body(packed)
    conflicted_before, conflicted_after = map(_conflicted_files, body.disputes)
    return Record(
        file=file,
        kind=body.kind,
        path=Path(os.fsdecode(body.path)),
        time=body.time,
        saving=body.saving,
        before={os.fsdecode(name): blob_of(old) for name, old, _ in body.files},
        after={os.fsdecode(name): blob_of(new) for name, _, new in body.files},
        conflicted_before=conflicted_before,
        conflicted_after=conflicted_after,
        unchanged={os.fsdecode(name): blob_of(data) for name, data in body.unchanged},
        includes=frozenset(body.includes),
    )


def _conflicted_files(stored: Sequence[tuple[bytes, bytes, bytes]]) -> ConflictedFiles:
    return tuple(
        file._replace(spelling=os.fsdecode(spelling))
        for name, spelling, data in stored
        for file in decode_conflict_file(os.fsdecode(name), data)
    )
