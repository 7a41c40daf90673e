"""A picture's layer of many still images, each made for just the size at which it shows.

Making them all may take seconds, so a job does it, and others stand in for them meanwhile.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tui_editor.core.base.geometry import Point, Rect

if TYPE_CHECKING:
    from PIL import Image

LARGEST_MINIATURE = 2048 * 2048  # pixels; one that shows larger is stretched


class MiniatureSource(Protocol):
    """Equal sources give the same image."""

    def __hash__(self) -> int: ...

    def effort(self, size: Point) -> float:
        """About how many microseconds `image` takes."""

    def image(self, size: Point) -> Image.Image:
        """In RGB or RGBA, for that size. It may have another, and be asked for on any thread."""


class Miniature(NamedTuple):
    """An area with a colour, an image that is stretched over it, or both."""

    area: Rect
    source: MiniatureSource | None = None
    colour: int | None = None
    subject: Hashable = None  # the last image that was shown of it stands in for this one
    is_urgent: bool = False  # it isn't left out, even if nothing can stand in


class Miniatures(NamedTuple):
    miniatures: tuple[Miniature, ...]
    patience: float = 0  # microseconds; if those that are missing take no more, no job is needed
