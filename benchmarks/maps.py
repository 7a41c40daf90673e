"""Tiled maps in the editor, in the shell and in Python.

`python -m benchmarks.maps [SECTION...] [MAP...]` runs on the sample, on generated maps of 650,000
cells and, if TUI_EDITOR_CORPUS is set, on some real games' maps.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import peers
from benchmarks.commands import milliseconds, row
from benchmarks.editor import FRAME_MS, ROUNDS, SAMPLES, Bench
from benchmarks.make_map import FULL_SIZE, make_map
from benchmarks.processes import TUI_EDITOR, measured
from tui_editor import core

SAMPLE, LARGE, LARGEST = "keep.tmx", "csv.tmx", "four-times.tmx"
CROWDED = "10000-objects.tmx"
GENERATED = {
    LARGE: {},
    "zlib.tmx": {"encoding": "zlib"},
    "csv-1-layer.tmx": {"layers": 1},
    "zlib-1-layer.tmx": {"encoding": "zlib", "layers": 1},
    "zlib-20-layers.tmx": {"encoding": "zlib", "layers": 20},
    "elements.tmx": {"encoding": "xml"},
    "infinite.tmx": {"infinite": True},
    "lists.tmj": {},
    CROWDED: {"encoding": "zlib", "objects": 10_000},
}
REAL = (
    "games/hawkthorne/maps/forest.tmx",
    "games/hawkthorne/maps/village-forest-acornpeak.tmx",
    "games/tuxemon/maps/cotton_town.tmx",
)
PICK, PEN = ":pick object 1\r", ("t", ":cell 0 0\r", ":brush 70\r", "b")
# What to press first, and the keys that are timed.
KEYS = {
    "cursor": ((), ("right", "down", "left", "up")),
    "scroll": ((PICK, "+"), ("\x1b[F", "\x1b[H")),
    "move": ((PICK,), ("L", "J", "H", "K")),
    "paint": (PEN, ("right", "right", "down")),
    "undo": ((PICK, *"LJ" * 20), ("u",)),
}
# These have no target. Each takes in the whole map, so the worst is the first.
WHOLE_MAP_KEYS = {
    "fit": ((), ("0", "+")),
    "`/`": ((), ("/", "\x03")),
    "typing there": (("/",), ("o", "o", "\x7f", "\x7f")),
    "`a`": ((), ("a", "\x03")),
    "move and save": ((PICK,), ("L", "\x13")),
    "paint and save": (PEN, ("right", "\x13")),
}
MOVE = ("pick object 1", "move-by 32 0")


def head(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def missed(is_met):
    return "" if is_met else " MISSED"


def start(folder, names):
    head("first frame, 120×40", "time (target 2× the empty app's)", "memory (150 MB)")
    bench = Bench(folder, (120, 40))
    for name in names:
        found = bench.run(empty=peers.empty_app(**bench.common), ours=bench.ours(name))
        empty, ours = (figures["startup.wall_ms"] for figures in found.values())
        peak = found["ours"]["peak_rss_mb"]
        time = f"{ours:.0f} ms, {ours / empty:.2f}×{missed(ours <= 2 * empty)}"
        row(label(name), time, f"{peak:.0f} MB{missed(peak <= 150)}")


def keys(folder, names):
    head("a key at 120×40, p95 in ms (target 16.7)", *KEYS, "memory (150 MB)")
    for name in names:
        found = [pressed(folder, name, *each, presses=30) for each in KEYS.values()]
        delays = (figures["keys.last_byte_ms.p95"] for figures in found)
        cells = (f"{delay:.1f}{missed(delay <= FRAME_MS)}" for delay in delays)
        peak = max(figures["peak_rss_mb"] for figures in found)
        row(label(name), *cells, f"{peak:.0f} MB{missed(peak <= 150)}")


def whole(folder, names):
    head("at 120×40, the worst of six in ms", *WHOLE_MAP_KEYS, "playing: CPU")
    for name in names:
        options = {"presses": 6, "settle": 0.4, "warm_up": 1}
        found = (pressed(folder, name, *each, **options) for each in WHOLE_MAP_KEYS.values())
        cells = [f"{figures['keys.last_byte_ms.p95']:.0f}" for figures in found]
        playing = pressed(folder, name, ("P",), (), idle=2, warm_up=1)
        row(label(name), *cells, f"{playing['idle.cpu_percent']:.1f}%")


def pressed(folder, name, setup, timed, **options):
    """Each round starts from the map as it was."""
    bench, original = Bench(folder, (120, 40)), (folder / name).read_bytes()
    config = bench.ours(name, setup=setup, keys=timed, **options)
    return bench.run(tidy=lambda: (folder / name).write_bytes(original), ours=config)["ours"]


def edit(folder, names):
    head("moving one object", "`edit`", "`tiled --export-map`", "ratio (target 0.5×)")
    script = [word for line in MOVE for word in ("-c", line)]
    for path in (folder / name for name in names):
        ours, theirs = measured(*TUI_EDITOR, "edit", path, *script, runs=ROUNDS), None
        if shutil.which("tiled"):
            form = "tmx" if path.suffix == ".tmx" else "json"
            out = path.with_stem("exported")
            theirs = measured("tiled", "--export-map", form, path, out, runs=ROUNDS)
        ratio = theirs and f"{ours.wall / theirs.wall:.2f}×{missed(2 * ours.wall <= theirs.wall)}"
        row(label(path), cost(ours), cost(theirs) if theirs else "", ratio or "")


def commands(folder, _):
    make_map(folder / LARGEST, 4 * FULL_SIZE, objects=800)
    paths = [folder / name for name in (SAMPLE, LARGE, LARGEST)]
    head("command", "the sample", "650,000 cells", "2,600,000 cells")
    columns = [dict(command_costs(path)) for path in paths]
    for name in columns[0]:
        row(name, *(column[name] for column in columns))


def command_costs(path):
    layer = "ground" if path.name == SAMPLE else "layer1"
    ours, theirs, merged = (path.with_stem(side) for side in ("ours", "theirs", "merged"))
    for number, side in enumerate((ours, theirs), start=1):
        shutil.copy(path, side)
        cells = [f"tile {layer} {x} {number} 70" for x in range(20)]
        core.edit(side, f"pick object {number}", "move-by 16 0", *cells)
    shell = {
        "`check`": ["check", path],
        "`show`": ["show", path],
        "`diff`": ["diff", path, ours],
        "`merge`": ["merge", path, ours, theirs, "-o", merged],
        "`edit`: one cell": ["edit", merged, "-c", f"tile {layer} 0 0 70"],
    }
    before = {"`merge`": lambda: merged.unlink(True)}
    before["`edit`: one cell"] = lambda: shutil.copy(path, merged)
    for name, words in shell.items():
        prepare = before.get(name, lambda: None)
        yield name, cost(measured(*TUI_EDITOR, *words, statuses=(0, 1), prepare=prepare))
    api = {"load_map": lambda: core.load_map(path), "edit": lambda: core.edit(ours, *MOVE)}
    for name, work in api.items():
        yield f"Python: `{name}`", f"{min(milliseconds(work) for _ in range(3)):.1f} ms"


def label(name):
    return f"`{Path(name).name}`"


def cost(used):
    return f"{used.wall * 1000:.0f} ms, {used.megabytes:.0f} MB"


# The slow sections run on these maps, unless others are named.
SECTIONS = {
    start: (),
    keys: (SAMPLE, LARGE, "zlib-1-layer.tmx", "infinite.tmx", "lists.tmj", CROWDED, REAL[1]),
    whole: (SAMPLE, LARGE, CROWDED),
    edit: (),
    commands: (),
}


def main():
    sections = [each for each in SECTIONS if each.__name__ in sys.argv[1:]] or SECTIONS
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(SAMPLES, Path(scratch, "maps")))
        os.environ["XDG_STATE_HOME"] = scratch  # or each `edit` would read the user's unsaved work
        names = [SAMPLE, *GENERATED]
        for name, options in GENERATED.items():
            make_map(folder / name, **options)
        if corpus := os.environ.get("TUI_EDITOR_CORPUS"):
            shutil.copytree(Path(corpus, "games"), folder / "games", copy_function=shutil.copyfile)
            names += REAL
        named = [name for name in names if Path(name).name in sys.argv[1:]]
        for section in sections:
            usual = [name for name in SECTIONS[section] if name in names]
            section(folder, named or usual or names)


if __name__ == "__main__":
    main()
