"""Pasting many small pictures. This is the only use of a name that Pillow doesn't document.

`Image.paste` checks its arguments for five times as long as a small sprite takes to paste.
"""

from collections.abc import Callable
from functools import cache

import PIL
from PIL import Image

from tui_editor.core.base.errors import EditorError


def bare_pixels(image: Image.Image) -> object:
    """An RGBA picture as `bare_paste` takes it, for its pixels or as a mask."""
    _require_working()
    image.load()
    return image.im


def bare_paste(surface: Image.Image) -> Callable[..., None]:
    """Takes pixels, their four edges and maybe a mask. The surface must be one that we made."""
    _require_working()
    paste: Callable[..., None] = surface.im.paste
    return paste


@cache
def _require_working() -> None:
    try:
        works = _matches_documented_paste()
    except AttributeError, TypeError, ValueError:
        works = False
    if not works:
        raise EditorError(
            f"can't draw with Pillow {PIL.__version__}, whose Image.im.paste has changed; "
            "install an earlier Pillow, or a later tui-editor"
        )


def _matches_documented_paste() -> bool:
    """RGBA on RGB, with and without a mask, and over the surface's edges."""
    sprite = Image.frombytes("RGBA", (2, 1), bytes([10, 20, 30, 255, 200, 150, 100, 128]))
    wanted = Image.new("RGB", (3, 1), (1, 2, 3))
    found = wanted.copy()
    wanted.paste(sprite, (-1, 0), sprite)
    wanted.paste(sprite, (2, 0))
    found.im.paste(sprite.im, (-1, 0, 1, 1), sprite.im)
    found.im.paste(sprite.im, (2, 0, 4, 1))
    return found.tobytes() == wanted.tobytes()
