"""Running a command on a selection that spans screens, as if it lay on one.

The selected things are gathered on a plane of their own, in the pixels of the screen in view. The
command works on that, and then each thing is put back in its row of its screen.
"""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.memo import Memo
from tui_editor.core.base.progress import Progress
from tui_editor.core.scene.plane import ThingRef, rows_by_layer
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.changes import edits
from tui_editor.core.stage.changes.clip_homes import ClipHomes, strays_of
from tui_editor.core.stage.changes.crossing import Crossing
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import BOXES, OBJECTS, ScreenPlane
from tui_editor.core.stage.model.manifest import Manifest
from tui_editor.core.stage.model.screen import Box, Placed, Screen

from .following import Outcome, entered_with_cursor, following, offset_of
from .whereabouts import on_screens

_LAYERS = (BOXES, OBJECTS)


class _Share(NamedTuple):
    """One screen's part of what was gathered."""

    screen: int
    offset: Point  # of its top left, from that of the screen in view
    rows: Sequence[Sequence[int]]  # on its screen, for each layer
    gathered: Sequence[range]  # the same things' rows among those gathered

    def part_of(self, gathered: Screen) -> Screen:
        """In its own screen's pixels."""
        dx, dy = self.offset
        return edits.shifted(edits.picked(gathered, *self.gathered), -dx, -dy)

    def refs(self) -> list[tuple[ThingRef, ThingRef]]:
        """Each thing on its screen, and among those gathered."""
        return [
            (ThingRef(layer, row), ThingRef(layer, gathered))
            for layer in _LAYERS
            for row, gathered in zip(self.rows[layer], self.gathered[layer], strict=True)
        ]


def _gathered(
    crossing: Crossing, selections: Selections, in_view: int, progress: Progress
) -> tuple[Screen, list[_Share]]:
    boxes: list[Box] = []
    objects: list[Placed] = []
    shares = []
    for number in progress.each(list(selections)):
        by_layer = rows_by_layer(selections[number])
        rows = [by_layer.get(layer, []) for layer in _LAYERS]
        offset = offset_of(crossing.stage.manifest, number, in_view)
        part = edits.shifted(edits.picked(crossing.screen(number), *rows), *offset)
        box_rows = range(len(boxes), len(boxes) + len(part.boxes))
        object_rows = range(len(objects), len(objects) + len(part.objects))
        shares.append(_Share(number, offset, rows, (box_rows, object_rows)))
        boxes += part.boxes
        objects += part.objects
    return Screen(tuple(boxes), tuple(objects)), shares


class _GatheredPlane(ScreenPlane):
    def __init__(self, screen: Screen, shares: Sequence[_Share], context: StageContext) -> None:
        view, stage = context.view, context.document
        super().__init__(
            screen, view.screen, stage, view.hidden, view.playback.hit_tick, context.memo
        )
        self._shares = shares
        self._ends = [[share.gathered[layer].stop for share in shares] for layer in _LAYERS]

    def screen_of(self, ref: ThingRef) -> int:
        return self._shares[bisect_right(self._ends[ref.layer], ref.row)].screen

    def whereabouts(self, refs: Collection[ThingRef]) -> str:
        return on_screens(set(map(self.screen_of, refs)), self._number)

    def _homes_of(self, picked: Screen) -> ClipHomes:
        """That is all of the plane, since all of it is selected."""
        directory, manifest = self._directory, self._directory.manifest
        left, top = manifest.position_of(_top_left_screen(self._shares, manifest))
        screens, strays = {}, {}
        for share in self._shares:
            column, row = manifest.position_of(share.screen)
            screens.update({ref: (column - left, row - top) for _, ref in share.refs()})
            for (layer, index), away in strays_of(share.part_of(picked), directory).items():
                strays[ThingRef(layer, share.gathered[layer][index])] = away
        return ClipHomes(screens, strays)


def _top_left_screen(shares: Sequence[_Share], manifest: Manifest) -> int:
    """Of the rectangle of screens that holds them all."""
    columns, rows = zip(*(manifest.position_of(share.screen) for share in shares), strict=True)
    number = manifest.screen_at(min(columns), min(rows))
    assert number
    return number


class GatheredContext(StageContext):
    """A copy of a context whose plane has just the things of `selections`, all of them selected."""

    def __init__(
        self, outer: StageContext, selections: Selections, memo: Memo, progress: Progress
    ) -> None:
        vars(self).update(vars(outer), memo=memo, _derived={})
        self._outer_view = view = outer.view
        self._crossing = Crossing(self.document, view.screen, selections)
        self._as_gathered, self._shares = _gathered(
            self._crossing, selections, view.screen, progress
        )
        self._shifts: Mapping[ThingRef, Point] = {}
        self._is_cursor_at_corner = False
        self.put_screen(self._as_gathered)
        selection = frozenset(self.plane.refs())
        self.scene = view.scene._replace(selection=selection, spread=None, focus=None)

    @property
    def plane(self) -> ScreenPlane:
        return self._plane

    def editable_screen(self) -> Screen:
        return self._plane.screen

    def put_screen(self, screen: Screen) -> None:
        self._plane = _GatheredPlane(screen, self._shares, self)

    def require_editable(self) -> None:
        """Nothing is selected on a damaged screen, even if that is the one in view."""

    def carry_over(self, shifts: Mapping[ThingRef, Point]) -> Sequence[str]:
        self._shifts = shifts  # for once they are back on their screens
        return ()

    def point_at_corner(self, corner: Point) -> None:
        super().point_at_corner(corner)
        self._is_cursor_at_corner = True

    def put_back(self, progress: Progress) -> Outcome:
        """What the command's work comes to, for the real stage and view."""
        stage, view, crossing = self.document, self._outer_view, self._crossing
        if self._shifts or self._plane.screen is not self._as_gathered:
            for share in progress.each(self._shares):
                crossing.change(share.screen, partial(self._with_share, share, crossing))
            crossing.deliver(progress)
        if self.scene.selection:
            scene = view.scene._replace(cursor=self.scene.cursor, held=self.scene.held)
            view = following(crossing, view.with_scene(scene))
        else:
            view = view.with_scene(self.scene)
        if self._is_cursor_at_corner:
            corner_screen = _top_left_screen(self._shares, stage.manifest)
            view = entered_with_cursor(view, corner_screen, stage.manifest)
        return Outcome(crossing.stage, view, crossing.remarks(len(self._shifts)))

    def _with_share(self, share: _Share, crossing: Crossing, screen: Screen) -> Screen:
        if not any(self._plane.screen):
            return edits.removed(screen, *share.rows)
        layers = []
        for old, rows, new in zip(
            screen, share.rows, share.part_of(self._plane.screen), strict=True
        ):
            changed = list(old)
            for row, thing in zip(rows, new, strict=True):
                changed[row] = thing
            layers.append(tuple(changed))
        screen = Screen._make(layers)
        if not self._shifts:
            return screen
        shifts = {ref: self._shifts[gathered] for ref, gathered in share.refs()}
        return crossing.without_leavers(share.screen, screen, shifts)
