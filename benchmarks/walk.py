"""What a walk costs, beside playing the same screen with no character.

`python -m benchmarks.walk [SECTION...]`. The window is 120x40, and each figure is the median of
three rounds. The character runs to and fro with its arrow held, and jumps at each turn.
"""

import re
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

import msgpack

from benchmarks.editor import ROUNDS, SAMPLES, Bench
from benchmarks.pictures import PICTURES, SIZE, SLOW
from benchmarks.ptyprobe import Terminal, now

_TURNS, _SECONDS_A_TURN, _SECONDS_A_REPEAT = 6, 0.6, 0.04


def _run_to_and_fro(terminal, is_held):
    for turn in range(_TURNS):
        end, arrow = now() + _SECONDS_A_TURN, ("right", "left")[turn % 2]
        terminal.send("space")
        terminal.send(arrow)
        while now() < end:
            terminal.pump(_SECONDS_A_REPEAT)
            if is_held:
                terminal.send(arrow)


def _cost(bench, config, key, is_held=False):
    """CPU milliseconds and bytes, each for a tick."""
    with closing(Terminal(config)) as terminal:
        terminal.wait_for("help")
        for each in ("i", key):
            terminal.send(each)
            terminal.pump(1.5)
        terminal.send("down")  # which puts the message away
        terminal.pump(0.5)
        start, cpu, began = len(terminal.output), terminal.cpu_seconds(), now()
        if key == "W":
            _run_to_and_fro(terminal, is_held)
        else:
            terminal.pump(_TURNS * _SECONDS_A_TURN)
        ticks = (now() - began) * 30
        return (terminal.cpu_seconds() - cpu) * 1000 / ticks, (len(terminal.output) - start) / ticks


def _usual_cost(*arguments, **options):
    rounds = [_cost(*arguments, **options) for _ in range(ROUNDS)]
    return "{:.2f} ms, {:,.0f} bytes".format(*map(median, zip(*rounds, strict=True)))


def ticks(bench):
    for name, scene in (("still", "1,600 boxes and no animation"), ("windmill", "the sample")):
        for picture, shows in PICTURES.items():
            config = bench.ours(name, shows=shows)
            walking, playing = (_usual_cost(bench, config, key) for key in "WP")
            yield f"a tick, {scene}: {picture}", f"{walking}; only playing, {playing}"


def held(bench):
    for picture in ("kitty", "halves"):
        config = bench.ours("windmill", shows=PICTURES[picture])
        yield f"a tick with an arrow held: {picture}", _usual_cost(bench, config, "W", is_held=True)


def link(bench):
    for picture in ("kitty", "halves"):
        config = bench.ours("windmill", shows=PICTURES[picture], **SLOW)
        delay = median(_pause_delay(config) for _ in range(ROUNDS))
        yield f"a key after an arrow was held, 256 kbit/s: {picture}", f"{delay:.0f} ms"


def _pause_delay(config):
    with closing(Terminal(config)) as terminal:
        terminal.wait_for("help")
        terminal.pump(4)
        terminal.send("W")
        terminal.pump(1)
        _run_to_and_fro(terminal, is_held=True)
        start, sent = len(terminal.output), now()
        terminal.send("P")
        while not re.search(b"PAUSED", terminal.output[start:]):
            terminal.read(1)
        return (now() - sent) * 1000


def make_still(folder):
    """A 320x180 screen whose lower half has a box for each of its 4x4 tiles."""
    (folder / "levels").mkdir(parents=True)
    (folder / "stage.toml").write_text('format = 1\nname = "Still"\nscreen = [320, 180]\n')
    boxes = [[x, y, 4, 4] for x in range(0, 320, 4) for y in range(100, 180, 4)]
    (folder / "levels/001.lvl").write_bytes(msgpack.packb([boxes, 0, []]))


SECTIONS = (ticks, held, link)


def main():
    sections = [each for each in SECTIONS if each.__name__ in sys.argv[1:]] or SECTIONS
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(SAMPLES / "windmill", folder / "windmill")
        make_still(folder / "still")
        print("| walking, {}×{} | measured |\n|---|---|".format(*SIZE))
        for section in sections:
            for what, found in section(Bench(folder, SIZE)):
                print(f"| {what} | {found} |", flush=True)


if __name__ == "__main__":
    main()
