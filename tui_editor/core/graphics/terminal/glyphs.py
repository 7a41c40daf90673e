"""The editor's own glyphs, and what stands in for a character that can't be shown."""

import codecs
import unicodedata

from tui_editor.core.graphics.cells import PIXELS

# Where a heavy or a double line meets another, by the thin glyph of the same shape.
JUNCTIONS = {
    "┌": "┍┎╒╓",
    "┐": "┑┒╕╖",
    "└": "┕┖╘╙",
    "┘": "┙┚╛╜",
    "├": "┝┞┟┠┡┢┣╞╟╠",
    "┤": "┥┦┧┨┩┪┫╡╢╣",
    "┬": "┭┮┯┰┱┲┳╤╥╦",
    "┴": "┵┶┷┸┹┺┻╧╨╩",
    "┼": "┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬",
}
_ASCII = {
    glyph: plain
    for glyphs, plain in {
        "╭╮╰╯┌┐└┘├┤┬┴┼": "+",
        "┏┓┗┛╔╗╚╝▒▓█▂▃▅▆▇▦■": "#",
        "".join(JUNCTIONS.values()): "#",
        "─–—╌▁": "-",
        "━═≡": "=",
        "│▕▏▎▊▌▐╎": "|",
        "┃║": "H",
        "★": "*",
        "•◇°□": "o",
        "◆": "%",
        "↔←‹◂": "<",
        "↕↑▴": "^",
        "→›▸▶": ">",
        "↓▾▄": "v",
        "≈…": "~",
        "◎▣": "@",
        "¶": "/",
        "×": "x",
        "●": "O",
        "¿": "!",
        "·": ".",
        "░": ":",
    }.items()
    for glyph in glyphs
}
# Braille's points draw slanting lines. Those of a cell's upper half are 0x1B, of its lower 0xE4.
_ASCII |= {
    chr(0x2800 + bits): " '.:"[bool(bits & 0x1B) + 2 * bool(bits & 0xE4)] for bits in range(1, 256)
}
OWN_GLYPHS = frozenset({*_ASCII, PIXELS})  # the editor's own, each one cell wide
_IN_SENTENCES = _ASCII | {"…": "...", "·": "-"}


def stand_in(glyph: str) -> str:
    """ASCII that takes as many cells: a like shape, the letter without its accent, or `?`."""
    if glyph in _ASCII:
        return _ASCII[glyph]
    if is_wide(glyph):
        return "??"
    letter = unicodedata.normalize("NFD", glyph)[0]
    return letter if letter.isascii() else "?"


def is_wide(glyph: str) -> bool:
    return unicodedata.east_asian_width(glyph[0]) in ("W", "F")


def is_ambiguous(glyph: str) -> bool:
    """Whether terminals set up for East Asian text may give it two cells."""
    return unicodedata.east_asian_width(glyph[0]) == "A"


def fits_encoding(glyph: str, encoding: str) -> bool:
    """Whether an encoding older than UTF-8 has it, at our width: there, each byte takes a cell."""
    cells = 2 if is_wide(glyph) else 1
    return len(glyph) == 1 and len(glyph.encode(encoding, "ignore")) == cells


def encodable(text: str, encoding: str) -> str:
    """Text for a stream: our glyphs that it lacks become ASCII, and other characters escapes."""
    return text.encode(encoding, "tui-editor.spell").decode(encoding)


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_IN_SENTENCES.get(each) or ascii(each)[1:-1] for each in lacking), error.end


codecs.register_error("tui-editor.spell", _spell)
