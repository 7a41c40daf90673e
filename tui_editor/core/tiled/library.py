"""The tilesets, templates and pictures of some maps, each read once."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui_editor.core.base.dependencies import Dependencies

from . import schema
from .files import find, read_as
from .tilesets import Gids, Tileset

if TYPE_CHECKING:
    from PIL import Image


class Library:
    def __init__(self, dependencies: Dependencies | None = None) -> None:
        """A new library over the same `dependencies` reads only the files that have changed."""
        self.dependencies = dependencies or Dependencies()
        self.find = cache(partial(find, dependencies=self.dependencies))
        self.tileset_at = cache(self._tileset_at)
        self.template = cache(self._template)

    def tileset(self, entry: schema.TilesetSpec, owner: Path) -> Tileset:
        """One that the file `owner` holds, or names."""
        if entry.source:
            return self.tileset_at(self.find(entry.source, owner))
        return Tileset(entry, owner, self.dependencies)

    def picture(self, part: schema.Pictured, owner: Path) -> Image.Image:
        from .pictures import read_picture  # Pillow takes 12 ms to import

        return read_picture(part, owner, self.dependencies)

    def _tileset_at(self, path: Path) -> Tileset:
        return Tileset(self.dependencies.read(path, _read_tileset), path, self.dependencies)

    def _template(self, path: Path) -> tuple[schema.ObjectSpec, Gids]:
        template = self.dependencies.read(path, _read_template)
        tilesets = [template.tileset] if template.tileset else []
        return template.object, Gids(tilesets, path, self.tileset)


def _read_tileset(path: Path) -> schema.TilesetSpec:
    return read_as(path, schema.TilesetSpec)


def _read_template(path: Path) -> schema.Template:
    return read_as(path, schema.Template)
