"""The files that git has as unmerged, and their three versions.

The index is the only word on what is in conflict: git also runs its merge driver for commands
that change nothing. Git is started only when the index has an unmerged entry, and then once for
each change to the index.
"""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError

from .running import DRIVER, git, git_bytes

# Each merge, rebase step, cherry-pick, revert or stash pop writes at least one of these.
_MERGE_MARKS = (
    "AUTO_MERGE",
    "MERGE_HEAD",
    "ORIG_HEAD",
    "REBASE_HEAD",
    "CHERRY_PICK_HEAD",
    "REVERT_HEAD",
)
# In gitformat-index: a regular file's mode, three more fields, its id, and flags that say stage 3.
_THEIR_ENTRY = rb"(?s)\x00\x00\x81[\xa4\xed].{12}.{%d}[\x30-\x3f\x70-\x7f]"

GitVersions = tuple[bytes | None, bytes, bytes]  # the base, if there is one, ours and theirs
_Ids = tuple[str | None, str, str]


class WorkTree(NamedTuple):
    top: Path
    git_folder: Path

    @classmethod
    def around(cls, path: Path) -> WorkTree | None:
        with suppress(OSError):
            real = Path(os.path.realpath(path))
            for top in (real, *real.parents):
                link = top / ".git"
                if os.path.isdir(link):
                    return cls(top, link)
                if os.path.isfile(link):  # a submodule, or one of several work trees
                    return cls(top, top / _line_of(link).removeprefix("gitdir: "))
        return None

    def unmerged(self) -> dict[Path, _Ids]:
        """By real path, the files of our merge driver that both sides have changed."""
        try:
            index = os.stat(self.git_folder / "index")
            return _unmerged(self, (index.st_ino, index.st_size, index.st_mtime_ns))
        except OSError, EditorError:  # no index yet, or no git on this machine
            return {}

    def conflict_in(self, file: Path) -> Unmerged | None:
        real = Path(os.path.realpath(file))
        if not (ids := self.unmerged().get(real)):
            return None
        base, ours, theirs = ids
        old = _content(self, base) if base else b""
        return Unmerged(self, real, (old or None, _content(self, ours), _content(self, theirs)))

    def merge_began(self) -> int:
        """When the latest merge of any sort did, as a file's time."""
        return max(modified(self.git_folder / mark) for mark in _MERGE_MARKS)

    @property
    def notes(self) -> Path:
        """The folder for the choices made in conflicts."""
        return self.git_folder / DRIVER

    def old_notes(self) -> list[Path]:
        began = self.merge_began()
        return [note for note in self.notes.glob("*") if modified(note) < began]


class Unmerged(NamedTuple):
    tree: WorkTree
    file: Path
    versions: GitVersions

    @property
    def note(self) -> Path:
        """Where the choices are kept, for this file with these versions."""
        import hashlib

        parts = (os.fsencode(self.file.relative_to(self.tree.top)), *self.versions)
        digests = b"".join(hashlib.sha256(part or b"").digest() for part in parts)
        return self.tree.notes / hashlib.sha256(digests).hexdigest()


def modified(path: Path) -> int:
    """A file's time in nanoseconds; 0 if it isn't there."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


@lru_cache(maxsize=16)
def _unmerged(tree: WorkTree, index_stamp: object) -> dict[Path, _Ids]:
    """`index_stamp` only ends the cached answer when the index changes."""
    if not _may_have_unmerged(tree.git_folder):
        return {}
    ours_only = ("--no-literal-pathspecs", "ls-files", "-uz", "--", f":(attr:merge={DRIVER})")
    stages: dict[Path, dict[str, str]] = {}
    for entry in git(*ours_only, folder=tree.top).split("\0")[:-1]:
        fields, name = entry.split("\t", 1)
        _mode, id_, stage = fields.split()
        stages.setdefault(tree.top / name, {})[stage] = id_
    return {
        file: (ids.get("1"), ids["2"], ids["3"])
        for file, ids in stages.items()
        if "2" in ids and "3" in ids
    }


def _may_have_unmerged(git_folder: Path) -> bool:
    common = git_folder
    if (git_folder / "commondir").exists():
        common /= _line_of(git_folder / "commondir")
    is_sha256 = re.search(rb"(?i)objectformat\s*=\s*sha256", (common / "config").read_bytes())
    their_entry = re.compile(_THEIR_ENTRY % (32 if is_sha256 else 20))
    parts = (git_folder / "index", *git_folder.glob("sharedindex.*"))
    return any(their_entry.search(part.read_bytes()) for part in parts)


@lru_cache(maxsize=512)
def _content(tree: WorkTree, id_: str) -> bytes:
    return git_bytes("cat-file", "blob", id_, folder=tree.top)


def _line_of(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).rstrip("\r\n")
