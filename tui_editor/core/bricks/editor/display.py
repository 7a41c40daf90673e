"""A board in the editor: its canvas, side panel and status."""

from collections.abc import Mapping, Sequence

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import last_result
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes.edits import BRICK_BRUSHES, FLOOR_BRUSHES, Brush
from tui_editor.core.bricks.model.board import EAST, FLOOR_BITS, NORTH, RAGGED, SOUTH, WEST, Board
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.bricks.render.picture import (
    BRICK_STYLES,
    FLOOR_STYLES,
    draw_board,
    swatch,
    tile_at,
    tile_cells,
)
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, RGB, Grid, Span
from tui_editor.core.graphics.theme import Theme

from .view import BoardContext, BoardView, Layout, layout

_Hints = Sequence[tuple[str, str]]
_HINTS: dict[str, _Hints] = {
    "edit": [
        ("corner", "select"),
        ("paint", "paint"),
        ("move", "move"),
        ("play", "play"),
        ("write", "save"),
        ("quit", "quit"),
        ("delete", "delete"),
        ("undo", "undo"),
        ("brush", "brush"),
    ],
    "select": [
        ("paint", "paint"),
        ("paint plain", "brick"),
        ("paint master", "master"),
        ("paint target", "target"),
        ("copy", "copy"),
        ("deselect", "cancel"),
        ("join", "join"),
        ("split", "split"),
    ],
    "draw": [("go", "draw"), ("draw", "lift the pen"), ("undo", "undo")],
    "paste": [
        ("land", "put down"),
        ("floors", "floor items"),
        ("rotate", "rotate"),
        ("mirror", "mirror"),
        ("deselect", "cancel"),
    ],
    "play": [
        ("hold", "hold"),
        ("back", "take back"),
        ("hint", "hint"),
        ("solution", "solution"),
        ("stop", "edit"),
        ("slide", "slide"),
        ("adopt", "adopt"),
    ],
    "hold": [("go", "slide"), ("hold", "let go"), ("back", "take back"), ("stop", "edit")],
}
_FORM_LETTERS = ((NORTH, "N"), (EAST, "E"), (SOUTH, "S"), (WEST, "W"), (RAGGED, "ragged"))
_LEGEND = {brush: BRICK_STYLES[type_] for brush, type_ in BRICK_BRUSHES.items()} | {
    brush: FLOOR_STYLES[floor] for brush, floor in FLOOR_BRUSHES.items() if floor != "none"
}


def shown_board(context: BoardContext) -> Board:
    return context.view.play.game.board if context.view.play else context.document


def draw(context: BoardContext) -> Grid:
    view, theme, board, place = context.view, context.theme, shown_board(context), layout(context)
    selected = view.selection
    if view.play and view.play.holding:
        selected = board.tiles_of(board.id_at(view.cursor) or -1)
    grid = _placed(board, place, theme, selected, context.canvas).copy()
    if view.floating:
        _draw_floating(grid, context, place)
    x, y = place.corner(view.cursor)
    x, y = x + place.zoom - 1, y + (place.zoom - 1) // 2
    if 0 <= y < grid.height and x >= 0:
        pen = theme.highlight(theme.paper ^ RGB)  # white or black, which no tile is
        glyphs = (glyph for glyph, _, _ in grid.rows[y][x : x + 2])
        grid.put(x, y, [(" " if glyph in "░▒" else glyph, *pen) for glyph in glyphs])
    _mark_scrolling(grid, context, place)
    return grid


@last_result
def _placed(
    board: Board, place: Layout, theme: Theme, selected: frozenset[Point], size: Point
) -> Grid:
    grid = Grid.blank(size, theme.paper)
    grid.blit(draw_board(board, place.zoom, theme, selected), *place.origin)
    return grid


def _draw_floating(grid: Grid, context: BoardContext, place: Layout) -> None:
    view = context.view
    assert view.clip
    source = view.clip.board
    for x, y in source.area.points():
        tile = tile_at(source, (x, y), selected=True)
        if not view.carries_floors and any(source.ids):
            tile = tile._replace(floor=None)
        if tile.brick or tile.floor:
            cells = Grid(tile_cells(tile, place.zoom, context.theme), 2 * place.zoom)
            grid.blit(cells, *place.corner((view.cursor[0] + x, view.cursor[1] + y)))


def _mark_scrolling(grid: Grid, context: BoardContext, place: Layout) -> None:
    """Arrows at the edges past which the board goes on."""
    (left, top), (right, bottom) = place.origin, place.corner((context.document.side,) * 2)
    beside = min(right + 1, grid.width - 1)
    for more, at, glyph in (
        (top < 0, (beside, 0), "▴"),
        (bottom > grid.height, (beside, grid.height - 1), "▾"),
        (left < 0, (0, grid.height // 2), "◂"),
        (right > grid.width, (grid.width - 1, grid.height // 2), "▸"),
    ):
        if more:
            grid.mark(at, glyph, context.theme.accent)


def status(context: BoardContext, verdict: Span) -> Status:
    view, board, theme = context.view, shown_board(context), context.theme
    mode = _mode(view)
    note = verdict
    if view.play:
        game = view.play.game
        counts = f"{plural(game.moves, 'move')}, {plural(game.steps, 'step')}"
        outcome = ("solved! ", theme.good) if game.solved else ("", theme.ink)
        text, ink = ("lost; ", theme.bad) if game.lost else outcome
        note = (text + counts, ink | BOLD)
    heading = [(board.title, theme.ink | BOLD), (f"  {board.side}×{board.side}", theme.dim)]
    position = "{},{}".format(*view.cursor)
    return Status(heading, mode, position, describe_tile(board, view.cursor), note, _HINTS[mode])


def _mode(view: BoardView) -> str:
    modes = (
        (view.play and view.play.holding, "hold"),
        (view.play, "play"),
        (view.floating, "paste"),
        (view.pen, "draw"),
        (view.marked or view.anchor, "select"),
    )
    return next((mode for active, mode in modes if active), "edit")


def describe_tile(board: Board, tile: Point) -> str:
    brick, floor = board.id_at(tile), board.floor_at(tile)
    names = [board.brick_name(brick)] if brick else []
    if floor != "none":
        names.append(floor or f"unknown floor {board.form_at(tile) & FLOOR_BITS}")
    return " on ".join(names) or "empty"


def panel(context: BoardContext, size: Point) -> Panel:
    view = context.view
    inspected = (shown_board(context), view.cursor) if view.inspecting else None
    metric = view.play.game.metric if view.play else None
    return _panel(size, context.theme, inspected, metric, view.brush, context.keys())


@last_result
def _panel(
    size: Point,
    theme: Theme,
    inspected: tuple[Board, Point] | None,
    playing: Metric | None,
    brush: Brush,
    keys: Mapping[str, str],
) -> Panel:
    lines = Panel(size, theme)
    if inspected:
        _inspector(lines, *inspected)
    if playing:
        _goal(lines, playing)
    _legend(lines, None if playing else brush, keys)
    return lines


def _inspector(lines: Panel, board: Board, tile: Point) -> None:
    brick, form = board.id_at(tile), board.form_at(tile)
    code = board.type_code(brick)
    lines.heading("Tile", "{},{}".format(*tile))
    lines.field("id", str(brick))
    type_name = f"{board.type_of(brick) or 'unknown'} ({'no code' if code is None else code})"
    lines.field("type", type_name if brick else "")
    lines.field("form", f"{form} = {form >> 5:03b} {form & 31:05b}")
    lines.field("shape", " ".join(letter for bit, letter in _FORM_LETTERS if form & bit))
    lines.field("floor", f"{board.floor_at(tile) or 'unknown'} ({form & FLOOR_BITS})")


def _goal(lines: Panel, metric: Metric) -> None:
    lines.heading("Play-test", f"{metric} moves")
    lines.line(("Slide every master onto", lines.theme.ink))
    lines.line(("the targets. The board", lines.theme.ink))
    lines.line(("itself doesn't change.", lines.theme.ink))


def _legend(lines: Panel, current: Brush | None, keys: Mapping[str, str]) -> None:
    theme, choosing = lines.theme, "".join(f"{key} chooses" for key in keys_for(keys, "brush")[:1])
    lines.heading("Brush" if current else "Legend", choosing)
    for brush, style in _LEGEND.items():
        key = next(iter(keys_for(keys, f"paint {brush}")), "")
        label = f"{brush} slider" if brush in ("horizontal", "vertical") else brush
        pointer, ink = ("▸", theme.accent | BOLD) if brush == current else (" ", theme.ink)
        spans = (f"{pointer}{label:<21}", ink), (key, theme.accent)
        lines.line(*spans, lead=swatch(style), click=f"brush {brush}" if current else "")
    if current and current not in _LEGEND:
        lines.line((f"   ▸{current}", theme.accent | BOLD))
