"""Made-up maps, and edits to them as other programs make them."""

from copy import deepcopy

from .plain_maps import TAGS, TILE, PlainMap, Thing

TILE_COUNTS = {"ground.tsx": 16, "props.tsx": 8, "water.tsx": 4, "cave.tsx": 12, "sky.tsx": 6}
CLASSES = ("enemy", "enemy", "door", "torch", "block")
LAYER_NAMES = ("floor", "leaves", "leaves", "things", "sky", "back", "front")
ENCODINGS = ("csv", "base64", "zlib", "gzip")
_ROOM = 16  # gids that each tileset is given at least


def first_map(chance):
    fields = {"orientation": "orthogonal", "width": 12, "height": 8}
    whole = PlainMap("map", fields | {"tilewidth": TILE, "tileheight": TILE}, name="map")
    whole.is_json, whole.is_infinite = chance.random() < 0.35, chance.random() < 0.2
    whole.next_object = whole.next_layer = int(chance.random() < 0.6)
    whole.tilesets = {"ground.tsx": 1, "props.tsx": 1 + _ROOM}
    hand = Hand(chance, whole, "base")
    for sort in ("tilelayer", "objectgroup", *chance.choices(list(TAGS), k=3)):
        hand.add_layer(sort)
    for edit in [hand.add_object] * chance.randint(2, 7) + [hand.paint] * 14:
        edit()
    for edit in (hand.add_row, hand.link, hand.annotate, hand.set_property, hand.nest_property):
        if chance.random() < 0.6:
            edit()
    return whole


def references(properties):
    """Each reference, as its holder and its key there."""
    keys = range(len(properties)) if isinstance(properties, list) else list(properties)
    for key in keys:
        kind, value = properties[key]
        if kind == "object":
            yield properties, key
        elif kind in ("class", "list"):
            yield from references(value)


class Hand:
    """Each public method is one edit. One that finds nothing to work on raises IndexError."""

    def __init__(self, chance, whole, author):
        self.chance, self.map, self.author = chance, whole, author

    def _any(self, *sorts):
        return self.chance.choice(self.map.all(*sorts or ("object", *TAGS)))

    def _holder(self):
        return self.chance.choice([self.map, *self.map.walk(), *self.map.all("object")])

    def _tile(self):
        source = self.chance.choice(list(self.map.tilesets))
        flips = self.chance.choice((0, 0, 0, 0x80000000))
        return source, self.chance.randrange(TILE_COUNTS[source]), flips

    def _cell(self):
        width, height = self.map.size
        beyond = 5 if self.map.is_infinite else 0
        return self.chance.randrange(-beyond, width + beyond), self.chance.randrange(height)

    def _put(self, thing, parent, at=None):
        thing.name, thing.id = (self.author, self.chance.random()), 0
        if self.map.next_object:
            self._number(thing)
        parent.children.insert(len(parent.children) if at is None else at, thing)

    def _number(self, thing):
        counter = "next_object" if thing.sort == "object" else "next_layer"
        thing.id = getattr(self.map, counter)
        setattr(self.map, counter, thing.id + 1)

    def _remove(self, thing):
        self.map.parent_of(thing).children.remove(thing)
        forget_missing(self.map)

    # Objects

    def add_object(self):
        x, y = self._cell()
        fields = {"type": self.chance.choice(CLASSES), "x": x * TILE, "y": y * TILE + 0.5}
        fields |= self.chance.choice(
            [
                *[{"width": 16, "height": 16}] * 3,
                {"width": 16, "height": 32, "name": self.chance.choice(("main", "exit", "boss"))},
                {"width": 16, "height": 16, "gid": self._tile()},
                {"polygon": ((0, 0), (8, 0), (8, 8))},
                {"point": True},
            ]
        )
        thing = Thing("object", {key: value for key, value in fields.items() if value})
        self._put(thing, self._any("objectgroup"))
        return thing

    def add_row(self):
        first = self.add_object()
        for step in (1, 2, 3):
            copy = deepcopy(first)
            _nudge(copy, step * TILE, 0)
            self._put(copy, self.map.parent_of(first))

    def add_linked_pair(self):
        self.link(self.add_object(), self.add_object())

    def move_object(self):
        _nudge(
            self._any("object"), self.chance.choice((-32, 3, 16, 48)), self.chance.choice((0, 8))
        )

    def move_class(self):
        class_ = self._any("object").fields.get("type")
        for thing in self.map.all("object"):
            if thing.fields.get("type") == class_:
                _nudge(thing, TILE, 0)

    def change_object(self):
        key, value = self.chance.choice(
            [("name", "gate"), ("name", "key"), ("type", "chest"), ("rotation", 90), ("width", 40)]
        )
        self._any("object").fields[key] = value

    def remove_object(self):
        self._remove(self._any("object"))

    def rehome_object(self):
        thing, layer = self._any("object"), self._any("objectgroup")
        self.map.parent_of(thing).children.remove(thing)
        layer.children.append(thing)

    def restack(self):
        thing = self._any()
        siblings = self.map.parent_of(thing).children
        siblings.remove(thing)
        siblings.insert(self.chance.randint(0, len(siblings)), thing)

    # Properties, and what Tiled doesn't know

    def set_property(self):
        value = self.chance.choice([("int", 96), ("int", 7), ("string", "a <b>"), ("bool", True)])
        self._holder().properties[self.chance.choice(("patrol", "hp"))] = value

    def nest_property(self):
        holder = self.chance.choice([self.map, self._any("object")])
        _, members = holder.properties.setdefault("stats", ("class", {}))
        members[self.chance.choice("ab")] = "string", self.chance.choice("xyz")

    def unset_property(self):
        holder = self.chance.choice([each for each in self.map.walk() if each.properties])
        del holder.properties[self.chance.choice(list(holder.properties))]

    def link(self, source=None, target=None):
        source, target = source or self._holder(), target or self._any("object")
        reference = "object", target.id
        forms = [("target", reference), ("route", ("list", [("int", target.id), reference]))]
        if not self.map.is_json:
            forms.append(("wire", ("class", {"to": reference})))
        if target.id:
            source.properties.update([self.chance.choice(forms)])

    def annotate(self):
        holder, word = self._holder(), f"{self.author} {self.chance.randrange(999)}"
        if self.chance.random() < 0.4:
            holder.fields["custom"] = word
        else:
            holder.notes.append(self.chance.choice(("#", "")) + word)

    def remove_note(self):
        self.chance.choice(
            [each for each in (self.map, *self.map.walk()) if each.notes]
        ).notes.pop()

    # Tiles and tilesets

    def paint(self):
        layer, (x, y), tile = self._any("tilelayer"), self._cell(), self._tile()
        for column in range(x, min(x + self.chance.randint(1, 5), self.map.size[0])):
            layer.cells[column, y] = tile if self.chance.random() < 0.6 else self._tile()

    def erase(self):
        layer = self._any("tilelayer")
        del layer.cells[self.chance.choice(sorted(layer.cells))]

    def add_tileset(self):
        source = self.chance.choice([name for name in TILE_COUNTS if name not in self.map.tilesets])
        self.map.tilesets[source] = max(self.map.tilesets.values()) + _ROOM
        self._any("tilelayer").cells[self._cell()] = source, 1, 0

    def remove_tileset(self):
        source = self.chance.choice(list(self.map.tilesets)[1:])
        for thing in list(self.map.walk()):
            thing.cells = {at: tile for at, tile in thing.cells.items() if tile[0] != source}
            if thing.fields.get("gid", "?")[0] == source:
                self._remove(thing)
        del self.map.tilesets[source]
        self.renumber_gids()

    def renumber_gids(self):
        room = _ROOM + self.chance.choice((0, 4))
        self.map.tilesets = {name: 1 + room * at for at, name in enumerate(self.map.tilesets)}

    # Layers

    def add_layer(self, sort=None):
        layer = Thing(sort or self.chance.choice(list(TAGS)))
        layer.fields["name"] = self.chance.choice(LAYER_NAMES)
        layer.encoding = self.chance.choice(ENCODINGS)
        parent = self.chance.choice([self.map, *self.map.all("group")])
        self._put(layer, parent, self.chance.randint(0, len(parent.children)))

    def change_layer(self):
        key, value = self.chance.choice([("name", "cave"), ("name", "leaves"), ("opacity", 0.5)])
        self._any(*TAGS).fields[key] = value

    def remove_layer(self):
        self._remove(self._any(*TAGS))

    def regroup(self):
        layer = self._any(*TAGS)
        self.map.parent_of(layer).children.remove(layer)
        self.chance.choice([self.map, *self.map.all("group")]).children.append(layer)

    def change_encoding(self):
        self._any("tilelayer").encoding = self.chance.choice(ENCODINGS)

    # The whole map

    def resize(self):
        left, top, right, bottom = self.chance.choices((0, 0, 0, 2, 3, -1), k=4)
        whole, (width, height) = self.map, self.map.size
        if whole.is_infinite:
            return
        width, height = width + left + right, height + top + bottom
        whole.fields |= {"width": width, "height": height}
        whole.origin = whole.origin[0] + left, whole.origin[1] + top
        for thing in whole.walk():
            moved = (((x + left, y + top), tile) for (x, y), tile in thing.cells.items())
            thing.cells = {at: tile for at, tile in moved if _is_within(at, width, height)}
            if thing.sort == "object":
                _nudge(thing, left * TILE, top * TILE)

    def save_again(self):
        """As Tiled does, which gives ids to all that had none."""
        self.map.style = (self.map.style + self.chance.choice((1, 2))) % 3
        self.map.next_object = self.map.next_object or 1
        self.map.next_layer = self.map.next_layer or 1
        for thing in self.map.walk():
            if not thing.id:
                self._number(thing)


def forget_missing(whole):
    """Clear the references to objects that are gone."""
    ids = {thing.id for thing in whole.all("object")}
    for thing in (whole, *whole.walk()):
        for holder, key in references(thing.properties):
            if holder[key][1] not in ids:
                holder[key] = "object", 0


def _nudge(thing, dx, dy):
    for key, step in (("x", dx), ("y", dy)):
        if value := thing.fields.pop(key, 0) + step:
            thing.fields[key] = value


def _is_within(cell, width, height):
    return 0 <= cell[0] < width and 0 <= cell[1] < height


RAW_EDITS = [name for name in vars(Hand) if not name.startswith("_")]
