"""The sixteen colours that nearly every terminal has."""

from tui_editor.core.graphics.cells import channels

BRIGHT = 8  # added to the number of one of the first eight
BLACK, _LIGHT_GREY, _DARK_GREY, WHITE = 0, 7, 8, 15


def nearest_of_16(colour: int) -> int:
    """By hue, since the nearest of so few colours is too often a grey."""
    red, green, blue = channels(colour)
    low, high = min(red, green, blue), max(red, green, blue)
    if high - low < 45 or high < 70:
        return _nearest_grey(high)
    middle = low + (high - low) * 0.45
    number = BRIGHT if high > 220 else 0
    for channel, bit in ((red, 1), (green, 2), (blue, 4)):
        if channel > middle:
            number += bit
    return number


def _nearest_grey(level: int) -> int:
    if level < 64:
        return BLACK
    if level < 140:
        return _DARK_GREY
    return _LIGHT_GREY if level < 225 else WHITE
