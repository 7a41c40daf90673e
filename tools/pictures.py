"""Makes the README's pictures from the real editor on a pty: `make pictures`."""

import shutil
import tempfile
import time
from pathlib import Path

from PIL import Image

from tests.helpers.answering import AnsweringTerminal
from tests.helpers.terminal import ObservedTerminal
from tools.screenshot import screenshot

ROOT = Path(__file__).resolve().parent.parent
# Keys, and the seconds to watch after them.
STORY = [
    ("", 0.8),
    ("G16 19\r", 0.3),
    ("r", 1.0),
    ("\r7 6", 0.9),
    ("\r", 0.6),
    ("\x7fVboxes\r", 0.2),
    ("Pi", 2.6),
    ("\x0e", 2.2),
]
FRAME_SECONDS = 0.1


def board_still(folder, **environment):
    with ObservedTerminal(folder / "sleight-of-hand.bricks", **environment) as terminal:
        terminal.until("solvable in").press("\t").catch_up()
        return screenshot(terminal.cells)


class _ObservedKitty(AnsweringTerminal, ObservedTerminal):
    pass


def pixel_still(path, size, keys, awaited, **environment):
    """In real pixels, on a terminal that answers as kitty does."""
    with _ObservedKitty("kitty", path, size=size, **environment) as terminal:
        terminal.until(lambda: terminal.kitty.placements).press(keys).until(awaited)
        cells = screenshot(terminal.catch_up().cells).convert("RGBA")
        return Image.alpha_composite(cells, terminal.image).convert("RGB")


def map_still(folder, **environment):
    return pixel_still(folder / "keep.tmx", (156, 27), "/guard\r", "Layers", **environment)


def stage_still(folder, **environment):
    """All six screens, with a door selected and its properties beside them."""
    keys = "Vboxes\r:screen 6\r:find 'mine door'\r:zoom stage\r"
    return pixel_still(folder / "windmill", (138, 25), keys, "100%", **environment)


def next_frame(terminal):
    due = time.monotonic() + FRAME_SECONDS
    return terminal.until(lambda: time.monotonic() >= due).catch_up().cells


def animation(folder, **environment):
    frames = []
    with ObservedTerminal(folder / "prison", folder / "harbour", **environment) as terminal:
        terminal.until("help").press("\x0eVboxes\rPi\x0e").catch_up()
        for keys, seconds in STORY:
            next_frame(terminal.press(keys))
            for _ in range(round(seconds / FRAME_SECONDS)):
                frames.append(next_frame(terminal))
    return [screenshot(cells).quantize(dither=Image.Dither.NONE) for cells in frames]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT / "sample_levels", Path(name, "samples")))
        environment = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME"], name)
        environment |= {"TERM": "xterm-256color", "NO_COLOR": "", "COLORTERM": ""}
        map_still(folder, **environment).save(ROOT / "docs/map.png", optimize=True)
        stage_still(folder, **environment).save(ROOT / "docs/windmill.png", optimize=True)
        board_still(folder, **environment).save(ROOT / "docs/board.png", optimize=True)
        first, *rest = animation(folder, **environment)
        milliseconds = FRAME_SECONDS * 1000
        first.save(ROOT / "docs/stage.gif", append_images=rest, duration=milliseconds, loop=0)


if __name__ == "__main__":
    main()
