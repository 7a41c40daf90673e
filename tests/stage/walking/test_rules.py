"""The rules of walking, as the manual states them. The walker is 4x6, and a screen 64x32."""

import pytest

from tests.helpers.courses import LEDGE, course, door, manifest_text
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.stage.formats.manifest_file import decode_manifest
from tui_editor.core.stage.model.walker import Walker
from tui_editor.core.stage.walking.arcs import arcs_of
from tui_editor.core.stage.walking.landmarks import Landmarks
from tui_editor.core.stage.walking.rules import Body, is_lost, is_standing, place_of_body, stepped
from tui_editor.core.stage.walking.starts import body_at

FLOOR = [0, 30, 64, 2]
STANDING = Body(10, 24)
RIGHT, LEFT, DOWN, UP = (99, 0), (-99, 0), (0, 99), (0, -99)


def path(terrain, body, push=(0, 0), jumps=False, ticks=80):
    """Only the first tick has a jump."""
    bodies = []
    for tick in range(ticks):
        bodies.append(body := stepped(terrain, body, push, jumps and not tick))
    return bodies


def end(*arguments, **options):
    return path(*arguments, **options)[-1]


@pytest.mark.parametrize("gravity", [0.001, 0.25, 0.6, 1, 7, 16384])
@pytest.mark.parametrize("jump", [0, 1, 7, 40, 333])
def test_a_rise_slows_to_just_its_height_and_a_fall_gathers_speed(jump, gravity):
    rise, fall = arcs_of(Walker(jump=jump, gravity=gravity))
    assert (sum(rise), list(rise)) == (jump, sorted(rise, reverse=True))
    assert (list(fall), fall[-1] > 0) == (sorted(fall), True)


@pytest.mark.parametrize(("height", "lands_at"), [(10, 14), (11, 24)])
def test_a_ledge_as_high_as_the_jump_is_reached_from_below(height, lands_at):
    terrain = course({1: [FLOOR, [0, 30 - height, 64, 3, LEDGE]]})
    assert end(terrain, STANDING, jumps=True) == Body(10, lands_at)


@pytest.mark.parametrize(("height", "ends"), [(10, Body(60, 14)), (11, Body(10, 24))])
def test_so_is_the_top_of_a_block(height, ends):
    terrain = course({1: [FLOOR, [14, 30 - height, 50, height]]})
    assert end(terrain, STANDING, RIGHT, jumps=True) == ends


def test_a_ceiling_ends_a_jump():
    terrain = course({1: [FLOOR, [0, 21, 64, 1]]})
    assert stepped(terrain, STANDING, (0, 0), True) == Body(10, 22, air=0)


def test_there_is_no_jump_in_the_air():
    assert stepped(course({1: [FLOOR]}), Body(10, 5), (0, 0), True).y >= 5


def test_a_push_counts_up_to_the_speed():
    terrain = course({1: [FLOOR]})
    assert [stepped(terrain, STANDING, (push, 0)).x for push in (-9, -1, 0, 2, 9)] == [
        *(8, 9, 10, 12, 12)
    ]


@pytest.mark.parametrize("data", [[], [LEDGE]])
def test_nothing_is_fast_enough_to_pass_a_thin_box(data):
    terrain = course({1: [[0, 20, 64, 1, *data], [30, 0, 1, 20]]}, speed=50, gravity=500)
    assert end(terrain, Body(2, 0), RIGHT) == Body(26, 14)


@pytest.mark.parametrize(
    ("class_name", "stops_at"), [("solid", 26), ("Crate", 26), ("lava", 60), ("OneWay", 60)]
)
def test_which_classes_are_walls(class_name, stops_at):
    terrain = course({1: [FLOOR, [30, 0, 4, 30, {"class": class_name}]]}, solid=["crate"])
    assert end(terrain, STANDING, RIGHT).x == stops_at


@pytest.mark.parametrize(("drops", "y"), [(False, 9), (True, 24)])
def test_down_drops_through_a_ledge_only_where_the_stage_says(drops, y):
    terrain = course({1: [FLOOR, [0, 15, 64, 2, LEDGE]]}, drops=drops)
    assert end(terrain, Body(10, 9), DOWN) == Body(10, y)


def test_an_edge_leads_to_the_next_screen_and_an_empty_one_is_a_wall():
    terrain = course({1: [FLOOR], 2: [FLOOR], 3: []})
    assert place_of_body(terrain, end(terrain, STANDING, RIGHT)) == (2, (62, 27))
    assert end(terrain, STANDING, LEFT) == Body(0, 24)


def test_with_nothing_below_is_a_pit():
    terrain = course({1: [[0, 30, 20, 2]]})
    body = end(terrain, STANDING, RIGHT)
    assert (is_lost(terrain, body), is_standing(terrain, body), body.y) == (True, False, 26)
    assert body.x < 30
    assert stepped(terrain, body, LEFT, jumps=True) == body


def test_a_damaged_screen_is_solid():
    terrain = course({1: [[0, 0, 1, 1]], 4: b"\x93"})
    body = end(terrain, STANDING)
    assert (body, is_standing(terrain, body)) == (Body(10, 26), True)


def test_a_floor_just_under_a_screen_holds():
    terrain = course({1: [[0, 32, 64, 8]]})
    assert is_standing(terrain, end(terrain, STANDING))


def test_an_overhanging_floor_ends_when_the_walker_has_left_its_screen():
    terrain = course({1: [[0, 20, 120, 2]], 2: [FLOOR]})
    assert [is_standing(terrain, Body(x, 14)) for x in (63, 64)] == [True, False]


def test_top_down_there_are_no_ledges_pits_or_jumps():
    terrain = course({1: [[0, 15, 64, 2, LEDGE], [0, 2, 64, 1]]}, gravity=0)
    assert end(terrain, Body(10, 5), jumps=True) == Body(10, 5)
    assert not is_lost(terrain, bottom := end(terrain, Body(10, 5), DOWN))
    assert (bottom, end(terrain, bottom, UP)) == (Body(10, 26), Body(10, 3))


class TestPlacing:
    def test_its_middle_is_on_the_cursor(self):
        terrain = course({5: [FLOOR]})
        body = body_at(terrain, 5, (20, 10))
        assert (body, place_of_body(terrain, body)) == (Body(64 + 18, 32 + 7), (5, (20, 10)))

    @pytest.mark.parametrize(
        ("cursor", "body"),
        [((10, 31), Body(8, 24)), ((31, 9), Body(26, 6)), ((38, 9), Body(40, 6))],
    )
    def test_it_is_moved_out_of_a_wall_by_the_shortest_way(self, cursor, body):
        assert body_at(course({1: [FLOOR, [30, 0, 10, 30]]}), 1, cursor) == body

    @pytest.mark.parametrize(
        ("number", "reason"),
        [(1, "no room for a walker of 4×6"), (2, "holds nothing"), (3, "damaged"), (0, "1 to 144")],
    )
    def test_refusals(self, number, reason):
        with pytest.raises(EditorError, match=reason):
            body_at(course({1: [[0, 5, 64, 22]], 3: b"\x93"}), number, (9, 9))

    def test_a_huge_walker_on_tiny_screens_is_refused_too(self):
        with pytest.raises(EditorError, match="no room"):
            body_at(course({1: [FLOOR]}, size=(1, 1), walker_size=(16384, 16384)), 1, (0, 0))


class TestDoors:
    def test_a_door_puts_the_feet_at_the_foot_of_what_it_names(self):
        screens = {1: [FLOOR, [8, 20, 6, 10, door("a", "b")]], 3: [[20, 8, 8, 12, door("b", "a")]]}
        landmarks = Landmarks(course(screens))
        (entered,) = landmarks.touched_by(STANDING)
        assert landmarks.beyond(entered) == Body(128 + 22, 14)

    def test_an_object_has_its_types_destination_unless_it_has_its_own(self):
        hatches = [[2, 10, 26], [2, 10, 26, 0, {"properties": {"to": 7}}]]
        landmarks = Landmarks(course({1: [FLOOR]}, {1: hatches}))
        assert [hatch.to for hatch in landmarks.touched_by(STANDING)] == ["7", "cellar"]

    def test_a_door_doesnt_lead_to_itself(self):
        landmarks = Landmarks(course({1: [FLOOR, [8, 20, 6, 10, door("a", "a")]]}))
        with pytest.raises(EditorError, match="nothing else in the stage is named 'a'"):
            landmarks.beyond(landmarks.require("a"))

    def test_the_walker_arrives_on_top_of_a_ledge_and_touches_it_there(self):
        landmarks = Landmarks(course({1: [[10, 20, 8, 9, LEDGE | {"name": "shelf"}]]}))
        body = landmarks.body_at(shelf := landmarks.require("shelf"))
        assert (body, landmarks.touched_by(body)) == (Body(12, 14), [shelf])


class TestSettings:
    @pytest.mark.parametrize(
        ("lines", "size", "jump"),
        [
            ("screen = [320, 180]", (8, 16), 40),
            ("screen = [320, 180]\ngrid = 4", (8, 16), 40),
            ("screen = [320, 180]\ngrid = 8", (8, 16), 40),
            ("screen = [1920, 1080]", (48, 96), 240),
            ("screen = [1600, 1600]\ngrid = 16", (10, 20), 50),
        ],
    )
    def test_defaults_suit_the_screen_or_its_tiles(self, lines, size, jump):
        walker = decode_manifest(f'format = 2\nname = "A"\n{lines}'.encode()).walker
        assert (walker.size, walker.jump) == (size, jump)

    def test_next_to_no_gravity_is_refused(self):
        with pytest.raises(FormatError, match=r"walker\.gravity: expected 0, or at least 0\.001"):
            decode_manifest(manifest_text(gravity=1e-300).encode())
