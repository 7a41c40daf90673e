"""What GIF and APNG share: an animation is stored as patches, each laid over what came before.

Pillow only unpacks each patch for us. Its own animations are composed in the file's colour
mode, which often has no way to say that a pixel is clear.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from PIL import Image

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point, Rect

BROWSER_DELAY = 100  # milliseconds; what browsers play a frame with no real delay for

Disposal = Literal["keep", "clear", "restore"]


class FramePatch(NamedTuple):
    area: Rect
    unpack: Callable[[], Image.Image]  # RGBA; called once the whole is known to be within limits
    milliseconds: float = 0
    blends: bool = False  # or else it replaces its area, clear pixels included
    disposal: Disposal = "keep"  # what becomes of its area before the next patch


class PatchedAnimation(NamedTuple):
    size: Point
    patches: list[FramePatch]
    plays: int = 0  # or 0 for ever
    ends_early: bool = False  # the file stops between two frames, with no end mark

    def frames(self) -> Iterator[Image.Image]:
        whole, ground = Rect(0, 0, *self.size), None
        for number, patch in enumerate(self.patches, start=1):
            area = patch.area
            if area.right > whole.right or area.bottom > whole.bottom:
                raise FormatError(f"frame {number} lies outside the picture")
            if area == whole and not (ground and patch.blends):
                frame = patch.unpack()
            else:
                frame = ground.copy() if ground else Image.new("RGBA", self.size)
                lay = frame.alpha_composite if patch.blends else frame.paste
                lay(patch.unpack(), (area.x, area.y))
            yield frame
            if patch.disposal == "keep":
                ground = frame
            elif patch.disposal == "clear":
                ground = frame.copy()
                ground.paste(0, area.edges)
