"""An image as a sixel string, in few bytes.

Sixel draws a band of six lines at a time, with one pass along it for each colour. The commonest
colours go first, and their repeats run straight on over whatever a later pass will cover.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import ne

from PIL import Image

BAND = 6  # lines
_REGISTERS = 256  # colours in one image; the most that Windows Terminal and Konsole hold

_Colour = bytes  # red, green and blue
_Need = tuple[int, int]  # the index of a run of like columns, and a bit for each of its lines

_PERCENT = [round(level * 100 / 255) for level in range(256)]


def encode(image: Image.Image) -> bytes:
    """It shows an RGB image from the cursor's cell on, and draws no pixel outside it.

    Colours are exact to sixel's steps of 1%, unless there are more of them than registers.
    """
    if image.getcolors(_REGISTERS) is None:
        image = image.quantize(_REGISTERS, Image.Quantize.FASTOCTREE).convert("RGB")
    names: dict[_Colour, bytes] = {}
    bands = [_band(columns, names) for columns in columns_by_band(image, BAND)]
    # Where the last band is short, "1" leaves what lies below the image as it is.
    start = b'\x1bP0;1q"1;1;%d;%d' % image.size
    palette = b"".join(name + _definition(colour) for colour, name in names.items())
    return start + palette + b"-".join(bands) + b"\x1b\\"


def columns_by_band(image: Image.Image, lines: int) -> Iterator[tuple[bytes, ...]]:
    """For each band of so many lines, from the top: the RGB bytes of each of its columns."""
    full, rest = divmod(image.height, lines)
    column = f"{3 * lines}s" * full + (f"{3 * rest}s" if rest else "")
    turned = image.transpose(Image.Transpose.TRANSPOSE)
    return zip(*struct.iter_unpack(column, turned.tobytes()), strict=True)


def _band(columns: Sequence[bytes], names: dict[_Colour, bytes]) -> bytes:
    """A colour that has no register's name yet is given one."""
    needs: defaultdict[_Colour, list[_Need]] = defaultdict(list)
    width = len(columns)
    edges = [0, *compress(range(1, width), map(ne, columns, columns[1:], strict=False)), width]
    for index, x in enumerate(edges[:-1]):
        for colour, bits in _colours_in(columns[x]):
            needs[colour].append((index, bits))
    finished = [0] * len(edges)
    passes = []
    for colour in sorted(needs, key=lambda colour: -len(needs[colour])):
        if colour not in names:
            names[colour] = b"#%d" % len(names)
        passes.append(names[colour] + _pass(needs[colour], edges, finished))
    return b"$".join(passes)


def _pass(needs: Iterable[_Need], edges: list[int], finished: list[int]) -> bytes:
    """The fewest repeats that spare the `finished` lines of each run, to which it adds its own."""
    repeats = []
    first = end = 0  # the runs of the repeat that is being lengthened
    drawn = spared = 0  # its lines, and those that it mustn't draw
    for index, bits in needs:
        joined, in_the_way = drawn | bits, spared | finished[index]
        between = end
        while between < index and not joined & in_the_way:
            in_the_way |= finished[between]
            between += 1
        if joined & in_the_way:
            repeats.append(_repeat(drawn, edges[end] - edges[first]))
            repeats.append(_repeat(0, edges[index] - edges[end]))
            first, drawn, spared = index, bits, finished[index]
        else:
            drawn, spared = joined, in_the_way
        end = index + 1
        finished[index] |= bits
    repeats.append(_repeat(drawn, edges[end] - edges[first]))
    return b"".join(repeats)


@lru_cache(maxsize=1 << 14)
def _colours_in(column: bytes) -> tuple[tuple[_Colour, int], ...]:
    """Each with a bit for every line that has it."""
    lines: dict[_Colour, int] = {}
    for line in range(len(column) // 3):
        colour = column[3 * line : 3 * line + 3]
        lines[colour] = lines.get(colour, 0) | 1 << line
    return tuple(lines.items())


@lru_cache(maxsize=1 << 13)
def _repeat(bits: int, length: int) -> bytes:
    sixel = bytes([ord("?") + bits])
    return sixel * length if length <= 3 else b"!%d%b" % (length, sixel)


@lru_cache(maxsize=1 << 12)
def _definition(colour: _Colour) -> bytes:
    return b";2;%d;%d;%d" % tuple(_PERCENT[level] for level in colour)
