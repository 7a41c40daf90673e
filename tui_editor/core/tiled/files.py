"""Finding and reading the files that a map names."""

import binascii
import os
import re
from pathlib import Path

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.dependencies import Dependencies
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened

from .glancing import MAP_LIMIT as MAP_LIMIT
from .parsing import Tree, parse
from .schema import shaped_file

_WATCHED_FOLDERS = 8


def find(written: str, owner: Path, dependencies: Dependencies | None = None) -> Path:
    """A path as written in the file `owner`, which may come from Windows."""
    if "\0" in written:
        raise FormatError(f"{owner}: '{shortened(written)}' is not a file's name")
    path = _meant(written, owner)
    try:
        return dependencies.read(path, _existing, _folders_to) if dependencies else _existing(path)
    except FormatError as error:
        raise error.within(owner) from None


def written_path(file: Path, owner: Path) -> str:
    """How the file `owner` should name another. Links are kept, unless `..` would stray by them."""
    try:
        written = os.path.relpath(file, owner.parent)
        if os.path.realpath(owner.parent / written) != os.path.realpath(file):
            real = os.path.join(os.path.realpath(file.parent), file.name)
            written = os.path.relpath(real, os.path.realpath(owner.parent))
    except ValueError:  # it is on another drive
        written = os.path.abspath(file)
    return Path(written).as_posix()


def is_anchored(written: str) -> bool:
    """Whether a path means the same from any folder, as one with a drive or `res://` does."""
    return written.startswith(("/", "\\")) or bool(re.match(r"[\w+.-]*:", written))


def rewritten_path(written: str, old: Path, new: Path) -> str:
    """A path that the file `old` holds, as it must be for `new` to mean the same."""
    if not written or is_anchored(written) or "\0" in written:
        return written
    return written_path(_meant(written, old), new) + ("/" if written.endswith("/") else "")


def path_for(holder: Path, written: str, owner: Path) -> str:
    """A path of the file `owner` as `holder` would give it. In one folder, it stays as spelled."""
    return written if owner.parent == holder.parent else rewritten_path(written, owner, holder)


def _meant(written: str, owner: Path) -> Path:
    """From the owner as it is named, as in Tiled; or else from where its links lead."""
    relative = written.replace("\\", "/")
    path = Path(os.path.normpath(owner.parent / relative))
    if os.path.exists(path):
        return path
    real = Path(os.path.normpath(Path(os.path.realpath(owner)).parent / relative))
    return real if os.path.exists(real) else path


def _existing(path: Path) -> Path:
    found = _in_any_case(path)
    if not os.path.exists(found):
        raise FormatError(f"needs {shortened(str(path), 200)}, which is not there")
    return found


def _folders_to(path: Path) -> list[Path]:
    """Where a file that isn't there just as it is spelt could turn up in another letter case."""
    if os.path.exists(path):
        return []
    return [_in_any_case(folder) for folder in path.parents[:_WATCHED_FOLDERS]]


def _in_any_case(path: Path) -> Path:
    if os.path.exists(path):
        return path
    found = Path()
    for part in path.parts:
        if not os.path.exists(found / part):
            try:
                (part,) = (name for name in os.listdir(found) if name.lower() == part.lower())
            except OSError, ValueError:
                return path
        found /= part
    return found


def read_tree(path: Path, list_as: str = "") -> Tree:
    data = read_bytes(path, MAP_LIMIT)
    try:
        return parse(data, list_as)
    except FormatError as error:
        raise error.within(path) from None


def read_as[S](path: Path, shape: type[S], tree: Tree | None = None) -> S:
    tree = read_tree(path) if tree is None else tree
    try:
        return shaped_file(tree, shape)
    except FormatError as error:
        raise error.within(path) from None


def unbase64(text: str) -> bytes:
    try:
        return binascii.a2b_base64(text)
    except ValueError:
        raise FormatError("the base64 text is damaged") from None
