"""The overview, whole screens and chapters."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from tui_editor.core.art.images import decode_image
from tui_editor.core.base.blob import Blob, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Direction
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Options, Text, arrow_keys
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.stage.changes.edits import Clip
from tui_editor.core.stage.document import Stage, require_screen
from tui_editor.core.stage.editor.selection import screen_of
from tui_editor.core.stage.editor.view import StageTab
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT, backdrop_name
from tui_editor.core.stage.formats.level_file import Screen
from tui_editor.core.stage.model.manifest import format_screens, parse_screens, parse_size

from .placing import clip_of

commands = Commands("Screens", "overview")


class ScreenClip(NamedTuple):
    things: Clip
    backdrop: Blob | None


def _chapters(tab: StageTab, _: str) -> Iterator[Choice]:
    for chapter in tab.document.manifest.chapters:
        yield Choice(chapter.name, format_screens(chapter.screens), chapter.name)


ChapterName = Annotated[str, Options(_chapters)]


@commands.add("overview", "stage:o")
def overview(tab: StageTab) -> Reply:
    """See all 144 screens."""
    tab.view = tab.view._replace(page="overview")
    return None


@commands.add("leave", "enter o escape object:w object:enter object:escape")
def leave(tab: StageTab) -> Reply:
    """Go back to the screen."""
    tab.view = tab.view.on_screen()
    return None


@commands.add("neighbour", arrow_keys("hjkl"))
def neighbour(tab: StageTab, direction: Direction) -> Reply:
    """Go to the screen on one side."""
    number = tab.view.screen
    for _ in range(tab.count):
        number = tab.document.manifest.neighbour(number, direction) or number
    tab.view = tab.view.entering(number)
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
    return ScreenClip(clip_of(stage.screen(number), stage.manifest), backdrop)


def _put(tab: StageTab, number: int, clip: ScreenClip) -> None:
    stage = tab.document.with_screen(number, clip.things.for_stage(tab.document.manifest))
    if clip.backdrop or backdrop_name(number) in stage.directory.pictures:
        stage = stage.with_files({backdrop_name(number): clip.backdrop})
    tab.document, tab.view = stage, tab.view.deselected()._replace(swapping=None)


@commands.add("copy-screen", "y")
def copy_screen(tab: StageTab, to: int | None = None) -> Reply:
    """Copy this screen and its backdrop, to the clipboard or over another screen."""
    number, clip = tab.view.screen, _taken(tab.document, tab.view.screen)
    if to is None:
        tab.workspace.clipboard = clip
        return f"Copied screen {number}"
    tab.view = tab.view.entering(require_screen(to))
    screen_of(tab)
    _put(tab, to, clip)
    return f"Copied screen {number} over screen {to}"


@commands.add("paste-screen", "p")
def paste_screen(tab: StageTab) -> Reply:
    """Replace this screen with the one on the clipboard."""
    if not isinstance(clip := tab.workspace.clipboard, ScreenClip):
        raise EditorError("the clipboard holds no screen; copy one first")
    screen_of(tab)
    _put(tab, tab.view.screen, clip)
    return f"Pasted over screen {tab.view.screen}"


@commands.add("swap-screens", "s", repeats=False)
def swap_screens(tab: StageTab, other: int | None = None) -> Reply:
    """Swap this screen with another; without a number, do it on each of the two."""
    number, other = tab.view.screen, tab.view.swapping if other is None else other
    if other is None:
        tab.view = tab.view._replace(swapping=number)
        return f"Now go to the screen to swap with {number}, and swap again"
    here, there = _taken(tab.document, number), _taken(tab.document, other)
    _put(tab, number, there)
    _put(tab, other, here)
    return f"Swapped screens {other} and {number}"


@commands.add("clear-screen", "x delete")
def clear_screen(tab: StageTab, *, force: bool = False) -> Reply:
    """Remove this screen's objects, boxes and backdrop. --force clears a damaged one."""
    if not force:
        screen_of(tab)
    _put(tab, tab.view.screen, ScreenClip(Clip(Screen(), {}), None))
    return f"Cleared screen {tab.view.screen}"


@commands.add("backdrop")
def backdrop(tab: StageTab, file: PathText) -> Reply:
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
    tab.document = tab.document.with_files({backdrop_name(tab.view.screen): blob})
    return f"{'Set' if blob else 'Removed'} the backdrop of screen {tab.view.screen}{caveat}"


@commands.add("title")
def title(tab: StageTab, text: Text) -> Reply:
    """Set the stage's name."""
    _set(tab, name=text)
    return "Set the stage's name"


@commands.add("screen-size")
def screen_size(tab: StageTab, size: str) -> Reply:
    """Set the size of every screen, as 320x180. What is on them stays where it is."""
    _set(tab, screen=list(parse_size(size)))
    return "Set the screens' size to {}×{}".format(*tab.document.manifest.size)


@commands.add("tick-rate")
def tick_rate(tab: StageTab, ticks: int) -> Reply:
    """Set the stage's ticks a second."""
    _set(tab, ticks_per_second=ticks)
    return f"Set the stage to {plural(ticks, 'tick')} a second"


def _set(tab: StageTab, **values: object) -> None:
    from tui_editor.core.stage.changes.manifest_edits import edit_manifest

    tab.document = edit_manifest(tab.document, lambda document: document.update(values))


@commands.add("chapter", "c")
def chapter(tab: StageTab, name: ChapterName, screens: Text | None = None) -> Reply:
    """Give a chapter its screens, such as `1-12, 20`, or add this screen to it."""
    chapters = tab.document.manifest.chapters
    index = next((at for at, found in enumerate(chapters) if found.name == name), len(chapters))
    held = chapters[index].screens if chapters[index:] else frozenset()
    wanted = held | {tab.view.screen} if screens is None else parse_screens(screens)
    changes = {
        at: {"screens": format_screens(other.screens - wanted)}
        for at, other in enumerate(chapters)
        if other.screens & wanted
    }
    _change_chapters(tab, changes | {index: {"name": name, "screens": format_screens(wanted)}})
    return f"Chapter {name} is screens {format_screens(wanted)}"


@commands.add("chapter-rename")
def chapter_rename(tab: StageTab, chapter: ChapterName, name: Text) -> Reply:
    """Rename a chapter."""
    if name != chapter and any(other.name == name for other in tab.document.manifest.chapters):
        raise EditorError(f"there is already a chapter '{name}'")
    _change_chapters(tab, {_chapter_index(tab, chapter): {"name": name}})
    return f"Renamed chapter {chapter} to {name}"


@commands.add("chapter-remove")
def chapter_remove(tab: StageTab, chapter: ChapterName) -> Reply:
    """Remove a chapter. Its screens stay."""
    _change_chapters(tab, {_chapter_index(tab, chapter): None})
    return f"Removed chapter {chapter}"


@commands.add("music", "m")
def music(tab: StageTab, file: Text) -> Reply:
    """Set the music of this screen's chapter; `none` removes it."""
    manifest = tab.document.manifest
    if not (current := manifest.chapter_of(tab.view.screen)):
        raise EditorError(f"screen {tab.view.screen} is in no chapter; use 'chapter NAME' first")
    _change_chapters(
        tab, {manifest.chapters.index(current): {"music": None if file == "none" else file}}
    )
    return f"{'Removed' if file == 'none' else 'Set'} the music of {current.name}"


def _chapter_index(tab: StageTab, name: str) -> int:
    names = [chapter.name for chapter in tab.document.manifest.chapters]
    if name not in names:
        raise EditorError(f"no chapter '{name}'; there are: {', '.join(names) or 'none'}")
    return names.index(name)


def _change_chapters(tab: StageTab, changes: Mapping[int, Mapping[str, object] | None]) -> None:
    from tui_editor.core.stage.changes.manifest_edits import with_chapters

    tab.document = with_chapters(tab.document, changes)
