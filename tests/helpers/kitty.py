"""A terminal's side of the kitty graphics protocol, written from its specification.

It is strict: a command that a real terminal would refuse, or draw in the wrong place, fails.
"""

import base64
import io
import re

from PIL import Image

_COMMAND = re.compile(rb"\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\")


class KittyImages:
    pattern = _COMMAND
    colour_error = 0

    def __init__(self, cell_size):
        self.cell_size = cell_size
        self.images = {}
        self.placements = {}  # by image and placement number: z, part of the image, and corner
        self.uploads = 0
        self._unfinished = None  # the keys and the data so far

    @property
    def bytes_held(self):
        return sum(4 * image.width * image.height for image in self.images.values())

    def take(self, command, screen):
        """`screen` is pyte's, as it is when the command arrives."""
        keys = dict(pair.split("=") for pair in command[1].decode().split(","))
        assert len(command[2]) <= 4096
        if self._unfinished:
            assert set(keys) <= {"m", "q"}, "a command came in the middle of an upload"
        if keys.get("a", "t") in "tT":
            self._upload(keys, command[2], screen)
        elif keys["a"] == "p":
            self._place(keys, screen)
        elif keys["a"] == "d":
            self.delete(keys)

    def _upload(self, keys, data, screen):
        first_keys, earlier = self._unfinished or (keys, b"")
        self._unfinished = (first_keys, earlier + data) if keys.get("m") == "1" else None
        if self._unfinished:
            return
        assert first_keys["q"] == "2"
        data = base64.b64decode(earlier + data, validate=True)
        if first_keys["f"] == "100":
            image = Image.open(io.BytesIO(data))
            self.uploads += 1
        else:
            assert first_keys["f"] == "24"
            image = Image.frombytes("RGB", (int(first_keys["s"]), int(first_keys["v"])), data)
        number = int(first_keys.get("i", -self.uploads))
        assert number not in self._placed_images(), "an image was replaced while on show"
        self.images[number] = image.convert("RGBA")
        if first_keys.get("a") == "T":
            self._place(first_keys | {"i": number}, screen)

    def _place(self, keys, screen):
        number, placement, x, y, width, height, across, down, z = (
            int(keys.get(key, 0)) for key in "ipxywhXYz"
        )
        image, (cell_width, cell_height) = self.images[number], self.cell_size
        assert keys["q"] == "2"
        assert across < cell_width
        assert down < cell_height
        assert z >= 0
        right, bottom = x + width if width else image.width, y + height if height else image.height
        assert 0 <= x < right <= image.width
        assert 0 <= y < bottom <= image.height
        left, top = screen.cursor.x * cell_width + across, screen.cursor.y * cell_height + down
        assert left + right - x <= screen.columns * cell_width
        assert top + bottom - y <= screen.lines * cell_height
        assert keys.get("C") == "1", "the cursor would go past the image, and the window may scroll"
        self.placements[number, placement] = z, (x, y, right, bottom), (left, top)

    def delete(self, keys):
        number = int(keys["i"])
        if "p" in keys:
            del self.placements[number, int(keys["p"])]
        else:
            self.placements = {key: at for key, at in self.placements.items() if key[0] != number}
        if keys["d"] == "I":  # kitty 0.26 then frees every image that isn't placed
            self.images = {number: self.images[number] for number in self._placed_images()}

    def _placed_images(self):
        return {number for number, _ in self.placements}

    def screenshot(self, screen):
        """Only the images: all else is clear."""
        width, height = self.cell_size
        shot = Image.new("RGBA", (screen.columns * width, screen.lines * height))
        in_order = sorted((z, number, *rest) for (number, _), (z, *rest) in self.placements.items())
        for _, number, part, corner in in_order:
            shot.alpha_composite(self.images[number].crop(part), corner)
        return shot
