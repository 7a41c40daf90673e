"""How to recognise a stage on disk, from its folder or any path inside it."""

import os
import re
from pathlib import Path

from tui_editor.core.documents.locator import Locator

_SPELLINGS = [f"{stem}.{end}" for stem in ("stage", "Stage", "STAGE") for end in ("toml", "TOML")]
_SCREEN_FILE = r"(?i)(?:levels|backdrops)/([0-9]{3})\.(?:lvl|png)"


class StageLocator(Locator):
    about = "144 screens of collision boxes and animated objects"
    marker = "stage.toml"

    def is_document(self, path: Path) -> bool:
        return any(os.path.lexists(path / name) for name in _SPELLINGS)

    def locate(self, path: Path) -> tuple[Path, str] | None:
        if self.is_document(path):
            return path, ""
        # A relative path is climbed as typed first, so that messages name it as the user did.
        typed = () if ".." in path.parts else path.parents
        for folder in (*typed, *Path(os.path.abspath(path)).parents):
            if self.is_document(folder):
                inside = Path(os.path.relpath(path, folder)).as_posix()
                if screen := re.fullmatch(_SCREEN_FILE, inside):
                    return folder, f"screen {int(screen[1])}"
                return (folder, "") if path.exists() else None
        return None


LOCATOR = StageLocator()
