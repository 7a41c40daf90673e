"""Real games' art in each sort of picture, beside half blocks and durdraw.

`python -m benchmarks.pictures [SECTION...]` needs TUI_EDITOR_CORPUS. The window is 120x40, of
cells of 9x18 pixels. Each figure is the median of three rounds.
"""

import re
import shutil
import sys
import tempfile
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace

from benchmarks import peers, real_art
from benchmarks.editor import MOVES, ROUNDS, Bench
from benchmarks.ptyprobe import CELL_SIZE, Terminal, now
from tests.helpers.kitty import KittyImages

SIZE = (120, 40)
PICTURES = {"kitty": "kitty", "sixel": "sixel", "octants": "octants", "halves": "silent"}
SLOW = {"kbit": 256, "link_buffer": 2_000_000}
# It never comes to the same place twice, so nothing that was drawn before can be used again.
WALK = ("right",) * 7 + ("down",) * 2 + ("left",) * 12 + ("down",) * 2 + ("right",) * 12
WALK += ("down",) * 2 + ("left",) * 3
_QUIET = 0.5  # seconds without output, after which a picture is complete
_GOING_TO = re.compile(rb"\x1b\[([0-9]+)(?:;([0-9]+))?H")
_UPLOAD = re.compile(rb"\x1b_G[^;\x1b]*f=100")


def keys(bench):
    def ours(name, **options):
        return {
            picture: bench.ours(name, shows=shows, warm_up=2, **options)
            for picture, shows in PICTURES.items()
        }

    cases = {
        "cursor among 50 sprites": ours("fifty", keys=WALK),
        "cursor on a map": ours(f"corpus/{real_art.UNSEEN[3]}", keys=WALK),
        "tile cursor on grainy art": ours(f"corpus/{real_art.UNSEEN[4]}", keys=WALK),
        "moving a sprite": ours("fifty", setup=("\t",), keys="LLJHHK"),
    }
    for case, configs in cases.items():
        found = bench.run(durdraw=peers.durdraw(keys=WALK, **bench.common), **configs)
        peer = found.pop("durdraw")["keys.last_byte_ms.p50"]
        for picture, figures in found.items():
            delay, size = figures["keys.last_byte_ms.p50"], figures["keys.bytes.p50"]
            targets = {"0.5×": delay <= peer / 2} if "cursor" in case else {}
            targets |= {"150 bytes": size <= 150} if picture == "kitty" else {}
            text = f"{delay:.2f} ms ({delay / peer:.2f}× durdraw's {peer:.2f}), {size} bytes"
            yield f"{case}, p50: {picture}", text, ", ".join(targets), all(targets.values())


def animation(bench):
    """With the panel hidden, so that all draw the scene on about as many cells."""
    for name, hold in (("fifty", 4), ("busy", 1)):
        stage, cells = bench.folder / name, (SIZE[0] - 2, SIZE[1] - 4)
        movie = peers.durdraw_movie(stage, bench.folder / "scene.dur", cells, 4 * hold)
        playing = {"setup": ("i", "P"), "warm_up": 3, "idle": 3}
        found = bench.run(
            durdraw=peers.durdraw(
                "-p", movie, ready="█", idle=3, frame_mark=peers.FRAME_MARK, **bench.common
            ),
            **{each: bench.ours(name, shows=shows, **playing) for each, shows in PICTURES.items()},
            slow=bench.ours(name, shows="kitty", **playing, **SLOW),
        )
        what, slow = f"50 sprites, a frame every {hold} ticks", found.pop("slow")
        peer, halves = found["durdraw"], found["halves"]
        for picture, figures in found.items():
            rate, cpu = figures["idle.bytes_per_s"], figures["idle.cpu_percent"]
            of_halves = rate / halves["idle.bytes_per_s"]
            of_peer, of_cpu = rate / peer["idle.bytes_per_s"], cpu / peer["idle.cpu_percent"]
            text = (
                f"{figures['idle.frames_per_s']:.0f} fps, {rate / 1000:.0f} kB/s ({of_halves:.2f}× "
                f"halves, {of_peer:.2f}× durdraw), {cpu:.1f}% CPU ({of_cpu:.2f}×)"
            )
            if picture == "kitty" and hold > 1:
                met = of_halves <= 0.25 and max(of_peer, of_cpu) <= 0.5
                yield f"{what}: {picture}", text, "0.25×, 0.5×, 0.5×", met
            else:
                yield f"{what}: {picture}", text, "", True
        fps, target = slow["idle.frames_per_s"], "30 fps" if hold > 1 else ""
        yield f"{what}: kitty at 256 kbit/s", f"{fps:.0f} fps", target, fps >= 29.5 or not target


@contextmanager
def _settled(bench, name, picture, link=SLOW):
    """Once the first screen has arrived."""
    shutil.rmtree(bench.folder / ".local", ignore_errors=True)
    with closing(Terminal(bench.ours(name, shows=PICTURES[picture], **link))) as terminal:
        terminal.wait_for("help")
        _arrivals(terminal)
        yield terminal


def _arrivals(terminal, key=""):
    """Until the output rests: the seconds since a key, and how much had come by then."""
    start, arrivals = now(), []
    terminal.send(key)
    while terminal.read(terminal.config.timeout if key and not arrivals else _QUIET):
        arrivals.append((now() - start, len(terminal.output)))
    return arrivals


def _seconds_until(arrivals, offset):
    return next(seconds for seconds, length in arrivals if length >= offset)


def _end_of_first_pass(output, start):
    """Where the last line to be written at all is first written."""
    first_writes = {}
    for move in _GOING_TO.finditer(output, start):
        if not output.startswith((b"\x1b_", b"\x1bP"), move.end()):
            first_writes.setdefault(move[1], move.end())
    return max(first_writes.values())


def _end_of_gaps(output):
    """Where kitty's placements of the ground last come to cover all that they will."""
    images, covered = KittyImages(CELL_SIZE), {}
    cursor = SimpleNamespace(x=0, y=0)  # where a placement lies doesn't matter here
    screen = SimpleNamespace(cursor=cursor, columns=SIZE[0], lines=SIZE[1])
    for command in KittyImages.pattern.finditer(output):
        images.take(command, screen)
        parts = [part for z, part, _ in images.placements.values() if z == 0]
        covered[command.end()] = sum((right - x) * (bottom - y) for x, y, right, bottom in parts)
    ends = list(covered)
    return ends[1 + max(at for at, end in enumerate(ends) if covered[end] < covered[ends[-1]])]


def _new_screen(bench, name, picture):
    with _settled(bench, name, picture) as terminal:
        start, arrivals = len(terminal.output), _arrivals(terminal, "n")
        output, (whole, end) = bytes(terminal.output), arrivals[-1]
        in_cells = _seconds_until(arrivals, _end_of_first_pass(output, start))
        sharp = _seconds_until(arrivals, _end_of_gaps(output)) if picture == "kitty" else whole
        _arrivals(terminal, "N")
        uploads = len(_UPLOAD.findall(terminal.output, end))
        return in_cells, sharp, whole, (end - start) / 1000, uploads


def screens(bench):
    for level in real_art.UNSEEN + real_art.TUNED:
        name = Path(level).stem
        for picture in PICTURES if level == real_art.UNSEEN[0] else ("kitty",):
            rounds = [_new_screen(bench, name, picture) for _ in range(ROUNDS)]
            in_cells, sharp, whole, size, uploads = map(median, zip(*rounds, strict=True))
            what = f"a new screen at 256 kbit/s, {name}{' (tuned)' * (level in real_art.TUNED)}"
            text = (
                f"cells {in_cells:.2f} s, sharp {sharp:.2f} s, whole {whole:.2f} s, {size:.0f} kB"
            )
            if picture == "kitty":
                text += f"; going back uploads {uploads}"
                yield f"{what}: kitty", text, "sharp 1.5 s, 0", sharp <= 1.5 and not uploads
            else:
                yield f"{what}: {picture}", text, "", True


def _delays_in_mid_picture(bench, picture):
    """Cursor keys at random moments, from just after asking for a new screen until it is whole."""
    delays, moves, chance = [], cycle(MOVES), Random(1)
    with _settled(bench, Path(real_art.TUNED[0]).stem, picture) as terminal:
        terminal.send("n")
        terminal.pump(0.1)
        while terminal.read(_QUIET) and len(delays) < 20:
            offset, sent = len(terminal.output), now()
            terminal.send(next(moves))
            while not re.search(bench.ack, terminal.output[offset:]):
                terminal.read(1)
            delays.append((now() - sent) * 1000)
            terminal.pump(chance.uniform(0.02, 0.1))
    return delays


def link(bench):
    for picture, shows in PICTURES.items():
        rounds = [_delays_in_mid_picture(bench, picture) for _ in range(ROUNDS)]
        usual, worst = (median(map(figure, rounds)) for figure in (median, max))
        what = f"a key at 256 kbit/s in the middle of a picture, p50; worst: {picture}"
        yield what, f"{usual:.0f} ms; {worst:.0f} ms", "150 ms", worst <= 150
        playing = {"setup": ("P",), "warm_up": 8, "keys": MOVES, "ack": bench.ack}
        figures = bench.run(busy=bench.ours("busy", shows=shows, **playing, **SLOW))["busy"]
        delay = figures["keys.last_byte_ms.p95"]
        what = f"a key at 256 kbit/s during animation, p95: {picture}"
        yield what, f"{delay:.0f} ms", "150 ms", delay <= 150


def _view_changes(bench, level, picture):
    """For each of some keys: the ms until its first byte, and until its last."""
    with _settled(bench, f"corpus/{level}", picture, link={}) as terminal:
        arrivals = [_arrivals(terminal, key) for key in ("\x1b[F", "+", "0")]
        return [1000 * each[end][0] for each in arrivals for end in (0, -1)]


def maps(bench):
    """On a fast link. The first of these has 26 layers of 200x78 tiles."""
    for level in (real_art.UNSEEN[2], real_art.UNSEEN[3]):
        for picture in PICTURES:
            rounds = [_view_changes(bench, level, picture) for _ in range(ROUNDS)]
            times = map(median, zip(*rounds, strict=True))
            text = "; ".join(["{:.0f} to {:.0f} ms"] * 3).format(*times)
            yield f"scroll; zoom in; fit, {Path(level).stem}: {picture}", text, "", True


SECTIONS = (keys, animation, screens, link, maps)


def main():
    sections = [each for each in SECTIONS if each.__name__ in sys.argv[1:]] or SECTIONS
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpus = real_art.copy_corpus(folder)
        for level in real_art.UNSEEN + real_art.TUNED:
            real_art.make_real_stage(folder / Path(level).stem, corpus, level, sprites=8)
        real_art.make_real_stage(folder / "fifty", corpus, real_art.UNSEEN[0], sprites=50)
        real_art.make_real_stage(folder / "busy", corpus, real_art.UNSEEN[0], sprites=50, hold=1)
        print("\n| real art | measured | target |\n|---|---|---|")
        for section in sections:
            for what, found, target, met in section(Bench(folder, SIZE)):
                print(f"| {what} | {found} | {target}{'' if met else ' MISSED'} |", flush=True)


if __name__ == "__main__":
    main()
