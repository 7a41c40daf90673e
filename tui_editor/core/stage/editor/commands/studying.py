"""The object page: going to an entry of the directory, and starting a command about it."""

from typing import Literal

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands, quoted
from tui_editor.core.editor.replies import Prompt, Reply
from tui_editor.core.scene.selection import under_cursor
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.things.plane import OBJECTS
from tui_editor.core.stage.model.directory import Sprite
from tui_editor.core.stage.model.manifest import ObjectType

from .parameters import ObjectName, type_words

commands = Commands("Object directory", "object")

Setting = Literal[
    "hold",
    "drift",
    "wrap",
    "period",
    "glyph",
    "cut-frames",
    "property",
    "object-rename",
    "object-remove",
]
_SETTING_KEYS = {
    "t": "hold",
    "d stage:t": "drift",
    "o": "wrap",
    "e": "period",
    "g": "glyph",
    "f": "cut-frames",
    "p": "property",
    "r": "object-rename",
    "x": "object-remove",
}


def _in_view(context: StageContext) -> int:
    """The type that is being studied, or is under the cursor, or else the first."""
    view, objects = context.view, context.document.manifest.objects
    if not objects:
        raise EditorError("the directory is empty; add to it with 'object-add FILE'")
    number = view.studied
    if view.page == "screen" and (ref := under_cursor(context)) and ref.layer == OBJECTS:
        number = context.plane.screen.objects[ref.row].type
    return number if number in objects else next(iter(objects))


@commands.add("object", "stage:w")
def object_page(context: StageContext, object_: ObjectName | None = None) -> Reply:
    """See an object play, with its frames and settings."""
    if object_ is None and not context.document.manifest.objects:
        return Prompt("object-add ")
    number = _in_view(context) if object_ is None else context.document.manifest.number_of(object_)
    playback = context.view.playback.rewound().playing()
    context.view = context.view._replace(page="object", studied=number, playback=playback)
    return None


@commands.add("browse", {"down j tab": "down", "up k shift+tab": "up"})
def browse(context: StageContext, way: Literal["down", "up"]) -> Reply:
    """See the next object of the directory, or the one before."""
    numbers = list(context.document.manifest.objects)
    steps = context.count if way == "down" else -context.count
    index = (numbers.index(_in_view(context)) + steps) % len(numbers)
    return object_page(context, str(numbers[index]))


@commands.add("configure", _SETTING_KEYS)
def configure(context: StageContext, setting: Setting) -> Reply:
    """Start a command about the object in view, with its present value filled in."""
    number = _in_view(context)
    manifest = context.document.manifest
    entry, sprite = manifest.objects[number], context.document.directory[number]
    word = type_words(manifest)[number]
    return Prompt(f"{setting} {quoted(word)} {_present_value(setting, entry, sprite)}")


def _present_value(setting: Setting, entry: ObjectType, sprite: Sprite) -> str:
    match setting:
        case "hold":
            if len(set(sprite.holds)) == 1:
                return str(sprite.holds[0])
            return " ".join(map(str, sprite.holds))
        case "drift":
            dx, dy = entry.drift or (0, 0)
            return f"{dx:g} {dy:g}"
        case "wrap":  # there is only one thing to change it to
            return "off" if entry.wrap else "on"
        case "period":
            return str(sprite.period)
        case "glyph":
            return entry.glyph
        case "cut-frames":
            side = min(sprite.size)
            width, height = entry.frame or (side, side)
            return f"{width}x{height}"
        case "object-rename":
            return entry.name
        case "property" | "object-remove":
            return ""
