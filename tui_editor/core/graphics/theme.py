"""The editor's colours. Each is in the 256-colour palette, which is what SSH usually gives."""

from typing import NamedTuple

from .cells import BOLD, REVERSE

VOID_COLOUR = 0x262626  # behind a level's art, where it has no ground of its own


class Theme(NamedTuple):
    name: str
    paper: int
    panel: int
    bar: int
    line: int
    ink: int
    dim: int
    accent: int
    selection: int
    good: int
    warning: int
    bad: int

    def highlight(self, colour: int) -> tuple[int, int]:
        """The ink and paper of text on a block of colour, which shows without colour too."""
        return colour | REVERSE | BOLD, self.paper


DARK = Theme(
    "dark",
    paper=0x121212,
    panel=0x1C1C1C,
    bar=0x303030,
    line=0x585858,
    ink=0xD0D0D0,
    dim=0x949494,
    accent=0xFFD75F,
    selection=0x5FD7FF,
    good=0x87D787,
    warning=0xFFAF5F,
    bad=0xFF5F5F,
)
LIGHT = Theme(
    "light",
    paper=0xFFFFFF,
    panel=0xEEEEEE,
    bar=0xDADADA,
    line=0xA8A8A8,
    ink=0x262626,
    dim=0x626262,
    accent=0xAF5F00,
    selection=0x005FD7,
    good=0x008700,
    warning=0xD75F00,
    bad=0xD70000,
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}
