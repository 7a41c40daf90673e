"""Unsaved work, kept in the user's state folder.

A record is MAGIC, the CRC-32 of the rest, then one msgpack map. For each changed file it holds
the bytes that the work began from and the new ones, so it can be merged into a document that
has changed since, and a save that was cut off can be finished.
"""

import os
import time
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
from platformdirs import user_state_path

from ..base.blob import MIB, Blob, Files, differing, overlaid, read_bytes
from ..base.errors import FormatError
from ..base.writer import remove_leftovers, write_files
from .disputes import blob_of, data_of, merge_files
from .presence import document_key, holders
from .tab import Tab

MAGIC = b"tui-editor recovery 1\n"


class Record(NamedTuple):
    file: Path
    kind: str
    path: Path  # of the document
    time: float
    saving: bool  # a save was under way
    versions: Mapping[str, tuple[bytes | None, bytes | None]]  # by name: before, after

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))

    def side(self, index: int) -> dict[str, Blob]:
        return overlaid({}, {name: blob_of(pair[index]) for name, pair in self.versions.items()})

    def _stale(self, disk: Files, *sides: int) -> bool:
        """Whether some file on disk is none of these versions."""
        now = {name: disk[name] for name in self.versions if name in disk}
        return bool(set.intersection(*(set(differing(now, self.side(side))) for side in sides)))

    def has_landed(self, disk: Files) -> bool:
        return not self._stale(disk, 1)

    def is_overtaken(self, disk: Files) -> bool:
        """Whether someone has changed one of its files since."""
        return self._stale(disk, 0, 1)

    def restore(self, tab: Tab[Any, Any]) -> None:
        """Bring the work into an open document, merging where that has changed."""
        ours = overlaid(
            tab.files(), {name: blob_of(new) for name, (_, new) in self.versions.items()}
        )
        base = overlaid(
            tab.files(), {name: blob_of(old) for name, (old, _) in self.versions.items()}
        )
        if tab.saved:  # otherwise there is nothing on disk to merge with
            ours, disputes = merge_files(tab.merger, base, ours, tab.files())
            tab.disputes += tuple(disputes)
        tab.load(ours)

    def summary(self, tab: Tab[Any, Any]) -> list[str]:
        """What restoring it would change."""
        before = tab.state
        try:
            self.restore(tab)
            lines = tab.kind.differences(before.document, tab.document)
        except FormatError as error:
            lines = [str(error)]
        tab.document, tab.view, tab.disputes = before
        return lines if tab.saved else [f"a {self.kind} that isn't on the disk", *lines]

    def discard(self) -> None:
        for name in self.versions if self.saving else ():
            remove_leftovers(self.path / name)
        self.file.unlink(missing_ok=True)


def recovery_folder() -> Path:
    return user_state_path("tui-editor") / "recovery"


def record_path(document: Path, token: str) -> Path:
    return recovery_folder() / f"{document_key(document)}-{token}.rec"


def store(file: Path, kind: str, path: Path, old: Files, new: Files, saving: bool = False) -> None:
    body = {
        "kind": kind,
        "path": os.fsencode(os.path.realpath(path)),
        "time": time.time(),
        "saving": saving,
        "files": [
            [os.fsencode(name), data_of(old, name), data_of(new, name)]
            for name in differing(old, new)
        ],
    }
    packed = msgpack.packb(body)
    write_files({file: MAGIC + zlib.crc32(packed).to_bytes(4) + packed}, private=True)


def read_record(file: Path) -> Record:
    data = read_bytes(file, 4096 * MIB)
    checksum, packed = data[len(MAGIC) : len(MAGIC) + 4], data[len(MAGIC) + 4 :]
    if not data.startswith(MAGIC) or not packed or checksum != zlib.crc32(packed).to_bytes(4):
        raise FormatError(f"{file}: this record of unsaved work is damaged (wrong checksum)")
    body = msgpack.unpackb(packed)
    versions = {os.fsdecode(name): (old, new) for name, old, new in body["files"]}
    path = Path(os.fsdecode(body["path"]))
    return Record(file, body["kind"], path, body["time"], body["saving"], versions)


def abandoned(document: Path | None = None) -> tuple[list[Record], list[str]]:
    """The records that no running editor is keeping, newest first, and any that are damaged."""
    records, damaged = [], []
    for file in recovery_folder().glob(f"{document_key(document) if document else ''}*.rec"):
        try:
            record = read_record(file)
        except FormatError as error:
            damaged.append(str(error))
            continue
        if file.stem.rpartition("-")[2] not in holders(record.path):
            records.append(record)
    return sorted(records, key=lambda record: -record.time), damaged
