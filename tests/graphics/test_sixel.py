"""Images as sixel strings, read back by a decoder that shares no code with the encoder."""

from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.helpers.pixels import largest_difference, pixel_art
from tests.helpers.sixel import SixelPixels, decoded
from tui_editor.core.graphics.protocols.sixel import encode


@pytest.mark.parametrize("seed", range(30))
def test_every_pixel_is_drawn_in_its_own_colour(seed):
    chance = Random(seed)
    art = pixel_art((chance.randint(1, 20), chance.randint(1, 20)), seed, chance.random())
    size = (chance.randint(1, 70), chance.randint(1, 40))
    image = art.convert("RGB").resize(size, Image.Resampling.NEAREST)
    assert (
        largest_difference(decoded(encode(image)), image.convert("RGBA"))
        <= SixelPixels.colour_error
    )


def test_as_many_colours_as_registers_stay_exact():
    image = Image.frombytes("RGB", (16, 16), Random(0).randbytes(3 * 256))
    assert (
        largest_difference(decoded(encode(image)), image.convert("RGBA"))
        <= SixelPixels.colour_error
    )


def test_more_colours_than_registers_get_near_ones():
    image = pixel_art((4, 3), 1).convert("RGB").resize((60, 40), Image.Resampling.BILINEAR)
    shown = decoded(encode(image)).convert("RGB")
    assert image.getcolors(256) is None
    assert shown.getcolors(256)
    assert max(ImageStat.Stat(ImageChops.difference(shown, image)).mean) < 4


def test_a_ground_is_one_repeat_whatever_lies_on_it():
    image = Image.new("RGB", (600, 6), "blue")
    for x in range(0, 600, 50):
        image.paste((x % 255, 0, 0), (x + 1, 1, x + 9, 4))
    assert b"#0!600~$" in encode(image)
