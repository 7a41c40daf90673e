"""The small pictures of the documents in one menu, each read when it is first shown."""

from functools import lru_cache, partial
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.graphics.cells import Grid

from .replies import Preview
from .tab import AnyTab
from .workspace import Workspace

if TYPE_CHECKING:  # a script draws nothing
    from tui_editor.core.graphics.camera import Camera
    from tui_editor.core.graphics.picture import Picture

_KEPT = 4  # documents, with their art


class Thumbnails:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._tab_of = lru_cache(_KEPT)(self._new_tab)

    def of(self, document: AnyDraft | Path) -> Preview:
        return partial(self._drawn, document)

    def _drawn(self, document: AnyDraft | Path, room: Camera, seconds: float) -> Picture:
        tab, size = self._tab_of(document), room.canvas
        if isinstance(tab, str):
            return self._in_words(tab, size)
        try:
            return tab.renderer.thumbnail(tab.context(), size, seconds)
        except EditorError as error:
            return self._in_words(str(error), size)

    def _new_tab(self, document: AnyDraft | Path) -> AnyTab | str:
        """Or why there can be none. An open tab won't do, as its renderer has the canvas's work."""
        if isinstance(document, Path):
            try:
                document, _goto = self._workspace.kinds.read(document)
            except EditorError as error:
                return str(error)
        return self._workspace.new_tab(document)

    def _in_words(self, text: str, size: Point) -> Picture:
        from tui_editor.core.graphics.picture import Picture

        theme, (width, height) = self._workspace.shared.theme, size
        lines = wrap(text, width)[:height]
        grid = Grid.blank((width, len(lines)), theme.panel)
        for row, line in enumerate(lines):
            grid.write(0, row, [(line, theme.dim)], theme.panel)
        return Picture.of_cells(grid)
