"""A screen for `show --json`."""

from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.json_values import json_value


def described(stage: Stage, number: int, tick: int) -> dict[str, object]:
    """An object's `name` is its type's. Its own is in its `data`, and a box's in `box_data`."""
    level, chapter = stage.level(number), stage.manifest.chapter_of(number)
    screen, table = level.screen, stage.enter(number, tick)
    return {
        "name": stage.manifest.name,
        "size": stage.manifest.size,
        "screens": stage.used_screens(),
        "screen": number,
        "chapter": chapter.name if chapter else None,
        "tick": tick,
        "boxes": screen.boxes,
        "box_data": [json_value(box.data.entries) for box in screen.boxes],
        "key": screen.key,
        "stored_key": level.stored_key,
        "objects": [
            {
                **placed._asdict(),
                "name": stage.manifest.name_of(placed.type),
                "phase": phase,
                "data": json_value(placed.data.entries),
            }
            for placed, (_, _, _, phase) in zip(screen.objects, table.rows, strict=True)
        ],
    }
