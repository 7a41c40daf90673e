"""Points and rectangles, in tiles, pixels or cells. The origin is the top left."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Point = tuple[int, int]
Direction = Literal["left", "right", "up", "down"]
Side = Literal["left", "right", "top", "bottom"]

STEPS: dict[Direction, Point] = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, points: Iterable[Point]) -> Rect:
        """The smallest rectangle that holds all the points."""
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left + 1, max(ys) - top + 1)

    @classmethod
    def union(cls, rects: Iterable[Rect]) -> Rect:
        corners = []
        for x, y, width, height in rects:
            corners += [(x, y), (x + width - 1, y + height - 1)]
        return cls.around(corners)

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row past the rectangle."""
        return self.y + self.height

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def edges(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, as Pillow takes a box."""
        x, y, width, height = self
        return x, y, x + width, y + height

    def holds(self, point: Point) -> bool:
        x, y = point
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def contains(self, other: Rect) -> bool:
        return self.shared_with(other) == other

    def overlaps(self, other: Rect) -> bool:
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )

    def shared_with(self, other: Rect) -> Rect | None:
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return (
            Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None
        )

    def moved(self, dx: int, dy: int) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, by: int) -> Rect:
        """On every side."""
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def scaled(self, square: Point) -> Rect:
        """The pixels of these squares of a grid."""
        across, down = square
        return Rect(self.x * across, self.y * down, self.width * across, self.height * down)

    def squares_under(self, square: Point) -> Rect:
        """The columns and rows of a grid that it touches; at least one of each."""
        x, y, width, height = self
        across, down = square
        left, top = x // across, y // down
        right, bottom = (x + width - 1) // across, (y + height - 1) // down
        return Rect(left, top, max(1, right - left + 1), max(1, bottom - top + 1))

    def points(self) -> Iterator[Point]:
        """Every point, in reading order."""
        return ((x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right))


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def wrapped(start: int, length: int, lap: int) -> int:
    """Where something is that goes wholly off one side and comes in from the other.

    A lap is the room that it crosses plus its own length. With a lap of 0 it stays where it is.
    """
    return (start + length) % lap - length if lap else start


def line_between(start: Point, end: Point) -> list[Point]:
    """The points of a straight line, each sharing a side with the one before."""
    (start_x, start_y), (end_x, end_y) = start, end
    across, down = abs(end_x - start_x), abs(end_y - start_y)
    x, y = start
    points = [start]
    while (x, y) != end:
        # Step the way whose next tile boundary the line crosses first.
        if (2 * abs(x - start_x) + 1) * down < (2 * abs(y - start_y) + 1) * across:
            x += 1 if end_x > x else -1
        else:
            y += 1 if end_y > y else -1
        points.append((x, y))
    return points


def connected(start: Point, within: frozenset[Point] | set[Point]) -> frozenset[Point]:
    """The points that can be reached from `start` by sides, staying `within`."""
    found, edge = {start}, [start]
    while edge:
        x, y = edge.pop()
        for dx, dy in STEPS.values():
            if (near := (x + dx, y + dy)) in within and near not in found:
                found.add(near)
                edge.append(near)
    return frozenset(found)
