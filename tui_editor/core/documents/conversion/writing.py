"""Writing a conversion's files, all or none.

--force replaces and removes just what the refusal without it names.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.writer import LinkedFiles, real_places, write_files

from .converter import Conversion, Result
from .file_names import holds


def write_result(result: Result, conversion: Conversion, *, force: bool) -> None:
    files = {path: data for path, data in result.files.items() if not holds(path, data)}
    removed = sorted(set(result.removes) - result.files.keys())
    replaced = sorted(filter(os.path.lexists, files))
    _require_unneeded([*result.files, *removed], [conversion.source], "the source")
    _require_unneeded(files, result.needs, "still needed")
    _require_writable(files, replaced)
    if not force and (replaced or removed or _is_taken(conversion.dest)):
        raise EditorError(_refusal(conversion.dest, replaced, removed, result.warning))
    write_files({**dict.fromkeys(removed), **files})


def _require_unneeded(paths: Iterable[Path], needed: Iterable[Path], why: str) -> None:
    by_real_path = {os.path.realpath(path): path for path in needed}
    for path in paths:
        if other := by_real_path.get(os.path.realpath(path)):
            link = "" if other == path else f"one file with {other}, which is "
            raise EditorError(f"{path} is {link}{why}; choose another destination")


def _require_writable(files: Mapping[Path, bytes], replaced: Iterable[Path]) -> None:
    """Don't offer --force for what the writer would then refuse."""
    try:
        real_places(files)
    except LinkedFiles as error:
        raise EditorError(f"{error.names} are one file, by a link; make one a copy") from None
    for path in replaced:
        if path.is_dir():
            raise EditorError(f"{path} is a folder; choose another destination")


def _is_taken(path: Path) -> bool:
    """An empty folder isn't."""
    try:
        return bool(os.listdir(path)) if path.is_dir() else os.path.lexists(path)
    except OSError:
        return True


def _refusal(dest: Path, replaced: Sequence[Path], removed: Sequence[Path], warning: str) -> str:
    replaced_names = [_with_link(path) for path in replaced]
    if replaced_names == [str(dest)] and not removed:
        return f"{dest} already exists; add --force to replace it"
    effects = []
    if replaced:
        effects.append(f"replace {', '.join(replaced_names)}")
    if removed:
        effects.append(f"remove {', '.join(map(str, removed))}")
    effect = ", and to ".join(effects) or "go on, which replaces nothing"
    cause = f"{dest} already exists" if _is_taken(dest) else f"{dest} needs files that exist"
    if warning:
        cause += f", and {warning}"
    return f"{cause}; add --force to {effect}"


def _with_link(path: Path) -> str:
    return f"{path} (a link to {os.path.realpath(path)})" if path.is_symlink() else str(path)
