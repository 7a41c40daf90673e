"""A picture's layers as one RGB image. The editor, `show` and image export all draw with this."""

import math
from collections.abc import Hashable, Sequence

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.artwork import ArtLayer
from tui_editor.core.graphics.camera import Camera, dot_span, scaled_size
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.enlarging import Enlargement
from tui_editor.core.graphics.miniatures import Miniature, Miniatures
from tui_editor.core.graphics.picture import Backdrop, Fade, Greys, Layer, Sprites, StillFrame

from .image_cache import ImageCache
from .scaling import shrunk
from .stamping import stamp_sprites


class Compositor:
    """Draws some layers at tick after tick. All beneath the first that moves is drawn only once.

    The camera's scale is at most 1. Enlarging the result keeps a huge sprite cheap.
    """

    def __init__(
        self, camera: Camera, paper: int | None, layers: Sequence[Layer], images: ImageCache
    ) -> None:
        """With no paper the image is RGBA, and the layers must all be artwork."""
        self._camera = camera
        self._paper = channels(paper or 0)
        self._images = images
        artwork = [layer for layer in layers if isinstance(layer, ArtLayer)]
        self._drawn_layers = images.drawn_layers.of(artwork, camera) if artwork else {}
        if paper is None:
            self._still = Image.new("RGBa", camera.dots)  # premultiplied, as drawn layers are
        else:
            self._still = Image.new("RGB", camera.dots, self._paper)
        self._upper_layers = list(layers)
        while self._upper_layers and not self._moves(self._upper_layers[0]):
            self._draw(self._upper_layers.pop(0), self._still, tick=0)
        self._loop = math.lcm(*(layer.loop for layer in layers if isinstance(layer, Sprites)))
        self.timings = list(
            {timing for drawn in self._drawn_layers.values() for timing in drawn.timings.values()}
        )

    @property
    def most_moments(self) -> int:
        """How many different images there may be."""
        loop = math.lcm(*(timing.ends[-1] for timing in self.timings))
        changes = sum(loop // timing.ends[-1] * len(timing.ends) for timing in self.timings)
        return self._loop * max(1, changes)

    def moment(self, tick: int) -> Hashable:
        """Equal for ticks that have the same image."""
        return tick % self._loop, *(timing.frame_at(tick) for timing in self.timings)

    def image_at(self, tick: int) -> Image.Image:
        image = self._still.copy()
        for layer in self._upper_layers:
            self._draw(layer, image, tick)
        return image if image.mode == "RGB" else image.convert("RGBA")

    def _moves(self, layer: Layer) -> bool:
        if isinstance(layer, ArtLayer):
            return bool(self._drawn_layers[layer].timings)
        return isinstance(layer, Sprites)

    def _draw(self, layer: Layer, surface: Image.Image, tick: int) -> None:
        match layer:
            case Sprites():
                stamp_sprites(layer, tick, self._camera, surface)
            case Backdrop():
                self._draw_backdrop(layer, surface)
            case Miniatures():
                for miniature in layer.miniatures:
                    _draw_miniature(miniature, self._camera, surface)
            case StillFrame():
                dots = self._camera.project(Rect(*layer.corner, *layer.animation.size))
                frame = shrunk(layer.animation.frames[layer.frame], (dots.width, dots.height))
                surface.paste(frame, (dots.x, dots.y), frame)
            case Fade():
                paper = Image.new("RGB", surface.size, self._paper)
                surface.paste(Image.blend(surface, paper, layer.strength))
            case Greys():
                surface.paste(_greys(surface, layer.lightest))
            case _:
                self._drawn_layers[layer].draw(surface, tick, self._images.drawn_layers)

    def _draw_backdrop(self, backdrop: Backdrop, surface: Image.Image) -> None:
        dots = _backdrop_dots(backdrop.area, self._camera)
        if not dots.overlaps(Rect(0, 0, *surface.size)):
            return
        surface.paste(channels(backdrop.colour), dots.edges)
        if backdrop.image and (image := self._images.get(backdrop.image, self._camera.scale)):
            surface.paste(image, (dots.x, dots.y), image)


def _draw_miniature(miniature: Miniature, camera: Camera, surface: Image.Image) -> None:
    dots = camera.project(miniature.area)
    if not (shown := dots.shared_with(Rect(0, 0, *surface.size))):
        return
    if miniature.colour is not None:
        surface.paste(channels(miniature.colour), shown.edges)
    if miniature.source:
        image = miniature.source.image(dots.size)
        if image.size != dots.size:
            stretch = Enlargement.between(image.size, dots.size)
            image, dots = stretch.part(image, shown.moved(-dots.x, -dots.y)), shown
        surface.paste(image, (dots.x, dots.y), image if image.mode == "RGBA" else None)


def _greys(image: Image.Image, lightest: int) -> Image.Image:
    from PIL import ImageOps  # it takes 3 ms to import, and few terminals lack colour

    spread = ImageOps.autocontrast(image.convert("L"), cutoff=2)
    return spread.point(lambda grey: grey * lightest // 255)


def _backdrop_dots(area: Rect, camera: Camera) -> Rect:
    """A backdrop has one size wherever it is, so that its image is scaled once.

    Its corner is rounded towards the plane's origin, so that those around a first one meet it.
    """

    def from_origin(pixels: int) -> int:
        if pixels == 0:
            return 0
        _, dots = dot_span(0, abs(pixels), camera.scale)
        return dots if pixels > 0 else -dots

    left, top = camera.origin
    size = scaled_size((area.width, area.height), camera.scale)
    return Rect(from_origin(area.x) - left, from_origin(area.y) - top, *size)
