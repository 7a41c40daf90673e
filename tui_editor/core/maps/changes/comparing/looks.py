"""Reading the traits of layers and objects, by which they are told apart."""

from collections.abc import Hashable, Iterable, Iterator

from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.maps.model.tiles import GID_BYTES, Tiles
from tui_editor.core.tiled import schema

from .aspects import shape_of
from .cells import filled_rows
from .properties import PropertyTable, TypedValue, plain_properties
from .traits import Traits


class ObjectLooks:
    """The traits of objects, worked out once for all the versions that have the same text."""

    def __init__(self) -> None:
        self._by_text: dict[str, Traits] = {}
        self._likenesses: dict[Hashable, int] = {}  # a number is quicker to compare

    def of(self, each: MapObject, home: Hashable) -> Traits:
        if (text := each.frame.text) not in self._by_text:
            self._by_text[text] = self._worked_out(each.spec, home)
        found = self._by_text[text]
        return found if found.home == home else found._replace(home=home)

    def _worked_out(self, spec: schema.ObjectSpec, home: Hashable) -> Traits:
        sort, place = (spec.class_name, spec.template, spec.shape), (spec.x, spec.y)
        pose = spec.gid, spec.width, spec.height, spec.rotation or 0, spec.visible is False
        whole = sort, spec.name, pose, shape_of(spec), _values(spec)
        likeness = self._likenesses.setdefault(whole, len(self._likenesses))
        return Traits(spec.id, home, sort, spec.name, likeness, place, frozenset([place]), place)


def layer_traits(spec: schema.LayerSpec, contents: Iterable[Hashable]) -> Traits:
    marks = frozenset(contents)
    likeness = spec.type, spec.name, spec.opacity, spec.image, _values(spec)
    return Traits(spec.id, None, spec.type, spec.name, likeness, marks, marks)


def marks_of(tiles: Tiles) -> Iterator[Hashable]:
    """Its rows, without the blank ends that a resize would change."""
    for x, y, row in filled_rows(tiles):
        trimmed = row.lstrip(b"\0")
        yield GID_BYTES * x + len(row) - len(trimmed), y, trimmed.rstrip(b"\0")


def _values(spec: schema.Part) -> Hashable:
    return _table(plain_properties(spec))


def _table(table: PropertyTable) -> Hashable:
    return frozenset((name, _value(typed)) for name, typed in table.items())


def _value(typed: TypedValue) -> Hashable:
    """References are left out, since their numbers change with those of other objects."""
    if typed.members is not None:
        return _table(typed.members)
    if isinstance(typed.value, tuple):
        return tuple(map(_value, typed.value))
    return typed.type == "object" or str(typed.value)
