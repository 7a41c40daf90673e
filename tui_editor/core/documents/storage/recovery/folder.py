"""Where records of unsaved work are kept, and which of them belong to a document.

A record is named by its document's key and its own token. It stays until its work is saved or
thrown away by name: recovering only marks the work as being in an open document.
"""

import contextlib
import glob
import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from tui_editor.core.base.errors import FormatError, SaveError
from tui_editor.core.base.locks import path_key, shared_folder
from tui_editor.core.base.writer import remove_leftovers, write_files
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.open_locks import files_in, is_held, token_of

from .record import Record, encode, read_record

_SET_ASIDE = "moved"  # in place of a key, for work whose document may be somewhere else
_OTHERS_PERMISSIONS = 0o077


class Abandoned(NamedTuple):
    records: list[Record]  # newest first
    damaged: dict[Path, str]  # the files that can't be read, each with the reason

    def kept_under(self, document: Path) -> Abandoned:
        key = path_key(document)
        return Abandoned(
            [record for record in self.records if _is_kept_under(record, document)],
            {file: reason for file, reason in self.damaged.items() if file.name.startswith(key)},
        )


def recovery_folder() -> Path:
    return user_state_path("tui-editor") / "recovery"


def _spare_folder() -> Path:
    """For when the state folder is full. It may not outlast a restart of the machine."""
    return shared_folder() / f"tui-editor-{path_key(recovery_folder())}-recovery"


def _is_private(folder: Path) -> bool:
    """Anyone could have made a folder of that name, to read our work or to plant some."""
    try:
        status = folder.lstat()
    except OSError:
        return False
    if not hasattr(os, "getuid"):
        return True
    return status.st_uid == os.getuid() and not status.st_mode & _OTHERS_PERMISSIONS


def _record_files(pattern: str) -> list[Path]:
    spare = files_in(_spare_folder(), pattern) if _is_private(_spare_folder()) else []
    return files_in(recovery_folder(), pattern) + spare


def record_name(document: Path, token: str) -> str:
    return f"{path_key(document)}-{token}.rec"


def is_stored(name: str) -> bool:
    return bool(_record_files(name))


def store(name: str, draft: AnyDraft | None, saving: bool = False) -> None:
    """Write a draft's record or, if there is nothing unsaved in it, remove the record."""
    data = encode(draft, saving) if draft else None
    newest = recovery_folder() / name
    if data:
        try:
            write_files({newest: data}, private=True)
        except SaveError as error:
            _, _, reason = str(error).rpartition(": ")
            cause = f"{recovery_folder()}: {reason}"
            if _store_spare(name, data):
                cause += f". Meanwhile a spare copy is in {shared_folder()}"
            raise SaveError(cause) from None
    for file in _record_files(name):
        if not data or file != newest:
            file.unlink(missing_ok=True)


def _store_spare(name: str, data: bytes) -> bool:
    with contextlib.suppress(OSError, SaveError):
        _spare_folder().mkdir(0o700, exist_ok=True)
        if _is_private(_spare_folder()):
            write_files({_spare_folder() / name: data}, private=True)
            return True
    return False


def _is_live(file: Path) -> bool:
    """Whether a running editor is keeping this record."""
    key, _, _ = file.stem.partition("-")
    return is_held(key, token_of(file))


def abandoned_tokens(document: Path) -> frozenset[str]:
    """Those of the records kept under a document's name, at a glance."""
    files = _record_files(record_name(document, "*"))
    return frozenset(token_of(file) for file in files if not _is_live(file))


def abandoned() -> Abandoned:
    """The records that no running editor is keeping."""
    records, damaged = _read(file for file in _record_files("*.rec") if not _is_live(file))
    return Abandoned(records, damaged)


def _is_kept_under(record: Record, document: Path) -> bool:
    return record.was_made_in(document) or record.file.name.startswith(path_key(document))


def _read(files: Iterable[Path]) -> tuple[list[Record], dict[Path, str]]:
    records, damaged = [], {}
    for file in files:
        try:
            records.append(read_record(file))
        except FormatError as error:
            if os.path.lexists(file):  # or its editor has just removed it
                damaged[file] = str(error)
    newest: dict[str, Record] = {}  # a token can be in both folders
    for record in sorted(records, key=lambda record: -record.time):
        newest.setdefault(record.token, record)
    return list(newest.values()), damaged


def outermost(records: Sequence[Record]) -> list[Record]:
    """The records, less those that were recovered into another of them."""
    included = {token for record in records for token in record.includes}
    return [record for record in records if record.token not in included]


def records_for(draft: AnyDraft, records: Sequence[Record]) -> list[Record]:
    """Those kept under a document's name, or under one that it had before."""

    def belongs(record: Record) -> bool:
        is_set_aside = record.file.name.startswith(_SET_ASIDE)
        if _is_kept_under(record, draft.path):
            return not is_set_aside or draft.is_revived
        is_stray = is_set_aside or not os.path.lexists(record.path / draft.format.main_file)
        return is_stray and record.fits(draft)

    return outermost([record for record in records if belongs(record)])


def recovered_by_others(document: Path, own_tokens: Collection[str]) -> set[str]:
    """The tokens of the work that other running editors have recovered into a document."""
    files = _record_files(record_name(document, "*"))
    live = [file for file in files if token_of(file) not in own_tokens and _is_live(file)]
    records, _ = _read(live)
    return {token for record in records for token in record.includes}


def discard(tokens: Iterable[str]) -> None:
    for token in tokens:
        for file in _record_files(f"*-{glob.escape(token)}.rec"):
            with contextlib.suppress(OSError, FormatError):
                record = read_record(file)
                if record.saving:
                    for name in record.after:
                        remove_leftovers(record.path / name)
            remove_leftovers(file)
            file.unlink(missing_ok=True)


def set_aside(tokens: Iterable[str]) -> None:
    """Keep work that was saved without the rest of its document, in case that turns up."""
    for token in tokens:
        for file in _record_files(f"*-{glob.escape(token)}.rec"):
            file.replace(file.with_name(f"{_SET_ASIDE}-{token}.rec"))
