"""Keeping the selection, the cursor and the view with things that go over to another screen."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, clamp
from tui_editor.core.scene.plane import ThingRef
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.changes.crossing import Crossing, StagePlace
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.view import StageView
from tui_editor.core.stage.model.manifest import Manifest


class Outcome(NamedTuple):
    """Of an edit to several screens, which may have been made on another thread."""

    stage: Stage
    view: StageView
    remarks: Sequence[str] = ()


def following(crossing: Crossing, view: StageView) -> StageView:
    """The view after a move, with the same things selected."""
    selections = _followed(crossing, view.selections)
    focus = view.scene.focus and crossing.followed(StagePlace(view.screen, view.scene.focus))
    if crossing.has_lost_things(view.screen):
        manifest = crossing.stage.manifest
        number = focus.screen if focus else _screen_to_show(view, selections, manifest)
        view = _went_along(view, number, manifest)
    view = view.with_scene(view.scene._replace(focus=focus and focus.ref))
    return view.selecting(selections, crossing.stage)


def showing_delivered(crossing: Crossing, view: StageView) -> StageView:
    """The view after new things were laid. One takes the focus; several are selected."""
    delivered, manifest = crossing.delivered(), crossing.stage.manifest
    view = view.on_screen().deselected()
    view = _went_along(view, _screen_to_show(view, delivered, manifest), manifest)
    if sum(map(len, delivered.values())) > 1:
        return view.selecting(delivered, crossing.stage)
    (only,) = delivered[view.screen]
    return view.with_scene(view.scene._replace(focus=only))


def _followed(crossing: Crossing, selections: Selections) -> Selections:
    if not crossing.destinations:
        return selections
    followed: defaultdict[int, set[ThingRef]] = defaultdict(set)
    for number, refs in selections.items():
        if not crossing.has_lost_things(number):
            followed[number].update(refs)
            continue
        for ref in refs:
            place = crossing.followed(StagePlace(number, ref))
            followed[place.screen].add(place.ref)
    return {number: frozenset(refs) for number, refs in followed.items()}


def _screen_to_show(view: StageView, selections: Selections, manifest: Manifest) -> int:
    """Of those with some of the things, the one that is nearest the cursor."""
    (x, y), (width, height) = view.scene.cursor, manifest.size

    def distance(number: int) -> int:
        left, top = offset_of(manifest, number, view.screen)
        across = x - clamp(x, left, left + width - 1)
        return abs(across) + abs(y - clamp(y, top, top + height - 1))

    return min(sorted(selections), key=distance)


def _went_along(view: StageView, number: int, manifest: Manifest) -> StageView:
    if number == view.screen:
        return view
    view = entered_with_cursor(view, number, manifest)
    (x, y), (width, height) = view.scene.cursor, manifest.size
    cursor = clamp(x, 0, width - 1), clamp(y, 0, height - 1)
    return view.with_scene(view.scene._replace(cursor=cursor))


def entered_with_cursor(view: StageView, number: int, manifest: Manifest) -> StageView:
    """On another screen, with the cursor still on the same pixel of the stage."""
    (x, y), (left, top) = view.scene.cursor, offset_of(manifest, number, view.screen)
    view = view.entering(number)
    return view.with_scene(view.scene._replace(cursor=(x - left, y - top)))


def offset_of(manifest: Manifest, number: int, origin: int) -> Point:
    """A screen's top left, in the pixels of another screen."""
    area, other = manifest.area_of(number), manifest.area_of(origin)
    return area.x - other.x, area.y - other.y
