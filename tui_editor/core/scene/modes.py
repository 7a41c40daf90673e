"""What can be under way on a plane, and the name, hints and keys that go with each."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Side

from .plane import ThingRef

_VIEWING_COMMANDS = {
    *("play", "pause", "step", "faster", "slower", "stop"),
    *("next", "find", "deselect", "copy", "properties", "zoom", "layer", "hide", "tiles"),
    *("overview", "browse", "leave"),
}


class Mode(NamedTuple):
    name: str
    hints: Sequence[tuple[str, str]]  # command lines and their labels, the most useful first
    key_modes: Sequence[str] = ()  # the key maps that it brings, the most particular first

    def for_viewing(self) -> Mode:
        """As it is in a read-only document, where nothing should invite an edit."""
        hints = [hint for hint in self.hints if hint[0].split()[0] in _VIEWING_COMMANDS]
        name = "view" if self.name == "edit" else self.name
        return self._replace(name=name, hints=[*hints, ("quit", "quit")])


class Lasso(NamedTuple):
    """The cursor is dragging out a rectangle, to select what it touches."""

    start: Point


class NewRectangle(NamedTuple):
    """The cursor is dragging out a rectangle that is to be a new thing."""

    start: Point
    noun: str


class HeldEdge(NamedTuple):
    """The arrows move this edge of the chosen things."""

    side: Side


class HeldPoint(NamedTuple):
    """The arrows move this point of a thing."""

    ref: ThingRef
    place: int  # among its points, from 0


class FloatingPaste[ClipT](NamedTuple):
    """The cursor carries things that aren't yet on the plane."""

    clip: ClipT


class Drag(NamedTuple):
    """The mouse has hold of the chosen things. The moves of one drag are undone together."""

    start: Point
    corner: Point = (0, 0)  # the things' top left at the start


SELECTING = Mode(
    "select",
    [
        ("move", "move"),
        ("copy", "copy"),
        ("delete", "delete"),
        ("align", "align"),
        ("deselect", "deselect"),
        ("write", "save"),
        ("duplicate", "duplicate"),
    ],
)
PLAYING = Mode(
    "play",
    [
        ("pause", "pause"),
        ("step", "step"),
        ("faster", "faster"),
        ("slower", "slower"),
        ("stop", "stop"),
    ],
)
PAUSED = Mode(
    "paused",
    [
        ("play", "play"),
        ("step", "step"),
        ("step --back", "back"),
        ("stop", "stop"),
        ("write", "save"),
    ],
)


def paste_key_mode(key_mode: str) -> str:
    """The key map of a floating paste, for a kind whose own is `key_mode`."""
    return f"{key_mode}-paste"


def point_key_mode(key_mode: str) -> str:
    return f"{key_mode}-point"


def mode_of[ClipT](
    action: Lasso | NewRectangle | HeldEdge | HeldPoint | FloatingPaste[ClipT], key_mode: str
) -> Mode:
    cancel = ("deselect", "cancel")
    match action:
        case Lasso():
            return Mode("lasso", [("go", "size it"), ("confirm", "select"), cancel])
        case NewRectangle(noun=noun):
            finish = ("confirm", f"make the {noun}")
            return Mode(noun, [("go", "size it"), finish, ("fine", "by pixel"), cancel])
        case HeldEdge():
            hints = [("go", "move the edge"), ("pick-edge", "next edge"), ("confirm", "done")]
            return Mode("edge", hints)
        case HeldPoint():
            hints = [
                ("nudge-point", "move"),
                ("pick-point", "next"),
                ("point-add", "add"),
                ("point-remove", "remove"),
                ("confirm", "done"),
                ("move-point", "by the grid"),
            ]
            return Mode("point", hints, [point_key_mode(key_mode)])
        case FloatingPaste():
            hints = [("go", "position"), ("land", "put down"), cancel]
            return Mode("paste", hints, [paste_key_mode(key_mode)])
