"""The `tiled` key of a row's map: what Tiled needs, beyond plain values, to get a thing back.

    id      the object's, if something refers to it or it was cut into pieces
    types   by property: "color", "file", "object", {enum}, {class, members} or {items}
    folder  where its paths start, as seen from the stage
    shape   "point", "ellipse", "capsule", "polygon" or "polyline", with the last two's `points`

Other programs may write anything there, and edits don't keep it up. So nothing in it is trusted.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tui_editor.core.stage.model.screen import INT_MAX
from tui_editor.core.stage.model.thing_data import ThingData

KEY = "tiled"
_LAST_ID = INT_MAX // 2  # which leaves Tiled ids to give out


def hints_of(data: ThingData) -> dict[Any, Any]:
    return table_in(data.entries, KEY)


def with_hints(data: ThingData, **hints: object) -> ThingData:
    return ThingData({**data.entries, KEY: hints_of(data) | hints})


def without_shape(data: ThingData) -> ThingData:
    hints = {key: value for key, value in hints_of(data).items() if key not in ("shape", "points")}
    return data.with_entries({KEY: hints or None}) if "shape" in hints_of(data) else data


def id_of(data: ThingData) -> int | None:
    found = hints_of(data).get("id")
    return found if type(found) is int and 0 < found <= _LAST_ID else None


def folder_of(data: ThingData, stage_folder: Path) -> Path:
    """Where a row's paths start."""
    return folder_from(stage_folder, text_in(hints_of(data), "folder"))


def folder_from(start: Path, written: str) -> Path:
    return Path(os.path.realpath(start / written.replace("\0", "")))


def table_in(holder: object, key: str) -> dict[Any, Any]:
    found = holder.get(key) if isinstance(holder, Mapping) else None
    return dict(found) if isinstance(found, Mapping) else {}


def text_in(holder: object, key: str) -> str:
    found = holder.get(key) if isinstance(holder, Mapping) else None
    return found if isinstance(found, str) else ""
