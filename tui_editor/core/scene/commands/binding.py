"""Making the scene's commands a kind's own."""

from collections.abc import Callable, Iterable, Mapping

from tui_editor.core.editor.command import Command
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.modes import paste_key_mode, point_key_mode

KEY_MODE = "scene"  # stands for the kind's own, in the scene's tables
PASTE_KEY_MODE = paste_key_mode(KEY_MODE)
POINT_KEY_MODE = point_key_mode(KEY_MODE)


def bound(
    commands: Iterable[Command],
    key_mode: str,
    *,
    summaries: Mapping[str, str] | None = None,
    functions: Mapping[str, Callable[..., Reply]] | None = None,
) -> list[Command]:
    """The commands, with the scene's keys in `key_mode`. A kind's own may be among them.

    By a command's name, `summaries` puts it in the kind's words, and `functions` replaces it.
    """
    modes = {
        KEY_MODE: key_mode,
        PASTE_KEY_MODE: paste_key_mode(key_mode),
        POINT_KEY_MODE: point_key_mode(key_mode),
    }
    summaries, functions = summaries or {}, functions or {}
    return [
        command.variant(
            functions.get(command.name, command.function),
            {(modes.get(mode, mode), key): line for (mode, key), line in command.keys.items()},
            summaries.get(command.name, ""),
        )
        for command in commands
    ]
