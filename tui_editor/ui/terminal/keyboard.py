"""Input bytes as Textual events, however the link cuts them up.

Escape is also how every sequence starts, and no length of silence tells the two apart. An answer
to a position query does: input keeps its order, so the rest of a sequence would have come first.
Until then, whatever is unfinished is held.

A multiplexer answers queries itself, even halfway through a sequence that it is passing on. So we
wait a little as well, and still recognise the rest of a sequence whose start was taken for keys.
"""

import codecs
import re
from collections.abc import Generator, Iterator

from textual import events
from textual.message import Message

from .meanings import GARBLED, Meanings
from .sequences import ESC, PASTE_END, PASTE_START, TOKEN, is_usual, may_be_typed

PASTE_LIMIT = 4 << 20  # characters; the rest of a paste is dropped

_ESCAPE_SECONDS = 0.06
_UNLIKELY_SECONDS = 1.0  # for what is seldom typed, such as Escape and P at the same instant
_PASTE_SECONDS = 2.0
_HELD_AT_MOST = 1024  # characters; the middle of a longer sequence isn't needed to find its end
_POSITION = re.compile(rb"(?:\x1b\[|(?<![\x80-\xff])\xc2?\x9b)([0-9]{1,5});([0-9]{1,5})R")
_END_OF_PASTED = re.compile(r"(?:\x1b(?:\[[0-9;]{0,11})?)?\Z")
_CONSOLE_BACK_TAB = b"\x1b\t"


class Keyboard:
    def __init__(self, encoding: str = "utf-8", *, linux_console: bool = False) -> None:
        self.meanings = Meanings(encoding)
        self.bursts = 0  # of input other than answers
        self.answered = False  # whether an answer came after all the other input
        self.escape_comes_late = False  # whether it usually arrives with the key after it
        self._encoding = encoding
        self._linux_console = linux_console
        self._decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        self._held = ""  # the start of a sequence
        self._half_character = b""
        self._released = ""  # a start that was taken for keys, with no input since
        self._escape_came_alone = False  # that of the start which is held or released
        self._paste: list[str] | None = None
        self._pasted = 0
        self._paste_stalled = False

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which to call `time_out`, if it may have anything to do."""
        if self._paste is not None:
            return None if self._paste_stalled else _PASTE_SECONDS
        if not self._held:
            return _UNLIKELY_SECONDS if self._half_character else None
        if not may_be_typed(self._held):
            return None
        return _ESCAPE_SECONDS if self._is_likely_typed else _UNLIKELY_SECONDS

    @property
    def _is_likely_typed(self) -> bool:
        return self._escape_came_alone or self.escape_comes_late

    def feed(self, data: bytes) -> Iterator[Message]:
        """The events in some more input. Answers to position queries come last."""
        held = self._held.encode(self._encoding, "surrogateescape") + self._half_character
        data, answers = held + data, []
        if b"R" in data and (answers := list(_POSITION.finditer(data))):
            self.answered = answers[-1].end() == len(data)
            data = _POSITION.sub(b"", data)
        if data != held:
            self.bursts += 1
            self.answered = self.answered and bool(answers)
            yield from self._take(data)
        for answer in answers:
            yield events.CursorPosition(int(answer[2]) - 1, int(answer[1]) - 1)

    def time_out(self) -> Iterator[Message]:
        """No more came. Without an answer to prove it, only a lone ESC is taken for a key."""
        if self._paste is not None:
            self._paste_stalled = True
        elif self.patience and (self.answered or self._held == ESC):
            half = self._half_character.decode(self._encoding, "surrogateescape")
            self._released, self._held, self._half_character = self._held, "", b""
            yield from self._typed(self._released + half)

    def _take(self, data: bytes) -> Iterator[Message]:
        if self._linux_console and self._paste is None:
            data = data.replace(_CONSOLE_BACK_TAB, b"\x1b[Z")
        self._decoder.reset()
        text, self._half_character = self._decoder.decode(data), self._decoder.getstate()[0]
        if self._paste_stalled:
            yield from self._after_stalled_paste(text)
        if self._released:
            text = self._rejoined(text)
        at, self._held = 0, ""
        while at < len(text):
            if self._paste is not None:
                at = yield from self._take_pasted(text, at)
                continue
            token = TOKEN.match(text, at)
            assert token
            at = token.end()
            if token[0] == PASTE_START:
                self._paste, self._pasted = [], 0
            elif not token["start"]:
                yield from self.meanings.of(token[0])
            elif at == len(text):
                self._hold(token[0], is_first=token.start() == 0)
            elif may_be_typed(token[0]):
                yield from self._typed(token[0])
        if not (self._held or self._released):
            self._escape_came_alone = False

    def _hold(self, start: str, *, is_first: bool) -> None:
        self._escape_came_alone = start == ESC or (is_first and self._escape_came_alone)
        self._held = start[:-1][:_HELD_AT_MOST] + start[-1]

    def _typed(self, text: str) -> Iterator[Message]:
        for character in text:
            yield from self.meanings.of(character)

    def _rejoined(self, text: str) -> str:
        """The text with the released start before it again, if it is the rest of that sequence."""
        start, self._released = self._released, ""
        token = TOKEN.match(start + text)
        assert token
        rest = token[0][len(start) :]
        if rest == text and token["start"] and may_be_typed(token[0]):
            self._released = token[0]
            return text
        if not rest or (len(rest) == 1 and self._is_likely_typed):  # as a person types
            return text
        after = text[len(rest) :]
        if token["start"]:
            is_rest = not after
        else:  # a short one that runs on into other typing was typed too
            runs_on = bool(after) and not after.startswith(ESC)
            is_rest = is_usual(token[0]) and (len(token[0]) > 3 or not runs_on)
        return start + text if is_rest else text

    def _take_pasted(self, text: str, at: int) -> Generator[Message, None, int]:
        """Returns where the paste's share of the text ends."""
        assert self._paste is not None
        end = text.find(PASTE_END, at)
        unfinished = _END_OF_PASTED.search(text, max(at, len(text) - 16))
        assert unfinished
        pasted = text[at : unfinished.start()] if end < 0 else text[at:end]
        self._paste.append(pasted[: max(0, PASTE_LIMIT - self._pasted)])
        self._pasted += len(pasted)
        if end < 0:
            self._held = unfinished[0]
            return len(text)
        yield self._finish_paste()
        return end + len(PASTE_END)

    def _after_stalled_paste(self, text: str) -> Iterator[Message]:
        """One key shows that the paste's end was lost. Anything longer is more of the paste."""
        self._paste_stalled = False
        token = TOKEN.match(text)
        if token and token[0] == text != PASTE_END and not self._held:
            yield self._finish_paste()

    def _finish_paste(self) -> Message:
        text, self._paste = "".join(self._paste or ()), None
        return events.Paste(re.sub("[\udc80-\udcff]", GARBLED, re.sub("\r\n?", "\n", text)))
