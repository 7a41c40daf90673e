"""A file's content as a value that is read, encoded and decoded at most once, on demand.

A document is a set of blobs by name. That lets a stage of 144 large screens open without
reading them, and lets saving, recovery and merging work on any kind of document alike.
"""

import os
import stat
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, cast

from .errors import FormatError

MIB = 1 << 20
_AWAY = ()  # the stamp of a file that wasn't there when it was wanted
_BYTES = None  # the key that a blob remembers its own bytes under
_UNKNOWN = object()


class Blob:
    __slots__ = ("_decoded", "_produce", "file", "path", "stamp")

    def __init__(
        self, produce: Callable[[], bytes], path: str | None = None, stamp: object = None
    ) -> None:
        self._produce = produce
        self._decoded: dict[Hashable, Any] = {}
        self.path = path  # where it was found, for one that came from the disk
        self.file: str | None = None  # where it is read from, whatever the working folder is then
        self.stamp = stamp  # differs whenever the file there may have changed

    @classmethod
    def of(cls, data: bytes) -> Blob:
        return cls(lambda: data)

    @classmethod
    def encoding[T](cls, value: T, encode: Callable[[T], bytes], key: Hashable) -> Blob:
        """The blob that `encode` would make of a value, which `decoded(key)` gives back."""
        blob = cls(lambda: encode(value))
        blob._decoded[key] = value
        return blob

    @classmethod
    def refusing(cls, reason: str, path: str | None = None) -> Blob:
        """A file that is there, but that we won't read."""

        def refuse() -> bytes:
            raise FormatError(reason)

        return cls(refuse, path, reason)

    @classmethod
    def on_disk(cls, path: str, limit: int) -> Blob:
        try:
            stamp, file = stamp_of(path), anchored(path)
        except OSError as error:
            return cls.refusing(_reason(error), path)
        blob = cls(lambda: _read(file, limit), path, stamp)
        blob.file = file
        return blob

    @property
    def is_refused(self) -> bool:
        """Whether it was made by `refusing`."""
        return isinstance(self.stamp, str)

    @property
    def missed(self) -> bool:
        """Whether its file changed before it was ever read, so that its bytes can't be known."""
        return _BYTES not in self._decoded and self._has_changed()

    def _has_changed(self) -> bool:
        if self.file is None:
            return False
        try:
            return stamp_of(self.file) != self.stamp
        except OSError:
            return True

    def bare(self) -> Blob:
        """The same bytes, without all that was decoded from them."""
        return Blob.of(self.data) if self.readable else self

    def forget_bytes(self) -> None:
        """Make them again if they are wanted. Those from the disk stay, since it may change."""
        if self.stamp is None:
            self._decoded.pop(_BYTES, None)

    def borrowed(self) -> Blob:
        """The same file, for decoding things that this blob then won't hold on to."""
        blob = Blob(lambda: self.data)
        blob._decoded = self._decoded.copy()
        return blob

    def passing(self) -> Blob:
        """As `borrowed`, but this blob won't hold on to bytes that are read for it either."""
        blob = Blob(self._produce)
        blob._decoded = self._decoded.copy()
        return blob

    @property
    def data(self) -> bytes:
        """The bytes. Raises FormatError, without the file's name, if they can't be had."""
        try:
            return self._once(_BYTES, self._produce)
        except FormatError:
            if not self.is_refused and self._has_changed():
                self.stamp = _AWAY  # so that it counts as changed when it is back
            raise

    @property
    def readable(self) -> bool:
        try:
            return self.data is not None
        except FormatError:
            return False

    def __reduce__(self) -> tuple[Callable[[bytes], Blob], tuple[bytes]]:
        """A board can be pickled, as for another process, and its origin holds one of these."""
        return Blob.of, (self.data,)

    def decoded[T](self, key: Hashable, decode: Callable[[bytes], T]) -> T:
        """What `decode` makes of the bytes, or its error, remembered under `key`."""
        return self._once(key, lambda: decode(self.data))

    def _once[T](self, key: Hashable, make: Callable[[], T]) -> T:
        result = self._decoded.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            try:
                result = make()
            except FormatError as error:
                result = FormatError(str(error))
            self._decoded[key] = result
        if isinstance(result, FormatError):
            raise FormatError(str(result))
        return cast(T, result)


# A document's files by their path below its root. A one-file document's only name is "".
Files = Mapping[str, Blob]
Versions = Mapping[str, Blob | None]  # some of those files; None where there is none
NO_VERSIONS: Versions = MappingProxyType({})


def blob_of(data: bytes | None) -> Blob | None:
    return None if data is None else Blob.of(data)


def data_of(files: Files, name: str) -> bytes | None:
    try:
        return files[name].data if name in files else None
    except FormatError as error:
        raise error.within(name or "the file") from None


def same(one: Blob | None, other: Blob | None) -> bool:
    """Whether two blobs hold the same bytes, reading them only where stamps can't tell."""
    if one is other:
        return True
    if one is None or other is None:
        return False
    if one.stamp is not None and one.file == other.file:
        if one.stamp == other.stamp:
            return True
        if one.missed or other.missed:
            return False
    return one.readable and other.readable and one.data == other.data


def differing(one: Files, other: Files) -> list[str]:
    """The names whose content differs, or that only one side has."""
    return sorted(name for name in one.keys() | other if not same(one.get(name), other.get(name)))


def overlaid(files: Files, changes: Versions) -> dict[str, Blob]:
    """The files with some replaced, added or (for None) removed."""
    return {name: blob for name, blob in {**files, **changes}.items() if blob is not None}


def anchored(path: str | Path) -> str:
    """A path that means the same once the working folder is changed, or removed and made anew."""
    folder, name = os.path.split(path)
    if name == "..":
        return os.path.realpath(path)
    if ".." in folder:  # only the disk knows where that leads after a link
        path = os.path.join(os.path.realpath(folder), name)
    return os.path.abspath(path)


def read_bytes(path: Path | str, limit: int) -> bytes:
    """A file's bytes, or a FormatError that names it."""
    try:
        return _read(str(path), limit)
    except FormatError as error:
        raise error.within(path) from None


def require_within(limit: int, data: bytes, subject: str) -> None:
    """Refuse to make a file that would be too large to read back."""
    if len(data) > limit:
        raise FormatError(f"{subject} would be over the limit of {limit // MIB} MiB")


def decode_text(data: bytes) -> str:
    """UTF-8 text, with or without a byte order mark."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        start = error.start + len(data) - len(error.object)  # the codec doesn't count the mark
        raise FormatError(f"byte {start}: not UTF-8 text; save it as UTF-8") from None


def stamp_of(path: str) -> object:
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
            # Some of the system's files claim to be empty, and then block or never end.
            return file.read(min(os.fstat(file.fileno()).st_size, limit))
    except OSError as error:
        raise FormatError(_reason(error)) from None


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
