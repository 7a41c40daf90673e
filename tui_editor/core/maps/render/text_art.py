"""A text object as pixels, for exported pictures. It is set in Pillow's own font."""

import math
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from tui_editor.core.base.geometry import Point
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import Tint
from tui_editor.core.tiled.poses import tinted

_LARGEST_SIDE = 2048  # pixels; a larger text is set smaller, and stretched
_LONGEST = 10_000  # characters
_USUAL_SIZE = 16
_SHARES = {"center": 0.5, "right": 1, "bottom": 1}  # of the spare room, that goes before the text

_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class TextArt:
    timing = None

    def __init__(self, spec: schema.ObjectSpec, tint: Tint) -> None:
        self._spec = spec
        self._tint = tint
        self._settings = {name: str(value) for name, value in spec.text_settings().items()}

    def image(self, frame: int, size: Point) -> Image.Image:
        spec, settings = self._spec, self._settings
        scale = min(1, _LARGEST_SIDE / max(1, spec.width, spec.height))
        width, height = (max(1, math.ceil(side * scale)) for side in (spec.width, spec.height))
        letters = max(1, min(self._pixel_size() * scale, _LARGEST_SIDE))
        font, leading = ImageFont.load_default(letters), letters * 1.2
        lines = self._lines(font, width)
        image = Image.new("RGBA", (width, height))
        drawing = ImageDraw.Draw(image)
        y = (height - leading * len(lines)) * _SHARES.get(settings.get("valign", ""), 0)
        for line in lines:
            x = (width - font.getlength(line)) * _SHARES.get(settings.get("halign", ""), 0)
            if -leading < y < height:
                drawing.text((x, y), line, self._colour(), font)
            y += leading
        turned = image.rotate(-(spec.rotation or 0), Image.Resampling.BILINEAR, expand=True)
        return tinted(turned, self._tint)

    def _lines(self, font: _Font, width: int) -> list[str]:
        """Broken between words. Without wrapping, what must fall outside is cut off."""
        wraps = self._spec.text_settings().get("wrap")
        lines = []
        for paragraph in self._settings["text"][:_LONGEST].splitlines():
            line, *words = paragraph.split(" ") if wraps else [paragraph]
            for word in words:
                if font.getlength(f"{line} {word}") > width:
                    lines.append(line)
                    line = word
                else:
                    line += f" {word}"
            lines.append(line)
        longest = math.ceil(8 * width / self._pixel_size())
        return [line[:longest] for line in lines]

    def _pixel_size(self) -> int:
        with suppress(ValueError):
            return max(1, min(int(self._settings.get("pixelsize", "")), 2**31))
        return _USUAL_SIZE

    def _colour(self) -> tuple[int, int, int, int]:
        with suppress(ValueError):
            return schema.channels(self._settings.get("color", "#000000"))
        return 0, 0, 0, 255
