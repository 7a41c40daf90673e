"""How like real games' screens their pictures in cells are.

`python -m benchmarks.likeness` fits each screen, paints it, and reads the terminal's bytes back.
The picture that they draw is averaged to the screen's own pixels, and compared with them there.
`tests/helpers/likeness.py` defines the measures.
"""

import statistics
import time
from itertools import product
from typing import NamedTuple

from PIL import Image

from benchmarks.real_screens import groups_of_maps, screens_of
from tests.helpers.likeness import ACROSS, DOWN, decoded, lost_hues, ssim
from tui_editor.core.graphics.camera import scaled_size
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.painter import Painter

WINDOWS = ((80, 22), (120, 38))
DEPTHS = ("256", "truecolor")
GLYPH_SETS = ("halves", "quadrants", "sextants", "octants")
_FINE = 4  # samples along a pixel's side, for averaging


class Sent(NamedTuple):
    image: Image.Image  # of the screen's own size
    size: int  # in bytes
    seconds: float  # of CPU, to scale and fit it


def painted(grid, capabilities):
    painter = Painter((grid.width, grid.height), capabilities)
    return b"".join(painter.paint(y, row) for y, row in enumerate(grid.rows))


def sent(screen, cells, capabilities):
    picture = screen.picture(cells)
    start = time.process_time()
    grid = Fitter().fit(picture, capabilities)
    seconds = time.process_time() - start
    data = painted(grid, capabilities)
    dots, (width, height) = decoded(data, cells), screen.image.size
    # A backdrop is stretched to a whole number of the dots that it is drawn in.
    scale = capabilities.sampling(picture.camera).scale
    across, down = (
        side * picture.camera.scale / scale for side in scaled_size((width, height), scale)
    )
    area = (0, 0, min(across * ACROSS, dots.width), min(down * DOWN / 2, dots.height))
    fine = dots.resize((_FINE * width, _FINE * height), Image.Resampling.NEAREST, area)
    return Sent(fine.reduce(_FINE), len(data), seconds)


def report(title, screens):
    print(f"\n{title}: {len(screens)} screens")
    print("window  colours    glyphs      SSIM  least  greyed  other hue  kB a frame  fitting, ms")
    for cells, depth, blocks in product(WINDOWS, DEPTHS, GLYPH_SETS):
        capabilities = Capabilities(depth, erases_in_colour=True, blocks=blocks)
        results = [sent(screen, cells, capabilities) for screen in screens]
        pairs = [(each.image, result.image) for each, result in zip(screens, results, strict=True)]
        scores = [ssim(*pair) for pair in pairs]
        coloured, greyed, turned = sum(lost_hues(*pair) for pair in pairs)
        print(
            f"{'{}x{}'.format(*cells):<8}{depth:<11}{blocks:<10}"
            f"{statistics.mean(scores):6.3f}{min(scores):7.3f}"
            f"{greyed / coloured:8.1%}{turned / coloured:11.1%}"
            f"{statistics.mean(each.size for each in results) / 1000:12.1f}"
            f"{statistics.median(each.seconds for each in results) * 1000:13.1f}",
            flush=True,
        )


def main():
    for title, paths in groups_of_maps().items():
        report(title, [screen for path in paths for screen in screens_of(path)])


if __name__ == "__main__":
    main()
