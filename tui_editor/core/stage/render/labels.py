"""Which of a screen's things are labelled, and with what."""

from collections.abc import Collection

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.sequences import Mapper
from tui_editor.core.graphics.picture import Shape, Shapes
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Box, Placed, Screen, have_data
from tui_editor.core.stage.model.walker import Walker

from .box_styles import INKS

_OBJECT_INK = 0xE4E4E4
_UNLABELLED = Shape(Rect(0, 0, 0, 0), _OBJECT_INK)


class Labeller:
    """Through a screen's edits, it works out only the rows that are new.

    Labels are laid out once, so an object that drifts has its label only at rest, at tick 0.
    """

    def __init__(self, directory: Directory, is_at_rest: bool) -> None:
        self._directory = directory
        self._is_at_rest = is_at_rest
        self._boxes = Mapper[Box, Shape]()
        self._objects = Mapper[Placed, Shape]()

    def shapes(self, screen: Screen, hidden: Collection[str] = ()) -> Shapes:
        shapes, walker = [], self._directory.manifest.walker
        if "boxes" not in hidden and have_data(screen.boxes):
            shapes += self._boxes.map(lambda box: box_shape(box, walker), screen.boxes)
        if "objects" not in hidden and have_data(screen.objects):
            shapes += self._objects.map(self._of_object, screen.objects)
        return Shapes([shape for shape in shapes if shape.label])

    def _of_object(self, placed: Placed) -> Shape:
        if not placed.name:
            return _UNLABELLED
        sprite = self._directory[placed.type]
        if any(sprite.drift) and not self._is_at_rest:
            return _UNLABELLED
        area = sprite.area_at(placed.x, placed.y, placed.start % sprite.period)
        return object_shape(placed, area)


def box_shape(box: Box, walker: Walker) -> Shape:
    """A trigger with no name goes by its class, which nothing else about it shows."""
    role = walker.role_of(box)
    return Shape(box.area, INKS[role], box.name or (box.class_name if role == "open" else ""))


def object_shape(placed: Placed, area: Rect) -> Shape:
    return Shape(area, _OBJECT_INK, placed.name, "none")
