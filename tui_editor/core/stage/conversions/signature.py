"""A checksum inside each PNG and XML file that a conversion makes for its own use.

Only a file that still has its right checksum, under its own name, is ever removed by a later
conversion. One that was edited, renamed or made by anyone else is a user's work.
"""

import hashlib
import zlib
from pathlib import Path, PurePosixPath

from tui_editor.core.base.blob import read_bytes
from tui_editor.core.base.errors import FormatError
from tui_editor.core.stage.formats.folder import PICTURE_LIMIT

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_PNG_CHUNK = b"tuIE"  # by its letter cases: optional, private, and dropped on editing


def signed(name: str, data: bytes) -> bytes:
    """The file with its checksum. One that is neither PNG nor XML has no place for it."""
    if data.endswith(_PNG_END):
        body = data.removesuffix(_PNG_END)
        return body + _png_ending(name, body)
    return data + _xml_ending(name, data) if data.startswith(b"<?xml") else data


def is_signed(path: Path) -> bool:
    try:
        data = read_bytes(path, PICTURE_LIMIT)
    except FormatError:
        return False
    ending = _png_ending if data.endswith(_PNG_END) else _xml_ending
    body = data[: -len(ending("", b""))]
    return data == body + ending(path.name, body) and not path.is_symlink()


def _png_ending(name: str, body: bytes) -> bytes:
    checksum = _checksum(name, body)
    chunk = _PNG_CHUNK + checksum
    return len(checksum).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + _PNG_END


def _xml_ending(name: str, body: bytes) -> bytes:
    return b"<!-- tui-editor " + _checksum(name, body) + b" -->\n"


def _checksum(name: str, body: bytes) -> bytes:
    own_name = PurePosixPath(name).name.encode(errors="replace")
    return hashlib.sha256(own_name + b"\0" + body).hexdigest()[:16].encode()
