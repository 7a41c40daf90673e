"""Tags as cells: words that a kind has given their places itself."""

from tui_editor.core.graphics.cells import Grid, Row
from tui_editor.core.graphics.picture import Tag, Tags

from .marking import StillOverlay


class TagOverlay(StillOverlay):
    def __init__(self, marks: Tags, lines: int) -> None:
        self._by_line: dict[int, list[Tag]] = {}
        for tag in marks.tags:
            if 0 <= tag.y < lines:
                self._by_line.setdefault(tag.y, []).append(tag)
        super().__init__(marks, self._by_line)

    def _drawn(self, plain: Row, y: int) -> Row:
        line = Grid([plain], len(plain))
        for tag in self._by_line[y]:
            line.put(tag.x, 0, tag.cells)
        return line.rows[0]
