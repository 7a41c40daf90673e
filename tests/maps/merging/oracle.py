"""The right result of merging two histories of a map, from who each layer and object really is.

A version is a table of facts, each about one named thing. Places are those of the first version,
tiles name their tileset, and references name their object, so that numbering can't matter.
"""

from collections import Counter

from .plain_maps import TILE

EDGES = ("left", "top", "right", "bottom")


class NoRightResultError(Exception):
    pass


def facts(whole, base=None):
    """A reference to an object that has gone since the base still names that."""
    objects = [*(base or whole).all("object"), *whole.all("object")]
    names = {thing.id: thing.name for thing in objects if thing.id}
    dx, dy = whole.origin
    width, height = whole.size
    found = {("map", "edge", edge): at for edge, at in _edges(-dx, -dy, width, height)}
    found |= {("map", "tileset", source): True for source in whole.tilesets}
    for thing in (whole, *whole.walk()):
        name, fields = thing.name, dict(thing.fields)
        if thing is whole:
            del fields["width"], fields["height"]
        elif thing.sort == "object":
            place = fields.pop("x", 0) - dx * TILE, fields.pop("y", 0) - dy * TILE
            found[name, "field", "place"] = tuple(round(each, 6) for each in place)
        found[name, "sort"] = thing.sort
        found |= {(child.name, "parent"): name for child in thing.children}
        found |= {(name, "field", key): value for key, value in fields.items()}
        found |= {(name, "note", note): True for note in thing.notes}
        found |= {(name, "cell", (x - dx, y - dy)): tile for (x, y), tile in thing.cells.items()}
        for key, typed in thing.properties.items():
            found |= _property_facts((name, "property", key), typed, names)
    return found


def _edges(left, top, width, height):
    return zip(EDGES, (left, top, left + width, top + height), strict=True)


def _property_facts(key, typed, names):
    kind, value = typed
    if kind != "class":
        return {key: _named(typed, names)}
    return {key: (kind, None)} | {(*key, name): _named(each, names) for name, each in value.items()}


def _named(typed, names):
    kind, value = typed
    if kind == "list":
        return kind, tuple(_named(item, names) for item in value)
    return ("to", names[value]) if kind == "object" and value in names else typed


def _targets(value):
    if isinstance(value, tuple) and value[0] == "to":
        yield value[1]
    elif isinstance(value, tuple) and value[0] == "list":
        for item in value[1]:
            yield from _targets(item)


def _unnamed(value, ids):
    if isinstance(value, tuple) and value[0] == "list":
        return "list", tuple(_unnamed(item, ids) for item in value[1])
    return next((("object", ids[name]) for name in _targets(value) if name in ids), value)


def right_result(base, ours, theirs, winner=None):
    """The merged facts. Raises NoRightResultError where someone has to choose.

    A side that is the `winner` has been chosen wherever both set one fact.
    """
    old, mine, other = (facts(version, base) for version in (base, ours, theirs))
    merged = {}
    for key in old.keys() | mine.keys() | other.keys():
        was, here, there = old.get(key), mine.get(key), other.get(key)
        if was != here != there != was:
            if not winner or key[1] == "edge":
                raise NoRightResultError(key)
            here = there if winner == "theirs" else here
        if (value := there if here == was else here) is not None:
            merged[key] = value
    for remover, keeper in ((mine, other), (other, mine)):
        for key in old.keys() - keeper.keys():  # such as a property, from what the other removed
            is_cut_off = key[1] == "cell" and not (
                _holds(keeper, key[2]) and _holds(remover, key[2])
            )
            if (key[0], "sort") in keeper and (key[0], "sort") not in remover and not is_cut_off:
                raise NoRightResultError(key)
    gone = {each.name: each.id for each in base.all("object") if (each.name, "sort") not in merged}
    for key, value in list(merged.items()):
        # A side may remove an object and leave a reference to it, which is then just a number.
        sides = [side for side in (mine, other) if key in side]
        left = {
            name: id_
            for name, id_ in gone.items()
            if any((name, "sort") not in side and name in _targets(side[key]) for side in sides)
        }
        value = merged[key] = _unnamed(value, left)
        _require_sound(key, value, merged, base.is_infinite)
        if key[1] == "cell" or key[1:] == ("field", "gid"):
            merged["map", "tileset", value[0]] = True  # one that is in use stays
    return merged


def _require_sound(key, value, merged, is_infinite):
    needed = [key[0], *_targets(value)]
    if key[1] == "parent":
        while value != "map":
            if value in needed or (value, "parent") not in merged:
                raise NoRightResultError(key)
            needed.append(value)
            value = merged[value, "parent"]
    if any((name, "sort") not in merged for name in needed):
        raise NoRightResultError(key)
    if len(key) == 4 and merged.get(key[:3]) != ("class", None):
        raise NoRightResultError(key)
    if key[1] == "cell" and not is_infinite and not _holds(merged, key[2]):
        raise NoRightResultError(key)


def _holds(found, cell):
    left, top, right, bottom = (found["map", "edge", edge] for edge in EDGES)
    return left <= cell[0] < right and top <= cell[1] < bottom


def portraits(found):
    """What each thing is like, with no name in it: all that a file can show."""
    own = {}
    for (name, *key), value in found.items():
        own.setdefault(name, {})[tuple(key)] = value

    def outline(name):
        return frozenset(each for each in own[name].items() if each[0][0] in ("sort", "field"))

    def shown(key, value):
        if key == ("parent",):
            return outline(value), shown(key, own[value][key]) if key in own[value] else None
        if isinstance(value, tuple) and value[0] == "list":
            return tuple(shown((), item) for item in value[1])
        return outline(value[1]) if list(_targets(value)) else value

    return {
        name: frozenset((key, shown(key, value)) for key, value in table.items())
        for name, table in own.items()
    }


def faults(result, right, base, ours, theirs):
    """How a merged file differs from the right result."""
    result.name = "map"
    for number, thing in enumerate(result.walk()):
        thing.name = number
    result.origin = tuple(
        mine + other - old if mine != other else mine
        for old, mine, other in zip(base.origin, ours.origin, theirs.origin, strict=True)
    )
    got, wanted = portraits(facts(result)), portraits(right)
    have, want = Counter(got.values()), Counter(wanted.values())
    # What both sides added is there once, which can't be told from twice.
    if have.keys() != want.keys() or any(not want[each] <= 2 * have[each] for each in want):
        return [*(have - want), "instead of", *(want - have)]
    if have - want:
        return ["too many of", *(have - want)]
    true_names = {portrait: name for name, portrait in wanted.items() if want[portrait] == 1}
    order = [true_names.get(got[thing.name]) for thing in result.walk()]
    return [*numbering_faults(result), *_order_faults(order, right, base, ours, theirs)]


def _order_faults(order, right, base, ours, theirs):
    """Where only one side rearranged a list, its order holds."""

    def listed(whole, parent):
        holder = next((each for each in (whole, *whole.walk()) if each.name == parent), None)
        return [child.name for child in holder.children] if holder else []

    def agree(one, other):
        return [name for name in one if name in other] == [name for name in other if name in one]

    for parent in {value for key, value in right.items() if key[1] == "parent"}:
        old, mine, other = (listed(whole, parent) for whole in (base, ours, theirs))
        now = [name for name in order if right.get((name, "parent")) == parent]
        for side, opposite in ((mine, other), (other, mine)):
            both_added = set(side) & set(opposite) - set(old)
            if agree(opposite, old) and not both_added and not agree(now, side):
                yield "order", parent, now, side


def numbering_faults(whole):
    objects = whole.all("object")
    layers = [thing for thing in whole.walk() if thing.sort != "object"]
    for things, following in ((objects, whole.next_object), (layers, whole.next_layer)):
        ids = [thing.id for thing in things if thing.id]
        if len(set(ids)) != len(ids) or (ids and max(ids) >= following):
            yield "ids", ids, following
