"""The folder that the editor was started in, which git may remove and make anew."""

import contextlib
import os


class WorkingFolder:
    def __init__(self) -> None:
        self._path = ""
        with contextlib.suppress(OSError):
            self._path = os.getcwd()

    def reenter(self) -> None:
        """If we are left in a folder that was removed, go to the one that has its name now."""
        try:
            os.getcwd()
        except OSError:
            with contextlib.suppress(OSError):
                os.chdir(self._path)
