"""Maps in plain git commands, once git-setup has run."""

import subprocess
from pathlib import Path

import pytest

from tests.git.repository import commit, diverge, has_conflict
from tests.maps.merging.small_maps import MAP, changed, json_map

ISOMETRIC = changed("<map ", '<map orientation="isometric" ')
MOVE, RENAME = ('x="16"', 'x="48"'), ("to cave", "out")


def writing(text, name="my cave.tmx"):
    return lambda: Path(name).write_bytes(text.encode())


@pytest.fixture
def git(git):
    writing(MAP)()
    commit(git)
    return git


def served(git, *names):
    return [name for name in names if "tui-editor" in git("check-attr", "merge", "--", name)]


def test_only_maps_that_we_can_read_are_ours(git, cli):
    files = {
        "a.json": json_map({"id": 1}),
        "package.json": '{"layers": 3}',
        "tiles.json": '{"type": "tileset", "tilewidth": 16}',
        "slanted.json": json_map({"id": 1}, orientation="isometric"),
    }
    for name, text in files.items():
        writing(text, name)()
    cli("git-setup")
    assert served(git, *files, "new.TMX", "new.tmj") == ["a.json", "new.TMX", "new.tmj"]
    writing(ISOMETRIC, "slanted.tmx")()
    cli("git-setup")
    assert served(git, "slanted.tmx", "my cave.tmx") == ["my cave.tmx"]


def test_diff_speaks_of_objects_and_show_keeps_its_lines(git):
    writing(changed(*MOVE))()
    assert "moved door 'to cave' 2 tiles right" in git("diff")
    commit(git)
    assert "moved door" in git("show", "--ext-diff")
    assert '\n+  <object id="1"' in git("show")


@pytest.mark.parametrize("ends", ["\n", "\r\n"])
@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_saved_diff_applies_both_ways(git, tmp_path, ends, autocrlf):
    def work_tree():
        return {path.name: path.read_text() for path in Path().glob("*.tmx")}

    git("config", "core.autocrlf", autocrlf)
    for name in ("my cave.tmx", "gone.tmx", "slanted.tmx"):
        writing(
            (ISOMETRIC if "sl" in name else MAP + f"<!--{name * 99}-->").replace("\n", ends), name
        )()
    commit(git)
    before = work_tree()
    for name in ("my cave.tmx", "slanted.tmx"):
        Path(name).write_bytes(Path(name).read_bytes().replace(b"to cave", "é".encode()))
    Path("gone.tmx").unlink()
    writing(json_map({"id": 1}), "a new.tmx")()
    git("add", "-A")
    after, patch = work_tree(), tmp_path / "patch"
    patch.write_bytes(subprocess.run(["git", "diff", "HEAD"], capture_output=True).stdout)
    assert b"renamed door" in patch.read_bytes()
    assert b"added the map:" in patch.read_bytes()
    git("reset", "--hard")
    git("apply", patch)
    assert work_tree() == after
    git("apply", "--reverse", patch)
    assert work_tree() == before


def test_words_copied_from_the_terminal_are_refused_as_a_patch(git, tmp_path, monkeypatch):
    writing(changed(*MOVE))()
    monkeypatch.setenv("GIT_PAGER_IN_USE", "true")
    (tmp_path / "patch").write_text(git("diff"))
    git("reset", "--hard")
    git("apply", tmp_path / "patch", status=1)


def test_edits_to_one_line_merge(git):
    diverge(git, writing(changed(*MOVE)), writing(changed(*RENAME)))
    git("merge", "side", "-m", "Merge")
    assert Path("my cave.tmx").read_text() == changed(*MOVE, *RENAME)


@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_conflict_is_settled_in_the_map(git, cli, autocrlf):
    git("config", "core.autocrlf", autocrlf)
    theirs = changed('x="16"', 'x="0"', *RENAME)
    diverge(git, writing(changed(*MOVE)), writing(theirs))
    assert "ours moved it 2 tiles right; theirs moved it 1 tile left" in git(
        "merge", "side", status=1
    )
    assert has_conflict(cli, "my cave.tmx")
    assert cli("edit", "my cave.tmx", "-c", "resolve theirs 1").exit_code == 0
    assert not has_conflict(cli, "my cave.tmx")
    assert Path("my cave.tmx").read_text() == theirs


@pytest.mark.parametrize(
    "text", [ISOMETRIC, MAP.replace("</map>", "")], ids=["isometric", "broken"]
)
def test_what_we_cannot_read_is_diffed_and_merged_by_lines(git, text):
    writing(text)()
    commit(git)
    diverge(git, writing(changed(*MOVE, text=text)), writing(changed("\n1,2", "\n2,2", text=text)))
    assert "\n-1,2,3,4,5,6,\n+2,2,3,4,5,6,\n" in git("diff", "main", "side")
    git("merge", "side", "-m", "Merge")
    assert Path("my cave.tmx").read_text() == changed(*MOVE, "\n1,2", "\n2,2", text=text)


def test_a_clone_that_was_set_up_before_maps_goes_on_as_it_did(git):
    attributes = Path(".git/info/attributes")
    lines = attributes.read_text().splitlines(keepends=True)
    attributes.write_text("".join(line for line in lines if "tui-editor-text" not in line))
    git("config", "--remove-section", "diff.tui-editor-text")
    writing(changed(*MOVE))()
    Path("classic.bricks").unlink()
    assert '\n+  <object id="1"' in git("diff")
    assert "removed the board:" in git("diff")
