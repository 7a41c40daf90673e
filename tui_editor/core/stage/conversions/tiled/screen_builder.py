"""One screen while it is being imported.

Tiled interleaves still pictures and objects; a screen has one backdrop, behind all its objects.
So whatever is painted over an earlier object is lifted into a "foreground" object in its place
in the order, and the rest goes to the backdrop. Objects don't move, so the picture is the same.
"""

from PIL import Image

from tui_editor.core.art.images import require_within_limit
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.graphics.image_files import encode_png
from tui_editor.core.graphics.pixels.pasting import bare_paste, bare_pixels
from tui_editor.core.stage.model.foregrounds import foreground_name
from tui_editor.core.stage.model.screen import MAX_ROWS, Box, Placed, Screen
from tui_editor.core.stage.model.thing_data import NO_DATA, ThingData

from . import losses
from .directory_builder import DirectoryBuilder, ImportedType


class ImageStamp:
    """A picture made ready to be laid over another, perhaps millions of times."""

    __slots__ = ("height", "image", "mask", "pixels", "translucent", "width")

    def __init__(self, image: Image.Image) -> None:
        alphas = image.getchannel("A").histogram()
        self.image, self.pixels = image, bare_pixels(image)
        self.width, self.height = image.size
        self.translucent = any(alphas[1:255])
        self.mask = (self.pixels,) if alphas[0] else ()  # paste's last argument, if any

    def draw(self, surface: Image.Image, x: int, y: int) -> None:
        across, down = surface.size
        if not (-self.width < x < across and -self.height < y < down):
            return
        if self.translucent:
            surface.alpha_composite(self.image, (x, y))
        else:
            bare_paste(surface)(self.pixels, (x, y, x + self.width, y + self.height), *self.mask)


class ScreenBuilder:
    """`area` is the screen's place on the plane; its methods take the screen's own pixels."""

    def __init__(
        self,
        number: int,
        position: Point,
        size: Point,
        types: DirectoryBuilder,
        conversion: Conversion,
    ) -> None:
        self.number, self.position = number, position  # the latter as column and row
        self.size = width, height = size
        column, row = position
        self.area = Rect(column * width, row * height, width, height)
        self._types, self._conversion = types, conversion
        self._boxes: list[Box] = []
        self._objects: list[Placed] = []
        self._backdrop: Image.Image | None = None
        self._fresh_paint: Image.Image | None = None  # painted since the last object
        self._inked: list[Rect] = []  # by objects

    def surface(self) -> Image.Image:
        """Where to paint what comes next."""
        if self._fresh_paint is None:
            require_within_limit(self.size)
            self._fresh_paint = Image.new("RGBA", self.size)
        return self._fresh_paint

    def place(
        self, object_type: ImportedType, x: int, y: int, start: int = 0, data: ThingData = NO_DATA
    ) -> None:
        self._settle()
        placed = Placed(object_type.number, x, y, start)
        self._objects.append(placed.with_data(data) if data else placed)
        require_room(len(self._objects), "objects")
        if inked := object_type.art.inked_when(data.flip):
            self._inked.append(inked.moved(x, y))

    def add_box(self, box: Box) -> None:
        self._boxes.append(box)
        require_room(len(self._boxes), "boxes")

    def finish(self) -> tuple[Screen, bytes | None]:
        """The screen, and its backdrop as a PNG."""
        self._settle()
        screen = Screen(tuple(self._boxes), tuple(self._objects))
        if not (self._backdrop and self._backdrop.getbbox()):
            return screen, None
        return screen, encode_png(self._backdrop)

    def _settle(self) -> None:
        paint, self._fresh_paint = self._fresh_paint, None
        if paint is None:
            return
        if self._inked:
            self._lift_foreground(paint)
        if self._backdrop is None:
            self._backdrop = paint
        else:
            self._backdrop.alpha_composite(paint)

    def _lift_foreground(self, paint: Image.Image) -> None:
        over_objects, screen = Image.new("1", paint.size), Rect(0, 0, *paint.size)
        for area in filter(screen.overlaps, self._inked):
            over_objects.paste(1, area.edges)
        front = Image.new("RGBA", paint.size)
        front.paste(paint, mask=over_objects)
        if (found := front.getbbox()) is None:
            return
        if self._conversion.options.foreground is False:
            self._conversion.lose(losses.COVERED)
        else:
            self._conversion.lose(losses.FOREGROUND)
            paint.paste(0, mask=over_objects)
            foreground = self._types.of_picture(front.crop(found), foreground_name(self.number))
            left, top, _, _ = found
            self._objects.append(Placed(foreground.number, left, top))


def require_room(count: int, things: str, screens: int = 1) -> None:
    if count > MAX_ROWS * screens:
        raise FormatError(
            f"a screen would be over the limit of {MAX_ROWS:,} {things}; "
            "cut the map into smaller screens with --screen WxH"
        )
