"""What the editor calls a stage's objects and boxes, and the words that mean something to it."""

from collections.abc import Iterator

from tui_editor.core.scene.plane import Thing
from tui_editor.core.stage.model.screen import Box, Placed
from tui_editor.core.stage.model.thing_data import FLIP_NAMES
from tui_editor.core.stage.model.walker import ONE_WAY, SOLID, Role, Walker

BOX = "box"  # in the place of a type, which a box hasn't

ROLE_NAMES: dict[Role, str] = {"solid": "solid", "ledge": "one-way ledge", "open": "trigger"}
ROLE_EFFECTS: dict[Role, str] = {
    "solid": "solid",
    "ledge": "a ledge, which is solid only from above",
    "open": "a trigger, which stops nothing",
}


class BoxThing(Thing):
    __slots__ = ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.name, self.class_, BOX


class ObjectThing(Thing):
    """Its type has a name that the stage's author chose, which says more than a class does."""

    __slots__ = ()

    @property
    def label(self) -> str:
        return self.name or self.type

    @property
    def words(self) -> tuple[str, ...]:
        return self.name, self.class_, self.type, "object"


def described_box(box: Box) -> str:
    """`box 0,8 16×4`, or `exit (trigger box) 0,8 16×4`."""
    what = f"{box.class_name} {BOX}".lstrip()
    return f"{_titled(box.name, what)} {box.x},{box.y} {box.width}×{box.height}"


def described_object(placed: Placed, type_name: str) -> str:
    """`torch at 4,4`, or `cellar (door) at 4,4, flipped`."""
    title = _titled(placed.name, type_name, placed.class_name) if placed.data else type_name
    text = f"{title} at {placed.x},{placed.y}"
    if placed.start:
        text += f", start {placed.start}"
    if placed.flip:
        text += ", flipped" if placed.flip == "x" else f", flipped {FLIP_NAMES[placed.flip]}"
    return text


def _titled(*words: str) -> str:
    """The first that isn't empty, and in brackets any that differ from it."""
    first, *others = dict.fromkeys(word for word in words if word) or [""]
    return f"{first} ({', '.join(others)})" if others else first


def classes_of_boxes(walker: Walker) -> Iterator[tuple[str, str]]:
    """Each with what it makes of a box."""
    for class_name in (ONE_WAY, *walker.one_way):
        yield class_name, ROLE_EFFECTS["ledge"]
    yield "trigger", "stops nothing, as with any other class"
    for class_name in (SOLID, *walker.solid):
        yield class_name, "solid, as with no class"
