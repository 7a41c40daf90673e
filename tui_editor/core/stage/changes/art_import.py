"""Bringing an art file into a stage, without disturbing the files that are there."""

import hashlib
import json
import os
import posixpath
from pathlib import Path, PurePath

from tui_editor.core.base.blob import Blob, decode_text, read_bytes, same
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import folded
from tui_editor.core.documents.conversion.file_names import numbered_names
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT
from tui_editor.core.stage.formats.object_art import ArtFile


def with_art(stage: Stage, file: Path, root: Path) -> tuple[Stage, str]:
    """The stage with a copy of the file, unless it is inside already, and its path there."""
    inside = os.path.relpath(os.path.realpath(file), os.path.realpath(root))
    if inside in stage.directory.pictures:
        return stage, inside
    art = _read(file)
    if file.suffix.lower() == ".json":
        art = art._replace(image=_read(_image_of_sheet(file, art.blob.data)))
    return with_art_file(stage, art)


def _read(file: Path) -> ArtFile:
    return ArtFile(file.name, Blob.of(read_bytes(file, PICTURE_LIMIT)))


def _image_of_sheet(file: Path, data: bytes) -> Path:
    from tui_editor.core.art.aseprite import decode_sheet  # slow to import, for a paste

    try:
        image = file.parent / decode_sheet(data).meta.image.replace("\\", "/")
    except FormatError as error:
        raise error.within(file) from None
    # Aseprite may record the path on the artist's machine.
    return image if image.exists() else file.parent / image.name


def with_art_file(stage: Stage, art: ArtFile) -> tuple[Stage, str]:
    """Also gives its path there. A file that the stage has already isn't added again."""
    data = art.blob.data
    if art.image:
        stage, name = with_art_file(stage, art.image)
        data = _sheet_over(data, name.removeprefix("art/"))
    return _stored(stage, PurePath(posixpath.basename(art.name)), data)


def is_same_art(one: ArtFile | None, other: ArtFile | None) -> bool:
    """Whatever the files are named."""
    if not (one and other):
        return one is other
    if not is_same_art(one.image, other.image):
        return False
    if same(one.blob, other.blob):
        return True
    return bool(one.image) and _sheet_over(one.blob.data, "") == _sheet_over(other.blob.data, "")


def _sheet_over(data: bytes, image: str) -> bytes:
    sheet = json.loads(decode_text(data))
    sheet["meta"]["image"] = image
    return json.dumps(sheet, indent=1).encode()


def content_tag(data: bytes) -> str:
    """For a new art file's name, so that two branches never add rival files under one."""
    return hashlib.sha256(data).hexdigest()[:6]


def _stored(stage: Stage, file: PurePath, data: bytes) -> tuple[Stage, str]:
    blob, tag = Blob.of(data), f"-{content_tag(data)}"
    stem = file.stem.lstrip(".").replace("\\", "-").removesuffix(tag)
    taken = {folded(name): name for name in stage.directory.pictures}
    namesake = taken.get(folded(f"art/{stem}{file.suffix}"))
    if namesake and same(stage.directory.pictures[namesake], blob):
        return stage, namesake
    for name in numbered_names(f"art/{stem}{tag}{file.suffix}"):
        if folded(name) not in taken:
            return stage.with_files({name: blob}), name
        name = taken[folded(name)]
        if same(stage.directory.pictures[name], blob):
            break
    return stage, name
