"""Boards as the editor sees them."""

from collections.abc import Iterable

from tui_editor.core.base.geometry import Point
from tui_editor.core.bricks.model.board import FLOOR_BITS, Board
from tui_editor.core.bricks.render.picture import draw_board
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor, Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.editor.replies import AnyJob
from tui_editor.core.graphics.cells import Grid

from . import display, verdicts
from .commands import COMMANDS, playing
from .view import BoardContext, BoardView, Layout, settled

_SLIDES_A_SECOND = 6


class BoardRenderer(Renderer[Board, BoardView]):
    def canvas(self, context: BoardContext) -> Grid:
        return display.draw(context)

    def panel(self, context: BoardContext, size: Point) -> Panel:
        return display.panel(context, size)

    def status(self, context: BoardContext) -> Status:
        return display.status(context, verdicts.note(context))

    def shown(self, context: BoardContext, size: Point, plain: bool) -> Shown:
        board = context.document
        # In plain text only outlines tell bricks apart, and those need two rows a tile.
        zoom = max(Layout.of(board.side, size).zoom, 2 if plain else 1)
        return Shown(board.summary, draw_board(board, min(zoom, 3), context.theme), ())

    def thumbnail(self, context: BoardContext, size: Point, seconds: float) -> Grid:
        board = context.document
        return draw_board(board, Layout.of(board.side, size).zoom, context.theme)


class BoardEditor(Editor[Board, BoardView]):
    def commands(self) -> Iterable[Command]:
        return COMMANDS

    def renderer(self) -> BoardRenderer:
        return BoardRenderer()

    def first_view(self, document: Board) -> BoardView:
        return BoardView()

    def settled(self, context: BoardContext) -> BoardView:
        return settled(context)

    def described(self, context: BoardContext) -> dict[str, object]:
        board = context.document
        bricks = [
            {
                "id": id_,
                "type": board.type_of(id_),
                "code": board.type_code(id_),
                "tiles": sorted(at),
            }
            for id_, at in board.bricks().items()
        ]
        floors = [
            {"tile": tile, "floor": board.floor_at(tile), "code": board.form_at(tile) & FLOOR_BITS}
            for tile in board.area.points()
            if board.floor_at(tile) != "none"
        ]
        return {"title": board.title, "size": board.side, "bricks": bricks, "floors": floors}

    def pace(self, context: BoardContext) -> float:
        play = context.view.play
        return _SLIDES_A_SECOND if play and play.running else 0

    def advanced(self, context: BoardContext, ticks: int) -> BoardView:
        playing.advance(context, ticks)
        return context.view

    def idle_job(self, context: BoardContext) -> AnyJob | None:
        return verdicts.quick_search(context)


EDITOR = BoardEditor()
