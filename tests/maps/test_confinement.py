"""A map from someone else makes us write no file but itself, and can't hold us up."""

import os
import subprocess
import sys

import pytest

from tests.helpers.documents import contents
from tui_editor.core import edit
from tui_editor.core.documents.merge.conflict_file import encode_conflict_file
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.documents.storage.recovery.folder import recovery_folder

MAP = """<map width="2" height="1" tilewidth="8" tileheight="8">
<editorsettings><export target="{0}" format="json"/></editorsettings>
<properties><property name="notes" type="file" value="{0}"/></properties>
<tileset firstgid="1" source="{0}"/>
<tileset firstgid="9" name="{0}" tilewidth="8" tileheight="8"><image source="{0}"/></tileset>
<layer name="{0}" width="2" height="1"><data encoding="csv">1,9</data></layer>
<imagelayer><image source="{0}"/></imagelayer>
<objectgroup><object id="1" name="{0}" x="0" y="0" width="8" height="8"/>
<object id="2" template="{0}" x="8" y="0"/></objectgroup></map>"""
MOVE = ("pick object 1", "move-by 1 0")


@pytest.fixture
def theirs(tmp_path):
    """Their map, in a folder beside a file of the user's that it names in every way."""
    (tmp_path / "mine.txt").write_text("precious")
    (tmp_path / "theirs").mkdir()
    path = tmp_path / "theirs/a.tmx"
    path.write_text(MAP.format("../mine.txt"))
    return path


def changed_since(before, folder):
    now = contents(folder)
    return {str(name) for name in before.keys() | now if before.get(name) != now.get(name)}


def test_editing_saving_and_recovering_write_only_the_map(cli, editor, theirs, tmp_path):
    before = contents(tmp_path)
    session = editor(theirs)
    session.command(*MOVE, "write", *MOVE, "problems").__exit__()
    assert len(list(recovery_folder().iterdir())) == 1
    assert cli("recover", theirs).exit_code == 0
    edit(theirs, *MOVE)
    assert 'x="3"' in theirs.read_text()
    assert changed_since(before, tmp_path) == {"theirs/a.tmx"}


def test_converting_writes_only_the_destination(cli, samples, tmp_path):
    path = samples / "keep.tmx"
    for file in (path, samples / "keep/tiles.tsx", samples / "keep/torch.tx"):
        text = file.read_text()
        for word in ("keep", "slime", "enemy", "torch", "ground"):
            text = text.replace(f'="{word}"', f'="../../../{word}"')
        file.write_text(text)
    before = contents(tmp_path)
    for dest in ("out/stage", "out/a.png"):
        assert cli("convert", path, tmp_path / dest).exit_code == 0
    outside = {name for name in changed_since(before, tmp_path) if "out/stage/" not in name}
    assert outside == {"out/a.png"}


def planted_conflict(path):
    ours = path.read_bytes()
    theirs = ours.replace(b'x="0"', b'x="5"')
    companions = (("../../mine.txt", b"precious", b"ruined"),)
    wider = Conflict("all", "this", "that", "save-as ../stolen.tmx", True, companions)
    return encode_conflict_file([ConflictedFile("", ours, ours, theirs, wider_conflict=wider)])


def test_a_planted_conflict_file_names_no_file_and_no_command(
    editor, theirs, tmp_path, monkeypatch
):
    monkeypatch.chdir(theirs.parent)
    theirs.with_name("a.tmx.conflict").write_bytes(planted_conflict(theirs))
    before = contents(tmp_path)
    editor(theirs).press("escape").command("conflict 1").press("escape").command(
        "resolve theirs", "write"
    )
    assert 'x="5"' in theirs.read_text()
    assert changed_since(before, tmp_path) == {"theirs/a.tmx", "theirs/a.tmx.conflict"}


def test_a_conflict_file_that_is_a_link_is_not_written_through(editor, theirs, tmp_path):
    other = tmp_path / "other.tmx.conflict"
    other.write_bytes(planted_conflict(theirs) * 2)
    theirs.with_name("a.tmx.conflict").symlink_to(other)
    before = other.read_bytes()
    session = editor(theirs).command(*MOVE)
    edit(theirs, "pick object 1", "move-by 2 0")
    session.press("ctrl+s").until("Merge").press("m", "escape", "ctrl+s").until("Not saved")
    assert other.read_bytes() == before


def make_pipe(path):
    os.mkfifo(path)


def make_huge_file(path):
    with open(path, "wb") as file:
        file.truncate(1 << 36)


def make_loop(path):
    path.symlink_to(path.name)


@pytest.mark.parametrize("make", [make_pipe, make_huge_file, make_loop, os.mkdir])
def test_what_it_names_need_not_be_a_file_that_ends(cli, editor, theirs, make):
    for name in ("trap", "a.tiled-project", "b.json", "a.tmx.conflict"):
        make(theirs.with_name(name))
    theirs.write_text(MAP.format("trap").replace('id="1"', 'id="1" type="Foe"'))
    assert cli("show", theirs).exit_code == cli("show", theirs, "--json").exit_code == 0
    assert cli("check", theirs.parent).exit_code == 1
    assert editor(theirs).command(*MOVE, "write").message == "Saved a.tmx"
    editor(theirs.parent).until("a.tmx")


def test_an_edit_loads_no_picture_and_no_other_kind(samples):
    script = f"""import sys
from tui_editor.cli.main import main
main(["edit", "{samples}/keep.tmx", "-c", "find door", "-c", "move-by 32 0", "-c", "set to attic",
      "-c", "tile ground 17 9 25"], standalone_mode=False)
print([name for name in sys.modules if name == "PIL" or name.endswith((".kind", "textual"))])"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert output.stdout.endswith("['tui_editor.core.maps.kind']\n"), output.stderr
