"""A whole screen as an image, for export and for scripts."""

from PIL import Image

from tui_editor.core.graphics.camera import Camera, scaled_size
from tui_editor.core.graphics.cells import channels
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.graphics.pixels.image_cache import ImageCache
from tui_editor.core.graphics.pixels.scaling import scaled
from tui_editor.core.graphics.theme import VOID_COLOUR
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.animation import cycles_of

from .layers import backdrop_layer, object_layer

VOID = channels(VOID_COLOUR)
# Whole and scaled, so that a loop over a screen's ticks decodes it once. No canvas uses this.
_latest_backdrop = ImageCache(kept=2)


def render_screen(stage: Stage, number: int, tick: int = 0, scale: float = 1) -> Image.Image:
    """A whole screen as an RGB picture. A scale below 1 shrinks it."""
    if scale > 1:
        return scaled(render_screen(stage, number, tick), scale)
    camera = Camera((0, 0), scaled_size(stage.manifest.size, scale), scale)
    objects = object_layer(cycles_of(stage.visible(number).objects), stage.directory)
    layers = (backdrop_layer(stage, number), objects)
    return Compositor(camera, VOID_COLOUR, layers, _latest_backdrop).image_at(tick)
