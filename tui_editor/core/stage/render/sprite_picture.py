"""One object type as a picture, on its own."""

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Picture, StillFrame
from tui_editor.core.scene.camera import tight_camera
from tui_editor.core.stage.model.directory import Directory, Sprite

STUDIO = 0x444444  # a grey that both dark and light art show against


def frame_picture(sprite: Sprite, frame: int, cells: Point, largest_scale: int = 4) -> Picture:
    """One frame, as large as fits in that many cells."""
    camera = tight_camera(sprite.size, cells, largest_scale)
    return Picture(camera, STUDIO, layers=(StillFrame(sprite, frame),))


def sprite_preview(directory: Directory, number: int, cells: Point, seconds: float) -> Picture:
    """An object animating in place, in the middle of that many cells."""
    sprite = directory[number]
    tick = int(seconds * directory.manifest.ticks_per_second)
    frame = frame_picture(sprite, sprite.frame_at(tick), cells)
    return Picture(Camera.on_canvas(cells), STUDIO, insets=(frame.centred_in(Rect(0, 0, *cells)),))
