"""Paper over all that lies beyond a picture's crop, since its cells seldom end just there."""

from functools import lru_cache

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.covers import uncovered
from tui_editor.core.graphics.cutout import Cutout, Group, Plate


@lru_cache(maxsize=64)
def matte_group(crop: Rect, camera: Camera, paper: int) -> Group:
    strips = uncovered(Rect(0, 0, *camera.dots), [camera.project(crop)])
    dot = Image.new("RGB", (1, 1), channels(paper))
    cutouts = [Cutout(Plate(dot, (across, down)), x, y) for x, y, across, down in strips]
    return Group(cutouts, is_flat=True)
