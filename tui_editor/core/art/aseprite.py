"""Aseprite's sprite sheets: a JSON file of frames and tags, beside one picture."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point
from tui_editor.core.base.text import plural, shortened, suggestion

from .aseprite_names import SheetFrame, SheetTimeline
from .images import Art, looping_note, require_within_limit

_MAX_SIDE = 16_384  # pixels, of a frame
_MAX_NAMES = 2000  # of tags, and of layers
_Offset = Annotated[int, Meta(ge=-(2**24), le=2**24)]
_Length = Annotated[int, Meta(ge=1, le=_MAX_SIDE)]


class _Area(Struct):
    w: _Length
    h: _Length
    x: _Offset = 0
    y: _Offset = 0


class _Entry(Struct, rename="camel"):
    """A frame or, where the layers were exported apart, one layer of it."""

    frame: _Area
    filename: str = ""
    duration: Annotated[int, Meta(ge=0, le=2**31)] = 100
    rotated: bool = False
    sprite_source_size: _Area | None = None  # where a trimmed frame sits
    source_size: _Area | None = None

    @property
    def padding(self) -> int:
        """Inner padding isn't stated, but makes the frame larger all round than what it holds."""
        held = self.sprite_source_size or self.frame
        extra = self.frame.w - held.w
        return extra // 2 if extra > 0 and extra == self.frame.h - held.h else 0


class _Tag(Struct, rename={"first": "from", "last": "to"}):
    name: str
    first: _Offset
    last: _Offset
    direction: str = "forward"
    repeat: str | int = 0  # Aseprite writes it as text, and leaves it out for an endless loop

    @property
    def span(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def plays(self) -> int:
        if not re.fullmatch("[0-9]{1,9}", text := str(self.repeat) or "0"):
            raise FormatError(f"meta.frameTags: '{self.name}' has a repeat that is no number")
        return int(text)

    def in_order(self, frames: list[SheetFrame]) -> list[SheetFrame]:
        direction = re.sub("[ _-]", "", self.direction.lower()) or "forward"
        if direction not in ("forward", "reverse", "pingpong", "pingpongreverse"):
            raise FormatError(
                f"meta.frameTags: '{self.name}' has the direction '{shortened(self.direction)}'; "
                "expected forward, reverse, pingpong or pingpong_reverse"
            )
        there = frames[::-1] if "reverse" in direction else frames
        # Each way of a ping-pong counts as one play.
        if "pingpong" not in direction or self.plays == 1:
            return there
        between_the_ends = there[1:-1]
        return there + between_the_ends[::-1]


class _Cel(Struct, rename="camel"):
    z_index: int = 0


class _Layer(Struct, rename="camel"):
    name: str = ""
    blend_mode: str = "normal"
    cels: list[_Cel] = msgspec.field(default_factory=list)


class _Size(Struct):
    w: int
    h: int


class _Meta(Struct, rename="camel"):
    image: str
    app: str = ""
    version: str | float = ""
    size: _Size | None = None
    frame_tags: Annotated[list[_Tag], Meta(max_length=_MAX_NAMES)] = msgspec.field(
        default_factory=list
    )
    layers: Annotated[list[_Layer], Meta(max_length=_MAX_NAMES)] = msgspec.field(
        default_factory=list
    )


class Sheet(Struct):
    frames: list[_Entry] | dict[str, _Entry]
    meta: _Meta

    def art(self, picture: Image.Image, tag: str | None) -> Art:
        """The frames of one tag, in the order that it plays, or all of them."""
        entries = list(self.frames.values()) if isinstance(self.frames, dict) else self.frames
        if not entries:
            raise FormatError("frames: expected at least one")
        require_within_limit((1, 1), len(entries))
        chosen = None if tag is None else self._tag(tag)
        timeline = self._timeline()
        frames = timeline.tagged(chosen.name) if chosen else timeline.whole()
        notes = tuple(self._notes(picture, chosen, frames))
        frames = chosen.in_order(frames) if chosen else frames
        stacks = [[entries[index] for index in frame.entries] for frame in frames]
        if any(len(stack) > 1 for stack in stacks):
            self._require_plain_layers()
        size = _size(stacks)
        return Art(
            tuple(_composed(picture, stack, size) for stack in stacks), _durations(stacks), notes
        )

    def _timeline(self) -> SheetTimeline:
        frames, meta = self.frames, self.meta
        return SheetTimeline(
            list(frames) if isinstance(frames, dict) else [entry.filename for entry in frames],
            {tag.name: tag.span for tag in meta.frame_tags},
            max((tag.last + 1 for tag in meta.frame_tags), default=0),
            [layer.name for layer in meta.layers],
            str(meta.version) if re.search("aseprite|libresprite", meta.app, re.I) else None,
        )

    def _tag(self, name: str) -> _Tag:
        found = [tag for tag in self.meta.frame_tags if tag.name == name]
        if not found:
            names = [tag.name for tag in self.meta.frame_tags]
            listed = shortened(", ".join(names), 200) or "none"
            hint = suggestion(name, names) or f"; it has {listed}"
            raise FormatError(f"meta.frameTags: no tag '{name}'{hint}")
        if any(tag != found[0] for tag in found):
            raise FormatError(f"meta.frameTags: {len(found)} tags are named '{name}'; rename one")
        if not 0 <= found[0].first <= found[0].last:
            raise FormatError(f"meta.frameTags: '{name}' runs outside the frames")
        return found[0]

    def _require_plain_layers(self) -> None:
        for layer in self.meta.layers:
            if layer.blend_mode.lower() != "normal" or any(cel.z_index for cel in layer.cels):
                raise FormatError(
                    f"meta.layers: '{shortened(layer.name)}' has a blend mode or a z-index, "
                    "which only Aseprite can apply; export without Split Layers"
                )

    def _notes(
        self, picture: Image.Image, tag: _Tag | None, frames: list[SheetFrame]
    ) -> Iterator[str]:
        if (size := self.meta.size) and (size.w, size.h) != picture.size:
            yield (
                f"the sheet was written for a picture of {size.w}×{size.h}, "
                f"and this one is {picture.width}×{picture.height}"
            )
        if left_out := sum(not frame.entries for frame in frames):
            yield (
                f"the sheet leaves out {plural(left_out, 'frame')}, "
                "taken to be empty and as long as the one before"
            )
        if tag and tag.plays and len(frames) > 1:
            yield looping_note(tag.plays)


def decode_sheet(data: bytes) -> Sheet:
    try:
        tree = json.loads(decode_text(data), object_pairs_hook=_without_repeats)
        return msgspec.convert(tree, Sheet, strict=False)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise FormatError(f"not an Aseprite sheet: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON reader keeps only the last of the frames that share a name."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and isinstance(value, dict) and "frame" in value:
            raise FormatError(
                f"frames: several are named '{shortened(key)}'; "
                "export as an array, or with {frame} in the item filename"
            )
        found[key] = value
    return found


def _size(stacks: Sequence[Sequence[_Entry]]) -> Point:
    entries = [entry for stack in stacks for entry in stack]
    wholes = [entry.source_size or entry.frame for entry in entries]
    areas = wholes + [entry.frame for entry in entries]
    count = sum(len(stack) or 1 for stack in stacks)
    require_within_limit((max(area.w for area in areas), max(area.h for area in areas)), count)
    return max(whole.w for whole in wholes), max(whole.h for whole in wholes)


def _durations(stacks: Sequence[Sequence[_Entry]]) -> tuple[int, ...]:
    """A frame that the sheet leaves out is as long as the one before."""
    duration = next(stack[0].duration for stack in stacks if stack)
    durations = []
    for stack in stacks:
        if stack:
            duration = stack[0].duration
        durations.append(duration)
    return tuple(durations)


def _composed(picture: Image.Image, stack: Sequence[_Entry], size: Point) -> Image.Image:
    layers = [_cut_out(picture, entry, size) for entry in stack]
    return reduce(Image.alpha_composite, layers) if layers else Image.new("RGBA", size)


def _cut_out(picture: Image.Image, entry: _Entry, size: Point) -> Image.Image:
    area, inset = entry.frame, entry.sprite_source_size
    width, height = (area.h, area.w) if entry.rotated else (area.w, area.h)
    if not (0 <= area.x <= picture.width - width and 0 <= area.y <= picture.height - height):
        raise FormatError(f"frames: the one at {area.x},{area.y} lies outside the picture")
    piece = picture.crop((area.x, area.y, area.x + width, area.y + height))
    if entry.rotated:
        piece = piece.transpose(Image.Transpose.ROTATE_90)
    x, y = (inset.x - entry.padding, inset.y - entry.padding) if inset else (0, 0)
    if drawn := piece.getbbox():
        left, top, right, bottom = drawn
        if not (-x <= left and -y <= top and right <= size[0] - x and bottom <= size[1] - y):
            raise FormatError(f"frames: the one at {area.x},{area.y} doesn't fit its sourceSize")
    whole = Image.new("RGBA", size)
    whole.paste(piece, (x, y))
    return whole
