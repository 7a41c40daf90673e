"""Finding things by their name, class or type."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import folded, shortened, suggestion
from tui_editor.core.editor.command import Commands, Suggestions, Text, quoted
from tui_editor.core.editor.replies import Choice, Menu, Reply
from tui_editor.core.scene import words
from tui_editor.core.scene.context import AnySceneContext
from tui_editor.core.scene.plane import Plane, Thing, ThingRef
from tui_editor.core.scene.properties.values import spelled

from .binding import KEY_MODE

commands = Commands("Move and select", KEY_MODE)

Things = Mapping[ThingRef, Thing]


def refs_called(context: AnySceneContext, text: str) -> list[ThingRef]:
    return _by_word(context.memo(_things)(context.plane)).get(folded(text), [])


def _things(plane: Plane[Any]) -> Things:
    """From the back, as they are numbered."""
    return {ref: plane.thing(ref) for ref in sorted(plane.refs())}


def _by_word(things: Things) -> dict[str, list[ThingRef]]:
    """What each word finds. A type counts only where no name or class is the same word."""
    by_name: dict[str, list[ThingRef]] = {}
    by_type: dict[str, list[ThingRef]] = {}
    for ref, thing in things.items():
        for word in set(map(folded, thing.words)) - {""}:
            by_name.setdefault(word, []).append(ref)
        if thing.type:
            by_type.setdefault(folded(thing.type), []).append(ref)
    return by_type | by_name


def _counts(things: Things) -> Counter[str]:
    """How many things each label and class finds, by one of its spellings."""
    spellings = {word for thing in things.values() for word in (thing.label, thing.class_)}
    spelling_of, found = {folded(word): word for word in sorted(spellings)}, _by_word(things)
    return Counter({word: len(found[key]) for key, word in spelling_of.items() if key})


def words_here(context: AnySceneContext, _: object) -> Iterator[Choice]:
    counts = context.memo(_counts)(context.memo(_things)(context.plane))
    return (Choice(word, f"{count:,}", line=word) for word, count in counts.most_common())


Sought = Annotated[Text, Suggestions(words_here)]


@commands.add("find", "/ ctrl+f")
def find(context: AnySceneContext, text: Sought | None = None) -> Reply:
    """Select every thing whose name, class or type is TEXT; with none, search a list of them."""
    context.require_editable()
    plane = context.plane
    things = context.memo(_things)(plane)
    if text is None:
        return _menu(plane, things) if things else f"This {plane.noun} is empty"
    if not (refs := refs_called(context, text)):
        hint = suggestion(text, _counts(things))
        raise EditorError(f"nothing on {plane.title} is called '{shortened(text)}'{hint}")
    context.bring_into_view()
    area = context.seen_area(refs[0])
    scene = context.scene.deselected().pointing_at((area.x, area.y))
    context.scene = scene._replace(selection=frozenset(refs))
    return f"Found {plane.described(refs[0]) if len(refs) == 1 else words.named(plane, refs)}"


def _menu(plane: Plane[Any], things: Things) -> Menu:
    choices = [
        Choice(f"every {word}", line=f"find {quoted(word)}", aside=f"{count:,}")
        for word, count in _counts(things).most_common()
        if count > 1
    ]
    for ref, thing in sorted(things.items(), key=lambda pair: (title_of(pair[1]), pair[1].area)):
        place = f"{thing.area.x},{thing.area.y}"
        choices.append(
            Choice(title_of(thing), properties_of(thing), words.pick_line(plane, ref), aside=place)
        )
    return Menu(f"Find on {plane.title}", choices)


def title_of(thing: Thing) -> str:
    """Both words, so that typing either finds it."""
    if thing.name and thing.class_ and thing.class_ not in (thing.name, *thing.name.split()):
        return f"{thing.class_} {thing.name}"
    return thing.label


def properties_of(thing: Thing) -> str:
    pairs = (f"{key}={spelled(value)}" for key, value in thing.properties.items())
    return shortened(" ".join(pairs), 200)
