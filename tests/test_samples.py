"""The samples are the first thing that a user opens, so they must show every feature, and work."""

from pathlib import PurePath

import pytest

from tui_editor.core import Stage, load_board, reach, render_screen, solve
from tui_editor.core.base.geometry import connected
from tui_editor.core.bricks.model.board import BRICK_TYPES, FLOOR_CODES, MAX_SIDE
from tui_editor.core.stage.formats.folder import scan

SMALL_STAGES = ("prison", "harbour", "old-crypt")
STAGES = (*SMALL_STAGES, "windmill")
CUBE_LEVELS = {0, 95, 135, 175, 215, 255}
GREYS = {(level,) * 3 for level in range(8, 239, 10)}


@pytest.fixture
def boards(samples):
    return {path.stem: load_board(path) for path in samples.glob("*.bricks")}


@pytest.fixture
def windmill(samples):
    return stage_in(samples / "windmill")


def stage_in(folder):
    return Stage.from_files(scan(folder))


def bricks_of(board, brick_type):
    return [tiles for brick, tiles in board.bricks().items() if board.type_of(brick) == brick_type]


def types_on(stage, screens):
    return {placed.type for number in screens for placed in stage.screen(number).objects}


def objects_in(stage, name):
    every = (placed for number in stage.used_screens() for placed in stage.screen(number).objects)
    return [placed for placed in every if placed.type == stage.manifest.number_of(name)]


def test_boards_use_every_brick_and_floor_type(boards):
    every = boards.values()
    assert {board.type_of(brick) for board in every for brick in board.bricks()} == {*BRICK_TYPES}
    assert {board.floor_at(at) for board in every for at in board.area.points()} == {*FLOOR_CODES}


def test_boards_show_the_unusual_cases(boards):
    assert boards["castle"].side == MAX_SIDE
    assert len(bricks_of(boards["twins"], "master")) == 2
    (submarine,) = bricks_of(boards["submarine"], "master")
    assert len(submarine) < len({x for x, _ in submarine}) * len({y for _, y in submarine})
    magic = bricks_of(boards["sleight-of-hand"], "magic")
    assert any(connected(min(tiles), tiles) != tiles for tiles in magic)
    assert any(map(boards["thin-ice"].id_at, boards["thin-ice"].floor_tiles("trap")))


def test_every_board_is_solvable_and_none_is_trivial(boards):
    pytest.importorskip("numba")
    moves = {name: solve(board).moves for name, board in boards.items()}
    assert moves["classic"] == 81
    assert all(count and count >= 10 for count in moves.values()), moves


@pytest.mark.parametrize("name", STAGES)
def test_all_art_loads_and_every_object_is_placed(samples, name):
    stage = stage_in(samples / name)
    assert {stage.directory[number].problem for number in stage.manifest.objects} == {""}
    assert types_on(stage, stage.used_screens()) == set(stage.manifest.objects)


@pytest.mark.parametrize("name", STAGES)
def test_screens_have_backdrops_of_their_size(samples, name):
    stage = stage_in(samples / name)
    assert {stage.backdrop(number).size for number in stage.used_screens()} == {stage.manifest.size}


@pytest.mark.parametrize("name", SMALL_STAGES)
def test_the_small_stages_lose_nothing_in_256_colours(samples, name):
    stage = stage_in(samples / name)
    for number in stage.used_screens():
        for tick in range(0, 60, 3):
            colours = {rgb for _, rgb in render_screen(stage, number, tick).getcolors()}
            assert all(set(rgb) <= CUBE_LEVELS for rgb in colours - GREYS)


def test_art_comes_as_text_strips_and_gifs(samples):
    objects = stage_in(samples / "prison").manifest.objects.values()
    assert {PurePath(entry.art).suffix for entry in objects} == {".txt", ".png", ".gif"}


def test_the_prison_has_two_chapters_and_one_directory(samples):
    prison = stage_in(samples / "prison")
    cells, warehouse = prison.manifest.chapters
    assert (cells.name, warehouse.name) == ("Prison", "Warehouse")
    assert types_on(prison, [1]) == set(map(prison.manifest.number_of, ("candle", "torch", "bat")))
    brazier = prison.manifest.number_of("brazier")
    assert brazier in types_on(prison, warehouse.screens) - types_on(prison, cells.screens)


def test_the_harbour_has_its_own_numbers_and_parallax(samples):
    objects = stage_in(samples / "harbour").manifest.objects
    assert [objects[number].name for number in (1, 2, 3)] == ["flag", "seagull", "cloud"]
    assert objects[2].drift[0] > objects[3].drift[0] > objects[4].drift[0] > 0


def test_only_the_old_crypt_has_screens_without_a_key(samples):
    lacking = {
        name: list(filter(stage_in(samples / name).needs_key, range(1, 145))) for name in STAGES
    }
    assert lacking == {"prison": [], "harbour": [], "old-crypt": [1, 2], "windmill": []}
    crypt = stage_in(samples / "old-crypt")
    assert [crypt.level(number).stored_key for number in (1, 2, 3)] == [None, None, 3]


def test_check_has_not_even_a_note_on_the_windmill(samples, cli):
    assert cli("check", samples / "windmill").output == "1 document, 0 problems\n"


def test_the_windmills_doors_are_of_one_type_and_lead_back_to_each_other(windmill):
    doors = objects_in(windmill, "door")
    leads_to = {door.name: door.properties["to"] for door in doors}
    assert len(leads_to) == 6
    assert {door.class_name for door in doors} == {"door"}
    assert all(there != here == leads_to[there] for here, there in leads_to.items())


def test_each_plank_in_the_windmill_has_a_one_way_box_along_it(windmill):
    manifest = windmill.manifest
    deck_depths = {manifest.number_of("ledge"): 0, manifest.number_of("bridge"): 30}
    for screen in map(windmill.screen, windmill.used_screens()):
        planks = {
            (placed.x, placed.y + deck_depths[placed.type], windmill.directory[placed.type].size[0])
            for placed in screen.objects
            if placed.type in deck_depths
        }
        ledges = [box for box in screen.boxes if manifest.walker.role_of(box) == "ledge"]
        assert ledges
        assert {(box.x, box.y, box.width) for box in ledges} == planks


def test_the_windmills_clouds_wrap_at_three_speeds(windmill):
    clouds = [entry for entry in windmill.manifest.objects.values() if "cloud" in entry.name]
    assert len({cloud.drift for cloud in clouds if cloud.wrap}) == 3


def test_all_of_the_windmill_is_in_reach_of_its_start(samples, cli):
    result = cli("reach", samples / "windmill")
    assert result.exit_code == 0
    assert "reached 6 of 6 screens and 15 of 15 named things" in result.output


def test_the_windmill_has_no_dead_end(windmill):
    names = [thing.name for thing in reach(windmill).things]
    assert len(names) == 15
    assert [name for name in names if not reach(windmill, name).is_complete] == []


@pytest.mark.parametrize(("jump", "is_enough"), [(30, True), (29, False)])
def test_a_slower_walker_with_three_quarters_of_the_jump_still_gets_round(samples, jump, is_enough):
    manifest = samples / "windmill/stage.toml"
    weaker = manifest.read_text().replace("speed = 2", "speed = 1")
    manifest.write_text(weaker.replace("jump = 40", f"jump = {jump}"))
    assert reach(stage_in(manifest.parent)).is_complete == is_enough
