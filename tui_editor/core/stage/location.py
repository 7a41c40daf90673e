"""How to recognise a stage on disk."""

import os
import re
from pathlib import Path


def is_document(folder: Path) -> bool:
    names = (f"{stem}.{end}" for stem in ("stage", "Stage", "STAGE") for end in ("toml", "TOML"))
    return any(os.path.lexists(folder / name) for name in names)


def locate(path: Path) -> tuple[Path, str] | None:
    """The stage that a path is, or is in, and the command line that goes to that part of it."""
    if is_document(path):
        return path, ""
    # A relative path is climbed as typed first, so that messages name it as the user did.
    typed = () if ".." in path.parts else path.parents
    for folder in (*typed, *Path(os.path.abspath(path)).parents):
        if is_document(folder):
            inside = Path(os.path.relpath(path, folder)).as_posix()
            if screen := re.fullmatch(r"(?i)(?:levels|backdrops)/([0-9]{3})\.(?:lvl|png)", inside):
                return folder, f"screen {int(screen[1])}"
            return (folder, "") if path.exists() else None
    return None
