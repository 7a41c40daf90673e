"""Parameter types that stage commands share."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tui_editor.core.editor.command import Suggestions
from tui_editor.core.editor.replies import Choice
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.manifest import short_number
from tui_editor.core.stage.render.sprite_picture import sprite_preview


def _objects(context: StageContext, _: str) -> Iterator[Choice]:
    directory = context.document.directory
    names = Counter(entry.name for entry in directory.manifest.objects.values())
    for number, entry in directory.manifest.objects.items():
        by_name = names[entry.name] == 1 and not entry.name.isdigit()
        value, preview = (
            entry.name if by_name else str(number),
            partial(sprite_preview, directory, number),
        )
        aside = short_number(number) if by_name else value
        yield Choice(entry.name, "drifts" if entry.drift else "", value, preview, aside)


ObjectName = Annotated[str, Suggestions(_objects, "Objects", otherwise="object-add")]
