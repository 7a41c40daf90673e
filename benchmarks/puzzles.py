"""Boards for the solver's tests and benchmark, and two second opinions on them."""

import json
from collections import deque

from benchmarks import reference_solver
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import STEPS, Rect
from tui_editor.core.bricks.formats.text.forms import read_text
from tui_editor.core.bricks.model.board import FLOOR_CODES, Board
from tui_editor.core.bricks.model.game import Game

WHOLE_SHAPES = [
    [(0, 0)],
    [(0, 0)],
    [(0, 0), (1, 0)],
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0), (0, 1)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
]
SPLIT_SHAPES = [[(0, 0), (2, 0)], [(0, 0), (1, 1)]]


def public_puzzles(corpus):
    """The entries of the corpus's puzzles.json, by name."""
    entries = json.loads((corpus / "puzzles.json").read_text(encoding="utf-8"))
    return {entry["name"]: entry for entry in entries}


def puzzle_board(entry):
    text = "\n".join(entry["rows"])
    if entry["family"] in ("gnome-klotski", "rush-hour"):
        return read_text(text, entry["family"].removesuffix("-klotski"))[0].require_board()
    target = " ".join(f"{x},{y}" for x, y in entry["targets"])
    return read_text(text, master=entry["master"], target=target)[0].require_board()


def random_board(random, *, every_rule):
    """A small board. Without `every_rule` it keeps to what the reference solver knows."""
    board = Board.empty(random.choice([3, 4, 4]))
    tiles = list(board.area.points())
    shapes = WHOLE_SHAPES + SPLIT_SHAPES
    types = ["plain"] * 8 + ["frame"]
    floors = ["gate"]
    if every_rule:
        types += ["master", "magic", "water", "horizontal", "vertical"]
        floors += ["trap", "hole", "hole", "target"]
    gaps, brick_type = random.randint(3, 2 * board.side), "master"
    while board.ids.count(0) > gaps:
        if free := _room_for(random.choice(shapes), board):
            board = board.with_brick(random.choice(free), brick_type)
        brick_type = random.choice(types)
    for tile in random.sample(tiles, random.randint(0, 4 if every_rule else 2)):
        board = board.with_floors({tile: FLOOR_CODES[random.choice(floors)]})
    return board.with_floors(dict.fromkeys(_targets(board, random), FLOOR_CODES["target"]))


def _targets(board, random):
    """The masters' tiles at their farthest on a random walk, or any of their shapes' places."""
    game = Game.start(board)
    bricks = [board.tiles_of(master) for master in game.rules.masters]
    start, best = frozenset().union(*bricks), frozenset()
    for _ in range(400):
        try:
            game = game.slide(random.choice(list(game.places)), random.choice(list(STEPS)))
        except EditorError:
            continue
        if game.lost:
            game = game.step_back()
        now = frozenset().union(*map(game.board.tiles_of, game.rules.masters))
        if now != start and len(now - start) >= len(best - start):
            best = now
    if best and random.random() < 0.9:
        return best
    empty = Board.empty(board.side)
    return [tile for tiles in bricks for tile in random.choice(_room_for(sorted(tiles), empty))]


def _room_for(shape, board):
    bounds = Rect.around(shape)
    corners = Rect(
        -bounds.x, -bounds.y, board.side - bounds.width + 1, board.side - bounds.height + 1
    )
    placed = ([(x + dx, y + dy) for dx, dy in shape] for x, y in corners.points())
    return [tiles for tiles in placed if not any(map(board.id_at, tiles))]


def by_reference(board, metric):
    """The reference solver's optimum, or None. It knows the path and step counts."""
    marks = {0: " ", 1: "#"}
    rows = [
        "".join(
            marks.get(brick := board.id_at((x, y)), chr(256 + brick)) for x in range(board.side)
        )
        for y in range(board.side)
    ]
    master = next(chr(256 + id_) for id_ in board.bricks() if board.type_of(id_) == "master")
    targets, gates = ([(y, x) for x, y in board.floor_tiles(name)] for name in ("target", "gate"))
    count = {"path": "move", "step": "step"}[metric]
    return reference_solver.solve(rows, master, targets, gates, count)[0]


def by_play(board, metric, limit):
    """The optimum found by trying every slide in play, or None. Raises TooBig past the limit."""
    edge, seen = deque([Game.start(board, metric)]), set()
    while edge:
        game = edge.popleft()
        if game.solved:
            return game.moves
        last = {"path": game.last_brick, "line": (game.last_brick, game.last_direction)}
        key = game.board.ids, last.get(metric)
        if key in seen:
            continue
        seen.add(key)
        if len(seen) > limit:
            raise reference_solver.TooBig
        for following in _slides(game):
            (edge.appendleft if following.moves == game.moves else edge.append)(following)
    return None


def _slides(game):
    for brick in game.places:
        for direction in STEPS:
            try:
                yield game.slide(brick, direction)
            except EditorError:
                continue


def replayed(board, metric, solution):
    """The game after a solution's moves."""
    game = Game.start(board, metric)
    for move in solution:
        game = game.play(move)
    return game
