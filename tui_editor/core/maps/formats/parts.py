"""What an object, a layer and a map have in common: some text, and what it says."""

from abc import ABC, abstractmethod
from typing import Self

from tui_editor.core.tiled import schema

from . import properties
from .syntax.nodes import Node


class WrittenPart[SpecT: schema.Part](ABC):
    """It is immutable, and equals only itself. An edit leaves all other parts the same objects."""

    frame: Node  # its own fields and properties; any layers, objects or tiles in it are as read
    spec: SpecT  # without those

    @property
    def node(self) -> Node:
        """All of it, as it would be saved."""
        return self.frame

    @abstractmethod
    def with_frame(self, frame: Node) -> Self:
        """Raises FormatError if that can't be read."""

    def with_fields(self, **fields: object) -> Self:
        """By Tiled's names. None removes a field."""
        return self.with_frame(self.frame.with_fields(fields))

    def with_property(self, entry: schema.Property) -> Self:
        """Of a class, only the members that `entry` has are changed."""
        return self.with_frame(properties.with_property(self.frame, entry))

    def without_property(self, *path: str) -> Self:
        """By its name, and then maybe those of members within members."""
        return self.with_frame(properties.without_property(self.frame, path))
