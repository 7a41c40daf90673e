"""One object type as a picture, on its own."""

from tui_editor.core.base.geometry import Rect
from tui_editor.core.graphics.camera import Camera
from tui_editor.core.graphics.picture import Picture, StillFrame
from tui_editor.core.scene.camera import enlarged_at_most, tight_camera
from tui_editor.core.stage.model.directory import Directory, Sprite

STUDIO = 0x444444  # a grey that both dark and light art show against


def frame_picture(sprite: Sprite, frame: int, room: Camera, most_times: int = 4) -> Picture:
    """One frame, as large as fits."""
    camera = tight_camera(Rect(0, 0, *sprite.size), room, enlarged_at_most(most_times, room))
    return Picture(camera, STUDIO, layers=(StillFrame(sprite, frame),))


def sprite_preview(directory: Directory, number: int, room: Camera, seconds: float) -> Picture:
    """An object animating in place, in the middle of the room."""
    sprite = directory[number]
    tick = int(seconds * directory.manifest.ticks_per_second)
    frame = frame_picture(sprite, sprite.frame_at(tick), room)
    return Picture(room, STUDIO, insets=(frame.centred_in(Rect(0, 0, *room.canvas)),))
