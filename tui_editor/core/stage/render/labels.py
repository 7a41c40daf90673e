"""Which of a screen's things are labelled, and with what."""

from collections.abc import Collection

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.picture import Shape, Shapes
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Box, Placed, Screen, have_data
from tui_editor.core.stage.model.walker import Walker

from .box_styles import INKS

_OBJECT_INK = 0xE4E4E4


def labelled_shapes(screen: Screen, directory: Directory, hidden: Collection[str]) -> Shapes:
    """An object that drifts has none, since its label would stay behind."""
    shapes = []
    if "boxes" not in hidden and have_data(screen.boxes):
        walker = directory.manifest.walker
        shapes += [box_shape(box, walker) for box in screen.boxes if box.data]
    if "objects" not in hidden and have_data(screen.objects):
        shapes += [
            object_shape(placed, Rect(placed.x, placed.y, *sprite.size))
            for placed in screen.objects
            if placed.name and not any((sprite := directory[placed.type]).drift)
        ]
    return Shapes([shape for shape in shapes if shape.label])


def box_shape(box: Box, walker: Walker) -> Shape:
    """A trigger with no name goes by its class, which nothing else about it shows."""
    role = walker.role_of(box)
    return Shape(box.area, INKS[role], box.name or (box.class_name if role == "open" else ""))


def object_shape(placed: Placed, area: Rect) -> Shape:
    return Shape(area, _OBJECT_INK, placed.name, "none")
