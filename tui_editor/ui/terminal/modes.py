"""The sequences that set the terminal's modes for the editor, and that put them back."""

from tui_editor.core.graphics.protocols import kitty

# The alternate screen, no cursor, no wrapping, bracketed paste, and the normal cursor keys.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1l"
# Buttons and drags only: reports of every movement would fill a slow link. Places are in cells,
# whatever form an earlier program asked for.
MOUSE_ON = b"\x1b[?1005l\x1b[?1016l\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = b"\x1b[?1016l\x1b[?1006l\x1b[?1002l"
FOCUS_ON, _FOCUS_OFF = b"\x1b[?1004h", b"\x1b[?1004l"
# The picture is erased first, since GNU screen by default has no alternate screen to leave.
LEAVE = b"\x1b[m" + _FOCUS_OFF + _MOUSE_OFF + b"\x1b[H\x1b[J\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Ends a sequence that may have been cut short. In kitty and tmux only ESC \ ends a string, and the
# CAN before it spoils half a command, which would otherwise be obeyed and answered.
_CANCEL = b"\x18\x1b\\"
# What is between these shows at once. Terminals ignore the NUL. Without it, kitty 0.26 loses a
# frame's first sequence if that arrives in two parts.
BEGIN_FRAME, END_FRAME = b"\x1b[?2026h\0", b"\x1b[?2026l"
# Read as Latin-1, a byte of each block glyph makes all later text proof against erasing.
END_PROTECTION = b"\x1bW"


def break_off(*, by_kitty: bool, in_tmux: bool) -> bytes:
    """What puts the terminal right, wherever our output to it was cut off."""
    if not by_kitty:
        return _CANCEL + END_FRAME
    if in_tmux:  # whose follower has deleted our images, and no other pane's
        return _CANCEL + kitty.through_tmux(_CANCEL) + END_FRAME
    return _CANCEL + kitty.abandon() + END_FRAME
