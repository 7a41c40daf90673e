"""How long `reach` takes, beside a plain search: `python -m benchmarks.reach`."""

import tempfile
import time
import timeit
from pathlib import Path

from benchmarks.make_course import HEIGHT, LAYOUTS, make_course
from benchmarks.plain_reach import plain_reach
from benchmarks.processes import TUI_EDITOR, measured
from tui_editor.core import load_stage, reach
from tui_editor.core.stage.walking.starts import body_at
from tui_editor.core.stage.walking.terrain import StageTerrain

WALKERS = {"with gravity": "", "top-down": "gravity = 0"}
SHAPES = {
    "12×12 screens of 320×180 (target: 2 s)": {},
    "144×1 of 320×180": {"columns": 144, "rows": 1},
    "12×12 of 1920×1080": {"scale": 6},
}


def whole_stage(layout, walker, columns=12, rows=12, scale=1):
    """The whole process, from the bottom left of the stage."""
    with tempfile.TemporaryDirectory() as folder:
        make_course(Path(folder), layout, columns=columns, rows=rows, scale=scale, walker=walker)
        screen, x, y = start = (rows - 1) * columns + 1, 20 * scale, (HEIGHT - 12) * scale
        words = "reach", folder, "--screen", screen, "--at", x, y
        used = measured(*TUI_EDITOR, *words, statuses=(0, 1))
        reached = len(reach(load_stage(folder), start).screens)
    return f"{used.cpu:.2f} s, {used.megabytes:.0f} MB, {reached} screens"


def one_screen(walker):
    """The plain search would take hours on a whole stage."""
    with tempfile.TemporaryDirectory() as folder:
        make_course(Path(folder), LAYOUTS["random"], columns=1, rows=1, walker=walker)
        stage, pixel = load_stage(folder), (20, HEIGHT - 12)
        terrain = StageTerrain(stage)
        searches = [
            lambda: reach(stage, (1, *pixel)),
            lambda: plain_reach(terrain, body_at(terrain, 1, pixel)),
        ]
        for search in searches:
            yield f"{timeit.timeit(search, timer=time.process_time, number=1):.3f} s"


def main():
    for title, shape in SHAPES.items():
        print(f"\n| {title} | {' | '.join(WALKERS)} |\n|---|---|---|")
        for name, layout in LAYOUTS.items():
            cells = (whole_stage(layout, walker, **shape) for walker in WALKERS.values())
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print("\n| one random screen | reach | plain search |\n|---|---|---|")
    for name, walker in WALKERS.items():
        print(f"| {name} | {' | '.join(one_screen(walker))} |", flush=True)


if __name__ == "__main__":
    main()
