"""How a board is being looked at: cursor, selection, brush, zoom and mode."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.bricks.changes.edits import Brush, Clip
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.editor.context import Context

from .modes import EDITING, BoardMode, DraggingBrick, FloatingBricks, PenDown, PlayTest

MAX_ZOOM = 4


class BoardView(NamedTuple):
    mode: BoardMode = EDITING
    cursor: Point = (0, 0)
    marked: frozenset[Point] = frozenset()
    anchor: Point | None = None  # the far corner of a rectangle being selected
    brush: Brush = "plain"
    clip: Clip | None = None  # what `land` puts down, as often as it is asked to
    carries_floors: bool = False
    zoom: int = 0  # rows a tile; 0 fits the window
    scroll: Point = (0, 0)  # the first tile in view, where the board doesn't fit
    inspecting: bool = False
    metric: Metric = "path"

    @property
    def selection(self) -> frozenset[Point]:
        if self.anchor is None:
            return self.marked
        return self.marked.union(Rect.around([self.anchor, self.cursor]).points())

    @property
    def play(self) -> PlayTest | None:
        return self.mode if isinstance(self.mode, PlayTest) else None

    @property
    def floating(self) -> Clip | None:
        return self.clip if isinstance(self.mode, FloatingBricks) else None

    @property
    def key_modes(self) -> Sequence[str]:
        return self.mode.key_modes

    def wants_panel(self, window: Point) -> bool:
        return window[0] >= 80

    def revisiting(self, earlier: BoardView) -> BoardView:
        return self.deselected()._replace(cursor=earlier.cursor)

    def deselected(self) -> BoardView:
        """Back to plain editing, unless a game is being played."""
        mode = self.play._replace(dragging=False) if self.play else EDITING
        return self._replace(mode=mode, marked=frozenset(), anchor=None)

    def with_pen_up(self) -> BoardView:
        return self._replace(mode=EDITING) if isinstance(self.mode, PenDown) else self

    def with_mouse_up(self) -> BoardView:
        if self.play:
            return self._replace(mode=self.play._replace(dragging=False))
        return self._replace(mode=EDITING) if isinstance(self.mode, DraggingBrick) else self

    def with_play_stopped(self) -> BoardView:
        return self._replace(mode=EDITING) if self.play else self


BoardContext = Context[Board, BoardView]


class BoardLayout(NamedTuple):
    """Where the tiles are on the canvas. A tile is twice as many columns as rows."""

    zoom: int
    origin: Point  # the cell at the top left of tile 0,0
    visible: Point  # whole tiles across and down

    def corner(self, tile: Point) -> Point:
        return self.origin[0] + tile[0] * 2 * self.zoom, self.origin[1] + tile[1] * self.zoom

    def tile_at(self, cell: Point) -> Point:
        x, y = cell[0] - self.origin[0], cell[1] - self.origin[1]
        return x // (2 * self.zoom), y // self.zoom


def fit_zoom(board: Board, canvas: Point) -> int:
    width, height = canvas
    return clamp(min(width // 2, height) // max(1, board.side), 1, MAX_ZOOM)


def layout(context: BoardContext) -> BoardLayout:
    """Along each axis, a board that fits is centred, and one that doesn't is scrolled."""
    side, scroll = context.document.side, context.view.scroll
    width, height = canvas = context.canvas
    zoom = context.view.zoom or fit_zoom(context.document, canvas)
    across, down = max(1, width // (2 * zoom)), max(1, height // zoom)
    x = (width - 2 * zoom * side) // 2 if side <= across else -scroll[0] * 2 * zoom
    y = (height - zoom * side) // 2 if side <= down else -scroll[1] * zoom
    return BoardLayout(zoom, (x, y), (across, down))


def shown_board(context: BoardContext) -> Board:
    """The game's position during a play-test, or else the document."""
    play = context.view.play
    return play.game.board if play else context.document


def on_board(board: Board, tile: Point) -> Point:
    return clamp(tile[0], 0, board.side - 1), clamp(tile[1], 0, board.side - 1)


def require_editable(context: BoardContext) -> None:
    if not context.document.side:
        raise EditorError("this board has no tiles; resize it first")
    if context.view.play:
        raise EditorError("stop the play-test first, or adopt its position")
    if context.view.floating:
        raise EditorError("put the paste down first, or cancel it")


def chosen_tiles(context: BoardContext) -> frozenset[Point]:
    """What a command works on: the selection, or else the tile under the cursor."""
    require_editable(context)
    return context.view.selection or frozenset({context.view.cursor})


def settled(context: BoardContext) -> BoardView:
    board, view = context.document, context.view
    if view.play and view.play.start is not board:
        view = view.with_play_stopped()
    cursor = on_board(board, view.cursor)
    x, y = (
        clamp(clamp(first, at - span + 1, at), 0, max(0, board.side - span))
        for first, at, span in zip(view.scroll, cursor, layout(context).visible, strict=True)
    )
    return view._replace(
        cursor=cursor,
        scroll=(x, y),
        marked=frozenset(filter(board.area.holds, view.marked)),
        anchor=on_board(board, view.anchor) if view.anchor and board.side else None,
    )
