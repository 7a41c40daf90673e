"""Walking by real keys, against a clock that only the test moves."""

import re
from itertools import pairwise
from random import Random

import msgpack
import pytest

from tests.helpers.documents import contents, stage_folder
from tests.helpers.terminal import Terminal
from tui_editor.core.catalog import new_workspace
from tui_editor.core.graphics.cutouts import sheets
from tui_editor.core.graphics.pixels.compositing import Compositor
from tui_editor.core.stage.walking.rules import is_standing, stepped
from tui_editor.core.stage.walking.terrain import StageTerrain
from tui_editor.ui.input import gestures

MANIFEST = """\
format = 2
name = "Test"
screen = [160, 90]
columns = 3

[walker]
size = [8, 16]
speed = 3
jump = 40
gravity = 0.6

[objects.1]
name = "candle"
art = "art/candle.txt"
"""
FLOOR = [0, 80, 160, 10]
ON_FLOOR = 72  # where its middle is
PINK = (0xFF, 0x5F, 0xD7)
TOP_DOWN = MANIFEST.replace("0.6", "0").replace("[8, 16]", "[8, 8]")


def door(x, name, to):
    return [x, 60, 10, 20, {"name": name, "class": "door", "properties": {"to": to}}]


def stage_of(folder, *screens, manifest=MANIFEST):
    levels = {f"s{number}": [boxes, 0, []] for number, boxes in enumerate(screens, 1)}
    return stage_folder(folder, manifest, **levels)


class Player:
    def __init__(self, session, stopwatch, root):
        self.session, self.stopwatch, self.root = session, stopwatch, root

    def play(self, *moves):
        """Keys, and numbers of ticks that go by in between."""
        presenter = self.session.app.driver.presenter
        for move in moves:
            if isinstance(move, str):
                self.session.press(move)
                continue
            for _ in range(move):
                if not presenter.ready:
                    self.session.until(lambda: presenter.ready)
                self.stopwatch.to_next_timer()
        return self

    @property
    def status(self):
        return self.session.text.split("\n")[-2]

    @property
    def place(self):
        return tuple(map(int, re.search(r" (\d+),(\d+) ", self.status).groups()))

    @property
    def screen(self):
        return int(re.search(r"screen (\d+)", self.session.text)[1])


@pytest.fixture
def walk(editor, stopwatch, tmp_path):
    def start(*screens, at=(20, ON_FLOOR), manifest=MANIFEST, **options):
        root = stage_of(tmp_path, *screens, manifest=manifest)
        session = editor(root, **options).command("cursor {} {}".format(*at))
        return Player(session.press("W"), stopwatch, root)

    return start


# Running and jumping


def test_one_press_runs_until_down_stops_it_and_the_bar_says_so(walk):
    player = walk([FLOOR])
    assert "←→ run  ↓ stop  space jump  shift+←→ a pixel  esc edit" in player.session.text
    assert player.play("right", 10).place == (50, ON_FLOOR)
    assert player.play("down", 10).place == (50, ON_FLOOR)
    assert player.play("right", 2, "left", 4).place == (44, ON_FLOOR)


def test_a_held_arrow_runs_evenly_through_the_pause_before_its_repeats(walk):
    assert walk([FLOOR]).play("right", 20, *("right", 1) * 10, *["right"] * 5).place[0] == 110


def test_a_jump_keeps_a_run_going_and_from_a_stand_goes_straight_up(walk):
    player = walk([FLOOR])
    assert player.play("space", 12).place == (20, ON_FLOOR - 40)
    assert player.play(15, "right", "up", 12).place == (56, ON_FLOOR - 40)
    assert player.play("left", 2, "down", 15).place == (50, ON_FLOOR)


@pytest.mark.parametrize(("ticks", "jumps_again"), [(12, False), (20, True)])
def test_a_jump_just_before_landing_is_kept(walk, ticks, jumps_again):
    player = walk([FLOOR]).play("space", ticks, "space", 28 - ticks)
    assert (player.place[1] < ON_FLOOR) == jumps_again


def test_shift_goes_single_pixels_however_the_presses_bunch(walk):
    player = walk([FLOOR]).play("right", "shift+right", 5)
    assert player.place[0] == 21
    assert player.play("L" * 7, 5, "2H", 5).place[0] == 26


def test_single_steps_find_a_hole_of_just_its_width(walk):
    player = walk([[0, 60, 40, 4], [48, 60, 60, 4], FLOOR], at=(33, 52))
    assert player.play("L" * 12, 20).place == (44, ON_FLOOR)


@pytest.mark.parametrize("ticks", [8, 17])
def test_there_is_a_third_of_a_second_to_stop_over_a_ledge_of_its_own_width(walk, ticks):
    player = walk([FLOOR, [54, 60, 8, 2, {"class": "one-way"}]])
    assert player.play("right", "space", ticks, "down", 30).place[1] == 52


def test_a_run_that_lands_waits_at_the_next_edge_and_jumps_on_from_there(walk):
    player = walk([FLOOR, [76, 60, 8, 2], [140, 60, 20, 2]]).play("right", "space", 60)
    assert player.place == (87, 52)
    assert "waits at an edge; → goes over" in player.status
    assert player.play("space", 30).place == (156, 52)


def test_a_run_only_hesitates_at_an_edge_so_a_late_jump_is_from_the_last_pixel(walk):
    player = walk([[0, 80, 50, 10], [120, 80, 40, 10]])
    assert player.play("right", 16).place == (53, ON_FLOOR)
    assert player.play("space", 40).place == (156, ON_FLOOR)


def test_stairs_are_taken_in_its_stride(walk):
    assert walk([FLOOR, [0, 70, 30, 10]], at=(20, 62)).play("right", 20).place == (80, ON_FLOOR)


def test_a_ledge_is_left_by_shift_down_only_where_the_stage_allows(walk):
    player = walk([FLOOR, [0, 50, 60, 2, {"class": "one-way"}]], at=(20, 42))
    assert "walker drops on" in player.play("shift+down").session.message
    player.play(":walker drops on\r")
    assert player.play("down", 20).place == (20, 42)
    assert player.play("shift+down", 20).place == (20, ON_FLOOR)


# Top-down


def test_with_no_gravity_the_arrows_go_four_ways_and_space_stops(walk):
    player = walk([[0, 0, 2, 2]], at=(40, 40), manifest=TOP_DOWN)
    assert "←↓↑→ run  space stop" in player.session.text
    assert player.play("right", 4, "down", 3, "left", 2, "up", 1, "space", 5).place == (46, 46)
    assert player.play("shift+up", "shift+left", 2).place == (45, 45)


WALL_WITH_GAP = [[0, 30, 71, 6], [79, 30, 81, 6]]


def test_a_turn_waits_for_a_gap_of_just_its_size(walk):
    player = walk(WALL_WITH_GAP, at=(20, 40), manifest=TOP_DOWN)
    assert player.play("right", 2, *("up", 5) * 8).place == (75, 4)


@pytest.mark.parametrize(("x", "end"), [(71, (75, 4)), (79, (75, 4)), (70, (70, 40))])
def test_a_gap_that_is_narrowly_missed_is_slipped_into(walk, x, end):
    assert walk(WALL_WITH_GAP, at=(x, 60), manifest=TOP_DOWN).play("up", 30).place == end


# The stage


def test_the_next_screen_starts_at_tick_0(walk):
    player = walk([FLOOR], [FLOOR], at=(130, ON_FLOOR)).play("right", 9)
    assert (player.screen, player.status.split()[-1]) == (1, "9")
    assert (player.play(1).screen, player.status.split()[-1]) == (2, "0")
    assert player.play(5).place == (15, ON_FLOOR)


def test_a_door_is_named_and_a_held_key_goes_through_it_once(walk, monkeypatch):
    monkeypatch.setattr(gestures, "_LONGEST_REPEAT_DELAY", 3600)
    player = walk([FLOOR, door(50, "hatch", "cellar")], [FLOOR, door(90, "cellar", "hatch")])
    assert player.play("enter").session.message == "no door is here"
    assert "hatch → cellar" in player.play("right", 10).status
    assert "enter go through" in player.session.text
    assert (player.play(*["enter"] * 4, 5).screen, player.place) == (2, (95, ON_FLOOR))
    monkeypatch.setattr(gestures, "_LONGEST_REPEAT_DELAY", 0)
    assert player.play("enter").screen == 1


def test_a_door_that_was_only_just_passed_still_opens(walk):
    player = walk([FLOOR, door(50, "hatch", "cellar")], [FLOOR, door(90, "cellar", "nowhere")])
    assert "hatch" not in player.play("right", 20).status
    assert player.play("enter", "down").screen == 2
    assert "is named 'nowhere'" in player.play("enter").session.message


def test_a_trigger_is_named_and_stops_nothing(walk):
    player = walk([FLOOR, [40, 60, 10, 20, {"class": "spikes"}]])
    assert "spikes" in player.play("right", 8).status
    assert "spikes" not in player.play(8).status


def test_a_fall_out_of_the_stage_goes_back_to_the_last_footing_and_r_to_the_start(walk):
    player = walk([[0, 80, 50, 10]]).play("right", 40)
    assert player.place == (53, ON_FLOOR)
    assert "fell out; back at its last footing" in player.status
    assert player.play("r", 5).place == (20, ON_FLOOR)


def test_a_start_over_a_pit_says_so(walk):
    assert "fell out of the stage; r restarts" in walk([[100, 80, 9, 9]]).play(20).status


# Time


def test_a_paused_walk_goes_by_ticks_both_ways(walk):
    player = walk([FLOOR]).play("P", "right", "space")
    assert "next: run right, jump" in player.status
    assert player.play("12]").place == (56, ON_FLOOR - 40)
    assert player.play("12[", "]").place == (23, ON_FLOOR)
    assert player.play("2L", "]").place == (25, ON_FLOOR)
    assert player.play("right", "P", 3).place == (34, ON_FLOOR)


@pytest.mark.parametrize(
    "manifest", [MANIFEST.replace("jump = 40", "jump = 9\ndrops = true"), TOP_DOWN]
)
def test_paused_keys_can_make_any_move_that_the_rules_allow(tmp_path, manifest):
    """So whatever `reach` finds can be played. The floors have cracks of about its width."""
    chance, workspace = Random(1), new_workspace()
    floors = [[x, y, 3, 2, {"class": "one-way"}] for x in range(0, 160, 11) for y in (72, 76)]
    tab = workspace.open(stage_of(tmp_path, [FLOOR, [60, 30, 9, 9], *floors], manifest=manifest))
    workspace.execute("walk")
    workspace.execute("pause")
    terrain, body = StageTerrain(tab.draft.document), tab.view.walk.now.body
    for _ in range(600):
        across, down = chance.randint(-3, 3), chance.randint(-3, 3)
        lines = [f"{abs(across)} inch {'right' if across > 0 else 'left'}"] * bool(across)
        jumps = is_standing(terrain, body) and down < -1
        if terrain.walker.gravity:
            down = int(down == 3)
            lines += ["jump"] * jumps + ["drop"] * down
        elif down:
            lines.append(f"{abs(down)} inch {'down' if down > 0 else 'up'}")
        for line in (*lines, "step"):
            workspace.execute(line)
        body = stepped(terrain, body, (across, down), jumps)
        assert tab.view.walk.now.body == body


def test_a_held_pause_key_stays_paused(walk, monkeypatch):
    monkeypatch.setattr(gestures, "_LONGEST_REPEAT_DELAY", 3600)
    assert "WALK PAUSED" in walk([FLOOR]).play("PPPP").status


def test_slowing_down_slows_the_character(walk):
    player = walk([FLOOR]).play("{{", "right")
    player.stopwatch.run(0.3)
    assert player.place[0] == 26


def test_the_character_waits_while_a_dialog_has_the_keys(walk):
    player = walk([FLOOR]).play("right", 2, "?")
    player.session.until("Stop running")
    player.stopwatch.run(2)
    assert player.play("escape", 1).place[0] == 29


def test_on_a_full_link_a_key_acts_at_its_own_tick_and_the_walk_soon_waits(walk):
    player = walk([FLOOR]).play("right")
    session, presenter = player.session, player.session.app.driver.presenter
    session.terminal.withholds_answers = True
    session.until(lambda: session.press("ctrl+l") and not presenter.ready)
    player.stopwatch.run(0.28)
    session.press("left")
    player.stopwatch.run(0.13)
    assert session.tab.view.scene.cursor[0] == 20 + 8 * 3 - 4 * 3
    session.press("right")
    player.stopwatch.run(5)
    assert session.tab.view.scene.cursor[0] == 32 + 3 * 3


# The editor around it


def test_escape_leaves_the_cursor_where_it_stood_and_the_next_walk_starts_there(walk):
    player = walk([FLOOR], [FLOOR], at=(150, ON_FLOOR)).play("right", 10, "escape")
    assert ("EDIT" in player.status, player.screen, player.place) == (True, 2, (20, ON_FLOOR))
    assert player.play("W", 5).place == (20, ON_FLOOR)


def test_no_key_nor_the_mouse_edits_during_a_walk(walk):
    player = walk([FLOOR])
    session = player.play("escape", ":box 0 0 4 4\r", ":cursor 20 72\r", "W").session
    edited = session.document
    keys = [chr(code) for code in range(33, 127) if chr(code) not in "q:?!wVTE0123456789"]
    session.press(*keys, "tab", "ctrl+z", "ctrl+a", "ctrl+left", "\x1b[3~", "\x1b[<64;9;9M")
    session.drag((40, 19), (44, 12))
    assert "WALK" in player.status
    assert session.document is edited
    assert "esc ends it" in player.play("u").session.message


def test_a_click_starts_again_from_there(walk):
    player = walk([FLOOR])
    player.session.drag((60, 8))
    x, _ = player.place
    assert x > 100
    assert player.play("left", 20, "r", 20).place == (x, ON_FLOOR)


def test_it_goes_on_through_outside_changes_and_waits_while_its_screen_is_damaged(walk):
    player = walk([FLOOR]).play("right", 2)
    level = player.root / "levels/001.lvl"
    level.write_bytes(b"\xc1")
    player.session.until(lambda: player.session.document.damage(1))
    assert "WALK" in player.play(5).status
    level.write_bytes(msgpack.packb([[FLOOR, [20, 74, 20, 6], [60, 0, 4, 80]], 0, []]))
    player.session.until(lambda: not player.session.document.damage(1))
    assert player.place == (26, 66)
    assert player.play(30).place == (56, ON_FLOOR)


def test_the_walker_is_changed_and_that_undone_in_mid_jump(walk):
    player = walk([FLOOR]).play("space", 18, "w")
    player.session.until("3 pixels a tick").press("grav", "enter").until("walker gravity 0.6")
    assert "space stop" in player.play("0\r").session.text
    assert "space jump" in player.play(":undo\r").session.text
    assert player.play(30).place == (20, ON_FLOOR)


def test_it_waits_in_its_tab_while_another_is_shown(walk, samples):
    player = walk([FLOOR]).play("right", 2, f":open {samples / 'prison'}\r", "P")
    player.stopwatch.run(0.5)
    assert player.play("P", "ctrl+n", 2).place[0] == 32


def test_going_elsewhere_ends_the_walk(walk):
    player = walk([FLOOR], [FLOOR]).play(":screen 2\r")
    assert ("EDIT" in player.status, player.screen) == (True, 2)


# What is shown


def arrows_on_canvas(session):
    rows = enumerate(session.text.split("\n")[1:-2])
    return [(glyph, x, y) for y, row in rows for x, glyph in enumerate(row) if glyph in "◂▸"]


@pytest.mark.parametrize(("keys", "colour"), [("", True), ("s", True), ("", False)])
def test_it_shows_which_way_it_faces_in_cells(walk, monkeypatch, keys, colour):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    player = walk([FLOOR]).play(keys, "right", 1)
    assert {glyph for glyph, _, _ in arrows_on_canvas(player.session)} == {"▸"}
    player.play(35, "left", 1)
    assert {glyph for glyph, _, _ in arrows_on_canvas(player.session)} == {"◂"}


def columns_of(session, colour):
    cells = (each for row in session.cells[1:-2] for each in enumerate(row))
    return [x for x, cell in cells if colour == (cell.fg if cell.data == "█" else cell.bg)]


def test_zoomed_out_it_crosses_a_seam_while_the_view_stays(walk):
    player = walk([FLOOR], [FLOOR], [FLOOR], at=(145, ON_FLOOR)).play("-", "right")
    columns = [arrows_on_canvas(player.play(3).session)[0][1] for _ in range(4)]
    assert player.screen == 2
    assert all(0 < after - before < 4 for before, after in pairwise(columns))


def test_zoomed_in_its_eyes_look_ahead_and_the_camera_follows_in_few_moves(walk):
    player, origins = walk([FLOOR], at=(30, ON_FLOOR)).play(":zoom 200%\r", "right"), set()
    for _ in range(20):
        session = player.play(1).session
        body, eyes = columns_of(session, "ff5fd7"), columns_of(session, "ffffff")
        assert 8 < min(body) < min(eyes) - 1 < max(body) < 72
        origins.add(session.tab.context().camera.origin)
    assert 2 < len(origins) < 8


def pink_area(session):
    image = session.image.convert("RGB")
    mask = image.getchannel("G").point(lambda green: 255 * (abs(green - PINK[1]) < 6))
    mask.paste(0, mask=image.getchannel("B").point(lambda blue: 255 * (abs(blue - PINK[2]) > 6)))
    mask.paste(0, mask=image.getchannel("R").point(lambda red: 255 * (red < 245)))
    return mask.getbbox()


@pytest.mark.parametrize("shows", ["kitty", "sixel"])
def test_in_real_pixels_it_moves_and_leaves_no_trail(walk, shows):
    player = walk([FLOOR], shows=shows).play("right", 1)
    left, top, right, bottom = pink_area(player.session)
    moved = 30 * player.session.tab.context().camera.scale
    assert pink_area(player.play(10).session) == (left + moved, top, right + moved, bottom)


@pytest.mark.parametrize("shows", [None, "kitty"])
def test_a_tick_draws_none_of_the_picture_again(walk, monkeypatch, shows):
    player = walk([FLOOR], shows=shows).play("right", 2)
    presenter = player.session.app.driver.presenter
    before = player.place and presenter.bytes_sent
    monkeypatch.delattr(Compositor, "image_at")
    monkeypatch.delattr(sheets.SheetCutter, "cut_up")
    assert player.play(20).place[0] == 86
    assert presenter.bytes_sent - before < 20 * 250


# Scripts


def script(cli, root, *lines):
    return cli("edit", root, *(word for line in lines for word in ("-c", line)))


def test_a_script_walks_and_says_where_and_changes_nothing(cli, tmp_path):
    root = stage_of(tmp_path, [FLOOR, door(50, "hatch", "cellar")], [FLOOR, door(90, "cellar", "")])
    before = contents(root)
    lines = ["cursor 20 72", "walk", "run right", "10 step", "door", "jump", "12 step"]
    assert script(cli, root, *lines).stdout.splitlines() == [
        "Stands at 20,72 on screen 1, tick 0",
        "Stands at 50,72 on screen 1, tick 10; hatch → cellar",
        "Stands at 95,72 on screen 2, tick 0; cellar (door)",
        "In the air at 95,32 on screen 2, tick 12",
    ]
    assert contents(root) == before


def test_a_script_is_told_of_a_fall_however_long_ago(cli, tmp_path):
    lines = ["cursor 20 72", "walk", "run right", "500 step"]
    said = script(cli, stage_of(tmp_path, [[0, 80, 50, 10]]), *lines).stdout
    assert re.search(r"Stands at 53,72 .* fell out of the stage 4\d\d ticks ago", said)


def test_walker_shows_and_sets_what_is_in_stage_toml(cli, tmp_path):
    plain = re.sub(r"\[walker].*?\n\n", "", MANIFEST, flags=re.DOTALL)
    root = stage_of(tmp_path, [FLOOR], manifest=plain)
    shown = script(cli, root, "walker size 6x12", "walker gravity 0.25", "walker").stdout
    assert "size: 6x12 pixels\n" in shown
    assert "[walker]\nsize = [6, 12]\ngravity = 0.25\n" in (root / "stage.toml").read_text()
    script(cli, root, "walker size none", "walker gravity none")
    assert "walker" not in (root / "stage.toml").read_text()


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        (["jump"], "no walk is under way"),
        (["screen 2", "walk"], "screen 2 holds nothing"),
        (["walk", "run up"], "use 'jump' to go up"),
        (["walker gravity 0", "walk", "jump"], "no gravity"),
        (["walk", "step --back"], "no further"),
        (["walker speed fast"], "must be a number"),
        (["walker speed 0"], "speed"),
        (["walker jump 1.5"], "jump"),
        (["walker size 0x4"], "WIDTHxHEIGHT"),
    ],
)
def test_what_cannot_be_done_is_refused_clearly(cli, tmp_path, lines, error):
    result = script(cli, stage_of(tmp_path, [FLOOR]), *lines)
    assert result.exit_code
    assert error in result.stderr


def test_the_installed_editor_walks_by_the_real_clock(tmp_path):
    root = stage_of(tmp_path, [FLOOR], [FLOOR, [20, 50, 60, 30], door(150, "exit", "exit")])
    with Terminal(root) as terminal:
        terminal.until("help").press(":cursor 150 72\r", "W", "right").until(" 16,72 ")
        terminal.press("space").until("waits at an edge")
        terminal.press("right").until("exit → exit")
