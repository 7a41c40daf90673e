"""The presenter against a simulated link, on a simulated clock."""

from random import Random

import pytest

from tests.helpers.link import Link
from tui_editor.core.graphics.cells import PIXELS, Grid
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.ui.terminal.pacer import Pacer


def animate(link):
    """Ten seconds of busy animation. Gives the frames and the key delays of the last five."""
    chance, colours = Random(0), [0xFF0000, 0x00FF00, 0x0000FF]
    rows = [[(PIXELS, *chance.choices(colours, k=2)) for _ in range(40)] for _ in range(50)]
    grid, frames, delays = Grid.blank((40, 20), 0), 0, []
    link.send(link.presenter.pacer.sent(0, 0))
    link.presenter.show(grid, Capabilities(), urgent=True)
    for tick in range(300):
        link.run_until(tick / 30)
        if link.presenter.ready:
            grid, frames = (
                Grid([*chance.choices(rows, k=19), grid.rows[-1]], 40),
                frames + (tick >= 150),
            )
            link.presenter.show(grid, Capabilities(), urgent=False)
        if tick % 15 == 0:
            delays.append(link.key_arrival and link.key_arrival - (tick - 15) / 30)
            grid, link.key_arrival = grid.copy(), None
            grid.put(tick // 15, 19, [("@", 0xFFFFFF, 0)])
            link.presenter.show(grid, Capabilities(), urgent=True)
    return frames / 5, delays[10:]


@pytest.mark.parametrize(("round_trip", "answers"), [(0.002, True), (0.2, True), (0, False)])
def test_on_a_slow_link_frames_are_dropped_and_keys_get_through(round_trip, answers):
    fps, delays = animate(Link(32_000, round_trip, answers))
    assert 2 < fps < 10
    assert max(delays) < 0.15


@pytest.mark.parametrize("round_trip", [0.001, 0.2])
def test_on_a_fast_link_no_frame_is_dropped(round_trip):
    fps, delays = animate(Link(10_000_000, round_trip, True))
    assert fps == 30
    assert max(delays) < 0.01


def test_small_frames_share_queries_yet_a_stalled_link_stops_them():
    pacer = Pacer()
    pacer.sent(0, 0)
    pacer.answered(0.001)
    queries = 0
    for frame in range(1, 31):
        if pacer.sent(1000, frame / 30):
            queries += 1
            pacer.answered(frame / 30 + 0.001)
    assert 5 <= queries <= 10
    sent = 0
    while pacer.room(1.1) > 0:
        pacer.sent(1000, 1.1)
        sent += 1000
    assert pacer.awaited
    assert sent <= 33_000


def test_a_late_first_answer_is_not_taken_for_a_long_link():
    link, chance = Link(32_000, 0.002, True), Random(0)
    link.presenter.pacer.ask(-0.3)
    link.presenter.pacer.answered(0)
    for tick in range(100):  # large frames only, so that no query finds the link empty by luck
        link.run_until(tick / 30)
        rows = [[(PIXELS, chance.getrandbits(24), 0) for _ in range(40)] for _ in range(20)]
        link.presenter.show(Grid(rows, 40), Capabilities(), urgent=False)
    assert link.busy_until - link.now < 0.08


def answer_late(pacer, now, seconds, times):
    """Fill the window, time after time. Returns when the last answer comes."""
    for _ in range(times):
        pacer.sent(int(pacer.room(now)), now)
        now += seconds
        pacer.answered(now)
    return now


@pytest.mark.parametrize(("may_be_slow", "least"), [(False, 32_000), (True, 1000)])
def test_a_near_terminal_that_is_slow_to_draw_is_not_taken_for_a_slow_link(may_be_slow, least):
    pacer = Pacer(may_be_slow=may_be_slow)
    pacer.ask(0)
    pacer.answered(0.001)
    now = answer_late(pacer, 0.001, seconds=0.002, times=3)
    now = answer_late(pacer, now, seconds=0.1, times=10)
    assert least <= pacer.window < 1.1 * least
    answer_late(pacer, now, seconds=1, times=2)
    assert pacer.window < 2000
