"""How to recognise a map on disk."""

import os
from pathlib import Path

from tui_editor.core.documents.locator import Locator

SUFFIXES = (".tmx", ".tmj")


class MapLocator(Locator):
    def is_document(self, path: Path) -> bool:
        return path.suffix.lower() in SUFFIXES and os.path.isfile(path)


LOCATOR = MapLocator()
