"""Gids from CSV, JSON lists and XML elements. As tools write them, they are read in bulk."""

import re
from array import array
from collections.abc import Iterable

import msgspec

from tui_editor.core.base.errors import FormatError

from . import schema

_PIECES = re.compile(r"(?s).{1,65536}[0-9]*")  # so that few gids are Python objects at once
_ELEMENTS_AS_CSV = ((b" />", b"/>"), (b"<tile/>", b"0,"), (b'<tile gid="', b""), (b'"/>', b","))
_NOT_PLAIN = (msgspec.MsgspecError, OverflowError)
_decode_numbers = msgspec.json.Decoder(list[int]).decode


def from_csv(text: str) -> array[int]:
    gids = array("I")
    for piece in _PIECES.findall(text):
        try:
            gids.fromlist(_decode_numbers(f"[{piece.strip().strip(',')}]"))
        except _NOT_PLAIN:
            _add_one_by_one(gids, map(int, piece.replace(",", " ").split()))
    return gids


def from_list(numbers: object) -> array[int]:
    gids = array("I")
    try:
        gids.fromlist(msgspec.convert(numbers, list[int]))
    except _NOT_PLAIN:
        _add_one_by_one(gids, (gid % 2**32 for gid in schema.shaped(numbers, list[schema.Gid])))
    return gids


def from_plain_elements(xml: bytes) -> array[int] | None:
    """None unless it is nothing but `<tile gid="7"/>` and `<tile/>`, which spares the parser."""
    csv, gids = xml, array("I")
    for element_part, csv_part in _ELEMENTS_AS_CSV:
        csv = csv.replace(element_part, csv_part)
    try:
        gids.fromlist(_decode_numbers(b"[%b]" % csv.rstrip().removesuffix(b",")))
    except _NOT_PLAIN:
        return None
    return gids if len(gids) == xml.count(b"<") == xml.count(b">") else None


def _add_one_by_one(gids: array[int], numbers: Iterable[int]) -> None:
    try:
        gids.extend(numbers)
    except ValueError, OverflowError:
        raise FormatError(f"tile {len(gids) + 1}: expected a gid as a 32-bit number") from None
