"""Pictures are drawn at no more than a dot a pixel, and then enlarged without smoothing."""

from typing import NamedTuple

from PIL import Image

from tui_editor.core.base.geometry import Point, Rect

from .camera import Camera

_HAIR = 1e-6  # of a pixel


class Enlargement(NamedTuple):
    """Which pixel of an image each dot shows."""

    across: float = 1  # pixels a dot
    down: float = 1
    left: float = 0  # where in the image the first dot starts
    top: float = 0

    @classmethod
    def between(cls, pixels: Point, dots: Point) -> Enlargement:
        """A hair decides for a dot whose middle is on the edge between two pixels."""
        return cls(pixels[0] / dots[0], pixels[1] / dots[1], _HAIR, _HAIR)

    @classmethod
    def on_plane(cls, scale: float, first_pixel: Point, first_dot: Point) -> Enlargement:
        """Each dot shows the pixel just inside its far corner, as `dot_span` has it."""
        left, top = (
            (dot + 0.5) / scale - pixel - _HAIR  # last, or far-off numbers would swallow it
            for dot, pixel in zip(first_dot, first_pixel, strict=True)
        )
        return cls(1 / scale, 1 / scale, left, top)

    def rounded(self) -> tuple[int, ...]:
        """Equal for two that differ only by floats' rounding."""
        return tuple(round(value / _HAIR) for value in self)

    def part(self, image: Image.Image, dots: Rect) -> Image.Image:
        (across, down, left, top), (x, y, width, height) = self, dots
        mapping = (across, 0, left + x * across, 0, down, top + y * down)
        return image.transform((width, height), Image.Transform.AFFINE, mapping)


def unenlarged(camera: Camera) -> Camera:
    """One that takes in as much, at no more than a dot a pixel."""
    return camera if camera.scale <= 1 else pixel_for_pixel(camera)


def pixel_for_pixel(camera: Camera) -> Camera:
    """One that takes in as much, at a dot a pixel."""
    x, y, width, height = camera.seen
    return Camera((x, y), (width, height))


def enlarged(image: Image.Image, camera: Camera) -> Image.Image:
    """From what `unenlarged` saw to what the camera sees."""
    if camera.scale <= 1:
        return image
    enlargement = Enlargement.on_plane(camera.scale, unenlarged(camera).origin, camera.origin)
    return enlargement.part(image, Rect(0, 0, *camera.dots))
