"""The size, speed, jump and gravity of the character that walks.

What writes stage.toml is imported on use: it takes 9 ms.
"""

import re
from typing import Any, Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import shortened
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Reply
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.walk_modes import WALK_KEYS
from tui_editor.core.stage.editor.walker_words import settings_of
from tui_editor.core.stage.model.manifest import parse_size

commands = Commands("Walk", WALK_KEYS)

_UNITS = {
    "size": "pixels",
    "speed": "pixels a tick",
    "jump": "pixels high",
    "gravity": "pixels a tick, each tick; 0 is top-down",
    "drops": "(whether it can drop through a ledge)",
}


@commands.add("walker", "w", repeats=False)
def walker(
    context: StageContext,
    setting: Literal["size", "speed", "jump", "gravity", "drops"] | None = None,
    value: str | None = None,
) -> Reply:
    """Show or set the character's size, speed, jump, gravity and drops; `none` is the default."""
    shown = settings_of(context.document.manifest.walker)
    if setting is None:
        choices = [
            Choice(name, f"{shown[name]} {_UNITS[name]}", f"walker {name}") for name in shown
        ]
        return Menu("Walker", choices)
    if value is None and context.is_interactive:
        return Prompt(f"walker {setting} {shown[setting]}", suggested=shown[setting])
    if value is None:
        return f"The walker's {setting} is {shown[setting]}"
    _set(context, setting, _parsed(setting, value))
    return f"Set the walker's {setting} to {settings_of(context.document.manifest.walker)[setting]}"


def _parsed(setting: str, value: str) -> object:
    """Reading stage.toml again is what checks its range."""
    if value == "none":
        return None
    if setting == "size":
        return list(parse_size(value))
    if setting == "drops":
        if value not in ("on", "off"):
            raise EditorError(f"drops must be on, off or 'none', not '{shortened(value)}'")
        return value == "on"
    if re.fullmatch(r"-?[0-9]{1,9}", value):
        return int(value)
    if re.fullmatch(r"-?[0-9]{0,9}\.[0-9]{1,9}", value):
        return float(value)
    raise EditorError(f"the {setting} must be a number or 'none', not '{shortened(value)}'")


def _set(context: StageContext, setting: str, value: object) -> None:
    from tui_editor.core.stage.changes.manifest_edits import edit_manifest

    def change(document: Any) -> None:
        if value is not None:
            document.setdefault("walker", {})[setting] = value
        elif setting in document.get("walker", ()):
            del document["walker"][setting]
            if not document["walker"]:
                del document["walker"]

    context.document = edit_manifest(context.document, change)
