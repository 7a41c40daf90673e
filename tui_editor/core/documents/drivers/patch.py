"""One file's change as git's own patch, so that a saved `git diff` applies or is refused.

`git apply` skips whatever it doesn't know. Words alone would let the rest of a patch go in, and
drop the change to this file in silence.
"""

import base64
import os
import string
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.git.running import blob_id, git_bytes
from tui_editor.core.documents.versions.reading import read_version

_ABSENT = "."  # the id and the mode of a file that isn't there
_LENGTHS = string.ascii_uppercase + string.ascii_lowercase  # how a line says 1 to 52 bytes


class ChangeSide:
    def __init__(self, path: Path, copy: Path, id_: str, mode: str) -> None:
        self.path = path
        self.id = id_
        self.mode = mode
        self.copy = copy  # where git has put its content

    @cached_property
    def data(self) -> bytes | None:
        return None if self.mode == _ABSENT else read_version(self.copy)

    @property
    def short_id(self) -> str:
        return self.id.strip(_ABSENT)[:7] or "0" * 7

    def label_if_there(self, prefix: str) -> str:
        return "/dev/null" if self.mode == _ABSENT else self.label(prefix)

    def label(self, prefix: str) -> str:
        return _quoted(prefix + self.path.as_posix())


class GitChange(NamedTuple):
    old: ChangeSide
    new: ChangeSide
    note: str  # git's own lines on a rename or a copy

    @classmethod
    def from_arguments(cls, arguments: Sequence[Path]) -> GitChange:
        """An external diff is given PATH OLD ID MODE NEW ID MODE [NEW-PATH [NOTE]]."""
        path, old, old_id, old_mode, new, new_id, new_mode, *renaming = arguments
        new_path = renaming[0] if renaming else path
        note = renaming[1].as_posix() if len(renaming) > 1 else ""
        return cls(
            ChangeSide(path, old, str(old_id), str(old_mode)),
            ChangeSide(new_path, new, str(new_id), str(new_mode)),
            note,
        )

    def patch(self) -> list[str]:
        """It applies in either direction."""
        try:
            old, new = self.old.data, self.new.data
        except FormatError:
            return self.refusal()
        if old == new:
            return list(self._header())
        digits = max(len(self.old.id), len(self.new.id))
        index = self._index(_blob_id(old, digits), _blob_id(new, digits))
        return [*self._header(), index, "GIT binary patch", *_literal(new), *_literal(old)]

    def text_patch(self) -> bytes:
        """Git's own lines, under the file's real names."""
        options = ("--no-index", "--no-ext-diff", "--no-textconv", "--no-color")
        copies = (os.fspath(side.copy) for side in (self.old, self.new))
        printed = git_bytes("diff", *options, "--", *copies, worst_status=1)
        _, start, hunks = printed.partition(b"\n@@ ")
        if not hunks:  # the same, empty, or not text after all
            return "".join(f"{line}\n" for line in self.patch()).encode()
        index = self._index(self.old.short_id, self.new.short_id)
        old, new = self.old.label_if_there("a/"), self.new.label_if_there("b/")
        if self.old.mode == _ABSENT:
            new = self.new.label("./")
        tab = "\t" * (" " in old + new)  # which ends a name with spaces
        header = [*self._header(), index, f"--- {old}{tab}", f"+++ {new}{tab}"]
        return "\n".join(header).encode() + start + hunks

    def refusal(self, files: str = "Binary files") -> list[str]:
        """For reading: `git apply` fails on it, as on any binary file without its data."""
        if self.old.id == self.new.id and self.old.id.strip("0"):
            return list(self._header())
        index = self._index(self.old.short_id, self.new.short_id)
        old, new = self.old.label_if_there("a/"), self.new.label_if_there("b/")
        return [*self._header(), index, f"{files} {old} and {new} differ"]

    def _header(self) -> Iterator[str]:
        if self.old.mode == _ABSENT:
            # Git doesn't say if its own names have no prefix. `apply -p0` would put this file in a
            # folder b/, but refuses ./, which a plain `apply` drops like any prefix.
            yield f"diff --git {self.old.label('./')} {self.new.label('./')}"
            yield f"new file mode {self.new.mode}"
            return
        yield f"diff --git {self.old.label('a/')} {self.new.label('b/')}"
        if self.new.mode == _ABSENT:
            yield f"deleted file mode {self.old.mode}"
        elif self.old.mode != self.new.mode:
            yield from (f"old mode {self.old.mode}", f"new mode {self.new.mode}")
        if self.old.path != self.new.path:
            verb = "copy" if "\ncopy from " in self.note else "rename"
            yield from (f"{verb} from {self.old.label('')}", f"{verb} to {self.new.label('')}")

    def _index(self, old: str, new: str) -> str:
        mode = f" {self.new.mode}" if self.old.mode == self.new.mode else ""
        return f"index {old}..{new}{mode}"


def _blob_id(data: bytes | None, digits: int) -> str:
    if data is None:
        return "0" * digits
    return blob_id(data, "sha256" if digits == 64 else "sha1")


def _literal(data: bytes | None) -> Iterator[str]:
    packed = zlib.compress(data or b"")
    yield f"literal {len(data or b'')}"
    for start in range(0, len(packed), len(_LENGTHS)):
        part = packed[start : start + len(_LENGTHS)]
        yield _LENGTHS[len(part) - 1] + base64.b85encode(part, pad=True).decode()
    yield ""


def _quoted(name: str) -> str:
    """As git writes a name with unusual characters."""
    spelled = "".join(
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}"
        for byte in os.fsencode(name)
    )
    return name if spelled == name else f'"{spelled}"'
