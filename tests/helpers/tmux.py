"""A tmux server of the test's own, and emulated terminals that attach to it."""

import contextlib
import os
import subprocess
import tempfile

from tests.helpers.answering import AnsweringTerminal
from tests.helpers.kitty import KittyImages
from tests.helpers.output import CLEAR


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


class AttachedTerminal(AnsweringTerminal):
    def __init__(self, server, name="kitty", **options):
        options = {"TERM": "xterm-256color", "TMUX": ""} | options
        super().__init__(name, "attach", command=server.words, **options)
        self.kitty = ForgivingImages(self.cell_size)
        self._server = server

    def take(self, part):
        super().take(part)
        if part == CLEAR:
            self.kitty = ForgivingImages(self.cell_size)

    def detach(self):
        self.read_what_has_come()  # tmux doesn't wait for a full terminal to take its last words
        self._server("detach-client", "-t", os.ttyname(self.child_fd))
        self.exit_status()
