"""Cells as the Linux console can show them.

It has eight colours, and bold makes an ink bright. It shows underlining as a colour. Its fonts
hold few glyphs, and the usual ones have no half blocks.
"""

from tui_editor.core.graphics.cells import BOLD, PIXELS, REVERSE, UNDERLINE, Cell, brightness

from .glyphs import JUNCTIONS, OWN_GLYPHS, stand_in
from .sixteen import BLACK, BRIGHT, WHITE, nearest_of_16

_IN_EVERY_FONT = "·•←↑→↓≈─│┌┐└┘├┤┬┴┼═║╔╗╚╝█░▒"  # the kernel's own, and Debian's usual ones
_GLYPHS = {glyph: stand_in(glyph) for glyph in OWN_GLYPHS.difference(_IN_EVERY_FONT, PIXELS)}
_GLYPHS |= zip("╭╮╰╯┏┓┗┛━┃▕▓", "┌┐└┘╔╗╚╝═║│▒", strict=True)
_GLYPHS |= {glyph: thin for thin, glyphs in JUNCTIONS.items() for glyph in glyphs}
# Colours that the pen sends as 0 to 7. The console's own yellow is brown.
_EIGHT = (0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA)
_LIGHT = [brightness(colour) for colour in _EIGHT]
_LIGHT += [brightness(colour + 0x555555) for colour in _EIGHT]
# The least difference in brightness between text and its paper.
_LEGIBLE_ON_BLACK, _LEGIBLE = 70, 90


def console_glyph(glyph: str) -> str:
    return _GLYPHS.get(glyph, glyph)


def console_cell(cell: Cell) -> Cell:
    """A cell in eight colours, with no attribute but bold."""
    glyph, full_ink, full_paper = cell
    ink, paper = nearest_of_16(full_ink), nearest_of_16(full_paper)
    if glyph == PIXELS:
        paper, ink = sorted((ink, paper))  # only an ink can be bright
        glyph = _two_pixels(ink, paper)
    else:
        if full_ink & REVERSE:
            ink, paper = paper, ink
        if full_ink & UNDERLINE and glyph == " ":
            glyph = "_"
        ink = _legible(ink, paper % BRIGHT)
    return glyph, _EIGHT[ink % BRIGHT] | (BOLD if ink & BRIGHT else 0), _EIGHT[paper % BRIGHT]


def _two_pixels(ink: int, paper: int) -> str:
    if ink != paper:
        return "▒"
    return "█" if ink & BRIGHT else " "


def _legible(ink: int, paper: int) -> int:
    def contrast(other: int) -> int:
        return abs(_LIGHT[other] - _LIGHT[paper])

    least = _LEGIBLE_ON_BLACK if paper == BLACK else _LEGIBLE
    choices = (ink, ink ^ BRIGHT, max(BLACK, WHITE, key=contrast))
    return next(each for each in choices if contrast(each) >= least)
