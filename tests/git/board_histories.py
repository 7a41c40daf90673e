"""Random editing of a board through the real commands, with a record of what really happened.

The record knows each brick's identity, what was made of what, and how the board as a whole was
shifted and turned. It works these out a command at a time, and uses none of the merge's code.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.bricks.editor.view import layout
from tui_editor.core.bricks.model.board import FLOOR_BITS
from tui_editor.core.documents.storage.draft import Draft

FIXED = (1, 4)
LOOSE_TYPES = ("plain", "plain", "plain", "master", "magic", "horizontal", "vertical")
GROUND = ("frame", "water", "target", "gate", "trap", "hole")
DIRECTIONS = ("left", "right", "up", "down")
EDGES = ("bottom-right", "top-left", "top-right", "bottom-left", "left", "top", "right", "bottom")


class Motion(NamedTuple):
    """A shift and turn of the plane: x becomes xx·x + xy·y + dx, and y likewise."""

    dx: int = 0
    dy: int = 0
    xx: int = 1
    xy: int = 0
    yx: int = 0
    yy: int = 1

    def __call__(self, tile):
        x, y = tile
        return self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy

    def then(self, after):
        (x, y), (ax, ay), (bx, by) = (after(self(tile)) for tile in ((0, 0), (1, 0), (0, 1)))
        return Motion(x, y, ax - x, bx - x, ay - y, by - y)

    def inverse(self):
        return Motion(-self.dx, -self.dy).then(Motion(0, 0, self.xx, self.yx, self.xy, self.yy))


class Truth(NamedTuple):
    """A board and its history. Tiles in the history are those of the session's first board."""

    board: object
    names: dict  # of the loose bricks, by id; a name is never used twice
    motion: Motion = Motion()  # of the whole board
    descents: tuple = ()  # (a brick's name, the name or ground that was made of it)
    carryings: tuple = ()  # (ground that was lifted, ground that was put down)
    replacements: int = 0


def loose(board):
    return {id_: tiles for id_, tiles in board.bricks().items() if id_ not in FIXED}


def ground(board, motion):
    """(layer, tile, code) for each tile of frame, water and floor."""
    found = set()
    for tile in board.area.points():
        if board.id_at(tile) in FIXED:
            found.add(("brick", motion(tile), board.id_at(tile)))
        if floor := board.form_at(tile) & FLOOR_BITS:
            found.add(("floor", motion(tile), floor))
    return found


class Session:
    def __init__(self, workspace, board):
        self.workspace, self.author, self.changers = workspace, "base", set()
        workspace.tabs.clear()
        workspace.shared.clipboard = workspace.last_edit = None
        self.tab = workspace.show(
            workspace.new_tab(Draft.of(workspace.kinds.format("board"), Path(), board, {}))
        )
        self.truth = Truth(board, {id_: ("first", id_) for id_ in loose(board)})
        self._past, self._cut = [self.truth], ()

    @property
    def board(self):
        return self.tab.draft.document

    def run(self, *lines):
        """Stops at the first line that is refused."""
        with suppress(EditorError):
            for line in lines:
                last_edit, view = self.workspace.last_edit, self.tab.view
                self.workspace.execute(line)
                if self.board is not self.truth.board:
                    self.changers.add(line.split()[0])
                    self.truth = self._after(last_edit[0] if line == "repeat" else line, view)
                    self._past.append(self.truth)
        self.workspace.execute("stop")
        self.workspace.execute("deselect")

    def _after(self, line, view):
        command, *words = line.split()
        if command in ("undo", "redo"):
            return next(truth for truth in reversed(self._past) if truth.board is self.board)
        before, old, new = self.truth, self.truth.board, self.board
        whole = _whole_motion(command, words, view, old, new)
        after = before._replace(board=new, motion=before.motion.then(whole or Motion()))
        after = after._replace(names=self._names(command, view))
        was, now = ground(old, before.motion.inverse()), ground(new, after.motion.inverse())
        owners = {tile: before.names[id_] for id_, tiles in loose(old).items() for tile in tiles}
        gone = [name for name in before.names.values() if name not in after.names.values()]
        descents = []
        if command in ("split", "join"):
            heirs = ((after.names[id_], tiles) for id_, tiles in loose(new).items())
            descents = [(owners[t], name) for name, tiles in heirs for t in tiles]
        elif command == "retype":
            descents = [(name, tile) for name in gone for tile in now - was]
        elif command in ("cut", "copy"):
            self._cut = gone
        elif command in ("paste", "land"):
            added = set(after.names.values()) - set(before.names.values())
            descents = [(name, heir) for name in self._cut for heir in added]
        if command in ("move", "mouse", "rotate", "mirror") and not whole:
            after = after._replace(carryings=(*before.carryings, (was - now, now - was)))
        return after._replace(
            descents=(*before.descents, *(pair for pair in descents if pair[0] != pair[1])),
            replacements=before.replacements + (command == "paste-text"),
        )

    def _names(self, command, view):
        """Within one command an id is one brick, unless that command paints a brick afresh."""
        old, new, kept = self.truth.board, self.board, dict(self.truth.names)
        if command in ("paint", "line", "fill", "draw") and self.tab.view.brush in LOOSE_TYPES:
            kept.pop(new.id_at(view.cursor), None)
        elif command == "paste-text":
            looks = {(old.type_code(id_), tiles): kept[id_] for id_, tiles in loose(old).items()}
            kept = {id_: looks.get((new.type_code(id_), at)) for id_, at in loose(new).items()}
        return {id_: kept.get(id_) or (self.author, len(self._past), id_) for id_ in loose(new)}


def _whole_motion(command, words, view, old, new):
    last, growth = old.side - 1, new.side - old.side
    selection = view.selection or {view.cursor}
    is_whole = "--board" in words or len(selection) == old.side**2
    if command == "resize":
        if words[1] == "all":
            return Motion(growth // 2, growth // 2)
        return Motion(growth * ("left" in words[1]), growth * ("top" in words[1]))
    if command == "frame":
        return Motion(growth // 2, growth // 2)
    if command == "mirror" and is_whole:
        return Motion(dy=last, yy=-1) if "--vertical" in words else Motion(dx=last, xx=-1)
    if command == "rotate" and is_whole:
        return Motion(0, last, 0, 1, -1, 0) if "--back" in words else Motion(last, 0, 0, -1, 1, 0)
    if command == "move" and is_whole:
        steps = dict(zip(DIRECTIONS, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True))
        return Motion(*steps[words[0]])
    return None


class Hand:
    """Makes up one edit at a time. Each public method gives the lines of one sort of edit."""

    def __init__(self, chance, session):
        self._chance, self._session, self._pick = chance, session, chance.choice

    def _tile(self):
        return "{} {}".format(*(self._chance.randrange(self._session.board.side) for _ in "xy"))

    def _brick_tile(self):
        """Mostly of a loose brick, each as likely as the next."""
        board = self._session.board
        bricks = loose(board) if self._chance.random() < 0.85 else board.bricks()
        return self._pick(sorted(self._pick(list(bricks.values())))) if bricks else (0, 0)

    def _on_brick(self):
        return "cursor {} {}".format(*self._brick_tile())

    def _patch(self):
        """Mostly where there is no brick."""
        board = self._session.board
        empty = [tile for tile in board.area.points() if not board.id_at(tile)]
        is_anywhere = not empty or self._chance.random() < 0.25
        x, y = self._pick(list(board.area.points()) if is_anywhere else empty)
        width, height = (min(self._pick((1, 1, 2)), board.side - at) for at in (x, y))
        return f"select {x} {y} {width} {height}"

    def _some_bricks(self):
        return ["select {} {} --add".format(*self._brick_tile()) for _ in range(self._pick((2, 3)))]

    def _turn(self):
        return self._pick(("rotate", "rotate --back", "mirror", "mirror --vertical"))

    def _brush(self):
        return self._pick(LOOSE_TYPES + GROUND)

    def add(self):
        return [self._patch(), f"paint {self._pick(LOOSE_TYPES)}"]

    def paint_ground(self):
        return [self._patch(), f"paint {self._pick(GROUND)}"]

    def erase(self):
        floors = sorted(
            t for layer, t, _ in ground(self._session.board, Motion()) if layer == "floor"
        )
        if floors and self._chance.random() < 0.5:
            return ["cursor {} {}".format(*self._pick(floors)), "paint no-floor"]
        return [self._on_brick(), "paint no-brick"]

    def move(self):
        return [self._on_brick(), *[f"move {self._pick(DIRECTIONS)}"] * self._pick((1, 1, 2))]

    def retype(self):
        return [self._on_brick(), f"retype {self._pick((*LOOSE_TYPES, 'frame', 'water'))}"]

    def delete(self):
        return [self._on_brick(), "delete"]

    def title(self):
        return [f"title {self._pick('ABC')}"]

    def repaint(self):
        return [self._on_brick(), "mark-brick", f"paint {self._pick(LOOSE_TYPES)}"]

    def draw(self):
        steps = [f"go {self._pick(DIRECTIONS)}" for _ in range(2)]
        return [f"cursor {self._tile()}", f"brush {self._brush()}", "draw", *steps]

    def line(self):
        return [
            f"cursor {self._tile()}",
            "corner",
            f"cursor {self._tile()}",
            f"line {self._brush()}",
        ]

    def fill(self):
        return [f"cursor {self._tile()}", f"fill {self._brush()}"]

    def frame(self):
        return ["frame"]

    def cut_and_paste(self):
        return [self._on_brick(), self._pick(("cut", "cut", "copy")), f"paste {self._tile()}"]

    def duplicate(self):
        return [self._on_brick(), f"duplicate {self._tile()}{self._pick(('', ' --floors'))}"]

    def land(self):
        return [self._on_brick(), "copy", f"paste {self._tile()}", f"cursor {self._tile()}", "land"]

    def drag(self):
        corner = layout(self._session.tab.context()).corner
        x, y = start = self._brick_tile()
        end = x + self._pick((-1, 0, 1)), y + self._pick((-1, 1))
        steps = (("press", start), ("drag", end), ("release", end))
        return ["mouse {} {} {}".format(action, *corner(tile)) for action, tile in steps]

    def play(self):
        return [self._on_brick(), "play", f"slide {self._pick(DIRECTIONS)}", "adopt"]

    def move_several(self):
        return [*self._some_bricks(), f"move {self._pick(DIRECTIONS)}"]

    def turn_bricks(self):
        chosen = self._pick(([self._on_brick()], self._some_bricks(), [self._patch()]))
        return [*chosen, self._turn() + self._pick(("", " --floors"))]

    def join(self):
        return [*self._some_bricks(), "join"]

    def split(self):
        return [self._on_brick(), *self._pick(([], ["mark-brick"])), "split"]

    def move_everything(self):
        return ["select-all", f"move {self._pick(DIRECTIONS)}"]

    def turn_board(self):
        return [f"{self._turn()} --board"]

    def resize(self):
        side, lines = self._session.board.side, []
        for _ in range(self._pick((1, 1, 2))):
            side = max(2, side + self._pick((-1, 1, 1, 2)))
            lines.append(f"resize {side} {self._pick((*EDGES, 'all'))} --force")
        return lines

    def paste_text(self):
        side = self._pick((4, 5, self._session.board.side))
        rows = ("".join(self._chance.choices("abcM#+......", k=side)) for _ in range(side))
        self._session.workspace.shared.pasted_text = "\n".join(rows)
        return ["paste-text text"]

    def reform(self):
        return ["reform"]

    def undo(self):
        return self._pick((["undo"], ["undo"], ["undo", "undo"], ["undo", "undo", "redo"]))

    def repeat(self):
        return [self._on_brick(), "repeat"]


EVERYDAY = (Hand.add, Hand.paint_ground, Hand.erase, Hand.move, Hand.retype, Hand.delete)
EVERY_EDIT = tuple(edit for name, edit in vars(Hand).items() if not name.startswith("_"))


def edit(chance, session, sorts, count):
    """Make that many edits, not counting those that are refused."""
    hand = Hand(chance, session)
    for _ in range(10 * count):
        before = session.board
        session.run(*chance.choice(sorts)(hand))
        count -= session.board is not before
        if not count:
            return
