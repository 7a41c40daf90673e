"""Input bytes as Textual events. Textual names the keys; this cuts the stream up first.

That keeps what its parser handles badly away from it: invalid bytes, a key typed right after
Escape, unknown sequences (which it replays as keys), and large pastes.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

PASTE_LIMIT = 4 << 20  # characters; the rest of a paste is dropped

_NAMES_KEPT = 512
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_TOKEN = re.compile(r"\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]{0,32}[ -/]?|\[\[|O)?\Z")
_POSITION = re.compile(r"\x1b\[[0-9]+;[0-9]+R")


class Keyboard:
    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._parser = XTermParser()
        # Parsing an arrow key would take a sixth of its delay.
        self._names: dict[str, tuple[str, str | None]] = {"\x1b": ("escape", "\x1b")}
        self._held = ""
        self._paste: list[str] | None = None
        self._pasted = 0

    @property
    def waiting(self) -> bool:
        """Whether the input so far ends in the middle of a sequence or a paste."""
        return bool(self._held) or self.pasting

    @property
    def pasting(self) -> bool:
        return self._paste is not None

    def feed(self, data: bytes) -> Iterator[Message | None]:
        """The events in some more input. None stands for an answer to a position query."""
        text, self._held = self._held + self._decode(data), ""
        if unfinished := _UNFINISHED.search(text, max(0, len(text) - 40)):
            text, self._held = text[: unfinished.start()], unfinished[0]
        while text:
            if self._paste is None:
                typed, start, text = text.partition(_PASTE_START)
                for token in _TOKEN.findall(typed):
                    yield from self._events(token)
                self._paste, self._pasted = [] if start else None, 0
            else:
                pasted, end, text = text.partition(_PASTE_END)
                pasted, answers = _POSITION.subn("", pasted)
                yield from [None] * answers
                self._paste.append(pasted[: max(0, PASTE_LIMIT - self._pasted)])
                self._pasted += len(pasted)
                if end:
                    yield from self._finish_paste()

    def time_out(self) -> Iterator[Message | None]:
        """No more came, so a lone ESC was the Escape key."""
        held, self._held = self._held, ""
        if self.pasting:
            yield from self._finish_paste()
        elif held in ("\x1b", "\x1b[", "\x1bO"):
            for token in held:
                yield from self._events(token)

    def _finish_paste(self) -> Iterator[Message]:
        text, self._paste = "".join(self._paste or ()), None
        yield events.Paste(re.sub("\r\n?", "\n", text))

    def _events(self, token: str) -> Iterator[Message | None]:
        if token in self._names:
            yield events.Key(*self._names[token])
        elif _POSITION.fullmatch(token):
            yield None
        else:
            found: list[Message] = []
            with suppress(ValueError, OverflowError):  # a key's number that is no character
                found = list(self._parser.feed(token))
            match found:
                case []:  # it is waiting for more of a sequence that has ended
                    self._parser = XTermParser()
                case [events.Key() as key] if len(self._names) < _NAMES_KEPT:
                    self._names[token] = key.key, key.character
            yield from found
