"""The installed command on a pty whose far end answers, and shows images, as some terminal does."""

from tests.helpers.kitty import KittyImages
from tests.helpers.output import OutputSplitter, is_for_pyte
from tests.helpers.replies import QUESTION, QUESTIONS, replies_of
from tests.helpers.sixel import SixelPixels, decoded
from tests.helpers.terminal import Terminal

CELL = (9, 18)


class AnsweringTerminal(Terminal):
    """Its images don't scroll, and are never overwritten by text."""

    def __init__(self, name, *arguments, is_late=False, cell_size=CELL, **options):
        self.cell_size = cell_size
        super().__init__(*arguments, **options)
        self.kitty = KittyImages(cell_size)
        self.screen.write_process_input = lambda text: self._reply(text.encode())
        self.withheld = b"" if is_late else None
        self._replies = replies_of(name, cell_size)
        self._splitter = OutputSplitter()
        self._sixels = []

    def answer_at_last(self):
        withheld, self.withheld = self.withheld, None
        self.send(withheld)
        return self

    def emulate(self, data):
        for part in self._splitter.split(data):
            self.take(part)

    def take(self, part):
        if QUESTION.fullmatch(part) and part != QUESTIONS["position"]:
            self._reply(self._replies.get(part, b""))
        elif command := self.kitty.pattern.fullmatch(part):
            self.kitty.take(command, self.screen)
        elif SixelPixels.pattern.fullmatch(part):
            cursor, (across, down) = self.screen.cursor, self.cell_size
            self._sixels.append((decoded(part), (cursor.x * across, cursor.y * down)))
        elif is_for_pyte(part):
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
