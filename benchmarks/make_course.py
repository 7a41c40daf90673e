"""Seeded stages of boxes alone, in several shapes, for a walker to find its way through.

Each screen is laid out at 320x180 with 50 boxes, and then scaled.
"""

import random
from collections.abc import Callable
from pathlib import Path

import msgpack

WIDTH, HEIGHT, BOXES = 320, 180, 50
LEDGE = {"class": "one-way"}

Boxes = list[list]
Layout = Callable[[random.Random, int, int, int, int], Boxes]  # column, row, columns, rows


def open_air(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """Ledges at any height and nothing else, so that every jump and fall goes its full way."""
    return [
        [chance.randrange(WIDTH), chance.randrange(HEIGHT), chance.randint(8, 40), 2, LEDGE]
        for _ in range(BOXES)
    ]


def scattered(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """Small solid boxes anywhere, and some ledges."""
    boxes: Boxes = []
    for _ in range(BOXES):
        size = chance.randint(1, 14), chance.randint(1, 6)
        box = [chance.randrange(WIDTH), chance.randrange(HEIGHT), *size]
        boxes.append([*box, LEDGE] if chance.random() < 0.3 else box)
    return boxes


def tiled(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """Platforms on a grid, as from a tile map."""
    return [
        [chance.randrange(20) * 16, chance.randrange(6) * 30, chance.randint(1, 2) * 16, 8]
        for _ in range(BOXES)
    ]


def maze(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """Cells of 32 by 36, each with a wall on its right or beneath. That joins them all up."""
    boxes: Boxes = []
    for x in range(0, WIDTH, 32):
        for y in range(0, HEIGHT, 36):
            is_last_column = column == columns - 1 and x + 32 == WIDTH
            is_last_row = row == rows - 1 and y + 36 == HEIGHT
            if is_last_column or (not is_last_row and chance.random() < 0.5):
                boxes.append([x + 30, y - 2, 2, 38])
            else:
                boxes.append([x - 2, y + 34, 34, 2])
    return boxes


def snake(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """One path up and down the whole stage's height, four times a column, by ledges."""
    boxes: Boxes = []
    for shaft in range(4):
        top = 40 if row == 0 and shaft % 2 == 0 else 0
        bottom = HEIGHT - 40 if row == rows - 1 and shaft % 2 else HEIGHT
        boxes.append([shaft * 80 + 78, top, 2, bottom - top])
        for rung in range(12 if shaft < 2 else 11):
            x, y = shaft * 80 + chance.randrange(60), rung * 15 + chance.randrange(8)
            boxes.append([x, y, chance.randint(6, 18), 2, LEDGE])
    return boxes


def stairs(chance: random.Random, column: int, row: int, columns: int, rows: int) -> Boxes:
    """One path from side to side of the whole stage, over a low step every few pixels."""
    boxes: Boxes = []
    for storey in range(5):
        floor, is_rightwards = storey * 36 + 34, (row * 5 + storey) % 2
        left = 40 if column == 0 and not is_rightwards else 0
        right = WIDTH - 40 if column == columns - 1 and is_rightwards else WIDTH
        boxes.append([left, floor, right - left, 2])
        for step in range(9):
            height = chance.randint(1, 12)
            boxes.append([44 + step * 26, floor - height, chance.randint(2, 12), height])
    return boxes


LAYOUTS: dict[str, Layout] = {
    "open": open_air,
    "random": scattered,
    "tiled": tiled,
    "maze": maze,
    "snake": snake,
    "stairs": stairs,
}


def make_course(
    folder: Path,
    layout: Layout,
    *,
    columns: int = 12,
    rows: int = 12,
    scale: int = 1,
    walker: str = "",
    seed: int = 0,
) -> None:
    """`walker` is the lines of that table. The bottom row has a floor just under it."""
    chance = random.Random(seed)
    (folder / "levels").mkdir(parents=True)
    (folder / "stage.toml").write_text(
        f'format = 2\nname = "Course"\nscreen = [{WIDTH * scale}, {HEIGHT * scale}]\n'
        f"columns = {columns}\n\n[walker]\n{walker}\n",
        encoding="utf-8",
    )
    for index in range(columns * rows):
        row, column = divmod(index, columns)
        boxes = layout(chance, column, row, columns, rows)
        if row == rows - 1:
            boxes.append([0, HEIGHT, WIDTH, 8])
        scaled = [[number * scale for number in box[:4]] + box[4:] for box in boxes]
        (folder / "levels" / f"{index + 1:03}.lvl").write_bytes(msgpack.packb([scaled, 0, []]))
