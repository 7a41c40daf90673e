"""The sixteen colours that nearly every terminal has."""

from .cells import channels

BRIGHT = 8  # added to the number of one of the first eight


def nearest_of_16(colour: int) -> int:
    """By hue, since the nearest of so few colours is too often a grey."""
    red, green, blue = channels(colour)
    low, high = min(red, green, blue), max(red, green, blue)
    if high - low < 45 or high < 70:
        return 0 if high < 64 else 8 if high < 140 else 7 if high < 225 else 15
    middle = low + (high - low) * 0.45
    return (red > middle) + 2 * (green > middle) + 4 * (blue > middle) + BRIGHT * (high > 220)
