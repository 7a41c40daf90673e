"""Conflicts between chapters, which merging each chapter's keys doesn't find."""

from collections.abc import Sequence
from itertools import product

from tui_editor.core.base.text import shortened
from tui_editor.core.documents.merge.three_way import Conflict, Referee
from tui_editor.core.stage.changes.manifest_diff import Tree, place_name
from tui_editor.core.stage.model.manifest import format_screens, parse_screens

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
    for index, (side, opposite) in enumerate((sides, sides[::-1])):
        added = [key for key in side if key not in old and key not in opposite]
        for key, new in zip(removed, added, strict=False):
            words = [f"removed it, or made it {shortened(side[new]['name'])}", "removed it"]
            here, there = words[::-1] if index else words
            conflict = Conflict(place_name(("chapters", key), *trees), here, there)
            if referee.pick(conflict, 0, 1) != index:
                del merged[new]


def _part_chapters(merged: Tree, trees: Sequence[Tree], referee: Referee) -> None:
    """Screens that the sides gave to different chapters, or to none, go only one way."""
    old, mine, other = (
        {key: parse_screens(str(chapter["screens"])) for key, chapter in tree["chapters"].items()}
        for tree in trees
    )

    def gained(side: _Screens, opposite: _Screens) -> _Screens:
        gains = {key: side[key].difference(old.get(key, ()), opposite.get(key, ())) for key in side}
        kept = (old[key] for key in old if key in side)
        gains[_NO_CHAPTER] = frozenset().union(*kept).difference(*side.values())
        return {key: screens for key, screens in gains.items() if screens}

    for gains in product(gained(mine, other).items(), gained(other, mine).items()):
        (our_key, ours), (their_key, theirs) = gains
        if our_key == their_key or not (shared := ours & theirs):
            continue
        here, there = (
            f"put {'them' if len(shared) > 1 else 'it'} in "
            + ("no chapter" if key == _NO_CHAPTER else place_name(("chapters", key), tree))
            for key, tree in ((our_key, trees[1]), (their_key, trees[2]))
        )
        place = f"screen{'s' * (len(shared) > 1)} {format_screens(shared)}"
        loser = referee.pick(Conflict(place, here, there), their_key, our_key)
        if chapter := merged.get(loser):
            left = parse_screens(str(chapter["screens"])) - shared
            merged[loser] = chapter | {"screens": format_screens(left)}
