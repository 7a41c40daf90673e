"""Follows our pane through tmux, so that images are on a terminal only while it shows the pane."""

import asyncio
import contextlib
import os
import signal
import subprocess
from collections.abc import Callable, Iterable, Iterator
from math import inf

from tui_editor.core.graphics.survey.answers import TmuxPane
from tui_editor.core.graphics.survey.tmux import TmuxClient, TmuxSample
from tui_editor.ui.terminal.pixel_painter import PixelPainter
from tui_editor.ui.terminal.presenter import Presenter

from .passage import Passage, PassingPainter
from .receipts import Counts, adds_up
from .sampler import Sampler

# Seconds between samples. The first is how long images may lie over something else.
_WITH_IMAGES, _WITH_PASSTHROUGH, _WITHOUT_PASSTHROUGH = 0.25, 0.5, 2.0
_LONGEST_WAIT = 4  # samples, for a pause in what we send, in which the counts are exact
_CALM_ENOUGH = 6  # samples in which tmux drew nothing else, after which no repair need wait
# Under a menu or a popup, tmux shows what a pane has drawn only when it is refreshed. So the second
# time is for the cells that take the place of the images.
_WRITE_AND_REFRESH = (
    'cat && tmux refresh-client -t "$0" && sleep 0.4 && tmux refresh-client -t "$0"'
)
_IGNORE_HANG_UPS = "trap '' HUP; "  # which also discards one that was held back


class PaneFollower:
    def __init__(
        self,
        pane: int,
        presenter: Presenter,
        loop: asyncio.AbstractEventLoop,
        changed: Callable[[TmuxPane], None],
        redraw: Callable[[], None],
    ) -> None:
        self._presenter = presenter
        self._changed = changed
        self._redraw = redraw
        self._passage = Passage()
        self._sample = TmuxSample(TmuxPane(), "", "", (), ())
        self._judged = self._latest = self._counts()
        self._samples_waited = self._calm_samples = 0
        presenter.route = self._routed
        self._sampler = Sampler(pane, loop, self._heard)
        self._sampler.sample_every(_WITH_PASSTHROUGH)

    def stop(self) -> None:
        """The pane may be out of sight by now, or killed."""
        self._sampler.stop()
        _send_past_tmux(self._passage.deletions(), self._sample.viewers)

    def _routed(self, painter: PixelPainter) -> PixelPainter:
        self._sampler.sample_every(_WITH_IMAGES)
        self._presenter.pacer.is_link_hidden = any(each.is_remote for each in self._sample.viewers)
        return PassingPainter(painter, self._passage)

    def _heard(self, sample: TmuxSample) -> None:
        before, self._sample = self._sample, sample
        if (sample.pane, _processes(sample.viewers)) != (before.pane, _processes(before.viewers)):
            self._start_afresh(before)
        else:
            self._judge(is_resized=sample.size != before.size)

    def _start_afresh(self, before: TmuxSample) -> None:
        pane, viewers = self._sample.pane, self._sample.viewers
        self._presenter.parting()  # which may have no way through tmux now
        self._presenter.pacer.is_link_hidden = False
        # One that has detached was cleared by tmux, and may be another program's by now.
        attached = _processes(self._sample.clients)
        holders = [viewer for viewer in before.viewers if viewer.process in attached]
        staying = _processes(viewers) if pane.corner is not None else set()
        _send_past_tmux(
            self._passage.deletions(), [each for each in holders if each.process not in staying]
        )
        if staying:
            self._passage.doubt()  # so the next painter deletes them
        else:
            self._passage.forget()
        self._judged = self._latest = self._counts()
        self._sampler.sample_every(_WITH_PASSTHROUGH if pane.passthrough else _WITHOUT_PASSTHROUGH)
        self._changed(pane)
        self._redraw()

    def _judge(self, *, is_resized: bool) -> None:
        earlier, self._latest = self._latest, self._counts()
        is_sending = self._latest.passages != earlier.passages
        self._samples_waited += 1
        self._calm_samples = self._calm_samples + 1 if adds_up(earlier, self._latest) else 0
        self._passage.count_down(inf if self._calm_samples == _CALM_ENOUGH else 1)
        if is_resized or not is_sending or self._samples_waited >= _LONGEST_WAIT:
            if is_resized or not adds_up(self._judged, self._latest):
                self._passage.doubt()
            elif self._latest.sent == self._judged.sent:
                # Until we fall silent, another pane's bytes can pass for ours.
                self._passage.arrived()
            self._judged, self._samples_waited = self._latest, 0
        if self._passage.has_repairs:
            self._presenter.flush()

    def _counts(self) -> Counts:
        written = {viewer.process: viewer.written for viewer in self._sample.viewers}
        return Counts(
            sent=self._presenter.bytes_sent,
            passed=self._passage.bytes_passed,
            passages=self._passage.writes,
            written=written,
            scrolled=self._sample.scrolled,
        )


def _processes(clients: Iterable[TmuxClient]) -> set[int]:
    return {client.process for client in clients}


def _send_past_tmux(commands: bytes, clients: Iterable[TmuxClient]) -> None:
    """Straight to their terminals, since tmux passes nothing on from a pane that is out of sight.

    A child does the writing, which may block. It may also land inside one of tmux's own sequences,
    so tmux then draws afresh.
    """
    for client in clients if commands else ():
        with contextlib.suppress(OSError), open(client.tty, "wb", opener=_open_terminal) as tty:
            os.kill(client.process, 0)  # once it has ended, the device may be another terminal's
            with _hang_ups_held_back():
                writer = subprocess.Popen(
                    ["sh", "-c", _IGNORE_HANG_UPS + _WRITE_AND_REFRESH, client.tty],
                    stdin=subprocess.PIPE,
                    stdout=tty,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
            assert writer.stdin
            with writer.stdin:
                writer.stdin.write(commands)


@contextlib.contextmanager
def _hang_ups_held_back() -> Iterator[None]:
    """A killed pane hangs up on our whole job, which a new child is part of for a moment."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _open_terminal(path: str, _flags: int) -> int:
    descriptor = os.open(path, os.O_WRONLY | os.O_NOCTTY)
    if not os.isatty(descriptor):
        os.close(descriptor)
        raise OSError(f"{path} isn't a terminal")
    return descriptor
