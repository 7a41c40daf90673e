"""Diff and merge, small and large: `python -m benchmarks.git`.

Times are the CPU seconds of the whole command, start-up included. Exits with 1 if the time for
each row grows by more than half from a large case to one four times its size.
"""

import shutil
import tempfile
from pathlib import Path
from random import Random

from benchmarks.processes import TUI_EDITOR, measured
from tui_editor.core.base.geometry import Rect
from tui_editor.core.bricks.formats.board_file import encode_board
from tui_editor.core.bricks.model.board import Board
from tui_editor.core.stage.formats.level_file import encode_level
from tui_editor.core.stage.model.screen import MAX_ROWS, Placed, Screen

SIDES = ("base", "ours", "theirs")
HEAD = 'format = 1\nname = "Bench"\nscreen = [96, 64]\n'


def random_objects(chance, count):
    return [
        Placed(
            chance.randint(1, 8), chance.randrange(96), chance.randrange(64), chance.randrange(24)
        )
        for _ in range(count)
    ]


def scattered(chance, rows, side):
    """A side moves and removes one row in a hundred each, and adds half as many."""
    rows, count = rows.copy(), max(1, len(rows) // 100)
    chosen = chance.sample(range(side, len(rows), 2), 2 * count)
    for at in chosen[:count]:
        rows[at] = rows[at]._replace(x=rows[at].x + 1)
    removed = set(chosen[count:])
    kept = [row for at, row in enumerate(rows) if at not in removed]
    return kept + random_objects(chance, (count + 1) // 2)


def all_moved(chance, rows, side):
    """Ours moves every row, and theirs gives each a new phase."""
    return [row._replace(start=99) if side else row._replace(x=row.x + 3) for row in rows]


def shuffled(chance, rows, side):
    return chance.sample(rows, len(rows))


def levels(count, edit, seed=0):
    chance = Random(seed)
    rows = random_objects(chance, count)
    versions = (rows, edit(chance, rows, 0), edit(chance, rows, 1))
    return [{"": encode_level(Screen((), tuple(version)))} for version in versions]


def stages(screens, count):
    versions = [{"stage.toml": HEAD.encode()} for _ in SIDES]
    for number in range(1, screens + 1):
        for files, level in zip(versions, levels(count, scattered, number), strict=True):
            files[f"levels/{number:03}.lvl"] = level[""]
    return versions


def manifests(count):
    def entry(number):
        return f'\n# Note\n[objects.{number}]\nname = "n{number}"\nart = "a.txt"\n'

    base = HEAD + "".join(map(entry, range(count - 2)))
    return [{"": text.encode()} for text in (base, base + entry(count), base + entry(count + 1))]


def maps(count, every):
    """With no ids. Ours moves one object in `every`, and theirs sets a property of those."""
    chance = Random(0)
    places = [(chance.randrange(9600), chance.randrange(6400)) for _ in range(count)]

    def version(dx, hp):
        objects = "".join(
            f'<object type="t{at % 8}" x="{x + dx * (at % every == 0)}" y="{y}"><properties>'
            f'<property name="hp" value="{3 if at % every else hp}"/></properties></object>\n'
            for at, (x, y) in enumerate(places)
        )
        head = '<map width="600" height="400" tilewidth="16" tileheight="16">'
        return {"": f'{head}<objectgroup name="things">\n{objects}</objectgroup></map>'.encode()}

    return [version(0, 3), version(16, 3), version(0, 4)]


def boards(side, bricks):
    base = Board.empty(side)
    for tile in list(Rect(0, 0, side, side - 2).points())[:bricks]:
        base = base.with_brick([tile], "plain")
    edited = (base.with_brick([(0, side - row), (1, side - row)], "master") for row in (1, 2))
    return [{"": encode_board(board)} for board in (base, *edited)]


def seconds(*words, prepare=lambda: None):
    return measured(*TUI_EDITOR, *words, statuses=[0, 1], prepare=prepare).cpu


def measure(label, versions):
    with tempfile.TemporaryDirectory() as folder:
        paths, out = [Path(folder, side) for side in SIDES], Path(folder, "out")
        for path, files in zip(paths, versions, strict=True):
            for name, data in files.items():
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_bytes(data)
        diff = seconds("diff", *paths[:2])
        merge = seconds(
            "merge", *paths, "-o", out / "merged", prepare=lambda: shutil.rmtree(out, True)
        )
    print(f"| {label} | {diff:.2f} | {merge:.2f} |", flush=True)
    return diff, merge


def main():
    print("| case | diff, s | merge, s |\n|---|--:|--:|")
    measure("board 6×6, 12 bricks", boards(6, 12))
    measure("board 25×25, 251 bricks", boards(25, 251))
    measure("screen of 50 objects", levels(50, scattered))
    growing = [
        ("screen of {:,} objects", MAX_ROWS, lambda count: levels(count, scattered)),
        ("screen of {:,}, every object edited", MAX_ROWS, lambda count: levels(count, all_moved)),
        # With room to spare: at the limit, a row in doubt makes the whole file one conflict.
        ("screen of {:,}, shuffled", 64_000, lambda count: levels(count, shuffled)),
        ("stage of {} screens × 1,000 objects", 144, lambda count: stages(count, 1000)),
        ("stage.toml of {:,} types", 65_535, manifests),
        ("map of {:,} objects, 1% edited", 10_000, lambda count: maps(count, 100)),
        ("map of {:,}, every object edited", 10_000, lambda count: maps(count, 1)),
    ]
    missed = []
    for label, most, make in growing:
        small, large = (measure(label.format(count), make(count)) for count in (most // 4, most))
        if any(after > 1.5 * 4 * before for before, after in zip(small, large, strict=True)):
            missed.append(label.format(most))
    if missed:
        raise SystemExit(f"Grew faster than the job: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
