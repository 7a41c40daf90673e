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
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from tui_editor.core.base.blob import MIB, Blob, Files, differing, overlaid, read_bytes, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.conflicts import Dispute, blob_of, data_of, decode_disputes, rebased
from tui_editor.core.editor.kind import Kind
from tui_editor.core.editor.tab import Tab

MAGIC = b"tui-editor recovery 1\n"
_CORE_BYTES = 2 * MIB  # a record is written after each edit, so it holds no more core files
_TELLING = 16  # bytes; smaller files, such as an empty screen's, are alike in any document

Disputes = tuple[Dispute, ...]


class Work(NamedTuple):
    """A tab at one moment. Nothing in it changes, so another thread may read it."""

    kind: Kind[Any, Any]
    path: Path
    saved: Files
    document: Any
    saved_disputes: Disputes
    disputes: Disputes
    missing: frozenset[str]
    recovered: frozenset[str]

    @classmethod
    def of(cls, tab: Tab[Any, Any]) -> "Work":
        disputes = tab.saved_disputes, tab.disputes
        return cls(
            tab.kind, tab.path, tab.saved, tab.document, *disputes, tab.missing, tab.recovered
        )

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
    unchanged: Mapping[str, Blob | None]  # None where there was no file
    includes: frozenset[str]  # the tokens of earlier records, which were recovered into this work

    @property
    def token(self) -> str:
        return token_of(self.file)

    @property
    def tokens(self) -> frozenset[str]:
        """Its own, and those of the records that it includes. They are kept or ended together."""
        return self.includes | {self.token}

    def was_made_in(self, document: Path) -> bool:
        return self.path == Path(os.path.realpath(document))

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
        is_there = tab.kind.main_file in tab.saved.keys() - tab.missing
        return (
            is_there and not self.unlike(tab.saved, 1) and set(disputes) == set(tab.saved_disputes)
        )

    def fits(self, tab: Tab[Any, Any]) -> bool:
        """Whether the work began from this document, by any name."""
        if self.kind != tab.kind.name or (main := tab.kind.main_file) not in tab.saved:
            return False
        began = overlaid({}, self.changes(0))
        if same(began.get(main) or self.unchanged.get(main), tab.saved[main]):
            return True
        is_telling = sum(len(blob.data) for blob in began.values()) >= _TELLING
        return is_telling and all(same(blob, tab.saved.get(name)) for name, blob in began.items())

    def is_whole(self, kind: Kind[Any, Any]) -> bool:
        """Whether it holds all of its document: one that is a single file, or was never saved."""
        is_new = kind.main_file in self.versions and self.versions[kind.main_file][0] is None
        return is_new or not kind.main_file

    def is_torn(self, disk: Files) -> bool:
        """Whether this is a save of which only a part reached the disk."""
        return self.saving and 0 < len(self.unlike(disk, 1)) < len(self.versions)

    def is_overtaken(self, disk: Files) -> bool:
        """Whether someone has changed one of its files since."""
        return bool(self.unlike(disk, 0) & self.unlike(disk, 1))

    def covers(self, other: "Record") -> bool:
        """Whether it holds all that another does."""
        return (
            self.disputes == other.disputes
            and other.versions.items() <= self.versions.items()
            and other.unchanged.keys() <= self.unchanged.keys() | self.versions.keys()
        )

    def restore(self, tab: Tab[Any, Any]) -> None:
        """Bring the work into an open document, merging where that has changed."""
        then = overlaid(tab.files(), self.unchanged) if tab.saved else tab.files()
        base, ours = (overlaid(then, self.changes(index)) for index in (0, 1))
        disputes: Sequence[Dispute] = ()
        if tab.saved:  # otherwise there is nothing on disk to merge with
            theirs = tab.files()
            unreadable = (n for n in self.versions if n in theirs and not theirs[n].readable)
            theirs = overlaid(theirs, {name: base.get(name) for name in unreadable})
            ours, disputes, _ = tab.kind.merged(tab.merger, base, ours, theirs)
        tab.load(ours)
        tab.disputes = (*rebased(tab.disputes, *self.disputes), *disputes)
        tab.recovered |= self.tokens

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
            tab.state = before
        if tab.saved and not tab.revived:
            return lines
        return [f"a {self.kind} that is missing from the disk, or damaged there", *lines]


def token_of(file: Path) -> str:
    """What tells a record from all others. Its editor's lock has the same."""
    return file.stem.rpartition("-")[2]


def encode(work: Work, saving: bool = False) -> bytes | None:
    """The record of some work; None if there is nothing unsaved in it."""
    old, new = work.saved, work.kind.files(work.document)

    def is_known(name: str) -> bool:  # one file that can't be read mustn't cost all the others
        return name not in new or new[name].readable

    changed = list(filter(is_known, differing(old, new)))
    if not changed and not work.missing and work.disputes == work.saved_disputes:
        return None
    unchanged = {*_core_files(work.kind, new), *work.missing}.difference(changed)
    body = {
        "kind": work.kind.name,
        "path": os.fsencode(os.path.realpath(work.path)),
        "time": time.time(),
        "saving": saving,
        "files": [[os.fsencode(n), _known(old.get(n)), data_of(new, n)] for n in changed],
        "disputes": [
            [[os.fsencode(d.name), os.fsencode(d.spelling), d.encode()] for d in disputes]
            for disputes in (work.saved_disputes, work.disputes)
        ],
        "unchanged": [[os.fsencode(n), data_of(new, n)] for n in filter(is_known, unchanged)],
        "includes": sorted(work.recovered),
    }
    packed = msgpack.packb(body)
    return MAGIC + zlib.crc32(packed).to_bytes(4) + packed


def _core_files(kind: Kind[Any, Any], files: Files) -> Iterator[str]:
    size = 0
    for name in kind.core_files:
        blob = files.get(name)
        if size <= _CORE_BYTES and not (blob and blob.missed):
            size += len(_known(blob) or b"")
            yield name


def _known(blob: Blob | None) -> bytes | None:
    return blob.data if blob and blob.readable else None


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
    unchanged = {os.fsdecode(name): blob_of(data) for name, data in body.unchanged}
    more = (old, new), unchanged, frozenset(body.includes)
    return Record(file, body.kind, path, body.time, body.saving, versions, *more)


def _disputes(stored: Sequence[tuple[bytes, bytes, bytes]]) -> Disputes:
    return tuple(
        dispute._replace(spelling=os.fsdecode(spelling))
        for name, spelling, data in stored
        for dispute in decode_disputes(os.fsdecode(name), data)
    )
