"""One object of a map. Sums are done in decimal, so a number that is moved back is spelled back."""

from collections.abc import Sequence
from decimal import Context, Decimal, InvalidOperation
from typing import Self

from msgspec import structs

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened
from tui_editor.core.tiled.schema import SHAPES_WITH_POINTS, ObjectSpec, shaped

from .parts import WrittenPart
from .properties import VERSIONS_WITH_TABLES
from .syntax.json_nodes import JsonNode
from .syntax.nodes import Fields, Node, spelled_number

AnyNumber = Decimal | float
_exact_sum = Context(prec=60).add
_VERSION_WITH_CLASS = "1.9"  # the only one that calls an object's `type` so


class MapObject(WrittenPart[ObjectSpec]):
    def __init__(self, frame: Node, spec: ObjectSpec, as_read: MapObject | None = None) -> None:
        self.frame = frame
        self.spec = spec
        self._as_read = as_read

    @classmethod
    def of(cls, node: Node) -> Self:
        return cls(node, shaped(node.tree(), ObjectSpec))

    @classmethod
    def new(cls, within: Node, fields: Fields) -> Self:
        """One that is written as `within` is. A polygon or a polyline is given as its points."""
        lines = {name: fields[name] for name in SHAPES_WITH_POINTS if name in fields}
        plain = {name: value for name, value in fields.items() if name not in lines}
        if "type" in plain and within.style.version == _VERSION_WITH_CLASS:
            plain["class"] = plain.pop("type")
        node = within.new("object", {"x": 0, "y": 0, **plain})
        for shape, points in lines.items():
            assert isinstance(points, Sequence)
            node = _with_points(node, shape, points)
        return cls.of(node)

    def with_frame(self, frame: Node) -> Self:
        return type(self)(frame, shaped(frame.tree(), ObjectSpec), self._as_read or self)

    def _with_meaning(self, frame: Node) -> Self:
        """Back at its first values it has its first text, even with a field that it left out."""
        edited, as_read = self.with_frame(frame), self._as_read or self
        if edited.spec == as_read.spec and _unknown(frame) == _unknown(as_read.frame):
            return type(self)(as_read.frame, as_read.spec)
        return edited

    def copied(self) -> Self:
        """The same text, as another object."""
        return type(self)(self.frame.afresh(), self.spec)

    def number(self, name: str) -> Decimal:
        """One of its own numbers, exactly as it is written."""
        return _decimal(self.frame.field(name))

    def with_numbers(self, **numbers: AnyNumber) -> Self:
        """A number that has its value already keeps its spelling."""
        changed = {
            name: number
            for name, number in numbers.items()
            if _decimal(spelled_number(number)) != self.number(name)
            or (self.spec.template and self.frame.field(name) is None)
        }
        return self._with_meaning(self.frame.with_fields(changed)) if changed else self

    def moved(self, dx: AnyNumber, dy: AnyNumber) -> Self:
        shifts = {"x": dx, "y": dy}
        sums = {
            name: _exact_sum(self.number(name), Decimal(str(by)))
            for name, by in shifts.items()
            if by
        }
        return self.with_numbers(**sums)

    def shown_moved(self, dx: int, dy: int) -> Self:
        """Only to be drawn: it is quick because its text still has the old place."""
        spec = self.spec
        return type(self)(self.frame, structs.replace(spec, x=spec.x + dx, y=spec.y + dy))

    def with_plain_field(self, name: str, value: object, default: object) -> Self:
        """One that Tiled leaves out while it has its default, except in JSON with no template."""
        is_written = value != default or (
            isinstance(self.frame, JsonNode) and not self.spec.template
        )
        return self._with_meaning(self.frame.with_fields({name: value if is_written else None}))

    def with_name(self, name: str) -> Self:
        return self.with_plain_field("name", name, "")

    def with_class(self, class_name: str) -> Self:
        frame = self.frame
        is_called_class = frame.field("class") is not None or (
            frame.style.version == _VERSION_WITH_CLASS and frame.field("type") is None
        )
        name = "class" if is_called_class and not self.spec.type else "type"
        return self.with_plain_field(name, class_name, "")

    def is_written_like(self, other: Node) -> bool:
        """Whether its text would mean the same in that node's file."""
        return _dialect(self.frame) == _dialect(other)

    @property
    def points(self) -> list[tuple[Decimal, Decimal]]:
        """Those of its own polygon or polyline, from its position."""
        line = self.frame.inner(self.spec.shape)
        if line is None or self.spec.shape not in SHAPES_WITH_POINTS:
            return []
        if isinstance(line, JsonNode):
            return [(_decimal(at.field("x")), _decimal(at.field("y"))) for at in line.members()]
        pairs = (pair.partition(",") for pair in (line.field("points") or "").split())
        return [(_decimal(x), _decimal(y)) for x, _, y in pairs]

    def with_points(self, points: Sequence[tuple[AnyNumber, AnyNumber]], shape: str = "") -> Self:
        """`shape` is needed where the object has its polygon or polyline from a template."""
        return self._with_meaning(_with_points(self.frame, shape or self.spec.shape, points))


def _dialect(node: Node) -> tuple[bool, bool, bool]:
    is_json, version = isinstance(node, JsonNode), node.style.version
    return is_json, version == _VERSION_WITH_CLASS, is_json and version in VERSIONS_WITH_TABLES


def _unknown(node: Node) -> dict[str, str]:
    """All that its spec would say nothing of."""
    known = (*ObjectSpec.__struct_encode_fields__, "<polygon>", "<polyline>")
    return {name: text for name, text in node.spellings().items() if name not in known}


def _with_points(node: Node, shape: str, points: Sequence[tuple[AnyNumber, AnyNumber]]) -> Node:
    if not isinstance(node, JsonNode):
        pairs = (",".join(map(spelled_number, point)) for point in points)
        return node.with_fields({shape: {"points": " ".join(pairs)}})
    line = node.inner(shape)
    if line is None or len(line.members()) != len(points):
        return node.with_fields({shape: [{"x": x, "y": y} for x, y in points]})
    members = zip(line.members(), points, strict=True)
    return node.with_inner(
        shape, line.with_members([at.with_fields({"x": x, "y": y}) for at, (x, y) in members])
    )


def _decimal(written: str | None) -> Decimal:
    try:
        number = Decimal("0" if written in (None, "", "null") else str(written))
    except InvalidOperation:
        number = Decimal("nan")
    if not number.is_finite() or abs(number.adjusted()) > 400:
        raise FormatError(f"expected a number, not '{shortened(str(written))}'")
    return number
