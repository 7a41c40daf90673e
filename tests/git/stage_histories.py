"""Random stages, and random edits to them by the real commands, with each thing's identity."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import chain, count
from math import dist

from PIL import Image

from tests.helpers.documents import CANDLE
from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.documents.storage.draft import Draft
from tui_editor.core.scene.plane import rows_by_layer
from tui_editor.core.scene.words import pick_line
from tui_editor.core.stage.changes.alignment import nature
from tui_editor.core.stage.changes.manifest_edits import new_stage, with_chapters, with_objects
from tui_editor.core.stage.editor.things.plane import OBJECTS
from tui_editor.core.stage.model.screen import Placed, Screen

SCREENS = range(1, 6)
FLOOR = Rect(0, 60, 96, 4)
WAYS = ["left", "right", "up", "down"]
NAMES = ["owl", "moth", "newt"]
PROPERTIES = [*NAMES, "weight", "hp", "mp"]

# Every command that can change a stage, and the lines that use it. Words in braces are random.
# `pick` selects a few things first, and `pick-all` those of a type, or everything.
IN_PLACE = {
    "move": "{pick}; move {way}",
    "nudge": "{pick}; nudge {way}",
    "move-by": "{pick-all}; move-by {step} 0",
    "move-to": "{pick}; move-to {point}",
    "snap": "{pick}; grid-size 16 --view; snap",
    "align": "{pick-three}; align {alignment}",
    "distribute": "{pick-three}; distribute across",
    "start": "{pick}; start {small} 1",
    "replace": "replace {type} {type} {stage}",
    "edge": "{pick}; edge {side} 1",
    "size": "{pick}; size {size}",
    "name": "{pick}; name {name}",
    "class": "{pick}; class {name}",
    "flip": "{pick}; flip",
    "set": "{pick}; set {name} {small}",
    "set-as": "{pick}; set-as float weight {small}",
    "unset": "{pick}; set hp 1; set mp 1; unset hp",
    "go": "{pick}; pick-edge; go up",
    "mouse": "{pick}; mouse press {here}; mouse drag {cell}; mouse release {cell}",
}
# These may take a thing over an edge.
MOVING = {"move", "nudge", "move-by", "move-to", "snap", "align", "distribute", "mouse", "repeat"}
ADDING = {
    "place": "place {type} {point}",
    "row": "cursor {point}; row {type} 3 8 0",
    "grid": "cursor {point}; grid {type} 2 2 8 8",
    "box": "box {point} {size}",
    "draw-box": "cursor {point}; draw-box; go right; draw-box",
    "confirm": "cursor {point}; draw-box; go down; confirm",
    "paste": "{pick}; copy; screen {screen}; paste",
    "land": "{pick}; duplicate {point}; cursor {point}; land",
    "duplicate": "{pick}; duplicate",
}
OTHER_EDITS = {
    "delete": "{pick}; delete",
    "cut": "{pick}; cut; paste {point}",
    "stack": "{pick}; stack {stacking}",
    "copy-screen": "copy-screen {screen}",
    "paste-screen": "copy-screen; screen {screen}; paste-screen",
    "swap-screens": "swap-screens {screen}",
    "clear-screen": "clear-screen",
    "backdrop": "backdrop {backdrop}",
    "title": "title {name}",
    "screen-size": "screen-size 9{small}x64",
    "tick-rate": "tick-rate 2{small}",
    "walker": "walker jump 2{small}",
    "chapter": "chapter {chapter} {screens}",
    "chapter-rename": "chapter-rename {chapter} {name}",
    "chapter-remove": "chapter-remove {chapter}",
    "music": "music {name}.ogg",
    "object-add": "object-add {art} {name}; place {newest} {point}",
    "object-rename": "object-rename {type} {name}",
    "object-remove": "replace {last} {first} --stage; object-remove {last}",
    "object-renumber": "object-renumber {type} {number}",
    "object-restore": "replace {last} {first} --stage; object-remove {last}; object-restore 4",
    "hold": "hold {type} {small}",
    "drift": "drift {type} {small}",
    "wrap": "wrap {type}",
    "grid-size": "grid-size 1{small}",
    "period": "period {type} {small}",
    "glyph": "glyph {type} {name}",
    "cut-frames": "cut-frames {type} 2x2",
    "property": "property {type} {name} {small}",
    "undo": "place {type} {point}; {pick}; delete; undo",
    "redo": "{pick}; delete; undo; redo",
    "repeat": "{pick}; nudge {way}; repeat",
}
EDITS = IN_PLACE | ADDING | OTHER_EDITS
# Edits that can give the same bytes as one of those above, which chance alone would seldom try.
LOOK_ALIKES = [
    "{pick-one}; delete; {its-like}",
    "{pick-one}; delete; {its-like}; stack {stacking}",
    "{pick-one}; duplicate; {the-original}; move-to {point}",
    "{pick-one}; move-to {point}; replace {its-type} {type}; stack {stacking}",
    "swap-screens {screen}; {pick}; move {way}",
    "{pick-one}; cut; screen {screen}; paste {point}",
    "{pick}; move-by 96 0",
    "replace {last} {first} --stage; object-remove {last}; object-add {art} {name}",
]
COMMON = ["place", "box", "delete", "move", "move-to", "stack", "set"]

# The commands that are left out, and why.
LEFT_OUT = {
    "moves the cursor, or selects": (
        "cursor screen next-screen next pick cycle mark corner select select-all select-same "
        "find deselect fine gridlines pick-edge neighbour copy "
        "mark-screens mark-corner unmark-screens"
    ),
    "only shows something": (
        "uses list zoom pan layer schematic play pause stop step tick speed faster slower overview "
        "leave object browse help problems panel theme ascii redraw cancel picture terminal "
        "suspend zoom-overview reach reach-list reach-off"
    ),
    "plays a walk": "walk run halt jump inch drop door restart end-walk no-editing",
    "only starts another command": "configure command-line palette properties edit-property",
    "is part of merging": "conflict resolve",
}


@dataclass
class Room:
    """A copy of a room is that room, so that one copied back is in its own place again."""

    id: object
    boxes: list = field(default_factory=list)
    objects: list = field(default_factory=list)
    restacked: set = field(default_factory=set)
    is_copy: bool = False

    @property
    def parts(self):
        return self.boxes, self.objects


@dataclass
class Identities:
    rooms: dict  # by screen
    types: set  # the numbers that still mean what they meant in the base
    chapters: dict  # by present name: its name in the base
    carried: dict = field(default_factory=dict)  # by a pasted thing's id: that of the one cut


def write_art(folder):
    """Files to add to a stage. Two of them have one name."""
    for at, colour in enumerate(["red", "blue"]):
        (folder / colour).mkdir()
        (folder / colour / "sheet.txt").write_text(CANDLE.replace("white", colour))
        Image.new("RGB", (2, 2), colour).save(folder / f"{at}.png")


def random_point(chance):
    return 8 * chance.randrange(12), 8 * chance.randrange(7)


def random_room(chance):
    boxes = [FLOOR] * (chance.random() < 0.8)
    boxes += [Rect(*random_point(chance), 8, 8) for _ in range(chance.randrange(4))]
    objects = [
        Placed(chance.randint(1, 3), *random_point(chance)) for _ in range(chance.randrange(8))
    ]
    if chance.random() < 0.25:
        x, y = random_point(chance)
        objects += [Placed(1, x + 8 * at, y) for at in range(3)]
    if objects and chance.random() < 0.1:
        objects.append(chance.choice(objects))
    if chance.random() < 0.3:
        named = chance.sample(range(len(objects)), len(objects) // 2)
        for at, name in zip(named, chance.sample(NAMES, 3), strict=False):
            objects[at] = objects[at]._replace(name=name, properties={"hp": 2})
    return Screen(tuple(boxes), tuple(objects))


def empty_stage():
    stage = new_stage("Random", (96, 64))
    stage = stage.with_files({f"art/{n}.txt": Blob.of(CANDLE.encode()) for n in range(1, 5)})
    types = {n: {"name": f"type{n}", "art": f"art/{n}.txt"} for n in range(1, 5)}
    stage = with_chapters(with_objects(stage, types), {0: {"name": "One", "screens": "1-2"}})
    return with_chapters(stage, {1: {"name": "Two", "screens": "3"}})


def random_stage(chance, stage, folder):
    """Screens 1 to 3 are used. Some are near copies of screen 1, and some have backdrops."""
    for number in (1, 2, 3):
        room = random_room(chance)
        if number > 1 and chance.random() < 0.2:
            boxes, objects = stage.screen(1)
            room = Screen(boxes, (*objects[chance.randrange(2) :], *room.objects[:1]))
        stage = stage.with_screen(number, room)
        if chance.random() < 0.3:
            picture = (folder / f"{chance.randrange(2)}.png").read_bytes()
            stage = stage.with_files({f"backdrops/{number:03}.png": Blob.of(picture)})
    return stage.from_files(stage.files())


def first_identities(stage):
    rooms = {}
    for number in SCREENS:
        boxes, objects = (
            [("base", number, part, at) for at in range(len(rows))]
            for part, rows in enumerate(stage.screen(number))
        )
        rooms[number] = Room(number, boxes, objects)
    names = [chapter.name for chapter in stage.manifest.chapters]
    return Identities(rooms, set(stage.manifest.objects), {name: name for name in names})


class History:
    """One side's edits. What each command does to identities is stated here, and checked."""

    def __init__(self, side, workspace, stage, folder, chance):
        self.side, self.workspace, self.folder, self.chance = side, workspace, folder, chance
        self.tab = workspace.new_tab(
            Draft.of(workspace.kinds.format("stage"), folder, stage, stage.files())
        )
        self.known = first_identities(stage)
        workspace.last_edit = None
        self.lines, self.effective = [], set()
        self._serials, self._undone, self._done = count(), [], []
        self._copied = self._cut = self._picked = self._picked_row = None

    @property
    def stage(self):
        return self.tab.draft.document

    def edit(self, recipe=None):
        """Make one edit that changes the stage, or give up on a recipe that can't."""
        self.workspace.tabs, self.workspace.current = [self.tab], self.tab
        for _ in range(20):
            before = self.stage
            screen = self.chance.choice([1, 1, 1, 1, 1, 2, 2, 3, 4])
            try:
                for line in f"screen {screen}; deselect; {recipe or self._recipe()}".split("; "):
                    self._run(line.format_map(self).strip())
            except EditorError, IndexError:
                pass  # there was nothing for it to work on
            if self.stage is not before:
                return

    def _recipe(self):
        common = [EDITS[name] for name in COMMON]
        recipes = self.chance.choices([[*EDITS.values()], common, LOOK_ALIKES], [6, 3, 1])[0]
        return self.chance.choice(recipes)

    def __getitem__(self, word):
        chance, manifest = self.chance, self.stage.manifest
        if word.startswith("pick") or word == "the-original":
            return self._pick(word)
        words = {
            "way": lambda: chance.choice(WAYS),
            "step": lambda: chance.choice([-8, 8, 16, 3]),
            "point": lambda: "{} {}".format(*random_point(chance)),
            "size": lambda: chance.choice(["8 8", "16 8", "4 24"]),
            "small": lambda: chance.randint(1, 3),
            "alignment": lambda: chance.choice(["left", "top", "centre"]),
            "stacking": lambda: chance.choice(["raise", "lower", "front", "back"]),
            "side": lambda: chance.choice(["left", "right", "top", "bottom"]),
            "stage": lambda: chance.choice(["", "--stage"]),
            "here": lambda: "{} {}".format(
                *self.tab.context().camera.cell(self.tab.view.scene.cursor)
            ),
            "cell": lambda: f"{chance.randrange(10, 70)} {chance.randrange(20)}",
            "screen": lambda: chance.choice(SCREENS),
            "screens": lambda: chance.choice(["1", "2-3", "3", "4-5", "1-2"]),
            "chapter": lambda: chance.choice(["One", "Two", "Three"]),
            "name": lambda: chance.choice(NAMES),
            "number": lambda: chance.choice(["", "", 5]),
            "art": lambda: self.folder / chance.choice(["red", "blue"]) / "sheet.txt",
            "backdrop": lambda: chance.choice(["none", *sorted(self.folder.glob("*.png"))]),
            "type": lambda: chance.choice([*manifest.objects]),
            "first": lambda: next(iter(manifest.objects)),
            "last": lambda: [*manifest.objects][-1],
            "newest": lambda: self.tab.view.studied,
            "its-type": lambda: self._picked_row[0],
            "its-like": self._its_like,
        }
        return words[word]()

    def _its_like(self):
        row = self._picked_row
        if isinstance(row, Rect):
            return f"box {self['point']} {row.width} {row.height}"
        return f"place {row.type} {self['point']}"

    def _pick(self, word):
        screen, plane = self.stage.screen(self.tab.view.screen), self.tab.context().plane
        things = plane.refs()
        if word != "the-original":
            last_ones = [things[screen.key - 1], things[-1]]
            self._picked = self.chance.choice(things + last_ones * (word == "pick-one"))
            self._picked_row = screen[self._picked.layer][self._picked.row]
        self._run(pick_line(plane, self._picked))
        if word == "pick-all":
            return self.chance.choice(["select-all", "select-same", "select-same"])
        more = {"pick": self.chance.choice([0, 0, 0, 1]), "pick-three": 3}.get(word, 0)
        others = self.chance.sample(things, min(more, len(things)))
        scene = self.tab.view.scene._replace(selection=frozenset({self._picked, *others}))
        self.tab.view = self.tab.view.with_scene(scene)
        return ""

    def _run(self, line):
        if not line:
            return
        before, view, known = self.stage, self.tab.view, self.known
        self.workspace.execute(line)
        name, *words = line.split()
        if name == "copy-screen":
            self._copied = deepcopy(known.rooms[view.screen])
        if self.stage is before:
            return
        assert name in EDITS, f"{name} changed the stage"
        if self.stage.used_screens()[-1:] > [SCREENS[-1]]:
            self.workspace.execute("undo")
            self.tab.draft = replace(self.tab.draft, document=before)
            raise EditorError("it went over to a screen that isn't followed")
        self.effective.add(name)
        self.lines.append(f"{view.screen} {sorted(map(tuple, view.scene.selection))}: {line}")
        if name in ("undo", "redo"):
            source, target = (self._done, self._undone)[:: 1 if name == "undo" else -1]
            target.append(known)
            self.known = source.pop()
            return
        self._done.append(deepcopy(known))
        self._follow(name, words, before, view)
        for number, room in known.rooms.items():
            assert [len(room.boxes), len(room.objects)] == [*map(len, self.stage.screen(number))], (
                self.lines
            )

    def _follow(self, name, words, before, view):
        known, number = self.known, self.tab.view.screen
        room, old, new = known.rooms[number], before.screen(number), self.stage.screen(number)
        if name in MOVING and (arrivals := self._arrivals(before, view.screen)):
            self._follow_over(arrivals, before, view)
        elif name in ADDING and self._arrivals(before, view.screen):
            for other, its_room in known.rooms.items():
                for ids, now in zip(its_room.parts, self.stage.screen(other), strict=True):
                    ids += [(self.side, next(self._serials)) for _ in now[len(ids) :]]
        elif name in ADDING or name == "mouse":
            for ids, rows, now in zip((room.boxes, room.objects), old, new, strict=True):
                assert name == "mouse" or now[: len(rows)] == rows
                ids += [(self.side, next(self._serials)) for _ in now[len(rows) :]]
            if name == "paste" and self.lines[-2:-1] and self.lines[-2].endswith(": cut"):
                for ids, cut in zip((room.boxes, room.objects), self._cut, strict=True):
                    known.carried.update(zip(ids[::-1], cut[::-1], strict=False))
                self._keep_named_ones(room, new)
        elif name in ("delete", "cut"):
            self._cut = [
                [id_ for at, id_ in enumerate(ids) if (is_object, at) in view.scene.selection]
                for is_object, ids in enumerate((room.boxes, room.objects))
            ]
            for is_object, ids in enumerate((room.boxes, room.objects)):
                kept = [at for at in range(len(ids)) if (is_object, at) not in view.scene.selection]
                assert tuple(old[is_object][at] for at in kept) == new[is_object]
                ids[:] = [ids[at] for at in kept]
        elif name == "stack":
            self._restack(room, old, new, view.scene.selection or {view.scene.focus})
        elif name in ("copy-screen", "paste-screen"):
            known.rooms[number] = deepcopy(self._copied)
            known.rooms[number].is_copy = True
        elif name == "swap-screens":
            other = int(words[0])
            known.rooms[number], known.rooms[other] = known.rooms[other], room
        elif name == "clear-screen":
            known.rooms[number] = Room((self.side, next(self._serials)))
        elif name == "object-restore":
            known.types.add(int(words[0]))
        elif name == "chapter-rename":
            known.chapters[words[1]] = known.chapters.pop(words[0], None)
        elif name == "chapter-remove":
            known.chapters.pop(words[0], None)
        known.types &= self.stage.manifest.objects.keys()

    def _keep_named_ones(self, room, screen):
        """A named thing that is cut and pasted on its own screen has only been moved."""
        for ids, rows in zip(room.parts, screen, strict=True):
            for at, row in enumerate(rows):
                cut = self.known.carried.get(ids[at], ())
                if row.name and cut[:2] == ("base", room.id) and cut not in ids:
                    ids[at] = cut
                    room.restacked.add(cut)

    def _arrivals(self, before, source):
        """The screen, layer and row of what other screens gained, in the pixels of `source`."""
        area_of = before.manifest.area_of
        return [
            (number, layer, row.moved(area_of(number).x - area_of(source).x, 0))
            for number in SCREENS
            if number != source
            for layer, rows in enumerate(self.stage.screen(number))
            for row in rows[len(before.screen(number)[layer]) :]
        ]

    def _follow_over(self, arrivals, before, view):
        """A thing that goes over an edge counts as cut and pasted. All moved much alike."""
        known, old, new = self.known, before.screen(view.screen), self.stage.screen(view.screen)
        chosen = sorted(view.scene.selection or {view.scene.focus})
        were, are = [*chain(*old)], [*chain(*new), *(row for _, _, row in arrivals)]
        dx = (sum(row.x for row in are) - sum(row.x for row in were)) // len(chosen)
        dy = (sum(row.y for row in are) - sum(row.y for row in were)) // len(chosen)
        source, gone = known.rooms[view.screen], set()
        for number, layer, row in arrivals:
            _, ref = min(
                (dist((was.x + dx, was.y + dy), (row.x, row.y)), ref)
                for ref in chosen
                if ref.layer == layer and nature(was := old[layer][ref.row]) == nature(row)
            )
            chosen.remove(ref)
            left, came = source.parts[layer][ref.row], (self.side, next(self._serials))
            known.rooms[number].parts[layer].append(came)
            known.carried[came] = known.carried.get(left, left)
            gone.add(left)
        for ids in source.parts:
            ids[:] = [id_ for id_ in ids if id_ not in gone]

    def _restack(self, room, old, new, selection):
        """The selected objects keep their order among themselves, and so do the others."""
        was = rows_by_layer(selection)[OBJECTS]
        scene = self.tab.view.scene
        now = rows_by_layer(scene.selection or {scene.focus})[OBJECTS]
        chosen, others = iter(was), (at for at in range(old.key) if at not in was)
        order = [next(chosen if at in now else others) for at in range(old.key)]
        assert tuple(old.objects[at] for at in order) == new.objects
        room.restacked.update(room.objects[at] for at in was)
        room.objects[:] = [room.objects[at] for at in order]
