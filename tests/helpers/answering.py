"""The installed command on a pty whose far end answers, and shows images, as some terminal does."""

import fcntl
import re
import struct
import termios

from tests.helpers.kitty import KittyImages
from tests.helpers.replies import QUESTION, QUESTIONS, replies_of
from tests.helpers.sixel import decoded
from tests.helpers.terminal import Terminal

CELL = (9, 18)

_QUESTION_OR_STRING = re.compile(rb"(%b|\x1b[P_][^\x1b]*\x1b\\)" % QUESTION.pattern)
_UNFINISHED = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?|\[[ -?]*)?\Z")


class AnsweringTerminal(Terminal):
    """Its images don't scroll, and are never overwritten by text."""

    def __init__(self, name, *arguments, is_late=False, **options):
        super().__init__(*arguments, **options)
        self.kitty = KittyImages(CELL)
        self.screen.write_process_input = lambda text: self._reply(text.encode())
        self.withheld = b"" if is_late else None
        self._replies = replies_of(name, CELL)
        self._unfinished = b""
        self._sixels = []

    def resize(self, size):
        columns, rows = size
        self.screen.resize(rows, columns)
        measures = struct.pack("4H", rows, columns, columns * CELL[0], rows * CELL[1])
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, measures)

    def answer_at_last(self):
        withheld, self.withheld = self.withheld, None
        self.send(withheld)
        return self

    def emulate(self, data):
        data = self._unfinished + data
        whole = _UNFINISHED.sub(b"", data)
        self._unfinished = data[len(whole) :]
        for part in _QUESTION_OR_STRING.split(whole):
            if QUESTION.fullmatch(part) and part != QUESTIONS["position"]:
                self._reply(self._replies.get(part, b""))
            elif command := self.kitty.pattern.fullmatch(part):
                self.kitty.take(command, self.screen)
            elif part.startswith(b"\x1bP"):
                cursor = self.screen.cursor
                self._sixels.append((decoded(part), (cursor.x * CELL[0], cursor.y * CELL[1])))
            elif not part.startswith(b"\x1b_"):
                self.stream.feed(part)

    def _reply(self, data):
        if self.withheld is None:
            self.send(data)
        else:
            self.withheld += data

    @property
    def image(self):
        """In RGBA, and clear wherever cells show."""
        image = self.kitty.screenshot(self.screen)
        for sixel, corner in self._sixels:
            image.paste(sixel, corner)
        return image
