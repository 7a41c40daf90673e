"""A sixel decoder written from DEC's description, and the pixels that a terminal keeps by it."""

import re

from PIL import Image
from pyte.screens import Char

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


class SixelPixels:
    """Each cell that an image covers holds its part, until the cell is written or erased."""

    pattern = _STRING
    colour_error = 1  # the most that a level of 255 is out by, in steps of 1%

    def __init__(self, cell_size):
        self.cell_size = cell_size
        self.sizes = []  # of each string, in bytes
        self._parts = []

    def take(self, string, screen):
        image, (across, down) = decoded(string[0]), self.cell_size
        left, top = screen.cursor.x, screen.cursor.y
        assert image.getextrema()[3] == (255, 255), "it has clear pixels"
        assert image.width % across == image.height % down == 0, "it isn't whole cells"
        assert left + image.width // across <= screen.columns
        assert top + image.height // down < screen.lines, "it would scroll the window"
        self.sizes.append(len(string[0]))
        for y in range(0, image.height, down):
            for x in range(0, image.width, across):
                part = image.crop((x, y, x + across, y + down))
                paper = part.reduce(self.cell_size).tobytes()[:3].hex()
                # No text has a number for its ink, so this one can name the part.
                cell = Char(" ", len(self._parts), paper)
                screen.buffer[top + y // down][left + x // across] = cell
                self._parts.append(part)
        screen.cursor.y += image.height // down - 1

    def screenshot(self, screen):
        across, down = self.cell_size
        image = Image.new("RGBA", (screen.columns * across, screen.lines * down))
        for y in range(screen.lines):
            for x in range(screen.columns):
                if isinstance(number := screen.buffer[y][x].fg, int):
                    image.paste(self._parts[number], (x * across, y * down))
        return image
