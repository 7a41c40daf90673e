import io
from random import Random

import pytest
from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.cutout import Plate
from tui_editor.core.graphics.protocols.banding import bands_of


def speckled(mode, size, count):
    """In colours so close that any rounding would merge some."""
    chance = Random(count)
    colours = [bytes(chance.choices(range(100, 108), k=len(mode))) for _ in range(count)]
    return Image.frombytes(mode, size, b"".join(chance.choices(colours, k=size[0] * size[1])))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("colours", [1, 2, 17, 255, 330, 2000])
def test_the_bands_are_small_and_make_up_the_plate_exactly(mode, colours):
    plate = Plate(speckled(mode, (60, 50), colours), (150, 125))
    joined = Image.new(mode, plate.size)
    for top, height, png in bands_of(plate, 1800, effort=6):
        band = Image.open(io.BytesIO(png)).convert(mode)
        assert (len(png) <= 1800, band.size) == (True, (150, height))
        joined.paste(band, (0, top))
    assert joined.tobytes() == plate.part(Rect(0, 0, *plate.size)).tobytes()


def test_a_frame_that_fits_a_band_is_not_cut():
    plate = Plate(speckled("RGBA", (30, 7 * 20), 40), (90, 7 * 60), frames=7)
    tops = [band.top for band in bands_of(plate, 3000, effort=6)]
    assert len(tops) > 1
    assert all(top % 60 == 0 for top in tops)
