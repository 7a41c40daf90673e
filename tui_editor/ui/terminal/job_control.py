"""Stopping as a shell's job does, with the terminal given back, and going on again."""

import os
import signal

from .driver import TerminalDriver

_LOOK_AGAIN_SECONDS = 0.2  # time enough to act on the SIGTERM that `kill %1` sends with SIGCONT


class JobControl:
    def __init__(self, driver: TerminalDriver) -> None:
        self._driver = driver
        self._loop = driver.loop
        # A session's leader has no shell above it, as under `ssh -t` or `xterm -e`.
        self.has_shell = (
            os.getpgrp() != os.getsid(0) and signal.getsignal(signal.SIGTSTP) != signal.SIG_IGN
        )

    def listen(self) -> None:
        self._loop.add_signal_handler(signal.SIGCONT, self._continue)
        if self.has_shell:
            self._loop.add_signal_handler(signal.SIGTSTP, self._suspend, os.getpid())

    def suspend_soon(self) -> None:
        """The whole job, since the shell may be waiting for a program that started us."""
        self._loop.call_soon(self._suspend, -os.getpgrp())

    def _suspend(self, target: int) -> None:
        self._driver.lend()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        self._stop(target, signal.SIGTSTP)
        self.listen()

    def _stop(self, target: int, signal_number: int) -> None:
        os.kill(target, signal_number)
        # No SIGCONT comes if the system refused to stop us, nor from `fg` after `bg`.
        self._loop.call_later(_LOOK_AGAIN_SECONDS, self._look_again)

    def _continue(self) -> None:
        if self._driver.device.is_ours or not self._driver.is_lent:
            self._driver.take_over()

    def _look_again(self) -> None:
        if not self._driver.is_lent:
            return
        if self._driver.device.is_ours:
            self._driver.take_over()
        else:
            self._stop(os.getpid(), signal.SIGTTOU)
