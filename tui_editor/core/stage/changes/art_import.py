"""Bringing an art file into a stage, without disturbing the files that are there."""

import hashlib
import json
import os
from pathlib import Path

from tui_editor.core.art.aseprite import decode_sheet
from tui_editor.core.base.blob import Blob, decode_text, read_bytes, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import folded
from tui_editor.core.documents.conversion.file_names import numbered_names
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT


def with_art(stage: Stage, file: Path, root: Path) -> tuple[Stage, str]:
    """The stage with a copy of the file, unless it is inside already, and its path there."""
    inside = os.path.relpath(os.path.realpath(file), os.path.realpath(root))
    if inside in stage.directory.pictures:
        return stage, inside
    data = read_bytes(file, PICTURE_LIMIT)
    if file.suffix.lower() == ".json":
        try:
            image = file.parent / decode_sheet(data).meta.image.replace("\\", "/")
        except FormatError as error:
            raise error.within(file) from None
        if not image.exists():  # Aseprite may record the path on the artist's machine
            image = file.parent / image.name
        stage, name = _stored(stage, image, read_bytes(image, PICTURE_LIMIT))
        sheet = json.loads(decode_text(data))
        sheet["meta"]["image"] = name.removeprefix("art/")
        data = json.dumps(sheet, indent=1).encode()
    return _stored(stage, file, data)


def content_tag(data: bytes) -> str:
    """For a new art file's name, so that two branches never add rival files under one."""
    return hashlib.sha256(data).hexdigest()[:6]


def _stored(stage: Stage, file: Path, data: bytes) -> tuple[Stage, str]:
    blob, stem = Blob.of(data), file.stem.lstrip(".").replace("\\", "-")
    taken = {folded(name): name for name in stage.directory.pictures}
    namesake = taken.get(folded(f"art/{stem}{file.suffix}"))
    if namesake and same(stage.directory.pictures[namesake], blob):
        return stage, namesake
    for name in numbered_names(f"art/{stem}-{content_tag(data)}{file.suffix}"):
        if folded(name) not in taken:
            return stage.with_files({name: blob}), name
        name = taken[folded(name)]
        if same(stage.directory.pictures[name], blob):
            break
    return stage, name
