"""A screen as the scene sees it: a layer of boxes, and a layer of objects in front."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.base.memo import Memo
from tui_editor.core.scene.plane import Edges, Plane, Thing, ThingLayer, ThingRef, rows_by_layer
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.copied_rows import CopiedRows
from tui_editor.core.stage.model.animation import Cycles, cycles_of
from tui_editor.core.stage.model.directory import Directory
from tui_editor.core.stage.model.foregrounds import is_foreground
from tui_editor.core.stage.model.screen import Box, Placed, Screen

BOXES, OBJECTS = 0, 1


class ScreenPlane(Plane[Screen]):
    """An object takes its name and properties from its type. A box has neither."""

    noun = "screen"

    def __init__(
        self,
        screen: Screen,
        number: int,
        directory: Directory,
        hidden: Collection[str],
        hit_tick: int,
        memo: Memo,
    ) -> None:
        self.screen = screen
        self.title = f"screen {number}"
        self.bounds = Rect(0, 0, *directory.manifest.size)
        self.layers = (
            ThingLayer(
                "box", len(screen.boxes), "boxes" in hidden, can_restack=False, has_types=False
            ),
            ThingLayer("object", len(screen.objects), "objects" in hidden, can_resize=False),
        )
        self._number = number
        self._directory = directory
        self._hidden = hidden
        self._hit_tick = hit_tick
        self._memo = memo  # the tab's, so that an edit to one layer keeps the other's edges

    def thing(self, ref: ThingRef) -> Thing:
        if ref.layer == BOXES:
            return Thing(self.area(ref), "", "box", {})
        type_number = self.screen.objects[ref.row].type
        sprite = self._directory[type_number]
        entry = self._directory.manifest.objects.get(type_number)
        properties = entry.properties if entry else {}
        return Thing(self.area(ref), sprite.name, "object", properties, sprite.problem)

    def described(self, ref: ThingRef) -> str:
        if ref.layer == BOXES:
            box = self.screen.boxes[ref.row]
            return f"box {box.x},{box.y} {box.width}×{box.height}"
        placed = self.screen.objects[ref.row]
        text = f"{self._directory.manifest.name_of(placed.type)} at {placed.x},{placed.y}"
        return f"{text}, start {placed.start}" if placed.start else text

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
        frames = self._directory[self.screen.objects[veil.row].type].frames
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

    def _with(self, screen: Screen) -> ScreenPlane:
        return ScreenPlane(
            screen, self._number, self._directory, self._hidden, self._hit_tick, self._memo
        )

    # Clips

    def copied(self, refs: Collection[ThingRef], corner: Point) -> CopiedRows:
        rows, (x, y) = rows_by_layer(refs), corner
        picked = edits.picked(self.screen, rows.get(BOXES, ()), rows.get(OBJECTS, ()))
        return CopiedRows.of(edits.shifted(picked, -x, -y), self._directory)

    def clip_from(self, clipboard: object) -> CopiedRows | None:
        """The context's `admitted` makes a screen of it, since it may add to the directory."""
        return clipboard if isinstance(clipboard, CopiedRows) else None

    def rectangle(self, size: Point) -> Screen:
        return Screen(boxes=(Box(0, 0, *size),))


def drawn_area(placed: Placed, directory: Directory, tick: int) -> Rect:
    sprite = directory[placed.type]
    dx, dy = sprite.offset_at((placed.start + tick) % sprite.period)
    return Rect(placed.x + dx, placed.y + dy, *sprite.size)


def _box_edges(boxes: Sequence[Rect]) -> list[Edges]:
    return [(x, y, x + width, y + height) for x, y, width, height in boxes]


def _cycle_edges(cycles: Cycles, directory: Directory, tick: int) -> list[Edges]:
    shapes = []  # of an object at 0,0 in each cycle
    for type_number, start in cycles.starts:
        area = drawn_area(Placed(type_number, 0, 0, start), directory, tick)
        shapes.append(area.edges)
    edges = []
    for cycle, x, y in cycles.places:
        left, top, right, bottom = shapes[cycle]
        edges.append((x + left, y + top, x + right, y + bottom))
    return edges
