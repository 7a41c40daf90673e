"""Looks for a picture in a screenshot, and says which of its pixels are wrong there."""

import re
from functools import cache, reduce
from itertools import islice, product
from typing import NamedTuple

from PIL import Image, ImageChops

_PROBE_WIDTH = 48
_MOST_CANDIDATES = 40  # for each probe


class Sighting(NamedTuple):
    corner: tuple[int, int]  # in the screenshot
    wrong: Image.Image  # of the picture's size, and white where the screenshot differs

    @property
    def count(self):
        return count_white(self.wrong)

    @property
    def box(self):
        (x, y), (width, height) = self.corner, self.wrong.size
        return x, y, x + width, y + height


def enlarged(image, zoom):
    return image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)


def scaled(box, zoom):
    return tuple(edge * zoom for edge in box)


def count_white(mask):
    return mask.histogram()[255]


def differing(one, other, tolerance=0):
    """A mask of the pixels that differ by more than the tolerance in some channel."""
    furthest = reduce(ImageChops.lighter, ImageChops.difference(one, other).split())
    return furthest.point(lambda gap: 255 * (gap > tolerance))


def coloured(screenshot):
    """A mask of the pixels that aren't grey, as the shell's text and ground are."""
    return differing(screenshot, screenshot.convert("L").convert("RGB"), tolerance=8)


class Search:
    """For a picture, but for some boxes of it, each as (left, top, right, bottom)."""

    def __init__(self, picture, tolerance=0, ignored=()):
        self.picture = picture.convert("RGB")
        self._tolerance, self._ignored = tolerance, ignored
        self._probes = {start: self._pattern(start) for start in self._varied_runs()}

    def best_in(self, screenshot):
        """The place with the fewest wrong pixels, or None if no part of the picture shows."""
        best = None
        for corner in self._candidates(screenshot):
            sighting = self.at(corner, screenshot)
            if not sighting.count:
                return sighting
            if best is None or sighting.count < best.count:
                best = sighting
        return best

    def at(self, corner, screenshot):
        (x, y), (width, height) = corner, self.picture.size
        shown = screenshot.crop((x, y, x + width, y + height))
        wrong = differing(shown, self.picture, self._tolerance)
        for box in self._ignored:
            wrong.paste(0, box)
        return Sighting(corner, wrong)

    def _candidates(self, screenshot):
        data, tried = screenshot.tobytes(), set()
        for (left, top), pattern in self._probes.items():
            for match in islice(pattern.finditer(data), _MOST_CANDIDATES):
                y, x = divmod(match.start() // 3, screenshot.width)
                if (corner := (x - left, y - top)) not in tried:
                    tried.add(corner)
                    yield corner

    def _varied_runs(self):
        """Where the most colourful run of pixels starts, in each third of the picture."""
        width, height = self.picture.size
        lefts = range(0, max(1, width - _PROBE_WIDTH), _PROBE_WIDTH)
        for third in range(3):
            tops = range(third * height // 3, (third + 1) * height // 3, 1 + height // 30)
            yield max(product(lefts, tops), key=lambda start: len(self._run(start).getcolors()))

    def _run(self, start):
        x, y = start
        return self.picture.crop((x, y, min(x + _PROBE_WIDTH, self.picture.width), y + 1))

    def _pattern(self, start):
        spans = (
            (max(0, level - self._tolerance), min(255, level + self._tolerance))
            for level in self._run(start).tobytes()
        )
        return re.compile(b"".join(rb"[\x%02x-\x%02x]" % span for span in spans))


class SearchAtAnyZoom:
    """For a picture at a whole zoom. The ignored boxes are in the picture's own pixels."""

    def __init__(self, picture, tolerance=0, ignored=()):
        self._plain = Search(picture, tolerance, ignored)
        self._at_zoom = cache(
            lambda zoom: Search(
                enlarged(picture, zoom), tolerance, [scaled(box, zoom) for box in ignored]
            )
        )

    def best_in(self, screenshot):
        """Every nth pixel of a picture at zoom n gives the picture, which finds n quickly."""
        for zoom in range(screenshot.height // self._plain.picture.height, 0, -1):
            size = screenshot.width // zoom, screenshot.height // zoom
            samples = screenshot.resize(size, Image.Resampling.NEAREST, scaled((0, 0, *size), zoom))
            if (rough := self._plain.best_in(samples)) and not rough.count:
                return self._at_zoom(zoom).best_in(screenshot)
        return None
