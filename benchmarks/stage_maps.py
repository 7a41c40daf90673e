"""Maps of a stage: the overview, and the screen page zoomed out.

`python -m benchmarks.stage_maps [STAGE...]` measures made-up stages, and one that is imported from
TUI_EDITOR_CORPUS if that is set. The window is 120x40. Each figure is the median of three rounds.
"""

import os
import re
import shutil
import sys
import tempfile
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from subprocess import run

from PIL import Image

from benchmarks import peers
from benchmarks.editor import ROUNDS, SAMPLES, Bench
from benchmarks.make_stage import make_stage
from benchmarks.pictures import PICTURES, SIZE
from benchmarks.ptyprobe import Terminal, now

_QUIET = 1.5  # seconds without output, after which no more pictures are on their way
_LARGE = (1920, 1080)
_GAME = "games/hawkthorne/maps/village-forest-acornpeak.tmx"
_PAGES = {"overview": "o", "zoom stage": "99-"}


def _large_stage(folder):
    """Each backdrop is a file of its own, of grain in blocks of 8 pixels."""
    make_stage(folder, 5000, screens=144, size=_LARGE)
    (folder / "backdrops").mkdir()
    blocks = (_LARGE[0] // 8, _LARGE[1] // 8)
    grain = Image.frombytes("RGB", blocks, Random(0).randbytes(3 * blocks[0] * blocks[1]))
    grain.resize(_LARGE, Image.Resampling.NEAREST).save(first := folder / "backdrops/001.png")
    for number in range(2, 145):
        shutil.copy(first, first.with_stem(f"{number:03}"))


def _game_stage(folder):
    source = Path(os.environ["TUI_EDITOR_CORPUS"], _GAME)
    command = [peers.BIN / "tui-editor", "convert", source, folder, "--screen", "400x156"]
    run(command, check=True, capture_output=True)


STAGES = {
    "windmill": lambda folder: shutil.copytree(SAMPLES / "windmill", folder),
    "game": _game_stage,
    "144x5000": lambda folder: make_stage(folder, 5000, screens=144),
    "144x5000-at-1080p": _large_stage,
}


def _until_quiet(terminal):
    while terminal.read(_QUIET):
        pass


def _answer(terminal, key, pattern):
    """The ms until a key is answered."""
    offset, sent = len(terminal.output), now()
    terminal.send(key)
    while not re.search(pattern, terminal.output[offset:]):
        assert terminal.read(terminal.config.timeout), f"{key!r} wasn't answered"
    return (now() - sent) * 1000


def _round(bench, name, page, shows):
    """Each key that is timed changes the status line."""
    shutil.rmtree(bench.folder / ".local", ignore_errors=True)
    answered = rb"\x1b\[(?:1|%d);[0-9]+H(?!\x1b[P_])" % (SIZE[1] - 1)
    with closing(Terminal(bench.ours(name, shows=shows))) as terminal:
        terminal.wait_for("help")
        _until_quiet(terminal)
        cpu = terminal.cpu_seconds()
        figures = {"first": _answer(terminal, _PAGES[page], answered)}
        moves, delays = cycle("lh"), []
        for _ in range(5):
            terminal.pump(0.3)  # long enough for the job to start again
            delays.append(_answer(terminal, next(moves), answered))
        figures["meanwhile"] = max(delays)
        _until_quiet(terminal)
        figures["cpu"], delays, sizes = terminal.cpu_seconds() - cpu, [], []
        for _ in range(20):
            offset = len(terminal.output)
            delays.append(_answer(terminal, next(moves), answered))
            terminal.pump(0.05)
            sizes.append(len(terminal.output) - offset)
        figures |= {"move": median(delays), "bytes": median(sizes)}
        return figures | {"memory": terminal.peak_rss_mb()}


def main():
    names = sys.argv[1:] or [n for n in STAGES if n != "game" or os.getenv("TUI_EDITOR_CORPUS")]
    print(
        "\n| stage | first answer | worst key meanwhile | CPU until whole | a move, p50 | memory |"
        "\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), SIZE)
        for name in names:
            STAGES[name](bench.folder / name)
            for page in _PAGES:
                for picture in os.environ.get("PICTURES", "kitty sixel octants").split():
                    rounds = [_round(bench, name, page, PICTURES[picture]) for _ in range(ROUNDS)]
                    found = {key: median(each[key] for each in rounds) for key in rounds[0]}
                    row = (
                        "{first:.0f} ms | {meanwhile:.0f} ms | {cpu:.2f} s | "
                        "{move:.1f} ms, {bytes:,.0f} bytes | {memory:.0f} MB"
                    )
                    print(f"| {name}, {page}: {picture} | {row.format(**found)} |", flush=True)


if __name__ == "__main__":
    main()
