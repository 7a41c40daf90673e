"""Marks as cutouts: a few are loose, and a crowd is drawn on one clear sheet."""

import heapq
from collections.abc import Sequence
from functools import partial

from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.sequences import Mapper, shared_ends
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.cutout import Cutout, Group
from tui_editor.core.graphics.cutouts.sheets import SheetCutter
from tui_editor.core.graphics.picture import Gridlines, Marks, Outline, Outlines, Shape, Shapes

from .grid import grid_cutouts
from .loose_strokes import loose_cutouts
from .strokes import PlacedStroke, Stroker
from .stroking import stroked

_MOST_MENDED = 200  # strokes; if more have changed, a sheet is drawn afresh
_MOST_TRACED = 600  # slanting edges in view; the smaller ones beyond that are spots
_LEAST_TRACED = 4  # hairlines


class MarkCutter:
    """For one camera, and one of a picture's marks as it changes from picture to picture."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._stroker = Stroker(camera)
        self._outline_mappers: dict[tuple[int, Outline], Mapper[Rect, PlacedStroke | None]] = {}
        self._marks: Marks | None = None
        self._group = Group((), is_flat=True)
        self._least_traced = 0.0
        self._shape_strokes: Mapper[Shape, PlacedStroke | None] = Mapper()
        self._sheet: _StrokeSheet | None = None

    def group(self, marks: Marks) -> Group:
        if marks is not self._marks and marks != self._marks:
            cutouts = _in_earlier_places(self._cutouts(marks), self._group.cutouts)
            if cutouts != self._group.cutouts:
                self._group = Group(cutouts, is_flat=True)
        self._marks = marks
        return self._group

    def _cutouts(self, marks: Marks) -> list[Cutout]:
        if isinstance(marks, Gridlines):
            return grid_cutouts(marks, self._camera)
        strokes, stroker = list(filter(None, self._strokes(marks))), self._stroker
        if (loose := loose_cutouts(strokes, stroker.view, stroker.hairline)) is not None:
            self._sheet = None
            return loose
        self._sheet = self._sheet or _StrokeSheet(self._camera, stroker.hairline)
        return self._sheet.cutouts(strokes)

    def _strokes(self, marks: Marks) -> Sequence[PlacedStroke | None]:
        if isinstance(marks, Outlines):
            return self._outline_strokes(marks)
        if not isinstance(marks, Shapes):
            return ()
        if (least := self._least_size_to_trace(marks)) != self._least_traced:
            self._least_traced, self._shape_strokes = least, Mapper()
        return self._shape_strokes.map(lambda it: self._stroker.of_shape(it, least), marks.shapes)

    def _outline_strokes(self, marks: Outlines) -> list[PlacedStroke | None]:
        earlier, self._outline_mappers = self._outline_mappers, {}
        strokes = []
        for index, outline in enumerate(marks.outlines):
            key = index, outline._replace(areas=())
            mapper = self._outline_mappers[key] = earlier.get(key) or Mapper()
            strokes += mapper.map(partial(self._stroker.of_outline, outline), outline.areas)
        return strokes

    def _least_size_to_trace(self, marks: Shapes) -> float:
        """In pixels. It is rounded up, so that an edit seldom changes it."""
        least = _LEAST_TRACED * self._stroker.hairline / self._camera.scale
        if len(marks.shapes) > _MOST_TRACED:
            seen = self._camera.seen
            areas = [area for area, _, _, edge, _ in marks.shapes if type(edge) is not str]
            sizes = [max(area.size) for area in areas if area.overlaps(seen)]
            if len(sizes) > _MOST_TRACED:
                return max(least, 1 << heapq.nlargest(_MOST_TRACED + 1, sizes)[-1].bit_length())
        return least


class _StrokeSheet:
    """Only the part of it where strokes have changed is drawn again."""

    def __init__(self, camera: Camera, hairline: int) -> None:
        self._cutter = SheetCutter(Camera(camera.origin, camera.dots))
        self._hairline = hairline
        self._image = Image.new("RGBA", camera.dots)
        self._strokes: list[PlacedStroke] = []

    def cutouts(self, strokes: list[PlacedStroke]) -> list[Cutout]:
        if changed := self._changed_area(strokes):
            x, y, width, height = changed.grown(self._hairline)
            near = [
                placed
                for placed in strokes
                for left, top, across, down in (placed.area,)
                if x - across < left < x + width and y - down < top < y + height
            ]
            self._image.paste(stroked(near, changed, self._hairline), (changed.x, changed.y))
        self._strokes = strokes
        return list(filter(None, self._cutter.cut_up(self._image)))

    def _changed_area(self, strokes: list[PlacedStroke]) -> Rect | None:
        view = Rect(0, 0, *self._image.size)
        first, last = shared_ends(self._strokes, strokes)
        changed = [*self._strokes[first : len(self._strokes) - last]]
        changed += strokes[first : len(strokes) - last]
        if len(changed) > _MOST_MENDED:
            return view
        areas = [placed.area.grown(self._hairline) for placed in changed]
        return Rect.union(areas).shared_with(view) if areas else None


def _in_earlier_places(
    cutouts: Sequence[Cutout], earlier: Sequence[Cutout | None]
) -> list[Cutout | None]:
    """Each that hasn't changed keeps its index, and the others take those that are left."""
    wanted, known = set(cutouts), set(earlier)
    new = (cutout for cutout in dict.fromkeys(cutouts) if cutout not in known)
    placed = [cutout if cutout in wanted else next(new, None) for cutout in earlier]
    return [*placed, *new]
