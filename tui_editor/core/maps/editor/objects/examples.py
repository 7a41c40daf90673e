"""Objects as examples, which completion and new objects go by."""

from collections.abc import Iterable
from typing import NamedTuple

from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import (
    class_of,
    made_from,
    object_properties,
    whole_properties,
)
from tui_editor.core.scene.properties.values import ThingProperty
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.tiled import schema

from .properties import project_names, thing_properties

MAP_FLAG, LAYER_FLAG = "--map", "--layer"


class Example(NamedTuple):
    """An object, with all that it inherits."""

    spec: schema.ObjectSpec
    assets: Assets  # of its map
    name: str
    class_: str
    made_from: str
    properties: tuple[ThingProperty, ...]

    @classmethod
    def of(cls, spec: schema.ObjectSpec, assets: Assets) -> Example:
        resolved = assets.resolved(spec)
        entries = thing_properties(object_properties(resolved, assets), assets)
        return cls(
            spec, assets, resolved.spec.name, class_of(resolved), made_from(resolved), entries
        )

    def count_in(self, vocabulary: Vocabulary, times: int = 1) -> None:
        vocabulary.add(self.name, self.class_, self.properties, times)


class PlacedExample(NamedTuple):
    example: Example
    layer: str  # its name


def count_wholes(vocabulary: Vocabulary, specs: Iterable[schema.Part], assets: Assets) -> None:
    """The properties of maps and layers, under the flags that mean them."""
    for spec in specs:
        flag = MAP_FLAG if isinstance(spec, schema.MapSpec) else LAYER_FLAG
        vocabulary.add_properties(flag, thing_properties(whole_properties(spec, assets), assets))


def project_vocabulary(assets: Assets) -> Vocabulary:
    """Its classes for objects, and their members, with no uses."""
    vocabulary = Vocabulary()
    for name in project_names(assets, "object"):
        vocabulary.classes[name] = 0
        vocabulary.add_properties(name, Example.of(schema.ObjectSpec(type=name), assets).properties)
    return vocabulary
