"""Screens cut from the maps of real games in TUI_EDITOR_CORPUS, or else from the sample's."""

import os
import zlib
from operator import mul
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tui_editor.core import load_map, render_map
from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Backdrop, Picture

SIZES = ((320, 180), (528, 336))
# The fitting's constants were chosen on this game, and never on the others.
TUNED_ON = tuple(
    f"games/hawkthorne/maps/{name}.tmx"
    for name in ("town", "forest", "studyroom", "valley-hills", "village-forest-acornpeak")
)
HELD_OUT = (
    "games/tuxemon/maps/cotton_town.tmx",
    "games/tuxemon/maps/buddha_mountain.tmx",
    "games/desert/desert.tmx",
    "games/arcade/tiled_maps/map_with_ladders.json",
    "tiled/forest/forest.tmx",
    "tiled/sticker-knight/map/sandbox.tmx",
)
_SAMPLE = Path(__file__).parents[1] / "sample_levels"


class GameScreen(NamedTuple):
    """It is the source of its own image."""

    name: str
    image: Image.Image

    def __hash__(self):
        return id(self.image)

    def load(self):
        return self.image.convert("RGBA")

    def picture(self, cells):
        """All of it, as large as fits in so many cells, the way that a stage shows a backdrop."""
        size = self.image.size
        camera = Camera.on_canvas(cells, scale=min(cells[0] / size[0], 2 * cells[1] / size[1]))
        return Picture(camera, 0, (Backdrop(Rect(0, 0, *size), 0, self),))


def groups_of_maps():
    """Their paths, by what to call them."""
    if corpus := os.environ.get("TUI_EDITOR_CORPUS"):
        groups = {"held out": HELD_OUT, "tuned on": TUNED_ON}
        return {title: [Path(corpus, name) for name in names] for title, names in groups.items()}
    return {"the sample, as TUI_EDITOR_CORPUS isn't set": list(_SAMPLE.rglob("keep.tmx"))}


def screens_of(path):
    """Of each size, two of 25 places in the map: the busiest, and the median. Many are bare sky."""
    whole = load_map(path)
    for layer in whole.layers:
        if layer.lower().startswith("collision"):
            whole = whole.edited(f"layer-visible off {layer}")
    width, height = map(mul, whole.size, whole.tile_size, strict=True)
    for across, down in SIZES:
        across, down = min(across, width), min(down, height)
        screens = [
            _screen(path.stem, whole, Rect(x, y, across, down))
            for x in _spread(width - across)
            for y in _spread(height - down)
        ]
        screens.sort(key=lambda screen: len(zlib.compress(screen.image.tobytes(), 1)))
        yield from (screens[-1], screens[len(screens) // 2])


def _spread(room):
    return sorted({room * step // 4 for step in range(5)})


def _screen(name, whole, area):
    art = render_map(whole, area=area)
    image = Image.alpha_composite(Image.new("RGBA", art.size, "black"), art).convert("RGB")
    return GameScreen(f"{name} {area.width}x{area.height} at {area.x},{area.y}", image)
