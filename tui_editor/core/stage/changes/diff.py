"""What changed between two versions of a stage, in a designer's words."""

from tui_editor.core.base.blob import differing
from tui_editor.core.documents.merge.conflict_file import ENDING
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import MANIFEST, backdrop_name, inner_path
from tui_editor.core.stage.model.manifest import Manifest

from .carried_diff import with_moves_between_screens
from .level_diff import file_change, level_file_changes, namer, screen_of
from .manifest_diff import manifest_differences

_BACKDROPS = {backdrop_name(number): number for number in NUMBERS}


def differences(old: Stage, new: Stage) -> list[str]:
    """Files with equal bytes are not decoded."""
    before, after = old.files(), new.files()
    name_of, users = namer(new.manifest, old.manifest), _users(old.manifest, new.manifest)
    settings, levels, backdrops, others = [], {}, [], []
    for name in differing(before, after):
        was, now = before.get(name), after.get(name)
        if name == MANIFEST:
            settings = manifest_differences(before[name].data, after[name].data)
        elif number := screen_of(name):
            levels[number] = level_file_changes(was, now, name, name_of)
        elif number := _BACKDROPS.get(name):
            backdrops.append((number, file_change(was, now, "the backdrop")))
        elif not name.endswith(ENDING):
            art_of = f" (the art of {', '.join(users[name])})" if name in users else ""
            others.append(file_change(was, now, name + art_of))
    screens = [*backdrops, *with_moves_between_screens(levels, new.manifest, name_of)]
    screens.sort(key=lambda entry: entry[0])
    return [*settings, *others, *(f"screen {number}: {line}" for number, line in screens)]


def changed_screens(old: Stage, new: Stage) -> list[int]:
    """The screens whose level file or backdrop differs."""
    numbers = (
        screen_of(name) or _BACKDROPS.get(name) for name in differing(old.files(), new.files())
    )
    return sorted(set(filter(None, numbers)))


def _users(*manifests: Manifest) -> dict[str, dict[str, None]]:
    """The names of the objects that use each art file."""
    users: dict[str, dict[str, None]] = {}
    for manifest in manifests:
        for entry in manifest.objects.values():
            users.setdefault(inner_path(entry.art), {})[entry.name] = None
    return users
