"""What the user has said about a document that is to be started."""

from pathlib import Path
from typing import NamedTuple

NO_TILESET = "-"  # holds its place on the `:` line, where a tile's size is to follow


class NewOptions(NamedTuple):
    """Sizes are as the user typed them. A kind lists those that it heeds in `new_options`."""

    size: str | None = None
    tileset: Path | None = None
    tile: str | None = None
