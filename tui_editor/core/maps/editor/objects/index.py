"""What is known of a map's objects, kept through its edits so that only edited ones cost time."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from tui_editor.core.base.progress import Progress
from tui_editor.core.base.sequences import Mapper
from tui_editor.core.maps.document import MapDocument
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.scene.plane import Edges
from tui_editor.core.scene.properties.vocabulary import Vocabulary
from tui_editor.core.tiled.placing import Exact, object_bounds

from .examples import Example, project_vocabulary


class OwnExamples:
    """One map's objects as examples, and their vocabulary."""

    def __init__(self, assets: Assets) -> None:
        self.by_object: dict[MapObject, Example] = {}
        self.vocabulary = Vocabulary()
        self._assets = assets
        self._document: MapDocument | None = None

    def updated(self, document: MapDocument, progress: Progress | None = None) -> OwnExamples:
        if document is not self._document:
            for gone in self.by_object.keys() - document.objects:
                self.by_object.pop(gone).count_in(self.vocabulary, -1)
            for each in [each for each in document.objects if each not in self.by_object]:
                if progress:
                    progress.check()
                self.by_object[each] = example = Example.of(each.spec, self._assets)
                example.count_in(self.vocabulary)
            self._document = document
        return self


class ObjectIndex:
    """For one tab, for as long as its assets are the same."""

    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.examples: OwnExamples | None = (
            None  # until it is needed, or has been made in the background
        )
        self._edges = defaultdict[tuple[int, Exact], Mapper[MapObject, Edges]](Mapper)

    @cached_property
    def project_vocabulary(self) -> Vocabulary:
        return project_vocabulary(self.assets)

    def examples_of(self, document: MapDocument) -> OwnExamples:
        self.examples = self.examples or OwnExamples(self.assets)
        return self.examples.updated(document)

    def edges(self, document: MapDocument, layer: int) -> Sequence[Edges]:
        objects, offset = document.layers[layer].objects, document.placements[layer].offset
        return self._edges[layer, offset].map(lambda each: self._edges_of(each, offset), objects)

    def _edges_of(self, each: MapObject, offset: Exact) -> Edges:
        x, y, width, height = object_bounds(self.assets.resolved(each.spec), offset)
        return x, y, x + width, y + height
