"""Resizing, turning and flipping one object, and editing its points. Only what must change does."""

from collections.abc import Sequence
from decimal import Decimal

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.formats.assets import Assets
from tui_editor.core.maps.formats.inheritance import label_of
from tui_editor.core.maps.formats.objects import MapObject
from tui_editor.core.tiled import placing
from tui_editor.core.tiled.maps import ResolvedObject, nearest
from tui_editor.core.tiled.placing import Area, Exact
from tui_editor.core.tiled.schema import ObjectSpec
from tui_editor.core.tiled.tilesets import FLIP_X, FLIP_Y

from .tile_matching import matching_gid

Decimals = tuple[Decimal, Decimal]
_PLACES = 4  # of a number that is worked out, and not typed
_FEWEST_POINTS = {"polygon": 3, "polyline": 2}


class Shaper:
    """An object with its template filled in. Each edit gives a new object."""

    def __init__(self, instance: MapObject, assets: Assets) -> None:
        self.instance = instance
        self.resolved = assets.resolved(instance.spec)
        self.spec = self.resolved.spec
        self.angle = self.spec.rotation or 0
        self._assets = assets

    @property
    def label(self) -> str:
        return label_of(self.resolved)

    @property
    def points(self) -> list[Decimals]:
        """From its anchor, before it is turned."""
        if self.spec.gid:
            return []
        readable = [(_exactly(x), _exactly(y)) for x, y in placing.own_points(self.spec)]
        return self._points_as_written(len(readable)) or readable

    def _points_as_written(self, count: int) -> list[Decimals] | None:
        """None if some can't be read; and no points if it has them from its template."""
        try:
            points = self.instance.points
        except FormatError:
            return None
        return points if len(points) in (0, count) else None

    @property
    def bounds(self) -> Area:
        """On its layer, before any rounding."""
        return placing.exact_bounds(self.resolved)

    @property
    def size(self) -> Decimals:
        """Before it is turned."""
        if points := self.points:
            xs, ys = zip(*points, strict=True)
            return max(xs) - min(xs), max(ys) - min(ys)
        width, height = self.spec.width, self.spec.height
        if self.spec.gid and not (width and height):
            _, _, tile_width, tile_height = placing.object_frame(self.resolved)
            width, height = width or tile_width, height or tile_height
        return _exactly(width), _exactly(height)

    # Size and angle

    def require_edges(self) -> None:
        self._require_size()
        if self.angle % 90:
            raise EditorError(f"{self.label} is turned, so its edges can't be moved; use 'size'")

    def _require_size(self) -> None:
        if self.spec.shape == "point" and not self.spec.gid:
            raise EditorError(f"{self.label} is a point, which has no size")

    def with_edges_moved(self, old: Rect, new: Rect) -> MapObject:
        """By as much as those of its bounds did, so that any fractions stay."""
        self.require_edges()
        across, down = new.width - old.width, new.height - old.height
        if self.angle % 180:
            across, down = down, across
        width, height = self.size
        size = max(Decimal(0), width + across), max(Decimal(0), height + down)
        return self._sized(size).moved(new.x - old.x, new.y - old.y)

    def sized(self, size: Exact) -> MapObject:
        """The top left of its bounds stays."""
        self._require_size()
        return self._sized((_exactly(size[0]), _exactly(size[1])))

    def _sized(self, size: Decimals) -> MapObject:
        if size == self.size:
            return self.instance
        if points := self.points:
            across, down = (
                new / old if old else 1 for new, old in zip(size, self.size, strict=True)
            )
            edited = self._with_points([(_near(x * across), _near(y * down)) for x, y in points])
        else:
            edited = self.instance.with_numbers(width=size[0], height=size[1])
        old_x, old_y, _, _ = self.bounds
        x, y, _, _ = Shaper(edited, self._assets).bounds
        return shifted(edited, _near(old_x - x), _near(old_y - y))

    def on_whole_pixels(self, offset: Exact) -> MapObject:
        """With no fraction in the top left of its bounds, on a layer with this offset."""
        x, y, _, _ = placing.exact_bounds(self.resolved, offset)
        return shifted(self.instance, _near(nearest(x) - x), _near(nearest(y) - y))

    def turned(self, degrees: float) -> MapObject:
        """Clockwise, about its middle."""
        angle = _near(180 - (180 - self.angle - degrees) % 360)
        left, top, width, height = self.bounds
        middle, anchor = (left + width / 2, top + height / 2), (self.spec.x, self.spec.y)
        if points := placing.placed_points(self.spec):  # whose bounds have no fixed middle
            xs, ys = zip(*points, strict=True)
            middle = sum(xs) / len(xs), sum(ys) / len(ys)
        ((x, y),) = placing.turned_points([anchor], degrees, middle)
        edited = self.instance.with_plain_field("rotation", angle, self._inherited("rotation") or 0)
        return shifted(edited, _near(x - anchor[0]), _near(y - anchor[1]))

    def _inherited(self, name: str) -> object:
        """What its template gives for a field; None if there is none."""
        return getattr(self.resolved.template, name, None)

    def _template_alone(self) -> ResolvedObject:
        return self._assets.resolved(ObjectSpec(template=self.spec.template))

    def shown(self, is_visible: bool) -> MapObject:
        return self.instance.with_plain_field(
            "visible", is_visible, self._inherited("visible") is not False
        )

    # Flipping

    @property
    def can_flip(self) -> bool:
        return bool(self.spec.gid or self.points)

    def flipped(self, vertical: bool) -> MapObject:
        """Across its own middle, whichever way it is turned."""
        if points := self.points:
            xs, ys = zip(*points, strict=True)
            if vertical:
                return self._with_points([(x, min(ys) + max(ys) - y) for x, y in points])
            return self._with_points([(min(xs) + max(xs) - x, y) for x, y in points])
        gid = matching_gid(self.spec.gid, self.resolved.gids, self._assets.gids)
        gid ^= FLIP_Y if vertical else FLIP_X
        return self.instance.with_plain_field("gid", gid, self._templates_gid())

    def _templates_gid(self) -> int | None:
        """As the map would count it."""
        plain = self._template_alone()
        try:
            return matching_gid(plain.spec.gid, plain.gids, self._assets.gids)
        except EditorError:
            return None

    # Points

    def with_point_moved(self, index: int, shift: Point) -> MapObject:
        (step,) = placing.turned_points([shift], -self.angle, (0, 0))
        points = self.points
        points[index] = _stepped(points[index], step)
        return self._with_points(points)

    def with_point_added(self, index: int) -> MapObject:
        """Between two others; or, at the end of a polyline, further on."""
        points = self.points
        (x, y), (next_x, next_y) = points[index - 1], points[index % len(points)]
        if index == len(points) and self.spec.shape == "polyline":
            last_x, last_y = points[max(0, index - 2)]
            next_x, next_y = 2 * x - last_x, 2 * y - last_y
        points.insert(index, (_near((x + next_x) / 2), _near((y + next_y) / 2)))
        return self._with_points(points)

    def without_point(self, index: int) -> MapObject:
        points, shape = self.points, self.spec.shape
        if len(points) <= _FEWEST_POINTS[shape]:
            raise EditorError(f"a {shape} has at least {_FEWEST_POINTS[shape]} points")
        del points[index]
        return self._with_points(points)

    def _with_points(self, points: Sequence[Decimals]) -> MapObject:
        if self._points_as_written(len(self.points)) is None:
            raise EditorError(f"{self.label} has a point that can't be read, which would be lost")
        template, shape = self._template_alone().spec, self.spec.shape
        exact = [(float(x), float(y)) for x, y in points]
        if template.shape == shape and placing.own_points(template) == exact:
            return self.instance.with_fields(**{shape: None})
        return self.instance.with_points(points, shape)

    # Text

    @property
    def text(self) -> str:
        return str(self._text_settings().get("text", ""))

    def _text_settings(self) -> dict[str, object]:
        if not isinstance(self.spec.text, dict):
            raise EditorError(f"{self.label} is no text object")
        return self.spec.text_settings()

    def with_text(self, text: str) -> MapObject:
        """An instance states a text whole, so it takes on its template's settings."""
        inherited = self._text_settings()
        settings = {} if self.instance.spec.text else inherited
        return self.instance.with_fields(text={**settings, "text": text})


def shifted(each: MapObject, dx: Decimal, dy: Decimal) -> MapObject:
    """A whole shift keeps a number's spelling. Any other leaves it no more places than it needs."""
    shifts = {"x": dx, "y": dy}
    sums = {name: (each.number(name) + by).normalize() for name, by in shifts.items() if by % 1}
    whole_x, whole_y = (0 if by % 1 else int(by) for by in (dx, dy))
    return each.with_numbers(**sums).moved(whole_x, whole_y)


def _stepped(point: Decimals, step: Exact) -> Decimals:
    return point[0] + _near(step[0]), point[1] + _near(step[1])


def _exactly(number: float) -> Decimal:
    return Decimal(repr(number)).normalize()


def _near(number: float | Decimal) -> Decimal:
    return _exactly(round(float(number), _PLACES))
