"""Pasting many small pictures. This is the only use of a name that Pillow doesn't document.

`Image.paste` checks its arguments for five times as long as a small sprite takes to paste.
"""

from collections.abc import Callable

from PIL import Image


def bare_pixels(image: Image.Image) -> object:
    """An RGBA picture as `bare_paste` takes it, for its pixels or as a mask."""
    image.load()
    return image.im


def bare_paste(surface: Image.Image) -> Callable[..., None]:
    """Takes pixels, their four edges and maybe a mask. The surface must be one that we made."""
    paste: Callable[..., None] = surface.im.paste
    return paste
