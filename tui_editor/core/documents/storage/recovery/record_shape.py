"""The shape of a recovery record's body. Imported only when there is a record to read."""

from typing import Annotated

import msgspec

_ConflictedFiles = list[tuple[bytes, bytes, bytes]]  # a name, its spelling on disk, its conflicts


class RecordBody(msgspec.Struct):
    kind: str
    path: bytes
    time: Annotated[float, msgspec.Meta(ge=0, le=2**33)]
    saving: bool
    files: list[tuple[bytes, bytes | None, bytes | None]]  # a name, the old bytes, the new
    disputes: tuple[_ConflictedFiles, _ConflictedFiles]  # before and after, under their stored name
    unchanged: tuple[tuple[bytes, bytes | None], ...] = ()  # a name, and the bytes if it is there
    includes: tuple[str, ...] = ()


def decode_body(packed: bytes) -> RecordBody:
    """Raises ValueError for any other shape."""
    try:
        return msgspec.msgpack.decode(packed, type=RecordBody)
    except msgspec.MsgspecError as error:
        raise ValueError(error) from None
