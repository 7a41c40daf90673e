"""One version of a map as tables, in which a layer or an object has the same key as in the base."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from tui_editor.core.documents.merge.sequences import steady
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.layers import Layer
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.maps.model.tiles import Tiles

from .doubts import heirs
from .identity import paired
from .looks import ObjectLooks, layer_traits, marks_of
from .pairing import Pairing
from .traits import Traits

Key = tuple[str, int]  # the version that first has it, and its number there
Member = Layer | MapObject
ROOT: Key = ("map", 0)


class _Tracing(NamedTuple):
    pairing: Pairing
    old_keys: Sequence[Key]
    new_keys: Sequence[Key]


@dataclass(frozen=True, eq=False)
class Version:
    """What the tables say counts, and not the layers, objects and tiles inside the parts."""

    name: str
    document: MapDocument
    members: dict[Key, Member]  # in file order
    parents: dict[Key, Key]
    tiles: dict[Key, Tiles]
    _tracings: Sequence[_Tracing] = ()
    _looks: ObjectLooks = field(default_factory=ObjectLooks)

    @classmethod
    def of(cls, name: str, document: MapDocument) -> Self:
        members: dict[Key, Member] = {}
        parents = {}

        def enter(children: Iterable[Member], parent: Key) -> None:
            for child in children:
                key = name, len(members)
                members[key], parents[key] = child, parent
                if isinstance(child, Layer):
                    enter((*child.layers, *child.objects), key)

        enter(document.top_layers, ROOT)
        layers = ((key, each) for key, each in members.items() if isinstance(each, Layer))
        tiles = {key: layer.tiles for key, layer in layers if layer.tiles}
        return cls(name, document, members, parents, tiles)

    @cached_property
    def layers(self) -> dict[Key, Layer]:
        return {key: each for key, each in self.members.items() if isinstance(each, Layer)}

    @cached_property
    def objects(self) -> dict[Key, MapObject]:
        return {key: each for key, each in self.members.items() if isinstance(each, MapObject)}

    @cached_property
    def parts(self) -> dict[Key, MapDocument | Member]:
        return {ROOT: self.document, **self.members}

    @cached_property
    def children(self) -> dict[Key, list[Key]]:
        children: dict[Key, list[Key]] = {key: [] for key in (ROOT, *self.layers)}
        for key, parent in self.parents.items():
            children[parent].append(key)
        return children

    @cached_property
    def ids(self) -> dict[int, Key]:
        """Of its objects."""
        return {each.spec.id: key for key, each in reversed(self.objects.items()) if each.spec.id}

    def with_objects(self, change: Callable[[MapObject], MapObject]) -> Self:
        changed = {key: change(each) for key, each in self.objects.items()}
        return replace(self, members=self.members | changed)

    # Who is who

    def traced(self, base: Version) -> Self:
        """With the base's keys for all that is in both."""
        own_keys = {key: (self.name, number) for number, key in enumerate(self.members)}
        version = replace(self.rekeyed(own_keys), _looks=base._looks)
        version = version._traced(base._layer_traits, version._layer_traits)
        return version._traced(base._object_traits, version._object_traits)

    def _traced(self, old: dict[Key, Traits], new: dict[Key, Traits]) -> Self:
        pairing, old_keys, new_keys = paired([*old.values()], [*new.values()]), [*old], [*new]
        for to, at in list(pairing.origins.items()):
            is_layer = new_keys[to] in self.layers
            if is_layer and old[old_keys[at]].sort != new[new_keys[to]].sort:
                del pairing.origins[to]  # a layer can't become one of another type
        keys = {new_keys[to]: old_keys[at] for to, at in pairing.origins.items()}
        tracing = _Tracing(pairing, old_keys, [keys.get(key, key) for key in new_keys])
        return replace(self.rekeyed(keys), _tracings=(*self._tracings, tracing)[-2:])

    def rekeyed(self, keys: dict[Key, Key]) -> Self:
        def now(key: Key) -> Key:
            return keys.get(key, key)

        return replace(
            self,
            members={now(key): member for key, member in self.members.items()},
            parents={now(key): now(parent) for key, parent in self.parents.items()},
            tiles={now(key): tiles for key, tiles in self.tiles.items()},
        )

    @cached_property
    def doubtful(self) -> set[Key]:
        """Those whose keys are a guess."""
        return {keys[at] for pairing, keys, _ in self._tracings for at in pairing.doubtful}

    def heirs(self, gone: Collection[Key]) -> Iterator[tuple[Key, Key]]:
        """Each member that may really be one that seems to be gone, and that one."""
        for pairing, old_keys, new_keys in self._tracings:
            if indexes := [at for at, key in enumerate(old_keys) if key in gone]:
                for to, at in heirs(pairing, indexes).items():
                    yield new_keys[to], old_keys[at]

    def restacked(self, base: Version, parent: Key) -> list[Key]:
        """The fewest of a list that must have moved in it since the base."""
        keys = self.children.get(parent, [])
        ranks = {key: at for at, key in enumerate(base.children.get(parent, ()))}
        origins = {to: ranks[key] for to, key in enumerate(keys) if key in ranks}
        return [keys[to] for to in sorted(origins.keys() - steady(origins).keys())]

    def content(self, key: Key) -> Hashable:
        """Equal for members that are alike in all that Tiled knows, but for their ids."""
        return (self._layer_traits if key in self.layers else self._object_traits)[key].content

    @cached_property
    def _object_traits(self) -> dict[Key, Traits]:
        return {key: self._looks.of(each, self.parents[key]) for key, each in self.objects.items()}

    @cached_property
    def _layer_traits(self) -> dict[Key, Traits]:
        return {key: layer_traits(each.spec, self._marks(key)) for key, each in self.layers.items()}

    def _marks(self, layer: Key) -> Iterator[Hashable]:
        if layer in self.tiles:
            yield from marks_of(self.tiles[layer])
        for key in self.children[layer]:
            yield self.layers[key].name if key in self.layers else self._object_traits[key].content
