"""The job queue's own rules, with a list in place of the editor's event loop."""

import threading
from queue import SimpleQueue

import pytest

from tests.helpers.terminal import PATIENCE
from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.jobs import Jobs
from tui_editor.core.editor.replies import FOREGROUND


class Loop:
    def __init__(self):
        self.jobs, self.posted = Jobs(), SimpleQueue()
        self.jobs.post = self.posted.put

    def next(self):
        """The next action for the main thread, not yet run."""
        return self.posted.get(timeout=PATIENCE)


@pytest.fixture
def loop():
    return Loop()


def until_cancelled(progress):
    progress.rest(PATIENCE)


def test_work_runs_on_another_thread_and_its_result_comes_back_to_this_one(loop):
    loop.jobs.start(
        "lane", lambda _: threading.get_ident(), lambda there: (there, threading.get_ident())
    )
    there, here = loop.next()()
    assert there != here == threading.get_ident()


def test_a_new_job_cancels_the_one_in_its_lane_and_no_other(loop):
    release = threading.Event()
    loop.jobs.start("other", lambda _: release.wait(PATIENCE), lambda _: "other")
    first = loop.jobs.start("lane", until_cancelled, lambda _: "first")
    loop.jobs.start("lane", lambda _: None, lambda _: "second")
    assert {loop.next()(), loop.next()()} == {None, "second"}
    assert first.was_cancelled
    release.set()
    assert loop.next()() == "other"


def test_a_result_that_is_already_on_its_way_is_dropped_by_cancelling(loop):
    loop.jobs.start("lane", lambda _: None, lambda _: "stale")
    delivery = loop.next()
    loop.jobs.cancel("lane")
    assert delivery() is None


def test_an_error_in_the_work_is_raised_on_the_main_thread(loop):
    def work(_):
        raise EditorError("no")

    loop.jobs.start("lane", work)
    with pytest.raises(EditorError, match="no"):
        loop.next()()


def test_other_results_wait_for_the_foreground_and_keep_their_order(loop):
    release = threading.Event()
    loop.jobs.in_foreground("Saving", lambda _: release.wait(PATIENCE), lambda _: "saved")
    for word in ("one", "two"):
        loop.jobs.later(lambda word=word: word)
        assert loop.next()() is None
    release.set()
    assert [loop.next()() for _ in range(3)] == ["saved", "one", "two"]


def test_a_cancel_that_comes_too_late_leaves_the_foreground_its_result(loop):
    loop.jobs.start(FOREGROUND, lambda _: None, lambda _: "saved")
    delivery = loop.next()
    loop.jobs.foreground.progress.cancel()
    assert delivery() == "saved"


def test_closing_finishes_the_foreground_once_and_cancels_the_rest(loop):
    results, is_closing = [], threading.Event()

    def background(progress):
        try:
            until_cancelled(progress)
        finally:
            is_closing.set()

    loop.jobs.start("lane", background, results.append)
    loop.jobs.in_foreground("Saving", lambda _: is_closing.wait(PATIENCE), results.append)
    loop.jobs.close()
    loop.jobs.close()
    assert results == [True]


def test_with_no_editor_a_foreground_job_runs_at_once():
    assert Jobs().in_foreground("Counting", lambda progress: sum(progress.each([1, 2])), str) == "3"
