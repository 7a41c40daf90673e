"""The only list of the kinds of document. A kind is imported when a document needs it."""

import os
from importlib import import_module
from pathlib import Path

from .base.errors import EditorError
from .bricks import location as board_location
from .editor.workspace import AnyKind, Workspace
from .settings import Settings, load_settings
from .stage.formats import folder as stage_location

# In the order in which they claim a path: the module with the kind, and the one that finds it.
_KINDS = {
    "board": (".bricks.kind", board_location),
    "stage": (".stage.kind", stage_location),
}


KIND_NAMES = tuple(_KINDS)


class Catalog:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or load_settings()
        self._loaded: dict[str, AnyKind] = {}

    def kind(self, name: str) -> AnyKind:
        if name not in _KINDS:
            raise EditorError(f"a document is a {' or a '.join(_KINDS)}, not a '{name}'")
        if name not in self._loaded:
            self._loaded[name] = import_module(_KINDS[name][0], __package__).KIND(self.settings)
        return self._loaded[name]

    def kinds(self) -> list[AnyKind]:
        return [self.kind(name) for name in _KINDS]

    def locate(self, path: Path) -> tuple[AnyKind, Path, str] | None:
        """A path's kind, its document's root, and the command line that goes to that part."""
        for name, (_, location) in _KINDS.items():
            if found := location.locate(path):
                return self.kind(name), found[0], found[1]
        if path.is_file():  # reading it as a board says what is wrong with it
            return self.kind("board"), path, ""
        return None

    def documents_in(self, folder: Path) -> list[Path]:
        """The documents that a folder holds, stages first."""
        try:
            paths = [folder / name for name in sorted(os.listdir(folder), key=str.casefold)]
        except OSError as error:
            raise EditorError(f"{folder}: {(error.strerror or '').lower()}") from None
        return [
            path
            for _, location in reversed(_KINDS.values())
            for path in paths
            if not path.name.startswith(".") and location.is_document(path)
        ]

    def close(self) -> None:
        for kind in self._loaded.values():
            kind.close()


def new_workspace() -> Workspace:
    """A workspace with the user's settings, and nothing open."""
    return Workspace(Catalog())
