"""The manual's keys, commands and examples run."""

import re
import shlex
from pathlib import Path

import pytest

from tests.helpers.documents import stored
from tools import reference
from tui_editor.cli.main import SUBCOMMANDS
from tui_editor.core import load_board, load_map, load_stage
from tui_editor.core.art.text_art import decode_text_art
from tui_editor.core.scene.commands import arranging
from tui_editor.core.stage.editor import commands as stage_commands
from tui_editor.core.stage.formats.manifest_file import decode_manifest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CAVE = """<map orientation="orthogonal" width="40" height="12" tilewidth="16" tileheight="16">
<objectgroup name="boxes"><object x="0" y="160" width="640" height="20"/></objectgroup></map>"""


def blocks(page, language):
    return re.findall(f"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text())


def shell_lines(page):
    """Those that need no terminal, and no repository."""
    lines = [
        shlex.split(line, comments=True)
        for block in blocks(page, "sh")
        for line in block.splitlines()
    ]
    batch = set(SUBCOMMANDS) - {"open", "preview", "git-setup"}
    return [words[1:] for words in lines if words[:1] == ["tui-editor"] and batch & set(words[1:2])]


def test_the_reference_is_current():
    assert reference.PAGE.read_text() == reference.page(), "run `make docs`"


def test_the_command_line_page_has_every_subcommand():
    text = (ROOT / "docs/cli.md").read_text()
    assert [name for name in SUBCOMMANDS if f"`{name}" not in text] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.parametrize("page", [*filter(shell_lines, PAGES)], ids=lambda page: page.name)
def test_shell_examples_run(cli, samples, monkeypatch, page):
    monkeypatch.chdir(samples)
    Path("cave.tmx").write_text(CAVE)
    Path("puzzles.kts").write_text("<One>\n@* .@\n<Two>\n@. *@\n")
    for words in shell_lines(page):
        result = cli(*words)
        assert result.exit_code == 0, f"{words}: {result.stderr}"


@pytest.mark.parametrize(
    "example", blocks("api.md", "python"), ids=["stage", "things", "board", "map"]
)
def test_python_examples_run(samples, monkeypatch, example):
    monkeypatch.chdir(samples)
    exec(example, {})


def test_format_examples_read():
    assert len(decode_manifest(blocks("formats.md", "toml")[0].encode()).objects) == 3
    assert decode_text_art(blocks("formats.md", "text-art")[0].encode()).milliseconds == (120, 80)


def test_the_settings_example_works(editor, configure, samples):
    configure(blocks("settings.md", "toml")[0])
    session = editor(samples / "prison")
    assert session.message == ""
    assert session.press("C", "\x1bOQ").message == "Saved prison"


def test_the_new_command_example_works(editor, samples, monkeypatch):
    table = type(arranging.commands)("Example", "stage")
    exec(blocks("architecture.md", "python")[0], vars(arranging) | {"commands": table})
    monkeypatch.setattr(stage_commands, "COMMANDS", [*stage_commands.COMMANDS, *table])
    session = editor(samples / "prison").command("pick object 1").press("C")
    assert session.document.screen(1).objects[0][1:3] == (36, 20)


def follow(session, page):
    for keys in re.findall(r"(?m)^\| (`.*?`) \| ", page):
        session.press(*(key.replace("esc", "escape") for key in re.findall("`(.*?)`", keys)))
        assert not (session.app.message and session.app.message.is_error), keys


def test_the_five_requests(editor, samples):
    path = samples / "keep.tmx"
    before = load_map(path)
    follow(editor(path), (ROOT / "docs/maps.md").read_text().partition("## The file")[0])
    after = load_map(path)
    assert after.find("door")[0].x == before.find("door")[0].x - 32
    assert after.find("slime")[0].properties["patrol"] == 32
    assert after.find("shelf")[0].properties["oneway"] is True
    assert len(after.find("torch")) == len(before.find("torch")) + 5
    assert (
        after.tile("ground", 17, 9) == after.tile("ground", 16, 9) != before.tile("ground", 17, 9)
    )


def test_the_tutorial(cli, editor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("copy-samples", "practice")
    prison, before = Path("practice/prison"), load_stage("practice/prison").screen(1)
    session = editor(prison, solver=True)
    follow(session, (ROOT / "docs/tutorial.md").read_text())
    session.until("solvable in 81")
    assert [row[:3] for row in stored(prison)[2][-7:]] == [[1, x, 19] for x in range(16, 53, 6)]
    assert len({tuple(row[3:]) for row in stored(prison)[2][-7:]}) == 7
    assert [row[:3] for row in stored(prison, 2)[2][-7:]] == [[1, x, 22] for x in range(16, 53, 6)]
    assert set(load_stage(prison).screen(1).boxes) - set(before.boxes) == {(14, 26, 45, 4)}
    assert not load_stage(prison).uses(2)
    assert load_stage("practice/harbour").manifest.objects[2].drift == (1, 0)
    hillside = load_stage("practice/windmill").screen(1)
    ledge, burrow = hillside.boxes[-2:]
    assert (ledge.area, ledge.class_name) == ((170, 120, 30, 10), "one-way")
    assert (burrow.name, burrow.class_name) == ("burrow", "secret")
    assert burrow.properties == {"to": "mill door"}
    assert [placed.flip for placed in hillside.objects if placed.name == "start"] == ["x"]
    assert len(load_board("klotski.bricks").bricks()) == 11
