"""Zooming out past one plane, over the others of its size that lie side by side with it.

A *place* is a plane's column and row among them. Pixels here are counted from the first plane's
top left, so the camera stays as it is when the cursor crosses from one plane to the next.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tui_editor.core.base.geometry import Point, Rect, clamp
from tui_editor.core.graphics.camera import Camera

from .camera import camera_over, filling_scale, kept_within
from .zoom import ChosenZoom, WideZoom, fitting

_SPANS = (3, 5, 8, 12, 20, 32, 50, 80)  # planes each way, at each step out
_LEAST_STEP = 1.2  # from one scale to the next
_LEAST_FIRST_STEP = 1.05
_LEAST_EXACT_SHARE = 0.9


class Surroundings(NamedTuple):
    size: Point  # of each plane
    place: Point  # of the one in view
    used: Rect  # the places that have anything
    places: Rect  # all that there are

    @property
    def corner(self) -> Point:
        """The top left pixel of the plane in view."""
        return self.place[0] * self.size[0], self.place[1] * self.size[1]

    def whole(self) -> WideZoom:
        frame = Rect.union([self.used, self._own])
        return WideZoom(frame, frame)

    def at(self, scale: ChosenZoom) -> WideZoom:
        return WideZoom(self._own, self._near(self.used), scale)

    def steps(self, blank: Camera, largest: float) -> dict[float, WideZoom]:
        """By their scales, which are all below the largest. They end at the whole."""
        bounds = self._near(self.used)
        zooms = [WideZoom(self._around_own((span, span), bounds), bounds) for span in _SPANS]
        least = self._filling(self.whole(), blank)
        if least * _LEAST_FIRST_STEP > largest:  # the whole is hardly more than this plane
            return {self._filling(zooms[0], blank): zooms[0]}
        steps = {least: self.whole()}
        for zoom in zooms:
            if least * _LEAST_STEP <= (scale := self._filling(zoom, blank)) < largest:
                steps[scale], largest = zoom, scale / _LEAST_STEP
        return steps

    def camera(self, zoom: WideZoom, blank: Camera, steps: Iterable[float]) -> Camera:
        scale = zoom.scale.on(blank.cell_dots, steps) if zoom.scale else self._filling(zoom, blank)
        camera = camera_over(blank._replace(scale=scale), zoom.frame.scaled(self.size))
        return kept_within(camera, zoom.bounds.scaled(self.size))

    def following(self, zoom: WideZoom, camera: Camera, cursor: Point) -> WideZoom:
        """If the cursor has gone out of view, its plane is brought to the middle on that axis."""
        own = self._own.scaled(self.size)
        x, y = clamp(cursor[0], 0, own.width - 1), clamp(cursor[1], 0, own.height - 1)
        dot, (across, down) = camera.project(Rect(own.x + x, own.y + y, 1, 1)), camera.dots
        is_across_seen, is_down_seen = 0 <= dot.x < across, 0 <= dot.y < down
        if is_across_seen and is_down_seen:
            return zoom
        bounds = self._near(zoom.bounds)
        frame = self._around_own(zoom.frame.size, bounds)
        if is_across_seen:
            frame = frame._replace(x=zoom.frame.x)
        if is_down_seen:
            frame = frame._replace(y=zoom.frame.y)
        return zoom._replace(frame=frame, bounds=bounds)

    @property
    def _own(self) -> Rect:
        return Rect(*self.place, 1, 1)

    def _near(self, bounds: Rect) -> Rect:
        """Those bounds, stretched to take in this plane's neighbours."""
        return Rect.union([bounds, self._own.grown(1).shared_with(self.places) or self._own])

    def _around_own(self, size: Point, bounds: Rect) -> Rect:
        width, height = min(size[0], bounds.width), min(size[1], bounds.height)
        x, y = self.place
        return _moved_within(Rect(x - width // 2, y - height // 2, width, height), bounds)

    def _filling(self, zoom: WideZoom, blank: Camera) -> float:
        return fitting(filling_scale(blank, zoom.frame.scaled(self.size)), _LEAST_EXACT_SHARE)


def panned(zoom: WideZoom, step: Point) -> WideZoom:
    return zoom._replace(frame=_moved_within(zoom.frame.moved(*step), zoom.bounds))


def _moved_within(frame: Rect, bounds: Rect) -> Rect:
    x = clamp(frame.x, bounds.x, bounds.right - frame.width)
    y = clamp(frame.y, bounds.y, bounds.bottom - frame.height)
    return frame._replace(x=x, y=y)
