"""Images scaled to just the dots that a camera gives them."""

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import scaled_size
from tui_editor.core.graphics.enlarging import Enlargement


def scaled(image: Image.Image, scale: float) -> Image.Image:
    """A picture at the plane's top left."""
    size = scaled_size(image.size, scale)
    if scale <= 1:
        return shrunk(image, size)
    return Enlargement.on_plane(scale, (0, 0), (0, 0)).part(image, Rect(0, 0, *size))


def shrunk(image: Image.Image, size: Point) -> Image.Image:
    """Averaged down, so that thin lines dim and don't vanish."""
    return image if size == image.size else image.resize(size, Image.Resampling.BOX)
