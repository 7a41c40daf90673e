"""The comparison of screenshots finds what is there, and no more."""

from PIL import Image

from tests.real_terminals.game import Game
from tests.real_terminals.sighting import Search


def screenshot_of(picture):
    screenshot = Image.new("RGB", (700, 400))
    screenshot.paste(picture, (31, 17))
    return screenshot


def test_one_wrong_pixel_is_found():
    picture = Game().picture(zoom=3)
    screenshot = screenshot_of(picture)
    assert Search(picture).best_in(screenshot).count == 0
    red, green, blue = screenshot.getpixel((131, 67))
    screenshot.putpixel((131, 67), (red, green, blue ^ 1))
    sighting = Search(picture).best_in(screenshot)
    assert (sighting.corner, sighting.wrong.getbbox()) == ((31, 17), (100, 50, 101, 51))
    assert Search(picture, tolerance=1).best_in(screenshot).count == 0
    assert Search(picture, ignored=[(100, 50, 101, 51)]).best_in(screenshot).count == 0


def test_a_picture_at_another_zoom_is_not_found():
    assert Search(Game().picture(zoom=2)).best_in(screenshot_of(Game().picture(zoom=3))) is None
