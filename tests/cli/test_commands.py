import json
import subprocess
import sys

import pytest

from tests.helpers.documents import board_file, contents, stored
from tests.helpers.terminal import COMMAND, Terminal
from tui_editor import __version__
from tui_editor.core import load_board, load_stage


def test_the_installed_command_edits_animates_and_saves_on_a_pty(samples):
    with Terminal(samples) as terminal:
        terminal.until("13 documents").press("prison\r", "a\r", "P").until("Animation table")
        terminal.until(lambda: "tick 0" not in terminal.text).press("ctrl+s").until("Saved prison")
        terminal.press("ctrl+o", "classic\r", "Nmine\r", ":wq\r")
        assert terminal.exit_status() == 0
    assert stored(samples / "prison")[1] == 7
    assert load_board(samples / "classic.bricks").title == "mine"


def test_preview_is_read_only(samples):
    with Terminal("preview", samples / "harbour", "--object", "seagull") as terminal:
        terminal.until("number 2").press("t\r", ":drift 2 9\r").until("is open read-only").press(
            "q"
        )
        assert terminal.exit_status() == 0


@pytest.mark.parametrize(("name", "mode"), [("harbour", "VIEW"), ("keep.tmx", "OBJECTS")])
def test_preview_hints_at_the_way_out_and_at_no_edit(samples, name, mode):
    with Terminal("preview", samples / name) as terminal:
        terminal.until("PLAY").until("q quit").press("z").until(mode)
        terminal.until(lambda: "pause" not in terminal.text).until("q quit")
        assert not any(word in terminal.text for word in (" save", " place", " add", " delete"))


def test_show_is_coloured_on_a_terminal_and_plain_in_a_pipe(cli, samples):
    with Terminal("show", samples / "prison", "--screen", 73) as terminal:
        assert terminal.exit_status() == 0
        assert b"8;5;" in terminal.output
    plain = cli("show", samples / "prison/levels/073.lvl").stdout
    assert plain.startswith("Prison · screen 73 · Warehouse · Key 3 (object count)\n")
    assert "brazier at" in plain
    assert "\x1b" not in plain


def test_show_json(cli, samples, tmp_path):
    shown = json.loads(cli("show", board_file(tmp_path, "M.\n.+"), "--json").stdout)
    assert shown["bricks"] == [{"id": 2, "type": "master", "code": 2, "tiles": [[0, 0]]}]
    assert json.loads(cli("show", samples / "prison", "--tick", 3, "--json").stdout)["key"] == 6


def test_new_never_overwrites(cli, tmp_path):
    assert cli("new", "board", tmp_path / "a", "--size", 5).exit_code == 0
    assert cli("new", "stage", tmp_path / "b", "--size", "64x48").exit_code == 0
    before = contents(tmp_path)
    assert [cli("new", "board", tmp_path / name).exit_code for name in "ab"] == [2, 2]
    assert contents(tmp_path) == before
    assert (load_board(tmp_path / "a").side, load_stage(tmp_path / "b").manifest.size) == (
        5,
        (64, 48),
    )


def test_edit_saves_all_or_nothing(cli, samples, tmp_path):
    root, script = samples / "prison", tmp_path / "script.txt"
    before = contents(root)
    script.write_bytes(
        "\ufeff# A title\r\nPlace Candle 1 2\r\n\r\nwrite\r\nplace cat 1 2\r\n".encode()
    )
    result = cli("edit", root, "--script", script)
    assert (result.exit_code, contents(root)) == (2, before)
    assert "script.txt: line 5: no object 'cat' in the directory; did you mean" in result.stderr
    assert "Would write" in cli("edit", root, "-c", "box 1 1 1 1", "--dry-run").stdout
    cli("edit", root, "-c", "box 1 1 1 1", "-c", "q!")
    assert contents(root) == before
    cli("edit", root, "--script", "-", input="place 1 1 2\nwq\nnot reached")
    assert stored(root)[2][-1] == [1, 1, 2]


def test_the_samples_pass_check_and_key_less_screens_get_a_note(cli, samples):
    result = cli("check", samples, "--json")
    assert result.exit_code == 0
    assert [(p["severity"], p["place"]) for p in json.loads(result.stdout)] == [
        ("note", "levels/001.lvl"),
        ("note", "levels/002.lvl"),
        ("note", "levels/001.lvl box 3"),  # the prison has three gaps of two pixels
        ("note", "levels/013.lvl box 1"),
        ("note", "levels/014.lvl box 3"),
    ]


def test_upgrade_touches_only_key_less_screens(cli, samples):
    root = samples / "old-crypt"
    before = contents(root)
    assert cli("upgrade", root, "--dry-run").stdout.count("Key 0") == 2
    assert contents(root) == before
    assert cli("upgrade", root).exit_code == 0
    changed = sorted(name for name, data in contents(root).items() if data != before[name])
    assert changed == ["levels/001.lvl", "levels/002.lvl"]


@pytest.mark.parametrize(
    "command", [["show"], ["check"], ["edit", "-c", "title x"], ["upgrade"], ["open"]]
)
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "byte 0: the file ends early"),
        (b"hello", "byte 0: not a board"),
        (b"\1\0\0\x1a", "byte 3: a side of 26 is over the limit of 25"),
        (b"\1" * (2**20 + 1), "over the limit of 1 MiB"),
    ],
    ids=["empty", "text", "side", "size"],
)
def test_bad_input_gets_one_line_and_status_2(cli, tmp_path, command, data, cause):
    (path := tmp_path / "bad").write_bytes(data)
    result = cli(*command, path)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"tui-editor: {path}: ")
    assert cause in result.stderr
    assert path.read_bytes() == data


def test_version_and_a_mistyped_command(cli):
    assert cli("--version").stdout.split()[-1] == __version__
    assert "did you mean 'check'?" in cli("chekc", "x").stderr


def test_bash_completes_commands_and_options():
    script = (
        'PATH=$(dirname "$0"):$PATH; eval "$(tui-editor completion bash)";'
        'COMP_WORDS=(tui-editor "$@"); COMP_CWORD=$#;'
        '_tui_editor_completion tui-editor; echo "${COMPREPLY[@]}"'
    )
    for words, offered in ((["up"], "upgrade"), (["solve", "--met"], "--metric")):
        assert (
            subprocess.check_output(["bash", "-c", script, COMMAND, *words], text=True).strip()
            == offered
        )


def test_editing_a_board_imports_nothing_heavy(samples):
    command = [sys.executable, "-X", "importtime", COMMAND, "edit", samples / "classic.bricks"]
    imports = subprocess.run(
        [*command, "-c", "title x"], capture_output=True, text=True
    ).stderr.split()
    assert "click" in imports
    assert not {"textual", "PIL", "numpy", "numba", "msgspec", "tomlkit"} & set(imports)
