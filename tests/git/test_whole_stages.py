"""Changes that span a stage's files, merged in each way that there is."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.git.repository import commit
from tests.helpers.documents import CANDLE, save_tab
from tui_editor.core import edit, load_stage
from tui_editor.core.catalog import new_workspace

STAGE = Path("prison")
IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
IN_GIT = ["merge", "rebase", "cherry-pick"]
AS_A_WHOLE = ["folders", "editor"]
# Screen 4 becomes screen 1 with one more rat, which a level file alone takes for an addition.
LOOK_ALIKE = ["screen 1", "copy-screen 4", "place rat 30 30"]


@pytest.fixture
def merged(git, cli, tmp_path):
    """Merges two lists of commands into the stage. Gives the conflicts, in their words."""

    def run(way, ours, theirs, first=()):
        if first:
            edit(STAGE, *first)
            commit(git)
        if way.startswith("editor"):
            return in_the_editor(ours, theirs, has_read_all=way != "editor")
        if way == "folders":
            base, other = (shutil.copytree(STAGE, tmp_path / name) for name in ("base", "other"))
            edit(other, *theirs)
            edit(STAGE, *ours)
            status = cli("merge", base, STAGE, other).exit_code
        else:
            git("checkout", "-b", "side")
            edit(STAGE, *theirs)
            commit(git)
            git("checkout", "main")
            edit(STAGE, *ours)
            commit(git)
            words = {"rebase": ["main", "side"]}.get(way, ["--no-edit", "side"])
            status = subprocess.run(["git", *IDENTITY, way, *words], capture_output=True).returncode
        conflicts = conflicts_of(new_workspace().open(STAGE))
        assert status == bool(conflicts)
        return conflicts

    return run


def in_the_editor(ours, theirs, has_read_all):
    workspace = new_workspace()
    tab = workspace.open(STAGE)
    if has_read_all:
        rooms_of(tab.draft.document)
    for line in ours:
        workspace.execute(line)
    edit(STAGE, *theirs)
    tab.catch_up()
    if tab.draft.outside.files:
        workspace.execute("outside merge")
    save_tab(tab)
    return conflicts_of(tab)


def conflicts_of(tab):
    return [conflict[:3] for _, _, conflict in tab.draft.conflicts()]


def names_on(number):
    stage = load_stage(STAGE)
    return [stage.manifest.name_of(row.type) for row in stage.screen(number).objects]


def art_file(folder, colour):
    (folder / colour).mkdir()
    (folder / colour / "sheet.txt").write_text(CANDLE.replace("white", colour))
    return folder / colour / "sheet.txt"


@pytest.mark.parametrize("way", ["merge", "rebase", *AS_A_WHOLE])
@pytest.mark.parametrize("names", [("owl", "moth"), ("owl", "owl")], ids="-".join)
def test_each_side_keeps_its_new_type_and_its_placements(merged, tmp_path, way, names):
    ours, theirs = (
        [
            f"object-add {art_file(tmp_path, colour)} {name}",
            f"place {name} {x} 0",
            f"screen {x}",
            f"place {name} 1 1",
        ]
        for name, colour, x in zip(names, ("red", "blue"), (2, 3), strict=True)
    )
    assert merged(way, ours, theirs) == []
    stage = load_stage(STAGE)
    placed = [
        *stage.screen(1).objects[-2:],
        stage.screen(2).objects[-1],
        stage.screen(3).objects[-1],
    ]
    sprites = [stage.directory[row.type] for row in placed]
    assert [sprite.name for sprite in sprites] == [*names, *names]
    colours = [sprite.frames[0].getpixel((0, 1))[:3] for sprite in sprites]
    assert colours == [(255, 0, 0), (0, 0, 255)] * 2


def test_the_same_type_added_on_both_sides_is_one(merged, tmp_path):
    add = f"object-add {art_file(tmp_path, 'red')} owl"
    assert merged("merge", [add, "place owl 1 1"], [add, "place owl 2 2"]) == []
    stage = load_stage(STAGE)
    assert len(stage.uses(stage.manifest.number_of("owl"))[1]) == 2


ADD_OWL, ADD_MOTH = (
    f"object-add art/{art} {name}" for art, name in (("bat.png", "owl"), ("rat.txt", "moth"))
)
REPLACEMENTS = {
    "a new number": ["object-remove owl", ADD_MOTH, "place moth 0 0"],
    "its number": ["object-remove owl", ADD_MOTH, "object-renumber moth 9", "place moth 0 0"],
}
FIRST_OWL = [ADD_OWL, "object-renumber owl 9"]


@pytest.mark.parametrize("way", AS_A_WHOLE)
@pytest.mark.parametrize("replacing", REPLACEMENTS.values(), ids=REPLACEMENTS)
@pytest.mark.parametrize("order", [1, -1])
def test_a_removed_type_that_the_other_side_placed_stays(merged, way, replacing, order):
    sides = [replacing, ["screen 2", "place owl 5 5"]][::order]
    assert merged(way, *sides, FIRST_OWL) == []
    assert (names_on(1)[-1], names_on(2)[-1]) == ("moth", "owl")


@pytest.mark.parametrize("way", ["merge", "rebase"])
@pytest.mark.parametrize(
    ("replacing", "words"),
    list(
        zip(
            REPLACEMENTS.values(),
            ["removed it from the directory", "gave its number to moth"],
            strict=True,
        )
    ),
)
def test_in_git_that_is_a_conflict_on_a_screen_that_both_changed(merged, way, replacing, words):
    conflicts = merged(way, replacing, ["place owl 5 5"], FIRST_OWL)
    assert conflicts == [("all of screen 1, because of owl", words, "placed it")]


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["object-remove prisoner", ADD_MOTH], "removed prisoner"),
        (["object-renumber prisoner 30", "object-renumber prisoner"], "renumbered prisoner"),
    ],
)
def test_elsewhere_in_git_its_placeholder_is_named_and_can_be_restored(merged, cli, lines, name):
    merged("merge", lines, ["screen 61", "place prisoner 5 5"], ["replace prisoner rat --stage"])
    assert names_on(61)[-1] == name
    assert "use 'object-restore 8'" in cli("check", STAGE).output
    edit(STAGE, "object-restore 8")
    assert (names_on(61)[-1], cli("check", STAGE).exit_code) == ("prisoner", 0)


def test_one_number_given_twice_is_a_conflict_that_renumbering_ends(merged, git):
    ours = [ADD_OWL, "object-renumber owl 9", "place owl 1 1"]
    ((place, *_),) = merged("merge", ours, [ADD_MOTH, "object-renumber moth 9", "place moth 2 2"])
    assert "undo the merge and use 'object-renumber'" in place
    git("merge", "--abort")
    edit(STAGE, "object-renumber owl")
    commit(git)
    git("merge", "--no-edit", "side")
    assert names_on(1)[-2:] == ["owl", "moth"]


@pytest.mark.parametrize("way", [*IN_GIT, *AS_A_WHOLE])
@pytest.mark.parametrize("order", [1, -1])
def test_a_swap_of_like_rooms_against_an_addition_is_a_conflict(merged, way, order):
    sides = [["swap-screens 4"], ["place bat 9 9"]][::order]
    words = ("swapped the room with screen 4's", "edited the room that was here")[::order]
    assert merged(way, *sides, LOOK_ALIKE) == [("screen 1, and 4 with it", *words)]
    assert names_on(1)[-1] == ["rat", "bat"][::order][0]
    edit(STAGE, "resolve theirs")
    assert names_on(1)[-2:] == ["bat", ["rat", "bat"][::order][1]]


@pytest.mark.parametrize("way", ["merge", *AS_A_WHOLE])
def test_additions_to_a_room_with_a_twin_are_clean(merged, way):
    ours = ["place rat 1 1", "screen 4", "place rat 1 1"]
    assert merged(way, ours, ["place bat 9 9"], ["copy-screen 4"]) == []
    assert names_on(1)[-2:] == ["rat", "bat"]


@pytest.mark.parametrize("way", ["merge", *AS_A_WHOLE])
def test_two_new_rooms_on_one_screen_are_a_conflict(merged, way):
    sides = (["screen 40", f"place {name} 1 1"] for name in ("rat", "bat"))
    words = (f"built a room of 1 object ({name})" for name in ("rat", "bat"))
    assert merged(way, *sides) == [("screen 40", *words)]
    edit(STAGE, "screen 40", "copy-screen 41", "resolve theirs")
    assert (names_on(40), names_on(41)) == (["bat"], ["rat"])


@pytest.mark.parametrize("way", AS_A_WHOLE)
def test_a_new_backdrop_does_not_land_behind_another_room(merged, tmp_path, way):
    Image.new("RGB", (72, 40), "red").save(tmp_path / "red.png")
    first = ["backdrop none", "screen 2", "backdrop none"]
    conflicts = merged(way, ["swap-screens 2"], [f"backdrop {tmp_path}/red.png"], first)
    assert [place for place, *_ in conflicts] == ["screen 1, and 2 with it"]
    assert load_stage(STAGE).backdrop(1) is None
    edit(STAGE, "resolve theirs")
    assert load_stage(STAGE).backdrop(1).getpixel((0, 0))[:3] == (255, 0, 0)
    assert names_on(1)[0] == "torch"


def test_a_swap_can_be_undone_merged_and_made_again(merged, git):
    assert merged("merge", ["swap-screens 2"], ["place rat 9 9"])
    git("merge", "--abort")
    edit(STAGE, "swap-screens 2")
    commit(git)
    git("merge", "--no-edit", "side")
    edit(STAGE, "swap-screens 2")
    assert names_on(2)[-2:] == ["bat", "rat"]


@pytest.mark.parametrize("way", ["merge", "rebase"])
def test_a_swap_is_found_in_a_second_work_tree_whose_top_is_the_stage(
    git, merged, tmp_path, monkeypatch, way
):
    git("worktree", "add", "-b", "flat", tmp_path / "flat/prison")
    monkeypatch.chdir(tmp_path / "flat/prison")
    git("mv", *Path("prison").iterdir(), ".")
    monkeypatch.setattr(f"{__name__}.STAGE", Path.cwd())
    commit(git)
    git("branch", "-m", "main", "nested")
    git("branch", "-m", "main")
    assert merged(way, ["swap-screens 4"], ["place bat 9 9"], LOOK_ALIKE)


def test_a_shared_floor_is_not_taken_for_a_room_that_moved(merged):
    ours = ["swap-screens 2", "screen 3", "select-all", "move-by 1 0"]
    ((place, *_),) = merged("folders", ours, ["screen 3", "place rat 1 1"])
    assert place == "screen 3, rat at 1,1"


def rooms_of(stage):
    files = stage.files()
    return {name: blob.data for name, blob in files.items() if name[:5] in ("level", "backd")}


@pytest.mark.parametrize("way", ["merge", "rebase", "folders", "editor, all read"])
@pytest.mark.parametrize("side", ["ours", "theirs"])
@pytest.mark.parametrize(
    "sides",
    [
        (["swap-screens 2"], ["place candle 3 3"]),
        (["place candle 3 3", "screen 2", "place rat 1 1"], ["swap-screens 2", "swap-screens 3"]),
        (["copy-screen 5"], ["screen 5", "place rat 1 1"]),
    ],
    ids=["a swap", "three rooms", "a copy"],
)
def test_one_choice_covers_all_the_rooms_concerned(merged, git, way, side, sides):
    edit(STAGE, *sides[side == "theirs"])
    wanted = rooms_of(load_stage(STAGE))
    git("stash", "--include-untracked")
    git("stash", "clear")
    assert merged(way, *sides)
    edit(STAGE, f"resolve {side} 1")
    assert (rooms_of(load_stage(STAGE)), conflicts_of(new_workspace().open(STAGE))) == (wanted, [])


@pytest.mark.parametrize("way", AS_A_WHOLE)
@pytest.mark.parametrize("theirs", ["clear-screen", "swap-screens 6"])
def test_a_room_moved_against_cleared_or_moved_elsewhere_is_a_conflict(merged, way, theirs):
    ((_, ours, _),) = merged(way, ["swap-screens 5"], [theirs])
    assert ours == "moved the room to screen 5"
    edit(STAGE, "resolve theirs")
    assert (names_on(1), names_on(5), bool(names_on(6))) == ([], [], theirs != "clear-screen")


@pytest.mark.parametrize("way", AS_A_WHOLE)
@pytest.mark.parametrize("order", [1, -1])
def test_a_thing_pasted_on_another_screen_against_deleted_is_a_conflict(merged, way, order):
    before = names_on(2)
    sides = [["pick object 6", "cut", "screen 2", "paste 3 3"], ["pick object 6", "delete"]]
    ((place, *_),) = merged(way, *sides[::order])
    assert place == "screen 1, bat at -14,3"
    results = [[*before, "bat"], before][::order]
    assert names_on(2) == results[0]
    edit(STAGE, "resolve theirs")
    assert names_on(2) == results[1]


@pytest.mark.parametrize("way", ["merge", "rebase", "stash", "revert", "apply"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_swap_of_like_rooms_is_found_however_git_comes_to_merge(git, tmp_path, way, order):
    ours, theirs = ["swap-screens 4", "place bat 9 9"][::order]
    edit(STAGE, *LOOK_ALIKE, "screen 1", "place drip 8 8")
    commit(git)
    if way == "revert":
        edit(STAGE, theirs)
        commit(git)
        edit(STAGE, ours)
        commit(git)
        words = ["revert", "--no-edit", "HEAD^"]
    else:
        git("checkout", "-b", "side")
        edit(STAGE, ours)
        commit(git)
        git("checkout", "main")
        edit(STAGE, theirs)
        words = [way, "--autostash", "side"]
    if way in ("stash", "apply"):
        git("diff", "--binary", "--no-ext-diff", f"--output={tmp_path}/patch")
        git("stash")
        edit(STAGE, "title Other")
        git("stash")
        git("checkout", "side")
        words = ["stash", "pop", "stash@{1}"]
    if way == "apply":
        git("stash", "clear")
        words = ["apply", "-3", tmp_path / "patch"]
    subprocess.run(["git", *IDENTITY, *words], capture_output=True)
    ((_, *said),) = conflicts_of(new_workspace().open(STAGE))
    assert "screen 4's" in said[order == -1]


def test_raising_an_object_and_new_chapters_merge_with_other_edits(merged):
    ours = ["pick object 1", "raise", "chapter Cells 13-14"]
    assert merged("merge", ours, ["pick object 2", "move-by 1 0", "chapter Roof 1-3"]) == []
    prison = load_stage(STAGE).manifest.chapters[0]
    assert prison.screens == set(range(4, 73)) - {13, 14}


def test_keeping_ours_brings_back_a_swapped_room_that_the_editor_never_read(merged):
    before = rooms_of(load_stage(STAGE))
    assert merged("editor", ["place candle 3 3"], ["swap-screens 2"])
    edit(STAGE, "resolve ours")
    after = rooms_of(load_stage(STAGE))
    assert [name for name in before if before[name] != after[name]] == ["levels/001.lvl"]


def test_a_room_swapped_away_against_copied_over_is_a_conflict(merged):
    ((place, *_),) = merged("folders", ["swap-screens 2"], ["copy-screen 2"])
    assert place == "screen 2, and 1 with it"
