import json
import sys

import msgpack


def load_level(path):
    """A screen's boxes and objects."""
    try:
        with open(path, "rb") as file:
            level = msgpack.unpackb(file.read())
    except FileNotFoundError:  # a screen that never held anything has no file
        return [], []
    if len(level) != 3 or level[1] != len(level[2]):
        raise ValueError(f"{path}: the Key is missing or wrong; run 'tui-editor upgrade'")
    return level[0], level[2]


def enter(objects, directory):
    """The table. An object's fourth number, where it has one, is its start phase."""
    table = []
    for kind, x, y, *rest in objects:
        start = rest[0] if rest else 0
        table.append([kind, x, y, start % directory[str(kind)]["period"]])
    return table


def draw(table, directory):
    """One tick. Gives each object's rectangle in the sheet, and where to draw it."""
    draws = []
    for row in table:
        kind, x, y, phase = row
        entry = directory[str(kind)]
        frame, ticks = 0, phase % sum(entry["holds"])
        while ticks >= entry["holds"][frame]:
            ticks -= entry["holds"][frame]
            frame += 1
        dx, dy = (phase * pixels // per for pixels, per in entry["drift"])
        draws.append((entry["frames"][frame], x + dx, y + dy))
        row[3] = (phase + 1) % entry["period"]
    return draws


if __name__ == "__main__":
    export, level, count = sys.argv[1:]
    with open(export, encoding="utf-8") as file:
        directory = json.load(file)["objects"]
    boxes, objects = load_level(level)
    table = enter(objects, directory)
    for tick in range(int(count)):
        print(json.dumps({"tick": tick, "key": len(table), "rows": table}))
        draw(table, directory)
