"""Writing a chunk's cells into the text that they were read from, in its own encoding.

This is done after every edit, so each writer keeps the work on the rows that stayed the same.
"""

import binascii
import re
import sys
import zlib
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Sequence
from functools import cached_property

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.maps.model.tiles import GID_BYTES, gids_in
from tui_editor.core.tiled.schema import LayerSpec

from .syntax.json_nodes import JsonNode
from .syntax.nodes import Node

Rows = Sequence[bytes]

_ASIDE = r"<!--.*?-->|<\?.*?\?>|&#\w+;"
_NUMBER = rf"((?:[^\d<&-]++|{_ASIDE}|<)*+)(-?\d[\d.eE+]*+)"
_ELEMENT = rf"((?:[^<&]++|{_ASIDE}|<(?!tile[\s/>]))*+)(<tile[^>]*+>)"
_GID = re.compile(r"""(\s+gid\s*=\s*["'])[^"']*(["'])""")
_BASE64 = re.compile(
    rf"{_ASIDE}|<!\[CDATA\[|\\[nrt]|((?:[A-Za-z0-9+/=]++|\\/|\\u\w{{4}})++)", re.DOTALL
)
_BAND = 1 << 16  # bytes; a larger chunk is compressed in bands, so that an edit redoes only one


class TileText(ABC):
    def __init__(self, text: str, rows: Rows) -> None:
        """`text` is how `rows` are written now."""
        self._text = text
        self._rows = rows

    @staticmethod
    def of(holder: Node, layer: LayerSpec, area: Rect, rows: Rows) -> TileText:
        """For the data of a layer or a chunk, which has none yet if all its cells are blank."""
        text = holder.data
        if not _has_cells(text):
            text = _blank_text(holder, layer, area)
        if _is_base64(holder, layer, text):
            return _Base64(text, rows, layer.compression.lower(), holder.style.escapes_slashes)
        if isinstance(holder, JsonNode) or layer.encoding:
            return _Numbers(text, rows)
        return _Elements(text, rows)

    @abstractmethod
    def written(self, rows: Rows) -> str: ...


class _Latest[K, T]:
    """For each index, the latest piece of work and what it was made from."""

    def __init__(self, make: Callable[[int, K], T]) -> None:
        self._make = make
        self._made: dict[int, tuple[K, T]] = {}

    def get(self, index: int, source: K) -> T:
        latest = self._made.get(index)
        if latest is None or latest[0] != source:
            latest = self._made[index] = source, self._make(index, source)
        return latest[1]


class _ListText(TileText):
    """A cell is written after another, so only those that differ are spelled anew."""

    cell: str  # a pattern for all that comes before a cell, and for the cell

    def __init__(self, text: str, rows: Rows) -> None:
        super().__init__(text, rows)
        self._lines = _Latest(self._line)

    def written(self, rows: Rows) -> str:
        lines = self._as_read.copy()
        for index, (row, as_read) in enumerate(zip(rows, self._rows, strict=True)):
            if row is not as_read:
                lines[index] = self._lines.get(index, row)
        return "".join(lines)

    @cached_property
    def _as_read(self) -> list[str]:
        """The text of each row, and then what follows the last."""
        width = len(self._rows[0]) // GID_BYTES
        bare_cell = re.sub(r"(?<!\\)\((?!\?)", "(?:", self.cell)
        row = re.compile(f"(?:{bare_cell}){{{width}}}+", re.DOTALL)
        lines, position = [], 0
        for _ in self._rows:
            if not (found := row.match(self._text, position)):
                raise FormatError("its cells are written in a way that can't be edited in place")
            lines.append(found[0])
            position = found.end()
        return [*lines, self._text[position:]]

    def _line(self, index: int, row: bytes) -> str:
        cells = re.findall(self.cell, self._as_read[index], re.DOTALL)
        gids = zip(cells, gids_in(self._rows[index]), gids_in(row), strict=True)
        return "".join(
            [
                before + (cell if old == new else self._respelled(cell, new))
                for (before, cell), old, new in gids
            ]
        )

    @abstractmethod
    def _respelled(self, cell: str, gid: int) -> str: ...


class _Numbers(_ListText):
    cell = _NUMBER

    def _respelled(self, cell: str, gid: int) -> str:
        return str(gid)


class _Elements(_ListText):
    cell = _ELEMENT

    def _respelled(self, cell: str, gid: int) -> str:
        if not gid and self._leaves_out_zero:
            return _GID.sub("", cell)
        if _GID.search(cell):
            return _GID.sub(rf"\g<1>{gid}\g<2>", cell)
        return cell.replace("<tile", f'<tile gid="{gid}"', 1)

    @cached_property
    def _leaves_out_zero(self) -> bool:
        return not re.search(r"""gid=["']0""", self._text)


class _Base64(TileText):
    def __init__(self, text: str, rows: Rows, compression: str, escapes_slash: bool) -> None:
        super().__init__(text, rows)
        self._compression = compression
        self._escapes_slash = escapes_slash
        self._bands = _Latest[tuple[Rows, bool], bytes](lambda _, band: _deflated(*band))

    def written(self, rows: Rows) -> str:
        before, width, between, after = self._layout
        code = binascii.b2a_base64(self._compressed(_little_endian(rows)), newline=False).decode()
        if width:
            code = between.join(code[at : at + width] for at in range(0, len(code), width))
        return before + (code.replace("/", "\\/") if self._escapes_slash else code) + after

    @cached_property
    def _layout(self) -> tuple[str, int, str, str]:
        """What is before the code, the width and the break of its lines, and what is after it."""
        text = self._text
        first, *later = (found for found in _BASE64.finditer(text) if found[1])
        end = (later[-1] if later else first).end()
        before, after = text[: first.start()], text[end:]
        if asides := re.findall(r"(?s)<!--.*?-->|<\?.*?\?>", text[first.start() : end]):
            return before, 0, "", "".join(asides) + after
        if not later:
            return before, 0, "", after
        width = len(first[1].replace("\\/", "/"))
        return before, width, text[first.end() : later[0].start()], after

    def _compressed(self, rows: Rows) -> bytes:
        plain = b"".join(rows)
        if self._compression == "zstd":
            from compression import zstd  # few maps need it

            return zstd.compress(plain)
        if self._compression == "zlib":
            header = zlib.compress(b"")[:2]
            return header + self._in_bands(rows) + zlib.adler32(plain).to_bytes(4)
        if self._compression == "gzip":
            header = zlib.compress(b"", wbits=zlib.MAX_WBITS | 16)[:10]
            trailer = (value.to_bytes(4, "little") for value in (zlib.crc32(plain), len(plain)))
            return header + self._in_bands(rows) + b"".join(trailer)
        return plain

    def _in_bands(self, rows: Rows) -> bytes:
        """One ordinary deflate stream, in which no band refers back to another."""
        height = max(1, _BAND // len(rows[0]))
        return b"".join(
            self._bands.get(top, (rows[top : top + height], top + height >= len(rows)))
            for top in range(0, len(rows), height)
        )


def _deflated(rows: Rows, is_last: bool) -> bytes:
    stream = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    ending = zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH
    return stream.compress(b"".join(rows)) + stream.flush(ending)


def _little_endian(rows: Rows) -> Rows:
    if sys.byteorder == "little":
        return rows
    swapped = [array("I", row) for row in rows]
    for row in swapped:
        row.byteswap()
    return [row.tobytes() for row in swapped]


def _has_cells(text: str) -> bool:
    return not re.fullmatch(rf'(?s)(?:[\s"\[\]{{}}]|null|{_ASIDE})*+', text)


def _is_base64(holder: Node, layer: LayerSpec, text: str) -> bool:
    is_list = isinstance(holder, JsonNode) and text.startswith("[")
    return layer.encoding.lower() == "base64" and not is_list


def _blank_text(holder: Node, layer: LayerSpec, area: Rect) -> str:
    """Laid out as Tiled would. In base64, the code itself is always replaced."""
    style, is_base64 = holder.style, layer.encoding.lower() == "base64"
    if isinstance(holder, JsonNode):
        comma = ", " if style.newline else ","
        return '"A"' if is_base64 else f"[{comma.join('0' * (area.width * area.height))}]"
    margin = (holder.inner("data") or holder).margin
    if is_base64:
        return f"{margin}{style.indent}A{margin}"
    if layer.encoding:
        rows = f",{style.newline}".join([",".join("0" * area.width)] * area.height)
        return f"{style.newline}{rows}{style.newline}"
    return f"{margin}{style.indent}<tile/>" * (area.width * area.height) + margin
