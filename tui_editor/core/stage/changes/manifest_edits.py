"""Writing stage.toml. Edits keep the user's comments, order and line endings."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Point
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST
from tui_editor.core.stage.formats.manifest_file import FIRST_FORMAT, RETIRED_PREFIX
from tui_editor.core.stage.formats.toml_text import inline, statements

from .edits import retyped
from .manifest_text import plain_text, renumbered, saved_like


def new_stage(name: str, size: Point = (320, 180), **settings: int) -> Stage:
    """An empty stage. `settings` are further top-level keys, such as `columns`."""
    text = tomlkit.dumps({"format": FIRST_FORMAT, "name": name, "screen": list(size), **settings})
    return Stage.from_files({MANIFEST: Blob.of(text.encode(errors="replace"))})


def edit_manifest(
    stage: Stage, change: Callable[[Any], object], objects: Iterable[int] = ()
) -> Stage:
    """Let `change` alter the TOML document. Of the directory, it may touch only those `objects`.

    The result is validated like any other.
    """

    def edited(text: str) -> str:
        text, restored = _abridged(text, set(map(str, objects)))
        document = tomlkit.parse(text)
        change(document)
        return restored(tomlkit.dumps(document))

    return _rewritten(stage, edited)


def _rewritten(stage: Stage, edited: Callable[[str], str]) -> Stage:
    try:
        text = edited(plain_text(stage.manifest_file.data))
        blob = _saved_as_before(stage, text)
    except (TOMLKitError, ValueError) as error:
        raise EditorError(f"{MANIFEST}: can't make this change: {error}") from None
    return stage.with_files({MANIFEST: blob})


def _saved_as_before(stage: Stage, text: str) -> Blob:
    old = stage.manifest_file.data
    return Blob.of(saved_like(text, old, old, old))


def _abridged(text: str, wanted: set[str]) -> tuple[str, Callable[[str], str]]:
    """The text with a stand-in for each run of other objects' tables, and what puts them back.

    tomlkit takes half a millisecond a table, and a directory may have thousands.
    """
    stand_in = f"[objects.{os.urandom(8).hex()}-%s]\n_ = 0\n"
    shown: list[str] = []
    hidden_runs: list[list[str]] = []
    is_hiding = False
    for statement in statements(text):
        if statement.is_header:
            was_hiding = is_hiding
            is_hiding = _is_unwanted_object(statement.path, wanted)
            if is_hiding and not was_hiding:
                shown.append(statement.above + stand_in % len(hidden_runs))
                hidden_runs.append([])
                statement = statement._replace(above="")
        if is_hiding and statement.code:
            hidden_runs[-1].append(statement.text)
        else:
            shown.append(statement.text)

    def restored(edited: str) -> str:
        pattern = re.escape(stand_in) % "([0-9]+)"
        return re.sub(pattern, lambda found: "".join(hidden_runs[int(found[1])]), edited)

    return "".join(shown), restored


def _is_unwanted_object(header: tuple[str, ...], wanted: set[str]) -> bool:
    match header:
        case ("objects", number, *_):
            return number.isdigit() and number not in wanted
    return False


def with_objects(stage: Stage, entries: Mapping[int, Mapping[str, object] | None]) -> Stage:
    """Add, change or (for None) remove directory entries. A value of None removes its key."""

    def change(document: Any) -> None:
        if "objects" not in document:
            document["objects"] = tomlkit.table(is_super_table=True)
        for number, values in entries.items():
            objects, key = document["objects"], str(number)
            if values is None:
                del objects[key]
            elif key in objects:
                _update(objects[key], values)
            elif isinstance(objects, InlineTable):
                objects[key] = _update(tomlkit.inline_table(), values)
            else:
                objects[key] = _update(tomlkit.table(), values)

    return edit_manifest(stage, change, entries)


def with_number_retired(stage: Stage, number: int, fate: int | dict[str, Any] | None) -> Stage:
    """Note a number's new one, or its removed entry; None takes the note away.

    It goes before the first key, where no entry's removal takes it too.
    """

    def edited(text: str) -> str:
        start = f"{RETIRED_PREFIX} {number} = "
        text = re.sub(f"(?m)^{start}.*\n", "", text)
        heading = next(statements(text)).above
        line = "" if fate is None else f"{start}{inline(fate)}\n"
        return heading + line + text.removeprefix(heading)

    return _rewritten(stage, edited)


def with_numbers_changed(stage: Stage, numbers: Mapping[int, int]) -> Stage:
    """Give types other numbers, in the directory and on every screen that can be read."""
    stage = with_placements_changed(stage, numbers)
    text = renumbered(stage.manifest_file.data, numbers)
    return stage.with_files({MANIFEST: _saved_as_before(stage, text)})


def with_placements_changed(stage: Stage, numbers: Mapping[int, int]) -> Stage:
    for number in stage.used_screens():
        screen = stage.visible(number)
        if (changed := retyped(screen, numbers, range(screen.key))) != screen:
            stage = stage.with_screen(number, changed)
    return stage


def with_property(stage: Stage, number: int, key: str, value: object) -> Stage:
    """Set or (for None) remove one of an object's free properties."""

    def change(document: Any) -> None:
        entry = document["objects"][str(number)]
        if "properties" not in entry:
            entry["properties"] = tomlkit.inline_table()
        _update(entry["properties"], {key: value})
        if not entry["properties"]:
            del entry["properties"]

    return edit_manifest(stage, change, [number])


def with_chapters(stage: Stage, entries: Mapping[int, Mapping[str, object] | None]) -> Stage:
    """Change or (for None) remove chapters by index. The index past the last adds one."""

    def change(document: Any) -> None:
        if "chapters" not in document:
            document["chapters"] = tomlkit.aot()
        chapters = document["chapters"]
        for index, values in sorted(entries.items(), reverse=True):
            if values is None:
                del chapters[index]
            elif index < len(chapters):
                _update(chapters[index], values)
            else:
                chapters.append(_update({}, values))

    return edit_manifest(stage, change)


def _update(table: Any, values: Mapping[str, object]) -> Any:
    for key, value in values.items():
        if value is None:
            table.pop(key, None)
        elif isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = value
    return table
