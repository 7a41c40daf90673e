"""Boards as the editor sees them."""

from collections.abc import Iterable

from tui_editor.core.bricks.model.board import FLOOR_BITS, Board
from tui_editor.core.editor.command import Command
from tui_editor.core.editor.editor import Editor, Renderer
from tui_editor.core.editor.replies import AnyJob

from .view import BoardContext, BoardView, settled

_SLIDES_A_SECOND = 6


class BoardEditor(Editor[Board, BoardView, BoardContext]):
    def commands(self) -> Iterable[Command]:
        from .commands import COMMANDS

        return COMMANDS

    def renderer(self) -> Renderer[BoardContext]:
        from .renderer import BoardRenderer

        return BoardRenderer()

    def first_view(self, document: Board) -> BoardView:
        return BoardView()

    def settled(self, context: BoardContext) -> BoardView:
        return settled(context)

    def described(self, context: BoardContext) -> dict[str, object]:
        board = context.document
        bricks = [
            {
                "id": brick,
                "type": board.type_of(brick),
                "code": board.type_code(brick),
                "tiles": sorted(tiles),
            }
            for brick, tiles in board.bricks().items()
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
        from .commands.playing import advance

        advance(context, ticks)
        return context.view

    def idle_job(self, context: BoardContext) -> AnyJob | None:
        from .verdicts import quick_search

        return quick_search(context)


EDITOR = BoardEditor()
