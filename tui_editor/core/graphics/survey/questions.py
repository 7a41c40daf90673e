"""The questions that a terminal is asked, all at once. `answers.py` reads the replies."""

import struct
from collections.abc import Mapping

from tui_editor.core.base.geometry import Point

from .answers import UNKNOWN_SIZE

_MODEL, _SIGNATURE, _SYNC = b"\x1b[>c", b"\x1b[>q", b"\x1b[?2026$p"
_CELL_SIZE, _LARGEST_SIXEL, _SIXEL_COLOURS = b"\x1b[16t", b"\x1b[?2;1;0S", b"\x1b[?1;1;0S"
_FEATURES = b"\x1b[c"
# A terminal without true colour may take the 1, 2 and 3 for attributes, so all are reset after.
_RGB_COLOUR = b"\x1b[38;2;1;2;3m\x1bP$qm\x1b\\\x1b[0;8m"
_KITTY = b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
# A multiplexer that the environment didn't tell of makes that its title. tmux can restore the one
# before, and an empty string gives GNU screen its default.
_KEEPING_TITLE = b"\x1b[22;2t%b\x1b_\x1b\\\x1b[23;2t"
# Whatever a terminal prints, of a question that it doesn't know, is concealed and then erased.
# GNU screen doesn't know that it printed one, so the cursor must come back from afar.
_UNSEEN = b"\x1b7\x1b[8m%b\x1b[999C\x1b8\x1b[m\x1b[K"

AFTER_A_RESIZE = _CELL_SIZE + _FEATURES

_TERMS_THAT_PRINT_STRINGS = ("putty", "vt1", "vt2", "ansi")
_TERMS_WITH_NOTHING_TO_TELL = ("linux", "dumb")


def all_questions(environ: Mapping[str, str]) -> bytes:
    """They leave the cursor where it was, and the rest of its line erased."""
    if _has_nothing_to_tell(environ):
        return _MODEL + _FEATURES
    asked = _MODEL + _SIGNATURE + _SYNC + _CELL_SIZE + _SIXEL_COLOURS + _LARGEST_SIXEL
    if _takes_strings(environ):
        asked += _RGB_COLOUR + _KEEPING_TITLE % _KITTY
    return _UNSEEN % asked + _FEATURES


def may_be_multiplexed(environ: Mapping[str, str]) -> bool:
    """The variables may have been inherited by a terminal that was started from one."""
    is_named = environ.get("TERM", "").startswith(("screen", "tmux"))
    return is_named or "TMUX" in environ or "STY" in environ


def _takes_strings(environ: Mapping[str, str]) -> bool:
    """A multiplexer would make one its title, or pass it on to be printed."""
    prints_them = environ.get("TERM", "").startswith(_TERMS_THAT_PRINT_STRINGS)
    return not (prints_them or may_be_multiplexed(environ))


def _has_nothing_to_tell(environ: Mapping[str, str]) -> bool:
    """Apple's terminal would print the end of several questions."""
    is_apple = environ.get("TERM_PROGRAM") == "Apple_Terminal"
    return is_apple or environ.get("TERM", "").startswith(_TERMS_WITH_NOTHING_TO_TELL)


def device_cell(descriptor: int) -> Point:
    """A cell's size in pixels, by what the terminal or the SSH server has told the device."""
    import fcntl  # Windows has neither, and imports this module
    import termios

    try:
        measures = fcntl.ioctl(descriptor, termios.TIOCGWINSZ, bytes(8))
    except OSError:
        return UNKNOWN_SIZE
    rows, columns, width, height = struct.unpack("4H", measures)
    return (width // columns, height // rows) if rows and columns else UNKNOWN_SIZE
