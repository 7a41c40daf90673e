"""What the keys and the mouse are doing to a board. Each mode has its name, hints and keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Direction
from tui_editor.core.bricks.model.board import Board

if TYPE_CHECKING:  # `show` plays nothing
    from tui_editor.core.bricks.model.game import Game

Slide = tuple[int, Direction]


class Banner(NamedTuple):
    """What the bars say of a mode."""

    name: str
    hints: Sequence[tuple[str, str]]  # command lines and their labels, the most useful first


_EDIT = Banner(
    "edit",
    [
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
)
_SELECT = Banner(
    "select",
    [
        ("paint", "paint"),
        ("paint plain", "brick"),
        ("paint master", "master"),
        ("paint target", "target"),
        ("copy", "copy"),
        ("deselect", "cancel"),
        ("join", "join"),
        ("split", "split"),
    ],
)
_DRAW = Banner("draw", [("go", "draw"), ("draw", "lift the pen"), ("undo", "undo")])
_PASTE = Banner(
    "paste",
    [
        ("land", "put down"),
        ("floors", "floor items"),
        ("rotate", "rotate"),
        ("mirror", "mirror"),
        ("deselect", "cancel"),
    ],
)
_PLAY = Banner(
    "play",
    [
        ("hold", "hold"),
        ("back", "take back"),
        ("hint", "hint"),
        ("solution", "solution"),
        ("stop", "edit"),
        ("slide", "slide"),
        ("adopt", "adopt"),
    ],
)
_HOLD = Banner(
    "hold", [("go", "slide"), ("hold", "let go"), ("back", "take back"), ("stop", "edit")]
)


class EditingTiles:
    key_modes = ("board",)

    def banner(self, has_selection: bool) -> Banner:
        return _SELECT if has_selection else _EDIT


class DraggingBrick(EditingTiles):
    """The mouse holds a brick. The moves of one drag are one stroke, and are undone together."""


class PenDown:
    """Moving the cursor paints. All of it is one stroke, and is undone together."""

    key_modes = ("board",)

    def __init__(self, brick: int) -> None:
        self.brick = brick  # the one that a brick brush adds tiles to

    def banner(self, has_selection: bool) -> Banner:
        return _DRAW


class FloatingBricks:
    """The view's clip follows the cursor, until it is put down."""

    key_modes = ("board-paste", "board")

    def banner(self, has_selection: bool) -> Banner:
        return _PASTE


class PlayTest(NamedTuple):
    start: Board  # the document that is being played
    game: Game
    holding: bool = False  # the arrows slide the brick under the cursor
    dragging: bool = False  # so does the mouse
    ahead: tuple[Slide, ...] = ()  # the rest of a solution, or moves taken back
    running: bool = False

    @property
    def key_modes(self) -> Sequence[str]:
        return ("play",)

    def banner(self, has_selection: bool) -> Banner:
        return _HOLD if self.holding else _PLAY


BoardMode = EditingTiles | DraggingBrick | PenDown | FloatingBricks | PlayTest
EDITING = EditingTiles()
