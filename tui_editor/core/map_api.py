"""A map as the public Python API gives it. Its edits are the editor's own, with the same rules."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from .base.errors import EditorError
from .base.geometry import Point, Rect
from .catalog import new_workspace
from .documents.storage.draft import AnyDraft
from .editor.command import Scope
from .editor.command_table import split_count
from .editor.history import History
from .editor.script import messages_of
from .editor.workspace import Workspace
from .maps.document import MapDocument
from .maps.editor.commands.tiles.painting import tile
from .maps.editor.context import MapContext
from .maps.editor.layers.names import layer_called, layer_word
from .maps.editor.objects.facts import ObjectFacts, facts_of, properties_of
from .maps.editor.view import MapView
from .scene.commands.finding import refs_called
from .scene.commands.properties import set_property, unset_property
from .scene.plane import ThingRef
from .scene.properties.values import PLAIN_TYPES, Value, spelled

if TYPE_CHECKING:
    from PIL import Image

Objects = ObjectFacts | Iterable[ObjectFacts]

_TYPE_NAMES = {bool: "bool", int: "int", float: "float", str: "string"}


class Map:
    """It is immutable, and each edit gives a new one. An object of an earlier one still counts."""

    def __init__(self, document: MapDocument, workspace: Workspace, view: MapView) -> None:
        """The workspace has one tab, which keeps the tilesets for all that come from this map."""
        self.document = document  # for `save`, and no part of the API
        self._workspace = workspace
        self._view = view.following(document.layers)  # that each edit starts from

    def __repr__(self) -> str:
        draft = self._workspace.tab.draft
        return f"<Map {draft.name}: {draft.format.summary(self.document)}>"

    @property
    def size(self) -> Point:
        """In tiles."""
        return self.document.cells.width, self.document.cells.height

    @property
    def tile_size(self) -> Point:
        return self.document.grid

    @property
    def properties(self) -> dict[str, Any]:
        return properties_of(self.document.spec, self._reading.assets)

    @cached_property
    def layers(self) -> tuple[str, ...]:
        """From the back. One whose name doesn't tell it from the others is given as `#3`."""
        document = self.document
        return tuple(layer_word(document, index) for index in range(len(document.layers)))

    @property
    def objects(self) -> tuple[ObjectFacts, ...]:
        """In file order."""
        return tuple(map(self._facts, self._refs.values()))

    def find(self, text: str) -> tuple[ObjectFacts, ...]:
        """The objects whose name or class is this, in any letter case."""
        return tuple(map(self._facts, refs_called(self._reading, text)))

    def tile(self, layer: str, x: int, y: int) -> int:
        """A cell's gid, with its flags; 0 where there is none."""
        tiles = self.document.layers[layer_called(self.document, layer, of_tiles=True)].tiles
        return tiles.at(x, y) if tiles else 0

    def with_tile(self, layer: str, x: int, y: int, gid: int) -> Map:
        return self._changed((), lambda context: tile(context, layer, x, y, gid))

    def moved(self, objects: Objects, dx: int, dy: int) -> Map:
        """By pixels."""
        return self.edited(f"move-by {dx} {dy}", on=objects) if (objects := _all(objects)) else self

    def removed(self, objects: Objects) -> Map:
        return self.edited("delete", on=objects) if (objects := _all(objects)) else self

    def with_property(self, objects: Objects, name: str, value: Value) -> Map:
        """A property that is there keeps its type, and a new one takes the value's."""
        if type(value) not in _TYPE_NAMES:
            raise EditorError(f"a property is a str, an int, a float or a bool, not {value!r}")
        text, own_type = spelled(value), PLAIN_TYPES[_TYPE_NAMES[type(value)]]
        having, lacking = self._parted(objects, name)
        edited = self
        if having:
            edited = edited._changed(having, lambda at: set_property(at, (), name, text))
        if lacking:
            edited = edited._changed(lacking, lambda at: set_property(at, (), name, text, own_type))
        return edited

    def without_property(self, objects: Objects, name: str) -> Map:
        having, _ = self._parted(objects, name)
        return self._changed(having, lambda at: unset_property(at, (), name)) if having else self

    def edited(self, *lines: str, on: Objects = ()) -> Map:
        """After some editor commands, which start with these objects selected."""
        workspace, tab = self._workspace, self._workspace.tab
        tab.view, tab.history = self._context(on).view, History(tab.editor.weight_of_edit)
        tab.draft = replace(tab.draft, document=self.document)
        for line in lines:
            command, _ = tab.table.lookup(split_count(line, 1)[0])
            if command.scope is not Scope.DOCUMENT:
                raise EditorError(f"'{command.name}' reaches beyond the map; use edit(path, ...)")
            messages_of(workspace.execute(line))
        return Map(tab.draft.document, workspace, self._view)

    @cached_property
    def _refs(self) -> dict[object, ThingRef]:
        return {
            each.frame.original: ThingRef(index, row)
            for index, layer in enumerate(self.document.layers)
            for row, each in enumerate(layer.objects)
        }

    def _ref_of(self, facts: ObjectFacts) -> ThingRef:
        if facts.key not in self._refs:
            raise EditorError(f"the object '{facts.name or facts.id}' is not in this map")
        return self._refs[facts.key]

    def _facts(self, ref: ThingRef) -> ObjectFacts:
        part = self.document.layers[ref.layer].objects[ref.row]
        return facts_of(part, self.layers[ref.layer], self._reading.assets)

    def _parted(self, objects: Objects, name: str) -> tuple[list[ObjectFacts], list[ObjectFacts]]:
        """Those that now have a property, or the class that it is a member of, and the others."""
        having: list[ObjectFacts] = []
        lacking: list[ObjectFacts] = []
        for each in _all(objects):
            names = self._facts(self._ref_of(each)).properties.keys()
            (having if names & {name, name.partition(".")[0]} else lacking).append(each)
        return having, lacking

    @cached_property
    def _reading(self) -> MapContext:
        return self._context()

    def _context(self, selected: Objects = ()) -> MapContext:
        """With every layer shown, since the commands pass over what is hidden."""
        document, tab = self.document, self._workspace.tab
        context = cast(MapContext, tab.context())
        hidden = (index for index, layer in enumerate(document.layers) if not layer.spec.visible)
        context.document = document
        context.view = self._view._replace(toggled=frozenset(hidden), is_painting=False)
        selection = frozenset(map(self._ref_of, _all(selected)))
        context.scene = context.scene._replace(selection=selection)
        return context

    def _changed(self, selected: Objects, change: Callable[[MapContext], object]) -> Map:
        context = self._context(selected)
        change(context)
        return Map(context.document, self._workspace, self._view)


def loaded_map(draft: AnyDraft) -> Map:
    workspace = new_workspace()
    tab = workspace.show(workspace.new_tab(draft))
    return Map(draft.document, workspace, tab.view)


def render_map(map_: Map, tick: int = 0, scale: float = 1, area: Rect | None = None) -> Image.Image:
    """A map, or an area of its pixels, as an RGBA picture. A tick is a millisecond."""
    from .maps.render import map_image  # Pillow takes 12 ms to import

    return map_image.render_map(map_.document, tick, scale, area)


def _all(objects: Objects) -> list[ObjectFacts]:
    return [objects] if isinstance(objects, ObjectFacts) else list(objects)
