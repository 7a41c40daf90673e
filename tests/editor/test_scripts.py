import subprocess
import sys

import pytest

from tests.helpers.documents import board_file, stage_folder, stored
from tests.helpers.terminal import COMMAND
from tui_editor.core import load_board, load_stage


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ('title "Harbour"  # the name', "Harbour"),
        ("title 'Harbour' #the name", "Harbour"),
        ('title "Dock # 3"', "Dock # 3"),
        ('title "Dock # 3" # the name', "Dock # 3"),
        ("title Dock #3", "Dock #3"),
        ('title "Big" Top', '"Big" Top'),
        ("title #", "#"),
    ],
)
def test_a_comment_is_no_part_of_a_title(cli, tmp_path, line, title):
    path = board_file(tmp_path, "M.\n.+")
    assert cli("edit", path, "--script", "-", input=line).exit_code == 0
    assert load_board(path).title == title


@pytest.mark.parametrize(
    "line", ["title Harbour  # the name", "title # the name", "glyph 1 ab # two", "title Dock #"]
)
def test_a_hash_that_could_be_either_is_refused(cli, tmp_path, line):
    root = stage_folder(tmp_path)
    result = cli("edit", root, "--script", "-", input=f"# first\n{line}\n")
    assert "line 2: this # could be part of the text" in result.stderr
    assert load_stage(root).manifest.name == "Test"


def test_a_comment_may_follow_any_other_command(cli, tmp_path):
    root = stage_folder(tmp_path)
    script = "box 1 2 3 4  # the floor\nwrite # here\nproperty candle tint #fc0\n"
    assert cli("edit", root, "--script", "-", input=script).exit_code == 0
    assert stored(root)[0] == [[1, 2, 3, 4]]
    assert load_stage(root).manifest.objects[1].properties == {"tint": "#fc0"}


def test_scripts_started_at_once_take_turns(tmp_path):
    """Half of them open the two stages in the other order."""
    roots = [stage_folder(tmp_path / name) for name in "ab"]
    runs = []
    for number in range(12):
        first, second = roots if number % 2 else roots[::-1]
        lines = [f"box {number} 0 1 1", f"open {second}", f"box {number} 0 1 1"]
        words = [word for line in lines for word in ("-c", line)]
        runs.append(subprocess.Popen([COMMAND, "edit", first, *words], stdout=subprocess.DEVNULL))
    assert [run.wait() for run in runs] == [0] * 12
    for root in roots:
        assert sorted(box[0] for box in stored(root)[0]) == list(range(12))


WITHOUT_UNIX = """
import os, signal, sys
from click.testing import CliRunner  # first, since it brings in a debugger
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"):
    sys.modules[name] = None
for name in ("fchown", "chown", "fchmod", "nice", "listxattr", "O_NOFOLLOW",
             "O_NONBLOCK", "fork", "sysconf", "setsid", "killpg"):
    delattr(os, name)
for name in ("SIGHUP", "SIGKILL", "SIGWINCH", "SIGTSTP", "SIGPIPE"):
    delattr(signal, name)

from tui_editor.cli.main import SUBCOMMANDS, main
from tui_editor.core import Rect, Screen, load_level, load_stage, save

lines = '''--help
new stage tower
edit prison -c clear-screen -c next-screen -c clear-screen
show prison
new map cave.tmx
edit keep.tmx -c select-all -c delete
show keep.tmx
check keep.tmx
table prison
check harbour
upgrade old-crypt
recover
solve thin-ice.bricks
convert harbour out.world
convert out.world back
diff harbour harbour
merge twins.bricks twins.bricks twins.bricks
copy-samples more
completion bash'''
for line in lines.splitlines():
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, (line, result.output)
save(load_stage("harbour").with_screen(1, Screen((Rect(1, 2, 3, 4),))), "harbour")
print(load_level("harbour/levels/001.lvl").boxes[0].height)
"""


def test_all_but_the_editor_works_without_what_only_unix_has(samples):
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_UNIX], cwd=samples, capture_output=True, text=True
    )
    assert done.stdout == "4\n", done.stderr
