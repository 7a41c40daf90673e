"""Conflicts between chapters, which merging each chapter's keys doesn't find."""

from collections.abc import Sequence
from itertools import product

from tui_editor.core.base.text import shortened
from tui_editor.core.documents.merge.three_way import Conflict, Referee
from tui_editor.core.stage.changes.manifest_tree import Tree, place_name
from tui_editor.core.stage.model.manifest import format_screens, parse_screens

from .sides import OURS, SIDES, THEIRS, opposite_of, ours_first

_Screens = dict[str, frozenset[int]]  # by chapter
_NO_CHAPTER = ""


def merged_screens(*versions: str | int | None) -> str:
    """A chapter's screens merge as a set."""
    old, mine, other = (parse_screens(str(screens or "")) for screens in versions)
    return format_screens((mine & other) | ((mine | other) - old))


def settle_chapters(merged: Tree, trees: Sequence[Tree], referee: Referee) -> None:
    """Amend the merged chapters. `trees` are the base, ours and theirs."""
    _question_new_chapters(merged, trees, referee)
    _part_chapters(merged, trees, referee)


def _question_new_chapters(merged: Tree, trees: Sequence[Tree], referee: Referee) -> None:
    """A chapter with a new name and other screens may be one that the other side removed."""
    old, *sides = (tree["chapters"] for tree in trees)
    removed = [key for key in old if not any(key in side for side in sides)]
    for side in SIDES:
        own, opposite = sides[side], sides[opposite_of(side)]
        added = [key for key in own if key not in old and key not in opposite]
        for old_key, new_key in zip(removed, added, strict=False):
            maybe_renamed = f"removed it, or made it {shortened(own[new_key]['name'])}"
            place = place_name(("chapters", old_key), *trees)
            conflict = Conflict(place, *ours_first(side, maybe_renamed, "removed it"))
            if referee.pick(conflict, OURS, THEIRS) != side:
                del merged[new_key]


def _part_chapters(merged: Tree, trees: Sequence[Tree], referee: Referee) -> None:
    """Screens that the sides gave to different chapters, or to none, go only one way."""
    _, our_tree, their_tree = trees
    old, mine, other = map(_screens_by_chapter, trees)
    our_gains, their_gains = _gains(old, mine, other), _gains(old, other, mine)
    for our_key, their_key in product(our_gains, their_gains):
        shared = our_gains[our_key] & their_gains[their_key]
        if our_key == their_key or not shared:
            continue
        noun, pronoun = ("screens", "them") if len(shared) > 1 else ("screen", "it")
        conflict = Conflict(
            f"{noun} {format_screens(shared)}",
            f"put {pronoun} in {_chapter_name(our_key, our_tree)}",
            f"put {pronoun} in {_chapter_name(their_key, their_tree)}",
        )
        loser = referee.pick(conflict, their_key, our_key)
        if chapter := merged.get(loser):
            left = parse_screens(str(chapter["screens"])) - shared
            merged[loser] = chapter | {"screens": format_screens(left)}


def _screens_by_chapter(tree: Tree) -> _Screens:
    chapters = tree["chapters"]
    return {key: parse_screens(str(chapters[key]["screens"])) for key in chapters}


def _gains(old: _Screens, side: _Screens, opposite: _Screens) -> _Screens:
    """The screens that only this side put in each chapter, and those that it took out of all."""
    gains = {key: side[key].difference(old.get(key, ()), opposite.get(key, ())) for key in side}
    in_kept_chapters = frozenset().union(*(old[key] for key in old if key in side))
    gains[_NO_CHAPTER] = in_kept_chapters.difference(*side.values())
    return {key: screens for key, screens in gains.items() if screens}


def _chapter_name(key: str, tree: Tree) -> str:
    return "no chapter" if key == _NO_CHAPTER else place_name(("chapters", key), tree)
