"""How like a picture is to what a terminal shows, worked out with none of the editor's tables."""

import re
import unicodedata
from functools import cache

import numpy as np
from PIL import Image

# A cell's dots. Each glyph set's lines are a whole number of these.
ACROSS, DOWN = 2, 12

_TOKEN = re.compile(r"\x1b\[([0-9;]*)([A-Za-z])|(.)", re.DOTALL)
_PARTS = {
    "SPACE": np.s_[:0],
    "FULL BLOCK": np.s_[:],
    "UPPER HALF BLOCK": np.s_[:6],
    "LOWER HALF BLOCK": np.s_[6:],
    "LEFT HALF BLOCK": np.s_[:, 0],
    "RIGHT HALF BLOCK": np.s_[:, 1],
    "UPPER ONE QUARTER BLOCK": np.s_[:3],
    "UPPER THREE QUARTERS BLOCK": np.s_[:9],
    "LOWER ONE QUARTER BLOCK": np.s_[9:],
    "LOWER THREE QUARTERS BLOCK": np.s_[3:],
}
_CORNERS = ("UPPER LEFT", "UPPER RIGHT", "LOWER LEFT", "LOWER RIGHT")
_GAUSSIAN = np.exp(-(np.arange(-5, 6) ** 2) / (2 * 1.5**2))
_GAUSSIAN /= _GAUSSIAN.sum()
_COLOURED, _GREY, _OTHER_HUE = 15, 5, 30  # in CIELAB: two chromas, and degrees


@cache
def inked_dots(glyph):
    """Read from the glyph's name in Unicode."""
    name, dots = unicodedata.name(glyph), np.zeros((DOWN, ACROSS), bool)
    if name in _PARTS:
        dots[_PARTS[name]] = True
        return dots
    if name.startswith("QUADRANT"):
        lines, places = 2, [at for at, corner in enumerate(_CORNERS) if corner in name]
    else:
        sort, digits = name.split("-")
        lines = {"BLOCK SEXTANT": 3, "BLOCK OCTANT": 4}[sort]
        places = [int(digit) - 1 for digit in digits]
    for line, column in (divmod(place, 2) for place in places):
        dots[line * DOWN // lines : (line + 1) * DOWN // lines, column] = True
    return dots


def xterm_colour(number):
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    steps = (number - 16) // 36, (number - 16) // 6 % 6, (number - 16) % 6
    return tuple(55 + 40 * step if step else 0 for step in steps)


def decoded(data, cells):
    """The image that a terminal's bytes draw in block glyphs, with ACROSS by DOWN dots a cell."""
    dots = np.zeros((cells[1], DOWN, cells[0], ACROSS, 3), np.uint8)
    x, y, colours = 0, 0, {38: (0, 0, 0), 48: (0, 0, 0)}
    for parameters, action, glyph in _TOKEN.findall(data.decode()):
        numbers = [int(each) for each in parameters.split(";") if each]
        if glyph:
            dots[y, :, x] = colours[48]
            dots[y, :, x][inked_dots(glyph)] = colours[38]
            x += 1
        elif action == "m":
            while numbers:
                which, form, *rest = numbers
                colours[which] = rest[:3] if form == 2 else xterm_colour(rest[0])
                numbers = rest[3 if form == 2 else 1 :]
        elif action == "H":
            y, x = numbers[0] - 1, [*numbers, 1][1] - 1
        elif action == "X":
            dots[y, :, x : x + numbers[0]] = colours[48]
        else:
            assert action == "C", f"a picture has no use for ESC[{parameters}{action}"
            x += numbers[0] if numbers else 1
    return Image.fromarray(dots.reshape(cells[1] * DOWN, cells[0] * ACROSS, 3))


def ssim(original, shown):
    """Wang, Bovik, Sheikh and Simoncelli's mean SSIM, with their constants and window.

    It is of BT.601 luma, in an 11×11 Gaussian window of deviation 1.5, wherever all of that fits.
    """
    one, other = (np.asarray(each, float) @ (0.299, 0.587, 0.114) for each in (original, shown))
    mean, other_mean = _blurred(one), _blurred(other)
    product, squares = mean * other_mean, mean**2 + other_mean**2
    covariance, variances = _blurred(one * other) - product, _blurred(one**2 + other**2) - squares
    c1, c2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
    return np.mean((2 * product + c1) * (2 * covariance + c2) / (squares + c1) / (variances + c2))


def _blurred(values):
    for axis in (0, 1):
        values = np.lib.stride_tricks.sliding_window_view(values, 11, axis) @ _GAUSSIAN
    return values


def lost_hues(original, shown):
    """How many pixels are clearly coloured, and how many of those turn grey, or to another hue."""
    before, after = _chroma(original), _chroma(shown)
    is_coloured, is_grey = abs(before) >= _COLOURED, abs(after) < _GREY
    has_turned = abs(np.angle(after * before.conj(), deg=True)) > _OTHER_HUE
    kinds = is_coloured, is_coloured & is_grey, is_coloured & ~is_grey & has_turned
    return np.array([each.sum() for each in kinds])


def _chroma(image):
    """CIELAB's a* and b*, as one complex number."""
    values = np.arange(256) / 255
    linear = np.where(values > 0.04045, ((values + 0.055) / 1.055) ** 2.4, values / 12.92)
    to_xyz = np.array(
        [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
    )
    xyz = linear[np.asarray(image)] @ to_xyz.T / to_xyz.sum(axis=1)
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return 500 * (x - y) + 200j * (y - z)
