"""How a sheet is cut into tiles: as the user types it, or as its picture suggests."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.text import shortened

if TYPE_CHECKING:
    from PIL import Image

_TYPED = r"([0-9]{1,5})(?:[x×]([0-9]{1,5}))?(?:\+([0-9]{1,4})\+([0-9]{1,4}))?"
_IN_A_NAME = r"(?<![0-9])([0-9]{1,3})x([0-9]{1,3})(?![0-9])"
_USUAL_SIDES = (16, 32, 8, 24, 64, 48, 12, 10, 18, 20, 21, 40, 70, 96, 128, 256)
_USUAL_GAPS = ((0, 0), (0, 1), (1, 1), (1, 2), (0, 2), (2, 2))  # a margin, and a spacing
_NEARLY = 0.75
_MANY = 8  # tiles a side


class Cut(NamedTuple):
    width: int
    height: int
    margin: int = 0
    spacing: int = 0

    @classmethod
    def parse(cls, typed: str) -> Cut:
        found = re.fullmatch(_TYPED, typed.strip().lower())
        if not found or not int(found[1]) or not int(found[2] or 1):
            raise EditorError(
                "a tile's size is in pixels, as 16x16, or 16x16+1+2 with a margin of 1 and a "
                f"spacing of 2, not '{shortened(typed)}'"
            )
        width, height, margin, spacing = found.groups()
        return cls(int(width), int(height or width), int(margin or 0), int(spacing or 0))

    def __str__(self) -> str:
        gaps = f"+{self.margin}+{self.spacing}" if self.margin or self.spacing else ""
        return f"{self.width}x{self.height}{gaps}"

    @property
    def size(self) -> Point:
        return self.width, self.height

    def layout(self, sheet: Point) -> Point:
        """The columns and rows of whole tiles in a picture of this size."""
        columns = (sheet[0] - self.margin + self.spacing) // (self.width + self.spacing)
        rows = (sheet[1] - self.margin + self.spacing) // (self.height + self.spacing)
        return max(0, columns), max(0, rows)

    def area_of(self, column: int, row: int) -> Rect:
        """A tile's pixels in its sheet."""
        across, down = self.width + self.spacing, self.height + self.spacing
        return Rect(self.margin + column * across, self.margin + row * down, *self.size)

    def fits(self, sheet: Point) -> bool:
        """Whether it leaves nothing of the picture over, but a margin or a last gap."""
        for length, side, count in zip(sheet, self.size, self.layout(sheet), strict=True):
            left_over = length - self.margin - count * (side + self.spacing) + self.spacing
            if not count or left_over not in (0, self.margin, self.spacing):
                return False
        return True


DEFAULT_CUT = Cut(16, 16)


def likely_cuts(sheet: Image.Image, name: str) -> list[Cut]:
    """The likeliest first: a size in the file's name, then by how sharp the tiles' edges are."""
    named = [Cut(int(width), int(height)) for width, height in re.findall(_IN_A_NAME, name)]
    named = [cut for cut in named if min(cut.size) and cut.size != sheet.size]
    usual = (Cut(side, side, *gaps) for gaps in _USUAL_GAPS for side in _USUAL_SIDES)
    changes = _changes_across(sheet), _changes_across(_on_its_side(sheet))
    sharpness = {
        cut: _sharpness(cut, sheet.size, changes)
        for cut in usual
        if cut.fits(sheet.size) or _is_roomy(cut, sheet.size)
    }
    # Twice the true size has edges just as sharp, so the smallest that comes near the best wins.
    enough = _NEARLY * max(sharpness.values(), default=0)
    sharp = [cut for cut in sharpness if sharpness[cut] >= enough > 0]
    cuts = [
        *(cut for cut in named if cut.fits(sheet.size)),
        *sorted(sharp, key=lambda cut: (cut.width + cut.spacing, -sharpness[cut])),
        *sorted(
            (cut for cut in sharpness if cut.fits(sheet.size)), key=lambda cut: -sharpness[cut]
        ),
    ]
    fallback = DEFAULT_CUT if min(DEFAULT_CUT.layout(sheet.size)) else Cut(*sheet.size)
    return list(dict.fromkeys(cuts)) or [fallback]


def _is_roomy(cut: Cut, sheet: Point) -> bool:
    """Many sheets have a strip left over, and with enough tiles their edges still tell."""
    return not (cut.margin or cut.spacing) and min(cut.layout(sheet)) >= _MANY


def _on_its_side(sheet: Image.Image) -> Image.Image:
    from PIL import Image

    return sheet.transpose(Image.Transpose.TRANSPOSE)


def _changes_across(sheet: Image.Image) -> list[float]:
    """For each column of pixels, how much it differs from the one before."""
    from PIL import Image, ImageChops

    flat = Image.alpha_composite(Image.new("RGBA", sheet.size, "magenta"), sheet).convert("RGB")
    differences = ImageChops.difference(flat, ImageChops.offset(flat, 1, 0)).convert("F")
    means = differences.resize((sheet.width, 1), Image.Resampling.BOX)
    return list(memoryview(means.tobytes()).cast("f"))


def _sharpness(cut: Cut, sheet: Point, changes: Sequence[Sequence[float]]) -> float:
    """How much more the picture changes at the edges between its tiles than it does anywhere."""
    at_edges = [
        along[edge]
        for along, side, count in zip(changes, cut.size, cut.layout(sheet), strict=True)
        for edge in _inner_edges(cut, side, count)
    ]
    usual = sum(map(sum, changes)) / sum(sheet)
    return sum(at_edges) / len(at_edges) - usual if at_edges else 0


def _inner_edges(cut: Cut, side: int, count: int) -> Iterator[int]:
    for index in range(1, count):
        start = cut.margin + index * (side + cut.spacing)
        yield start
        yield start - cut.spacing
