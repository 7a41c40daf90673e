"""The picker, the `:` line, the palette, help and settings."""

import pytest

from tests.helpers.documents import MANIFEST, board_file, stage_folder
from tui_editor.core import load_board, load_stage


def test_the_picker_previews_and_opens(editor, samples):
    session = editor(samples).until("▀")
    assert "★" in session.press("classic").until("Classic Klotski").text
    assert session.press("enter").tab.draft.name == "classic.bricks"


def test_an_empty_picker_offers_the_samples(editor, tmp_path):
    editor(tmp_path).until("Try the samples").press("enter").until("harbour")
    assert load_stage(tmp_path / "sample_levels/prison").screen(1).key == 6


def test_the_picker_starts_a_stage(editor, tmp_path):
    editor(tmp_path).press("new st\r", "\r", "bllb", "ctrl+s")
    assert len(load_stage(tmp_path / "untitled").screen(1).boxes) == 1


def test_the_command_line_completes_and_remembers_across_runs(editor, samples):
    session = editor(samples / "prison").press(":plac\tbra\t")
    assert ":place brazier" in session.text
    assert "place OBJECT [X] [Y]" in session.text
    session.press("1 2\r").command("screen 5").__exit__()
    again = editor(samples / "prison").press("escape", ":p", "up", "backspace", "3\r")
    assert again.message == "Placed brazier at 1,3"


def test_the_palette_and_help_come_from_the_command_table(editor, samples):
    session = editor(samples / "prison").press("ctrl+p", "overv\r")
    assert "OVERVIEW" in session.text
    assert "Swap this screen" in session.press("?").text
    assert "did you mean 'place'?" in session.press("escape").command("plaice 1").message


def test_keys_can_be_rebound_and_the_hints_follow(editor, configure, tmp_path):
    configure(
        'theme = "Light"\n[keys.board]\nunbind = ["x"]\nZ = "delete"\n"ctrl+t" = "title Hi"\n'
    )
    path = board_file(tmp_path, "a.\n..")
    session = editor(path, size=(120, 30))
    assert (session.message, session.workspace.shared.theme.name) == ("", "light")
    assert not session.press("x").tab.draft.is_unsaved
    session.press("Z", "ctrl+t", "ctrl+s")
    assert (load_board(path).title, any(load_board(path).ids)) == ("Hi", False)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('[keys.all]\nZ = "wrte"', "keys.all.Z: unknown command 'wrte'; did you mean 'write'?"),
        ('[keys.board]\nx = "undo"', "keys.board.x: clashes with 'delete'"),
        ('[keys.board]\nZ = "undo"\n"shift+z" = "redo"', "which is the same key"),
        ('[keys.board]\nZ = "go north"', "must be one of"),
        ('[keys.boards]\nZ = "undo"', "unknown mode"),
        ('[keys.all]\n"alt+x" = "undo"', "not a key that can be bound"),
    ],
)
def test_a_bad_binding_is_reported(editor, configure, tmp_path, table, complaint):
    configure(table)
    assert complaint in editor(board_file(tmp_path, "a.\n..")).message


def test_a_kind_gets_the_users_keys_when_it_is_first_opened(editor, configure, samples):
    configure('[keys.all]\nf2 = "write"\nt = "title Hi"')
    session = editor(samples / "prison")
    assert "tiles" not in session.message
    assert "keys.all.t: clashes with" in session.command(f"open {samples}/keep.tmx").message
    assert session.press("\x1bOQ").message == "No changes"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('them = "light"', "them: unknown key; did you mean 'theme'?"),
        ('theme = "pale"', "theme: expected one of dark, light, not 'pale'"),
        ('[brick_types]\nmaster = "3"', "brick_types.master: expected int, got str"),
        ("[keys.all]\nZ = 3", "keys.all.Z: expected str | array, got int"),
    ],
)
def test_a_bad_setting_is_placed(cli, configure, samples, text, error):
    configure(text)
    assert error in cli("show", samples / "prison").stderr


def test_an_odd_name_can_be_picked(editor, tmp_path):
    root = stage_folder(tmp_path, MANIFEST.replace('"candle"', "'--a \"b\" [/x] \\'"))
    assert editor(root).press("a\r").message.startswith('Placed --a "b" [/x] \\ at')


def test_the_mouse_works_tabs_hints_and_dialogs(editor, samples):
    def click(text):
        lines = session.text.split("\n")
        y = next(y for y, line in enumerate(lines) if text in line)
        return session.drag((lines[y].index(text), y))

    session = editor(samples / "classic.bricks", samples / "prison")
    assert click("prison").tab.draft.name == "prison"
    click("a place").until("candle")
    click("candle").until("Placed candle")
    click("? help").until("Move and select")
    session.press("\x1b[<65;30;10M" * 3).until(lambda: "Move and select" not in session.text)
    assert "type to search" not in session.drag((0, 0)).text


def test_a_long_menu_scrolls_to_its_end_and_searches(editor, tmp_path):
    root = stage_folder(tmp_path, s1=[[], 900, [[1, x, 0] for x in range(900)]])
    session = editor(root).press("O").until("candle at 0,0").press("up").until("candle at 899,0")
    assert session.press("pageup", "up", "down", "enter").tab.view.scene.cursor == (881, 0)
    assert session.press("Oat 299,\r").tab.view.scene.cursor == (299, 0)
