"""The editor on a pty, beside durdraw, vim and an empty Textual app.

`python -m benchmarks.editor [SECTION...]` prints a table for each window size. Each figure is the
median of three rounds, and the programs take turns within a round.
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

import msgpack
from PIL import Image, ImageFilter

from benchmarks import peers
from benchmarks.make_stage import make_stage
from benchmarks.ptyprobe import Config, Terminal, now, probe

SAMPLES = Path(__file__).resolve().parent.parent / "sample_levels"
SIZES = ((120, 40), (80, 24))
ROUNDS = int(os.environ.get("ROUNDS", 3))
MOVES = ("right", "left")
WALK = ("right",) * 5 + ("down",) * 3 + ("left",) * 5 + ("up",) * 3
EDITS = ("\t", "L", "J", "H", "K", ">", "x", "u", "y", "p", "\r", "u", " ", "\x7f")
FRAME_MS = 1000 / 60
_JOB_SECONDS = 2.5
_MENU = b"to search"


class Bench:
    def __init__(self, folder, size):
        self.folder, self.size = folder, size
        self.common = {"size": size, "env": {"HOME": str(folder)}}
        # Only a key changes the left of the status line; the tick is on its right.
        self.ack = rb"\x1b\[%d;[1-3]?[0-9]H" % (size[1] - 1)
        self.tick = rb"\x1b\[%d;(?:[4-9]|1[0-9])[0-9]H(?!\x1b[P_])" % (size[1] - 1)

    def ours(self, name, **options):
        command = [str(peers.BIN / "tui-editor"), str(self.folder / name)]
        return Config(command, "help", frame_mark=self.tick, **self.common, **options)

    def run(self, tidy=lambda: None, **configs):
        """The median of each figure, by program, as {"keys.bytes.p50": ...}."""
        rounds = {name: [] for name, config in configs.items() if config}
        for _ in range(ROUNDS):
            for name, results in rounds.items():
                shutil.rmtree(self.folder / ".local", ignore_errors=True)  # unsaved work
                results.append(dict(_flat(probe(configs[name]))))
                tidy()
                assert not results[-1].get("keys.unanswered"), f"{name} left keys unanswered"
        return {
            name: {key: median(result[key] for result in results) for key in results[0]}
            for name, results in rounds.items()
        }


def _flat(figures, prefix=""):
    for key, value in figures.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def cursor(bench):
    found = bench.run(
        board=bench.ours("samples/classic.bricks", keys=WALK, warm_up=3),
        stage=bench.ours("samples/prison", keys=WALK),
        large=bench.ours("144x1000", keys=WALK),
        durdraw=peers.durdraw(keys=WALK, **bench.common),
        vim=peers.vim(bench.folder, keys=WALK, **bench.common),
    )
    peer = found["durdraw"]["keys.last_byte_ms.p50"]
    for name, figures in found.items():
        delay, size = figures["keys.last_byte_ms.p50"], figures["keys.bytes.p50"]
        text, what = f"{delay:.2f} ms, {size} bytes", f"cursor move, p50: {name}"
        if name in ("durdraw", "vim"):
            yield what, text, "", True
        else:
            met = delay <= peer / 2 and size <= 120
            yield what, f"{text}; {delay / peer:.2f}× durdraw", "0.5×, 120 bytes", met


def edits(bench):
    found = bench.run(
        edit=bench.ours("144x1000", keys=EDITS, presses=4 * len(EDITS)),
        screen=bench.ours("144x1000", keys=("n",), presses=60),
        board=bench.ours("samples/castle.bricks", keys=("b", "l", "m", "u", "j"), warm_up=3),
    )
    names = {
        "edit": "edit keys, 144×1,000",
        "screen": "screen change, 144×1,000",
        "board": "edit keys, 25×25 board with the live solver",
    }
    for name, figures in found.items():
        delay = figures["keys.last_byte_ms.p95"]
        yield f"{names[name]}, p95", f"{delay:.1f} ms", "16.7 ms", delay < FRAME_MS


def dialogs(bench):
    def ours(setup, *keys):
        return bench.ours("144x1000", setup=setup, keys=keys, presses=20, settle=0.08)

    found = bench.run(
        **{
            "typing after `:`": ours([":"], "p", "l", "\x7f", "\x7f"),
            "moving in a list of 1,000": ours(["O"], "down"),
            "searching that list": ours(["O"], "r", "e", "\x7f", "\x7f"),
            "opening and closing the palette": ours([], "\x10", "\x03"),
            "moving an object, and saving": ours(["\t"], "L", "\x13"),
        }
    )
    for name, figures in found.items():
        yield f"{name}, p95", f"{figures['keys.last_byte_ms.p95']:.1f} ms", "", True


def jobs(bench):
    """Cursor keys, 20 ms apart, from the start of a long command until well after its end."""
    cases = {
        "`replace --stage`": ((), ":replace 1 2 --stage\r"),
        "`problems`": ((), "!"),
        "`uses`": ((), ":uses 1\r"),
        "saving that replacement": ((":replace 1 2 --stage\r",), "\x13"),
    }
    for name, (setup, start) in cases.items():
        rounds = [_delays_during(bench, setup, start) for _ in range(ROUNDS)]
        usual, worst = (median(map(figure, rounds)) for figure in (median, max))
        text = f"{usual:.1f} ms; {worst:.1f} ms"
        yield f"a key during {name}, 144×10,000: p50; worst", text, "16.7 ms", worst < FRAME_MS


def _delays_during(bench, setup, start):
    shutil.rmtree(bench.folder / ".local", ignore_errors=True)
    shutil.rmtree(bench.folder / "copy", ignore_errors=True)
    shutil.copytree(bench.folder / "144x10000", bench.folder / "copy")
    with closing(Terminal(bench.ours("copy"))) as terminal:
        terminal.wait_for("help")
        terminal.pump(0.5)
        for keys in setup:
            terminal.send(keys)
            terminal.wait_for("[+]")
        terminal.send(start[:-1])
        terminal.pump(0.5)
        terminal.send(start[-1])
        terminal.pump(0.02)
        delays, end = [], now() + _JOB_SECONDS
        keys = cycle(MOVES)
        while True:
            offset, sent = len(terminal.output), now()
            terminal.send(next(keys))
            while not re.search(bench.ack + b"|" + _MENU, terminal.output[offset:]):
                terminal.read(1)
            delay = (now() - sent) * 1000
            terminal.pump(0.02)
            if _MENU in terminal.output or now() > end:  # opening a menu is timed in `dialogs`
                return delays or [delay]
            delays.append(delay)


def recovery(bench):
    for line in ("place 1 2 3", "replace 1 2 --stage"):
        shutil.rmtree(bench.folder / ".local", ignore_errors=True)
        with closing(Terminal(bench.ours("144x1000"))) as terminal:
            terminal.wait_for("help")
            terminal.send(f":{line}\r")
            shown = terminal.wait_for("[+]")
            while not any(bench.folder.glob(".local/**/*.rec")):
                terminal.pump(0.005)
            delay = (now() - shown) * 1000
        yield (
            f"`{line}`, 144×1,000: safe from SIGKILL after",
            f"{delay:.0f} ms",
            "500 ms",
            delay < 500,
        )


def start(bench):
    found = bench.run(
        empty=peers.empty_app(**bench.common),
        board=bench.ours("samples/classic.bricks"),
        stage=bench.ours("samples/prison"),
        large=bench.ours("144x1000"),
    )
    empty = found.pop("empty")["startup.wall_ms"]
    yield "first frame: empty Textual app", f"{empty:.0f} ms", "", True
    for name, figures in found.items():
        time, peak, most = figures["startup.wall_ms"], figures["peak_rss_mb"], 1.3
        most = 2 if name == "large" else most
        text = f"{time:.0f} ms, {time / empty:.2f}×; {peak:.0f} MB"
        yield f"first frame: {name}", text, f"{most}×, 150 MB", time <= most * empty and peak < 150


def animation(bench):
    for count in (50, 1000):
        cells = (bench.size[0] - 2, bench.size[1] - 4)
        movie = peers.durdraw_movie(bench.folder / f"{count}", bench.folder / "scene.dur", cells)
        playing = {"idle": 3, "warm_up": 1, "keys": MOVES, "ack": bench.ack}
        found = bench.run(
            rest=bench.ours(f"{count}", keys=MOVES),
            durdraw=peers.durdraw(
                "-p", movie, ready="█", idle=3, frame_mark=peers.FRAME_MARK, **bench.common
            ),
            loop=bench.ours(f"{count}", setup=("P", "i"), **playing),
            table=bench.ours(f"{count}", setup=("P",), **playing),
            endless=bench.ours(f"{count}-endless", setup=("P", "i"), **playing),
        )
        rest, peer = found.pop("rest")["keys.last_byte_ms.p95"], found.pop("durdraw")
        cpu, rate = peer["idle.cpu_percent"], peer["idle.bytes_per_s"]
        text = f"{peer['idle.frames_per_s']:.0f} fps, {cpu:.1f}% CPU, {_traffic(peer)}"
        yield f"{count:,} objects: durdraw", text, "", True
        scenes = {"loop": "the same loop", "table": "with the table", "endless": "never repeating"}
        for name, figures in found.items():
            ours, fps = figures["idle.cpu_percent"], figures["idle.frames_per_s"]
            sent, delay = figures["idle.bytes_per_s"], figures["keys.last_byte_ms.p95"]
            text = f"{fps:.0f} fps, {ours:.1f}% CPU ({ours / cpu:.2f}×), {_traffic(figures)}"
            met = fps >= 29.5 and ours <= cpu / 2 and sent < rate
            yield f"{count:,} objects: {scenes[name]}", text, "30 fps, 0.5×, fewer bytes", met
            text = f"{delay:.1f} ms, {delay / rest:.1f}× at rest"
            yield "a key during that, p95", text, "3×", delay <= 3 * rest


def _traffic(figures):
    rate = figures["idle.bytes_per_s"] / 1000
    return f"{rate:.0f} kB/s, {rate / figures['idle.frames_per_s']:.1f} kB a frame"


def link(bench):
    playing = {"setup": ("P",), "warm_up": 3, "idle": 2, "keys": MOVES, "ack": bench.ack}
    slow = {"kbit": 256, "link_buffer": 2_000_000, **playing}
    cases = {
        "256 kbit/s, 50 objects": bench.ours("50", **slow),
        "256 kbit/s, 1,000 objects": bench.ours("1000", **slow),
        "256 kbit/s, answers 200 ms late, 50 objects": bench.ours("50", round_trip=0.2, **slow),
        "256 kbit/s, no answers, 50 objects": bench.ours("50", round_trip=None, **slow),
        "fast link, answers 200 ms late, 50 objects": bench.ours("50", round_trip=0.2, **playing),
    }
    for name, figures in bench.run(**cases).items():
        delay, rate = figures["keys.last_byte_ms.p95"], figures["idle.bytes_per_s"]
        text = f"{delay:.0f} ms, at {rate / 1000:.0f} kB/s"
        yield f"a key during animation, p95: {name}", text, "150 ms", delay <= 150


def idle(bench):
    found = bench.run(
        board=bench.ours("samples/classic.bricks", warm_up=3, idle=5),
        paused=bench.ours("144x1000", setup=("P", "P"), warm_up=1, idle=5),
    )
    for name, figures in found.items():
        cpu, rate = figures["idle.cpu_percent"], figures["idle.bytes_per_s"]
        yield f"idle: {name}", f"{rate} bytes/s, {cpu:.2f}% CPU", "0, 0.5%", not rate and cpu < 0.5


def full_hd(bench):
    figures = bench.run(hd=bench.ours("hd", keys=("n",), presses=3, warm_up=1, settle=0.5))["hd"]
    first, change = figures["startup.wall_ms"], figures["keys.first_byte_ms.p50"]
    yield "1920×1080: first frame; next screen", f"{first:.0f} ms; {change:.0f} ms", "", True
    for zooms in range(9):
        setup = ("\t", *("+",) * zooms)
        found = bench.run(
            edit=bench.ours("hd", setup=setup, keys=("L", "H"), presses=20, warm_up=1),
            play=bench.ours("hd", setup=(*setup, "P"), idle=1, presses=0),
        )
        edit, play = found["edit"]["keys.last_byte_ms.p95"], found["play"]
        text = f"move a sprite p95 {edit:.1f} ms; playing, {play['idle.cpu_percent']:.0f}% CPU"
        yield f"1920×1080, zoomed in {zooms} times", text, "", True


def make_full_hd(folder):
    """Four screens with photograph-like backdrops, and twenty soft-edged 384×384 sprites each."""
    chance = Random(1)

    def clouds(mode, size):
        small = Image.frombytes(mode, (48, 27), chance.randbytes(48 * 27 * len(mode)))
        return small.resize(size, Image.Resampling.BICUBIC).filter(ImageFilter.SHARPEN)

    for part in ("art", "levels", "backdrops"):
        (folder / part).mkdir(parents=True)
    clouds("RGBA", (4 * 384, 384)).save(folder / "art/big.png")
    (folder / "stage.toml").write_text(
        'format = 1\nname = "HD"\nscreen = [1920, 1080]\n[objects.1]\nname = "big"\n'
        'art = "art/big.png"\nframe = [384, 384]\nhold = 3\ndrift = [2, 0]\n'
    )
    for number in range(1, 5):
        clouds("RGB", (1920, 1080)).save(folder / f"backdrops/{number:03}.png")
        rows = [[1, chance.randrange(1500), chance.randrange(700)] for _ in range(20)]
        (folder / f"levels/{number:03}.lvl").write_bytes(msgpack.packb([[], len(rows), rows]))


SECTIONS = (cursor, edits, dialogs, jobs, recovery, start, animation, link, idle, full_hd)


def main():
    sections = [each for each in SECTIONS if each.__name__ in sys.argv[1:]] or SECTIONS
    sizes = [size for size in SIZES if "{}x{}".format(*size) in sys.argv[1:]] or SIZES
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(SAMPLES, folder / "samples")
        make_stage(folder / "144x1000", 1000, 144, seed=7)
        if jobs in sections:
            make_stage(folder / "144x10000", 10_000, 144, seed=7)
        make_full_hd(folder / "hd")
        for count in (50, 1000):
            make_stage(folder / f"{count}", count, seed=7)
            make_stage(folder / f"{count}-endless", count, seed=7, endless=True)
        for size in sizes:
            print("\n| {}×{} | measured | target |\n|---|---|---|".format(*size))
            for section in sections:
                for what, found, target, met in section(Bench(folder, size)):
                    print(f"| {what} | {found} | {target}{'' if met else ' MISSED'} |", flush=True)


if __name__ == "__main__":
    main()
