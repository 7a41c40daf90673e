"""Commands from the shell, from Python and in the editor: `python -m benchmarks.commands`.

Each runs on a sample, on a large stage, and on one ten times as large.
"""

import contextlib
import gc
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.editor import SAMPLES
from benchmarks.make_stage import make_stage
from benchmarks.processes import TUI_EDITOR, measured
from tui_editor import core
from tui_editor.__main__ import GC_THRESHOLDS
from tui_editor.core.catalog import new_workspace
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.run import YOUNG_OBJECTS
from tui_editor.ui.terminal.painter import Painter
from tui_editor.ui.window import Window

SHELL = {
    "show": ["show"],
    "table, 30 ticks": ["table", "--screen", "1", "--ticks", "30", "--json"],
    "edit: place": ["edit", "-c", "place 1 2 3"],
    "edit: replace --stage": ["edit", "-c", "replace 1 2 --stage", "-c", "replace 3 1 --stage"],
    "check": ["check"],
    "edit: drift": ["edit", "-c", "drift 1 2", "--dry-run"],
    "upgrade": ["upgrade"],
}
API = {
    "load_stage, one screen": lambda path: core.load_stage(path).screen(1),
    "load_stage, every screen": lambda path: list(map(core.load_stage(path).screen, range(1, 145))),
    "load_level": lambda path: core.load_level(path / "levels/001.lvl"),
    "enter a screen": lambda path: core.load_stage(path).enter(1, 10**9),
    "render_screen": lambda path: core.render_screen(core.load_stage(path), 1),
    "edit": lambda path: core.edit(path, "box 1 2 3 4"),
}
# What to do first, and the arguments to give, where a command needs either.
STAGE_SETUP = [
    "pick object 1",
    "copy",
    "pick box 1",
    "mark",
    "pick object 2",
    "mark",
    "next",
    "mark",
]
BOARD_SETUP = ["select 10 13", "copy", "select 8 8 7 7"]
ARGUMENTS = {
    **dict.fromkeys(["go", "move", "nudge", "pan", "neighbour", "slide"], "right"),
    **dict.fromkeys(["cursor", "move-by", "move-to", "drift", "period", "hold", "size"], "1 2"),
    **dict.fromkeys(["place", "uses", "screen", "tick", "speed", "start", "grid-size"], "2"),
    "wrap": "1",
    **dict.fromkeys(["title", "music", "chapter", "copy-screen", "swap-screens"], "3"),
    **dict.fromkeys(["box", "select"], "1 1 9 9"),
    **dict.fromkeys(["object-rename", "glyph", "property"], "1 x"),
    "row": "1 7",
    "grid": "1 30 30",
    "replace": "1 2 --stage",
    "align": "top",
    "zoom": "in",
    "distribute": "across",
    "stack": "front",
    "edge": "top -1",
    "layer": "boxes",
    "resize": "20 --force",
    "retype": "magic",
    "rotate": "--board",
    "mirror": "--board",
    "theme": "light",
    "brush": "gate",
    "metric": "line",
    "pick": "box 1",
    "browse": "down",
    "screen-size": "100x60",
    "tick-rate": "20",
    "cut-frames": "1 2x4",
    "configure": "hold",
}


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def editor_commands(path, setup):
    """Each command's time on a fresh copy, with drawing and encoding a 120×40 window."""

    def run(line):
        workspace.execute(line)
        for y, row in enumerate(window.draw().rows):
            painter.paint(y, row)

    times, table = {}, new_workspace().open(path).table.commands
    for name, command in table.items():
        if command.group and command.group != "Files" and name not in ("hint", "solution"):
            workspace, painter = new_workspace(), Painter((120, 40), Capabilities())
            workspace.shared.window = painter.size
            window = Window(workspace)
            workspace.open(path)
            gc.collect()  # the workspaces of earlier commands are no part of this one's cost
            for line in setup:
                run(line)
            with contextlib.suppress(core.EditorError):
                times[name] = milliseconds(run, f"{name} {ARGUMENTS.get(name, '')}")
    return times


def directories(folder):
    print("| object types | open | `drift` | object picker |\n|---|---|---|---|")
    for types in (100, 1000, 10_000):
        make_stage(stage := folder / f"{types} types", 50)
        with open(stage / "stage.toml", "a") as manifest:
            for number in range(9, types + 1):
                manifest.write(f'\n[objects.{number}]\nname = "o{number}"\nart = "art/red.png"\n')
        workspace = new_workspace()
        workspace.shared.is_interactive = (
            True  # as in the editor, where a missing argument is asked for
        )
        times = [milliseconds(workspace.open, stage)]
        times += [milliseconds(workspace.execute, line) for line in ("drift 1 2", "place")]
        row(f"{types:,}", *(f"{ms:.0f} ms" for ms in times))


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    gc.set_threshold(*GC_THRESHOLDS)
    gc.set_threshold(YOUNG_OBJECTS)  # these two as in the editor
    gc.freeze()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(SAMPLES, Path(name, "samples")))
        stages = [folder / "prison", folder / "144×1,000", folder / "144×10,000"]
        make_stage(stages[1], 1000, 144, seed=11)
        make_stage(stages[2], 10_000, 144, seed=12)

        board = measured(
            *TUI_EDITOR, "edit", folder / "castle.bricks", "-c", "rotate --board", runs=9
        )
        peer = measured(sys.executable, "-c", "import textual.app", runs=9)
        print(
            f"`edit` on a board: {board.wall * 1000:.0f} ms, {board.wall / peer.wall:.2f}× of",
            end=" ",
        )
        print("`import textual.app` (target 0.5×)\n")

        print("| command | commands run | median, ms | over 16.7 ms |\n|---|---|---|---|")
        documents = [(folder / "castle.bricks", BOARD_SETUP), *((s, STAGE_SETUP) for s in stages)]
        for path, setup in documents:
            times = sorted(editor_commands(path, setup).items(), key=lambda item: -item[1])
            slow = [f"`{name}` {ms:.0f}" for name, ms in times if ms > 1000 / 60]
            slowest = ", ".join(slow[:6]) + (f" and {len(slow) - 6} more" if slow[6:] else "")
            row(path.name, str(len(times)), f"{times[len(times) // 2][1]:.1f}", slowest)

        print()
        directories(folder)
        print()
        row("", *(stage.name for stage in stages), "growth (target 12×)")
        print("|---" * 5 + "|")
        for label, (command, *options) in SHELL.items():
            used = [measured(*TUI_EDITOR, command, stage, *options) for stage in stages]
            growth = (
                f"{used[2].wall / used[1].wall:.1f}×, {used[2].megabytes / used[1].megabytes:.1f}×"
            )
            row(f"`{label}`", *(f"{u.wall:.2f} s, {u.megabytes:.0f} MB" for u in used), growth)
        for label, work in API.items():
            times = [min(milliseconds(work, stage) for _ in range(3)) for stage in stages]
            row(
                f"Python: {label}", *(f"{ms:.1f} ms" for ms in times), f"{times[2] / times[1]:.1f}×"
            )


if __name__ == "__main__":
    main()
