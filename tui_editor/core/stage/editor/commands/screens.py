"""The overview, and copying, swapping and clearing whole screens."""

from typing import NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Direction
from tui_editor.core.editor.command import Commands, arrow_keys
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Reply
from tui_editor.core.stage.changes.edits import CopiedRows
from tui_editor.core.stage.document import Stage, require_screen
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT, backdrop_name
from tui_editor.core.stage.model.screen import Screen

commands = Commands("Screens", "overview")


class CopiedScreen(NamedTuple):
    things: CopiedRows
    backdrop: Blob | None


@commands.add("overview", "stage:o")
def overview(context: StageContext) -> Reply:
    """See all 144 screens."""
    context.view = context.view._replace(page="overview")
    return None


@commands.add("leave", "enter o escape object:w object:enter object:escape")
def leave(context: StageContext) -> Reply:
    """Go back to the screen."""
    context.view = context.view.on_screen()
    return None


@commands.add("neighbour", arrow_keys("hjkl"))
def neighbour(context: StageContext, direction: Direction) -> Reply:
    """Go to the screen on one side."""
    number = context.view.screen
    for _ in range(context.count):
        number = context.document.manifest.neighbour(number, direction) or number
    context.view = context.view.entering(number)
    return None


def _copy_of(stage: Stage, number: int) -> CopiedScreen:
    pictures = stage.directory.pictures
    backdrop = pictures.get(backdrop_name(number))
    # A folder of backdrops that links out of the stage stands as one file, which can't be read.
    if (folder := pictures.get("backdrops")) and folder.is_refused:
        backdrop = folder
    try:  # read at once, since the file may be gone by the time that this is saved
        backdrop = Blob.of(backdrop.data) if backdrop else None
    except FormatError as error:
        raise error.within(backdrop_name(number)) from None
    return CopiedScreen(CopiedRows.of(stage.screen(number), stage.manifest), backdrop)


def _put(context: StageContext, number: int, clip: CopiedScreen) -> None:
    stage = context.document.with_screen(number, clip.things.for_stage(context.document.manifest))
    if clip.backdrop or backdrop_name(number) in stage.directory.pictures:
        stage = stage.with_files({backdrop_name(number): clip.backdrop})
    context.document = stage
    context.view = context.view.deselected()._replace(swapping=None)


@commands.add("copy-screen", "y")
def copy_screen(context: StageContext, to: int | None = None) -> Reply:
    """Copy this screen and its backdrop, to the clipboard or over another screen."""
    number, clip = context.view.screen, _copy_of(context.document, context.view.screen)
    if to is None:
        context.clipboard = clip
        return f"Copied screen {number}"
    context.view = context.view.entering(require_screen(to))
    context.require_editable()
    _put(context, to, clip)
    return f"Copied screen {number} over screen {to}"


@commands.add("paste-screen", "p")
def paste_screen(context: StageContext) -> Reply:
    """Replace this screen with the one on the clipboard."""
    if not isinstance(clip := context.clipboard, CopiedScreen):
        raise EditorError("the clipboard holds no screen; copy one first")
    context.require_editable()
    _put(context, context.view.screen, clip)
    return f"Pasted over screen {context.view.screen}"


@commands.add("swap-screens", "s", repeats=False)
def swap_screens(context: StageContext, other: int | None = None) -> Reply:
    """Swap this screen with another; without a number, do it on each of the two."""
    number = context.view.screen
    if other is None:
        other = context.view.swapping
    if other is None:
        context.view = context.view._replace(swapping=number)
        return f"Now go to the screen to swap with {number}, and swap again"
    here, there = _copy_of(context.document, number), _copy_of(context.document, other)
    _put(context, number, there)
    _put(context, other, here)
    return f"Swapped screens {other} and {number}"


@commands.add("clear-screen", "x delete")
def clear_screen(context: StageContext, *, force: bool = False) -> Reply:
    """Remove this screen's objects, boxes and backdrop. --force clears a damaged one."""
    if not force:
        context.require_editable()
    _put(context, context.view.screen, CopiedScreen(CopiedRows(Screen(), {}), None))
    return f"Cleared screen {context.view.screen}"


@commands.add("backdrop")
def backdrop(context: StageContext, file: PathText) -> Reply:
    """Copy a PNG into the stage as this screen's backdrop; `none` removes it."""
    number = context.view.screen
    if file == "none":
        context.document = context.document.with_files({backdrop_name(number): None})
        return f"Removed the backdrop of screen {number}"
    blob = Blob.of(read_bytes(user_path(file), PICTURE_LIMIT))
    try:
        if not blob.data.startswith(b"\x89PNG"):
            raise FormatError("byte 0: expected a PNG")
        frames = decode_image(blob.data).frames
    except FormatError as error:
        raise error.within(file) from None
    context.document = context.document.with_files({backdrop_name(number): blob})
    caveat = "; only its first frame is shown" if len(frames) > 1 else ""
    return f"Set the backdrop of screen {number}{caveat}"
