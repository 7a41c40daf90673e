"""An X server with no monitor, to type on and to photograph."""

import contextlib
import os
import shutil
import subprocess

import pytest
from PIL import ImageGrab

from tests.helpers.terminal import PATIENCE


def require(*programs):
    """Skip the test without them, or fail it where they have been promised."""
    if absent := [program for program in programs if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("TEST_REQUIRE_PROGRAMS") else pytest.skip
        give_up(f"not installed: {', '.join(absent)}")


class Display:
    def __init__(self, name):
        self.name = name

    def xdotool(self, *words):
        environment = os.environ | {"DISPLAY": self.name}
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True, timeout=PATIENCE)

    def screenshot(self):
        return ImageGrab.grab(xdisplay=self.name)


@contextlib.contextmanager
def new_display():
    require("Xvfb", "xdotool")
    # The server takes a free number, and prints it once it is ready. -r stops keys from
    # repeating, as they would if a busy machine held xdotool up between a press and its release.
    words = "Xvfb -displayfd 1 -screen 0 1120x760x24 -nolisten tcp -noreset -r"
    with subprocess.Popen(words.split(), stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb didn't start"
            display = Display(f":{number}")
            # The first key changes the server's keyboard. A kitty that hears of that late takes
            # the shift key's state from then, for keys that were typed before.
            display.xdotool("key", "Shift_L")
            yield display
        finally:
            server.terminate()
