"""A tmux server of the test's own, and emulated terminals that attach to it."""

import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import tempfile
import termios

from tests.helpers.kitty import COMMAND, KittyImages
from tests.helpers.replies import QUESTION, replies_of
from tests.helpers.terminal import Terminal

_STRING = re.compile(rb"\x1b[P_][^\x1b]*\x1b\\|\x1b\[>[0-9;]*[a-z]|\x1b\[2J")
_UNFINISHED = re.compile(rb"\x1b(?:[P_][^\x1b]*\x1b?|\[[>0-9;]*)?\Z")


class TmuxServer:
    """Calling it runs a command of tmux, and gives what that printed."""

    def __init__(self, socket):
        self.words = ("tmux", "-S", socket, "-f", os.devnull, "-u")

    def __call__(self, *arguments):
        return subprocess.check_output([*self.words, *map(str, arguments)], text=True).strip()

    def says(self, name, pane="%0"):
        return self("display-message", "-p", "-t", pane, f"#{{{name}}}")


@contextlib.contextmanager
def new_tmux():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        server = TmuxServer(f"{folder}/socket")
        try:
            yield server
        finally:
            subprocess.run([*server.words, "kill-server"], stderr=subprocess.DEVNULL)


class ForgivingImages(KittyImages):
    """As a real terminal does, it ignores a command about an image that it doesn't have."""

    def take(self, command, screen):
        with contextlib.suppress(KeyError):
            super().take(command, screen)

    def _upload(self, keys, data, screen):
        number = int(keys.get("i", 0))
        self.images.pop(number, None)
        if keys.get("f") != "24":  # which is one pixel, and as good as nothing
            super()._upload(keys, data, screen)

    def delete(self, keys):
        assert keys["d"] == "i", "kitty 0.26 would free other panes' unplaced images too"
        if "p" not in keys:
            number = int(keys["i"])
            self.placements = {key: at for key, at in self.placements.items() if key[0] != number}
        else:
            super().delete(keys)


class AttachedTerminal(Terminal):
    def __init__(self, server, name="kitty", cell_size=(9, 18), size=(80, 24), **env):
        self.graphics = ForgivingImages(cell_size)
        self._replies = replies_of(name, cell_size)
        self._server = server
        self._unfinished = b""
        env = {"TERM": "xterm-256color", "TMUX": ""} | env
        super().__init__("attach", command=server.words, size=size, answers=False, **env)

    def resize(self, size):
        super().resize(size)
        (columns, rows), (width, height) = size, self.graphics.cell_size
        measures = struct.pack("4H", rows, columns, columns * width, rows * height)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, measures)

    def read(self, seconds):
        if not select.select([self.fd], [], [], seconds)[0]:
            return False
        self.output += (received := os.read(self.fd, 1 << 16))
        data = self._unfinished + received
        whole = _UNFINISHED.sub(b"", data)
        self._unfinished, start = data[len(whole) :], 0
        for question in QUESTION.findall(whole):
            self.send(self._replies.get(question, b""))
        for string in _STRING.finditer(whole):
            self.stream.feed(whole[start : string.start()])
            start = string.end()
            if command := COMMAND.fullmatch(string[0]):
                self.graphics.take(command, self.screen)
            elif string[0] == b"\x1b[2J":
                self.stream.feed(string[0])
                self.graphics = ForgivingImages(self.graphics.cell_size)
        self.stream.feed(whole[start:])
        return True

    def detach(self):
        self._server("detach-client", "-t", os.ttyname(self.child_fd))
        self.exit_status()

    @property
    def image(self):
        return self.graphics.screenshot(self.screen)
