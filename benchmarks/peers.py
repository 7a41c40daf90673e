"""The programs that the editor is measured beside."""

import gzip
import json
import shutil
import sys
from pathlib import Path

from benchmarks.make_stage import PERIOD
from benchmarks.ptyprobe import Config
from tui_editor.core import load_stage, render_screen
from tui_editor.core.graphics.blocks.rows import half_blocks
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.stage.render.screen_image import VOID

BIN = Path(sys.executable).parent
FRAME_MARK = "é".encode()[:1]  # a corner of durdraw's scene changes between two such letters
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("READY")
Empty().run()
"""


def empty_app(**options):
    return Config([sys.executable, "-c", EMPTY_APP], "READY", **options)


def vim(folder, **options):
    (folder / "text.txt").write_text("READY to move along this line\n" * 30)
    command = ["vim", "-u", "DEFAULTS", "-n", "-i", "NONE", str(folder / "text.txt")]
    return Config(command, "READY", **options) if shutil.which("vim") else None


def durdraw(*arguments, ready="FPS", **options):
    return Config([str(BIN / "durdraw"), "--256color", *map(str, arguments)], ready, **options)


def durdraw_movie(stage_folder, path, cells, period=PERIOD):
    """A stage's first screen, drawn ahead for durdraw, which has one colour a cell."""
    stage, frames = load_stage(stage_folder), []
    width, height = stage.manifest.size
    scale = min(1, cells[0] / width, 2 * cells[1] / height)
    for tick in range(period):
        rows = half_blocks(render_screen(stage, 1, tick, scale)).rows

        drawn = [[_one_colour(top, bottom) for _, top, bottom in row] for row in rows]
        drawn[0][0] = ("éè"[tick % 2], 231)
        frames.append(
            {
                "frameNumber": tick + 1,
                "delay": 0,
                "contents": ["".join(glyph for glyph, _ in row) for row in drawn],
                "colorMap": [
                    [[colour, 0] for _, colour in line] for line in zip(*drawn, strict=True)
                ],
            }
        )
    movie = {
        "formatVersion": 7,
        "colorFormat": "256",
        "preferredFont": "fixed",
        "encoding": "utf-8",
        "name": "",
        "artist": "",
        "framerate": 30,
        "sizeX": len(rows[0]),
        "sizeY": len(rows),
        "extra": None,
        "frames": frames,
    }
    path.write_bytes(gzip.compress(json.dumps({"DurMovie": movie}, indent=1).encode()))
    return path


def _one_colour(top, bottom):
    ground = int.from_bytes(VOID)
    glyph = " ▀▄█"[(top != ground) + 2 * (bottom != ground)]
    return glyph, int(
        Capabilities("256").codes(bottom if top == ground else top)[0].rpartition(";")[2]
    )
