"""What `reach` has found, as an image to lay over each screen."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.walking.reach import Reach, Start
from tui_editor.core.stage.walking.visited import Visited

if TYPE_CHECKING:  # a script draws nothing
    from PIL import Image

TINT = 0x5FAFFF
_BODY_ALPHA, _RIM_ALPHA = 72, 200
_DUSK = (0, 0, 0, 80)  # over the rest, so that the tint shows on art of its own colour too


class Tint(NamedTuple):
    """The image of what the walker covers on one screen, with a stronger rim."""

    visited: Visited
    area: Rect

    def load(self) -> Image.Image:
        from PIL import Image

        width, height = self.area.size
        rows = self.visited.pixels(self.area.grown(1))
        inner = [
            above & row & below & row << 1 & row >> 1
            for above, row, below in zip(rows, rows[1:], rows[2:], strict=False)
        ]
        colour = tuple(TINT.to_bytes(3))
        image = Image.new("RGBA", (width + 2, height), _DUSK)
        for bits, alpha in (rows[1:-1], _RIM_ALPHA), (inner, _BODY_ALPHA):
            packed = b"".join(row.to_bytes((width + 9) // 8, "little") for row in bits)
            image.paste((*colour, alpha), Image.frombytes("1", image.size, packed, "raw", "1;R"))
        return image.crop((1, 0, width + 1, height))


class Shading:
    """The reach of one version of a stage. It equals only itself."""

    def __init__(self, stage: Stage, start: Start, reach: Reach) -> None:
        self.stage = stage
        self.start = start  # as it was asked for, so that a named thing is followed if it moves
        self.reach = reach
        self.unreached = frozenset(reach.missed_screens)
        self.images: Mapping[int, Tint] = {
            number: Tint(reach.visited, stage.manifest.area_of(number))
            for number in reach.screens + reach.missed_screens
        }
