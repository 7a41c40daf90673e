"""Images scaled to just the dots that a camera gives them."""

from PIL import Image

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.camera import scaled_size

_HAIR = 1e-6  # of a pixel


def scaled(image: Image.Image, scale: float) -> Image.Image:
    """A picture at the plane's top left."""
    size = scaled_size(image.size, scale)
    if scale <= 1:
        return shrunk(image, size)
    # Each dot shows the pixel just inside its far corner, which is the one that dot_span gives it.
    step, shift = 1 / scale, 0.5 / scale - _HAIR
    return image.transform(size, Image.Transform.AFFINE, (step, 0, shift, 0, step, shift))


def shrunk(image: Image.Image, size: Point) -> Image.Image:
    """Averaged down, so that thin lines dim and don't vanish."""
    return image if size == image.size else image.resize(size, Image.Resampling.BOX)
