"""What each terminal replies to the editor's questions.

kitty, Konsole, xterm, tmux and GNU screen were recorded. The others were never run: their
replies follow published forms, with likely values.
"""

import re

QUESTIONS = {
    "position": b"\x1b[6n",
    "model": b"\x1b[>c",
    "signature": b"\x1b[>q",
    "sync": b"\x1b[?2026$p",
    "cell": b"\x1b[16t",
    "sixel_colours": b"\x1b[?1;1;0S",
    "largest_sixel": b"\x1b[?2;1;0S",
    "colour": b"\x1bP$qm\x1b\\",
    "kitty": b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\",
    "features": b"\x1b[c",
}
_ANSWERED = QUESTIONS | {
    "mouse_in_pixels": b"\x1b[?1016h\x1b[?1016$p",
    "mouse_in_cells": b"\x1b[?1006h\x1b[?1016$p",
}
QUESTION = re.compile(b"|".join(map(re.escape, _ANSWERED.values())))


def _terminal(features, model, signature=None, *, kitty=False, colour=None, **others):
    replies = {name: f"\x1b[{reply}" for name, reply in others.items()}
    replies |= {"features": f"\x1b[?{features}c", "model": f"\x1b[>{model}c"}
    if signature:
        replies["signature"] = f"\x1bP>|{signature}\x1b\\"
    if colour:
        replies["colour"] = f"\x1bP1$r{colour}m\x1b\\"
    if kitty:
        replies["kitty"] = "\x1b_Gi=31;OK\x1b\\"
    return {_ANSWERED[name]: reply.encode() for name, reply in replies.items()}


_CELL = {"cell": "6;18;9t"}
_SYNC = {"sync": "?2026;2$y"}
_MOUSE = {"mouse_in_pixels": "?1016;1$y", "mouse_in_cells": "?1016;2$y"}
_KITTY = {"kitty": True, "colour": "38:2:1:2:3", **_CELL, **_SYNC, **_MOUSE}
_XTERM = {"signature": "XTerm(379)", "colour": "0;38:2::1:2:3", "sync": "?2026;0$y", **_MOUSE}
_SIXEL = {"sixel_colours": "?1;0;256S", "largest_sixel": "?2;0;16384;16384S"}
_VT340 = "63;1;2;4;6;9;15;16;22;28", "19;379;0"

TERMINALS = {
    "silent": {},
    "kitty": _terminal("62;", "1;4000;26", "kitty(0.26.5)", **_KITTY),
    "kitty 0.41": _terminal("62;", "1;4000;41", "kitty(0.41.1)", **_KITTY),
    "konsole": _terminal("62;1;4", "1;115;0", "Konsole 22.12.3", kitty=True, **_CELL, **_SIXEL),
    "xterm": _terminal(
        "64;1;2;6;9;15;16;17;18;21;22;28",
        "41;379;0",
        sixel_colours="?1;3S",
        largest_sixel="?2;3S",
        **_XTERM,
    ),
    "xterm as vt340": _terminal(
        *_VT340, sixel_colours="?1;0;1024S", largest_sixel="?2;0;1000;1000S", **_XTERM
    ),
    "xterm with 16 registers": _terminal(*_VT340, sixel_colours="?1;0;16S", **_XTERM),
    "tmux": _terminal("1;2", "84;0;0", "tmux 3.3a"),
    "tmux with sixel": _terminal("1;2;4", "84;0;0", "tmux 3.5a", **_CELL),
    "screen": _terminal("1;2", "83;40900;0"),
    "ghostty": _terminal("62;22", "1;10;0", "ghostty 1.1.3", **_KITTY),
    "wezterm": _terminal(
        "65;4;6;18;22", "1;277;0", "WezTerm 20240203-110809-5046fc22", kitty=True, **_CELL
    ),
    "vs code": _terminal("62;4;9;22", "0;276;0", "xterm.js(6.0.0)", kitty=True, **_CELL, **_SIXEL),
    "foot": _terminal("62;4;22;28", "1;012002;0", "foot(1.20.2)", **_CELL, **_SIXEL, **_SYNC),
    "gnome": _terminal("61;1;21;22;28", "61;7800;1", "VTE(7800)", **_CELL),
    "older gnome": _terminal("65;1;9", "65;7006;1"),
    "windows terminal": _terminal(
        "61;4;6;7;14;21;22;23;24;28;32;42", "0;10;1", colour="0;38:2::1:2:3", cell="6;20;10t"
    ),
    "alacritty": _terminal("6", "0;2400;1", **_SYNC),
    "mosh": _terminal("62", "1;10;0"),
    "putty": _terminal("6", "0;136;0"),
    "apple": _terminal("1;2", "1;95;0"),
}
# For a test that wants some picture, and doesn't mind from which terminal.
SHOWING = {
    "kitty": "kitty",
    "sixel": "foot",
    "octants": "gnome",
    "sextants": "older gnome",
    "quadrants": "xterm",
}


def replies_of(name, cell_size=None):
    """By question. The name is a terminal's, or that of the picture which it is to get."""
    replies = dict(TERMINALS[SHOWING.get(name, name)])
    if cell_size and QUESTIONS["cell"] in replies:
        replies[QUESTIONS["cell"]] = b"\x1b[6;%d;%dt" % cell_size[::-1]
    return replies
