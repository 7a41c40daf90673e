"""The stage's screens by their columns and rows, for the views that show many at once."""

import math

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.scene.surroundings import Surroundings
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.model.manifest import SCREENS, Manifest


def surroundings_of(stage: Stage, number: int) -> Surroundings:
    manifest = stage.manifest
    used = Rect.around(map(manifest.position_of, stage.used_screens() or [number]))
    return Surroundings(manifest.size, manifest.position_of(number), used, _all_places(manifest))


def screens_within(manifest: Manifest, places: Rect) -> dict[int, Point]:
    """Their columns and rows, by their numbers."""
    shown = places.shared_with(_all_places(manifest)) or Rect(0, 0, 0, 0)
    return {number: place for place in shown.points() if (number := manifest.screen_at(*place))}


def _all_places(manifest: Manifest) -> Rect:
    return Rect(0, 0, min(manifest.columns, SCREENS), math.ceil(SCREENS / manifest.columns))
