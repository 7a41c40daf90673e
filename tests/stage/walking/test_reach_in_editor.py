"""`reach` in the editor, by real keys."""

import threading

import pytest

from tests.helpers.courses import keep
from tui_editor.core import edit
from tui_editor.core.stage.editor.drawing import shading
from tui_editor.core.stage.editor.drawing.shading import shading_of
from tui_editor.core.stage.walking import reach

SUMMARY = "Reached 2 of 3 screens and 3 of 4 named things"


@pytest.fixture
def stage(tmp_path):
    return keep(tmp_path)


@pytest.fixture
def shaded(editor, stage):
    """With the list closed."""
    return editor(stage).command("reach start").until("Out of reach").press("escape")


@pytest.fixture
def gate(monkeypatch):
    """A search waits at its end until this is set, or it is cancelled."""
    opened, search = threading.Event(), reach.reach_from

    def waiting(stage, start, progress):
        found = search(stage, start, progress)
        progress.done = 1
        while not opened.is_set():
            progress.rest(0.01)
        return found

    monkeypatch.setattr(reach, "reach_from", waiting)
    return opened


def shade(session):
    return shading_of(session.tab.context())


def papers(session):
    return [[cell.bg for cell in row] for row in session.cells[1:-3]]


def dots(session):
    """The cells of the canvas that have one."""
    lines = session.text.splitlines()[1:-2]
    return {(x, y) for y, line in enumerate(lines) for x, glyph in enumerate(line) if glyph == ":"}


def test_the_list_says_what_is_out_of_reach(editor, stage):
    text = editor(stage).press("E").until("Out of reach").text
    for words in SUMMARY, "screen 2", "crown", "on screen 1 at 30,2", "lead nowhere", "'attic'":
        assert words in text
    assert "Finding" not in text


def test_enter_goes_to_a_screen_and_the_list_comes_back_for_a_thing(editor, stage):
    session = editor(stage).press("E").until("Out of reach").press("enter")
    assert session.tab.view.screen == 2
    session.press("\x05").until("Out of reach").press("crown", "enter")
    assert (session.tab.view.screen, "crown" in session.text.splitlines()[-2]) == (1, True)
    assert shade(session).reach.screens == [1, 3]


def test_with_nothing_to_list_it_only_says_so(editor, stage):
    edit(stage, "pick box 2", "delete", "pick object 2", "delete", "pick box 3 3", "delete")
    session = editor(stage).press("E").until("Reached 3 of 3 screens and 3 of 3 named things")
    assert not session.app.dialog


def test_a_script_gets_the_list(stage):
    assert edit(stage, "reach key")[:3] == [
        "Reached 1 of 3 screens and 1 of 4 named things",
        "Out of reach",
        "screen 1",
    ]


def test_the_tint_is_on_just_what_the_walker_covers(shaded):
    image = shade(shaded).images[1].load()
    alpha = image.getchannel("A")
    assert image.getchannel("B").getbbox() == (
        0,
        14,
        62,
        30,
    )  # a jump of 10 and a body of 6, up to the wall
    assert 0 < alpha.getpixel((30, 20)) < alpha.getpixel((30, 14)) < 255
    assert shade(shaded).images[2].load().getchannel("B").getbbox() is None


def test_the_tint_shows_until_escape_puts_it_away(editor, stage):
    session = editor(stage)
    plain = papers(session)
    session.press("E").until("Out of reach").press("escape")
    session.until(lambda: papers(session) != plain)
    assert "esc hide" in session.text
    assert papers(session.press("escape")) == plain


def test_escape_first_deselects(shaded):
    shaded.command("pick box 1").press("enter", "escape")
    assert (shade(shaded) is not None, shaded.tab.view.scene.selection) == (True, frozenset())
    assert shade(shaded.press("escape")) is None


def test_a_schematic_has_dots_where_the_walker_can_be(shaded):
    found = dots(shaded.press("s"))
    camera = shaded.tab.context().camera
    assert camera.cell((20, 18)) in found
    assert camera.cell((20, 8)) not in found
    assert camera.cell((20, 18)) not in dots(shaded.command("screen 2"))
    assert camera.cell((20, 18)) in dots(shaded.command("screen 3"))
    assert not dots(shaded.press("escape"))


def test_without_colour_the_shade_is_hatching(editor, stage, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    session = editor(stage).press("E").until("Out of reach").press("escape")
    assert "/" * 40 in session.text
    assert "//" not in session.press("escape").text


def test_an_edit_drops_the_shade_until_it_is_true_again(editor, stage, gate):
    gate.set()
    session = editor(stage).press("s", "E").until("Out of reach").press("escape")
    gate.clear()
    session.command("pick box 2", "delete")
    assert not dots(session)
    gate.set()
    assert dots(session.until("Reached 3 of 3 screens"))
    assert shade(session.press("u").until(SUMMARY)).reach.screens == [1, 3]


def test_a_start_that_has_gone_ends_the_shade(editor, stage):
    session = editor(stage).command("reach start").until("Out of reach").press("escape")
    session.command("pick object 1", "delete").until("nothing in the stage is named 'start'")
    assert session.tab.view.reach_start is None


def test_a_search_shows_its_progress_and_can_be_cancelled(editor, stage, gate):
    session = editor(stage).press("E").until("reached… 2 of 3 · ctrl+g cancels")
    assert session.press("\x07").message == "Cancelled"
    assert not session.workspace.jobs.is_running(shading.LANE)
    assert shade(session) is None


def test_keys_work_meanwhile_and_the_list_then_waits(editor, stage, gate):
    session = editor(stage).press("E").command("pick box 2", "delete")
    assert len(session.document.screen(1).boxes) == 2
    gate.set()
    session.until("Reached 3 of 3 screens and 3 of 4 named things; ctrl+e lists the rest")
    assert not session.app.dialog


def test_the_list_doesnt_open_over_another_tab(editor, stage, samples, gate):
    session = editor(stage).press("E").command(f"open {samples / 'classic.bricks'}")
    gate.set()
    assert not session.until("stage: Reached 2 of 3").app.dialog


def test_a_start_with_nothing_to_walk_on_is_an_error(editor, stage):
    session = editor(stage).command("screen 9").press("E").until("Screen 9 holds nothing")
    assert session.tab.view.reach_start is None


def test_there_is_no_list_before_a_search(editor, stage):
    assert "use 'reach' first" in editor(stage).command("reach-list").message
