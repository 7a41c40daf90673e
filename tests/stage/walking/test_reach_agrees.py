"""Reach finds just the positions that a plain search over the rules finds."""

import os
import random

import pytest

from benchmarks.plain_reach import plain_reach
from tests.helpers.courses import LEDGE, course, door
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.geometry import Rect
from tui_editor.core.base.progress import Progress
from tui_editor.core.stage.walking import flooding, strips
from tui_editor.core.stage.walking.landmarks import Landmarks
from tui_editor.core.stage.walking.reach import reach_from
from tui_editor.core.stage.walking.rules import place_of_body
from tui_editor.core.stage.walking.starts import body_at

SEEDS = range(int(os.environ.get("REACH_SEEDS", 16)))


def random_course(chance, gravity):
    """Up to six small screens, some empty or damaged, with boxes that may overhang them."""
    width, height = chance.randint(8, 18), chance.randint(8, 16)
    screens = {}
    for number in range(1, 7):
        boxes = []
        if chance.random() < 0.6:
            boxes.append([chance.randint(-2, 3), height - chance.randint(0, 1), width, 2])
        for _ in range(chance.randint(1, 4)):
            corner = chance.randint(-3, width + 2), chance.randint(-3, height + 2)
            size = chance.choice([(chance.randint(1, 9), 1), (1, chance.randint(1, 12)), (3, 3)])
            a_door = door(chance.choice("abc"), chance.choice("abcd"))
            solid_door = {"name": "d", "properties": {"to": "a"}}
            data = chance.choices([[], [LEDGE], [a_door], [solid_door]], [10, 6, 3, 1])[0]
            boxes.append([*corner, *size, *data])
        screens[number] = chance.choices([boxes, [], b"\x93"], [12, 2, 1])[0]
    return course(
        screens,
        size=(width, height),
        columns=chance.choice([1, 2, 3, 3, 6]),
        speed=chance.choice([1, 1, 2, 3, 5] if gravity else [1, 2]),
        jump=chance.choice([0, 1, 3, 5, 8, 13]),
        gravity=gravity and chance.choice([0.3, 0.6, 1, 2.5, 9]),
        drops=chance.random() < 0.5,
        walker_size=[chance.randint(1, 4), chance.randint(1, 5)],
    )


def random_start(chance, gravity):
    while True:
        terrain = random_course(chance, gravity)
        try:
            pixel = chance.randrange(18), chance.randrange(16)
            return terrain, body_at(terrain, chance.randint(1, 6), pixel)
        except EditorError:
            continue


def points_of(rows, area):
    return {(x, y) for x, y in area.points() if rows[y - area.y] >> (x - area.x) & 1}


@pytest.mark.parametrize("gravity", [True, False], ids=["gravity", "top-down"])
@pytest.mark.parametrize("seed", SEEDS)
def test_reach_is_what_a_plain_search_finds(seed, gravity, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(strips, "_WIDTH", chance.choice([1, 7, 1000]))  # so that arcs cross them
    monkeypatch.setattr(flooding, "_BLOCK", chance.choice([2, 3, 12]))
    terrain, start = random_start(chance, int(gravity))
    bodies = {body._replace(air=0) for body in plain_reach(terrain, start)}
    number, pixel = place_of_body(terrain, start)
    reach = reach_from(terrain.stage, (number, *pixel), Progress())

    area = Rect.union(map(terrain.manifest.area_of, range(1, 7))).grown(6)
    assert points_of(reach.visited.positions(area), area) == {(x, y) for x, y, _ in bodies}
    covered = {pixel for x, y, _ in bodies for pixel in Rect(x, y, *terrain.walker.size).points()}
    assert points_of(reach.visited.pixels(area), area) == covered
    assert set(reach.screens) == {place_of_body(terrain, body)[0] for body in bodies}
    landmarks = Landmarks(terrain)
    touched = {thing for body in bodies for thing in landmarks.touched_by(body)}
    assert set(reach.things) == touched
    assert set(reach.missed_things) == set(landmarks.everywhere()) - touched
