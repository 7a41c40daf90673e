"""What a character or a whole sequence means. Anything that isn't listed here means nothing.

Textual names the keys and reads the mouse, once each has been put as xterm would send it. It is
shown nothing else, since it takes many replies for keys.
"""

import re
from collections.abc import Iterable

from textual import events
from textual.message import Message

from .internals import xterm_parser
from .pointer import Pointer
from .sequences import ESC

GARBLED = "\ufffd"  # what a byte that the encoding doesn't define is typed as

_MODIFIERS = r"(?:;[0-9]{1,3})?"
_KEY = re.compile(
    rf"\x1b\[(?:Z|\[[A-E]|[A-DFH]|1;[0-9]{{1,3}}[A-DFHPQS]|(?:[1-8]|1[1-57-9]|2[0134]){_MODIFIERS}~"
    rf"|[1-9][0-9]{{0,4}}{_MODIFIERS}u)|\x1bO[A-DFHMP-Sjkm-y]"
)
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,3});(-?[0-9]{1,5});(-?[0-9]{1,5})([Mm])")
_URXVT_MOUSE = re.compile(r"\x1b\[([0-9]{1,3});([0-9]{1,5});([0-9]{1,5})M")
_REPORT = re.compile(r"\x1b(?:\[(?:\?[0-9;]*(?:\$y|[cS])|>[0-9;]*c|6;[0-9;]*t)|[P_].*)", re.DOTALL)
_FOCUS_CAME = "\x1b[I"
_OF_8_BITS = {0x9B: "\x1b[", 0xDC9B: "\x1b[", 0x8F: "\x1bO", 0xDC8F: "\x1bO"}
_SHIFT, _CTRL, _BOTH = 2, 5, 6
_AS_XTERM = {
    # rxvt
    **{f"\x1b[{way.lower()}": f"\x1b[1;{_SHIFT}{way}" for way in "ABCD"},
    **{f"\x1bO{way.lower()}": f"\x1b[1;{_CTRL}{way}" for way in "ABCD"},
    **{
        f"\x1b[{number}{end}": f"\x1b[{number};{modifiers}~"
        for number in range(1, 25)
        for end, modifiers in {"$": _SHIFT, "^": _CTRL, "@": _BOTH}.items()
    },
    # Older versions of Konsole and VTE
    **{
        f"\x1bO{one}{modifiers}{key}": f"\x1b[1;{modifiers}{key}"
        for key in "ABCDFHPQS"
        for modifiers in (_SHIFT, _CTRL, _BOTH)
        for one in ("", "1;")
    },
}
# PuTTY's ctrl sends the arrows of the cursor mode that isn't on.
_CTRL_ARROWS = {f"\x1bO{way}": f"\x1b[1;{_CTRL}{way}" for way in "ABCD"}
# Textual takes these numbers for characters.
_HIGH_FUNCTION_KEYS = {
    f"\x1b[{number}~": f"f{key}" for key, number in enumerate((25, 26, 28, 29, 31, 32, 33, 34), 13)
}
_BUTTON_BITS, _NO_BUTTON, _MOTION, _WHEEL, _FURTHER_BUTTONS = 3, 3, 32, 64, 128
_OFFSET = 32  # added to each number of an old-style mouse report


class TerminalReport(Message):
    """The terminal's answer about what it is, or what it can do."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class Meanings:
    def __init__(self, encoding: str) -> None:
        self.application_cursor = False  # whether plain arrows may start with ESC O
        self.pointer = Pointer()
        self._encoding = encoding
        self._parser = xterm_parser()
        # Parsing an arrow key would take a sixth of its delay.
        self._names: dict[str, tuple[str, str | None]] = {ESC: ("escape", ESC)}
        self._names |= {token: (key, None) for token, key in _HIGH_FUNCTION_KEYS.items()}
        self._pressed = 0

    def of(self, token: str) -> Iterable[Message]:
        if token in self._names:
            return [events.Key(*self._names[token])]
        if len(token) == 1:
            return self._key(GARBLED if "\udc80" <= token <= "\udcff" else token)
        token = token[0].translate(_OF_8_BITS) + token[1:]
        if token in _CTRL_ARROWS:
            plain = token.replace("O", "[")
            return self.of(plain if self.application_cursor else _CTRL_ARROWS[token])
        token = _AS_XTERM.get(token) or self._modern_mouse(token) or token
        if _KEY.fullmatch(token):
            return self._key(token)
        if (mouse := _MOUSE.fullmatch(token)) and int(mouse[1]) < _FURTHER_BUTTONS:
            return self._mouse(mouse)
        if token == _FOCUS_CAME:
            return [events.AppFocus()]
        self.pointer.heard(token)
        return [TerminalReport(token)] if _REPORT.fullmatch(token) else []

    def _key(self, token: str) -> list[Message]:
        found = list(self._parser.feed(token))
        match found:
            case [events.Key() as key] if len(self._names) < 512:
                self._names[token] = key.key, key.character
        return found

    def _mouse(self, report: re.Match[str]) -> list[Message]:
        if not self.pointer.gets_pixels:
            return list(self._parser.feed(report[0]))
        buttons, x, y, end = report.groups()
        (event,) = self._parser.feed(f"\x1b[<{buttons};1;1{end}")  # it drops a place below 1
        return self.pointer.placed(event, (int(x), int(y)))

    def _modern_mouse(self, token: str) -> str | None:
        """A report of the X10, UTF-8 or urxvt kind in the SGR form."""
        if token.startswith("\x1b[M"):
            code, x, y = (self._number(character) - _OFFSET for character in token[3:])
        elif urxvt := _URXVT_MOUSE.fullmatch(token):
            code, x, y = int(urxvt[1]) - _OFFSET, int(urxvt[2]), int(urxvt[3])
        else:
            return None
        if not code & (_MOTION | _WHEEL):
            if code & _BUTTON_BITS == _NO_BUTTON:  # a release, which doesn't say of what
                return f"\x1b[<{code - _NO_BUTTON + self._pressed};{x};{y}m"
            self._pressed = code & _BUTTON_BITS
        return f"\x1b[<{code};{x};{y}M"

    def _number(self, character: str) -> int:
        sent = character.encode(self._encoding, "surrogateescape")
        return sent[0] if len(sent) == 1 else ord(character)
