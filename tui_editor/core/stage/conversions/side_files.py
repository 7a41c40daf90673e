"""The files that an export's main file refers to, in a folder that other exports may share."""

import html
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.documents.conversion.file_names import files_matching, holds, numbered_names
from tui_editor.core.tiled.files import MAP_LIMIT
from tui_editor.core.tiled.parsing import parse

from .signature import is_signed, signed

_DOCUMENTS = r"(?i).*\.(world|tmx|tmj|json|tx|tj)"
_REFERRING = re.compile(r"(?i).*\.(tmx|tmj|json|tx|tj|tsx|tsj)")
_REFERENCE = re.compile(r"(?i)[^\0\n]*\.(png|tmx|tmj|json|tx|tj|tsx|tsj)")


class SideFiles:
    """No file that another map, world or export refers to is changed or removed."""

    def __init__(self, main: Path, folder: Path, own: str, maps: Iterable[str] = ()) -> None:
        """`own` matches the names that this kind of export makes. `maps` are about to be added."""
        self.files: dict[Path, bytes] = {}
        self._folder = folder
        self._earlier = [path for path in files_matching(folder, own) if is_signed(path)]
        renewed = {main, *self._earlier, *(folder / name for name in maps)}
        inside = files_matching(folder, _DOCUMENTS)
        beside = files_matching(main.parent, _DOCUMENTS) if folder.is_dir() else []
        self._needed = _needed_by({*inside, *beside} - renewed, folder)

    def add(self, name: str, data: bytes) -> str:
        """Gives the name to refer to, which is numbered if the plain one is another's."""
        for free in numbered_names(name):
            path, content = self._folder / free, signed(free, data)
            if not (self._is_needed(path) and path.exists()) or holds(path, content):
                break
        self.files[path] = content
        return free

    def leftovers(self) -> list[Path]:
        """What an earlier export wrote, that nobody has edited since and nothing refers to."""
        return [
            path for path in self._earlier if path not in self.files and not self._is_needed(path)
        ]

    def _is_needed(self, path: Path) -> bool:
        return _identity(path) in self._needed


def _needed_by(documents: set[Path], folder: Path) -> set[str]:
    """All that these refer to, and what that refers to in turn."""
    needed: set[str] = set()
    waiting = list(documents)
    while waiting:
        for path in _references(waiting.pop(), folder):
            if _identity(path) not in needed:
                needed.add(_identity(path))
                if _REFERRING.fullmatch(path.name):
                    waiting.append(path)
    return needed


def _references(document: Path, folder: Path) -> list[Path]:
    try:
        data = read_bytes(document, MAP_LIMIT)
        # From outside, only a file that spells the end of NAME_files is worth parsing.
        if b"_files" not in data and _identity(document.parent) != _identity(folder):
            return []
        if is_signed(document):  # our own maps are plain, and parsing 144 takes seconds
            texts: Iterable[str] = map(html.unescape, re.findall(' source="(.*?)"', data.decode()))
        else:
            texts = _texts(parse(data))
        written = set(filter(_REFERENCE.fullmatch, texts))
    except FormatError:
        return []
    return [document.parent / text.replace("\\", "/") for text in written]


def _texts(tree: object) -> Iterator[str]:
    waiting = [tree]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            waiting += (inner for key, inner in value.items() if key != "data")
        elif isinstance(value, list):
            waiting += value


def _identity(path: Path) -> str:
    return os.path.realpath(path).casefold()
