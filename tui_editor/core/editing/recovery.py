"""Unsaved work, kept in the user's state folder.

A record is MAGIC, the CRC-32 of the rest, then one msgpack map. For each changed file it holds
the bytes that the work began from and the new ones, so it can be merged into a document that
has changed since, and a save that was cut off can be finished. It holds the merge conflicts that
the work began from and ended with, too.
"""

import contextlib
import os
import time
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
from platformdirs import user_state_path

from ..base.blob import MIB, Blob, Files, differing, overlaid, read_bytes, same
from ..base.errors import FormatError
from ..base.text import plural
from ..base.writer import remove_leftovers, write_files
from .disputes import Dispute, blob_of, data_of, decode_disputes, merge_files, rebased
from .kind import Kind
from .presence import document_key, files_in, holders
from .tab import Tab

MAGIC = b"tui-editor recovery 1\n"

Disputes = tuple[Dispute, ...]


class Work(NamedTuple):
    """A tab at one moment. Nothing in it changes, so another thread may read it."""

    kind: Kind[Any, Any]
    path: Path
    saved: Files
    document: Any
    saved_disputes: Disputes
    disputes: Disputes

    @classmethod
    def of(cls, tab: Tab[Any, Any]) -> "Work":
        return cls(tab.kind, tab.path, tab.saved, tab.document, tab.saved_disputes, tab.disputes)

    def is_still(self, other: "Work") -> bool:
        return all(mine is theirs for mine, theirs in zip(self, other, strict=True))


class Record(NamedTuple):
    file: Path
    kind: str
    path: Path  # of the document
    time: float
    saving: bool  # a save was under way
    versions: Mapping[str, tuple[bytes | None, bytes | None]]  # by name: before, after
    disputes: tuple[Disputes, Disputes]  # before, after

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))

    def changes(self, index: int) -> dict[str, Blob | None]:
        """Its files before (0) or after (1) the work; None where there was no file."""
        return {name: blob_of(pair[index]) for name, pair in self.versions.items()}

    def unlike(self, disk: Files, index: int) -> set[str]:
        """Those of its files that aren't in this version on disk."""
        return {
            name for name, blob in self.changes(index).items() if not same(blob, disk.get(name))
        }

    def has_landed(self, tab: Tab[Any, Any]) -> bool:
        disputes = rebased(tab.saved_disputes, *self.disputes)
        return not self.unlike(tab.saved, 1) and set(disputes) == set(tab.saved_disputes)

    def is_torn(self, disk: Files) -> bool:
        """Whether this is a save of which only a part reached the disk."""
        return self.saving and 0 < len(self.unlike(disk, 1)) < len(self.versions)

    def is_overtaken(self, disk: Files) -> bool:
        """Whether someone has changed one of its files since."""
        return bool(self.unlike(disk, 0) & self.unlike(disk, 1))

    def covers(self, other: "Record") -> bool:
        """Whether it holds all that another does."""
        return self.disputes == other.disputes and other.versions.items() <= self.versions.items()

    def restore(self, tab: Tab[Any, Any]) -> None:
        """Bring the work into an open document, merging where that has changed."""
        base, ours = (overlaid(tab.files(), self.changes(index)) for index in (0, 1))
        disputes: Sequence[Dispute] = ()
        if tab.saved:  # otherwise there is nothing on disk to merge with
            theirs = tab.files()
            unreadable = (n for n in self.versions if n in theirs and not theirs[n].readable)
            theirs = overlaid(theirs, {name: base.get(name) for name in unreadable})
            ours, disputes = merge_files(tab.merger, base, ours, theirs)
        tab.load(ours)
        tab.disputes = (*rebased(tab.disputes, *self.disputes), *disputes)

    def summary(self, tab: Tab[Any, Any]) -> list[str]:
        """What restoring it would change."""
        before = tab.state
        try:
            self.restore(tab)
            old = tab.kind.blank("", None) if tab.revived else before.document
            lines = tab.kind.differences(old, tab.document)
            if tab.disputes != tab.saved_disputes:
                lines.append(f"{plural(len(list(tab.conflicts())), 'merge conflict')} to settle")
        except FormatError as error:
            lines = [str(error)]
        finally:
            tab.document, tab.view, tab.disputes = before
        if tab.saved and not tab.revived:
            return lines
        return [f"a {self.kind} that is missing from the disk, or damaged there", *lines]

    def discard(self) -> None:
        for file in (self.file, *(self.path / name for name in self.versions if self.saving)):
            with contextlib.suppress(OSError):
                remove_leftovers(file)
        self.file.unlink(missing_ok=True)


def recovery_folder() -> Path:
    return user_state_path("tui-editor") / "recovery"


def record_path(document: Path, token: str) -> Path:
    return recovery_folder() / f"{document_key(document)}-{token}.rec"


def store(file: Path, work: Work, saving: bool = False) -> None:
    """Write the record of some work or, if there is nothing unsaved in it, remove the record."""
    old, new = work.saved, work.kind.files(work.document)
    files = [
        [os.fsencode(name), _known(old.get(name)), data_of(new, name)]
        for name in differing(old, new)
        if name not in new or new[name].readable  # one such file mustn't cost all the others
    ]
    if not files and work.disputes == work.saved_disputes:
        return remove(file)
    body = {
        "kind": work.kind.name,
        "path": os.fsencode(os.path.realpath(work.path)),
        "time": time.time(),
        "saving": saving,
        "files": files,
        "disputes": [
            [[os.fsencode(d.name), os.fsencode(d.spelling), d.encode()] for d in disputes]
            for disputes in (work.saved_disputes, work.disputes)
        ],
    }
    packed = msgpack.packb(body)
    return write_files({file: MAGIC + zlib.crc32(packed).to_bytes(4) + packed}, private=True)


def _known(blob: Blob | None) -> bytes | None:
    return blob.data if blob and blob.readable else None


def remove(file: Path) -> None:
    if os.path.exists(file):
        file.unlink()


def read_record(file: Path) -> Record:
    data = read_bytes(file, 4096 * MIB)
    checksum, packed = data[len(MAGIC) : len(MAGIC) + 4], data[len(MAGIC) + 4 :]
    try:
        if not data.startswith(MAGIC) or not packed or checksum != zlib.crc32(packed).to_bytes(4):
            raise ValueError("wrong checksum")
        return _decoded(file, packed)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{file}: this record of unsaved work is damaged ({error})") from None


def _decoded(file: Path, packed: bytes) -> Record:
    from .record_shape import decode_body

    body = decode_body(packed)
    versions = {os.fsdecode(name): (old, new) for name, old, new in body.files}
    path, (old, new) = Path(os.fsdecode(body.path)), map(_disputes, body.disputes)
    return Record(file, body.kind, path, body.time, body.saving, versions, (old, new))


def _disputes(stored: Sequence[tuple[bytes, bytes, bytes]]) -> Disputes:
    return tuple(
        dispute._replace(spelling=os.fsdecode(spelling))
        for name, spelling, data in stored
        for dispute in decode_disputes(os.fsdecode(name), data)
    )


def abandoned(document: Path | None = None) -> tuple[list[Record], list[str]]:
    """The records that no running editor is keeping, newest first, and any that are damaged."""
    records, damaged = [], []
    for file in files_in(recovery_folder(), f"{document_key(document) if document else ''}*.rec"):
        try:
            record = read_record(file)
        except FormatError as error:
            damaged.append(str(error))
            continue
        if file.stem.rpartition("-")[2] not in holders(record.path):
            records.append(record)
    return sorted(records, key=lambda record: -record.time), damaged
