"""The stage's name, size, grid, speed, chapters and music.

What writes stage.toml is imported on use: it takes 9 ms.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import plural
from tui_editor.core.editor.command import Commands, Suggestions, Text
from tui_editor.core.editor.replies import Choice, Reply
from tui_editor.core.scene.commands import grid as scene_grid
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.model.manifest import MAX_SIDE, format_screens, parse_screens, parse_size

from .screen_ranges import screens_meant, spend_marks

commands = Commands("Screens", "overview")


def _chapters(context: StageContext, _: object) -> Iterator[Choice]:
    for chapter in context.document.manifest.chapters:
        yield Choice(chapter.name, format_screens(chapter.screens), chapter.name)


ChapterName = Annotated[str, Suggestions(_chapters)]


@commands.add("title")
def title(context: StageContext, text: Text) -> Reply:
    """Set the stage's name."""
    _set(context, name=text)
    return "Set the stage's name"


@commands.add("screen-size")
def screen_size(context: StageContext, size: str) -> Reply:
    """Set the size of every screen, as 320x180. What is on them stays where it is."""
    _set(context, screen=list(parse_size(size)))
    width, height = context.document.manifest.size
    return f"Set the screens' size to {width}×{height}"


@commands.add("tick-rate")
def tick_rate(context: StageContext, ticks: int) -> Reply:
    """Set the stage's ticks a second."""
    _set(context, ticks_per_second=ticks)
    return f"Set the stage to {plural(ticks, 'tick')} a second"


def grid_size(
    context: StageContext, pixels: int, down: int | None = None, *, view: bool = False
) -> Reply:
    """Set the stage's grid, for the cursor, moves and the mouse. It is square unless DOWN is given.
    With --view, the stage keeps its own.
    """
    scene_grid.grid_size(context, pixels, down)
    across, down = grid = context.scene.grid
    if max(grid) > MAX_SIDE:
        raise EditorError(f"the grid is at most {MAX_SIDE:,} pixels")
    size = f"{across}" if across == down else f"{across}×{down}"
    if view or context.is_read_only:
        return f"Set the grid to {size}, for this view only"
    if grid != context.document.manifest.grid:
        _set(context, grid=across if across == down else list(grid))
    return f"Set the stage's grid to {size}"


def _set(context: StageContext, **values: object) -> None:
    from tui_editor.core.stage.changes.manifest_edits import edit_manifest

    context.document = edit_manifest(context.document, lambda document: document.update(values))


@commands.add("chapter", "c")
def chapter(context: StageContext, name: ChapterName, screens: Text | None = None) -> Reply:
    """Give a chapter its screens, such as `1-12, 20`, or add this screen or the marked ones."""
    chapters = context.document.manifest.chapters
    names = [chapter.name for chapter in chapters]
    if screens is not None:
        wanted = parse_screens(screens)
    elif name in names:
        wanted = chapters[names.index(name)].screens | screens_meant(context)
    else:
        wanted = screens_meant(context)
    changes = {  # a screen is in one chapter only
        index: {"screens": format_screens(other.screens - wanted)}
        for index, other in enumerate(chapters)
        if other.screens & wanted
    }
    own_index = names.index(name) if name in names else len(chapters)
    changes[own_index] = {"name": name, "screens": format_screens(wanted)}
    _change_chapters(context, changes)
    spend_marks(context)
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
    index = manifest.chapters.index(current)
    if file == "none":
        _change_chapters(context, {index: {"music": None}})
        return f"Removed the music of {current.name}"
    _change_chapters(context, {index: {"music": file}})
    return f"Set the music of {current.name}"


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
