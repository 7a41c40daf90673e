"""A tile layer's cells as they were read, and writing other cells in their place."""

from bisect import bisect
from collections.abc import Sequence

from tui_editor.core.base.geometry import Point, Rect
from tui_editor.core.maps.model.tiles import GID_BYTES, TileChunk, Tiles
from tui_editor.core.tiled import schema
from tui_editor.core.tiled.maps import chunks_of, finite_area
from tui_editor.core.tiled.tile_grid import unpacked

from .syntax.nodes import Node
from .tile_text import TileText

_USUAL_CHUNK = (16, 16)
_LARGEST_NEW_CHUNK = 1 << 16  # cells


class TileData:
    """One is shared by all the edits of a layer. What is as it was read is copied, not encoded."""

    def __init__(self, node: Node, spec: schema.LayerSpec, owner: schema.MapSpec) -> None:
        self._node = node
        self._encoding = schema.LayerSpec(
            type=spec.type, encoding=spec.encoding, compression=spec.compression
        )
        chunks = [_unpacked_chunk(spec, chunk) for chunk in chunks_of(spec, owner)]
        self._is_chunked = bool(spec.chunks) or (owner.infinite and not chunks)
        if self._is_chunked:
            self.as_read = Tiles(chunks, _growth(chunks))
        else:
            self.as_read = Tiles(chunks or [TileChunk.blank(finite_area(spec, owner))], None)
        # For each chunk that was read, which of the layer's it is. One of no size isn't read.
        self._places = [at for at, chunk in enumerate(spec.chunks) if chunk.width and chunk.height]
        self._texts: dict[tuple[int, Rect], TileText] = {}
        self._latest: tuple[Node, Tiles, Node] | None = None
        self._chunk_nodes: dict[int, tuple[TileChunk, Node]] = {}

    def written_into(self, frame: Node, tiles: Tiles) -> Node:
        """`tiles` come from `as_read` by edits."""
        latest = self._latest
        if latest is None or latest[:2] != (frame, tiles):
            latest = self._latest = frame, tiles, self._written_into(frame, tiles)
        return latest[2]

    def _written_into(self, frame: Node, tiles: Tiles) -> Node:
        if tiles.chunks == self.as_read.chunks:
            return frame
        if self._is_chunked:
            return self._with_chunks(frame, tiles)
        (chunk,) = tiles.chunks
        return frame.with_data(self._text(0, self._node, chunk.area).written(chunk.rows))

    def prepare(self, tiles: Tiles) -> None:
        """Do now, on any thread, the slow part of writing a large layer's first edit."""
        if self._is_chunked:
            return
        for area, rows in tiles.chunks:
            if rows:
                self._text(0, self._node, area).written(rows)

    def _text(self, index: int, holder: Node, area: Rect) -> TileText:
        if (index, area) not in self._texts:
            read = self.as_read.chunks
            rows = (read[index] if index < len(read) else TileChunk.blank(area)).rows
            self._texts[index, area] = TileText.of(holder, self._encoding, area, rows)
        return self._texts[index, area]

    def _with_chunks(self, frame: Node, tiles: Tiles) -> Node:
        """As in Tiled, a chunk that has been emptied goes, and new ones go in reading order."""
        nodes, read = self._node.children("chunks"), self.as_read.chunks
        kept: list[tuple[Rect, Node]] = []
        for index, chunk in enumerate(tiles.chunks):
            old = nodes[self._places[index]] if index < len(read) else None
            if old and (chunk is read[index] or chunk == read[index]):
                kept.append((chunk.area, old))
            elif old and not chunk.is_blank:
                kept.append((chunk.area, self._chunk_node(index, old, chunk)))
            elif not chunk.is_blank:
                place = bisect(
                    kept, _reading_order(chunk.area), key=lambda at: _reading_order(at[0])
                )
                kept.insert(place, (chunk.area, self._chunk_node(index, None, chunk)))
        frame = frame.with_children("chunks", [node for _, node in kept])
        if len(tiles.chunks) == len(read) == len(kept) or frame.field("startx") is None:
            return frame
        x, y, width, height = Rect.union(area for area, _ in kept) if kept else (0, 0, 0, 0)
        return frame.with_fields({"startx": x, "starty": y, "width": width, "height": height})

    def _chunk_node(self, index: int, old: Node | None, chunk: TileChunk) -> Node:
        latest = self._chunk_nodes.get(index)
        if latest is None or latest[0] is not chunk:
            holder = old or self._new_chunk(chunk.area)
            text = self._text(index, holder, chunk.area).written(chunk.rows)
            latest = self._chunk_nodes[index] = chunk, holder.with_data(text)
        return latest[1]

    def _new_chunk(self, area: Rect) -> Node:
        new = self._node.new("chunk", area._asdict())
        return self._node.with_children("chunks", [new]).children("chunks")[0]  # now indented


def areas_of(spec: schema.LayerSpec, owner: schema.MapSpec) -> list[Rect]:
    """The cells that reading a layer would make room for."""
    areas = [chunk.area for chunk in chunks_of(spec, owner)]
    is_blank = spec.type == "tilelayer" and not areas and not owner.infinite
    return [finite_area(spec, owner)] if is_blank else areas


def _unpacked_chunk(layer: schema.LayerSpec, chunk: schema.Chunk) -> TileChunk:
    gids, length = memoryview(unpacked(layer, chunk)).cast("B"), GID_BYTES * chunk.width
    blank = bytes(length)  # most rows of most layers, so they share one
    rows = (bytes(gids[top * length : (top + 1) * length]) for top in range(chunk.height))
    return TileChunk(chunk.area, tuple(blank if row == blank else row for row in rows))


def _growth(chunks: Sequence[TileChunk]) -> Point:
    """New chunks are as large as those that the layer has."""
    if chunks and (area := chunks[0].area).width * area.height <= _LARGEST_NEW_CHUNK:
        return area.width, area.height
    return _USUAL_CHUNK


def _reading_order(area: Rect) -> Point:
    return area.y, area.x
