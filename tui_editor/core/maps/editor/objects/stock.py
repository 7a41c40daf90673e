"""What can be added to a map: the kinds of object that the game uses, templates and shapes."""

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

from .game import Resident
from .survey import Specimen

SHAPES = ("rectangle", "ellipse", "point", "polygon", "polyline", "text")
_SORTING_KEY = re.compile(r"(?i).*(type|kind)")  # as in `enemytype`, whose values are kinds too
_TEMPLATE_SUFFIXES = (".tx", ".tj")
_MOST_FOLDERS, _MOST_TEMPLATES = 40, 200


@dataclass
class Stock:
    """Objects that one word means. A new one is like most of them."""

    word: str
    residents: Sequence[Resident]
    is_listed: bool = True  # the name of a single trigger or door is no kind of thing

    @cached_property
    def usual(self) -> Specimen:
        specimens = [specimen for specimen, _ in self.residents]
        traits = Counter(trait for each in specimens for trait in _traits(each))

        def likeness(specimen: Specimen) -> int:
            """A trait that most have counts for it, and one that few have counts against it."""
            return sum(2 * traits[trait] - len(specimens) for trait in _traits(specimen))

        return max(specimens, key=likeness)

    def usual_layer(self) -> str:
        ((name, _),) = Counter(layer for _, layer in self.residents).most_common(1)
        return name

    def new_spec(self) -> ObjectSpec:
        """Upright, and without the properties or the name that only a few of them have."""
        usual, total = self.usual, len(self.residents)
        keys = Counter(key for each, _ in self.residents for key in each.spec.entries())
        kept = [entry for key, entry in usual.spec.entries().items() if 2 * keys[key] >= total]
        namesakes = sum(each.name == usual.name for each, _ in self.residents)
        is_named = folded(usual.name) == folded(self.word) or namesakes > 1
        name = usual.spec.name if is_named else ""
        return replace(usual.spec, name=name, properties=kept, x=0, y=0, rotation=None)


def _traits(specimen: Specimen) -> list[object]:
    spec = specimen.spec
    return [(spec.width, spec.height, spec.gid, spec.template, spec.shape), *specimen.properties]


def stocks_among(residents: Iterable[Resident]) -> dict[str, Stock]:
    """By their words, folded, and the most used first."""
    groups: dict[str, list[Resident]] = {}
    spellings, listed = dict[str, str](), set[str]()
    for resident in residents:
        for key, (word, is_kind) in _words_for(resident[0]).items():
            groups.setdefault(key, []).append(resident)
            spellings.setdefault(key, word)
            if is_kind or len(groups[key]) > 1:
                listed.add(key)
    keys = sorted(groups.keys() - {"", *SHAPES}, key=lambda key: (-len(groups[key]), key))
    return {key: Stock(spellings[key], groups[key], key in listed) for key in keys}


def _words_for(specimen: Specimen) -> dict[str, tuple[str, bool]]:
    """Each with whether it names a kind, even if there is only one of them."""
    spec, class_ = specimen.spec, specimen.class_
    has_look = bool(spec.gid or spec.template)
    words = [(specimen.name, has_look), (class_, True)]
    if spec.template or (has_look and not specimen.name and not class_):
        words.append((specimen.made_from, True))
    for entry in specimen.properties:
        if isinstance(entry.value, str) and _SORTING_KEY.fullmatch(entry.name) and class_:
            words.append((entry.value, folded(entry.name).startswith(folded(class_))))
    return {folded(word): (word, is_kind) for word, is_kind in words if word.isprintable()}


def only(word: str, spec: ObjectSpec, assets: Assets) -> Stock:
    return Stock(word, [(Specimen.of(spec, assets), "")])


def shape_stocks(grid: Point, assets: Assets) -> dict[str, Stock]:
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
    return {word: only(word, spec, assets) for word, spec in zip(SHAPES, specs, strict=True)}


def template_stocks(assets: Assets) -> dict[str, Stock]:
    """For the templates in the map's folder and below it."""
    stocks = {}
    for path in islice(_templates_below(assets.path.parent), _MOST_TEMPLATES):
        word = path.name if folded(path.stem) in SHAPES else path.stem
        if folded(word) in stocks:
            word = written_path(path, assets.path)
        stocks[folded(word)] = template_stock(word, path, assets)
    return stocks


def template_stock(word: str, path: Path, assets: Assets) -> Stock:
    return only(word, ObjectSpec(template=written_path(path, assets.path)), assets)


def is_template(name: str) -> bool:
    return name.lower().endswith(_TEMPLATE_SUFFIXES)


def _templates_below(top: Path) -> Iterator[Path]:
    for folder, inner, names in islice(os.walk(top), _MOST_FOLDERS):
        visible = (name for name in inner if not name.startswith("."))
        inner[:] = sorted(visible, key=lambda name: ("templ" not in name.lower(), name))
        yield from (Path(folder, name) for name in sorted(filter(is_template, names)))
