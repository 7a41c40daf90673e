"""A screen as the scene sees it: a layer of boxes, and a layer of objects in front."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from tui_editor.core.base.geometry import Point, Rect, wrapped
from tui_editor.core.base.memo import Memo
from tui_editor.core.scene.plane import Edges, Thing, ThingLayer, ThingRef, rows_by_layer
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.clip_homes import ClipHomes, strays_of
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.animation import Cycles, cycles_of
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.foregrounds import is_foreground
from tui_editor.core.stage.model.screen import Box, Placed, Row, Screen

from .named_rows import NamedRows
from .thing_words import (
    BOX,
    BoxThing,
    ObjectThing,
    described_box,
    described_object,
)

BOXES, OBJECTS = 0, 1


class ScreenPlane(NamedRows):
    noun = "screen"

    def __init__(
        self,
        screen: Screen,
        number: int,
        stage: Stage,
        hidden: Collection[str],
        hit_tick: int,
        memo: Memo,
    ) -> None:
        super().__init__(stage, memo)
        self.screen = screen
        self.title = f"screen {number}"
        self.bounds = Rect(0, 0, *stage.manifest.size)
        self.layers = (
            ThingLayer(
                "box", len(screen.boxes), "boxes" in hidden, can_restack=False, has_types=False
            ),
            ThingLayer("object", len(screen.objects), "objects" in hidden, can_resize=False),
        )
        self._number = number
        self._directory = stage.directory
        self._hidden = hidden
        self._hit_tick = hit_tick

    def row(self, ref: ThingRef) -> Row:
        return self.screen.boxes[ref.row] if ref.layer == BOXES else self.screen.objects[ref.row]

    def screen_of(self, ref: ThingRef) -> int:
        return self._number

    def thing(self, ref: ThingRef) -> Thing:
        row, area = self.row(ref), self.area(ref)
        if isinstance(row, Box):
            return BoxThing(area, row.name, row.class_name, row.properties, type=BOX)
        sprite, properties = self._directory[row.type], self._inherited(row)
        if not row.data:
            return ObjectThing(area, "", "", properties, sprite.problem, sprite.name)
        properties = {**properties, **row.properties}
        return ObjectThing(area, row.name, row.class_name, properties, sprite.problem, sprite.name)

    def described(self, ref: ThingRef) -> str:
        row = self.row(ref)
        if isinstance(row, Box):
            return described_box(row)
        return described_object(row, self._directory.manifest.name_of(row.type))

    def area(self, ref: ThingRef) -> Rect:
        """Where it is stored, whatever its drift."""
        if ref.layer == BOXES:
            return self.screen.boxes[ref.row].area
        placed = self.screen.objects[ref.row]
        return Rect(placed.x, placed.y, *self._directory[placed.type].size)

    def area_at(self, ref: ThingRef, tick: int) -> Rect:
        """Where it is drawn."""
        if ref.layer == BOXES:
            return self.screen.boxes[ref.row].area
        return drawn_area(self.screen.objects[ref.row], self._directory, tick)

    def edges(self, layer: int) -> Sequence[Edges]:
        if layer == BOXES:
            return self._memo(_box_edges)(self.screen.boxes)
        return self._object_edges

    @cached_property
    def _object_edges(self) -> Sequence[Edges]:
        cycles = self._memo(cycles_of)(self.screen.objects)  # the canvas needs these too
        return self._memo(_cycle_edges)(cycles, self._directory, self._hit_tick)

    def types(self, layer: int) -> Sequence[int]:
        """By number, since two types may share a name."""
        return [placed.type for placed in self.screen.objects]

    def veils_among(self, layer: int, rows: Sequence[int]) -> Collection[int]:
        if layer == BOXES:
            return ()
        objects = self.screen.objects
        types = {objects[row].type for row in rows}
        foregrounds = {number for number in types if is_foreground(self._directory[number].name)}
        return {row for row in rows if objects[row].type in foregrounds} if foregrounds else ()

    def draws_in(self, veil: ThingRef, area: Rect) -> bool:
        drawn = self.area_at(veil, self._hit_tick)
        part = area.moved(-drawn.x, -drawn.y)
        left, top = max(part.x, 0), max(part.y, 0)
        right, bottom = min(part.right, drawn.width), min(part.bottom, drawn.height)
        placed = self.screen.objects[veil.row]
        frames = self._directory[placed.type].flipped(placed.flip).frames
        return any(frame.crop((left, top, right, bottom)).getbbox() for frame in frames)

    # Edits

    def moved(self, shifts: Mapping[ThingRef, Point]) -> ScreenPlane:
        boxes, objects = list(self.screen.boxes), list(self.screen.objects)
        for (layer, row), (dx, dy) in shifts.items():
            if layer == BOXES:
                boxes[row] = boxes[row].moved(dx, dy)
            else:
                objects[row] = objects[row].moved(dx, dy)
        return self._with(Screen(tuple(boxes), tuple(objects)))

    def resized(self, areas: Mapping[ThingRef, Rect]) -> ScreenPlane:
        boxes = list(self.screen.boxes)
        for ref, area in areas.items():
            boxes[ref.row] = boxes[ref.row].with_area(area)
        return self._with(self.screen._replace(boxes=tuple(boxes)))

    def removed(self, refs: Collection[ThingRef]) -> ScreenPlane:
        rows = rows_by_layer(refs)
        return self._with(edits.removed(self.screen, rows.get(BOXES, ()), rows.get(OBJECTS, ())))

    def restacked(self, layer: int, order: Sequence[int]) -> ScreenPlane:
        return self._with(edits.picked(self.screen, range(len(self.screen.boxes)), order))

    def added(self, clip: Screen, corner: Point) -> ScreenPlane:
        return self._with(edits.added(self.screen, edits.shifted(clip, *corner)))

    def _with_rows(self, rows: Mapping[ThingRef, Row]) -> ScreenPlane:
        layers: list[list[Any]] = [list(self.screen.boxes), list(self.screen.objects)]
        for ref, row in rows.items():
            layers[ref.layer][ref.row] = row
        return self._with(Screen(tuple(layers[BOXES]), tuple(layers[OBJECTS])))

    def _with(self, screen: Screen) -> ScreenPlane:
        return ScreenPlane(
            screen, self._number, self._stage, self._hidden, self._hit_tick, self._memo
        )

    # Clips

    def copied(self, refs: Collection[ThingRef], corner: Point) -> CopiedRows:
        rows, (x, y) = rows_by_layer(refs), corner
        picked = edits.picked(self.screen, rows.get(BOXES, ()), rows.get(OBJECTS, ()))
        copied = CopiedRows.of(edits.shifted(picked, -x, -y), self._directory)
        return copied._replace(homes=self._homes_of(picked))

    def _homes_of(self, picked: Screen) -> ClipHomes:
        return ClipHomes(strays=strays_of(picked, self._directory))

    def clip_from(self, clipboard: object) -> CopiedRows | None:
        """The context's `admitted` makes a screen of it, since it may add to the directory."""
        return clipboard if isinstance(clipboard, CopiedRows) else None

    def rectangle(self, size: Point) -> Screen:
        return Screen(boxes=(Box(0, 0, *size),))


def drawn_area(placed: Placed, directory: Directory, tick: int) -> Rect:
    sprite = directory[placed.type]
    return sprite.area_at(placed.x, placed.y, (placed.start + tick) % sprite.period)


def _box_edges(boxes: Sequence[Rect]) -> list[Edges]:
    return [(x, y, x + width, y + height) for x, y, width, height in boxes]


def _cycle_edges(cycles: Cycles, directory: Directory, tick: int) -> list[Edges]:
    shapes = []  # of an object at 0,0 in each cycle
    for type_number, start, _ in cycles.starts:
        sprite = directory[type_number]
        offset = sprite.offset_at((start + tick) % sprite.period)
        shapes.append((*offset, *sprite.size, *sprite.laps))
    edges = []
    for cycle, x, y in cycles.places:
        dx, dy, width, height, lap_across, lap_down = shapes[cycle]
        left = wrapped(x + dx, width, lap_across) if lap_across else x + dx
        top = wrapped(y + dy, height, lap_down) if lap_down else y + dy
        edges.append((left, top, left + width, top + height))
    return edges
