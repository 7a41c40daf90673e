"""A file's content as a value that is read, encoded and decoded at most once, on demand.

A document is a set of blobs by name. That lets a stage of 144 large screens open without
reading them, and lets saving, recovery and merging work on any kind of document alike.
"""

import os
import stat
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from .errors import FormatError

T = TypeVar("T")
MIB = 1 << 20


class Blob:
    __slots__ = ("_decoded", "_produce", "path", "stamp")

    def __init__(
        self, produce: Callable[[], bytes], path: str | None = None, stamp: object = None
    ) -> None:
        self._produce = produce
        self._decoded: dict[Hashable, Any] = {}
        self.path = path  # where it was found, for one that came from the disk
        self.stamp = stamp  # differs whenever the file there may have changed

    @classmethod
    def of(cls, data: bytes) -> "Blob":
        return cls(lambda: data)

    @classmethod
    def encoding(cls, value: T, encode: Callable[[T], bytes], key: Hashable) -> "Blob":
        """The blob that `encode` would make of a value, which `decoded(key)` gives back."""
        blob = cls(lambda: encode(value))
        blob._decoded[key] = value
        return blob

    @classmethod
    def refusing(cls, reason: str, path: str | None = None) -> "Blob":
        """A file that is there, but that we won't read."""

        def refuse() -> bytes:
            raise FormatError(reason)

        return cls(refuse, path, reason)

    @classmethod
    def on_disk(cls, path: str, limit: int) -> "Blob":
        try:
            return cls(lambda: _read(path, limit), path, _stamp(path))
        except OSError as error:
            return cls.refusing(_reason(error), path)

    @property
    def missed(self) -> bool:
        """Whether its file changed before it was ever read, so that its bytes can't be known."""
        if self.path is None or None in self._decoded:
            return False
        try:
            return _stamp(self.path) != self.stamp
        except OSError:
            return True

    @property
    def data(self) -> bytes:
        """The bytes. Raises FormatError, without the file's name, if they can't be had."""
        return self._once(None, self._produce)

    @property
    def readable(self) -> bool:
        try:
            return self.data is not None
        except FormatError:
            return False

    def decoded(self, key: Hashable, decode: Callable[[bytes], T]) -> T:
        """What `decode` makes of the bytes, or its error, remembered under `key`."""
        return self._once(key, lambda: decode(self.data))

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._decoded:
            try:
                self._decoded[key] = make()
            except FormatError as error:
                self._decoded[key] = FormatError(str(error))
        result = self._decoded[key]
        if isinstance(result, FormatError):
            raise FormatError(str(result))
        return cast(T, result)


# A document's files by their path below its root. A one-file document's only name is "".
Files = Mapping[str, Blob]


def same(one: Blob | None, other: Blob | None) -> bool:
    """Whether two blobs hold the same bytes, reading them only where stamps can't tell."""
    if one is other:
        return True
    if one is None or other is None:
        return False
    if one.stamp is not None and one.path == other.path:
        if one.stamp == other.stamp:
            return True
        if one.missed or other.missed:
            return False
    return one.readable and other.readable and one.data == other.data


def differing(one: Files, other: Files) -> list[str]:
    """The names whose content differs, or that only one side has."""
    return sorted(name for name in one.keys() | other if not same(one.get(name), other.get(name)))


def overlaid(files: Files, changes: Mapping[str, Blob | None]) -> dict[str, Blob]:
    """The files with some replaced, added or (for None) removed."""
    return {name: blob for name, blob in {**files, **changes}.items() if blob is not None}


def read_bytes(path: Path | str, limit: int) -> bytes:
    """A file's bytes, or a FormatError that names it."""
    try:
        return _read(str(path), limit)
    except FormatError as error:
        raise error.within(path) from None


def decode_text(data: bytes) -> str:
    """UTF-8 text, with or without a byte order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        start = error.start + len(data) - len(error.object)  # the codec doesn't count the mark
        raise FormatError(f"byte {start}: not UTF-8 text; save it as UTF-8") from None


def _stamp(path: str) -> object:
    found = os.stat(path)
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _read(path: str, limit: int) -> bytes:
    try:
        found = os.stat(path)
        if not stat.S_ISREG(found.st_mode):  # a pipe or a device could block for ever
            raise FormatError("not a regular file")
        if found.st_size > limit:
            raise FormatError(f"{found.st_size:,} bytes is over the limit of {limit // MIB} MiB")
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise FormatError(_reason(error)) from None


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
