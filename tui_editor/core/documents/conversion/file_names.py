"""Naming the files that a conversion makes, and finding those of an earlier one."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import FormatError


def holds(path: Path, data: bytes) -> bool:
    """Whether the file is there with just these bytes."""
    try:
        return read_bytes(path, len(data)) == data
    except FormatError:
        return False


def numbered_names(name: str) -> Iterator[str]:
    """`a.png`, `a-2.png`, `a-3.png` and so on without end."""
    stem, suffix = os.path.splitext(name)
    yield name
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def side_folder(dest: Path) -> Path:
    """Where an export puts the files that its main file refers to."""
    return dest.with_name(f"{dest.stem}_files")


def files_matching(folder: Path, pattern: str) -> list[Path]:
    """The files in a folder whose whole name matches a regular expression."""
    try:
        matching = [path for path in folder.iterdir() if re.fullmatch(pattern, path.name)]
        return [path for path in matching if not path.is_dir()]
    except OSError:
        return []


def file_stem(name: str) -> str:
    """A user's words as a part of a file name that any system takes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].strip("-")
