"""A kind that the product has never heard of works everywhere, given one line in the catalog."""

import subprocess
from pathlib import Path

import pytest

FRUIT = Path("fruit.words")


@pytest.fixture(autouse=True)
def among_samples(third_kind, samples, monkeypatch):
    monkeypatch.chdir(samples)


def written(name, words):
    Path(name).write_text("".join(f"{word}\n" for word in ["words", *words.split()]))
    return name


def words_in(path):
    return " ".join(Path(path).read_text().split()[1:])


def test_it_is_started_edited_shown_checked_and_exported(cli):
    assert cli("new", "list", "my.words").exit_code == 0
    assert cli("edit", "my.words", "-c", "append fig", "-c", "append date").exit_code == 0
    assert cli("show", "my.words").stdout.split() == ["A", "list", "fig", "date"]
    assert cli("check", "my.words").exit_code == 0
    cli("edit", "my.words", "-c", "append fig")
    result = cli("check", ".")
    assert "my.words: row 3: error: 'fig' is there twice; remove one" in result.stdout
    assert cli("convert", "my.words", "my.csv").exit_code == 0
    assert Path("my.csv").read_text() == "fig,date,fig"


def test_messages_that_list_the_kinds_name_it(cli):
    Path("junk").write_bytes(b"\xff")
    assert "a stage.toml or a list of words" in cli("diff", "junk", "junk").stderr
    assert "this is a board, and the other is a list" in cli("diff", FRUIT, "twins.bricks").stderr


def test_it_is_compared_under_any_name(cli):
    result = cli("diff", "--side-by-side", FRUIT, written("copy", "apple lime plum"))
    assert result.stdout.startswith("row 2: pear became lime\n")
    assert ["pear", "lime"] in map(str.split, result.stdout.splitlines())


def test_its_merge_keeps_a_conflict_for_the_editor_to_settle(cli):
    ours, theirs = written("ours.words", "fig lime plum"), written("theirs", "apple date sloe")
    result = cli("merge", FRUIT, ours, theirs)
    assert result.stdout == "ours.words: conflict 1: row 2: ours put lime; theirs put date\n"
    assert words_in(ours) == "fig lime sloe"
    assert cli("edit", ours, "-c", "resolve theirs 1").exit_code == 0
    assert words_in(ours) == "fig date sloe"
    assert not Path("ours.words.conflict").exists()


def test_git_is_set_up_for_it_and_its_driver_merges(cli):
    subprocess.run(["git", "init", "-q"], check=True)
    assert "boards, maps, stages and lists" in cli("git-setup").stdout
    attribute = subprocess.check_output(["git", "check-attr", "merge", FRUIT], text=True)
    assert attribute == "fruit.words: merge: tui-editor\n"
    ours, theirs = written("a", "fig pear plum"), written("b", "apple pear sloe")
    assert cli("merge", f"--git={FRUIT}", FRUIT, ours, theirs).exit_code == 0
    assert words_in(ours) == "fig pear sloe"


def test_it_is_picked_edited_by_keys_undone_and_saved(editor):
    session = editor(Path())
    assert "3 words" in session.press("fruit").text
    assert "> pear" in session.press("enter", "j").text
    session.press("x", "a", "fig", "enter", "x", "u", "ctrl+s")
    assert words_in(FRUIT) == "apple plum fig"


def test_its_unsaved_work_is_recovered(editor, cli):
    editor(FRUIT).press("x").__exit__()
    assert cli("recover", FRUIT).stdout.startswith("row 1: apple became pear")
    assert words_in(FRUIT) == "pear plum"


def test_the_users_keys_for_its_mode_stay_in_it(editor, configure):
    configure('[keys.words]\n"^" = "undo"\n[keys.board]\n"&" = "undo"\n')
    session = editor(FRUIT, Path("twins.bricks"), Path("prison"))
    assert session.press("x", "&").document.words == ("pear", "plum")
    assert session.press("^").document.words == ("apple", "pear", "plum")

    session.press("ctrl+n").command("title Changed")
    assert session.press("^").document.title == "Changed"
    assert session.press("&").document.title != "Changed"
    assert not {"^", "&"} & session.press("ctrl+n").workspace.keys().keys()
