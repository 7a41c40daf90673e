"""How things that are selected on other screens show on a map of the stage."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.miniatures import Miniature, Miniatures
from tui_editor.core.scene.marks import SELECTION_INK
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.things.plane import OBJECTS, drawn_area
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.screen import Screen
from tui_editor.core.stage.render.screen_miniatures import LevelRows, outlines_image
from tui_editor.core.stage.render.stage_map import PATIENCE

if TYPE_CHECKING:
    from PIL import Image

_MARKED_AT_MOST = 400  # on a screen; more would hide it


class _SelectionArt(NamedTuple):
    rows: LevelRows
    refs: frozenset[ThingRef]
    directory: Directory

    def effort(self, size: Point) -> float:
        return self.rows.effort(size)

    def image(self, size: Point) -> Image.Image:
        areas = selected_areas(self.rows.decoded(), self.refs, self.directory)
        inked = ((area, SELECTION_INK) for area in areas)
        return outlines_image(inked, self.directory.manifest.size, size, is_bold=True)


def selected_areas(
    screen: Screen, refs: frozenset[ThingRef], directory: Directory
) -> Iterator[Rect]:
    for layer, row in sorted(refs)[:_MARKED_AT_MOST]:
        if layer == OBJECTS and row < len(screen.objects):
            yield drawn_area(screen.objects[row], directory, 0)
        elif layer != OBJECTS and row < len(screen.boxes):
            yield screen.boxes[row].area


def selection_layer(stage: Stage, selections: Selections, areas: Mapping[int, Rect]) -> Miniatures:
    miniatures = []
    for number in areas.keys() & selections:
        if (level := stage.levels[number - 1]) and (census := stage.census(number)):
            rows = LevelRows(level, census.objects + census.boxes)
            source = _SelectionArt(rows, selections[number], stage.directory)
            miniatures.append(Miniature(areas[number], source))
    return Miniatures(tuple(miniatures), PATIENCE / 2)
