"""A stage of made-up art, and how it must look. Nothing here uses the editor's own code."""

import random
from typing import NamedTuple

import msgpack
from PIL import Image

SCREEN = (160, 90)
SPRITE = (16, 20)
FRAMES = 3

_MANIFEST = f"""\
format = 1
name = "Game"
screen = {list(SCREEN)}

[objects.1]
name = "hero"
art = "art/hero.png"
frame = {list(SPRITE)}
"""


def speckled(size, seed, clear=0):
    """Random pixels, in few enough colours for sixel. Some of them may be clear."""
    chance = random.Random(seed)
    colours = [chance.randbytes(3) + b"\xff" for _ in range(24)] + [bytes(4)] * clear
    return Image.frombytes("RGBA", size, b"".join(chance.choices(colours, k=size[0] * size[1])))


def enlarged(image, zoom):
    return image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)


BACKDROP = speckled(SCREEN, "backdrop")
HERO = [speckled(SPRITE, f"hero {frame}", clear=8) for frame in range(FRAMES)]


class Game(NamedTuple):
    # Each is x, y and its first frame. Three overlap, and later ones are in front.
    heroes: tuple = ((20, 30, 0), (29, 37, 1), (25, 45, 2), (120, 11, 0))
    boxes: tuple = ()

    def write(self, folder):
        for name in ("art", "backdrops", "levels"):
            (folder / name).mkdir(parents=True)
        (folder / "stage.toml").write_text(_MANIFEST)
        BACKDROP.save(folder / "backdrops/001.png")
        strip = Image.new("RGBA", (SPRITE[0] * FRAMES, SPRITE[1]))
        for number, frame in enumerate(HERO):
            strip.paste(frame, (number * SPRITE[0], 0))
        strip.save(folder / "art/hero.png")
        rows = [[1, *hero] for hero in self.heroes]
        (folder / "levels/001.lvl").write_bytes(msgpack.packb([self.boxes, len(rows), rows]))
        return self

    def picture(self, zoom, tick=0):
        image = BACKDROP.copy()
        for x, y, start in self.heroes:
            image.alpha_composite(HERO[(start + tick) % FRAMES], (x, y))
        return enlarged(image, zoom).convert("RGB")
