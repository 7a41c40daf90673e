"""Art from a file of any format that we read. This is where the decoder is chosen."""

import posixpath
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from tui_editor.core.base.blob import Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Point

from .images import Art, cut, decode_image, is_image

if TYPE_CHECKING:
    from .aseprite import Sheet


def decode_art(data: bytes) -> Art:
    """A picture or text art, told apart by its content."""
    if is_image(data):
        return decode_image(data)
    if b"\0" in data[:64]:
        raise FormatError("byte 0: expected a PNG, a GIF, an Aseprite JSON sheet or UTF-8 text art")
    from .text_art import decode_text_art

    return decode_text_art(data)


class ArtFolder(ABC):
    """Files to load art from. Each is decoded once, however many things use it."""

    @abstractmethod
    def resolve(self, written: str, folder: str) -> str:
        """The name of the file that a path means, where it is written in a file of `folder`."""

    @abstractmethod
    def find(self, name: str) -> Blob:
        """Raises FormatError, without the name, if there is no such file."""

    def load(self, path: str, *, tag: str | None = None, frame_size: Point | None = None) -> Art:
        """`tag` chooses frames of an Aseprite sheet, and `frame_size` cuts up a still picture."""
        name = self.resolve(path, "")
        if image_name := self.image_behind(name):
            return self._load_sheet(name, image_name, tag)
        if tag is not None:
            raise FormatError(f"{name}: only an Aseprite sheet has tags")
        art = self._decoded(name, "art", decode_art)
        if frame_size is None:
            return art
        return self._decoded(name, frame_size, lambda _: cut(art, frame_size))

    def image_behind(self, name: str) -> str | None:
        """The name of the picture that an Aseprite sheet refers to; None for any other file."""
        if not name.lower().endswith(".json"):
            return None
        return self.resolve(self._sheet(name).meta.image, posixpath.dirname(name))

    def _sheet(self, name: str) -> Sheet:
        from .aseprite import decode_sheet  # slow to import, and most folders have no sheet

        return self._decoded(name, "sheet", decode_sheet)

    def _load_sheet(self, name: str, image_name: str, tag: str | None) -> Art:
        sheet, picture = self._sheet(name), self._decoded(image_name, "art", decode_art).frames[0]
        try:
            return sheet.art(picture, tag)
        except FormatError as error:
            raise error.within(name) from None

    def _decoded[T](self, name: str, key: Hashable, decode: Callable[[bytes], T]) -> T:
        try:
            return self.find(name).decoded(key, decode)
        except FormatError as error:
            raise error.within(name) from None
