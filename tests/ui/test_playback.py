"""Ticks and frames, against a clock that only the test moves."""

import re

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tui_editor.ui.window import Window


@pytest.fixture
def drawn(monkeypatch):
    """Gains an item whenever the window is drawn."""
    grids, draw = [], Window.draw

    def recording(*arguments):
        grids.append(draw(*arguments))
        return grids[-1]

    monkeypatch.setattr(Window, "draw", recording)
    return grids


@pytest.fixture
def session(editor, stopwatch, tmp_path):
    """A stage of ten ticks a second."""
    manifest = MANIFEST.replace("format = 1", "format = 1\nticks_per_second = 10")
    return editor(stage_folder(tmp_path, manifest, s1=[[], 1, [[2, 8, 8]]]))


def shown_tick(session):
    return int(re.search(r"tick (\d+)", session.text)[1])


def play_for(session, stopwatch, seconds):
    """Returns the tick on the screen afterwards. The terminal takes each frame as it comes."""
    presenter = session.app.driver.presenter
    end = stopwatch.now + seconds
    while stopwatch.now <= end:
        if not presenter.ready:
            session.until(lambda: presenter.ready)
        stopwatch.run(0)
    return shown_tick(session)


@pytest.mark.parametrize(
    ("keys", "ticks"),
    [
        ("", 20),
        (":speed 3\r", 60),
        (":speed 0.5\r", 10),
        ("}", 40),
        ("{", 10),
        ("{{", 5),
        (":speed 3\r{", 30),
        (":speed 1.5\r}", 60),
    ],
)
def test_the_speed_multiplies_the_stages_own(session, stopwatch, keys, ticks):
    session.press(keys, "P").until("PLAY")
    assert play_for(session, stopwatch, 2) == ticks


def test_a_change_of_speed_carries_on_from_the_same_tick(session, stopwatch):
    assert play_for(session.press("P"), stopwatch, 1) == 10
    assert play_for(session.press("}"), stopwatch, 1) == 30
    assert play_for(session.press("P"), stopwatch, 1) == 30
    assert not stopwatch.timers
    assert play_for(session.press("P"), stopwatch, 1) == 50


@pytest.mark.parametrize("keys", [":speed 0\r", ":speed 33\r", "}" * 6, "{" * 6])
def test_the_speed_has_limits(session, keys):
    assert session.press(keys).message == "the speed is from 0.03125 to 32 times"


def test_fast_ticks_share_frames(session, stopwatch, drawn):
    session.command("speed 8", "play").until("PLAY")
    drawn.clear()
    assert play_for(session, stopwatch, 3) == 240
    assert 60 <= len(drawn) <= 90


def test_no_frame_is_drawn_for_a_full_link_and_the_ticks_catch_up(session, stopwatch, drawn):
    presenter = session.app.driver.presenter
    session.press("P").terminal.withholds_answers = True
    session.until(lambda: session.press("ctrl+l") and not presenter.ready)
    drawn.clear()
    stopwatch.run(2)
    assert (drawn, session.tab.view.tick) == ([], 0)

    session.terminal.withholds_answers = False
    session.terminal.receive()
    session.until(lambda: presenter.ready)
    drawn.clear()
    stopwatch.run(0.1)
    assert (len(drawn), shown_tick(session)) == (1, 21)
