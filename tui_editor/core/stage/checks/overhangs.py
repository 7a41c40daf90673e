"""Boxes that go far over a neighbouring screen, where they are drawn but hold nobody up."""

from collections.abc import Iterable, Iterator

from tui_editor.core.base.geometry import STEPS
from tui_editor.core.stage.document import Stage

_MOST_TRIED = 50  # boxes of a screen, on each side; each is compared with all of the neighbour's


def overhangs(stage: Stage, number: int, rows: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each of these boxes that does so, with the screen that has no box where it lies."""
    manifest, boxes = stage.manifest, stage.visible(number).boxes
    walker, (width, height) = manifest.walker, manifest.size
    # A wall may stand just outside its screen, and a floor run on by a walker's length.
    left, top = -2 * walker.size[0], -2 * walker.size[1]
    far_out = []
    for row in rows:
        x, y, across, down = box = boxes[row]
        is_far_out = x < left or y < top or x + across > width - left or y + down > height - top
        if is_far_out and walker.role_of(box) != "open":
            far_out.append(row)
    for direction, (dx, dy) in STEPS.items():
        if not (far_out and (beyond := manifest.neighbour(number, direction))):
            continue
        its_boxes = stage.boxes(beyond)
        screen = manifest.area_of(1)
        for row in far_out[:_MOST_TRIED]:
            part = screen.shared_with(boxes[row].moved(-dx * width, -dy * height))
            is_far = part and (part.width > -left if dx else part.height > -top)
            if part and is_far and not any(map(part.overlaps, its_boxes)):
                yield row, beyond
