"""Random edits. Each gives our commands, and makes by hand the change that Tiled should see."""

from contextlib import suppress
from copy import deepcopy

from tests.maps.exports import exported, layers_in
from tui_editor.core.editor.command import quoted

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLAGS = 1 << 28  # the lowest of them
WORDS = ("gate", "two words", "é漢😀", '<a href="x">&amp;\'', "a/b\\c", "]]>", "12", "true")
VALUES = {"int": (0, -7, 2**31 - 1), "float": (0.5, -12.25), "bool": (True, False), "string": WORDS}
SHAPES = {"gid", "template", "ellipse", "point", "polygon", "polyline", "text"}


class NothingToEdit(Exception):
    pass


class Predictor:
    def __init__(self, tree, chance):
        self.tree, self.chance = tree, chance
        self.lines = []
        gids = {gid for layer in self.layers() for gid in layer.get("cells", {}).values()}
        self.gids = sorted({gid % FLAGS for gid in gids})
        for number, layer in enumerate(self.layers(), start=1):
            if layer.pop("locked", False):
                self.say("layer-locked", "off", f"#{number}")

    def layers(self):
        return [layer for layer, _ in layers_in(self.tree)]

    def say(self, *words):
        self.lines.append(" ".join(quoted(w) if isinstance(w, str) else str(w) for w in words))

    def one_of(self, choices):
        if not choices:
            raise NothingToEdit
        return self.chance.choice(choices)

    def new_id(self, counter):
        self.tree[counter] += 1
        return self.tree[counter] - 1

    def shift(self):
        return self.chance.randint(-40, 40), self.chance.randint(-40, 40)

    def pick(self, fits=lambda thing: True):
        """An object, and the list that it is in."""
        lists = [layer["objects"] for layer in self.layers() if "objects" in layer]
        rows = enumerate(((thing, things) for things in lists for thing in things), start=1)
        row, found = self.one_of([(row, found) for row, found in rows if fits(found[0])])
        self.say("pick", "object", row)
        return found

    def choose(self, fits=lambda layer: True):
        layers = enumerate(self.layers(), start=1)
        number, layer = self.one_of([(number, layer) for number, layer in layers if fits(layer)])
        self.say("layer", f"#{number}")
        return layer, f"#{number}"

    def choose_tiles(self):
        self.one_of(self.gids)
        return self.choose(lambda layer: "cells" in layer)

    def gid(self):
        flips = self.chance.choice((0, 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_DIAGONAL))
        return self.chance.choice(self.gids) | flips

    def cell(self):
        if self.tree["infinite"]:
            return self.shift()
        return self.chance.randrange(self.tree["width"]), self.chance.randrange(self.tree["height"])

    def holds(self, x, y):
        tree = self.tree
        return tree["infinite"] or (0 <= x < tree["width"] and 0 <= y < tree["height"])


def is_whole_box(thing):
    numbers = [thing.get(name, 0) for name in ("x", "y", "width", "height")]
    is_whole = all(number == int(number) for number in numbers) and min(numbers[2:]) > 0
    return is_whole and not (SHAPES & thing.keys() or thing["rotation"])


def move(edits):
    (thing, _), (dx, dy) = edits.pick(), edits.shift()
    edits.say("move-by", dx, dy)
    thing.update(x=thing["x"] + dx, y=thing["y"] + dy)


def rename(edits):
    (thing, _), word = edits.pick(), edits.one_of(WORDS)
    command, field = edits.one_of([("name", "name"), ("class", "type")])
    edits.lines.append(f"{command} {quoted(word)}")
    thing[field] = word


def set_property(edits):
    (thing, _), type_ = edits.pick(), edits.one_of(list(VALUES))
    name = edits.one_of([*thing["properties"], "aaa", "zzz", "a b"])
    value = edits.one_of(VALUES[type_])
    edits.say("set-as", type_, name, str(value).lower() if type_ == "bool" else value)
    thing["properties"][name] = {"type": type_, "value": value}


def unset_property(edits):
    thing, _ = edits.pick(lambda thing: thing["properties"])
    name = edits.one_of(list(thing["properties"]))
    edits.say("unset", name)
    del thing["properties"][name]


def flip(edits):
    thing, _ = edits.pick(lambda thing: "gid" in thing and thing.get("rotation") == 0)
    command, flag = edits.one_of([("flip", FLIP_X), ("flip --vertical", FLIP_Y)])
    edits.lines.append(command)
    thing["gid"] ^= flag


def resize(edits):
    thing, _ = edits.pick(is_whole_box)
    thing.update(width=edits.chance.randint(1, 99), height=edits.chance.randint(1, 99))
    edits.say("size", thing["width"], thing["height"])


def move_point(edits):
    thing, _ = edits.pick(lambda thing: "polygon" in thing and thing.get("rotation") == 0)
    index = edits.chance.randrange(len(thing["polygon"]))
    edits.say("pick-point", index + 1)
    edits.lines += ["nudge-point right", "nudge-point up", "deselect"]
    thing["polygon"][index]["x"] += 1
    thing["polygon"][index]["y"] -= 1


def delete(edits):
    thing, things = edits.pick()
    edits.say("delete")
    things.remove(thing)


def duplicate(edits):
    thing, things = edits.pick()
    edits.say("duplicate")
    things.append(deepcopy(thing) | {"id": edits.new_id("nextobjectid")})


def restack(edits):
    (thing, things), end = edits.pick(), edits.one_of(["front", "back"])
    edits.say("stack", end)
    things.remove(thing)
    things.insert(0 if end == "back" else len(things), thing)


def paint(edits):
    (layer, name), cell, gid = edits.choose_tiles(), edits.cell(), edits.gid()
    edits.say("tile", name, *cell, gid)
    layer["cells"][cell] = gid


def erase(edits):
    layer, name = edits.choose(lambda layer: layer.get("cells"))
    cell = edits.one_of(list(layer["cells"]))
    edits.say("tile", name, *cell, 0)
    del layer["cells"][cell]


def paint_rectangle(edits):
    (layer, _), (left, top), gid = edits.choose_tiles(), edits.cell(), edits.gid()
    width, height = edits.chance.randint(1, 20), edits.chance.randint(1, 5)
    edits.lines += [f"brush {gid}", f"cell {left} {top}", f"rectangle {width} {height}"]
    cells = [(x, y) for x in range(left, left + width) for y in range(top, top + height)]
    layer["cells"].update({cell: gid for cell in cells if edits.holds(*cell)})


def flood(edits):
    layer, _ = edits.choose(lambda layer: layer.get("cells"))
    cells, gid = layer["cells"], edits.gid()
    start = edits.one_of(list(cells))
    edits.lines += [f"brush {gid}", "fill {} {}".format(*start)]
    old, waiting = cells[start], [start]
    while waiting and old != gid:
        x, y = waiting.pop()
        if cells.get((x, y)) == old:
            cells[x, y] = gid
            waiting += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def replace(edits):
    layer, _ = edits.choose(lambda layer: layer.get("cells"))
    cells = layer["cells"]
    old, new = edits.one_of(list(cells.values())) % FLAGS, edits.one_of(edits.gids)
    edits.say("replace", old, new)
    cells.update({cell: gid - old + new for cell, gid in cells.items() if gid % FLAGS == old})


def stamp(edits):
    layer, _ = edits.choose(lambda layer: layer.get("cells"))
    cells = layer["cells"]
    left, top = edits.one_of([(x, y) for x, y in cells if edits.holds(x + 2, y + 1)])
    x, y = edits.cell()
    edits.lines += [f"select-tiles {left} {top} 3 2", "copy", "deselect", f"paint {x} {y}"]
    block = {(dx, dy): cells.get((left + dx, top + dy)) for dx in range(3) for dy in range(2)}
    for (dx, dy), gid in block.items():
        if gid and edits.holds(x + dx, y + dy):
            cells[x + dx, y + dy] = gid


def add_box(edits):
    layer, _ = edits.choose(lambda layer: "objects" in layer and not is_shifted(edits.tree))
    area = dict(zip(("x", "y", "width", "height"), (*edits.shift(), 7, 9), strict=True))
    edits.say("box", *area.values())
    blank = {"name": "", "type": "", "rotation": 0, "visible": True, "properties": {}}
    layer["objects"].append(area | blank | {"id": edits.new_id("nextobjectid")})


def is_shifted(tree):
    return any(layer.get("offsetx") or layer.get("offsety") for layer, _ in layers_in(tree))


def toggle_layer(edits):
    layer, _ = edits.choose()
    layer["visible"] = not layer["visible"]
    edits.say("layer-visible", "on" if layer["visible"] else "off")


def rename_layer(edits):
    layer, _ = edits.choose()
    layer["name"] = f"{edits.one_of(WORDS)} {len(edits.lines)}"
    edits.say("rename-layer", layer["name"])


def add_layer(edits):
    below, _ = edits.choose(lambda layer: layer["type"] != "group")
    sort, name = edits.one_of(["tiles", "objects"]), f"new {len(edits.lines)}"
    edits.say("add-layer", sort, name)
    layer = {"id": edits.new_id("nextlayerid"), "name": name, "opacity": 1, "visible": True}
    layer |= {"x": 0, "y": 0}
    if sort == "objects":
        layer |= {"type": "objectgroup", "draworder": "topdown", "objects": []}
    else:
        sizes = () if edits.tree["infinite"] else ("width", "height")
        layer |= {"type": "tilelayer", "cells": {}} | {side: edits.tree[side] for side in sizes}
    siblings = next(siblings for each, siblings in layers_in(edits.tree) if each is below)
    siblings.insert(siblings.index(below) + 1, layer)


EDITS = (
    *(move, rename, set_property, unset_property, flip, resize, move_point, delete, duplicate),
    *(restack, add_box, paint, erase, paint_rectangle, flood, replace, stamp),
    *(toggle_layer, rename_layer, add_layer),
)


def predicted(path, chance, edits=EDITS):
    """Each sort of edit that the map allows, in a random order, and some of them twice."""
    predictor = Predictor(exported(path), chance)
    for make_edit in chance.sample(edits, len(edits)) + chance.choices(edits, k=10):
        with suppress(NothingToEdit):
            make_edit(predictor)
    assert predictor.lines
    return predictor
