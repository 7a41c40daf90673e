"""The overview, whole screens and chapters."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Direction
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Suggestions, Text, arrow_keys
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.stage.changes.edits import CopiedRows
from tui_editor.core.stage.document import Stage, require_screen
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT, backdrop_name
from tui_editor.core.stage.model.manifest import format_screens, parse_screens, parse_size
from tui_editor.core.stage.model.screen import Screen

commands = Commands("Screens", "overview")


class ScreenClip(NamedTuple):
    things: CopiedRows
    backdrop: Blob | None


def _chapters(context: StageContext, _: str) -> Iterator[Choice]:
    for chapter in context.document.manifest.chapters:
        yield Choice(chapter.name, format_screens(chapter.screens), chapter.name)


ChapterName = Annotated[str, Suggestions(_chapters)]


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


def _taken(stage: Stage, number: int) -> ScreenClip:
    pictures = stage.directory.pictures
    backdrop = pictures.get(backdrop_name(number))
    # A folder of backdrops that links out of the stage stands as one file, which can't be read.
    if (folder := pictures.get("backdrops")) and folder.is_refused:
        backdrop = folder
    try:  # read now, since the file may be gone by the time that this is saved
        backdrop = backdrop and Blob.of(backdrop.data)
    except FormatError as error:
        raise error.within(backdrop_name(number)) from None
    return ScreenClip(CopiedRows.of(stage.screen(number), stage.manifest), backdrop)


def _put(context: StageContext, number: int, clip: ScreenClip) -> None:
    stage = context.document.with_screen(number, clip.things.for_stage(context.document.manifest))
    if clip.backdrop or backdrop_name(number) in stage.directory.pictures:
        stage = stage.with_files({backdrop_name(number): clip.backdrop})
    context.document, context.view = stage, context.view.deselected()._replace(swapping=None)


@commands.add("copy-screen", "y")
def copy_screen(context: StageContext, to: int | None = None) -> Reply:
    """Copy this screen and its backdrop, to the clipboard or over another screen."""
    number, clip = context.view.screen, _taken(context.document, context.view.screen)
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
    if not isinstance(clip := context.clipboard, ScreenClip):
        raise EditorError("the clipboard holds no screen; copy one first")
    context.require_editable()
    _put(context, context.view.screen, clip)
    return f"Pasted over screen {context.view.screen}"


@commands.add("swap-screens", "s", repeats=False)
def swap_screens(context: StageContext, other: int | None = None) -> Reply:
    """Swap this screen with another; without a number, do it on each of the two."""
    number, other = context.view.screen, context.view.swapping if other is None else other
    if other is None:
        context.view = context.view._replace(swapping=number)
        return f"Now go to the screen to swap with {number}, and swap again"
    here, there = _taken(context.document, number), _taken(context.document, other)
    _put(context, number, there)
    _put(context, other, here)
    return f"Swapped screens {other} and {number}"


@commands.add("clear-screen", "x delete")
def clear_screen(context: StageContext, *, force: bool = False) -> Reply:
    """Remove this screen's objects, boxes and backdrop. --force clears a damaged one."""
    if not force:
        context.require_editable()
    _put(context, context.view.screen, ScreenClip(CopiedRows(Screen(), {}), None))
    return f"Cleared screen {context.view.screen}"


@commands.add("backdrop")
def backdrop(context: StageContext, file: PathText) -> Reply:
    """Copy a PNG into the stage as this screen's backdrop; `none` removes it."""
    blob, caveat = None, ""
    if file != "none":
        blob = Blob.of(read_bytes(user_path(file), PICTURE_LIMIT))
        try:
            if not blob.data.startswith(b"\x89PNG"):
                raise FormatError("byte 0: expected a PNG")
            if len(decode_image(blob.data).frames) > 1:
                caveat = "; only its first frame is shown"
        except FormatError as error:
            raise error.within(file) from None
    context.document = context.document.with_files({backdrop_name(context.view.screen): blob})
    return f"{'Set' if blob else 'Removed'} the backdrop of screen {context.view.screen}{caveat}"


@commands.add("title")
def title(context: StageContext, text: Text) -> Reply:
    """Set the stage's name."""
    _set(context, name=text)
    return "Set the stage's name"


@commands.add("screen-size")
def screen_size(context: StageContext, size: str) -> Reply:
    """Set the size of every screen, as 320x180. What is on them stays where it is."""
    _set(context, screen=list(parse_size(size)))
    return "Set the screens' size to {}×{}".format(*context.document.manifest.size)


@commands.add("tick-rate")
def tick_rate(context: StageContext, ticks: int) -> Reply:
    """Set the stage's ticks a second."""
    _set(context, ticks_per_second=ticks)
    return f"Set the stage to {plural(ticks, 'tick')} a second"


def _set(context: StageContext, **values: object) -> None:
    from tui_editor.core.stage.changes.manifest_edits import edit_manifest

    context.document = edit_manifest(context.document, lambda document: document.update(values))


@commands.add("chapter", "c")
def chapter(context: StageContext, name: ChapterName, screens: Text | None = None) -> Reply:
    """Give a chapter its screens, such as `1-12, 20`, or add this screen to it."""
    chapters = context.document.manifest.chapters
    index = next((at for at, found in enumerate(chapters) if found.name == name), len(chapters))
    held = chapters[index].screens if chapters[index:] else frozenset()
    wanted = held | {context.view.screen} if screens is None else parse_screens(screens)
    changes = {
        at: {"screens": format_screens(other.screens - wanted)}
        for at, other in enumerate(chapters)
        if other.screens & wanted
    }
    _change_chapters(context, changes | {index: {"name": name, "screens": format_screens(wanted)}})
    return f"Chapter {name} is screens {format_screens(wanted)}"


@commands.add("chapter-rename")
def chapter_rename(context: StageContext, chapter: ChapterName, name: Text) -> Reply:
    """Rename a chapter."""
    if name != chapter and any(other.name == name for other in context.document.manifest.chapters):
        raise EditorError(f"there is already a chapter '{name}'")
    _change_chapters(context, {_chapter_index(context, chapter): {"name": name}})
    return f"Renamed chapter {chapter} to {name}"


@commands.add("chapter-remove")
def chapter_remove(context: StageContext, chapter: ChapterName) -> Reply:
    """Remove a chapter. Its screens stay."""
    _change_chapters(context, {_chapter_index(context, chapter): None})
    return f"Removed chapter {chapter}"


@commands.add("music", "m")
def music(context: StageContext, file: Text) -> Reply:
    """Set the music of this screen's chapter; `none` removes it."""
    manifest = context.document.manifest
    if not (current := manifest.chapter_of(context.view.screen)):
        raise EditorError(
            f"screen {context.view.screen} is in no chapter; use 'chapter NAME' first"
        )
    _change_chapters(
        context, {manifest.chapters.index(current): {"music": None if file == "none" else file}}
    )
    return f"{'Removed' if file == 'none' else 'Set'} the music of {current.name}"


def _chapter_index(context: StageContext, name: str) -> int:
    names = [chapter.name for chapter in context.document.manifest.chapters]
    if name not in names:
        raise EditorError(f"no chapter '{name}'; there are: {', '.join(names) or 'none'}")
    return names.index(name)


def _change_chapters(
    context: StageContext, changes: Mapping[int, Mapping[str, object] | None]
) -> None:
    from tui_editor.core.stage.changes.manifest_edits import with_chapters

    context.document = with_chapters(context.document, changes)
