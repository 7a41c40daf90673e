"""Asking the terminal what it can show, and the picture that is chosen from its replies."""

import pytest

from tests.helpers.answering import AnsweringTerminal
from tests.helpers.pixels import pixel_stage
from tests.helpers.replies import QUESTIONS, TERMINALS, replies_of
from tests.helpers.terminal import Terminal
from tui_editor.core.graphics.survey.answers import TmuxPane
from tui_editor.core.graphics.survey.gathering import Survey
from tui_editor.core.graphics.survey.questions import all_questions
from tui_editor.core.graphics.survey.report import findings
from tui_editor.core.settings.user_settings import Settings
from tui_editor.ui.terminal.keyboard import Keyboard
from tui_editor.ui.terminal.meanings import TerminalReport

EXPECTED = {
    "silent": (None, "halves", "256"),
    "kitty": ("kitty", "sextants", "truecolor"),
    "kitty 0.41": ("kitty", "octants", "truecolor"),
    "konsole": ("kitty", "sextants", "truecolor"),
    "ghostty": ("kitty", "octants", "truecolor"),
    "wezterm": ("sixel", "sextants", "truecolor"),
    "vs code": ("sixel", "sextants", "truecolor"),
    "foot": ("sixel", "octants", "truecolor"),
    "windows terminal": ("sixel", "sextants", "truecolor"),
    "xterm as vt340": ("sixel", "quadrants", "truecolor"),
    "xterm with 16 registers": (None, "quadrants", "truecolor"),
    "xterm": (None, "quadrants", "truecolor"),
    "gnome": (None, "octants", "truecolor"),
    "older gnome": (None, "sextants", "truecolor"),
    "alacritty": (None, "sextants", "truecolor"),
    **dict.fromkeys(
        ("tmux", "tmux with sixel", "screen", "mosh", "putty", "apple"), (None, "halves", "256")
    ),
}


def all_replies(name):
    replies = replies_of(name)
    return b"".join(replies.get(question, b"") for question in QUESTIONS.values())


def answers_to(*bursts, device_cell=(8, 16)):
    survey, keyboard = Survey("utf-8"), Keyboard()
    survey.resized(device_cell)
    for burst in bursts:
        for message in keyboard.feed(burst):
            assert isinstance(message, TerminalReport)
            survey.heard(message.text)
    return survey.answers


def chosen(answers, **settings):
    capabilities = Settings(**settings).picture_choice(answers).capabilities
    return capabilities.protocol, capabilities.blocks, capabilities.depth


@pytest.fixture
def stage(tmp_path):
    return pixel_stage(tmp_path / "stage", [(20, 20, 0)])


@pytest.mark.parametrize("name", TERMINALS)
def test_each_terminal_gets_its_best_picture_however_its_replies_are_split(name):
    replies = all_replies(name)
    whole = answers_to(replies)
    assert chosen(whole) == EXPECTED[name]
    assert answers_to(*(bytes([byte]) for byte in replies)) == whole
    for cut in range(len(replies)):
        assert answers_to(replies[:cut], replies[cut:]) == whole


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("kitty", {"colours": "256"}, ("kitty", "sextants", "256")),
        ("kitty", {"colours": "16"}, (None, "sextants", "16")),
        ("kitty", {"colours": "none"}, (None, "sextants", "none")),
        ("kitty", {"ascii": True}, (None, "sextants", "truecolor")),
        ("kitty", {"picture": "quadrants"}, (None, "quadrants", "truecolor")),
        ("konsole", {"picture": "sixel"}, ("sixel", "sextants", "truecolor")),
        ("wezterm", {"picture": "kitty"}, ("kitty", "sextants", "truecolor")),
        ("silent", {"picture": "sixel"}, ("sixel", "halves", "256")),
        ("tmux with sixel", {"picture": "sixel"}, (None, "halves", "256")),
        ("screen", {"picture": "kitty"}, (None, "halves", "256")),
        ("mosh", {"picture": "kitty"}, (None, "halves", "256")),
    ],
)
def test_settings_override_what_was_found(name, settings, expected):
    assert chosen(answers_to(all_replies(name)), **settings) == expected


def test_no_color_outlasts_the_survey(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert chosen(answers_to(all_replies("kitty"))) == (None, "sextants", "none")


@pytest.mark.parametrize("fault", ["wide_ambiguous", "misreads_utf_8"])
def test_real_pixels_need_no_glyphs(fault):
    answers = answers_to(all_replies("kitty"))._replace(**{fault: True})
    assert chosen(answers)[0] == "kitty"
    assert dict(findings(Settings().picture_choice(answers)))["picture"].startswith("real pixels")


def test_a_forced_protocol_waits_to_learn_whether_tmux_is_in_the_way(monkeypatch):
    monkeypatch.setenv("TERM", "tmux-256color")
    assert chosen(answers_to(), picture="kitty")[0] is None


def test_a_terminal_that_inherited_the_variables_of_tmux_is_known_by_its_name(monkeypatch):
    monkeypatch.setenv("TMUX", "elsewhere")
    answers = answers_to(all_replies("kitty"))._replace(kitty=False, true_colour=False)
    assert chosen(answers) == EXPECTED["kitty"]


@pytest.mark.parametrize(
    ("outside", "corner", "expected"),
    [
        ("kitty(0.41.1)", (0, 1), ("kitty", "octants", "truecolor")),
        ("kitty(0.41.1)", None, (None, "octants", "truecolor")),
        ("WezTerm 20240203", (0, 1), (None, "sextants", "truecolor")),
    ],
)
def test_in_tmux_the_terminal_outside_decides(outside, corner, expected):
    pane = TmuxPane(outside, true_colour=True, corner=corner)
    assert chosen(answers_to(all_replies("tmux with sixel"))._replace(pane=pane)) == expected


@pytest.mark.parametrize("cell", [b"", b"\x1b[6;0;0t", b"\x1b[6;999999;999999t"])
def test_there_are_no_pixels_without_a_believable_cell_size(cell):
    answers = answers_to(cell + b"\x1b[?62;4c", device_cell=(0, 0))
    assert chosen(answers)[0] is None
    assert "how many pixels a cell has" in Settings(picture="sixel").picture_choice(answers).refusal


def test_a_name_is_cut_short_and_cannot_control_the_terminal():
    answers = answers_to(("\x1bP>|\u202e\a[b]" + "x" * 900 + "\x1b\\\x1b[?6c").encode())
    assert dict(findings(Settings().picture_choice(answers)))["terminal"] == "??[b]" + "x" * 55


@pytest.mark.parametrize(
    "environ",
    [
        {"TERM": "linux"},
        {"TERM": "putty-256color"},
        {"TERM": "screen.xterm-256color"},
        {"TERM": "tmux-256color"},
        {"TERM": "xterm", "STY": "1"},
        {"TERM": "xterm", "TMUX": "1"},
        {"TERM": "xterm-256color", "TERM_PROGRAM": "Apple_Terminal"},
    ],
)
def test_no_string_goes_to_a_terminal_that_would_print_it_or_make_it_a_title(environ):
    questions = all_questions(environ)
    assert b"\x1bP" not in questions
    assert b"\x1b_" not in questions
    assert questions.endswith(QUESTIONS["features"])


def test_a_terminal_that_prints_the_questions_is_left_with_no_trace_of_them():
    with Terminal("terminal") as terminal:
        assert terminal.exit_status() == 0
    assert QUESTIONS["kitty"] in terminal.output
    assert terminal.text.splitlines()[0].rstrip() == "terminal  it gave no name"


def test_late_replies_cost_one_repaint_and_type_nothing_into_a_dialog(editor, stage):
    session = editor(stage).press(":zo").until(":zo")
    shared, before = session.workspace.shared, session.workspace.shared.capabilities
    *earlier, last = filter(None, map(replies_of("gnome").get, QUESTIONS.values()))
    for reply in earlier:
        session.press(reply.decode())
        assert shared.capabilities == before
    session.press(last.decode())
    assert (shared.capabilities.blocks, shared.capabilities.depth) == ("octants", "truecolor")
    session.until(lambda: session.cells and b"8;2;" in session.terminal.output)
    assert session.app.dialog.field.value == "zo"


def test_the_first_frame_and_keys_do_not_wait_for_replies(stage):
    with AnsweringTerminal("kitty", stage, is_late=True) as terminal:
        terminal.until("help").press(":screen 2\r").until("screen 2")
        assert not terminal.kitty.images
        terminal.answer_at_last().until(lambda: terminal.kitty.placements)


def test_a_percentage_that_is_typed_ahead_of_the_replies_still_holds_after_them(stage):
    with AnsweringTerminal("kitty", stage, is_late=True) as terminal:
        terminal.until("help").press(":zoom 200\r").until("200%")
        terminal.answer_at_last().until(lambda: terminal.kitty.placements)
        terminal.press(":screen 2\r").until("screen 2").until(" 200% exact")


def test_replies_that_come_after_a_quick_quit_never_reach_the_shell(stage):
    with AnsweringTerminal("kitty", stage, is_late=True) as terminal:
        terminal.until(lambda: terminal.withheld).press("q")
        terminal.until(lambda: b"\x1b[?1049l" in terminal.output).answer_at_last()
        assert terminal.exit_status() == 0
        assert b"OK" not in terminal.output  # as its echo would be
        terminal.until_read()


def test_the_cell_size_is_found_again_when_the_font_changes(editor, stage):
    session = editor(stage, shows="kitty")
    session.terminal.replies = replies_of("kitty", (7, 15))
    session.resize((100, 30))
    session.until(lambda: session.workspace.shared.capabilities.cell_size == (7, 15))


def test_the_picture_command_switches_and_the_terminal_command_says_so(editor, stage):
    session = editor(stage, shows="kitty")
    assert session.image.getbbox()
    assert session.command("picture quadrants").message == "Picture: quadrants, 2×2 dots a cell"
    assert not session.image.getbbox()
    session.command("terminal").until("kitty(0.26.5)").until("as you chose").press("enter")
    assert session.command("picture auto").image.getbbox()
    assert not session.command("ascii").image.getbbox()


@pytest.mark.parametrize("size", [(60, 24), (80, 24), (160, 40)])
def test_a_long_reason_is_not_cut_off(editor, stage, size):
    session = editor(stage, size=size, shows="tmux")
    reason = "tmux passes no images on until you run: tmux set -g allow-passthrough on"
    session.app.driver.tmux_said(TmuxPane("kitty(0.41.1)", hindrance=reason))
    words = session.command("terminal").until("Terminal").text.split()
    assert set(reason.split()) <= set(words)


def test_a_protocol_that_cannot_work_is_refused_with_the_reason(editor, stage, configure):
    reason = "the picture can't be kitty: the terminal hasn't said how many pixels a cell has"
    assert editor(stage).command("picture kitty").message == reason
    configure('picture = "kitty"')
    editor(pixel_stage(stage.with_name("other"), [])).until("can't be kitty")


def test_the_variable_overrides_the_setting(cli, configure, monkeypatch):
    configure('picture = "sextants"')
    assert "sextants, 2×3 dots a cell, as you chose" in cli("terminal").stdout
    monkeypatch.setenv("TUI_EDITOR_PICTURE", "octants")
    assert "octants, 2×4 dots a cell, as you chose" in cli("terminal").stdout
    monkeypatch.setenv("TUI_EDITOR_PICTURE", "best")
    assert "TUI_EDITOR_PICTURE: expected one of auto, kitty" in cli("terminal").stderr


def test_the_shell_command_gives_reasons_and_hints():
    with AnsweringTerminal("xterm", "terminal") as terminal:
        assert terminal.exit_status() == 0
    for words in ("XTerm(379)", "true colour, by the terminal's answers", "-ti vt340"):
        assert words in terminal.text
