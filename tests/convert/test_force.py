"""--force does what the refusal named, and leaves everyone else's files alone."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.convert.maps import FLIP_X, layer, noise, objects, tileset, write_map
from tui_editor.core import load_stage
from tui_editor.core.stage.render.screen_image import render_screen


def contents(folder="."):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def pictures(folder):
    stage = load_stage(folder)
    return {number: render_screen(stage, number, 7) for number in stage.used_screens()}


def rewrite(path, old, new):
    text = Path(path).read_text()
    assert re.search(old, text)
    Path(path).write_text(re.sub(old, new, text, count=1))


def repaint(path, seed=3):
    noise(Image.open(path).size, seed).save(path)


@pytest.fixture
def prison(samples):
    shutil.move(samples / "prison", "prison")
    return Path("prison")


@pytest.fixture
def forced(convert, refusal):
    """Is refused, adds --force, and gives the files that were named: just those that changed."""

    def run(*arguments):
        before, message = contents(), refusal(*arguments)
        convert(*arguments, "--force")
        after = contents()
        changed = {name for name in before if after.get(name) != before[name]}
        cause, effects = message.split("add --force to ")
        named = cause if effects == "replace it" else effects
        assert set(re.split(r",? ", named)) & before.keys() == changed
        return changed

    return run


@pytest.mark.parametrize("first", ["p.world", "p.tmx", "p.json"])
@pytest.mark.parametrize("second", ["p.world", "p.tmx", "p.json"])
def test_exports_that_share_a_folder_keep_each_others_files(prison, convert, first, second):
    def export(name):
        convert(prison, name, "--force", *(["--screen", "1"] if name == "p.tmx" else []))

    export(first)
    before = contents("p_files")
    repaint("prison/backdrops/001.png")
    rewrite("prison/stage.toml", r"frame = \[13, 7\]", "frame = [13, 1]")
    for name in ("levels/002.lvl", "backdrops/002.png"):
        (prison / name).unlink()
    export(second)
    after = contents("p_files")
    if first == second:
        assert after["p_files/001.png"] != before["p_files/001.png"]
        assert not any("002" in name for name in after)
    else:
        assert before.items() <= after.items()
    if second == "p.json":
        backdrop = json.loads(Path(second).read_text())["screens"][0]["backdrop"]
        assert Image.open(backdrop).tobytes() == Image.open("prison/backdrops/001.png").tobytes()
    else:
        convert(second, "back")
        assert pictures("back")[1] == pictures(prison)[1]


def test_an_export_removes_only_its_own_untouched_files(prison, convert, forced):
    convert(prison, "out", "--to", "tiled")
    shutil.copy("out/013.png", "out/999.png")
    write_map(name="out/200.tmx", tiles="")
    rewrite("out/003.tmx", 'name="boxes"', 'name="my boxes"')
    for number in ("002", "003"):
        (prison / f"levels/{number}.lvl").unlink()
        (prison / f"backdrops/{number}.png").unlink()
    changed = forced(prison, "out", "--to", "tiled")
    assert changed == {"out/002.tmx", "out/002.png", "out/prison.world"}


def test_a_folder_of_ones_own_files_loses_none(prison, forced):
    Path("out").mkdir()
    write_map(name="out/200.tmx", tiles="")
    noise((2, 2)).save("out/999.png")
    assert forced(prison, "out", "--to", "tiled") == set()


@pytest.mark.parametrize("export", [["one.tmx", "--screen", "2"], ["one.world"]])
def test_an_untouched_export_goes_back_without_changing_a_byte(prison, convert, forced, export):
    convert(prison, *export)
    before = contents(prison)
    assert forced(export[0], prison) == set()
    assert contents(prison) == before


@pytest.mark.parametrize("marked", [True, False])
def test_one_map_of_a_world_goes_back_to_its_screen(prison, convert, forced, marked):
    convert(prison, "p.world")
    rewrite("p_files/013.tmx", r'(gid="\d+") x="-?\d+"', r'\1 x="33"')
    if not marked:
        rewrite("p_files/013.tmx", '<property name="tui-editor:screen".*', "")
    assert forced("p_files/013.tmx", prison) == {"prison/levels/013.lvl"}
    assert load_stage(prison).screen(13).objects[0].x == 33


def test_a_map_that_has_lost_our_tileset_still_goes_back_alone(prison, convert, forced):
    convert(prison, "one.tmx", "--screen", "13")
    rewrite("one.tmx", "<tileset .*", "")
    rewrite("one.tmx", r'(?s)<objectgroup id="2".*?</objectgroup>', "")
    assert forced("one.tmx", prison) == {"prison/levels/013.lvl"}


def test_what_changes_in_tiled_reaches_its_own_screen_alone(prison, convert, forced, imported):
    convert(prison, "one.tmx", "--screen", "1")
    old, before = load_stage(prison), pictures(prison)
    shared = next(p.type for p in old.screen(1).objects if len(old.uses(p.type)) > 1)
    repaint(next(Path("one_files").glob(f"type{shared}-*-0.png")))
    rewrite("one.tmx", r'gid="(\d+)"', lambda found: f'gid="{int(found[1]) | FLIP_X}"')
    repaint("one_files/001.png")
    changed = forced("one.tmx", prison)
    assert changed == {"prison/stage.toml", "prison/levels/001.lvl", "prison/backdrops/001.png"}
    new = load_stage(prison)
    assert old.manifest.objects.items() < new.manifest.objects.items()
    assert "# A prison by night" in (prison / "stage.toml").read_text()
    assert render_screen(new, 1) == render_screen(imported("one.tmx")[0], 1)
    assert pictures(prison) | {1: None} == before | {1: None}


def test_two_branches_that_add_a_type_in_tiled_share_no_number_or_file(prison, convert):
    added, (old, files) = [], (load_stage(prison).manifest.objects, contents(prison))
    for seed in (1, 2):
        convert(prison, "one.tmx", "--screen", "1", "--force")
        for art in Path("one_files").glob("type*.png"):
            repaint(art, seed)
        shutil.copytree(prison, f"{seed}/prison")
        convert("one.tmx", f"{seed}/prison", "--force")
        numbers = load_stage(f"{seed}/prison").manifest.objects.keys() - old
        added.append(numbers | ({name[2:] for name in contents(str(seed))} - files.keys()))
        assert numbers
    assert not added[0] & added[1]


def test_a_type_changed_for_the_whole_world_keeps_its_number(prison, convert, forced):
    convert(prison, "p.world")
    repaint("p_files/type1-candle-0.png")
    assert forced("p.world", prison) == {"prison/stage.toml"}
    frame = load_stage(prison).directory[1].frames[0]
    assert frame.convert("RGB") == noise(frame.size, 3)


def test_a_type_changed_in_the_stage_since_the_export_stays_changed(prison, convert, forced):
    convert(prison, "p.world")
    rewrite("prison/stage.toml", "hold = 4", "hold = 9")
    rewrite("prison/stage.toml", 'name = "torch"', 'name = "flame"')
    assert forced("p.world", prison) == set()


def test_another_stages_screen_brings_its_own_types(prison, convert, forced):
    shutil.copytree(prison, "other")
    rewrite("other/stage.toml", '"Prison"', '"Other"')
    for art in ("candle", "torch"):
        rewrite("other/stage.toml", f"art/{art}.txt", "art/rat.txt")
    convert("other", "one.tmx", "--screen", "1")
    before = pictures(prison)
    forced("one.tmx", prison)
    assert pictures(prison) == before | {1: pictures("other")[1]} != before


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("one.tmx", r' width="\d+"', ' width="50"', "the screens of prison are 72×40"),
        ("one.tmx", '<property name="tui-editor:screen".*', "", "which screen it is"),
        ("prison/stage.toml", "format = 1", "format = ", "stage.toml"),
    ],
)
def test_a_screen_that_cannot_go_back_is_refused(prison, convert, refusal, file, old, new, message):
    convert(prison, "one.tmx", "--screen", "2")
    rewrite(file, old, new)
    assert message in refusal("one.tmx", prison, "--force")


def test_a_backdrop_that_another_screen_links_to_is_not_written(prison, convert, refusal):
    (prison / "backdrops/002.png").unlink()
    (prison / "backdrops/002.png").symlink_to("001.png")
    convert(prison, "one.tmx", "--screen", "1")
    repaint("one_files/001.png")
    assert "002.png" in refusal("one.tmx", prison, "--force")


def test_another_map_replaces_the_stage_and_deletes_no_painting(prison, forced, refusal):
    source, paintings = write_map(layer(1)), contents("prison/backdrops")
    assert "the whole stage would be replaced" in refusal(source, prison)
    assert "prison/levels/075.lvl" in forced(source, prison)
    assert load_stage(prison).used_screens() == [1]
    del paintings["prison/backdrops/001.png"]
    assert all(Path(f"{name}.old").read_bytes() == data for name, data in paintings.items())


def test_imported_art_that_was_repainted_survives_the_next_import(convert, forced):
    convert(write_map(objects('gid="1" y="4"', 'gid="2" y="8"', 'gid="3" y="12"')), "out")
    before = pictures("out")[1].crop((0, 0, 4, 4))
    for name in ("tiles-0", "tiles-1"):
        repaint(f"out/art/tiled/{name}.png")
    changed = forced(write_map(objects('gid="1" y="4"')), "out")
    assert changed == {"out/stage.toml", "out/levels/001.lvl", "out/art/tiled/tiles-2.png"}
    assert pictures("out")[1].crop((0, 0, 4, 4)) == before


def test_boards_replace_only_the_boards_named(convert, forced):
    Path("a.kts").write_text("<A>\n@####@\n@#*.#@\n@####@\n<B>\n@####@\n@#.*#@\n@####@\n")
    convert("a.kts", "boards")
    shutil.copy("boards/01-a.bricks", "boards/03-mine.bricks")
    rewrite("a.kts", r"\*\.", ".*")
    assert forced("a.kts", "boards") == {"boards/01-a.bricks"}


def test_force_is_not_advised_where_it_cannot_help(prison, refusal):
    Path("out.png/inner").mkdir(parents=True)
    assert refusal(prison, "out.png").endswith("out.png is a folder; choose another destination")
    assert "still needed" in refusal(prison, "prison/stage.toml", "--to", "json", "--force")


def test_a_stage_that_would_not_open_is_not_written(refusal):
    note = f'<properties><property name="note" value="{"x" * 17 * 2**20}"/></properties>'
    source = write_map(objects('gid="1"'), tiles=tileset(f'<tile id="0">{note}</tile>'))
    assert "stage.toml would be over the limit" in refusal(source, "out")


@pytest.mark.parametrize(
    ("options", "message"),
    [([], "over the limit of 8,388,608 bytes a screen"), (["--screen", "8x8"], "levels/001.lvl")],
)
def test_a_screen_that_would_not_open_is_not_written(refusal, options, message):
    note = f'<properties><property name="note" value="{"x" * 9 * 2**20}"/></properties>'
    source = write_map(objects(f'<object gid="1">{note}</object>'))
    assert message in refusal(source, "out", *options)
