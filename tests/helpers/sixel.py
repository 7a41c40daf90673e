"""A sixel decoder written from DEC's description, and the pixels that a terminal keeps by it."""

import re

from PIL import Image

_STRING = re.compile(rb'\x1bP[\d;]*q"1;1;(\d+);(\d+)([^\x1b]*)\x1b\\')
_COMMAND = re.compile(rb"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])|(.)", re.DOTALL)
_REGISTERS = 256


def decoded(string):
    """In RGBA. It refuses what any terminal would show otherwise, such as a pixel out of bounds."""
    match = _STRING.fullmatch(string)
    width, height = int(match[1]), int(match[2])
    pixels = bytearray(4 * width * height)
    registers, colour, x, top = {}, None, 0, 0
    for register, *percents, count, sixel, move, stray in _COMMAND.findall(match[3]):
        assert not stray
        if sixel:
            length = int(count or 1)
            assert length > 0
            assert x + length <= width
            for line in range(6):
                if (sixel[0] - 63) >> line & 1:
                    assert top + line < height
                    start = 4 * ((top + line) * width + x)
                    pixels[start : start + 4 * length] = colour * length
            x += length
        elif move:
            x, top = 0, top + 6 * (move == b"-")
            assert top < height
        elif percents[0]:
            assert int(register) < _REGISTERS
            assert int(register) not in registers  # some would recolour what is drawn already
            levels = [round(int(percent) * 255 / 100) for percent in percents]
            registers[int(register)], colour = bytes([*levels, 255]), None
        else:
            colour = registers[int(register)]
    return Image.frombytes("RGBA", (width, height), pixels)
