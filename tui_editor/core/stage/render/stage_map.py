"""Screens side by side as a map: their pictures as layers, and tags with their numbers.

The overview and the zoomed-out canvas differ only in where they put each screen.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.graphics.cells import BOLD, Cell, text_cells
from tui_editor.core.graphics.miniatures import Miniature, Miniatures
from tui_editor.core.graphics.picture import Greys, Layer, Tag, Tags
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import Manifest

from .screen_miniatures import ScreenMiniatures
from .shade_layers import shade_over

if TYPE_CHECKING:  # the first frame needs no search
    from .reach_shade import Shading

PATIENCE = 30_000  # microseconds; a few small screens are there in the same frame
_CHAPTER_COLOURS = (0x5F87FF, 0xD75FD7, 0x5FAF5F, 0xD75F5F, 0x00AFAF, 0xAF8700)
_CHAPTER_INK = 0x000000
_ROOM_FOR_WORDS = 16  # cells
_CHEQUER = 0x0A0A0A  # a step among the palette's greys
_GREYS = Greys(130)  # without colour: shades light enough for tags and lines to stand out

DAMAGED, NO_KEY, UNREACHED = "!!", "K?", "×"


class MapStyle(NamedTuple):
    theme: Theme
    has_colour: bool
    hidden: frozenset[str] = frozenset()  # of: backdrop, objects
    boxed: frozenset[int] = frozenset()  # the screens whose boxes are in their pictures
    live: int | None = None  # the screen whose objects are drawn over the map, and not in it
    shading: Shading | None = None


def map_layers(
    memo: Memo, stage: Stage, areas: Mapping[int, Rect], style: MapStyle
) -> tuple[Layer, ...]:
    """`areas` has the place of each screen that is to be shown."""
    miniatures = memo(ScreenMiniatures)()

    def art(number: int, area: Rect) -> Miniature:
        if number == style.live:
            bare = miniatures.art(stage, number, area, style.hidden | {"objects"})
            return bare._replace(is_urgent=True)
        if stage.holds_nothing(number):
            return Miniature(area, colour=_empty_colour(stage.manifest, number, style.theme))
        return miniatures.art(stage, number, area, style.hidden)

    pictures = Miniatures(tuple(starmap(art, areas.items())), PATIENCE)
    boxed = [number for number in areas if number in style.boxed]
    boxes = tuple(miniatures.boxes(stage, number, areas[number]) for number in boxed)
    over: tuple[Layer, ...] = () if style.has_colour else (_GREYS,)
    if style.shading and style.has_colour:
        others = {number: area for number, area in areas.items() if number != style.live}
        over = (shade_over(others, style.shading, style.theme.paper),)
    return pictures, *over, Miniatures(boxes, PATIENCE / 2)


def fault_of(stage: Stage, number: int) -> str:
    """What a glance shows to be wrong with a screen's file, in two letters."""
    census = stage.census(number)
    if census is None:
        return DAMAGED
    return NO_KEY if census.stored_key is None else ""


class Tagger:
    """The words on a map's screens."""

    def __init__(self, stage: Stage, style: MapStyle) -> None:
        self.stage = stage
        self.unreached = style.shading.unreached if style.shading else frozenset()
        self._theme = style.theme
        self._has_letters = _needs_letters(stage.manifest, style.has_colour)

    def number(self, number: int, highlight: int | None = None) -> tuple[Cell, ...]:
        """In its chapter's colour, unless it is highlighted. An empty screen's is plainer."""
        theme, manifest = self._theme, self.stage.manifest
        colour, text = None, str(number)
        if chapter := manifest.chapter_of(number):
            index = manifest.chapters.index(chapter)
            colour, text = _chapter_colour(index), text + self._letter(index)
        if highlight is not None:
            return text_cells(text, *theme.highlight(highlight))
        if self.stage.holds_nothing(number):
            return text_cells(text, colour or theme.dim, _empty_colour(manifest, number, theme))
        if colour is None:
            return text_cells(text, theme.ink | BOLD, theme.bar)
        return text_cells(text, _CHAPTER_INK | BOLD, colour)

    def fault(self, fault: str) -> tuple[Cell, ...]:
        colour = self._theme.warning if fault == NO_KEY else self._theme.bad
        return text_cells(fault, *self._theme.highlight(colour))

    def objects(self, number: int) -> tuple[Cell, ...]:
        """Their count, if it has any. A screen with a fault has none."""
        census = self.stage.census(number)
        if not (census and census.objects):
            return ()
        return text_cells(_short(census.objects), self._theme.ink, self._theme.paper)

    def warnings(self, number: int, cells: Rect) -> Iterator[Tag]:
        """Along the foot of a screen's cells, or after its number if they are one line."""
        if number in self.unreached:
            words = f"{UNREACHED} unreached" if cells.width >= _ROOM_FOR_WORDS else UNREACHED
            x = cells.x if cells.height > 1 else cells.x + len(self.number(number))
            yield Tag(
                x, cells.bottom - 1, text_cells(words, *self._theme.highlight(self._theme.bad))
            )
        if fault := fault_of(self.stage, number):
            yield at_right(self.fault(fault), cells.right, cells.bottom - 1)

    def selected(self, count: int) -> tuple[Cell, ...]:
        return text_cells(f"●{_short(count)}", *self._theme.highlight(self._theme.selection))

    def chapter(self, index: int) -> tuple[Cell, ...]:
        """A swatch, for a legend."""
        return text_cells(self._letter(index) or "  ", _CHAPTER_INK, _chapter_colour(index))

    def _letter(self, index: int) -> str:
        return chr(ord("a") + index % 26) if self._has_letters else ""


def tags_on(canvas: Point, tags: Iterable[Tag]) -> Tags:
    """Only whole ones, since what is left of a number at the edge would be another number."""
    return Tags(tuple(tag for tag in tags if 0 <= tag.x <= canvas[0] - len(tag.cells)))


def at_right(cells: tuple[Cell, ...], right: int, y: int) -> Tag:
    return Tag(right - len(cells), y, cells)


def _short(count: int) -> str:
    return f"{count // 1000}k" if count > 999 else str(count)


def _empty_colour(manifest: Manifest, number: int, theme: Theme) -> int:
    """A chequer, in which each is told from the next."""
    is_odd = sum(manifest.position_of(number)) % 2
    return theme.panel + is_odd * (_CHEQUER if theme.panel < theme.bar else -_CHEQUER)


def _needs_letters(manifest: Manifest, has_colour: bool) -> bool:
    """Whether colours alone can't tell the chapters apart."""
    return len(manifest.chapters) > (len(_CHAPTER_COLOURS) if has_colour else 1)


def _chapter_colour(index: int) -> int:
    return _CHAPTER_COLOURS[index % len(_CHAPTER_COLOURS)]
