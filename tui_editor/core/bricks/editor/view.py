"""How a board is being looked at: cursor, selection, brush, zoom and any game in play."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Direction, Point, Rect, clamp
from tui_editor.core.bricks.changes.edits import Brush, Clip
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.model.game import Game
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.editor.context import Context

MAX_ZOOM = 4
Slide = tuple[int, Direction]


class Play(NamedTuple):
    start: Board  # the document that is being played
    game: Game
    holding: bool = False  # the arrows slide the brick under the cursor
    ahead: tuple[Slide, ...] = ()  # the rest of a solution, or moves taken back
    running: bool = False


class Stroke(NamedTuple):
    """The pen while it is down, or the mouse while it drags a brick."""

    brick: int


class BoardView(NamedTuple):
    cursor: Point = (0, 0)
    marked: frozenset[Point] = frozenset()
    anchor: Point | None = None  # the far corner of a rectangle being selected
    brush: Brush = "plain"
    pen: Stroke | None = None
    drag: Stroke | None = None
    clip: Clip | None = None  # what `land` puts down
    floating: bool = False
    carries_floors: bool = False
    zoom: int = 0  # rows a tile; 0 fits the window
    scroll: Point = (0, 0)  # the first tile in view, where the board doesn't fit
    inspecting: bool = False
    metric: Metric = "path"
    play: Play | None = None

    @property
    def selection(self) -> frozenset[Point]:
        if self.anchor is None:
            return self.marked
        return self.marked.union(Rect.around([self.anchor, self.cursor]).points())

    @property
    def key_modes(self) -> Sequence[str]:
        if self.play:
            return ("play",)
        return ("board-paste", "board") if self.floating else ("board",)

    def wants_panel(self, window: Point) -> bool:
        return window[0] >= 80

    def revisiting(self, earlier: "BoardView") -> "BoardView":
        return self.deselected()._replace(cursor=earlier.cursor)

    def deselected(self) -> "BoardView":
        return self._replace(marked=frozenset(), anchor=None, pen=None, drag=None, floating=False)


BoardContext = Context[Board, BoardView]


class Layout(NamedTuple):
    """Where the tiles are on the canvas. A tile is twice as many columns as rows."""

    zoom: int
    origin: Point  # the cell at the top left of tile 0,0
    visible: Point  # whole tiles across and down

    @classmethod
    def of(cls, side: int, canvas: Point, zoom: int = 0, scroll: Point = (0, 0)) -> "Layout":
        width, height = canvas
        zoom = zoom or clamp(min(width // 2, height) // max(1, side), 1, MAX_ZOOM)
        across, down = max(1, width // (2 * zoom)), max(1, height // zoom)
        x = (width - 2 * zoom * side) // 2 if side <= across else -scroll[0] * 2 * zoom
        y = (height - zoom * side) // 2 if side <= down else -scroll[1] * zoom
        return cls(zoom, (x, y), (across, down))

    def corner(self, tile: Point) -> Point:
        return self.origin[0] + tile[0] * 2 * self.zoom, self.origin[1] + tile[1] * self.zoom

    def tile_at(self, cell: Point) -> Point:
        x, y = cell[0] - self.origin[0], cell[1] - self.origin[1]
        return x // (2 * self.zoom), y // self.zoom


def layout(context: BoardContext) -> Layout:
    return Layout.of(context.document.side, context.canvas, context.view.zoom, context.view.scroll)


def on_board(board: Board, tile: Point) -> Point:
    return clamp(tile[0], 0, board.side - 1), clamp(tile[1], 0, board.side - 1)


def chosen_tiles(context: BoardContext) -> frozenset[Point]:
    """What a command works on: the selection, or else the tile under the cursor."""
    if not context.document.side:
        raise EditorError("this board has no tiles; resize it first")
    if context.view.play:
        raise EditorError("stop the play-test first, or adopt its position")
    if context.view.floating:
        raise EditorError("put the paste down first, or cancel it")
    return context.view.selection or frozenset({context.view.cursor})


def settled(context: BoardContext) -> BoardView:
    board, view = context.document, context.view
    cursor, visible = on_board(board, view.cursor), layout(context).visible
    x, y = (
        clamp(clamp(first, at - span + 1, at), 0, max(0, board.side - span))
        for first, at, span in zip(view.scroll, cursor, visible, strict=True)
    )
    return view._replace(
        cursor=cursor,
        scroll=(x, y),
        marked=frozenset(filter(board.area.holds, view.marked)),
        anchor=view.anchor and on_board(board, view.anchor) if board.side else None,
        play=view.play if view.play and view.play.start is board else None,
    )
