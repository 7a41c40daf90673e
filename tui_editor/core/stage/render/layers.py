"""A screen's backdrop and objects as layers of a picture."""

from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.picture import Backdrop, Sprites, Track
from tui_editor.core.graphics.theme import VOID_COLOUR
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import backdrop_name
from tui_editor.core.stage.model.animation import Cycles
from tui_editor.core.stage.model.directory import Directory

if TYPE_CHECKING:  # Pillow takes 12 ms to import, and an edit may need no pixels
    from PIL import Image


class BackdropFile(NamedTuple):
    """A backdrop sits at the screen's top left, and is cut off at the screen's edges."""

    blob: Blob
    screen_size: Point

    def load(self) -> Image.Image | None:
        try:
            image = decode_image(self.blob.data).frames[0]
        except FormatError:
            return None  # `check` names it
        width, height = self.screen_size
        return image.crop((0, 0, min(image.width, width), min(image.height, height)))


def backdrop_layer(stage: Stage, number: int, corner: Point = (0, 0)) -> Backdrop:
    size = stage.manifest.size
    blob = stage.directory.pictures.get(backdrop_name(number))
    return Backdrop(Rect(*corner, *size), VOID_COLOUR, BackdropFile(blob, size) if blob else None)


def object_layer(cycles: Cycles, directory: Directory) -> Sprites:
    tracks = [
        Track(directory[type_number].flipped(flip), start)
        for type_number, start, flip in cycles.starts
    ]
    return Sprites(tracks, cycles.places)
