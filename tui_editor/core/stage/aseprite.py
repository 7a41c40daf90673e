"""Aseprite's sprite sheets: a JSON file of frames and tags, beside one picture."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from ..base.blob import decode_text
from ..base.errors import FormatError
from ..base.text import suggestion
from .art import Art, require_within_limit
from .manifest import MAX_SIDE

_Offset = Annotated[int, Meta(ge=-(2**24), le=2**24)]
_Length = Annotated[int, Meta(ge=1, le=MAX_SIDE)]


class _Area(Struct):
    w: _Length
    h: _Length
    x: _Offset = 0
    y: _Offset = 0


class _Frame(Struct, rename="camel"):
    frame: _Area
    duration: Annotated[int, Meta(ge=0, le=2**31)] = 100
    rotated: bool = False
    sprite_source_size: _Area | None = None  # where a trimmed frame sits
    source_size: _Area | None = None


class _Tag(Struct, rename={"first": "from", "last": "to"}):
    name: str
    first: int
    last: int
    direction: str = "forward"


class _Meta(Struct, rename="camel"):
    image: str
    frame_tags: list[_Tag] = msgspec.field(default_factory=list)


class Sheet(Struct):
    frames: list[_Frame] | dict[str, _Frame]
    meta: _Meta

    def art(self, picture: Image.Image, tag: str | None) -> Art:
        """The frames of one tag, in the order that it plays, or all of them."""
        frames = list(self.frames.values()) if isinstance(self.frames, dict) else self.frames
        if tag is not None:
            frames = [frames[index] for index in self._order(tag, len(frames))]
        if not frames:
            raise FormatError("frames: expected at least one")
        wholes = [frame.source_size or frame.frame for frame in frames]
        areas = wholes + [frame.frame for frame in frames]
        require_within_limit((max(a.w for a in areas), max(a.h for a in areas)), len(frames))
        size = (max(whole.w for whole in wholes), max(whole.h for whole in wholes))
        return Art(
            tuple(_cut_out(picture, frame, size) for frame in frames),
            tuple(frame.duration for frame in frames),
        )

    def _order(self, name: str, total: int) -> list[int]:
        tags = {tag.name: tag for tag in self.meta.frame_tags}
        if name not in tags:
            hint = suggestion(name, tags) or f"; it has {', '.join(tags) or 'none'}"
            raise FormatError(f"meta.frameTags: no tag '{name}'{hint}")
        tag = tags[name]
        if not 0 <= tag.first <= tag.last < total:
            raise FormatError(f"meta.frameTags: '{name}' runs outside the {total} frames")
        order = list(range(tag.first, tag.last + 1))[:: -1 if "reverse" in tag.direction else 1]
        return order + order[-2:0:-1] if tag.direction.startswith("pingpong") else order


def decode_sheet(data: bytes) -> Sheet:
    try:
        return msgspec.json.decode(decode_text(data), type=Sheet)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise FormatError(f"not an Aseprite sheet: {error}") from None


def _cut_out(picture: Image.Image, frame: _Frame, size: tuple[int, int]) -> Image.Image:
    area, inset = frame.frame, frame.sprite_source_size
    width, height = (area.h, area.w) if frame.rotated else (area.w, area.h)
    if not (0 <= area.x <= picture.width - width and 0 <= area.y <= picture.height - height):
        raise FormatError(f"frames: the one at {area.x},{area.y} lies outside the picture")
    piece = picture.crop((area.x, area.y, area.x + width, area.y + height))
    if frame.rotated:
        piece = piece.transpose(Image.Transpose.ROTATE_90)
    whole = Image.new("RGBA", size)
    whole.paste(piece, (inset.x, inset.y) if inset else (0, 0))
    return whole
