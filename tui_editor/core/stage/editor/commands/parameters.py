"""Parameter types that stage commands share."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tui_editor.core.editor.command import Suggestions
from tui_editor.core.editor.replies import Choice
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.manifest import Manifest, short_number


def type_words(manifest: Manifest) -> dict[int, str]:
    """What to type for each object: its name, or its number if the name could mean another."""
    counts = Counter(entry.name for entry in manifest.objects.values())
    words = {}
    for number, entry in manifest.objects.items():
        is_clear = counts[entry.name] == 1 and not entry.name.isdigit()
        words[number] = entry.name if is_clear else str(number)
    return words


def _objects(context: StageContext, _: object) -> Iterator[Choice]:
    from tui_editor.core.stage.render.sprite_picture import sprite_preview  # scripts need none

    directory = context.document.directory
    for number, word in type_words(directory.manifest).items():
        entry = directory.manifest.objects[number]
        preview = partial(sprite_preview, directory, number)
        aside = word if word == str(number) else short_number(number)
        motion = ("wraps" if entry.wrap else "drifts") if entry.drift else ""
        yield Choice(entry.name, motion, word, preview, aside)


ObjectName = Annotated[str, Suggestions(_objects, "Objects", otherwise="object-add")]
