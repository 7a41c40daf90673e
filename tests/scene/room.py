"""A second kind of plane: a room of named rectangles, with nothing of a stage in it.

It supplies only what the scene requires, so that the scene's own defaults are what is tested.
"""

from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.geometry import Rect
from tui_editor.core.documents.storage.draft import Draft
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.command_table import CommandTable
from tui_editor.core.editor.editor import Editor
from tui_editor.core.editor.replies import Edited
from tui_editor.core.editor.shared import Shared
from tui_editor.core.editor.tab import Tab
from tui_editor.core.scene.commands import SCENE_COMMANDS
from tui_editor.core.scene.commands.adding import draw_rectangle
from tui_editor.core.scene.commands.binding import bound
from tui_editor.core.scene.context import SceneContext
from tui_editor.core.scene.plane import Plane, Thing, ThingLayer, ThingRef
from tui_editor.core.scene.view import SceneView
from tui_editor.core.settings.user_settings import Settings

NOUNS = ("rug", "item", "item")  # the floor, the furniture, and what stands on it


class Room(Plane):
    """It is its own document, and its own clip."""

    noun, title, bounds = "room", "the hall", Rect(0, 0, 100, 60)

    def __init__(self, contents):
        self.contents = tuple(map(tuple, contents))
        self.layers = [
            ThingLayer(noun, len(things), can_restack=noun != "rug")
            for noun, things in zip(NOUNS, self.contents, strict=True)
        ]

    def thing(self, ref):
        return self.contents[ref.layer][ref.row]

    def moved(self, shifts):
        return self.resized({ref: self.area(ref).moved(*shift) for ref, shift in shifts.items()})

    def resized(self, areas):
        contents = list(map(list, self.contents))
        for ref, area in areas.items():
            contents[ref.layer][ref.row] = self.thing(ref)._replace(area=area)
        return Room(contents)

    def removed(self, refs):
        return Room(
            [thing for row, thing in enumerate(things) if ThingRef(layer, row) not in refs]
            for layer, things in enumerate(self.contents)
        )

    def restacked(self, layer, order):
        contents = list(self.contents)
        contents[layer] = [contents[layer][row] for row in order]
        return Room(contents)

    def added(self, clip, corner):
        more = clip.moved(dict.fromkeys(clip.refs(), corner)).contents
        return Room(old + new for old, new in zip(self.contents, more, strict=True))

    def copied(self, refs, corner):
        shifted = self.moved(dict.fromkeys(refs, (-corner[0], -corner[1])))
        return shifted.removed(set(self.refs()) - refs)

    def clip_from(self, clipboard):
        return clipboard if isinstance(clipboard, Room) else None

    def rectangle(self, size):
        return Room([[Thing(Rect(0, 0, *size), "", "rug", {})], [], []])


class RoomView(NamedTuple):
    scene: SceneView

    @property
    def key_modes(self):
        mode = self.scene.mode("room")
        return [*mode.key_modes, "room"] if mode else ["room"]

    def wants_panel(self, window):
        return False

    def with_scene(self, scene):
        return RoomView(scene)

    def deselected(self):
        return RoomView(self.scene.deselected())

    def revisiting(self, earlier):
        return RoomView(self.scene.revisiting(earlier.scene))


class RoomContext(SceneContext):
    @property
    def plane(self):
        return self.document

    def put_plane(self, plane):
        self.document = plane


own_commands = Commands("Place", "room")


@own_commands.add("lay-rug", "b")
def lay_rug(context):
    """Start a rug at the cursor."""
    draw_rectangle(context, "rug")


class RoomEditor(Editor):
    context_type = RoomContext
    renderer = described = pace = advanced = None  # it is never drawn

    def commands(self):
        summaries = {"list": "Search the room."}
        return bound([*SCENE_COMMANDS, *own_commands], "room", summaries=summaries)

    def first_view(self, document):
        return RoomView(SceneView(grid=(10, 10)))

    def settled(self, context):
        return context.settled_view()


class RoomTab(Tab):
    def __init__(self, room, editor=None):
        format_ = SimpleNamespace(
            files=lambda room: {"room": Blob.of(repr(room.contents).encode())}
        )
        editor, shared = editor or RoomEditor(), Shared(Settings())
        shared.is_interactive = True
        draft = Draft(format_, Path("hall"), room, format_.files(room))
        super().__init__(draft, editor, CommandTable(lambda: editor.commands()), shared)

    def do(self, script):
        """Keys, or `:lines`, between commas. Returns the last reply."""
        for step in script.split(", "):
            line = step[1:] if step.startswith(":") else self.keys()[step]
            reply = self.run(line, self.table.parse(line, 1).run)
        return reply.message if isinstance(reply, Edited) else reply
