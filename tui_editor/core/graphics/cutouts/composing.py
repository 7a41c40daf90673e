"""Cutouts put together again as one image, for a terminal that keeps none of them."""

from collections.abc import Iterable

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cutout import Group


def composed(groups: Iterable[Group], area: Rect) -> Image.Image:
    """Some of the camera's dots, in RGB."""
    image = Image.new("RGB", (area.width, area.height))
    for group in groups:
        for cutout in group.cutouts:
            if cutout and (shown := cutout.area.shared_with(area)):
                plate, x, y, frame = cutout
                part = plate.part(shown.moved(-x, frame * plate.frame_height - y))
                mask = part if part.mode == "RGBA" else None
                image.paste(part, (shown.x - area.x, shown.y - area.y), mask)
    return image
