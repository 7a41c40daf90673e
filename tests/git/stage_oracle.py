"""What a merge of two stages should give, worked out from each thing's known identity.

No file can show that a thing is another, if it ends exactly as that other was. So where a side
leaves such a twin, a result is right if it is so with the twin taken for the thing. The same
goes for rooms that were equal, and for one that is copied over a room with at least half the same
things.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from tests.git.stage_histories import PROPERTIES, SCREENS
from tui_editor.core.stage.formats.folder import MANIFEST, backdrop_name, level_name


class TrueConflict(Exception):
    """The sides changed one thing in two ways."""


class Version(NamedTuple):
    stage: object
    known: object  # its Identities

    def type_id(self, number):
        """A new type is the other side's too if it has the same number, name and art."""
        entry = self.stage.manifest.objects[number]
        return number if number in self.known.types else (number, entry.name, entry.art)

    def things(self, number):
        """For boxes and for objects: each one's aspects by its id, in order."""
        room, (boxes, objects) = self.known.rooms[number], self.stage.screen(number)
        placed = [(self.type_id(row.type), row[1:3], row.start, *data_of(row)) for row in objects]
        return [
            dict(
                zip(room.boxes, [(box[:2], box[2:], *data_of(box)) for box in boxes], strict=True)
            ),
            dict(zip(room.objects, placed, strict=True)),
        ]

    def looks(self, number):
        return [list(things.values()) for things in self.things(number)], backdrop(
            self.stage, number
        )


def data_of(row):
    assert row.properties.keys() <= set(PROPERTIES)
    return row.name, row.class_name, row.data.flip, *map(row.properties.get, PROPERTIES)


def backdrop(stage, number):
    blob = stage.files().get(backdrop_name(number))
    return blob and blob.data


def three_way(base, ours, theirs):
    if base != ours != theirs != base:
        raise TrueConflict
    return theirs if ours == base else ours


def merged_tables(base, ours, theirs):
    """Nested tables, in which None is a missing key."""
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return three_way(base, ours, theirs)
    sides = [base or {}, ours, theirs]
    merged = {key: merged_tables(*(side.get(key) for side in sides)) for key in ours | theirs}
    return {key: value for key, value in merged.items() if value is not None}


def entry_of(stage, number):
    entry = stage.manifest.objects.get(number)
    fields = entry._asdict() if entry else {}
    return {key: value for key, value in fields.items() if value not in (None, "")}


# stage.toml


def expected_types(versions):
    """By id. A type in use can't be removed, so one that the other side placed stays."""
    tables = [
        {v.type_id(number): entry_of(v.stage, number) for number in v.stage.manifest.objects}
        for v in versions
    ]
    for side in versions[1:]:
        for number in SCREENS:
            old, new = (Counter(version.looks(number)[0][1]) for version in (versions[0], side))
            for type_id, *_ in new - old:
                for table in tables[1:]:
                    if type_id in tables[0]:
                        table.setdefault(type_id, tables[0][type_id])
    return merged_tables(*tables)


def expected_chapters(versions):
    """A new chapter with the name of a removed one, or else just its screens, is its twin."""
    tables, homes = [], []
    old = versions[0].stage.manifest.chapters
    for stage, known in versions:
        ids = {
            chapter.name: known.chapters.get(chapter.name) for chapter in stage.manifest.chapters
        }
        for chapter in stage.manifest.chapters:
            free = [was for was in old if was.name not in ids.values()]
            twins = [was.name for was in free if was.name == chapter.name]
            twins += [was.name for was in free if was.screens == chapter.screens]
            ids[chapter.name] = ids[chapter.name] or next(iter(twins), ("new", chapter.name))
        tables.append(
            {
                ids[chapter.name]: {
                    "name": chapter.name,
                    "music": chapter.music,
                    "screens": dict.fromkeys(chapter.screens, True),
                }
                for chapter in stage.manifest.chapters
            }
        )
        # The screens of a removed chapter are free for the other side to give away.
        freed = {n: was.name for was in old if was.name not in ids.values() for n in was.screens}
        held = {n: ids[it.name] for it in stage.manifest.chapters for n in it.screens}
        homes.append(freed | held)
    merged_tables(*homes)
    chapters = merged_tables(*tables).values()
    return sorted((it["name"], sorted(it["screens"]), it["music"]) for it in chapters)


def settings_of(manifest):
    return *manifest[:4], manifest.grid, *manifest.walker


def is_manifest_right(versions, merged):
    manifest = merged.manifest
    settings = zip(*(settings_of(version.stage.manifest) for version in versions), strict=True)
    entries = [entry_of(merged, number) for number in manifest.objects]
    wanted = list(expected_types(versions).values())
    chapters = sorted((name, sorted(screens), music) for name, screens, music in manifest.chapters)
    return [
        settings_of(manifest) == tuple(three_way(*values) for values in settings),
        len(entries) == len(wanted) and all(entry in entries for entry in wanted),
        chapters == expected_chapters(versions),
    ] == [True] * 3


# Screens


def with_twins_as_originals(base, side):
    """A side's things, where each that is exactly as a base thing was has that thing's id."""
    same = [id_ for id_, value in side.items() if base.get(id_) == value]
    free = {id_: value for id_, value in base.items() if id_ not in same}
    ids = dict(zip(same, same, strict=True))
    for id_, value in side.items():
        if id_ not in same and (twin := next((at for at in free if free[at] == value), None)):
            ids[id_] = twin
            del free[twin]
    taken = set(ids.values())
    return {
        ids.get(id_, ("was", id_, value) if id_ in taken else id_): value
        for id_, value in side.items()
    }


def with_twins_across_sides(base, side, opposite):
    """Likewise for a thing that a side edited into just what the other added: it is that one."""
    added = {value: id_ for id_, value in opposite.items() if id_ not in base}
    return {
        added.pop(value, id_) if base.get(id_, value) != value else id_: value
        for id_, value in side.items()
    }


def with_equal_additions_as_one(base, ours, theirs):
    free = [id_ for id_ in ours if id_ not in base]
    renamed = {}
    for id_, value in theirs.items():
        if id_ not in base:
            twin = next((at for at in free if ours[at] == value), None)
            free = [at for at in free if at != twin]
            id_ = twin or ("their", id_)
        renamed[id_] = value
    return renamed


def passed(base, side):
    """The pairs of base things that a side put in the other order."""
    order = list(base)
    kept = [id_ for id_ in side if id_ in base]
    return {
        frozenset(pair)
        for pair in combinations(kept, 2)
        if order.index(pair[0]) > order.index(pair[1])
    }


def required_order(base, ours, theirs, restacked):
    """Pairs (behind, in front). A side's order stands, unless the other restacked one of the two.

    Raising a thing over another is lowering that other, so being passed counts too, unless this
    side put the pair in the other order.
    """
    pairs = []
    for side, opposite, moved in ((ours, theirs, restacked[1]), (theirs, ours, restacked[0])):
        flipped, disturbed = passed(base, side), set().union(*passed(base, opposite))
        shared = (side.keys() & opposite.keys()) - base.keys()
        for pair in combinations(side, 2):
            free = moved | shared if frozenset(pair) in flipped else moved | shared | disturbed
            if free.isdisjoint(pair):
                pairs.append(pair)
    return pairs


def are_rows_right(base, ours, theirs, restacked, found, shown):
    """`found` are the merged rows, and `shown` turns a thing's aspects into such a row."""
    theirs = with_equal_additions_as_one(base, ours, theirs)
    wanted = {}
    for id_ in ours | theirs:
        values = [side.get(id_) for side in (base, ours, theirs)]
        value = (
            three_way(*values) if None in values else tuple(map(three_way, *values, strict=True))
        )
        if value:
            wanted[id_] = shown(value)
    if len(found) != len(wanted) or any(
        found.count(row) != list(wanted.values()).count(row) for row in found
    ):
        return False
    last = {id_: len(found) - found[::-1].index(row) for id_, row in wanted.items()}
    return all(
        found.index(wanted[behind]) < last[front]
        for behind, front in required_order(base, ours, theirs, restacked)
        if behind in wanted and front in wanted
    )


def is_twin(room, other):
    """Whether at least half of a room's things are in the other, exactly."""
    things, others = ([*rows[0], *rows[1]] for rows, _ in (room, other))
    return 2 * sum(thing in others for thing in things) >= len(things) > 0


def is_room_lost(versions, side, number, allow_twins):
    """Whether a side put another room on a screen, where the other side's edits are strays."""
    base, version, opposite = versions[0], versions[side], versions[3 - side]
    room = version.known.rooms[number]
    if room.id == number:
        return False
    if allow_twins and room.id in SCREENS and base.looks(room.id) == base.looks(number):
        return False
    if allow_twins and room.is_copy and is_twin(base.looks(number), version.looks(number)):
        return False
    # Deleting things from a room that is now nowhere conflicts with nothing.
    is_anywhere = any(other.id == number for other in version.known.rooms.values())
    pairs = zip(base.things(number), opposite.things(number), strict=True)
    only_deleted = all(
        [it for it in old.items() if it[0] in new] == [*new.items()] for old, new in pairs
    )
    no_new_backdrop = opposite.looks(number)[1] in (None, base.looks(number)[1])
    return (
        is_anywhere
        or not (only_deleted and no_new_backdrop)
        or opposite.known.rooms[number].id != number
    )


def is_screen_right(versions, merged, number, allow_twins, types):
    """Raises TrueConflict if no clean result is right. `types` gives an entry by its id."""
    looks = [version.looks(number) for version in versions]
    things = [version.things(number) for version in versions]
    restacked = [version.known.rooms[number].restacked for version in versions[1:]]
    if looks[0] != looks[1] != looks[2] != looks[0]:
        is_unused = looks[0] == ([[], []], None)
        is_replaced = any(is_room_lost(versions, side, number, allow_twins) for side in (1, 2))
        if is_replaced or (is_unused and all(any(look[0]) for look in looks[1:])):
            raise TrueConflict
    elif looks[1] == looks[2] or looks[0] in looks[1:]:
        things = [things[2 if looks[1] == looks[0] else 1]] * 3
    boxes, objects = merged.screen(number)
    found = (
        [(box[:2], box[2:], *data_of(box)) for box in boxes],
        [(types(row.type, merged), row[1:3], row.start, *data_of(row)) for row in objects],
    )
    shown = (lambda value: value, lambda value: (types(value[0]), *value[1:]))
    results = [backdrop(merged, number) == three_way(*(look[1] for look in looks))]
    for part, (base, *sides) in enumerate(zip(*things, strict=True)):
        if allow_twins:
            sides = [with_twins_as_originals(base, side) for side in sides]
            sides = [
                with_twins_across_sides(base, *sides),
                with_twins_across_sides(base, *sides[::-1]),
            ]
            repeated = {id_ for id_ in base if [*base.values()].count(base[id_]) > 1}
            restacked = [moved | repeated for moved in restacked]
        results.append(are_rows_right(base, *sides, restacked, found[part], shown[part]))
    return all(results)


def conflicting_moves(versions):
    """For each room or thing that one side moved, and the other didn't leave be: its screens."""
    base = versions[0]
    for side, opposite in (versions[1:], versions[:0:-1]):
        for number in SCREENS:
            homes = [
                {n for n, room in version.known.rooms.items() if room.id == number}
                for version in (side, opposite)
            ]
            is_gone = number not in homes[0] | homes[1] and any(base.looks(number)[0])
            is_whole = any(
                side.looks(n) == base.looks(number) != opposite.looks(n) for n in homes[0]
            )
            if is_gone and homes[0] != homes[1] and is_whole:
                yield {number, *homes[0], *homes[1]}
            for id_ in (id_ for things in side.things(number) for id_ in things):
                origin = side.known.carried.get(id_, ())
                if origin[:1] == ("base",) and origin[1] != number:
                    was, now = (
                        v.things(origin[1])[origin[2]].get(origin) for v in (base, opposite)
                    )
                    if was != now:
                        yield {number, origin[1]}


def _outcome(check, *arguments):
    try:
        return "right" if check(*arguments) else "wrong"
    except TrueConflict:
        return "conflict"


def judged(versions, merged, conflicted_names):
    """A verdict for stage.toml and for each screen, given the files left conflicted."""
    truth = _outcome(is_manifest_right, versions, merged)
    verdicts = {MANIFEST: _verdict(truth, MANIFEST in conflicted_names)}
    entries = expected_types(versions) if verdicts[MANIFEST] == "right" else None

    def types(key, stage=None):
        """While stage.toml is unsettled, types can't be told apart."""
        return entries and (entry_of(stage, key) if stage else entries.get(key))

    for number in SCREENS:
        is_conflicted = bool({level_name(number), backdrop_name(number)} & conflicted_names)
        verdict = _verdict(
            _outcome(is_screen_right, versions, merged, number, False, types), is_conflicted
        )
        if (
            verdict in ("wrong", "missed")
            and _outcome(is_screen_right, versions, merged, number, True, types) == "right"
        ):
            verdict = "twin"
        verdicts[number] = verdict
    for screens in conflicting_moves(versions):
        asked = [number for number in screens if verdicts[number] in ("caught", "needless")]
        verdicts["moves", *screens] = "caught" if asked else "missed"
    return verdicts


def _verdict(truth, is_conflicted):
    if is_conflicted:
        return "caught" if truth == "conflict" else "needless"
    return "missed" if truth == "conflict" else truth
