"""What surrounds a board's canvas: the side panel and the status."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural
from tui_editor.core.bricks.changes.edits import BRICK_BRUSHES, FLOOR_BRUSHES, Brush
from tui_editor.core.bricks.model.board import EAST, FLOOR_BITS, NORTH, RAGGED, SOUTH, WEST, Board
from tui_editor.core.bricks.model.rules import Metric
from tui_editor.core.bricks.render.tiles import BRICK_STYLES, FLOOR_STYLES, swatch
from tui_editor.core.editor.editor import Status
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.editor.panel import Panel
from tui_editor.core.graphics.cells import BOLD, Span
from tui_editor.core.graphics.theme import Theme

from .view import BoardContext, shown_board

if TYPE_CHECKING:  # `show` plays nothing
    from tui_editor.core.bricks.model.game import Game

_FORM_LETTERS = ((NORTH, "N"), (EAST, "E"), (SOUTH, "S"), (WEST, "W"), (RAGGED, "ragged"))
_LEGEND = {brush: BRICK_STYLES[type_] for brush, type_ in BRICK_BRUSHES.items()} | {
    brush: FLOOR_STYLES[floor] for brush, floor in FLOOR_BRUSHES.items() if floor != "none"
}


def status(context: BoardContext, verdict: Span) -> Status:
    view, board, theme = context.view, shown_board(context), context.theme
    banner = view.mode.banner(has_selection=bool(view.marked or view.anchor))
    return Status(
        heading=[(board.title, theme.ink | BOLD), (f"  {board.side}×{board.side}", theme.dim)],
        mode=banner.name,
        position="{},{}".format(*view.cursor),
        under_cursor=_described(board, view.cursor),
        note=_score(view.play.game, theme) if view.play else verdict,
        hints=banner.hints,
    )


def _score(game: Game, theme: Theme) -> Span:
    counts = f"{plural(game.moves, 'move')}, {plural(game.steps, 'step')}"
    if game.lost:
        return f"lost; {counts}", theme.bad | BOLD
    if game.solved:
        return f"solved! {counts}", theme.good | BOLD
    return counts, theme.ink | BOLD


def _described(board: Board, tile: Point) -> str:
    brick, floor = board.id_at(tile), board.floor_at(tile)
    names = [board.brick_name(brick)] if brick else []
    if floor != "none":
        names.append(floor or f"unknown floor {board.form_at(tile) & FLOOR_BITS}")
    return " on ".join(names) or "empty"


def panel(context: BoardContext, size: Point) -> Panel:
    view = context.view
    inspected = (shown_board(context), view.cursor) if view.inspecting else None
    metric = view.play.game.metric if view.play else None
    return context.memo(_panel)(size, context.theme, inspected, metric, view.brush, context.keys())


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
    theme, brush_keys = lines.theme, keys_for(keys, "brush")
    lines.heading(
        "Brush" if current else "Legend", f"{brush_keys[0]} chooses" if brush_keys else ""
    )
    for brush, style in _LEGEND.items():
        key = next(iter(keys_for(keys, f"paint {brush}")), "")
        label = f"{brush} slider" if brush in ("horizontal", "vertical") else brush
        pointer, ink = ("▸", theme.accent | BOLD) if brush == current else (" ", theme.ink)
        spans = (f"{pointer}{label:<21}", ink), (key, theme.accent)
        lines.line(*spans, lead=swatch(style), click=f"brush {brush}" if current else "")
    if current and current not in _LEGEND:
        lines.line((f"   ▸{current}", theme.accent | BOLD))
