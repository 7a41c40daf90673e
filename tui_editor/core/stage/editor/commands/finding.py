"""Finding things by their name, class or type, on one screen or as a job over the whole stage."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import capitalised, folded, plural, shortened, suggestion
from tui_editor.core.editor.command import Commands, Suggestions, Text, Typed, quoted
from tui_editor.core.editor.replies import Choice, Job, Menu, Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.commands import finding, selecting
from tui_editor.core.scene.spread import Selections
from tui_editor.core.stage.editor.context import StageContext
from tui_editor.core.stage.editor.spanning.whereabouts import on_screens
from tui_editor.core.stage.editor.things.plane import OBJECTS
from tui_editor.core.stage.model.manifest import format_screens

if TYPE_CHECKING:
    from tui_editor.core.stage.editor.spanning.stage_search import StageSearch

commands = Commands("Place", "stage")

_WORDS_OFFERED = 500


def _likely_words(context: StageContext, typed: Typed) -> Iterator[Choice]:
    """This screen's, and then the types, which may be on any screen."""
    here = list(finding.words_here(context, typed))
    yield from here
    known = {folded(choice.line) for choice in here}
    for name in dict.fromkeys(entry.name for entry in context.document.manifest.objects.values()):
        if folded(name) not in known:
            yield Choice(name, "not on this screen", line=name)


Sought = Annotated[Text, Suggestions(_likely_words)]


@commands.add("find", {"ctrl+f": "", "overview:ctrl+f": "--stage"})
def find(context: StageContext, text: Sought | None = None, *, stage: bool = False) -> Reply:
    """Select every thing whose name, class or type is TEXT, on this screen or with --stage on all;
    with no TEXT, search a list of them.
    """
    if stage:
        return _stage_menu(context) if text is None else _find_everywhere(context, text)
    if text is None:
        return _screen_menu(context)
    try:
        return finding.find(context, text)
    except EditorError as error:
        if context.document.damage(context.view.screen) or str(error).endswith("?"):
            raise
        raise EditorError(f"{error}; --stage searches every screen") from None


def _search(context: StageContext, progress: Progress) -> StageSearch:
    # The first frame needs no search.
    from tui_editor.core.stage.editor.spanning.stage_search import StageSearch

    return StageSearch(context.document, progress)


def _damage_remarks(damaged: Sequence[int]) -> list[str]:
    if not damaged:
        return []
    screens = format_screens(frozenset(damaged))
    subject = f"screen {screens} is" if len(damaged) == 1 else f"screens {screens} are"
    return [f"{subject} damaged, and couldn't be searched"]


# Selecting


def _find_everywhere(context: StageContext, text: str) -> Reply:
    def work(progress: Progress) -> tuple[Selections, list[str]]:
        search = _search(context, progress)
        found, remarks = search.things_called(text), _damage_remarks(search.damaged)
        if not found:
            hint = suggestion(text, (use.word for use in search.words()))
            problem = f"nothing in the stage is called '{shortened(text)}'"
            raise EditorError(words.with_remarks(problem, remarks) + hint)
        return found, remarks

    return Job(f"Finding {shortened(text)}", work, lambda context, done: _select(context, *done))


def _select(context: StageContext, found: Selections, remarks: Sequence[str]) -> str:
    """The view stays on its screen if something was found there."""
    view = context.view.on_screen().deselected()
    view = view.entering(view.screen if view.screen in found else min(found))
    context.view = view.selecting(found, context.document, were_found=True)
    first = min(context.scene.selection)
    selecting.go_to(context, first)
    total = sum(map(len, found.values()))
    objects = sum(layer == OBJECTS for refs in found.values() for layer, _ in refs)
    what = words.counted({"object": objects, "box": total - objects})
    if total == 1:
        what = context.plane.described(first)
    return words.with_remarks(f"Found {what}{on_screens(found)}", remarks)


# Lists


def _screen_menu(context: StageContext) -> Reply:
    """For someone at the keys, it also leads to the rest of the stage."""
    if not context.is_interactive:
        return finding.find(context)
    if not any(context.plane.screen):
        return _stage_menu(context)
    menu = finding.find(context)
    assert isinstance(menu, Menu)
    whole_stage = Choice("Search the whole stage…", line="find --stage")
    by_word = [
        Choice(f"every {choice.line}", line=_line_to_find(choice.line), aside="all screens")
        for choice in list(_likely_words(context, Typed()))[:_WORDS_OFFERED]
    ]

    def novel(text: str) -> Choice:
        return Choice(f"Search the stage for '{text}'", line=_line_to_find(text))

    return Menu(menu.title, [whole_stage, *menu.choices, Choice("On all screens"), *by_word], novel)


def _line_to_find(word: str) -> str:
    return f"find {quoted(word)} --stage"


def _stage_menu(context: StageContext) -> Reply:
    def work(progress: Progress) -> Reply:
        search = _search(context, progress)
        listed, total = search.listing()
        remarks = _damage_remarks(search.damaged)
        if not total:
            return words.with_remarks("This stage is empty", remarks)
        if left_out := total - len(listed):
            remarks.append(f"{plural(left_out, 'thing')} not listed one by one")
        choices = [Choice(capitalised(remark)) for remark in remarks]
        choices += [
            Choice(f"every {word}", f"{things:,}{on_screens(screens)}", _line_to_find(word))
            for word, things, screens in search.words()
            if things > 1
        ]
        for thing, screen, noun, row in sorted(
            listed, key=lambda each: (finding.title_of(each.thing), each.screen, each.thing.area)
        ):
            place = f"screen {screen} at {thing.area.x},{thing.area.y}"
            detail = f"{place}  {finding.properties_of(thing)}".rstrip()
            choices.append(
                Choice(finding.title_of(thing), detail, f"pick {noun} {row + 1} {screen}")
            )
        return Menu("Find in the stage", choices)

    return Job("Reading the stage", work, then=lambda context, menu: menu)
