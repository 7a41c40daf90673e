"""Random histories of a map, with a record of who each layer and object really is."""

from contextlib import suppress
from copy import deepcopy
from random import Random

from .commands import COMMAND_EDITS, edited
from .plain_maps import written
from .raw_edits import RAW_EDITS, Hand, first_map

EVERY_EDIT = [*RAW_EDITS, *COMMAND_EDITS]


def history(seed, edits, folder, changers):
    """The base and the two sides, and their files. `changers` gains the commands that edited."""
    base = first_map(Random(seed))
    versions, files = [base], [written(base)]
    for author in ("ours", "theirs"):
        chance, side, data = Random(f"{seed} {author}"), deepcopy(base), files[0]
        in_turn = edits[(seed if author == "ours" else ~seed) % len(edits)]  # so that all are tried
        for edit in (in_turn, *chance.choices(edits, k=chance.randint(0, 5))):
            with suppress(IndexError):
                if edit in COMMAND_EDITS:
                    side, data = edited(chance, edit, side, data, folder, changers)
                else:
                    changed = deepcopy(side)
                    getattr(Hand(chance, changed, author), edit)()
                    side, data = changed, written(changed)
        versions.append(side)
        files.append(data)
    return versions, files


def net_readings(base, side):
    """The side as it is, and as it looks: one that was removed and made again is the same one."""
    yield side
    side = deepcopy(side)
    old, new = ({thing.name: thing for thing in each.walk()} for each in (base, side))
    for name, was in old.items():
        for now in side.walk():
            if name not in new and now.name not in old and _is_made_again(was, now, base, side):
                now.name, new[name] = name, now
    yield side


def _is_made_again(was, now, base, side):
    def without_place(thing):
        return {key: value for key, value in thing.fields.items() if key not in "xy"}

    def is_only(clue):
        counts = (sum(clue(each) == clue(was) for each in whole.walk()) for whole in (base, side))
        return clue(was) == clue(now) and set(counts) == {1}

    if (was.sort, was.fields.get("type")) != (now.sort, now.fields.get("type")):
        return False
    if was.fields == now.fields:
        return True
    return not was.id and (
        is_only(
            lambda thing: (thing.fields.get("type"), thing.fields.get("x"), thing.fields.get("y"))
        )
        or is_only(lambda thing: (thing.sort, without_place(thing), thing.properties))
    )
