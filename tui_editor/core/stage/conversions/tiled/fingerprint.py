"""Tells whether two object types, or two pictures, are alike in all that an export carries."""

import hashlib

from PIL import Image

from tui_editor.core.stage.document import Stage


def fingerprint(stage: Stage, type_number: int) -> str:
    sprite, entry = stage.directory[type_number], stage.manifest.objects.get(type_number)
    rate = stage.manifest.ticks_per_second
    timing = [round(hold * 1000 / rate) for hold in sprite.holds] if sprite.length > 1 else []
    written: tuple[object, ...] | None = None
    if entry is not None:
        written = (entry.name, entry.glyph, entry.drift, entry.period, entry.properties)
        if entry.wrap:  # only then, so that the checksums in older exports still hold
            written += ("wrap",)
    digest = hashlib.sha256(ascii((sprite.size, timing, written)).encode())
    for frame in sprite.frames:
        digest.update(visible_pixels(frame))
    return digest.hexdigest()[:16]


def visible_pixels(image: Image.Image) -> bytes:
    """The same for pictures that differ only in the colour of their clear pixels."""
    return image.convert("RGBa").tobytes()
