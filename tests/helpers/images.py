"""PNG, APNG and GIF files written byte by byte, with the pixels that their specifications give."""

import struct
import zlib
from typing import NamedTuple

CLEAR = (0, 0, 0, 0)
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
DEPTHS = {
    GREY: (1, 2, 4, 8, 16),
    RGB: (8, 16),
    INDEXED: (1, 2, 4, 8),
    GREY_ALPHA: (8, 16),
    RGBA: (8, 16),
}
_CHANNELS = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}
_ADAM7 = "16462646 77777777 56565656 77777777 36463646 77777777 56565656 77777777".split()  # noqa: SIM905


class Piece(NamedTuple):
    x: int
    y: int
    rows: list  # of stored samples
    colours: list  # the same rows as RGBA
    disposal: str = "keep"
    blends: bool = False


def pixels(image):
    """An RGBA picture's pixels, with every clear one alike."""
    values = struct.iter_unpack("4B", image.tobytes())
    return [value if value[3] else CLEAR for value in values]


def composed(size, pieces):
    canvas, frames = {(x, y): CLEAR for y in range(size[1]) for x in range(size[0])}, []
    for piece in pieces:
        before = dict(canvas)
        area = {
            (piece.x + x, piece.y + y): colour
            for y, row in enumerate(piece.colours)
            for x, colour in enumerate(row)
        }
        for at, colour in area.items():
            canvas[at] = _over(colour, canvas[at] if piece.blends else CLEAR)
        frames.append(list(canvas.values()))
        if piece.disposal != "keep":
            canvas |= {at: CLEAR if piece.disposal == "clear" else before[at] for at in area}
    return frames


def _over(top, bottom):
    upper, lower = top[3], bottom[3] * (1 - top[3] / 255)
    if not upper + lower:
        return CLEAR
    mixed = ((top[at] * upper + bottom[at] * lower) / (upper + lower) for at in range(3))
    return (*mixed, upper + lower)


def _areas(random, size, count):
    for _ in range(count):
        x, y = random.randrange(size[0]), random.randrange(size[1])
        part = (x, y, random.randint(1, size[0] - x), random.randint(1, size[1] - y))
        yield random.choice([part, part, (0, 0, *size)])


def chunk(name, body):
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def random_png(random, size, colour_type, depth, *, keyed, interlaced, count=1, stand_in=False):
    """A file and its frames. With `stand_in`, the still picture is no part of the animation."""
    highest = 2**depth - 1
    # Values that differ in one byte only, as a clear colour and its solid neighbours may.
    levels = [0, highest, *(value & highest for value in (0x8001, 0x8002, 0x7F01))]
    samples = [tuple(random.choices(levels, k=_CHANNELS[colour_type])) for _ in range(6)]
    palette = [tuple(random.randbytes(3)) for _ in range(min(highest, 255) + 1)]
    alphas = random.choices([0, 128, 255], k=random.randint(1, len(palette))) if keyed else []

    def colour(sample):
        if colour_type == INDEXED:
            return (*palette[sample[0]], [*alphas[sample[0] :], 255][0])
        values = [value * 255 / highest for value in sample]
        if colour_type in (GREY, RGB):
            values.append(0 if keyed and sample == samples[0] else 255)
        return (*(values[:-1] * 3)[:3], values[-1])

    def packed(rows):
        return zlib.compress(b"".join(_scanlines(random, rows, depth, interlaced)))

    pieces = []
    for x, y, width, height in [(0, 0, *size), *_areas(random, size, count + stand_in - 1)]:
        rows = [random.choices(samples, k=width) for _ in range(height)]
        colours = [list(map(colour, row)) for row in rows]
        disposal = random.choice(["keep", "clear", "restore"])
        pieces.append(Piece(x, y, rows, colours, disposal, random.random() < 0.5))
    data = b"\x89PNG\r\n\x1a\n"
    data += chunk(b"IHDR", struct.pack(">IIBB2xB", *size, depth, colour_type, interlaced))
    if colour_type == INDEXED:
        data += chunk(b"PLTE", b"".join(map(bytes, palette)))
    if keyed:
        key = b"".join(value.to_bytes(2) for value in samples[0])
        data += chunk(b"tRNS", bytes(alphas) if colour_type == INDEXED else key)
    if count > 1:
        data += chunk(b"acTL", struct.pack(">II", count, 0))
    sequence = (number.to_bytes(4) for number in range(99))
    for index, piece in enumerate(pieces):
        if count > 1 and index >= stand_in:
            area = (len(piece.rows[0]), len(piece.rows), piece.x, piece.y)
            disposal = ["keep", "clear", "restore"].index(piece.disposal)
            control = struct.pack(">4I2H2B", *area, 1, 10, disposal, piece.blends)
            data += chunk(b"fcTL", next(sequence) + control)
        body = packed(piece.rows)
        for half in (body[:5], body[5:]):
            data += chunk(b"fdAT", next(sequence) + half) if index else chunk(b"IDAT", half)
    return data + chunk(b"IEND", b""), composed(size, pieces[stand_in:])


def _scanlines(random, rows, depth, interlaced):
    step = max(1, depth * len(rows[0][0]) // 8)
    for turn in "1234567" if interlaced else "*":
        above = None
        for y, row in enumerate(rows):
            taken = [each for x, each in enumerate(row) if turn in ("*", _ADAM7[y % 8][x % 8])]
            if bits := "".join(f"{value:0{depth}b}" for each in taken for value in each):
                line = bytes(
                    int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8)
                )
                guesses = [bytes(len(line)), bytes(step) + line, above or bytes(len(line))]
                kind = random.randrange(3)
                yield bytes(
                    [kind, *((a - b) % 256 for a, b in zip(line, guesses[kind], strict=False))]
                )
                above = line


def random_gif(random, size, count):
    """A file and its frames."""

    def table():
        greys = [(level,) * 3 for level in range(4)]  # which Pillow takes for no table at all
        return random.choice([greys, *([tuple(random.randbytes(3)) for _ in greys] for _ in "ab")])

    shared, pieces = table(), []
    data = b"GIF89a" + struct.pack("<HH3B", *size, 0x81, random.randrange(4), 0)
    data += b"".join(map(bytes, shared)) + b"!\xff\x0bNETSCAPE2.0\3\1\0\0\0"
    for x, y, width, height in _areas(random, size, count):
        own, clear = random.choice([None, table()]), random.choice([None, None, 0, 3])
        disposal, interlaced = random.randrange(4), random.random() < 0.3
        rows = [random.choices(range(4), k=width) for _ in range(height)]
        colours = [[CLEAR if i == clear else (*(own or shared)[i], 255) for i in r] for r in rows]
        pieces.append(
            Piece(x, y, rows, colours, ["keep", "keep", "clear", "restore"][disposal], True)
        )
        if disposal or clear is not None:
            options = disposal << 2 | (clear is not None)
            data += b"!\xf9\4" + struct.pack("<BHBx", options, 10, clear or 0)
        flags = (0x81 if own else 0) | 64 * interlaced
        data += b"," + struct.pack("<4HB", x, y, width, height, flags)
        if interlaced:
            rows = rows[::8] + rows[4::8] + rows[2::4] + rows[1::2]
        # Codes of eight bits, with the table cleared before it can make them longer.
        blocks = b"".join(bytes([width + 1, 128, *row]) for row in rows)
        data += b"".join(map(bytes, own or [])) + b"\7" + blocks + b"\1\x81\0"
    return data + b";", composed(size, pieces)
