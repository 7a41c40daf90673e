"""Draws a board's tab. Its picture is all cells, with no pixels."""

from functools import lru_cache

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import last_result
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.bricks.render.tiles import draw_board, face_at, tile_cells
from tui_editor.core.editor.editor import Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import RGB, Grid
from tui_editor.core.graphics.picture import Picture
from tui_editor.core.graphics.theme import Theme

from . import display
from .view import BoardContext, BoardLayout, fit_zoom, layout, shown_board

_BOARDS_KEPT = 4  # so that undoing the last edits needs no drawing
_LARGEST_SHOWN_ZOOM = 3


class BoardRenderer(Renderer[BoardContext]):
    def __init__(self) -> None:
        self._whole_board = lru_cache(_BOARDS_KEPT)(draw_board)
        self._part_in_view = last_result(self._draw_part_in_view)
        self._thumbnail = last_result(draw_board)

    def canvas(self, context: BoardContext) -> Picture:
        view, board, place = context.view, shown_board(context), layout(context)
        selected = view.selection
        if view.play and view.play.holding:
            held = board.id_at(view.cursor)
            selected = board.tiles_of(held) if held else frozenset()
        grid = self._part_in_view(board, place, context.theme, selected, context.canvas).copy()
        if view.floating:
            _draw_floating(grid, view.floating.board, context, place)
        _draw_cursor(grid, context, place)
        _mark_scrolling(grid, context, place)
        return Picture.of_cells(grid)

    def panel(self, context: BoardContext, size: Point) -> Panel:
        return display.panel(context, size)

    def status(self, context: BoardContext) -> Status:
        from .verdicts import note  # `show` has no use for the solver

        return display.status(context, note(context))

    def shown(self, context: BoardContext, size: Point, plain: bool) -> Shown:
        board = context.document
        zoom = min(fit_zoom(board, size), _LARGEST_SHOWN_ZOOM)
        if plain:  # only outlines tell bricks apart, and those need two rows a tile
            zoom = max(zoom, 2)
        return Shown(board.summary, Picture.of_cells(draw_board(board, zoom, context.theme)), ())

    def thumbnail(self, context: BoardContext, size: Point, seconds: float) -> Picture:
        board = context.document
        return Picture.of_cells(self._thumbnail(board, fit_zoom(board, size), context.theme))

    def _draw_part_in_view(
        self,
        board: Board,
        place: BoardLayout,
        theme: Theme,
        selected: frozenset[Point],
        size: Point,
    ) -> Grid:
        grid = Grid.blank(size, theme.paper)
        grid.blit(self._whole_board(board, place.zoom, theme, selected), *place.origin)
        return grid


def _draw_floating(grid: Grid, source: Board, context: BoardContext, place: BoardLayout) -> None:
    left, top = context.view.cursor
    shows_floors = context.view.carries_floors or not any(source.ids)
    for x, y in source.area.points():
        face = face_at(source, (x, y), selected=True)
        if not shows_floors:
            face = face._replace(floor=None)
        if face.brick or face.floor:
            cells = Grid(tile_cells(face, place.zoom, context.theme), 2 * place.zoom)
            grid.blit(cells, *place.corner((left + x, top + y)))


def _draw_cursor(grid: Grid, context: BoardContext, place: BoardLayout) -> None:
    """On the two cells in the middle of its tile."""
    left, top = place.corner(context.view.cursor)
    x, y = left + place.zoom - 1, top + (place.zoom - 1) // 2
    if 0 <= y < grid.height and x >= 0:
        theme = context.theme
        ink, paper = theme.highlight(theme.paper ^ RGB)  # white or black, which no tile is
        glyphs = (glyph for glyph, _, _ in grid.rows[y][x : x + 2])
        grid.put(x, y, [(" " if glyph in "░▒" else glyph, ink, paper) for glyph in glyphs])


def _mark_scrolling(grid: Grid, context: BoardContext, place: BoardLayout) -> None:
    """Arrows at the edges past which the board goes on."""
    side, ink = context.document.side, context.theme.accent
    left, top = place.origin
    right, bottom = place.corner((side, side))
    beside = min(right + 1, grid.width - 1)
    if top < 0:
        grid.mark((beside, 0), "▴", ink)
    if bottom > grid.height:
        grid.mark((beside, grid.height - 1), "▾", ink)
    if left < 0:
        grid.mark((0, grid.height // 2), "◂", ink)
    if right > grid.width:
        grid.mark((grid.width - 1, grid.height // 2), "▸", ink)
