"""Everything that an import can't carry over as it was."""

from tui_editor.core.documents.conversion.converter import Loss
from tui_editor.core.stage.model.manifest import MAX_PERIOD

_NOT_BOXES = "left out; they have no name, class or properties"

BARE_SHAPES = {
    "ellipse": Loss("ellipses", _NOT_BOXES),
    "capsule": Loss("capsules", _NOT_BOXES),
    "polygon": Loss("polygons", _NOT_BOXES),
    "polyline": Loss("polylines", _NOT_BOXES),
    "text": Loss("text objects", _NOT_BOXES),
    "rectangle": Loss("rectangles with no area", _NOT_BOXES),
}
SLOPED = Loss("collision shapes that are slanted, round or empty", "left out; draw boxes there")
ROUGH = Loss("round or slanted shapes", "became the box around them")
WORDS = Loss("words of text objects", "left out; the box around them stays")
THIN = Loss("lines", "became boxes a pixel thick")
MISCAST = Loss(
    "boxes whose class is both collision and not", "stop the walker or not as their class does"
)
UNUSED_MASK = Loss("tile layers named as collision", "gave no boxes; name them with --layer")
OTHER_GRID = Loss("maps with another tile size than most", "the stage has one grid")
OFF_GRID = Loss("grids that don't divide --screen", "each screen's starts at its own corner")
TURNED_BOX = Loss("rotated rectangles", "became the upright box around them")
FRACTION = Loss("fractional positions or sizes", "rounded to whole pixels")
HIDDEN_OBJECT = Loss("hidden tile objects", "kept, with blank art")
HIDDEN_TILES = Loss("tiles on hidden layers", "not drawn; --layer NAME makes boxes of them")
HIDDEN_IMAGE = Loss("hidden image layers", "not drawn")
NO_TILE = Loss("tiles that no tileset has", "left out")
OFF_MAP = Loss("tiles off the map", "left out")
CUT_TILES = Loss("tiles that reach past the map's edge", "cut there")
CUT_IMAGE = Loss("image layers that reach past the map's edge", "cut there")
FLATTENED = Loss("layers of still pictures", "flattened into one backdrop")
MASK = Loss("tiles on layers of boxes", "not drawn; --draw draws them too")
SLOPES = Loss(
    "slopes and other tiles that don't fill their cell", "each became a whole cell of a box"
)
MIXED_MASK = Loss("different tiles on a layer of boxes", "only their classes tell them apart")
COLUMNS = Loss("tilesets whose picture has changed in width", "tiles are counted as it is now")
TILE_SHAPES = Loss("tiles with collision shapes of their own", "the shapes are left out")
PARALLAX = Loss("parallax layers", "placed where they lie; drift follows time, not a camera")
BLEND_MODE = Loss("layers with a blend mode", "drawn normally")
PROPERTIES = Loss("custom properties", "left out; only objects keep theirs")
CLASSES = Loss("classes of maps, layers, tilesets and still tiles", "left out")
CLASS_TAKEN = Loss("classes of tiles with a property named 'class'", "the property is kept")
NO_PROJECT = Loss("class properties with no definition", "lack their defaults; give --project")
NO_TARGET = Loss("references to objects that aren't kept", "still hold Tiled's ids")
TILE_REFERENCE = Loss(
    "tiles' references to files and objects", "kept as Tiled's ids, and paths from SOURCE's folder"
)
TILE_TYPES = Loss("tiles' properties of a colour, enum or class", "kept as plain values")
ONCE = Loss(
    "animations that stop", f"rest on their last frame, but start again at tick {MAX_PERIOD:,}"
)
NO_FRAME = Loss("frames that no tileset has", "left out")
FRAME_SIZE = Loss("frames of another size than their tile", "scaled to the tile's size")
TIMING = Loss("frame durations", "rounded to whole ticks")
COVERED = Loss("still pictures in front of objects", "put behind them, as --no-foreground asks")
FOREGROUND = Loss("still pictures in front of objects", "became 'foreground' objects")
SPLIT_BOX = Loss("boxes across screens", "cut at the screens' edges")
SPLIT_OBJECT = Loss("objects across screens", "repeated on each further screen")
MOVED = Loss("infinite maps", "moved so that all their tiles are on the screen")
WORLD_PLACES = Loss("map positions", "not on a grid of screens, so in the world's order")
