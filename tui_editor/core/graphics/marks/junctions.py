"""What a cell shows where the lines of two marks meet."""

import unicodedata
from functools import cache

BRAILLE = 0x2800  # with a bit for each of its points
_LIGHT, _HEAVY, _DOUBLE = 1, 2, 3
_WEIGHTS = {"LIGHT": _LIGHT, "SINGLE": _LIGHT, "HEAVY": _HEAVY, "DOUBLE": _DOUBLE}
_DIRECTIONS = ("UP VERTICAL", "DOWN VERTICAL", "LEFT HORIZONTAL", "RIGHT HORIZONTAL")
_SOLID = str.maketrans("╭╮╰╯╌╎", "┌┐└┘─│")
_FAINT = "╌╎·"

_Arms = tuple[int, ...]  # the weight of the line in each direction, or 0


@cache
def joined(under: str, over: str) -> str:
    """The glyph with the lines of both, if there is one. Otherwise the one on top."""
    if _is_braille(under) and _is_braille(over):
        return chr(ord(under) | ord(over))
    below, above = arms_of(under), arms_of(over)
    if not (below and above):
        return under if below and over in _FAINT else over
    arms = tuple(map(max, below, above, strict=True))
    if arms == above:
        return under if over in _FAINT and arms == below else over
    # Unicode has no glyph with both heavy and double lines.
    lighter = tuple(_LIGHT if weight == _HEAVY else weight for weight in arms)
    return _junctions().get(arms) or _junctions().get(lighter, over)


def arms_of(glyph: str) -> _Arms | None:
    """By its name, such as DOWN LIGHT AND RIGHT HEAVY. None for a glyph that isn't lines."""
    glyph = glyph.translate(_SOLID)
    if not ("─" <= glyph <= "┃" or "┌" <= glyph <= "╋" or "═" <= glyph <= "╬") or len(glyph) > 1:
        return None
    arms, weight = [0, 0, 0, 0], 0
    for part in unicodedata.name(glyph).split(" AND "):
        words = set(part.split())
        weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
        for index, direction in enumerate(_DIRECTIONS):
            if words.intersection(direction.split()):
                arms[index] = weight
    return tuple(arms)


@cache
def _junctions() -> dict[_Arms, str]:
    glyphs = (chr(code) for code in range(ord("─"), ord("╬") + 1) if chr(code) not in _FAINT)
    return {arms: glyph for glyph in glyphs if (arms := arms_of(glyph))}


def _is_braille(glyph: str) -> bool:
    return len(glyph) == 1 and BRAILLE <= ord(glyph) <= BRAILLE + 0xFF
