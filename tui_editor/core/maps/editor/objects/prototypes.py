"""What can be added to a map: the sorts of object that the game uses, templates and shapes."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import folded
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.tiled.files import written_path
from tui_editor.core.tiled.schema import ObjectSpec

from .examples import Example, PlacedExample

SHAPES = ("rectangle", "ellipse", "point", "polygon", "polyline", "text")
_SORTING_KEY = re.compile(r"(?i).*(type|kind)")  # as in `enemytype`, whose values are sorts too
_TEMPLATE_SUFFIXES = (".tx", ".tj")
_MOST_FOLDERS, _MOST_TEMPLATES = 40, 200


@dataclass
class Prototype:
    """Objects that one word means. A new one is like most of them."""

    word: str
    placed: Sequence[PlacedExample]
    is_listed: bool = True  # the name of a single trigger or door is no sort of object

    @classmethod
    def of_one(cls, word: str, spec: ObjectSpec, assets: Assets) -> Prototype:
        return cls(word, [PlacedExample(Example.of(spec, assets), "")])

    @cached_property
    def usual(self) -> Example:
        examples = [example for example, _ in self.placed]
        traits = Counter(trait for each in examples for trait in _traits(each))

        def likeness(example: Example) -> int:
            """A trait that most have counts for it, and one that few have counts against it."""
            return sum(2 * traits[trait] - len(examples) for trait in _traits(example))

        return max(examples, key=likeness)

    def usual_layer(self) -> str:
        ((name, _),) = Counter(layer for _, layer in self.placed).most_common(1)
        return name

    def new_spec(self) -> ObjectSpec:
        """Upright, and without the properties or the name that only a few of them have."""
        usual, total = self.usual, len(self.placed)
        keys = Counter(key for each, _ in self.placed for key in each.spec.entries())
        kept = [entry for key, entry in usual.spec.entries().items() if 2 * keys[key] >= total]
        namesakes = sum(each.name == usual.name for each, _ in self.placed)
        is_named = folded(usual.name) == folded(self.word) or namesakes > 1
        name = usual.spec.name if is_named else ""
        return replace(usual.spec, name=name, properties=kept, x=0, y=0, rotation=None)


def _traits(example: Example) -> list[object]:
    spec = example.spec
    return [(spec.width, spec.height, spec.gid, spec.template, spec.shape), *example.properties]


def prototypes_among(placed: Iterable[PlacedExample]) -> dict[str, Prototype]:
    """By their words, folded, and the most used first."""
    groups: dict[str, list[PlacedExample]] = {}
    spellings, listed = dict[str, str](), set[str]()
    for each in placed:
        for key, (word, is_sort) in _words_for(each.example).items():
            groups.setdefault(key, []).append(each)
            spellings.setdefault(key, word)
            if is_sort or len(groups[key]) > 1:
                listed.add(key)
    keys = sorted(groups.keys() - {"", *SHAPES}, key=lambda key: (-len(groups[key]), key))
    return {key: Prototype(spellings[key], groups[key], key in listed) for key in keys}


def _words_for(example: Example) -> dict[str, tuple[str, bool]]:
    """Each with whether it names a sort, even if there is only one of them."""
    spec, class_ = example.spec, example.class_
    has_look = bool(spec.gid or spec.template)
    words = [(example.name, has_look), (class_, True)]
    if spec.template or (has_look and not example.name and not class_):
        words.append((example.made_from, True))
    for entry in example.properties:
        if isinstance(entry.value, str) and _SORTING_KEY.fullmatch(entry.name) and class_:
            words.append((entry.value, folded(entry.name).startswith(folded(class_))))
    return {folded(word): (word, is_sort) for word, is_sort in words if word.isprintable()}


def shape_prototypes(grid: Point, assets: Assets) -> dict[str, Prototype]:
    """Each is about a tile large."""
    across, down = grid
    corners = [{"x": x * across, "y": y * down} for x, y in [(0, 0), (1, 0), (1, 1)]]
    specs = [
        ObjectSpec(width=across, height=down),
        ObjectSpec(width=across, height=down, ellipse=True),
        ObjectSpec(point=True),
        ObjectSpec(polygon=corners),
        ObjectSpec(polyline=corners[:2]),
        ObjectSpec(width=max(80, 4 * across), height=20, text={"text": "Text", "wrap": True}),
    ]
    return {
        word: Prototype.of_one(word, spec, assets) for word, spec in zip(SHAPES, specs, strict=True)
    }


def template_prototypes(assets: Assets) -> dict[str, Prototype]:
    """For the templates in the map's folder and below it."""
    by_word = {}
    for path in islice(_templates_below(assets.path.parent), _MOST_TEMPLATES):
        word = path.name if folded(path.stem) in SHAPES else path.stem
        if folded(word) in by_word:
            word = written_path(path, assets.path)
        by_word[folded(word)] = template_prototype(word, path, assets)
    return by_word


def template_prototype(word: str, path: Path, assets: Assets) -> Prototype:
    return Prototype.of_one(word, ObjectSpec(template=written_path(path, assets.path)), assets)


def is_template(name: str) -> bool:
    return name.lower().endswith(_TEMPLATE_SUFFIXES)


def _templates_below(top: Path) -> Iterator[Path]:
    for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
        visible = (name for name in inner if not name.startswith("."))
        inner[:] = sorted(visible, key=lambda name: ("templ" not in name.lower(), name))
        yield from (Path(folder, name) for name in sorted(filter(is_template, names)))
