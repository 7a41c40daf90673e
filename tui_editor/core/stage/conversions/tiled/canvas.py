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
from tui_editor.core.graphics.pasting import bare_paste, bare_pixels
from tui_editor.core.stage.model.foregrounds import foreground_name
from tui_editor.core.stage.model.screen import MAX_ROWS, Placed, Screen

from . import losses
from .object_types import ObjectTypes, Type


class Stamp:
    """A picture made ready to be laid over another, perhaps millions of times."""

    __slots__ = ("height", "image", "mask", "pixels", "translucent", "width")

    def __init__(self, image: Image.Image) -> None:
        alphas = image.getchannel("A").histogram()
        self.image, self.pixels, (self.width, self.height) = image, bare_pixels(image), image.size
        self.translucent = any(alphas[1:255])
        self.mask = (self.pixels,) if alphas[0] else ()

    def draw(self, surface: Image.Image, x: int, y: int) -> None:
        across, down = surface.size
        if not (-self.width < x < across and -self.height < y < down):
            return
        if self.translucent:
            surface.alpha_composite(self.image, (x, y))
        else:
            bare_paste(surface)(self.pixels, (x, y, x + self.width, y + self.height), *self.mask)


class Canvas:
    """`area` is the screen's place on the plane; its methods take the screen's own pixels."""

    def __init__(
        self, number: int, position: Point, size: Point, types: ObjectTypes, conversion: Conversion
    ) -> None:
        self.number, self.position = number, position  # the latter as column and row
        self.area = Rect(position[0] * size[0], position[1] * size[1], *size)
        self._types, self._job = types, conversion
        self._boxes: list[Rect] = []
        self._objects: list[Placed] = []
        self._backdrop: Image.Image | None = None
        self._wet: Image.Image | None = None  # painted since the last object
        self._inked: list[Rect] = []  # by objects

    def surface(self) -> Image.Image:
        """Where to paint what comes next."""
        if self._wet is None:
            require_within_limit(self.area[2:])
            self._wet = Image.new("RGBA", self.area[2:])
        return self._wet

    def place(self, kind: Type, x: int, y: int, start: int = 0) -> None:
        self._settle()
        self._objects.append(Placed(kind.number, x, y, start))
        require_room(len(self._objects), "objects")
        if kind.art.inked:
            self._inked.append(kind.art.inked.moved(x, y))

    def add_box(self, box: Rect) -> None:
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
        wet, self._wet = self._wet, None
        if wet is None:
            return
        if self._inked:
            self._lift_foreground(wet)
        if self._backdrop is None:
            self._backdrop = wet
        else:
            self._backdrop.alpha_composite(wet)

    def _lift_foreground(self, wet: Image.Image) -> None:
        over_objects, screen = Image.new("1", wet.size), Rect(0, 0, *wet.size)
        for area in filter(screen.overlaps, self._inked):
            over_objects.paste(1, (area.x, area.y, area.right, area.bottom))
        front = Image.new("RGBA", wet.size)
        front.paste(wet, mask=over_objects)
        if (found := front.getbbox()) is None:
            return
        if self._job.options.foreground is False:
            self._job.lose(losses.COVERED)
        else:
            self._job.lose(losses.FOREGROUND)
            wet.paste(0, mask=over_objects)
            kind = self._types.of_picture(front.crop(found), foreground_name(self.number))
            self._objects.append(Placed(kind.number, *found[:2]))


def require_room(count: int, things: str, screens: int = 1) -> None:
    if count > MAX_ROWS * screens:
        raise FormatError(
            f"a screen would be over the limit of {MAX_ROWS:,} {things}; "
            "cut the map into smaller screens with --screen WxH"
        )
