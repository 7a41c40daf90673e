"""Random histories of a map, with a record of who each layer and object really is."""

from contextlib import suppress
from copy import deepcopy
from random import Random

from .plain_maps import written
from .raw_edits import Hand, first_map


def history(seed, edits, folder):
    """The base and the two sides, and their files."""
    base = first_map(Random(seed))
    versions = [base]
    for author in ("ours", "theirs"):
        chance, side = Random(f"{seed} {author}"), deepcopy(base)
        for name in chance.choices(edits, k=chance.randint(1, 4)):
            with suppress(IndexError):
                getattr(Hand(chance, side, author), name)()
                side.log = [*getattr(side, "log", []), name]
        versions.append(side)
    return versions, list(map(written, versions))


def net_readings(base, side):
    yield side
