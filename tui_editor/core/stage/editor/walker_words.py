"""The walker's settings as they are shown and typed."""

from tui_editor.core.stage.model.walker import Walker


def settings_of(walker: Walker) -> dict[str, str]:
    width, height = walker.size
    return {
        "size": f"{width}x{height}",
        "speed": str(walker.speed),
        "jump": str(walker.jump),
        "gravity": f"{walker.gravity:g}",
        "drops": "on" if walker.drops else "off",
    }
