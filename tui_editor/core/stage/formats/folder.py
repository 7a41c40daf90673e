"""A stage's folder on disk: which files are its own, and their limits."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from tui_editor.core.base.blob import MIB, Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

MANIFEST = "stage.toml"
LEVEL_LIMIT = 8 * MIB
MANIFEST_LIMIT = 16 * MIB
TEXT_LIMIT = 64 * MIB  # text art and Aseprite sheets
PICTURE_LIMIT = 256 * MIB
_OWN_NAME = re.compile(r"stage\.toml|levels/[0-9]{3}\.lvl|backdrops/[0-9]{3}\.png", re.IGNORECASE)
# What TOML makes of a Windows path in double quotes, such as "art\torch.gif".
_UNESCAPED = str.maketrans({"\\": "/", "\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})


def level_name(number: int) -> str:
    return f"levels/{number:03}.lvl"


def backdrop_name(number: int) -> str:
    return f"backdrops/{number:03}.png"


def is_own_name(name: str) -> bool:
    """Whether the format gives a file of this name its meaning."""
    return bool(_OWN_NAME.fullmatch(name))


def inner_path(path: str, folder: str = "") -> str:
    """A written path, relative to `folder`, as a name below the stage's own folder."""
    name = posixpath.normpath(posixpath.join(folder, path.translate(_UNESCAPED)))
    if name.split("/")[0] in ("", "..") or re.match("[A-Za-z]:[/\\\\]", path):
        raise FormatError(f"'{shortened(path, 80)}' leaves the stage's folder")
    return name


def scan(root: Path) -> dict[str, Blob]:
    """Every file in the folder, unread. The stage's own names are given in lower case."""
    files: dict[str, Blob] = {}
    real_root = os.path.realpath(root)
    for found, blob in _walk(str(root), "", real_root, (real_root,)):
        name = found.lower() if is_own_name(found) else found
        if name in files:
            blob = Blob.refusing("two files have this name, in different letter case; remove one")
        files[name] = blob
    return files


def _walk(
    folder: str, prefix: str, root: str, above: tuple[str, ...]
) -> Iterator[tuple[str, Blob]]:
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        if prefix.lower() == "levels/":  # or its screens would look empty
            raise FormatError(f"{folder}: {(error.strerror or '').lower()}") from None
        return
    for entry in entries:
        name, real = prefix + entry.name, f"{above[-1]}/{entry.name}"
        is_level = name.lower().split("/")[0] == "levels"
        is_manifest = name.lower() == MANIFEST
        if entry.name.startswith("."):
            continue
        if entry.is_symlink():
            real = os.path.realpath(entry.path)
            if not (is_level or is_manifest or Path(real).is_relative_to(root)):
                yield name, Blob.refusing("a link that leaves the stage's folder", entry.path)
                continue
        is_folder = os.path.isdir(real) if entry.is_symlink() else entry.is_dir()
        if not is_folder:
            yield name, Blob.on_disk(entry.path, _size_limit(name))
        elif is_own_name(name):
            yield name, Blob.refusing("a folder, where a file should be", entry.path)
        elif real not in above and not (is_level and prefix):
            yield from _walk(entry.path, f"{name}/", root, (*above, real))


def _size_limit(name: str) -> int:
    name = name.lower()
    if name.split("/")[0] == "levels":
        return LEVEL_LIMIT
    if name == MANIFEST:
        return MANIFEST_LIMIT
    return TEXT_LIMIT if name.endswith((".txt", ".json")) else PICTURE_LIMIT
